"""One subject for all the resources that one thing keeps from their CRDs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ....config import Config
from ....knowledge.catalogue import Catalogue
from ....knowledge.conventions import pattern
from ....kube.manifest import Manifest
from ....kube.release import Release
from ....namedtuples import NamedTuple
from ....sources.collect import Found
from ....sources.flux.references import FLUX
from ....sources.scripts import README
from ....syntax.document import Place
from ....syntax.file import is_terraform
from ....tree.node import WRITTEN
from ...fact import Fact, Subject
from ..crd import Crd
from ..delivery import Delivery
from . import argocd, helm
from .flux import Flux
from .providers import Providers, kinds_of
from .records import RACE, Obstacle, Provider

ORDER = "order"
_NAMED = 3


class _Early(NamedTuple):
    """A resource that may come before its CRD."""

    resource: Manifest
    provider: Provider
    obstacle: Obstacle
    is_elsewhere: bool


def order_subjects(
    found: Found, crds: Sequence[Crd], charts: Sequence[tuple[Release, Delivery]], catalogue: Catalogue, config: Config
) -> Iterator[Subject]:
    """`crds` are those that no chart brings, and `charts` the releases of known charts."""
    providers = Providers(found, crds, charts, catalogue)
    judge = _Judge(found, providers, config)
    groups: dict[object, list[_Early]] = defaultdict(list)
    resources = [*filter(_has_a_deployer, _resources(found, providers)), *_added_to_charts(found, charts)]
    for resource in resources:
        judge.note_need(resource)
    in_time: dict[tuple[Place, str], Manifest] = {}
    for resource in resources:
        if early := judge.early(resource):
            obstacle, provider = early.obstacle, early.provider
            # A race is cured in the same way for all who run it, so it is told once.
            unit = provider.place.path if obstacle.kind == RACE else (obstacle.unit, resource.site)
            groups[obstacle.kind, unit, provider.source, early.is_elsewhere].append(early)
        elif resource.applier:
            in_time[resource.place, resource.site.tree] = resource.applier
    return (_subject(group, in_time) for group in groups.values())


def _resources(found: Found, providers: Providers) -> Iterator[Manifest]:
    for kind in found.objects.kinds():
        objects = found.objects.of_kind(kind)
        versions = {each.api_version for each in objects}
        wanted = {each for each in versions if providers.may_bring(each.rpartition("/")[0], kind)}
        if wanted:
            yield from (each for each in objects if each.api_version in wanted)


def _has_a_deployer(resource: Manifest) -> bool:
    if resource.applier:
        return not pattern("presentBeforeGitOps").search(f"{resource.group}/{resource.kind}")
    return bool(resource.release or resource.place.document.helm_source or is_terraform(resource.site.anchor))


def _added_to_charts(found: Found, charts: Sequence[tuple[Release, Delivery]]) -> Iterator[Manifest]:
    for release, delivery in charts:
        if delivery.crds and not delivery.facts["crds.in_folder"].value:
            yield from helm.added_objects(release, {kind for crd in delivery.crds for _, kind in kinds_of(crd)}, found)


class _Judge:
    def __init__(self, found: Found, providers: Providers, config: Config) -> None:
        self._found = found
        self._providers = providers
        self._config = config
        self._flux = Flux(found)

    def note_need(self, resource: Manifest) -> None:
        """Two Kustomizations can block each other with no dependsOn, if each holds what needs the other's CRD."""
        if resource.site.deployer != FLUX or len(providers := self._providers.of(resource)) != 1:
            return
        only = providers[0]
        if only.doubt or not self._flux.is_undeclared(resource, only):
            return
        if self._other_ways(resource, only, []) is None:
            self._flux.add_need(resource, only)

    def early(self, resource: Manifest) -> _Early | None:
        met = [(each, self._obstacle(resource, each)) for each in self._providers.of(resource)]
        hindered = [(provider, obstacle) for provider, obstacle in met if obstacle]
        if not hindered:
            return None
        # If any of them comes in the end, the resource only has to be tried again.
        provider, obstacle = min(hindered, key=lambda each: (each[1].kind != RACE, bool(each[0].doubt)))
        files = self._other_ways(resource, provider, [each for each, its_obstacle in met if not its_obstacle])
        if files is None:
            return _Early(resource, provider, obstacle, is_elsewhere=False)
        return _Early(resource, provider, obstacle._replace(files=obstacle.files | files), is_elsewhere=True)

    def _other_ways(self, resource: Manifest, provider: Provider, free: list[Provider]) -> frozenset[str] | None:
        """The files through which the CRD may also come, as with a bootstrap. None if there is no other way."""
        if self._config.manages_crds_elsewhere(_names(resource, provider)):
            return frozenset()
        namesakes = self._providers.namesakes(provider, resource.group)
        others = [*free, *(each for each in namesakes if not self._is_stuck(resource, each))]
        files = {path for each in others if _is_another(each, provider) for path in each.files}
        files |= {path for each in free if self._flux.comes_first(resource, each) for path in each.files}
        files = files or self._providers.unread_copies(provider)
        files = files or self._providers.scripts_for(provider, resource.group)
        # A chart's README tells how to install that very chart. Only beside a deployer does it describe a bootstrap.
        return frozenset(path for path in files if resource.applier or not path.lower().endswith(README)) or None

    def _obstacle(self, resource: Manifest, provider: Provider) -> Obstacle | None:
        if is_terraform(resource.site.anchor) and not resource.applier and not resource.release:
            from . import terraform

            return terraform.obstacle(resource, provider)
        return (
            self._flux.obstacle(resource, provider)
            or argocd.obstacle(resource, provider)
            or helm.obstacle(resource, provider, self._found)
        )

    def _is_stuck(self, resource: Manifest, provider: Provider) -> bool:
        obstacle = self._obstacle(resource, provider)
        return bool(obstacle and obstacle.kind != RACE)


def _is_another(other: Provider, provider: Provider) -> bool:
    """And not the same text, as another overlay or none deploys it."""
    is_a_copy = other.place.path == provider.place.path and other.site != provider.site
    return other.place != provider.place and not is_a_copy and not other.site.is_switched_off


def _names(resource: Manifest, provider: Provider) -> tuple[str, ...]:
    release = provider.release or (provider.written and provider.written.release)
    return tuple(filter(None, (resource.group, provider.product, release and release.chart, release and release.name)))


def _subject(group: list[_Early], in_time: dict[tuple[Place, str], Manifest]) -> Subject:
    """`in_time` has, by a resource's text and cluster, what applies it without an obstacle."""
    group = sorted(group, key=lambda each: (each.resource.place.path, each.resource.place.document.index))
    resource, provider, obstacle, is_elsewhere = group[0]
    resources = list(dict.fromkeys(f"{each.resource.kind} {each.resource.written_name}".strip() for each in group))
    units = list(dict.fromkeys(each.obstacle.unit for each in group))
    doubt = provider.doubt
    # Only a deadlock is worth an undecided check.
    is_moot = is_elsewhere or bool(doubt and obstacle.kind == RACE)
    seconds = [in_time.get((each.resource.place, each.resource.site.tree)) for each in group]
    second = seconds[0] if all(seconds) and resource.site.tree else None
    facts = {
        "name": Fact(obstacle.crd_unit if obstacle.kind == RACE else obstacle.unit),
        "units": Fact(_units(units)),
        "second_unit": Fact(second.name if second else None),
        "deployer": Fact(obstacle.deployer),
        "deployer.assumed": Fact(obstacle.is_deployer_assumed),
        "obstacle": Fact(obstacle.kind, obstacle.link, WRITTEN),
        "resources": Fact(_some(resources)),
        "kinds": Fact(sorted({each.resource.kind for each in group}), resource.body.child("kind").place, WRITTEN),
        "crd.source": Fact(provider.source, provider.place),
        "crd.unit": Fact(obstacle.crd_unit or None),
        "crd.elsewhere": Fact(is_moot, unknown="" if is_moot else doubt),
    }
    parts = (files for each in group for files in (each.resource.files, each.provider.files, each.obstacle.files))
    return Subject(
        kind=ORDER,
        facts=facts,
        heading=f"The CRDs of {provider.source}",
        identity=f"{'' if obstacle.kind == RACE else obstacle.unit} before {_stable_name(provider)}",
        place=resource.place,
        files=frozenset[str]().union(*parts, second.files if second else ()),
        names=(resource.name, *_names(resource, provider)),
        annotations=resource.node.get("metadata", "annotations"),
        is_switched_off=all(each.resource.site.is_switched_off or provider.site.is_switched_off for each in group),
    )


def _stable_name(provider: Provider) -> str:
    """Without a path, which a move would change."""
    return provider.written.name if provider.written and not provider.written.release else provider.source


def _units(units: list[str]) -> str:
    """Says their kind once: the Applications a and b."""
    kinds = {each.rpartition(" ")[0] for each in units}
    if len(units) == 1 or len(kinds) > 1:
        return _some(units)
    return f"{kinds.pop()}s {_some([each.rpartition(' ')[2] for each in units])}"


def _some(names: list[str]) -> str:
    if len(names) > _NAMED:
        names = [*names[: _NAMED - 1], f"{len(names) - _NAMED + 1} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
