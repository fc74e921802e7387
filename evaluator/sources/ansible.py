"""Tasks of Ansible's helm module, in playbooks and task files."""

import os
from collections.abc import Iterator

from ..kube.manifest import Scope
from ..kube.release import CrdPolicy, Release, files_of, home_of, split_reference, switch
from ..syntax.file import File
from ..tree.node import Node, root, unseen
from ..tree.setvalues import set_layers, typed
from .kustomize import transforms
from .reader import Reader

_MODULES = ("kubernetes.core.helm", "community.kubernetes.helm", "helm")
_TASK_LISTS = ("pre_tasks", "tasks", "post_tasks", "handlers", "block", "rescue", "always")


def releases(file: File, reader: Reader) -> Iterator[Release]:
    for document in file.documents:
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
    layers = [unseen("reuse_values keeps earlier values")] * task.child("reuse_values").truthy
    for reference in task.child("values_files").elements():
        # The path is on the managed host, which need not have this repository's layout.
        beside = os.path.normpath(os.path.join(os.path.dirname(path), reference.text))
        layers += reader.layers(None if reference.unknown or reader.workspace.obstacle(beside) else beside, reference)
    if reason := task.child("values_files").misfit(list):
        layers.append(unseen(reason))
    inline = _option(task, "release_values", "values")
    home = home_of(layers, inline, task.place)
    layers.append(inline)
    pairs = [item.child("value").text.partition("=") for item in task.child("set_values").elements()]
    layers += set_layers([(key, typed(Node(value))) for key, _, value in pairs], layers)
    repository, name, version = split_reference(task.child("chart_ref").text)
    skip = task.child("skip_crds")
    return Release(
        chart=name,
        version=Node(version, task.child("chart_ref").place) if version else task.child("chart_version"),
        layers=tuple(layers),
        home=home,
        place=task.place.child("chart_ref"),
        scope=Scope(path, path),
        files=files_of(layers) | {path},
        name=_option(task, "release_name", "name").text,
        repository=task.child("chart_repo_url").text or repository,
        crds=CrdPolicy(installs=switch(not skip.truthy, skip)),
        steps=(transforms.unmodelled("a post-renderer may change it"),) * task.child("post_renderer").present,
    )
