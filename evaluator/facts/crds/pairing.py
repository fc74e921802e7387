"""Which of the CRDs in view a controller or a resource will really meet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ...config import Config
from ...knowledge.conventions import matches
from ...kube.site import SAME_FOLDER, Located, Neighbours, Site, closeness_of
from ...namedtuples import NamedTuple
from ..controller.copies import SOURCE_FOLDER
from .crd import EVERY, FOLDER, INSTALLED, Crd

Rivals = Neighbours[Located] | None
"""The other users of such CRDs. One that is closer to a rival belongs to that."""


class Met(NamedTuple):
    """The CRDs that something meets, by name."""

    crds: dict[str, Crd]
    doubt: str
    exported: bool = False
    declared: bool = False
    """Whether something other than a chart's crds/ folder declares them."""


class Clusters:
    def __init__(self, config: Config, given_exports: Iterable[str]) -> None:
        self._config = config
        self.given_exports = set(given_exports)

    def of(self, thing: Located) -> list[str]:
        """The configured clusters that it is in, or one without a name."""
        return self._config.clusters_of(thing.files, thing.site.anchor) or [""]

    def are_one(self, one: Located, other: Located) -> bool:
        """Whether the files show that both are in the same cluster. Mere nearness does not."""
        mine, theirs = self.of(one), self.of(other)
        if mine != [""] and theirs != [""]:
            return not set(mine).isdisjoint(theirs)
        here, there = one.site, other.site
        if (here.tree, here.destination) != (there.tree, there.destination):
            return False
        return bool(here.tree) or here.anchor == there.anchor or here.unit == there.unit

    def is_in_a_tutorial(self, thing: Located) -> bool:
        """A manual keeps the CRDs of the day it was written, and they say nothing about the rest."""
        return matches("manualFolder", self._config.relative(thing.site.anchor).partition("/")[0])

    def is_from_a_bootstrap(self, crd: Crd) -> bool:
        """It is applied once, to start a cluster."""
        folders = self._config.relative(crd.site.anchor).split("/")[:-1]
        return not crd.site.deployer and any(matches("appliedByHand", name) for name in folders)

    def fixtures_among(self, crds: list[Crd]) -> list[Crd]:
        """An operator's tests keep old CRDs to upgrade from. Those in its config/ are the real ones."""
        tops = [self._config.relative(crd.site.anchor).partition("/")[0] for crd in crds] if len(crds) > 1 else []
        if SOURCE_FOLDER not in tops:
            return []
        return [crd for crd, top in zip(crds, tops, strict=True) if matches("testFolder", top)]


class Candidates:
    """Some CRDs, arranged so that asking what many controllers meet does not compare each with all."""

    def __init__(self, crds: Sequence[Crd], clusters: Clusters) -> None:
        self._clusters = clusters
        self._exports = _Pool([crd for crd in crds if crd.state == INSTALLED], clusters)
        self._declared = _Pool([crd for crd in crds if crd.state not in (INSTALLED, FOLDER)], clusters)
        self._in_folders = _Pool([crd for crd in crds if crd.state == FOLDER], clusters)

    def met(self, site: Site, cluster: str, own: Sequence[Crd] = (), rivals: Rivals = None) -> Met:
        """What a deployer applies wins over an export, and an export over a crds/ folder. `own` is from its chart."""
        exports, declared = self._exports.near(site, cluster, rivals), self._declared.near(site, cluster, rivals)
        own_applied = _by_name([crd for crd in own if crd.state != FOLDER])
        # A chart or address of CRDs is applied again whatever the controller's chart did, so it is the one to judge.
        applied = next((each for each in (declared.pinned, own_applied, declared.all) if each.crds), None)
        is_kept_up = own_applied.crds and site.deployer
        if applied and is_kept_up and all(map(self._clusters.is_from_a_bootstrap, applied.crds.values())):
            applied = own_applied
        if applied:
            crds = applied.crds if EVERY in applied.crds else exports.all.crds | applied.crds
            return Met(crds, applied.doubt, bool(exports.all.crds), bool(declared.all.crds))
        if exports.all.crds:
            return exports.all._replace(exported=True)
        return _by_name(own) if own else self._in_folders.near(site, cluster, rivals).all


class _Near(NamedTuple):
    all: Met
    pinned: Met
    """Those that are known by a chart's version or an address."""


class _Pool:
    """CRDs in one state."""

    def __init__(self, crds: list[Crd], clusters: Clusters) -> None:
        self._fixtures = Neighbours(clusters.fixtures_among(crds))
        fixtures = set(map(id, self._fixtures.things))
        crds = [crd for crd in crds if id(crd) not in fixtures]
        by_cluster: dict[str, list[Crd]] = defaultdict(list)
        for crd in crds:
            for cluster in clusters.of(crd):
                by_cluster[cluster].append(crd)
        self._all = Neighbours(crds)
        self._by_cluster = {name: self._all if own == crds else Neighbours(own) for name, own in by_cluster.items()}
        self._given = [crd for crd in crds if crd.site.anchor in clusters.given_exports]
        self._names = {crd.name for crd in crds}
        self._summaries: dict[int, tuple[list[Crd], _Near]] = {}

    def near(self, site: Site, cluster: str, rivals: Rivals) -> _Near:
        found = self._found(site, cluster, rivals)
        # Equal questions get the very same list, which is kept here so that its id stays its own.
        if id(found) not in self._summaries:
            pinned = [crd for crd in found if not crd.manifest]
            self._summaries[id(found)] = (found, _Near(_by_name(found), _by_name(pinned)))
        return self._summaries[id(found)][1]

    def _found(self, site: Site, cluster: str, rivals: Rivals) -> list[Crd]:
        if self._fixtures.things and self._fixtures.has_beside(site):
            return self._fixtures.nearest(site)
        if cluster and (members := self._by_cluster.get(cluster)):
            return members.nearest(site) or members.things
        candidates = self._by_cluster.get("") if cluster else self._all
        if self._given or not candidates or not candidates.things:
            return self._given
        found = candidates.nearest(site, rivals)
        if not found or closeness_of(site, found[0].site) <= SAME_FOLDER:
            return found
        # Loose files beside a stream are applied with it.
        if len(self._names) == 1 or (names := {crd.name for crd in found}) == self._names:
            return found
        others = [crd for crd in candidates.beside(site) if crd.name not in names]
        return found + Neighbours(others).nearest(site, rivals) if others else found


def _by_name(crds: Sequence[Crd]) -> Met:
    groups: dict[str, list[Crd]] = defaultdict(list)
    for crd in crds:
        groups[crd.name].append(crd)
    clash = next((group for group in groups.values() if not all(_same(group[0], other) for other in group[1:])), None)
    doubt = f"equally near sources disagree: {' and '.join(sorted({crd.source for crd in clash})[:2])}" if clash else ""
    return Met({name: group[0] for name, group in groups.items()}, doubt)


def _same(one: Crd, other: Crd) -> bool:
    if one.served != other.served:
        return False
    if one.manifest and other.manifest and one.manifest.body.raw is other.manifest.body.raw:
        return True
    if not one.manifest and not other.manifest and one.hash and one.hash == other.hash:
        return True
    if one.releases and one.releases == other.releases:
        return True
    return one.hash == other.hash and bool(one.hash or one.releases == other.releases)
