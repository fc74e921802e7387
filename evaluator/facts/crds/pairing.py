"""Which of the CRDs in view a controller or a resource will really meet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...config import Config
from ...kube.manifest import Scope
from ...kube.nearness import SAME_FOLDER, Located, closeness, nearest
from .inventory import EVERY, FOLDER, INSTALLED, Crd


class Met(NamedTuple):
    crds: dict[str, Crd]
    doubt: str
    exported: bool
    declared: bool
    """Whether something other than a chart's crds/ folder declares them."""


class Pairing:
    def __init__(self, config: Config, given_exports: Iterable[str]) -> None:
        self._config = config
        self._given = set(given_exports)

    def clusters(self, thing: Located) -> list[str]:
        """The configured clusters that it is in, or one without a name."""
        return self._config.clusters_of(thing.files, thing.scope.anchor) or [""]

    def near(self, scope: Scope, cluster: str, candidates: Sequence[Crd], rivals: Sequence[Scope] = ()) -> list[Crd]:
        if cluster:
            if members := [crd for crd in candidates if cluster in self.clusters(crd)]:
                return nearest(scope, members) or members
            candidates = [crd for crd in candidates if self.clusters(crd) == [""]]
        if given := [crd for crd in candidates if crd.scope.anchor in self._given]:
            return given
        found = nearest(scope, candidates, rivals)
        # Loose files beside a stream are applied with it.
        if found and closeness(scope, found[0].scope) > SAME_FOLDER:
            names = {crd.name for crd in found}
            others = [crd for crd in candidates if crd.name not in names and closeness(scope, crd.scope) >= SAME_FOLDER]
            found += nearest(scope, others, rivals)
        return found

    def met(
        self,
        scope: Scope,
        cluster: str,
        candidates: Sequence[Crd],
        own: Sequence[Crd] = (),
        rivals: Sequence[Scope] = (),
    ) -> Met:
        """What a deployer applies wins over an export, and an export over a crds/ folder. `own` is from its chart."""
        exports = self.near(scope, cluster, [crd for crd in candidates if crd.state == INSTALLED], rivals)
        declared = self.near(scope, cluster, [c for c in candidates if c.state not in (INSTALLED, FOLDER)], rivals)
        own_applied = [crd for crd in own if crd.state != FOLDER]
        # A chart or address of CRDs is applied again whatever the controller's chart did, so it is the one to judge.
        pinned = [crd for crd in declared if not crd.manifest]
        applied, doubt = _by_name(pinned or own_applied or declared)
        installed, export_doubt = _by_name(exports)
        if applied or installed:
            crds = applied if EVERY in applied else {**installed, **applied}
            return Met(crds, doubt or ("" if applied else export_doubt), bool(exports), bool(declared))
        in_folder = own or self.near(scope, cluster, [crd for crd in candidates if crd.state == FOLDER], rivals)
        return Met(*_by_name(in_folder), False, False)


def _by_name(crds: Sequence[Crd]) -> tuple[dict[str, Crd], str]:
    groups: dict[str, list[Crd]] = defaultdict(list)
    for crd in crds:
        groups[crd.name].append(crd)
    clash = next((group for group in groups.values() if not all(_same(group[0], other) for other in group[1:])), None)
    doubt = f"equally near sources disagree: {' and '.join(sorted({crd.source for crd in clash})[:2])}" if clash else ""
    return {name: group[0] for name, group in groups.items()}, doubt


def _same(one: Crd, other: Crd) -> bool:
    if one.releases == other.releases != [] and one.served == other.served:
        return True
    return one.served == other.served and one.hash == other.hash and bool(one.hash or one.releases == other.releases)
