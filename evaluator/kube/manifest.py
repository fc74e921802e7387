"""Kubernetes objects, and where each is deployed from."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..syntax.document import Document, Place
from ..tree.node import Node, assembled, root

WORKLOADS = ("Deployment", "StatefulSet", "DaemonSet")
POD = ("spec", "template", "spec")
KUSTOMIZE = "kustomize.config.k8s.io"
# Not objects, but they travel through kustomizations as objects do.
REMOTE = "(remote)"
CHART_ENTRY = "(helmCharts)"


class Scope(NamedTuple):
    """What decides whether two things end up in one cluster."""

    anchor: str
    """The file at which their deployment starts."""
    unit: str
    """The stream or kustomization that applies them together."""
    tree: str = ""
    """The folder of the Flux cluster that they belong to, if that is evident."""
    destination: str = ""
    deployer: str = ""


class Manifest(NamedTuple):
    node: Node
    kind: str
    api_version: str
    scope: Scope
    files: frozenset[str]
    """Its own file, and those that include or patch it."""
    other_names: tuple[str, ...] = ()
    """What it was called before kustomize renamed it, or may be called once Helm has rendered it."""
    modelled: bool = False
    """Assembled from a profile's description of a chart, so that only the fields we read are there."""
    steps: tuple[Step, ...] = ()
    """For a chart entry: what kustomize does to the chart's output."""

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def name(self) -> str:
        return self.node.child("metadata").child("name").text

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.other_names)

    @property
    def written_name(self) -> str:
        """The name in its own file, which stays the same under each overlay's prefix."""
        return self.name if self.modelled else self.names[-1]

    @property
    def namespace(self) -> str:
        """Empty if the deployer chooses it."""
        node = self.node.get("metadata", "namespace")
        return "" if node.unknown else node.text

    @property
    def place(self) -> Place:
        assert self.node.place
        return self.node.place

    @property
    def pod(self) -> Node:
        return self.node.get(*POD)

    @property
    def containers(self) -> Node:
        return self.pod.child("containers")

    def label(self, key: str) -> Node:
        return self.node.get("metadata", "labels", key)

    def annotation(self, key: str) -> Node:
        return self.node.get("metadata", "annotations", key)

    def is_a(self, group: str, kind: str) -> bool:
        return self.kind == kind and self.group == group

    @property
    def is_workload(self) -> bool:
        return self.kind in WORKLOADS and self.group in ("apps", "extensions")

    def via(self, files: frozenset[str]) -> Manifest:
        return self._replace(files=self.files | files)


Step = Callable[[Manifest], Manifest | None]
"""Changes an object, or deletes it."""


def is_object(data: object) -> bool:
    return isinstance(data, dict) and isinstance(data.get("kind"), str) and isinstance(data.get("apiVersion"), str)


def manifests_in(documents: list[Document]) -> list[Manifest]:
    if not documents:
        return []
    path = documents[0].source.path
    scope, files = Scope(path, path), frozenset([path])
    return [
        Manifest(node, node.raw["kind"], node.raw["apiVersion"], scope, files)
        for document in documents
        for node in _objects(root(document))
    ]


def _objects(node: Node) -> Iterator[Node]:
    if node.is_list:
        yield from (item for item in node.elements() if is_object(item.raw))
    elif is_object(node.raw):
        if node.raw["kind"].endswith("List") and "items" in node.raw:
            yield from (found for item in node.child("items").elements() for found in _objects(item))
        elif not node.raw["apiVersion"].startswith(KUSTOMIZE):
            yield node


def as_workload(pod: Manifest) -> Manifest | None:
    """A static or hand-written Pod in the shape of a workload. One that something else owns is judged there."""
    if pod.node.get("metadata", "ownerReferences").truthy or pod.annotation("helm.sh/hook").present:
        return None
    template = assembled({"metadata": pod.node.child("metadata"), "spec": pod.node.child("spec")})
    return pod._replace(node=pod.node.with_child("spec", assembled({"template": template})))


def stand_in(kind: str, node: Node, api_version: str = "") -> Manifest:
    assert node.place
    path = node.place.path
    return Manifest(node, kind, api_version, Scope(path, path), frozenset([path]))


def remote(url: str, revision: Node) -> Manifest:
    """Resources that are fetched from elsewhere. Without a `revision`, the URL names it."""
    return stand_in(REMOTE, assembled({"url": Node(url), "revision": revision}, revision.place))
