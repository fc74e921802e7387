"""HelmChart objects of k3s and RKE2."""

from collections.abc import Iterator

from ..knowledge.conventions import conventions
from ..kube.index import Index
from ..kube.manifest import Manifest
from ..kube.release import CrdPolicy, Release, home_of, split_reference
from ..tree.node import Node, embedded, unseen
from ..tree.setvalues import set_layers, typed
from .reader import Reader
from .source import Source

_GROUP = "helm.cattle.io"


def _releases(manifest: Manifest, index: Index, reader: Reader) -> Iterator[Release]:
    spec = manifest.node.child("spec")
    repository, name, version = split_reference(spec.child("chart").text)
    if not name or spec.child("chartContent").present:
        reader.gap("its chart is packed into the object, or is not named", spec.child("chartContent"))
        return
    config = index.find("HelmChartConfig", manifest.name, manifest.site, manifest.namespace)
    layers = _layers(spec) + (_layers(config.node.child("spec")) if config else [])
    assignments = [(key, typed(value)) for key, value in spec.child("set").items()]
    yield Release(
        chart=name,
        version=Node(version, spec.child("chart").place) if version else spec.child("version"),
        layers=(*layers, *set_layers(assignments, layers)),
        home=home_of(layers, Node(), manifest.place.child("spec").child("valuesContent")),
        place=manifest.place.child("spec").child("chart"),
        site=manifest.site,
        files=manifest.files | config.files if config else manifest.files,
        name=manifest.name,
        namespace=spec.child("targetNamespace").text or manifest.namespace,
        repository=spec.child("repo").text or repository,
        annotations=manifest.node.get("metadata", "annotations"),
    )


def _layers(spec: Node) -> list[Node]:
    secrets = [unseen("valuesSecrets are never read")] if spec.child("valuesSecrets").truthy else []
    return [*embedded(spec.child("valuesContent")), spec.child("values"), *secrets]


def _lone_config(config: Manifest, index: Index, reader: Reader) -> Iterator[Release]:
    """The charts that k3s and RKE2 bring along are configured like this. Only what it writes is known."""
    if index.named("HelmChart", config.name, config.site, config.namespace):
        return
    hidden = unseen(f"the HelmChart {config.name} is not in view")
    layers = _layers(config.node.child("spec"))
    yield Release(
        chart=config.name.removeprefix(conventions()["packagedPrefix"]),
        version=hidden,
        layers=(hidden, *layers),
        home=home_of(layers, Node(), config.place.child("spec").child("valuesContent")),
        place=config.place.child("metadata").child("name"),
        site=config.site,
        files=config.files,
        name=config.name,
        crds=CrdPolicy(hidden, hidden),
        annotations=config.node.get("metadata", "annotations"),
    )


SOURCE = Source(declares={(_GROUP, "HelmChart"): _releases, (_GROUP, "HelmChartConfig"): _lone_config})
