"""HelmChart objects of k3s and RKE2."""

from ..kube.manifest import Manifest
from ..kube.nearness import Index
from ..kube.release import Release, home_of, split_reference
from ..tree.node import Node, embedded, unseen
from ..tree.setvalues import set_layers, typed

HELM_CHART = ("helm.cattle.io", "HelmChart")


def release(manifest: Manifest, index: Index) -> Release:
    spec = manifest.node.child("spec")
    config = index.find("HelmChartConfig", manifest.name, manifest.scope, manifest.namespace)
    layers = []
    for holder in (spec, *([config.node.child("spec")] if config else [])):
        layers += [*embedded(holder.child("valuesContent")), holder.child("values")]
        if holder.child("valuesSecrets").truthy:
            layers.append(unseen("valuesSecrets are never read"))
    home = home_of(layers, Node(), manifest.place.child("spec").child("valuesContent"))
    assignments = [(key, typed(value)) for key, value in spec.child("set").items()]
    repository, name, version = split_reference(spec.child("chart").text)
    return Release(
        chart=name,
        version=Node(version, spec.child("chart").place) if version else spec.child("version"),
        layers=(*layers, *set_layers(assignments, layers)),
        home=home,
        place=manifest.place.child("spec").child("chart"),
        scope=manifest.scope,
        files=manifest.files | (config.files if config else frozenset()),
        name=manifest.name,
        repository=spec.child("repo").text or repository,
        annotations=manifest.node.get("metadata", "annotations"),
    )
