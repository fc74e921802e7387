"""Tasks of Ansible's helm module, in playbooks and task files."""

import json
import os
from collections.abc import Iterator

from ..files.paths import joined
from ..kube.release import CrdPolicy, Release, files_of, home_of, split_reference, switch
from ..kube.site import Site
from ..syntax.file import File
from ..tree.node import Node, root, unseen
from ..tree.setvalues import set_layers, split_assignments, typed
from .kustomize import transforms
from .reader import Reader
from .source import Source

_MODULES = ("kubernetes.core.helm", "community.kubernetes.helm", "helm")
_TASK_LISTS = ("pre_tasks", "tasks", "post_tasks", "handlers", "block", "rescue", "always")
# The order in which Helm applies --set-json, --set, --set-string and --set-file.
_VALUE_TYPES = ("json", "raw", "string", "file")


def _releases(file: File, reader: Reader) -> Iterator[Release]:
    for document in file.documents if "chart_ref" in file.source.text else ():
        for task in _tasks(root(document)):
            removes = _option(task, "release_state", "state").text == "absent"
            if task.child("chart_ref").text and not removes:
                yield _release(task, reader)


def _tasks(entries: Node) -> Iterator[Node]:
    for entry in entries.elements():
        for key in entry.names():
            if key in _MODULES:
                yield entry.child(key)
            elif key in _TASK_LISTS:
                yield from _tasks(entry.child(key))


def _option(task: Node, name: str, alias: str) -> Node:
    return task.child(name) if task.child(name).present else task.child(alias)


def _release(task: Node, reader: Reader) -> Release:
    assert task.place
    path = task.place.path
    layers = [unseen("reuse_values keeps earlier values")] if task.child("reuse_values").truthy else []
    for reference in task.child("values_files").elements():
        # The path is on the managed host, which need not have this repository's layout.
        beside = reader.if_readable(joined(os.path.dirname(path), reference.text))
        layers += reader.layers(None if reference.unknown else beside, reference)
    if reason := task.child("values_files").misfit(list):
        layers.append(unseen(reason))
    inline = _option(task, "release_values", "values")
    home = home_of(layers, inline, task.place)
    layers.append(inline)
    layers += _set_values(task.child("set_values"), layers)
    repository, name, version = split_reference(task.child("chart_ref").text)
    skip = task.child("skip_crds")
    return Release(
        chart=name,
        version=Node(version, task.child("chart_ref").place) if version else task.child("chart_version"),
        layers=tuple(layers),
        home=home,
        place=task.place.child("chart_ref"),
        site=Site(path, path),
        files=files_of(layers) | {path},
        name=_option(task, "release_name", "name").text,
        namespace=_option(task, "release_namespace", "namespace").text,
        repository=task.child("chart_repo_url").text or repository,
        crds=CrdPolicy(installs=switch(not skip.truthy, skip)),
        steps=(transforms.unmodelled("a post-renderer may change it"),) if task.child("post_renderer").present else (),
    )


def _set_values(items: Node, beneath: list[Node]) -> list[Node]:
    """Each item becomes one of Helm's --set flags, as get_helm_set_values_args in kubernetes.core has it."""
    assignments: list[tuple[str, Node]] = []
    if any(
        item.glance("value_type") == "json" and item.child("value").text.startswith("{") for item in items.elements()
    ):
        return [unseen("a JSON object in set_values may set it")]
    for value_type in _VALUE_TYPES:
        for item in items.elements():
            if (item.child("value_type").text or "raw") == value_type:
                assignments += _assignments(item.child("value").sealed("it is part of a KEY=VALUE text"), value_type)
    reason = items.misfit(list) or next((Node(path).unknown for path, _ in assignments if Node(path).unknown), "")
    return [*set_layers(assignments, beneath), *([unseen(reason)] if reason else [])]


def _assignments(text: Node, value_type: str) -> Iterator[tuple[str, Node]]:
    if value_type == "json":
        yield from _json_assignments(text)
        return
    for path, written in split_assignments(text.text):
        value = unseen("it comes from a file") if value_type == "file" else Node(written, text.place)
        yield path, typed(value) if value_type == "raw" else value


def _json_assignments(text: Node) -> Iterator[tuple[str, Node]]:
    rest = text.text
    while rest:
        path, _, rest = rest.partition("=")
        try:
            value, end = json.JSONDecoder().raw_decode(rest.strip())
        except (ValueError, RecursionError):
            yield path, unseen("it is not valid JSON", text.place)
            return
        yield path, Node(value, text.place)
        rest = rest.strip()[end:].lstrip(", ")


SOURCE = Source(reads=_releases)
