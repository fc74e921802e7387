"""The workloads that a profiled chart would render from a release's values, without the chart on disk."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from ..knowledge.profile import Spec
from ..kube.manifest import Manifest
from ..kube.release import Release
from ..sources.kustomize import transforms
from ..syntax.document import Place, nowhere
from ..tree.expression import Name, Undecided, compiled, is_true
from ..tree.layers import merge
from ..tree.node import CHART, MISSING, Node, assembled, unseen

CONFIG = "(config)"
"""The key under which a modelled container holds what its configuration file would."""
_NOT_MODELLED = "the profile does not model this part of the chart"
_PROBES = ("livenessProbe", "readinessProbe", "startupProbe")


class Inlets(Node):
    """A modelled container's `args` or `env`, which also knows the values that would add to it."""

    __slots__ = ("extra", "extra_is_map", "named")

    def __init__(self) -> None:
        super().__init__([], None, CHART)
        self.rest = _NOT_MODELLED
        self.named: dict[str, Place] = {}
        self.extra: Node | None = None
        self.extra_is_map = False


class FlagValue(Node):
    """An argument `--flag=value` whose place holds the value alone."""

    __slots__ = ()


class Modelled(NamedTuple):
    manifest: Manifest
    component: str
    container: str
    image: Node
    tag: Node
    digest: Node


@cache
def values_path(text: str) -> Name:
    return compiled(".".join(part if part[0] == '"' else f'"{part}"' for part in _parts(text))).names[0]


def _parts(text: str) -> Iterator[str]:
    for index, chunk in enumerate(text.split('"')):
        yield from [f'"{chunk}"'] if index % 2 else filter(None, chunk.split("."))


class Values:
    """A release's merged values, read through the value specs of a profile."""

    def __init__(self, release: Release, chart: Spec, all_on: bool = False) -> None:
        self._all_on = all_on
        self._defaults = Node(chart.get("defaults", {}), None, CHART)
        self.tree = merge(release.layers, self._defaults, release.home)

    def holds(self, condition: str) -> bool:
        """Raises Undecided."""

        def lookup(name: Name) -> Any:
            node = self.tree.get(*name)
            if node.unknown:
                raise Undecided(node.unknown)
            return node.plain()

        return is_true(compiled(condition).evaluate(lookup))

    def likely(self, condition: str) -> bool:
        """Where the values are hidden, what the chart's defaults say."""
        try:
            return self.holds(condition)
        except Undecided:
            return is_true(compiled(condition).evaluate(lambda name: self._defaults.get(*name).plain()))

    def read(self, spec: Any) -> Node:
        if isinstance(spec, str) and spec.startswith("."):
            return self.tree.get(*values_path(spec))
        if isinstance(spec, list):
            choices = [self.read(choice) for choice in spec]
            return next((node for node in choices if node.truthy or node.unknown), choices[0])
        if not isinstance(spec, dict):
            return Node(MISSING if spec is None else spec, None, CHART)
        if "if" in spec:
            try:
                is_on = (self._all_on and "else" not in spec) or self.holds(spec["if"])
                return self.read(spec.get("then" if is_on else "else"))
            except Undecided as reason:
                return unseen(str(reason))
        if "merge" in spec:
            parts = [self.read(part) for part in spec["merge"]]
            return merge([part for part in parts if part.present or part.unknown], home=parts[-1].place)
        if "from" in spec:
            source = self.read(spec["from"])
            fields = {name: source.child(name) for name in spec["fields"]}
            return assembled({**fields, **{key: self.read(value) for key, value in spec.get("with", {}).items()}})
        return assembled({key: self.read(value) for key, value in spec.items()})


def workloads(release: Release, chart: Spec, images: dict[str, str], always: bool = False) -> Iterator[Modelled]:
    """`images` gives each component's image path. `always` includes the workloads and probes that are switched off."""
    values = Values(release, chart, all_on=always)
    for key, spec in chart.get("workloads", {}).items():
        if always or "if" not in spec or values.likely(spec["if"]):
            component = spec.get("component", key)
            tag = values.read(spec.get("tag"))
            image = Node(f"{images[component]}:{tag.text or 'default'}", tag.place, CHART)
            name = values.read(spec["container"]).text or key
            manifest = _manifest(release, values, spec, name, image)
            for rendered in transforms.apply(release.steps, [manifest]):
                yield Modelled(rendered, component, name, image, tag, values.read(spec.get("digest")))


def _manifest(release: Release, values: Values, spec: Spec, container_name: str, image: Node) -> Manifest:
    container = {key: values.read(spec.get(key)) for key in ("resources", "envFrom", *_PROBES)}
    container |= {
        "args": _inlets(values, spec.get("args", []), "flag"),
        "env": _inlets(values, spec.get("env", []), "name"),
    }
    container |= {
        "name": Node(container_name),
        "image": image,
        "command": Node(),
        CONFIG: values.read(spec.get("config")),
    }
    if "ports" in spec:
        container["ports"] = Node([{"name": name} for name in spec["ports"]], None, CHART)
    containers = [*[assembled({})] * spec.get("position", 0), assembled(container, None, _NOT_MODELLED)]
    pod = {"containers": assembled(containers)}
    pod |= {key: values.read(spec[key]) for key in ("hostNetwork", "priorityClassName") if key in spec}
    template = assembled({"spec": assembled(pod, None, _NOT_MODELLED)}, None, _NOT_MODELLED)
    body = assembled({"replicas": values.read(spec.get("replicas")), "template": template}, None, _NOT_MODELLED)
    if "unknownIf" in spec and values.likely(spec["unknownIf"]):
        body = body.blurred("the values replace the workload in a way that is not modelled")
    name, others = _names(release, values.tree, spec["name"])
    metadata = assembled({"name": name, "namespace": Node(), "annotations": release.annotations}, None, _NOT_MODELLED)
    node = assembled({"metadata": metadata, "spec": body}, nowhere(), _NOT_MODELLED)
    kind = values.read(spec.get("kind")).text or "Deployment"
    return Manifest(node, kind, "apps/v1", release.scope, release.files, others, modelled=True)


def _names(release: Release, values: Node, usual: str) -> tuple[Node, tuple[str, ...]]:
    """Charts derive names in many ways, so under another release name the name is only a likely one."""
    prefix = values.child("fullnameOverride").text or release.name
    if not values.child("nameOverride").truthy and (not prefix or (usual == prefix or usual.startswith(f"{prefix}-"))):
        return Node(usual), ()
    guesses = (f"{prefix}-{usual}", usual.replace(release.chart, prefix))
    return Node(usual, unknown="the chart derives it from the release's name"), guesses


def _inlets(values: Values, entries: list[Any], name_key: str) -> Inlets:
    inlets = Inlets()
    make = _argument if name_key == "flag" else _variable
    items: list[Node] = []
    for entry in entries:
        if isinstance(entry, str):
            items.append(Node(entry, None, CHART))
            continue
        try:
            if "if" in entry and not values.holds(entry["if"]):
                continue
            doubt = ""
        except Undecided as reason:
            doubt = str(reason)
        source = values.read(next((entry[key] for key in ("list", "map", "value", "switch") if key in entry), None))
        source = source.blurred(doubt)
        if name_key not in entry:
            inlets.extra, inlets.extra_is_map = source, "map" in entry
            items += _extras(source, entry, make)
            continue
        if source.place:
            inlets.named[entry[name_key]] = source.place
        if "switch" in entry or "value" not in entry:
            if source.truthy or source.unknown or "switch" not in entry:
                items.append(make(entry[name_key], Node(True, source.place, source.origin, source.unknown)))
        elif source.text or source.unknown:
            items.append(make(entry[name_key], source))
    inlets.parts = items
    return inlets


def _extras(source: Node, entry: Spec, make: Any) -> list[Node]:
    doubt = source.misfit(dict if "map" in entry else list) or source.rest
    # An empty value of the wrong type renders nothing.
    items = [unseen(doubt, source.place)] if doubt and (source.unknown or source.rest or source.truthy) else []
    if "list" in entry:
        return items + source.elements()
    for key, value in sorted(source.items(), key=lambda item: item[0]):
        name = key.partition(entry["cut"])[0] if "cut" in entry else key
        empty = entry.get("empty", "value") if not value.truthy and not value.unknown else "value"
        if empty != "omit":
            is_bare = make is _argument and (empty == "bare" or not (value.text or value.unknown))
            prefix = "--" if make is _argument else ""
            items.append(make(prefix + name, Node(True, value.place, value.origin) if is_bare else value))
    return items


def _argument(flag: str, value: Node) -> Node:
    return FlagValue(f"{flag}={value.text}", value.place, value.origin, value.unknown)


def _variable(name: str, value: Node) -> Node:
    return assembled({"name": Node(name), "value": value})
