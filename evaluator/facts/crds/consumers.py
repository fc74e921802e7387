"""Controllers joined to the CRDs of other projects that they work with, such as Gateway API's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from ...config import Config
from ...knowledge.catalogue import Catalogue
from ...knowledge.profile import Component, Profile
from ...kube.release import Release
from ...kube.site import Located, Neighbours
from ...namedtuples import NamedTuple
from ...syntax.file import is_terraform
from ..fact import Fact, Facts, Subject
from .crd import EVERY, FOLDER, Crd
from .features import Demand, demands_of
from .pairing import Candidates, Clusters, Met
from .shipment import Deployed

_FIRST_INSTALL = "a chart's crds/ folder is only applied where the cluster lacks the CRD"


class _Consumer(NamedTuple):
    deployed: Deployed
    cluster: str
    rivals: Neighbours[Located]
    """The installations of its component."""


class _Fault(NamedTuple):
    fact: str
    demand: Demand
    crd: Crd
    """The one that does not serve the version, or one of the set that lacks it."""
    doubt: str


class Consumers:
    def __init__(
        self, crds: list[Crd], releases: list[Release], clusters: Clusters, catalogue: Catalogue, config: Config
    ) -> None:
        self._crds = crds
        self._releases = releases
        self._clusters = clusters
        self._catalogue = catalogue
        self._config = config
        self._candidates: dict[Profile | str, Candidates] = {}
        self._unread: dict[Profile, Neighbours[Located]] = {}

    @cached_property
    def _by_name(self) -> dict[str, list[Crd]]:
        by_name = defaultdict(list)
        for crd in self._crds:
            by_name[crd.name].append(crd)
        return by_name

    def joined(self, installations: Iterable[Subject], deployed: list[Deployed]) -> list[Subject]:
        """The installations with these facts added. A controller that has no installation yet gets one."""
        subjects = list(installations)
        positions = {(id(each.owner), each.identity): position for position, each in enumerate(subjects)}
        for consumer in self._consumers(deployed):
            controller = consumer.deployed.controller
            identity = consumer.deployed.identity_in(consumer.cluster)
            position = positions.get((id(controller.subject.owner), identity))
            demands = list(demands_of(controller, is_representative=position is not None))
            facts, files = self._facts(consumer, demands)
            if not files:
                continue
            if position is None:
                position = len(subjects)
                subjects.append(_installation(consumer.deployed, identity))
            subject = subjects[position]
            subjects[position] = subject._replace(facts={**subject.facts, **facts}, files=subject.files | files)
        return subjects

    def _consumers(self, deployed: list[Deployed]) -> Iterator[_Consumer]:
        if not self._crds:
            return
        by_component: dict[Component, list[Deployed]] = defaultdict(list)
        for each in deployed:
            if (component := each.controller.component) and component.profile.features:
                by_component[component].append(each)
        for members in by_component.values():
            rivals = Neighbours[Located](members)
            yield from (_Consumer(each, cluster, rivals) for each in members for cluster in self._clusters.of(each))

    def _facts(self, consumer: _Consumer, demands: list[Demand]) -> tuple[Facts, frozenset[str]]:
        """With the files of the CRDs that they rest on."""
        faults: list[_Fault] = []
        given: list[str] = []
        files: set[str] = set()
        for demand in demands:
            project = self._catalogue.owner(demand.crd)
            nearest = self._met(consumer, project or demand.crd)
            anywhere = self._met(consumer, demand.crd)
            files.update(*(crd.files for met in (nearest, anywhere) for crd in met.crds.values()))
            if any(crd.state != FOLDER for crd in anywhere.crds.values()):
                given.append(demand.crd)
            if fault := self._fault(consumer, demand, project, nearest, anywhere):
                faults.append(fault)
        return _worded(faults) | {"crds.foreign_given": Fact(given or None)}, frozenset(files)

    def _met(self, consumer: _Consumer, what: Profile | str) -> Met:
        """The nearest set of a project's CRDs, or the nearest one of a name."""
        if what not in self._candidates:
            crds = self._by_name.get(what, []) if isinstance(what, str) else self._of_project(what)
            self._candidates[what] = Candidates(crds, self._clusters)
        return self._candidates[what].met(consumer.deployed.site, consumer.cluster, rivals=consumer.rivals)

    def _of_project(self, project: Profile) -> list[Crd]:
        groups = project.crds.groups if project.crds else []
        return [crd for crd in self._crds if crd.group in groups or (crd.name == EVERY and crd.profile is project)]

    def _fault(
        self, consumer: _Consumer, demand: Demand, project: Profile | None, nearest: Met, anywhere: Met
    ) -> _Fault | None:
        """`nearest` is the nearest set of the project's CRDs, and `anywhere` the nearest CRD of the wanted name."""
        crd = nearest.crds.get(demand.crd) or anywhere.crds.get(demand.crd)
        is_whole = bool(project and _is_whole(nearest, project))
        if not crd:
            return self._absence(consumer, demand, project, nearest) if project and is_whole else None
        if demand.crd not in nearest.crds:
            if is_whole and (first := _applied_first(consumer.deployed, nearest, crd)):
                is_missed = demand.is_needed and demand.feature.checks_once
                return _Fault("crds.foreign_late", demand, first, demand.doubt) if is_missed else None
            # Beside a whole set, one that lies farther away may well be another cluster's.
            if is_whole and crd.state != FOLDER and not self._clusters.are_one(consumer.deployed, crd):
                return None
        if demand.version in crd.served:
            return None
        doubt = demand.doubt or anywhere.doubt or crd.doubt
        if EVERY in nearest.crds and demand.crd not in nearest.crds:
            doubt = doubt or nearest.crds[EVERY].doubt
        if crd.state == FOLDER and not crd.manifest:
            doubt = doubt or _FIRST_INSTALL
        return _Fault("crds.foreign", demand, crd, doubt)

    def _absence(self, consumer: _Consumer, demand: Demand, project: Profile, nearest: Met) -> _Fault | None:
        if not demand.is_needed or self._config.manages_crds_elsewhere((project.name, demand.crd.partition(".")[2])):
            return None
        doubt = demand.doubt
        if not nearest.exported and self._unread_sources(project).in_cluster(consumer.deployed.site):
            doubt = doubt or f"something whose CRDs are not known may bring those of {project.title}"
        return _Fault("crds.foreign_absent", demand, next(c for c in nearest.crds.values() if c.name != EVERY), doubt)

    def _unread_sources(self, project: Profile) -> Neighbours[Located]:
        """A chart that is named after it, or a chart or an address of a version that no table has."""
        if project not in self._unread:
            named = [each for each in self._releases if project.name in each.chart]
            named = [each for each in named if not self._catalogue.chart(each.chart)]
            undated = [crd for crd in self._by_name.get(EVERY, []) if _may_bring(crd, project)]
            self._unread[project] = Neighbours([*named, *undated])
        return self._unread[project]


def _may_bring(crd: Crd, project: Profile) -> bool:
    shipped = crd.bound.chart.crds_at(crd.bound.chart.newest) if crd.bound else {}
    return crd.profile is project or any(each.bundled_from == project.name for each in shipped.values())


def _is_whole(met: Met, project: Profile) -> bool:
    """Whether this is what installs the project: a few stray CRDs, a render or a crds/ folder show no such thing."""
    core = project.crds.at(None).own if project.crds else {}
    found = [met.crds[name] for name in core if name in met.crds]
    firm = [crd for crd in found if crd.state != FOLDER and not crd.place.document.helm_source]
    return 2 * len(firm) > len(core)


def _applied_first(deployed: Deployed, nearest: Met, later: Crd) -> Crd | None:
    """One of the set that Terraform applies with the controller, before a deployer in the cluster brings the other."""
    if not is_terraform(deployed.site.anchor) or not later.is_reconciled:
        return None
    return next((crd for crd in nearest.crds.values() if crd.site.anchor == deployed.site.anchor), None)


def _worded(faults: list[_Fault]) -> Facts:
    facts: dict[str, Fact] = {}
    for name in dict.fromkeys(each.fact for each in faults):
        own = [each for each in faults if each.fact == name]
        own = [each for each in own if not each.doubt] or own
        texts = (str(each.demand) if name == "crds.foreign" else each.demand.crd for each in own)
        facts[name] = Fact(list(dict.fromkeys(texts)), own[0].crd.place, unknown=own[0].doubt)
    if chief := min(faults, key=lambda each: bool(each.doubt), default=None):
        facts["crds.foreign_source"] = Fact(chief.crd.described)
        facts["crds.foreign_effect"] = Fact(chief.demand.feature.effect)
    return facts


def _installation(deployed: Deployed, identity: str) -> Subject:
    controller = deployed.controller
    assert controller.component
    subject = controller.subject
    facts = {name: fact for name, fact in subject.facts.items() if name.startswith(("chart", "product"))}
    facts |= {"name": Fact(controller.component.title), "version": subject.fact("version")}
    return subject._replace(kind="installation", facts=facts, identity=identity)
