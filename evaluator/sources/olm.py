"""The Deployments inside an OLM ClusterServiceVersion."""

from ..kube.manifest import Manifest
from ..tree.node import assembled

CLUSTER_SERVICE_VERSION = ("operators.coreos.com", "ClusterServiceVersion")
OLM = "OLM"


def deployments(manifest: Manifest) -> list[Manifest]:
    found = []
    for entry in manifest.node.get("spec", "install", "spec", "deployments").elements():
        annotations = manifest.node.get("metadata", "annotations")
        metadata = assembled({"name": entry.child("name"), "labels": entry.child("label"), "annotations": annotations})
        node, scope = entry.with_child("metadata", metadata), manifest.scope._replace(deployer=OLM)
        found.append(manifest._replace(node=node, kind="Deployment", api_version="apps/v1", scope=scope))
    return found
