"""OLM: the Deployments of a ClusterServiceVersion, and what a Subscription or a ClusterExtension writes into them.

The rules are those of pkg/controller/operators/olm/overrides/inject/inject.go in operator-lifecycle-manager, which
operator-controller follows.
"""

from collections.abc import Iterator

from ..knowledge.published import package_called
from ..knowledge.versions import parse_version
from ..kube.gap import SUBSCRIPTION, Thing
from ..kube.manifest import POD, Manifest, manifest_of
from ..kube.site import Neighbours
from ..namedtuples import NamedTuple
from ..tree.node import BASE, Node, assembled
from ..tree.patches import strategic_merge
from .kustomize.build import Kustomize
from .kustomize.outlines import command_with, outline, partly_known
from .reader import Reader
from .source import Applied, Source

OLM = "OLM"
_BUNDLE = ("operators.coreos.com", "ClusterServiceVersion")
_SUBSCRIPTION = ("operators.coreos.com", "Subscription")
_EXTENSION = ("olm.operatorframework.io", "ClusterExtension")
IN_A_CATALOGUE = "OLM installs the operator from a catalogue"
EXPORT_IT = (
    "check what runs with `kubectl get csv -A -o yaml | opvitals scan -`, and then add "
    "`{match: NAME, controller: false}` to `controllers` in the configuration"
)


class _Order(NamedTuple):
    """A Subscription or a ClusterExtension."""

    manifest: Manifest
    package: Node
    config: Node
    version: Node
    """Only a ClusterExtension stays at a version. OLM upgrades a Subscription past its `startingCSV`."""

    @property
    def thing(self) -> Thing:
        is_named = self.package.text and not self.package.unknown
        return Thing(SUBSCRIPTION, self.package.text if is_named else self.manifest.name or self.manifest.kind)


def _applied(manifest: Manifest, kustomize: Kustomize) -> Iterator[Applied]:
    deployments = []
    annotations = manifest.node.get("metadata", "annotations")
    for entry in manifest.node.get("spec", "install", "spec", "deployments").elements():
        metadata = assembled({"name": entry.child("name"), "labels": entry.child("label"), "annotations": annotations})
        deployments.append(manifest_of(entry.with_child("metadata", metadata), "Deployment", "apps/v1"))
    yield Applied(manifest.site._replace(deployer=OLM), lambda: deployments)


def _order(manifest: Manifest) -> _Order | None:
    if manifest.is_a(*_SUBSCRIPTION):
        spec = manifest.node.child("spec")
        return _Order(manifest, spec.child("name"), spec.child("config"), Node())
    if manifest.is_a(*_EXTENSION):
        spec = manifest.node.child("spec")
        origin = spec.get("source", "catalog") if spec.child("source").present else spec
        config = spec.get("config", "inline", "deploymentConfig")
        return _Order(manifest, origin.child("packageName"), config, origin.child("version"))
    return None


def _completed(manifests: list[Manifest], reader: Reader) -> list[Manifest]:
    """With each order's `config` in the Deployments of the bundle beside it, or else in an outline of them."""
    kinds = (_SUBSCRIPTION[1], _EXTENSION[1])
    if not (orders := [order for each in manifests if each.kind in kinds and (order := _order(each))]):
        return manifests
    bundled = _by_package(manifests)
    configured: list[Manifest] = []
    replaced: set[int] = set()
    for order in orders:
        thing, manifest = order.thing, order.manifest
        site = manifest.site._replace(deployer=OLM)
        deployments = _beside(order, bundled[thing.name]) if thing.name in bundled else []
        replaced.update(map(id, deployments))
        if not deployments:
            reason = f"{IN_A_CATALOGUE}, so only its `config` can be checked"
            reader.unchecked(thing._replace(site=manifest.site), reason, manifest.node, EXPORT_IT, manifest.files)
            deployments = list(_outline(order))
        configured += [_configured(each, order.config).via(manifest.files)._replace(site=site) for each in deployments]
    return [each for each in manifests if id(each) not in replaced] + configured


def _by_package(manifests: list[Manifest]) -> dict[str, Neighbours[Manifest]]:
    """The Deployments of the bundles in view. By convention a bundle is called PACKAGE.vVERSION."""
    found: dict[str, list[Manifest]] = {}
    for each in manifests:
        if each.applier and each.applier.is_a(*_BUNDLE):
            found.setdefault(each.applier.name.partition(".")[0], []).append(each)
    return {package: Neighbours(deployments) for package, deployments in found.items()}


def _beside(order: _Order, bundled: Neighbours[Manifest]) -> list[Manifest]:
    return bundled.nearest(order.manifest.site) if bundled.has_beside(order.manifest.site) else []


def _outline(order: _Order) -> Iterator[Manifest]:
    """Only if something is known of it."""
    thing, package = order.thing, package_called(order.thing.name)
    version = parse_version(order.version.text) if package else None
    if not version and not order.config.child("resources").present and not order.config.child("env").truthy:
        return
    fields = {"name": Node("operator", order.package.place)}
    if package:
        pinned = Node(f"{package.image}:{version}", order.version.place)
        fields["image"] = pinned if version else Node(package.image, order.package.place, BASE, "OLM chooses it")
        fields["command"] = command_with(package.program, IN_A_CATALOGUE)
    container = partly_known(fields, IN_A_CATALOGUE)
    metadata = {"name": Node(thing.name), "annotations": order.manifest.node.get("metadata", "annotations")}
    yield outline(thing, order.manifest.place, "Deployment", metadata, [container], IN_A_CATALOGUE)


def _configured(deployment: Manifest, config: Node) -> Manifest:
    """In every container, `resources` take the place of its own, and `env` joins its own."""
    resources, env = config.child("resources"), config.child("env")

    def changed(container: Node) -> Node:
        if resources.present or resources.unknown:
            container = container.with_child("resources", resources)
        if env.present or env.unknown:
            container = container.with_child("env", strategic_merge(container.child("env"), env, True, "env"))
        return container

    def injected(node: Node) -> Node:
        listed = node.get(*POD, "containers")
        if not listed.is_list:
            return node
        return node.with_value((*POD, "containers"), listed.with_parts([changed(each) for each in listed.elements()]))

    return deployment.changed(injected)


SOURCE = Source(applies={_BUNDLE: _applied}, completes=_completed)
