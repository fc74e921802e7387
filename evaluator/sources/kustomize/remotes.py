"""Remote bases. One that is a product's published manifest gives its workloads, and any other is unchecked."""

from collections import defaultdict
from collections.abc import Iterator

from ...knowledge.published import Publication, PublishedWorkload, publication_at
from ...kube.gap import REMOTE_BASE, Thing
from ...kube.manifest import NEEDS_A_PATCH, PUBLISHED, REMOTE, Manifest, remote
from ...kube.site import Site
from ...namedtuples import NamedTuple
from ...syntax.document import Place
from ...syntax.templates import placeholder
from ...tree.node import BASE, MISSING, Node
from ..reader import Reader
from .addresses import Address, in_repository, parse_address
from .outlines import NOT_FETCHED, command_with, outline, partly_known

COPY_IT = "commit a copy and list that in place of the address, or pipe `kustomize build` into `opvitals scan -`"
_SCAN_IT_THERE = (
    "scan the repository that holds it, and then add `{match: NAME, controller: false}` to `controllers` in the "
    "configuration"
)


class _Base(NamedTuple):
    address: Address
    text: str
    """All that is written about where it is."""
    reference: Place
    revision: Node
    reason: str
    remedy: str
    owner: str = ""


def in_kustomization(entry: Node) -> list[Manifest]:
    assert entry.place
    revision, reason = Node(None, entry.place), "a remote resource is never fetched"
    return _manifests(_Base(parse_address(entry.text), entry.text, entry.place, revision, reason, COPY_IT))


def in_another_repository(url: str, path: Node, revision: Node, text: str, reason: str, owner: str) -> list[Manifest]:
    """For a folder that Flux or Argo CD applies. It is called after its `owner` if its address does not tell."""
    address = in_repository("" if placeholder(url) else url, path.text, revision.text)
    return _manifests(_Base(address, text, path.place, revision, reason, _SCAN_IT_THERE, owner)) if path.place else []


def _manifests(base: _Base) -> list[Manifest]:
    """The first stands for the base itself."""
    address, marker = base.address, remote(base.text, base.revision, base.reference)
    found = None
    if address.host == "github.com":
        found = publication_at(address.repository, address.path, address.revision, address.is_asset)
    if found:
        marker = marker.with_node(marker.node.with_child("hasCrds", Node(found.has_crds)))
        return [marker, *_workloads(found, base)]
    if address.holds_no_workload:
        return [marker]
    node = marker.node.with_child("reason", Node(base.reason)).with_child("remedy", Node(base.remedy))
    name = (address.host and address.name) or base.owner or REMOTE_BASE
    return [marker.with_node(node)._replace(part_of=Thing(REMOTE_BASE, name))]


def _workloads(found: Publication, base: _Base) -> Iterator[Manifest]:
    """The version is written where the base's revision is."""
    pinned = base.revision.place or base.reference
    version = Node(found.version or MISSING, pinned, BASE, "" if found.version else "the address names no release")
    for workload in found.workloads:
        metadata = {"name": Node(workload.name), "labels": partly_known({"app.kubernetes.io/version": version})}
        containers = [partly_known({"name": Node(name)}) for name in workload.containers_before]
        containers.append(_container(workload, version, base.reference._replace(refusal=NEEDS_A_PATCH)))
        new = outline(Thing(REMOTE_BASE, found.name), base.reference, workload.kind, metadata, containers)
        yield new.with_node(new.node.with_child(PUBLISHED, Node(workload.container)))


def _container(workload: PublishedWorkload, version: Node, place: Place) -> Node:
    if workload.is_tagged and version.present:
        image = Node(f"{workload.image}:{version.text}", version.place, BASE)
    else:
        image = Node(workload.image, version.place, BASE, version.unknown or NOT_FETCHED)
    fields = {"name": Node(workload.container), "image": image, "command": command_with(workload.program)}
    if workload.resources is not None:
        fields["resources"] = Node(workload.resources or MISSING, place, BASE)
    return partly_known(fields)


def completed(manifests: list[Manifest], reader: Reader) -> list[Manifest]:
    """Only now is it known where each base is deployed. It is one thing, so its parts share their files."""
    files: dict[tuple[Place, Site], frozenset[str]] = defaultdict(frozenset)
    for each in manifests:
        if each.part_of:
            files[each.place, each.site] |= each.files
    if not files:
        return manifests
    manifests = [each.via(files[each.place, each.site]) if each.part_of else each for each in manifests]
    for each in manifests:
        if each.kind == REMOTE and each.part_of:
            reason, remedy = each.node.child("reason").text, each.node.child("remedy").text
            reader.unchecked(each.part_of._replace(site=each.site), reason, each.node, remedy, each.files)
    return manifests
