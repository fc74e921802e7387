"""The stage that turns objects and expanded releases into subjects."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..charts import predict, rendered
from ..charts.expansion import Expansion
from ..charts.identify import Bound
from ..charts.running import running_in
from ..config import Config
from ..files.paths import shown
from ..knowledge.catalogue import Catalogue
from ..kube.gap import WORKLOAD, Gap, Thing
from ..kube.manifest import Manifest, as_workload
from ..kube.release import Release
from ..sources.collect import Found
from ..sources.request import Request, Selection
from .bearing import with_a_bearing
from .controller.build import Controller, build
from .controller.candidates import unreadable_candidates, with_controllers
from .controller.copies import Copies, path_of
from .controller.identity import Identifier, why_unreadable
from .controller.ignored import ignored_settings
from .controller.keys import with_keys, with_overrides
from .controller.predicted import Predictor
from .controller.rivals import lock_subjects
from .controller.shipped import evidence_on
from .controller.surroundings import Surroundings
from .crds.bundles import with_bundles
from .crds.delivery import NO_DELIVERY, Delivery, delivery, folder_delivery
from .crds.installation import Deployed
from .crds.joins import Shipment, crd_subjects
from .fact import Fact, Subject
from .upgrade.arguments import unknown_arguments
from .upgrade.companions import companion_subjects
from .upgrade.images import image_subjects
from .upgrade.keys import retired_keys
from .vocabulary import terms


class Described(NamedTuple):
    """Only what involves a file that is reported on. The rest was there to be paired with."""

    controllers: list[Controller]
    subjects: list[Subject]
    ordinary: list[Manifest]
    """The workloads that hold no controller."""
    gaps: list[Gap]
    remarks: list[str]
    """Assumptions that the summary states."""


class _Part(NamedTuple):
    """What one release or one workload adds."""

    shipment: Shipment
    subjects: Callable[[Selection], list[Subject]] = lambda selection: []
    """Those that are not about one controller's facts."""


class _Observed(NamedTuple):
    """The controllers with what the exports show, and what there is to say about the rest."""

    controllers: list[Controller]
    gaps: Sequence[Gap] = ()
    remarks: Sequence[str] = ()


class Describer:
    """Keeps what it has worked out, since a scan may ask about a second selection."""

    def __init__(
        self, found: Found, expansions: list[Expansion], request: Request, catalogue: Catalogue, config: Config
    ) -> None:
        self._last: tuple[Selection, Described] | None = None
        self._found = found
        self._request = request
        self._catalogue = catalogue
        self._config = config
        surroundings = Surroundings(found.objects, found.releases)
        self._identifier = Identifier(surroundings, catalogue, config)
        self._predictor = Predictor(surroundings, config)
        self._workloads = list(filter(None, map(as_workload, found.manifests)))
        self._controllers: dict[int, list[Controller]] = {}
        self._expansions = [with_controllers(expansion, self._identifier) for expansion in expansions]
        self._of_releases = [_of_release(expansion, self._predictor, catalogue) for expansion in self._expansions]

    def describe(self, selection: Selection) -> Described:
        if not self._last or self._last[0] is not selection:
            self._last = (selection, self._described(selection))
        return self._last[1]

    def _described(self, selection: Selection) -> Described:
        found, request, catalogue, config = self._found, self._request, self._catalogue, self._config
        workloads = [each for each in self._workloads if each.place.path not in selection.exports]
        # The values of -f are for every render in view.
        if (request.context or selection.is_narrowed) and not found.render_values and not request.observed:
            workloads = with_a_bearing(workloads, selection, found.objects, catalogue)
        seen = [controller for workload in workloads for controller in self._controllers_in(workload)]
        copies = Copies(seen)
        seen = copies.without_them(seen)
        written = [each for each in seen if not each.container.manifest.release]
        parts = [*_with_their_charts(written, found, request.chart, self._predictor), *self._of_releases]
        parts += self._of_renders(seen)

        deployed = (each for part in parts for each in part.shipment.deployed)
        controllers = copies.without_them([each.controller for each in deployed if selection.involves(each.files)])
        observed = self._observed(controllers, parts, copies, selection) if request.observed else _Observed(controllers)
        controllers = list(map(_with_evidence, observed.controllers))
        subjects = [subject for controller in controllers for subject in controller.subjects()]
        subjects += [subject for part in parts for subject in part.subjects(selection)]
        subjects += [subject for controller in controllers for subject in unknown_arguments(controller)]
        subjects += image_subjects(
            [each.controller for part in parts for each in part.shipment.deployed], found.objects
        )
        for bound in (each.bound for each in self._expansions if selection.involves(each.release.files)):
            subjects += companion_subjects(bound, _release_subject(bound), found, config) if bound else ()
        subjects += lock_subjects([each.controller for part in parts for each in part.shipment.deployed])
        subjects += crd_subjects(found, [part.shipment for part in parts], request, selection, catalogue, config)
        subjects = [_checked(subject) for subject in subjects if selection.involves(subject.files)]

        unjudged = (each for each in workloads if selection.involves(each.files) and not self._controllers_in(each))
        ordinary, gaps = [], list(observed.gaps)
        for workload in unjudged:
            if gap := why_unreadable(workload, config):
                gaps.append(gap._replace(thing=Thing(WORKLOAD, workload.name, workload.site)))
            else:
                ordinary.append(workload)
        reported = [each for each in self._expansions if selection.involves(each.release.files)]
        gaps += [gap for each in reported for gap in unreadable_candidates(each, config)]
        remarks = [remark for each in reported for remark in each.remarks]
        remarks += [remark for controller in controllers for remark in _on_version(controller)]
        remarks += _on_copies([each for each in copies.folded if selection.involves(each.subject.files)])
        return Described(controllers, subjects, ordinary, gaps, [*remarks, *observed.remarks])

    def _observed(
        self, reported: list[Controller], parts: list[_Part], copies: Copies, selection: Selection
    ) -> _Observed:
        from .observed.join import Join

        every = copies.without_them([each.controller for part in parts for each in part.shipment.deployed])
        join = Join(every, self._request.observed, self._found, self._config)
        is_whole = not selection.is_narrowed and (not self._request.context or self._request.reports_context)
        strangers = join.strangers(self._identifier) if is_whole else []
        return _Observed(list(map(join.with_facts, reported)), strangers, join.remarks(reported))

    def _of_renders(self, controllers: list[Controller]) -> Iterator[_Part]:
        by_release: dict[int, tuple[Release, list[Controller]]] = {}
        for controller in controllers:
            if release := controller.container.manifest.release:
                named = controller.with_facts({"chart": Fact(release.chart)})
                by_release.setdefault(id(release), (release, []))[1].append(named)
        for release, own in by_release.values():
            yield _of_render(release, own, predict.expand(release, self._catalogue, self._config), self._predictor)

    def _controllers_in(self, workload: Manifest) -> list[Controller]:
        if id(workload) not in self._controllers:
            controllers = self._controllers[id(workload)] = []
            for container, component in self._identifier.controllers_in(workload):
                running = running_in(workload, container.node, component)
                place = container.node.child("name").place or workload.place
                controllers.append(build(container, component, running, place, self._config))
        return self._controllers[id(workload)]


def _with_evidence(controller: Controller) -> Controller:
    return controller._replace(subject=controller.subject._replace(evidence=partial(evidence_on, controller)))


def _checked(subject: Subject) -> Subject:
    if not subject.facts.keys() <= terms(subject.kind).keys():
        raise LookupError(f"undeclared facts of a {subject.kind}: {subject.facts.keys() - terms(subject.kind).keys()}")
    return subject


def _with_their_charts(written: list[Controller], found: Found, told: str, predictor: Predictor) -> Iterator[_Part]:
    """A controller in Helm's output also has what its chart says about it."""
    seen_charts = set()
    for controller in written:
        manifest, component, running = controller.container.manifest, controller.component, controller.running
        release = rendered.origin_of(manifest, component, running, found.render_values, told)
        if not release:
            yield _Part(Shipment([Deployed(controller, NO_DELIVERY)]))
            continue
        bound = rendered.bound_for(release, component, running)
        controller = _keyed(controller, release, bound, predictor)
        part = _Part(Shipment([Deployed(controller, _rendered_delivery(release, bound))]))
        if bound and release.layers and (release.chart, release.home) not in seen_charts:
            seen_charts.add((release.chart, release.home))
            part = part._replace(subjects=partial(_ignored, bound, controller.subject))
        yield part


def _ignored(bound: Bound, owner: Subject, selection: Selection) -> list[Subject]:
    return list(ignored_settings(bound, owner)) if selection.involves(owner.files) else []


def _unread(bound: Bound, owner: Subject, predictor: Predictor, selection: Selection) -> list[Subject]:
    ignored = _ignored(bound, owner, selection)
    return [*ignored, *retired_keys(bound, owner, ignored, predictor)] if selection.involves(owner.files) else []


def _keyed(controller: Controller, release: Release, bound: Bound | None, predictor: Predictor) -> Controller:
    twins = []
    if controller.container.manifest.place.document.helm_source or release.layers:
        expansion = rendered.twin_of(release, bound)
        own = [[w for w in each if not bound or w.component == controller.component] for each in expansion.variants]
        twins = predictor.controllers(expansion._replace(variants=own))
    if twins:
        release = bound.release if bound else release
        controller = with_keys(controller, release, twins, is_profiled=bound is not None)
    return controller.with_facts({"chart": Fact(release.chart or None)})._replace(rendered_by=release)


def _rendered_delivery(release: Release, bound: Bound | None) -> Delivery:
    facts = delivery(bound).facts if bound and not release.site.deployer else {}
    if facts and not release.layers:
        # A render without CRDs is no evidence that they are switched off.
        facts["crds.installs"] = Fact(True)
    return Delivery(facts, [])


def _of_render(
    release: Release, controllers: list[Controller], expansion: Expansion | None, predictor: Predictor
) -> _Part:
    """--render decides every value. A profile adds what the chart does with its CRDs, its image and unread keys."""
    twins = predictor.controllers(expansion) if expansion else []
    pairs = [(each, [twin for twin in twins if twin.component == each.component]) for each in controllers]
    if not expansion or not (bound := expansion.bound) or not any(own for _, own in pairs):
        return _Part(Shipment([Deployed(each, folder_delivery(release)) for each in controllers], unprofiled=release))
    delivered = Delivery(delivery(bound).facts, [])
    deployed = [Deployed(with_overrides(each, release, own) if own else each, delivered) for each, own in pairs]
    subject, owner = _release_subject(bound), deployed[0].controller.subject
    return _Part(Shipment(deployed), lambda selection: [subject, *_unread(bound, owner, predictor, selection)])


def _of_release(expansion: Expansion, predictor: Predictor, catalogue: Catalogue) -> _Part:
    controllers, bound = predictor.controllers(expansion), expansion.bound
    delivered = with_bundles(delivery(bound), bound, catalogue) if bound else NO_DELIVERY
    deployed = [Deployed(controller, delivered) for controller in controllers]
    if not bound:
        # A generic chart has no CRDs to switch off.
        may_have_crds = deployed and not expansion.candidates
        return _Part(Shipment(deployed, unprofiled=expansion.release if may_have_crds else None))
    subject = _release_subject(bound)
    owner = controllers[0].subject if controllers else subject
    has_known_crds = bound.chart.profile.crds or bound.layout.crds
    shipment = Shipment(deployed, delivered, None if has_known_crds or not deployed else bound.release)
    shipment = shipment._replace(known=expansion.release)
    return _Part(shipment, lambda selection: [subject, *_unread(bound, owner, predictor, selection)])


def _release_subject(bound: Bound) -> Subject:
    release, version = bound.release, bound.release.version
    return Subject(
        kind="release",
        facts={
            "name": Fact(release.name or release.chart),
            "chart": Fact(release.chart, release.place),
            "product": Fact(bound.chart.profile.name),
            "version": Fact(version.text or None, version.place, version.origin, version.unknown),
            "deployer": Fact(release.deployer),
        },
        heading=f"The chart {release.chart}",
        identity=f"release {release.label}",
        place=release.place,
        files=release.files,
        is_switched_off=release.site.is_switched_off,
        names=(release.chart, release.name, bound.chart.profile.name),
        trees={"values": bound.values.tree},
        annotations=release.annotations,
    )


def _on_copies(copies: list[Controller]) -> list[str]:
    first, *others = sorted({shown(path_of(each)) for each in copies}) or [""]
    which = f"{first} and {len(others)} more are generated copies" if others else f"{first} is a generated copy"
    return [f"{which}; the source in config/ was judged instead."] if copies else []


def _on_version(controller: Controller) -> Iterator[str]:
    component, version = controller.component, controller.running.version
    is_chart_default = not controller.container.has_own_image and "image.tag" not in controller.subject.facts
    if component and component.newest and version and version > component.newest and not is_chart_default:
        name = component.title if component.has_own_versions else component.profile.title
        yield f"{name} {version} is newer than its profile, and was judged as {component.newest}."
