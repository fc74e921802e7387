"""Custom resources in one of a product's API groups, whose kind it has only in another."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ...knowledge.catalogue import Catalogue
from ...knowledge.conventions import conventions
from ...knowledge.profile import Profile
from ...knowledge.releases import Crds
from ...knowledge.versions import Version, version
from ...kube.manifest import Manifest
from ...kube.site import Neighbours, Site
from ...namedtuples import NamedTuple
from ...syntax.document import Place
from ...tree.node import WRITTEN
from ..fact import Fact, Facts, Subject
from .crd import EVERY, Crd
from .dating import is_dated_by_the_table, table_of
from .pairing import Clusters
from .resources import resource_subject
from .shipment import Deployed


class _Witness(NamedTuple):
    """A controller or a CRD in view, which tells what release of the product a cluster has."""

    site: Site
    files: frozenset[str]
    text: str
    place: Place | None
    release: Version | None
    is_certain: bool


class Groups:
    def __init__(
        self, deployed: list[Deployed], crds: list[Crd], unshipped: list[Crd], clusters: Clusters, catalogue: Catalogue
    ) -> None:
        self._deployed = deployed
        self._clusters = clusters
        self._catalogue = catalogue
        self._crds: dict[Profile | None, list[Crd]] = defaultdict(list)
        for crd in crds:
            self._crds[crd.profile].append(crd)
        self._in_view = {(crd.group, crd.kind) for crd in crds}
        self._judged_by_version = {(crd.group, crd.kind) for crd in unshipped}
        self._witnesses: dict[tuple[Profile, str], list[Neighbours[_Witness]]] = {}

    def subjects(self, manifests: list[Manifest]) -> Iterator[Subject]:
        # Where no release is in view, all resources of a group raise the same question, so it is asked once.
        undated: dict[str, list[Subject]] = defaultdict(list)
        for subject in self._of_each(manifests):
            if subject.fact("group.served").value and not subject.fact("group.source").value:
                undated[str(subject.fact("group.written").value)].append(subject)
            else:
                yield subject
        yield from (_as_one(group, subjects) for group, subjects in undated.items())

    def _of_each(self, manifests: list[Manifest]) -> Iterator[Subject]:
        @cache
        def products(api_version: str, kind: str) -> list[Profile]:
            key = (api_version.rpartition("/")[0], kind)
            return [] if key in self._judged_by_version else self._catalogue.regrouping(*key)

        for manifest in manifests:
            for profile in products(manifest.api_version, manifest.kind) if manifest.is_written else ():
                for cluster in self._clusters.of(manifest):
                    yield from self._subjects(manifest, profile, cluster)

    def _subjects(self, manifest: Manifest, profile: Profile, cluster: str) -> Iterator[Subject]:
        table, group, kind = table_of(profile), manifest.group, manifest.kind
        if not table.releases:
            return
        near = next(filter(None, (each.nearest(manifest.site) for each in self._witnesses_of(profile, cluster))), [])
        first, last = _span(profile, group, kind)
        is_abandoned, is_in_view = bool(last and last < table.releases[-1]), (group, kind) in self._in_view
        # A release beyond the table will not have taken an abandoned group up again.
        known = [
            min(each.release, table.releases[-1]) if is_abandoned else each.release for each in near if each.release
        ]
        homes = [_home(table.shipped(release), group, kind) for release in known]
        is_certain = bool(near) and all(each.is_certain and each.release for each in near)
        if not all(homes) or not (is_certain or is_abandoned):
            return
        # A CRD in view serves it, unless it is a leftover that a known release no longer acts on.
        if is_in_view and not (last and is_certain):
            return
        home = homes[0] if homes else _home(table.shipped(table.releases[-1]), group, kind)
        facts: Facts = {
            "group.written": Fact(group, manifest.body.child("apiVersion").place, WRITTEN),
            "group.served": Fact(home or None),
            "group.product": Fact(profile.title),
            "group.first": Fact(str(first) if first and not is_abandoned else None),
            "group.last": Fact(_up_to(last, table.releases) if last and is_abandoned else None),
            "group.source": Fact(near[0].text, near[0].place) if is_certain else Fact(),
        }
        yield resource_subject(
            manifest, facts, frozenset().union(*(each.files for each in near)), (profile.name, group)
        )

    def _witnesses_of(self, profile: Profile, cluster: str) -> list[Neighbours[_Witness]]:
        """The controllers come first, since an old CRD that was left behind has nothing to act on it."""
        if (profile, cluster) not in self._witnesses:
            running = [_running(each) for each in self._deployed if _speaks_for(each, profile)]
            crds = [crd for crd in self._crds[profile] if crd.name != EVERY and not running]
            self._witnesses[profile, cluster] = [
                Neighbours(each for each in witnesses if not cluster or {cluster, ""} & set(self._clusters.of(each)))
                for witnesses in (running, map(_shipping, crds))
            ]
        return self._witnesses[profile, cluster]


def _as_one(group: str, subjects: list[Subject]) -> Subject:
    first = min(subjects, key=lambda each: (each.is_switched_off, each.place.path))
    others = len({each.place for each in subjects}) - 1
    return first._replace(
        facts={**first.facts, "group.others": Fact(others or None)},
        identity=f"resources in {group}",
        files=frozenset[str]().union(*(each.files for each in subjects)),
        own_files=frozenset(),
    )


def _speaks_for(deployed: Deployed, profile: Profile) -> bool:
    component = deployed.controller.component
    if not component or component.profile is not profile:
        return False
    return not component.has_own_versions if profile.crds else is_dated_by_the_table(component)


def _running(deployed: Deployed) -> _Witness:
    controller = deployed.controller
    bound, running = controller.bound, controller.running
    is_beyond = bound and not bound.doubt and bound.versions[-1] > bound.chart.newest
    if bound and is_beyond and not running.version and not running.could_be_any:
        # A chart that is newer than its table runs something newer than the table's last release.
        last = table_of(bound.chart.profile).releases[-1]
        release, text = Version(last.major, last.minor + 1, 0), f"the chart {bound.chart.name} {bound.versions[-1]}"
        return _Witness(deployed.site, deployed.files, text, running.place, release, is_certain=True)
    text = controller.subject.heading
    return _Witness(deployed.site, deployed.files, text, running.place, running.version, is_certain=not running.doubt)


def _shipping(crd: Crd) -> _Witness:
    return _Witness(crd.site, crd.files, crd.source, crd.place, min(crd.releases, default=None), is_certain=True)


@cache
def _span(profile: Profile, group: str, kind: str) -> tuple[Version | None, Version | None]:
    """The first and the last release that is known to have the kind in that group."""
    named = (shapes for name, shapes in table_of(profile).crds.items() if name.partition(".")[2] == group)
    shapes = [shape for shapes in named for shape in shapes if shape.crd.kind == kind]
    if shapes:
        return min(shape.first for shape in shapes), max(shape.last for shape in shapes)
    former = conventions()["formerCrdGroups"].get(group)
    return None, version(former["last"]) if former else None


def _up_to(last: Version, releases: list[Version]) -> str:
    """The whole minor release, unless one of its patches made the change: a table need not have them all."""
    is_cut_short = any(each > last and each.series == last.series for each in releases)
    return str(last) if is_cut_short else f"{last.major}.{last.minor}"


def _home(shipped: Crds, group: str, kind: str) -> str:
    """The apiVersion of the kind in another group. Empty if this group has it, or none does."""
    homes = {name.partition(".")[2]: crd for name, crd in shipped.items() if crd.kind == kind and crd.served}
    if group in homes or not homes:
        return ""
    other, crd = next(iter(homes.items()))
    return f"{other}/{crd.storage if crd.storage in crd.served else crd.served[0]}"
