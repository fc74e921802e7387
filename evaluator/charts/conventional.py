"""Values of a chart that has no profile. Only what they write counts; what they leave out is unknown."""

from collections.abc import Iterator

from ..knowledge.conventions import conventions, matches
from ..kube.manifest import Manifest
from ..kube.release import Release
from ..sources.kustomize import transforms
from ..syntax.document import nowhere
from ..tree.layers import merge
from ..tree.node import Node, assembled, unseen
from .predict import CONFIG, Modelled

_DEFAULTS = "the chart has no profile, so its defaults are not known"
_FIELDS = ("resources", "livenessProbe", "readinessProbe", "startupProbe")


def _blocks(values: Node) -> Iterator[tuple[list[str], Node]]:
    usual = conventions()["values"]["blocks"]
    named = [key for key in values.names() if matches("controllerBlock", key) and "." not in key]
    for path in (usual[0], *named, *usual[1:]):
        route = [key for key in path.split(".") if key]
        if (block := values.get(*route)).is_map:
            yield route, block


def _first(holders: list[Node], kind: str) -> Node:
    nodes = (holder.child(key) for holder in holders for key in conventions()["values"][kind])
    return next((node for node in nodes if node.present), unseen(_DEFAULTS))


def is_controller_chart(name: str, values: Node) -> bool:
    known = conventions()["values"]
    blocks = [block for _, block in _blocks(values)]
    arguments = [item.text for block in blocks for item in _first([block], "args").elements()]
    if matches("operatorChart", name) or any(matches("electionSign", text.partition("=")[0]) for text in arguments):
        return True
    keys = {key for block in blocks for key in block.names()}
    if any(matches("electionSign", key) for key in keys) or not keys.isdisjoint(known["firmSigns"]):
        return True
    return matches("tellingName", name) and not keys.isdisjoint(known["secondSigns"])


def crd_switches(values: Node) -> dict[str, Node]:
    """The keys that turn the chart's CRDs off, unless another turns them on."""
    nodes = {path: values.get(*path.split(".")) for path in conventions()["values"]["crdSwitches"]}
    is_on = any(node.raw is True for node in nodes.values())
    return {path: node for path, node in nodes.items() if node.raw is False and not is_on}


def workloads(release: Release) -> Iterator[Modelled]:
    values = merge(release.layers, unseen(_DEFAULTS), release.home)
    blocks = [(route, block) for route, block in _blocks(values) if block.child("enabled").raw is not False]
    with_pods = [(route, block) for route, block in blocks if any(block.child(field).truthy for field in _FIELDS)]
    for index, (route, block) in enumerate(with_pods or blocks[-1:]):
        # Replicas and election are written beside the container's block or above it.
        holders = [values.get(*route[:depth]) for depth in range(len(route), -1, -1)]
        if not index:
            holders += [other for _, other in blocks]
        election = election_settings([block] if index else holders)
        container = {field: _switched_on(block.child(field)).blurred(_unread(release, field)) for field in _FIELDS}
        container |= {"name": Node("controller"), "args": _first([block], "args"), "command": Node()}
        container |= {
            "env": _variables(_first([block], "env")),
            CONFIG: election,
        }
        pod = assembled({"containers": assembled([assembled(container, None, _DEFAULTS)])}, None, _DEFAULTS)
        spec = {"replicas": _first(holders, "replicas"), "template": assembled({"spec": pod}, None, _DEFAULTS)}
        name = " ".join([release.chart or "the chart", *(route[-1:] if len(with_pods) > 1 else [])])
        metadata = {"name": Node(name, unknown=_DEFAULTS), "namespace": Node(), "annotations": release.annotations}
        parts = {"metadata": assembled(metadata, None, _DEFAULTS), "spec": assembled(spec, None, _DEFAULTS)}
        manifest = Manifest(
            assembled(parts, nowhere()), "Deployment", "apps/v1", release.scope, release.files, (), True
        )
        # The container's real name is not known, so no patch can be matched to it.
        steps = [transforms.unmodelled("a post-renderer may change it")] * _touches(release, manifest)
        for rendered in transforms.apply(steps, [manifest]):
            yield Modelled(rendered, "", "controller", Node(), Node(), Node())


def _unread(release: Release, key: str) -> str:
    return "no template of the chart reads it" if release.templates and f".{key}" not in release.templates else ""


def _touches(release: Release, manifest: Manifest) -> bool:
    def pod(each: Manifest) -> object:
        return each.containers.plain(), each.node.child("spec").unknown

    return any(pod(patched) != pod(manifest) for patched in transforms.apply(release.steps, [manifest]))


def _switched_on(setting: Node) -> Node:
    return Node() if setting.child("enabled").raw is False else setting


def _variables(env: Node) -> Node:
    if not env.is_map:
        return env
    return assembled([assembled({"name": Node(name), "value": value}) for name, value in env.items()])


def election_settings(holders: list[Node]) -> Node:
    """Settings such as leaderElection.enabled, under the flat names that flags and variables have."""
    settings: dict[str, Node] = {}
    for holder in reversed(holders):
        for key in holder.names():
            if matches("electionSign", key):
                value = holder.child(key)
                settings |= {f"{key}-{name}": inner for name, inner in value.items()} if value.is_map else {key: value}
    return assembled(settings)
