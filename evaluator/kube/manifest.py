"""Kubernetes objects, as their deployer leaves them."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..namedtuples import NamedTuple
from ..syntax.document import Document, Place, is_object
from ..syntax.scalars import as_text
from ..syntax.templates import placeholder
from ..tree.node import Node, assembled, root
from .gap import Thing
from .site import Site

if TYPE_CHECKING:
    from .release import Release

# By kind, the API groups that it is in.
WORKLOADS = {
    "Deployment": ("apps", "extensions"),
    "StatefulSet": ("apps", "extensions"),
    "DaemonSet": ("apps", "extensions"),
    "DeploymentConfig": ("apps.openshift.io",),
    "Rollout": ("argoproj.io",),
}
POD = ("spec", "template", "spec")
CRD = ("apiextensions.k8s.io", "CustomResourceDefinition")
KUSTOMIZE = "kustomize.config.k8s.io"
# Not objects, but they travel through kustomizations as objects do.
REMOTE = "(remote)"
CHART_ENTRY = "(helmCharts)"
PUBLISHED = "(published)"
"""The key under which the outline of a product's workload names the product's container."""
NEEDS_A_PATCH = "it is set in a remote base"


class Content:
    """An object's data. A change to it is only made when something reads it, and most objects nothing reads."""

    __slots__ = ("_before", "_change", "_node", "body", "first")

    def __init__(self, node: Node, first: Node | None = None) -> None:
        self._node = node
        self.first = first or node
        """As it was before any change."""
        self._before: Content | None = None
        self._change: Callable[[Node], Node] | None = None
        self.body = self
        """The last state at which something outside the metadata changed."""

    def then(self, change: Callable[[Node], Node], is_metadata: bool) -> Content:
        after = Content(self._node, self.first)
        after._before, after._change = self, change
        if is_metadata:
            after.body = self.body
        return after

    @property
    def place(self) -> Place | None:
        return self._node.place

    def node(self) -> Node:
        pending, content = [], self
        while content._before:
            pending.append(content)
            content = content._before
        for each in reversed(pending):
            assert each._before and each._change
            each._node, each._before = each._change(each._before._node), None
        return self._node


class Manifest(NamedTuple):
    site: Site
    files: frozenset[str]
    """Its own file, and those that include or patch it."""
    content: Content
    kind: str
    api_version: str
    names: tuple[str, ...]
    """Its name. Then what it was called before kustomize renamed it, or may be called once Helm has rendered it."""
    namespaces: tuple[str, ...]
    """Its namespace, and then those that it had before."""
    is_written: bool = True
    """False for what a chart or an ApplicationSet will make, of which only the fields that we read are there."""
    steps: tuple[Step, ...] = ()
    """For a chart entry or a remote: what kustomize does to the objects that it brings."""
    release: Release | None = None
    """The release of the chart, or subchart, from which --render made it."""
    part_of: Thing | None = None
    """What brings it, if that is not in view: a remote base or a Subscription. A workload is then only an outline."""
    applier: Manifest | None = None
    """The object that has its deployer apply it."""

    @property
    def node(self) -> Node:
        return self.content.node()

    @property
    def body(self) -> Node:
        """Quicker than `node`, but its metadata may be out of date."""
        return self.content.body.node()

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def written_name(self) -> str:
        """The name in its own file, which stays the same under each overlay's prefix."""
        return self.names[-1] if self.is_written else self.name

    @property
    def namespace(self) -> str:
        """Empty if the deployer chooses it."""
        return "" if placeholder(self.namespaces[0]) else self.namespaces[0]

    @property
    def place(self) -> Place:
        place = self.content.place
        assert place
        return place

    @property
    def pod(self) -> Node:
        return self.body.get(*POD)

    @property
    def containers(self) -> list[Node]:
        """Those that keep running, which includes native sidecars."""
        pod = self.pod
        sidecars = [
            each for each in pod.child("initContainers").elements() if each.get("restartPolicy").text == "Always"
        ]
        return pod.child("containers").elements() + sidecars

    def label(self, key: str) -> Node:
        return self.node.get("metadata", "labels", key)

    def annotation(self, key: str) -> Node:
        return self.node.get("metadata", "annotations", key)

    def is_a(self, group: str, kind: str) -> bool:
        return self.kind == kind and self.group == group

    @property
    def is_workload(self) -> bool:
        return self.kind in WORKLOADS and self.group in WORKLOADS[self.kind]

    # The next three run for every object at every level of a kustomization, so they do without _replace().

    def via(self, files: frozenset[str]) -> Manifest:
        return tuple.__new__(Manifest, (self.site, _union(self.files, files)) + self[2:])

    def deployed(self, site: Site, applier: Manifest | None) -> Manifest:
        files = _union(self.files, applier.files) if applier else self.files
        return tuple.__new__(Manifest, (site, files) + self[2:-1] + (applier,))

    def changed(self, change: Callable[[Node], Node], is_metadata: bool = False) -> Manifest:
        """`change` must leave the name and the namespace alone."""
        return tuple.__new__(Manifest, (self.site, self.files, self.content.then(change, is_metadata)) + self[3:])

    def with_node(self, node: Node) -> Manifest:
        """The object with other data, which may rename it."""
        name, namespace = node.get("metadata", "name").text, node.get("metadata", "namespace").text
        return self._replace(
            content=Content(node, self.content.first),
            names=self.names if name == self.name else (name, *self.names),
            namespaces=self.namespaces if namespace == self.namespaces[0] else (namespace, *self.namespaces),
        )


@lru_cache(maxsize=4096)
def _union(some: frozenset[str], others: frozenset[str]) -> frozenset[str]:
    """The objects of one file take the same way, so they can share one set."""
    return some | others


Revealed = tuple[int | None, Manifest]
"""An outline, with the position of the object that it replaces unless it is new."""


class Step(NamedTuple):
    change: Callable[[Manifest], Manifest | None]
    """Changes an object, or deletes it."""
    name: str = ""
    """If it is given, only objects that have or had this name can be changed."""
    reveals: Callable[[list[Manifest], dict[int, Manifest], list[int]], Revealed | None] | None = None
    """For a patch: the outline of the workload in a remote base that it is for. See outlines.revealed()."""


def manifest_of(node: Node, kind: str, api_version: str = "") -> Manifest:
    """An object that is written at the node, and that nothing includes yet."""
    place = node.place
    assert place
    path = place.path
    metadata = node.glance("metadata")
    metadata = metadata if type(metadata) is dict else {}
    names, namespaces = (_text(metadata.get("name", "")),), (_text(metadata.get("namespace", "")),)
    return Manifest(Site(path, path), frozenset([path]), Content(node), kind, api_version, names, namespaces)


def _text(value: Any) -> str:
    return value if type(value) is str else as_text(None if isinstance(value, dict | list) else value)


def manifests_in(documents: list[Document]) -> list[Manifest]:
    found = []
    for document in documents:
        for node in _objects(root(document)):
            found.append(manifest_of(node, node.raw["kind"], node.raw["apiVersion"]))
    return found


def _objects(node: Node) -> list[Node]:
    data = node.raw
    if not is_object(data):
        return [node.child(index) for index, item in enumerate(data) if is_object(item)] if node.is_list else []
    if data["kind"].endswith("List") and "items" in data:
        return [found for item in node.child("items").elements() for found in _objects(item)]
    return [] if data["apiVersion"].startswith(KUSTOMIZE) else [node]


def as_workload(manifest: Manifest) -> Manifest | None:
    """A workload, or a static or hand-written Pod in the shape of one. A Pod that something owns is judged there."""
    if manifest.is_workload:
        return manifest
    if not manifest.is_a("", "Pod"):
        return None
    pod = manifest.node
    if pod.get("metadata", "ownerReferences").truthy or manifest.annotation("helm.sh/hook").present:
        return None
    template = assembled({"metadata": pod.child("metadata"), "spec": pod.child("spec")})
    return manifest.with_node(pod.with_child("spec", assembled({"template": template})))


def remote(url: str, revision: Node, place: Place) -> Manifest:
    """Resources that are fetched from elsewhere. Without a `revision`, the URL names it."""
    return manifest_of(assembled({"url": Node(url), "revision": revision}, place), REMOTE)
