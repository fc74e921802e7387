"""The workloads of an ArgoCD resource, which argocd-operator and OpenShift GitOps make."""

from collections.abc import Iterator

from ...knowledge.operated import operated
from ...knowledge.versioned import Spec
from ...kube.images import split_image
from ...kube.manifest import Manifest
from ...tree.layers import merge
from ...tree.node import CHART, Node, assembled
from ..kustomize.build import Kustomize
from ..operated import OPERATOR, workload
from ..source import Applied

KIND = ("argoproj.io", "ArgoCD")


def applied(resource: Manifest, kustomize: Kustomize) -> Iterator[Applied]:
    known, written = operated(KIND[1]), resource.node.child("spec")
    is_created = resource.name in known["created"] and resource.namespace in ("", resource.name)
    beneath = Node(known["created"][resource.name], None, CHART) if is_created else Node()
    spec = merge([written], beneath, written.place)
    made = [
        _workload(resource, spec, key, entry)
        for key, entry in known["workloads"].items()
        if _runs(spec.child(key), entry)
    ]
    yield Applied(resource.site._replace(deployer=OPERATOR), lambda: made)


def _runs(block: Node, entry: Spec) -> bool:
    enabled = block.child("enabled")
    if enabled.raw is False or ("unless" in entry and block.child(entry["unless"]).truthy):
        return False
    return {"by default": True, "if present": block.present, "if enabled": enabled.truthy}[entry["runs"]]


def _workload(resource: Manifest, spec: Node, key: str, entry: Spec) -> Manifest:
    block = spec.child(key)
    place = block.place or resource.place
    fields = {field: block.child(name) for field, name in entry["fields"].items()}
    replicas = fields.pop("replicas", Node(1, None, CHART))
    # What has no place is fixed by the operator.
    container = {field: Node(value, None, CHART) for field, value in entry["container"].items()}
    container |= fields | {"name": container["name"].at(place), "image": _image(block, spec)}
    metadata = {
        "name": Node(f"{resource.name}-{entry['name']}"),
        "namespace": Node(resource.namespace),
        "annotations": resource.node.get("metadata", "annotations"),
    }
    return workload(entry.get("kind", "Deployment"), assembled(metadata), assembled(container), replicas, place)


def _image(block: Node, spec: Node) -> Node:
    """A vendor's build has version numbers of its own. Without a version, it is the one that the operator chooses."""
    usual: str = operated(KIND[1])["image"]
    image, version = (block.child(key) if block.child(key).truthy else spec.child(key) for key in ("image", "version"))
    is_upstreams = not image.text or split_image(image.text).repository.endswith(usual)
    if is_upstreams and version.text and ":" not in version.text:
        return Node(f"{usual}:{version.text}", version.place, CHART)
    return Node(usual, None, CHART)
