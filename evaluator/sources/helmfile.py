"""helmfile releases, by the rules of its pkg/state. Nothing is rendered: what a template produces is unknown."""

import os
import re
from collections.abc import Iterator

from ..files.paths import joined
from ..kube.manifest import Step
from ..kube.release import Release, files_of, home_of, split_reference
from ..kube.site import Site
from ..namedtuples import NamedTuple
from ..syntax.file import TEMPLATE, File, masked
from ..syntax.templates import HIDDEN, placeholder
from ..tree.layers import merge
from ..tree.node import MISSING, Node, root, unseen
from ..tree.setvalues import set_layers, typed
from .kustomize import transforms
from .pathtemplates import Filling, filled, fillings
from .reader import Reader
from .source import Source


class _State(NamedTuple):
    """One helmfile."""

    path: str
    documents: list[Node]
    reader: Reader

    @property
    def folder(self) -> str:
        return os.path.dirname(self.path)

    def setting(self, *route: str) -> Node:
        return merge([document.get(*route) for document in self.documents])


def _releases(file: File, reader: Reader) -> Iterator[Release]:
    if "releases" not in file.source.text:
        return
    documents = masked(file.source).documents if file.skipped == TEMPLATE else file.documents
    state = _State(file.source.path, [root(document) for document in documents], reader)
    for entry in (each for document in state.documents for each in document.child("releases").elements()):
        chart = entry.child("chart")
        if not chart.text and entry.child("inherit").present:
            reader.gap("its chart is inherited from a release template", entry)
        if not chart.text:
            reader.unread_releases.add((entry.child("name").text, state.path))
            continue
        reader.understood.add(state.path)
        paths = [(state.folder, _path_of(item, entry)) for item in entry.child("values").elements() if not item.is_map]
        if entry.child("installed").raw is False or _is_switched_off(entry, state):
            for path in (match for folder, text in paths for match in reader.workspace.walker.glob(folder, text)):
                reader.leave_out(path, "a release that is switched off")
            continue
        for filling in fillings(paths, (split_reference(chart.text)[1], entry.child("name").text), entry, reader):
            yield _release(entry, filling, state)


def _is_switched_off(entry: Node, state: _State) -> bool:
    """Whether its `condition` is known to be false in every environment."""
    condition = entry.child("condition")
    if not condition.text or condition.unknown:
        return False
    if condition.text.lower() in ("true", "false"):
        return condition.text.lower() == "false"
    if state.setting("bases").truthy:
        return False
    shared = _state_values(state.setting("values"), state)
    listed = dict(state.setting("environments").items())
    if any(environment.child("secrets").truthy for environment in listed.values()):
        return False
    # The environment `default` exists even if it is not listed.
    environments = [each.child("values") for each in ({"default": Node()} | listed).values()]
    switches = (merge(shared + _state_values(each, state)).get(*condition.text.split(".")) for each in environments)
    known = [switch for switch in switches if switch.present or switch.unknown]
    return bool(known) and all(switch.raw is False and not switch.unknown for switch in known)


def _state_values(items: Node, state: _State) -> list[Node]:
    layers = []
    for item in items.elements():
        path = state.reader.if_readable(joined(state.folder, item.text)) if item.text else ""
        layers += [item] if item.is_map else state.reader.layers(path, item)
    return layers


def _release(entry: Node, filling: Filling, state: _State) -> Release:
    assert entry.place
    layers = [unseen("it may be inherited from a release template")] if entry.child("inherit").present else []
    items = entry.child("values").elements()
    for item in items:
        layers += [item] if item.is_map else _file(item, filled(_path_of(item, entry), filling), entry, state)
    home = home_of(layers, Node(), entry.place.child("values").child(len(items)))
    if any(entry.child(key).truthy for key in ("secrets", "valuesTemplate", "setTemplate")) or _has_hidden_lines(entry):
        layers.append(unseen("a template or a secret may set it"))
    assignments = [(item.child("name").text, typed(_value(item))) for item in entry.child("set").elements()]
    assignments += [(item.child("name").text, _value(item).as_string()) for item in entry.child("setString").elements()]
    layers += set_layers(assignments, layers)
    chart = entry.child("chart")
    repository, name, version = split_reference(chart.text)
    addresses = (each for each in state.setting("repositories").elements() if each.child("name").text == repository)
    plainly_named = _plainly_named(entry, state)
    return Release(
        chart=name,
        version=Node(version, chart.place) if version else entry.child("version"),
        layers=tuple(layers),
        home=home,
        place=entry.place.child("chart"),
        site=Site(state.path, state.path, destination=entry.child("kubeContext").text),
        files=files_of(layers) | {state.path},
        name=entry.child("name").text,
        namespace=entry.child("namespace").text,
        repository=next((each.child("url").text for each in addresses), repository),
        folder=state.reader.if_readable(joined(state.folder, chart.text)),
        checks_schema=_checks_schema(entry, state.setting("helmDefaults")),
        steps=tuple(_patches(entry, state)),
        is_conditional=_is_conditional(entry),
        adopts_files=not files_of(layers) <= plainly_named,
        named_in=plainly_named,
    )


def _plainly_named(entry: Node, state: _State) -> frozenset[str]:
    """The files with its values, without those that are templates or that a template or a pattern leads to."""
    paths = [item.text for item in entry.child("values").elements() if not item.text.endswith(".gotmpl")]
    paths.append(f"{entry.child('chart').text}/values.yaml")
    return frozenset(joined(state.folder, path) for path in paths) | {state.path}


def _checks_schema(entry: Node, defaults: Node) -> bool:
    has_flag = any(argument.text == "--skip-schema-validation" for argument in defaults.child("args").elements())
    return not has_flag and not any(each.child("skipSchemaValidation").truthy for each in (entry, defaults))


def _is_conditional(entry: Node) -> bool:
    switches = (entry.child(key).raw for key in ("condition", "installed", "installedTemplate"))
    has_switch = any(each not in (MISSING, True) for each in switches)
    return has_switch or bool(entry.place and re.search(r"(?m)^\s*\{\{-? *if ", entry.place.document.source.text))


def _value(assignment: Node) -> Node:
    return assignment.child("value") if assignment.child("value").present else unseen("it is not inline")


def _path_of(item: Node, entry: Node) -> str:
    """With its template's actions, which were masked when the file was read, and the release's own fields filled."""
    span = item.place.span() if item.place and "${~" in item.text else None
    text = item.place.document.source.text[span.start : span.end].strip("\"'") if item.place and span else item.text
    text = text.replace("{{`", "").replace("`}}", "")
    known = {".Release.Name": entry.child("name"), ".Release.Namespace": entry.child("namespace")}
    return filled(text, {action: node.text for action, node in known.items() if node.text and not node.unknown})


def _file(reference: Node, path: str, entry: Node, state: _State) -> list[Node]:
    reader = state.reader
    if placeholder(path) or not path:
        return reader.layers(None, reference)
    handler = entry.child("missingFileHandler").text or state.setting("missingFileHandler").text or "Error"
    matches = reader.workspace.walker.glob(state.folder, path) if not os.path.isabs(path) else []
    if not matches and handler != "Error":
        return []
    if not matches:
        # A path that we filled in ourselves may be one that no environment has.
        is_as_written = path == reference.text and not path.endswith(".gotmpl")
        return reader.layers(reader.resolve(reference, state.folder) if is_as_written else None, reference)
    layers = []
    for match in matches:
        reader.claim(match, reference.place)
        is_template = match.endswith(".gotmpl") and "{{" in reader.workspace.file(match).source.text
        layers += reader.layers(None if is_template else match, reference)
    return layers


def _has_hidden_lines(entry: Node) -> bool:
    """Whether a template action on a line of its own stands inside the release."""
    assert entry.place
    source = entry.place.document.source
    text = source.clean
    span = entry.place.span() if text is not source.text and f"#{HIDDEN}" in text else None
    if not span:
        return False
    indent = span.start - text.rfind("\n", 0, span.start) - 1
    following = text[span.end : span.end + 2000].split("\n", 2)[1:2]
    trailing = any(line.lstrip().startswith(f"#{HIDDEN}") and line.index("#") >= indent for line in following)
    return trailing or f"#{HIDDEN}" in text[span.start : span.end]


def _patches(entry: Node, state: _State) -> Iterator[Step]:
    for body in entry.child("strategicMergePatches").elements():
        yield transforms.patch(body, Node())
    for item in entry.child("jsonPatches").elements():
        yield transforms.patch(item.child("patch"), item.child("target"))
    defaults = state.setting("helmDefaults")
    has_flag = any(argument.text.startswith("--post-renderer") for argument in defaults.child("args").elements())
    settings = (entry.child("postRenderer"), entry.child("transformers"), defaults.child("postRenderer"))
    if has_flag or any(setting.truthy for setting in settings):
        yield transforms.unmodelled("a post-renderer may change it")


SOURCE = Source(suffixes=(".yaml.gotmpl", ".yml.gotmpl"), reads=_releases)
