"""What each release and each written workload adds to a scan: its controllers, its CRDs and subjects of its own."""

from collections.abc import Callable, Iterator
from functools import partial

from ..charts import predict, rendered
from ..charts.expansion import Expansion
from ..charts.identify import Bound
from ..config import Config
from ..knowledge.catalogue import Catalogue
from ..kube.release import Release
from ..namedtuples import NamedTuple
from ..sources.collect import Found
from ..sources.request import Selection
from .controller.build import Controller
from .controller.ignored import ignored_settings
from .controller.keys import with_keys, with_overrides
from .controller.predicted import Predictor
from .crds.bundles import with_bundles
from .crds.delivery import NO_DELIVERY, Delivery, delivery, folder_delivery
from .crds.shipment import Deployed, Shipment
from .fact import Fact, Subject, alias_in


class Part(NamedTuple):
    shipment: Shipment
    subjects: Callable[[Selection], list[Subject]] = lambda selection: []
    """Those that are not about one controller's facts."""


def of_release(expansion: Expansion, predictor: Predictor, catalogue: Catalogue) -> Part:
    """A release whose workloads are predicted."""
    controllers, bound = predictor.controllers(expansion), expansion.bound
    delivered = with_bundles(delivery(bound), bound, catalogue) if bound else NO_DELIVERY
    deployed = [Deployed(controller, delivered) for controller in controllers]
    if not bound:
        # A generic chart has no CRDs to switch off.
        may_have_crds = deployed and not expansion.candidates
        return Part(Shipment(deployed, unprofiled=expansion.release if may_have_crds else None))
    has_known_crds = bound.chart.profile.crds or bound.layout.crds
    unprofiled = bound.release if deployed and not has_known_crds else None
    shipment = Shipment(deployed, delivered, unprofiled=unprofiled, known=expansion.release)
    return _with_its_values(shipment, bound, predictor)


def of_renders(
    controllers: list[Controller], predictor: Predictor, catalogue: Catalogue, config: Config
) -> Iterator[Part]:
    """The releases that --render has made these controllers from."""
    by_release: dict[int, tuple[Release, list[Controller]]] = {}
    for controller in controllers:
        if release := controller.container.manifest.release:
            named = controller.with_facts({"chart": Fact(release.chart)})
            by_release.setdefault(id(release), (release, []))[1].append(named)
    for release, own in by_release.values():
        yield _of_render(release, own, predict.expand(release, catalogue, config), predictor)


def _of_render(
    release: Release, controllers: list[Controller], expansion: Expansion | None, predictor: Predictor
) -> Part:
    """--render decides every value. A profile adds what the chart does with its CRDs, its image and unread keys."""
    twins = predictor.controllers(expansion) if expansion else []
    pairs = [(each, [twin for twin in twins if twin.component == each.component]) for each in controllers]
    if not expansion or not (bound := expansion.bound) or not any(own for _, own in pairs):
        return Part(Shipment([Deployed(each, folder_delivery(release)) for each in controllers], unprofiled=release))
    delivered = Delivery(delivery(bound).facts, [])
    deployed = [Deployed(with_overrides(each, release, own) if own else each, delivered) for each, own in pairs]
    return _with_its_values(Shipment(deployed), bound, predictor)


def of_written(written: list[Controller], found: Found, told: str, predictor: Predictor) -> Iterator[Part]:
    """A controller in Helm's output also has what its chart says about it. `told` is the name that --chart gives."""
    seen_charts = set()
    for controller in written:
        manifest, component, running = controller.container.manifest, controller.component, controller.running
        release = rendered.origin_of(manifest, component, running, found.render_values, told)
        if not release:
            yield Part(Shipment([Deployed(controller, NO_DELIVERY)]))
            continue
        bound = rendered.bound_for(release, component, running)
        controller = _keyed(controller, release, bound, predictor)
        part = Part(Shipment([Deployed(controller, _rendered_delivery(release, bound))]))
        if bound and release.layers and (release.chart, release.home) not in seen_charts:
            seen_charts.add((release.chart, release.home))
            part = part._replace(subjects=partial(_ignored, bound, controller.subject))
        yield part


def _keyed(controller: Controller, release: Release, bound: Bound | None, predictor: Predictor) -> Controller:
    """With the keys of the values that set its facts, as a prediction of the same chart shows them."""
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


def _with_its_values(shipment: Shipment, bound: Bound, predictor: Predictor) -> Part:
    """Adds the release of a known chart as a subject, and the keys in its values that the chart does not read."""
    from .upgrade.keys import retired_keys

    release = release_subject(bound)
    owner = shipment.deployed[0].controller.subject if shipment.deployed else release

    def subjects(selection: Selection) -> list[Subject]:
        if not selection.involves(owner.files):
            return [release]
        ignored = list(ignored_settings(bound, owner))
        return [release, *ignored, *retired_keys(bound, owner, ignored, predictor)]

    return Part(shipment, subjects)


def _ignored(bound: Bound, owner: Subject, selection: Selection) -> list[Subject]:
    return list(ignored_settings(bound, owner)) if selection.involves(owner.files) else []


def release_subject(bound: Bound) -> Subject:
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
        identity=f"release {release.name}",
        alias=alias_in(release, f"release {release.name}", "release "),
        place=release.place,
        files=release.files,
        is_switched_off=release.site.is_switched_off,
        names=(release.chart, release.name, bound.chart.profile.name),
        trees={"values": bound.values.tree},
        annotations=release.annotations,
    )
