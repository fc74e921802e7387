"""The resources that apply Kubernetes objects: from YAML, from a map, or from the Kubernetes provider's blocks."""

from collections.abc import Iterator

from ...hcl.decoders import documents_in
from ...hcl.values import HOLE, LIST, MAP, NULL, STRING, Failure, Value, listed, mapped, scalar, unknown
from ...kube.manifest import manifest_of, remote
from ...tree.node import Node
from .context import Context
from .written import node_of

_WORKLOADS = {
    "kubernetes_deployment": "Deployment",
    "kubernetes_stateful_set": "StatefulSet",
    "kubernetes_daemonset": "DaemonSet",
    "kubernetes_daemon_set": "DaemonSet",
}
_WORKLOADS |= {f"{name}_v1": kind for name, kind in _WORKLOADS.items()}
ARGUMENTS: dict[str, set[str] | None] = {
    "kubectl_manifest": {"yaml_body", "server_side_apply"},
    "kubernetes_manifest": {"manifest"},
    **{name: {"metadata", "spec"} for name in _WORKLOADS},
}
FROM_TEXT = ("kubectl_manifest", "kubernetes_manifest")
"""Those that can apply what a `data "http"` downloads."""
# The blocks that stand for the items of a list. Any other is one map.
_LISTS = {
    "container": "containers",
    "init_container": "initContainers",
    "env": "env",
    "env_from": "envFrom",
    "port": "ports",
    "volume": "volumes",
    "volume_mount": "volumeMounts",
    "toleration": "tolerations",
    "http_header": "httpHeaders",
}


def add(context: Context, in_view: set[str]) -> None:
    kind, label = context.instance.block.labels[0], context.instance.block.labels[-1]
    for value in _objects(kind, context.instance.body):
        if _is_judged_in_its_file(value, context, in_view):
            continue
        context.claim(value)
        what, version = value.get("kind"), value.get("apiVersion")
        if what.kind != STRING or what.is_vague or version.kind != STRING or version.is_vague:
            why = what.doubt or version.doubt or "it has no apiVersion or no kind"
            context.unchecked("manifest", label, f"what it applies is not known: {why}")
            continue
        if _only_amends_a_workload(value, context.instance.body):
            continue
        manifest = manifest_of(node_of(value, context.place(value), with_embedded=True), what.data, version.data)
        context.evaluated.manifests.append(manifest.via(context.instance.files).deployed(context.site, None))


def add_download(context: Context) -> None:
    """Its address may tell which CRDs it brings. The resource that applies it stays unchecked."""
    url = context.instance.body.get("url")
    if url.kind == STRING and not context.site.is_switched_off:
        place = context.place(url)
        download = remote(url.data.replace(HOLE, "*"), Node(None, place), place)
        context.evaluated.manifests.append(download.via(context.instance.files).deployed(context.site, None))


def _objects(kind: str, body: Value) -> Iterator[Value]:
    if kind in _WORKLOADS:
        given = _as_object(body)
        yield given._replace(data={**given.data, "apiVersion": scalar("apps/v1"), "kind": scalar(_WORKLOADS[kind])})
    else:
        yield from _in_argument(body.get("manifest" if kind == "kubernetes_manifest" else "yaml_body"))


def _in_argument(value: Value) -> Iterator[Value]:
    if value.options:
        yield from (each for option in value.options for each in _in_argument(option))
    elif value.kind == STRING:
        try:
            yield from documents_in(value)[:1]
        except Failure as failure:
            yield unknown(str(failure), value.mark)
    elif value.kind != NULL:
        yield value


def _only_amends_a_workload(value: Value, body: Value) -> bool:
    """Server-side apply adds to an object that is there. Without containers, it can start nothing."""
    if body.get("server_side_apply").data is not True or value.get("kind").data not in _WORKLOADS.values():
        return False
    return value.get("spec").get("template").get("spec").get("containers").kind == NULL


def _is_judged_in_its_file(value: Value, context: Context, in_view: set[str]) -> bool:
    """Whether it is taken unchanged from a plain file, which the scan reads like any other manifest."""
    if not value.mark or not value.decoded:
        return False
    path = value.mark.source.path
    if path not in in_view or path in context.library.templates or not context.reader.objects_in(path):
        return False
    return all(piece.mark and piece.mark.source.path == path for piece in value.decoded.string.pieces)


def _as_object(block: Value) -> Value:
    """The provider's schema is Kubernetes', in snake case and with blocks for maps."""
    if block.kind != MAP:
        return unknown(block.doubt, block.mark)._replace(is_spread=block.is_spread)
    entries = {}
    for name, value in block.data.items():
        first, *others = name.split("_")
        key = first + "".join(word.capitalize() for word in others)
        is_nested = value.kind == LIST and any(each.is_block for item in value.data for each in (item, *item.options))
        if is_nested and name in _LISTS:
            entries[_LISTS[name]] = listed(map(_as_object, value.data), value.mark)
        elif is_nested:
            entries[key] = _as_object(value.data[0])._replace(is_spread=False)
        elif value.kind != NULL:
            entries[key] = value
    return mapped(entries, block.mark)
