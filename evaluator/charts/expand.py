"""The stage that turns each release into workloads, or says that it cannot."""

from collections.abc import Callable

from ..config import Config
from ..knowledge.catalogue import Catalogue
from ..kube.gap import LEARN_OR_SAY, RELEASE, Gap, Thing
from ..kube.release import Release
from ..sources.request import Selection
from . import conventional, generic, instance, ordinary, predict
from .expansion import Expanded, Expansion

Expander = Callable[[Release, Catalogue, Config], Expansion | None]
EXPANDERS: tuple[Expander, ...] = (
    instance.expand,
    predict.expand,
    generic.expand,
    ordinary.expand,
    conventional.expand,
)
"""The first that can expand a release does."""


def expand(releases: list[Release], selection: Selection, catalogue: Catalogue, config: Config) -> Expanded:
    expanded = Expanded([], [])
    for release in releases:
        is_reported = selection.involves(release.files)
        # Only a profiled or generic chart can bear on the verdict of another release.
        if not is_reported and not catalogue.chart(release.chart) and not generic.is_generic(release):
            continue
        if config.about([release.chart, release.name]).is_controller is False:
            continue
        expansion = next(filter(None, (expander(release, catalogue, config) for expander in EXPANDERS)), None)
        if expansion:
            expanded.expansions.append(expansion)
        if is_reported and (gap := _gap(release, expansion, catalogue, config)):
            expanded.gaps.append(gap)
    return expanded


def _gap(release: Release, expansion: Expansion | None, catalogue: Catalogue, config: Config) -> Gap | None:
    """What is left unchecked of a release, if anything."""
    unrendered = release.chart if _needs_helm(release) and not is_known(release, catalogue, config) else ""
    reason = expansion.doubt if expansion and not unrendered else _why_not(release, catalogue)
    if not reason:
        return None
    remedy = ""
    if not expansion and not unrendered:
        reason, remedy = ordinary.doubt(release, catalogue, config) or (reason, LEARN_OR_SAY)
    thing = Thing(RELEASE, release.chart, release.site)
    return Gap(reason, release.place, release.files, thing=thing, unrendered=unrendered, remedy=remedy)


def is_known(release: Release, catalogue: Catalogue, config: Config) -> bool:
    """Whether it is of a published chart that can be judged without its templates."""
    return any(expander(release, catalogue, config) for expander in EXPANDERS if expander is not conventional.expand)


def _needs_helm(release: Release) -> bool:
    return not release.on_disk.runs_nothing if release.on_disk else bool(release.download)


def _why_not(release: Release, catalogue: Catalogue) -> str:
    if release.on_disk and release.on_disk.runs_nothing:
        return ""
    if _needs_helm(release):
        return f"the templates of the chart {release.chart} are not rendered"
    edition = conventional.edition(release) if catalogue.chart(release.chart) else ""
    which = f" for this release ({edition})" if edition else ""
    return f"the chart {release.chart} has no profile{which}, and may hold a controller"
