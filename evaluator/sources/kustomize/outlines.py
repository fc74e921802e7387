"""Outlines: workloads that are not in view, of which only what the files or the pack say is known."""

from collections.abc import Iterable

from ...knowledge.conventions import matches
from ...kube.gap import WORKLOAD, Thing
from ...kube.manifest import POD, PUBLISHED, Manifest, Revealed, manifest_of
from ...patterns import regex
from ...syntax.document import Place
from ...tree.node import BASE, Node, assembled, unseen
from .addresses import parse_address
from .selectors import Target

NOT_FETCHED = "the remote base is never fetched"
_KINDS = ("Deployment", "StatefulSet")
_CONTAINERS = (*POD, "containers")
_POSITION = regex(r"/?spec/template/spec/containers/([0-9]|-)(?:/|$)")
_EQUALITY = regex(r"(?:^|,)\s*([\w./-]+)\s*==?\s*([\w.-]+)")


def partly_known(parts: dict[str, Node], doubt: str = NOT_FETCHED) -> Node:
    """A map whose other keys are unknown."""
    return assembled(parts, None, doubt)


def command_with(program: str, doubt: str = NOT_FETCHED) -> Node:
    """A command line of which only the word that tells its program is known, if there is one."""
    if not program:
        return unseen(doubt)
    return assembled([Node(program, origin=BASE), unseen(doubt)], None, doubt)


def outline(
    thing: Thing, place: Place, kind: str, metadata: dict[str, Node], containers: list[Node], doubt: str = NOT_FETCHED
) -> Manifest:
    pod = partly_known({"containers": assembled(containers)}, doubt)
    spec = partly_known({"template": partly_known({"spec": pod}, doubt)}, doubt)
    node = assembled({"metadata": partly_known({"annotations": Node(), **metadata}, doubt), "spec": spec}, place)
    return manifest_of(node, kind, "apps/v1")._replace(is_written=False, part_of=thing)


def revealed(
    aimed: Target, body: Node, bases: list[Manifest], objects: dict[int, Manifest], candidates: list[int]
) -> Revealed | None:
    """kustomize patches nothing that is not there, so a patch that finds no workload is for one in a remote base.

    `objects` are by position, and `candidates` are the positions of those that the patch may be aimed at.
    """
    kind = aimed.kind or body.child("kind").text or (_KINDS[0] if _positions(body) else "")
    if kind not in _KINDS or aimed.annotations or not body.place:
        return None
    if any((each := objects.get(position)) and each.is_workload and aimed.selects(each) for position in candidates):
        return None
    outlines = {position: each for position, each in objects.items() if each.part_of and each.kind == kind}
    if not aimed.exact_name:
        return None if outlines else (None, _new(kind, aimed, bases, body.place))
    for position, each in outlines.items():
        if _may_be_called(each, aimed.name):
            named = each.node.with_value(("metadata", "name"), Node(aimed.name))
            return position, each.with_node(named)
    return None, _new(kind, aimed, bases, body.place)


def _may_be_called(known: Manifest, name: str) -> bool:
    """A patch may use the name from before the base gave it a prefix."""
    if known.node.get("metadata", "name").unknown:
        return True
    is_prefixed = any(name.endswith(f"-{each}") or each.endswith(f"-{name}") for each in known.names)
    return is_prefixed and not known.node.child(PUBLISHED).present


def _new(kind: str, aimed: Target, bases: list[Manifest], patch: Place) -> Manifest:
    base = _likeliest(bases, aimed.name)
    thing = base.part_of if base and base.part_of else Thing(WORKLOAD, aimed.name or kind)
    name = Node(aimed.name) if aimed.exact_name else Node(thing.name, unknown=NOT_FETCHED)
    labels = partly_known({key: Node(value) for key, value in _EQUALITY.findall(aimed.labels)})
    new = outline(thing, base.place if base else patch, kind, {"name": name, "labels": labels}, [])
    # A pattern is kept among its names, so that the patch which gave it selects the workload.
    new = new._replace(names=tuple(dict.fromkeys(filter(None, (new.name, aimed.name)))))
    return new.via(base.files if base else frozenset().union(*(each.files for each in bases)))


def _likeliest(bases: list[Manifest], workload: str) -> Manifest | None:
    likely = [each for each in bases if not _is_for_other_things(each)] or bases
    by_name = {each.part_of.name: each for each in reversed(likely) if each.part_of}
    named = [name for name in by_name if name in workload] or list(by_name)
    return by_name[named[0]] if len(named) == 1 else None


def _is_for_other_things(base: Manifest) -> bool:
    folder = parse_address(base.node.child("url").text).path.rpartition("/")[2]
    return matches("folderWithoutWorkload", folder)


def with_room_for(body: Node, node: Node) -> Node:
    """An outline's data, with each container that the patch names or numbers."""
    listed = node.get(*_CONTAINERS)
    if not listed.is_list or listed.unknown:
        return node
    containers = listed.elements()
    if body.is_list:
        wanted = max(_positions(body), default=-1) + 1
        containers += [partly_known({}) for _ in range(wanted - len(containers))]
    else:
        containers = _with_names(containers, (each.child("name") for each in body.get(*_CONTAINERS).elements()))
    return node.with_value(_CONTAINERS, listed.with_parts(containers))


def _positions(body: Node) -> list[int]:
    """A container that is appended comes after at least one other."""
    found = (_POSITION.match(operation.child("path").text) for operation in body.elements())
    return [0 if match[1] == "-" else int(match[1]) for match in found if match]


def _with_names(containers: list[Node], names: Iterable[Node]) -> list[Node]:
    known = {each.child("name").text for each in containers}
    new = [name for name in names if name.text not in known and name.text]
    if not new:
        return containers
    # What was written at a bare position may be overwritten under a name, so it is kept only if they are surely one.
    if known == {""} and len(containers) == len(new) == 1 and not matches("sidecar", new[0].text):
        return [containers[0].with_child("name", new[0])]
    return [each for each in containers if each.child("name").text] + [partly_known({"name": name}) for name in new]
