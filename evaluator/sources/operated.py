"""A workload that an operator will make from a custom resource."""

from ..kube.manifest import Content, Manifest
from ..kube.site import Site
from ..syntax.document import Place
from ..tree.node import Node, assembled

OPERATOR = "an operator"


def workload(kind: str, metadata: Node, container: Node, replicas: Node, place: Place) -> Manifest:
    """`place` is the part of the resource that asks for it."""
    pod = assembled({"containers": assembled([container], container.place)}, container.place)
    template = assembled({"spec": pod}, container.place)
    spec = assembled({"replicas": replicas, "template": template}, container.place)
    return Manifest(
        site=Site(place.path, place.path, deployer=OPERATOR),
        files=frozenset([place.path]),
        content=Content(assembled({"metadata": metadata, "spec": spec}, place)),
        kind=kind,
        api_version="apps/v1",
        names=(metadata.child("name").text,),
        namespaces=(metadata.child("namespace").text,),
        is_written=False,
    )
