"""The stage that gives everything deployed a state. docs/coverage.md says what each means."""

import os
from collections.abc import Mapping

from .charts.identify import IS_A_RANGE
from .config import Config
from .facts.controller.build import Controller
from .facts.describe import Described
from .facts.fact import Fact
from .files.paths import shown
from .knowledge.signs import NO_DEFAULTS
from .kube.gap import FILE, LEARN, RELEASE, SAY_IT_HOLDS_NONE, WORKLOAD, Gap, Thing, naming
from .kube.manifest import Manifest
from .kube.release import Release
from .kube.site import Site
from .namedtuples import NamedTuple
from .sources.argocd.application import OWN_CLUSTER
from .sources.kustomize.outlines import NOT_FETCHED
from .sources.kustomize.remotes import COPY_IT
from .sources.olm import EXPORT_IT, IN_A_CATALOGUE
from .sources.reach import Reach
from .sources.values.stacks import SET_BY_A_SIBLING
from .syntax.document import Location, Place
from .syntax.templates import SUBSTITUTED_LATER

CHECKED = "checked"
PARTIAL = "partial"
UNCHECKED = "unchecked"
APPLICATION = "application"
UNDEPLOYED = "undeployed"

_RESOURCES = ("requests.", "limits.cpu", "limits.memory")
_PROBES = ("liveness.", "readiness.", "startup.")
_SAID_TO_HOLD_NONE = "the configuration says that it holds no controller"
_EXCLUDE = "add the file to `exclude` in the configuration if it deploys no controller"
_SCAN_THE_OUTPUT = "pipe what is really applied, such as the output of `helm template`, into `opvitals scan -`"
_REMEDIES = {
    NO_DEFAULTS: LEARN,
    # As the stored charts name a subchart that was not learned.
    "its dependency": LEARN,
    SET_BY_A_SIBLING: "give the order of the layers under `valuesLayers` in the configuration",
    NOT_FETCHED: COPY_IT,
    IN_A_CATALOGUE: EXPORT_IT,
    IS_A_RANGE: "pin the chart's version",
    SUBSTITUTED_LATER: "write the value, or bring the ConfigMap that holds the variable into the repository",
}
"""By a part of the reason, which is all that an unknown value carries."""
_SWITCH_IT_ON = "if it is deployed, set its variable in a tfvars file or a module call"
_NAME_ITS_CLUSTER = "add the path to `clusters` in the configuration if something else deploys it"


class Entry(NamedTuple):
    """One thing in one cluster."""

    kind: str
    name: str
    place: Place | Location
    cluster: str
    """Empty if the files name none."""
    state: str
    reason: str = ""
    remedy: str = ""
    """NAME in it stands for the name, so that things with the same remedy can be listed together."""
    controllers: tuple[str, ...] = ()

    @property
    def is_a_gap(self) -> bool:
        return self.state in (PARTIAL, UNCHECKED)

    @property
    def own_remedy(self) -> str:
        return naming(self.remedy, self.name)


class _Sighting(NamedTuple):
    """What one stage found out about a thing."""

    entry: Entry
    site: Site | None
    files: frozenset[str]


def cover(releases: list[Release], described: Described, gaps: list[Gap], reach: Reach, config: Config) -> list[Entry]:
    sightings = [
        *(_of_release(release, config) for release in releases),
        *(_of_ordinary_workload(workload) for workload in described.ordinary if not workload.part_of),
        *map(_of_controller, described.controllers),
        *(_of_gap(gap, config) for gap in gaps),
    ]
    entries: dict[object, Entry] = {}
    for entry, site, files in sightings:
        if config.excludes(entry.place.path):
            continue
        for located in _in_its_clusters(entry, site, files, reach, config):
            key = (entry.kind, entry.name, entry.place, site and site.anchor, located.cluster)
            entries[key] = _joined(entries[key], located) if key in entries else located
    # Many overlays may deploy one base alike.
    return list(dict.fromkeys(entries.values()))


def clusters_of(site: Site, files: frozenset[str], config: Config) -> list[str]:
    """Their names, as far as the configuration or the files give them."""
    if configured := config.clusters_of(files, site.anchor):
        return configured
    # Every Argo CD has the same word for its own cluster.
    if site.tree and site.destination in ("", OWN_CLUSTER):
        _, is_listed, name = site.tree.replace(os.sep, "/").rpartition("/clusters/")
        return [name if is_listed else os.path.basename(site.tree)]
    return [site.destination] if site.destination else []


def is_waived(gap: Gap, config: Config) -> bool:
    """Whether the configuration says that it holds no controller."""
    return gap.thing is not None and config.about([gap.thing.name]).is_controller is False


def is_undeployed(gap: Gap, reach: Reach) -> bool:
    return _is_missed(gap.thing and gap.thing.site, gap.files | {gap.place.path}, reach)


def _is_missed(site: Site | None, files: frozenset[str], reach: Reach) -> bool:
    if not site:
        return reach.misses(files)
    return site.is_switched_off or site.anchor in reach.undeployed


def _in_its_clusters(
    entry: Entry, site: Site | None, files: frozenset[str], reach: Reach, config: Config
) -> list[Entry]:
    if site and site.is_switched_off:
        return [entry._replace(state=UNDEPLOYED, reason="it is switched off by default", remedy=_SWITCH_IT_ON)]
    if _is_missed(site, files, reach):
        return [entry._replace(state=UNDEPLOYED, reason="no cluster in view reaches it", remedy=_NAME_ITS_CLUSTER)]
    clusters = clusters_of(site, files, config) if site else []
    return [entry._replace(cluster=cluster) for cluster in clusters] or [entry]


def _joined(one: Entry, other: Entry) -> Entry:
    """A release is as well known as the least known of its parts."""
    order = (UNCHECKED, PARTIAL, CHECKED, APPLICATION, UNDEPLOYED)
    worst = min(one, other, key=lambda entry: order.index(entry.state))
    controllers = tuple(dict.fromkeys(one.controllers + other.controllers))
    if controllers and worst.state == UNCHECKED and other.kind != RELEASE and PARTIAL in (one.state, other.state):
        # A scan of one patch meets the controller but not its base, and must say the same.
        worst = one if one.state == PARTIAL else other
    elif controllers and worst.state == UNCHECKED:
        # To say that it holds no controller would hide those that were found.
        worst = worst._replace(state=PARTIAL, remedy=worst.remedy.replace(SAY_IT_HOLDS_NONE, _SCAN_THE_OUTPUT))
    return worst._replace(controllers=controllers)


def _of_release(release: Release, config: Config) -> _Sighting:
    """Every release starts as this. Its controllers and gaps outweigh it."""
    is_told = config.about([release.chart, release.name]).is_controller is False
    reason = _SAID_TO_HOLD_NONE if is_told else "with these values, the chart runs no controller"
    entry = Entry(RELEASE, release.chart, release.place, "", APPLICATION, reason)
    return _Sighting(entry, release.site, release.files)


def _of_ordinary_workload(workload: Manifest) -> _Sighting:
    entry = Entry(WORKLOAD, workload.name, workload.place, "", APPLICATION, "none of its containers is a controller")
    return _Sighting(entry, workload.site, workload.files)


def _of_controller(controller: Controller) -> _Sighting:
    release, manifest, facts = controller.release, controller.container.manifest, controller.subject.facts
    entry = Entry(WORKLOAD, manifest.name, manifest.place, "", CHECKED, controllers=(facts["name"].value,))
    if release:
        entry = entry._replace(kind=RELEASE, name=release.chart, place=release.place)
    elif manifest.part_of:
        entry = entry._replace(kind=manifest.part_of.kind, name=manifest.part_of.name)
    doubts = {"resources": _why_unknown(facts, _RESOURCES), "probes": _why_unknown(facts, _PROBES)}
    if why := doubts["resources"] or doubts["probes"]:
        reason = f"its {' and '.join(aspect for aspect in doubts if doubts[aspect])} are not fully known ({why})"
        entry = entry._replace(state=PARTIAL, reason=reason, remedy=_remedy_for(why) or _SCAN_THE_OUTPUT)
    return _Sighting(entry, manifest.site, release.files if release else manifest.files)


def _why_unknown(facts: Mapping[str, Fact], prefixes: tuple[str, ...]) -> str:
    return next((fact.unknown for name, fact in facts.items() if fact.unknown and name.startswith(prefixes)), "")


def _remedy_for(reason: str) -> str:
    return next((remedy for words, remedy in _REMEDIES.items() if words in reason), "")


def _remedy_of(gap: Gap) -> str:
    if gap.is_broken:
        return "correct the reference"
    return gap.remedy or _remedy_for(gap.reason) or (SAY_IT_HOLDS_NONE if gap.thing else _EXCLUDE)


def _of_gap(gap: Gap, config: Config) -> _Sighting:
    thing = gap.thing or Thing(FILE, shown(gap.place.path))
    entry = Entry(thing.kind, thing.name, gap.place, "", UNCHECKED, gap.reason, _remedy_of(gap))
    if is_waived(gap, config):
        entry = entry._replace(state=APPLICATION, reason=_SAID_TO_HOLD_NONE, remedy="")
    return _Sighting(entry, thing.site, gap.files | {gap.place.path})
