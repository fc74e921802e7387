"""The Deployments inside an OLM ClusterServiceVersion."""

from collections.abc import Iterator

from ..kube.manifest import Manifest, manifest_of
from ..tree.node import assembled
from .kustomize.build import Kustomize
from .source import Applied, Source

OLM = "OLM"


def _applied(manifest: Manifest, kustomize: Kustomize) -> Iterator[Applied]:
    deployments = []
    annotations = manifest.node.get("metadata", "annotations")
    for entry in manifest.node.get("spec", "install", "spec", "deployments").elements():
        metadata = assembled({"name": entry.child("name"), "labels": entry.child("label"), "annotations": annotations})
        deployments.append(manifest_of(entry.with_child("metadata", metadata), "Deployment", "apps/v1"))
    yield Applied(manifest.site._replace(deployer=OLM), lambda: deployments)


SOURCE = Source(applies={("operators.coreos.com", "ClusterServiceVersion"): _applied})
