"""The objects that Flux's objects name: their sources and ConfigMaps."""

from ...kube.index import Index
from ...kube.manifest import Manifest
from ...tree.node import Node

FLUX = "Flux"


def referenced(reference: Node, referrer: Manifest, index: Index) -> Manifest | None:
    namespace = reference.child("namespace").text or referrer.namespace
    return index.find(reference.child("kind").text, reference.child("name").text, referrer.site, namespace)


def revision_of(source: Manifest) -> Node:
    ref = source.node.get("spec", "ref")
    written = (ref.child(key) for key in ("commit", "name", "semver", "tag", "branch", "digest"))
    return next((node for node in written if node.present), Node(None, ref.place))


def applies_itself(manifest: Manifest) -> bool:
    """Whether this is the second meeting with an object that lies in a folder that it has Flux apply."""
    applier = manifest.applier
    while applier and applier.place != manifest.place:
        applier = applier.applier
    return applier is not None
