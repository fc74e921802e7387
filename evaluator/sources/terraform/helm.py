"""helm_release, as the Helm provider reads it: each of `values`, then `set`, `set_list`, `set_sensitive`, `set_wo`."""

import os
from collections.abc import Iterator

from ...files.paths import joined
from ...hcl.values import HOLE, LIST, MAP, NULL, STRING, UNKNOWN, Value, as_string, spread
from ...kube.release import TERRAFORM, CrdPolicy, Release, files_of, split_reference, switch
from ...namedtuples import NamedTuple
from ...syntax.document import Place
from ...tree.node import Node, unseen
from ...tree.setvalues import parse_path, set_layers, typed
from ..kustomize import transforms
from ..reader import is_url
from .context import Context
from .written import Written, layers_in, node_of

_SETS = ("set", "set_list", "set_sensitive", "set_wo")
ARGUMENTS = {
    "name",
    "namespace",
    "chart",
    "version",
    "repository",
    "values",
    "skip_crds",
    "reuse_values",
    "postrender",
    *_SETS,
}


class Settings(NamedTuple):
    body: Value
    """The arguments of a helm_release."""
    open_body: Value | None = None
    """What they may be, if a caller out of view fills in the variables that are empty."""
    holder: Value | None = None
    """Where the arguments are written, if that is not the body."""
    keys: tuple[str, ...] = ()
    """Those that lead from the holder to the arguments, and are not there yet."""


def add(context: Context, settings: Settings) -> None:
    body = settings.body
    chart, source = body.get("chart"), body.get("repository")
    folder = _local_chart(context, chart, source)
    repository, name, version = split_reference(_text(chart))
    context.claim(body)
    layers = _layers(context, body)
    if not name or HOLE in name or (name.startswith(".") and not folder):
        why = chart.doubt or (f"{_text(chart)} is not in view" if name else "it names none")
        context.unchecked("release", _name(body) or context.instance.block.labels[-1], f"its chart is not known: {why}")
        return
    skip = node_of(body.get("skip_crds"), context.place(body.get("skip_crds"), ("skip_crds",)))
    renders = body.get("postrender")
    is_rendered = bool(renders.data) or renders.kind == UNKNOWN
    context.evaluated.releases.append(
        Release(
            chart=name,
            version=Node(version, context.place(chart)) if version and HOLE not in version else _version(context, body),
            layers=tuple(layers),
            home=_home(context, settings, layers),
            place=context.place(body),
            site=context.site,
            files=context.instance.files | files_of(layers),
            deployer=TERRAFORM,
            adopts_files=True,
            name=_name(body),
            namespace="" if body.get("namespace").is_vague else _text(body.get("namespace")),
            repository="" if folder or HOLE in (address := _text(source) or repository) else address,
            folder=folder,
            crds=CrdPolicy(installs=switch(skip.raw not in (True, "true"), skip)),
            steps=(transforms.unmodelled("a post-renderer may change it"),) if is_rendered else (),
            possible_layers=tuple(_layers(context, settings.open_body)) if settings.open_body else (),
        )
    )


def _text(value: Value) -> str:
    return "" if value.kind in (NULL, UNKNOWN, MAP, LIST) else as_string(value).data


def _name(body: Value) -> str:
    return "" if body.get("name").is_vague else _text(body.get("name"))


def _version(context: Context, body: Value) -> Node:
    version = body.get("version")
    if version.kind == NULL or version.data == "":
        return Node()
    place = context.place(version, ("version",))
    return unseen(version.doubt, place) if version.is_vague else Node(_text(version), place)


def _local_chart(context: Context, chart: Value, repository: Value) -> str:
    """The provider joins a repository that is no address to the chart's name, and looks for that on disk first."""
    if chart.is_vague or repository.is_vague or is_url(_text(repository)) or is_url(_text(chart)) or not _text(chart):
        return ""
    path = joined(context.folder, os.path.join(_text(repository), _text(chart)))
    return path if context.reader.if_readable(path) and context.reader.workspace.is_chart(path) else ""


def _items(value: Value) -> list[Value]:
    if value.kind == UNKNOWN:
        options = (item for option in value.options for item in _items(option))
        return [spread(value.doubt, value.mark, options)]
    return value.data if value.kind == LIST else []


def _layers(context: Context, body: Value) -> list[Node]:
    layers = [unseen("reuse_values keeps earlier values")] if body.get("reuse_values").data is True else []
    for index, text in enumerate(_items(body.get("values"))):
        if path := _whole_file(text, context):
            layers += context.reader.layers(path, Node(os.path.basename(path), context.place(context.instance.body)))
        else:
            layers += layers_in(text, context, f"{_name(body)} {index}")
    for kind in _SETS:
        layers += _assigned(context, [each for item in _items(body.get(kind)) for each in _possible(item)], layers)
    return layers


def _whole_file(text: Value, context: Context) -> str:
    """The path of a plain values file, which is then read as any other deployer's."""
    source = text.mark.source if text.kind == STRING and text.mark and len(text.pieces) == 1 else None
    if not source or source.text != text.data or not source.path.lower().endswith((".yaml", ".yml", ".json")):
        return ""
    return source.path


def _possible(item: Value, doubt: str = "") -> Iterator[tuple[Value, str]]:
    """An entry of `set`, with why it may not be there."""
    if item.kind == UNKNOWN and item.options:
        yield from (each for option in item.options for each in _possible(option, item.doubt))
    elif item.kind != NULL:
        yield item, doubt


def _assigned(context: Context, entries: list[tuple[Value, str]], beneath: list[Node]) -> list[Node]:
    layers: list[Node] = []
    assignments: list[tuple[str, Node]] = []
    for entry, doubt in entries:
        name = entry.get("name")
        if not name.is_vague:
            assignments.append((_text(name), _value(context, entry, _text(name)).blurred(doubt)))
            continue
        # Whatever lies under the known start of its name may be set.
        start = _text(name).partition(HOLE)[0].rpartition(".")[0]
        start = start.rpartition(".")[0] if start.endswith("\\") else start
        hidden = unseen(name.doubt, context.place(entry))
        layers += set_layers(assignments, [*beneath, *layers])
        layers += set_layers([(start, hidden)], [*beneath, *layers]) if parse_path(start) else [hidden]
        assignments = []
    return layers + set_layers(assignments, [*beneath, *layers])


def _value(context: Context, entry: Value, name: str) -> Node:
    value, form = entry.get("value"), _text(entry.get("type"))
    place = context.place(value if value.kind != NULL else entry, tuple(parse_path(name) or ()))
    if value.kind == LIST:
        return node_of(value, place)
    if value.is_vague or form == "literal":
        return unseen(value.doubt or "it is set with the type literal", place)
    node = Node(_text(value).replace("\\,", ","), place)
    return node.as_string() if form == "string" else typed(node)


def _home(context: Context, settings: Settings, layers: list[Node]) -> Place:
    """The highest of `values` that can be edited, or else the argument that would be added."""
    editable = [
        layer.place
        for layer in layers
        if layer.is_map and layer.place and not layer.unknown and _is_written(layer.place)
    ]
    if editable:
        return editable[-1]
    document = Written(settings.holder or settings.body, (), context, _name(settings.body))
    document.wrapping = (*settings.keys, "values")
    return Place(document)


def _is_written(place: Place) -> bool:
    return not isinstance(place.document, Written) or (
        place.document.value.kind == MAP and bool(place.document.value.mark)
    )
