"""Releases of charts that need a second chart, joined to whatever may be that one."""

import re
from collections.abc import Iterator

from ...charts.identify import Bound
from ...config import Config
from ...knowledge.companions import Companion, companions
from ...knowledge.expression import Undecided
from ...kube.manifest import REMOTE
from ...kube.release import Release
from ...sources.collect import Found
from ..fact import Fact, Subject


def companion_subjects(bound: Bound, owner: Subject, found: Found, config: Config) -> Iterator[Subject]:
    companion, release = companions().get(bound.chart.name), bound.release
    # A values file by itself says nothing about what else is installed.
    if not companion or not release.name or not (need := _need(companion, bound)):
        return
    is_in_view = any(re.search(companion.signs, text.lower()) for text in _texts(release, found))
    if is_in_view or config.manages_crds_elsewhere((companion.chart,)):
        need = Fact()
    elif not found.is_whole(release.place.path):
        need = need._replace(unknown="only a part of the repository was scanned")
    facts = {
        "companion.missing": need,
        "companion.since": Fact(str(companion.since)),
        "companion.effect": Fact(companion.effect),
    }
    yield owner._replace(kind="companion", facts={**owner.facts, **facts})


def _need(companion: Companion, bound: Bound) -> Fact | None:
    need = Fact(companion.chart, bound.release.version.place or bound.release.place)
    try:
        if bound.versions[-1] < companion.since or not bound.values.holds(companion.condition):
            return None
    except Undecided as reason:
        return need._replace(unknown=str(reason))
    return need._replace(unknown=bound.doubt) if bound.is_assumed or bound.versions[0] < companion.since else need


def _texts(release: Release, found: Found) -> Iterator[str]:
    """Of the whole repository, since what one cluster lacks may be applied to it in a way that is not seen."""
    for each in found.releases:
        yield from (each.chart, each.name, each.around, each.on_disk.templates if each.on_disk else "")
    yield from (name for name, _ in found.unread_releases)
    yield from (each.node.child("url").text if each.kind == REMOTE else each.name for each in found.manifests)
    yield from (line for line, _ in found.scripts.installing(release.place.path))
