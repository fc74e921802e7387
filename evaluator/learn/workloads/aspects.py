"""The containers in a render, each as a few aspects that can be compared with a prediction."""

import re
from collections.abc import Iterator
from typing import Any

from ...errors import Unreadable
from ...knowledge.conventions import matches
from ...knowledge.versions import parse_version
from ...kube.images import split_image, tag_in
from ...kube.manifest import POD
from ...namedtuples import NamedTuple
from ...syntax.builder import build_once
from ...syntax.scalars import as_text
from ..lab.changes import value_at
from .knobs import ECHO, KINDS, MARKER, SECTIONS, TIMINGS

PRESENT = "present"
PROBES = ("livenessProbe", "readinessProbe", "startupProbe")
FIELDS = (
    *("container", "kind", "tag", "digest", "replicas", "resources", *PROBES),
    *("hostNetwork", "priorityClassName", "envFrom"),
)
"""The aspects that every container has, under their keys in a profile."""
HIDDEN = "(hidden)"
"""The value of a variable that comes from another object."""
PINNED = "pinned"
_FLAG = re.compile(r"(--?[A-Za-z][\w.-]*)(?:=(.*))?", re.S)
_OWN_NAME = re.compile(r"-*x(7\d{4})", re.I)


class Seen(NamedTuple):
    workload: dict[str, Any]
    name: str
    position: int
    repository: str
    words: list[str]
    ports: list[str]
    aspects: dict[str, Any]
    """Those of FIELDS; `args --flag` and `env NAME` for election settings; `args 70001` for a marked list or map."""

    @property
    def workload_name(self) -> str:
        return _text(value_at(self.workload, ("metadata", "name")))


def objects_in(render: str) -> Iterator[dict[str, Any]]:
    """Raises Unreadable."""
    for text in re.split(r"(?m)^---.*$", render):
        if "kind" not in text or "CustomResourceDefinition\n" in text:
            continue
        if isinstance(data := build_once(text).data, dict):
            yield from maps_in(data.get("items")) if data.get("kind") == "List" else [data]


def containers_in(render: str, app_version: str) -> list[Seen] | None:
    """None if the render is not valid."""
    try:
        workloads = [each for each in objects_in(render) if each.get("kind") in KINDS]
    except Unreadable:
        return None
    # fromYaml turns an error into a map, so that a broken pod may still be YAML.
    if any(not maps_in(value_at(each, (*POD, "containers"))) for each in workloads):
        return None
    return [
        _seen(workload, position, container, app_version)
        for workload in workloads
        for position, container in enumerate(maps_in(value_at(workload, (*POD, "containers"))))
        if _text(container.get("image"))
    ]


def maps_in(data: Any) -> list[dict[str, Any]]:
    return [each for each in data if isinstance(each, dict)] if isinstance(data, list) else []


def _text(data: Any) -> str:
    return "" if isinstance(data, dict | list) else as_text(data)


def _seen(workload: dict[str, Any], position: int, container: dict[str, Any], app_version: str) -> Seen:
    pod, image = workload["spec"]["template"]["spec"], split_image(_text(container["image"]))
    written = {**pod, **container, "container": container.get("name"), "kind": workload["kind"]}
    written |= {"tag": image.tag, "digest": image.digest, "replicas": workload["spec"].get("replicas")}
    aspects = {PRESENT: True} | {name: normal(name, written.get(name), app_version) for name in FIELDS}
    lists = (container.get(key) for key in ("command", "args"))
    items = [_text(item) for listed in lists if isinstance(listed, list) for item in listed]
    words = [word for item in items for word in (item.split() if "\n" in item or " -" in item else [item])]
    aspects |= _of_arguments(words) | _of_variables(maps_in(container.get("env")))
    ports = [_text(port.get("name")) for port in maps_in(container.get("ports"))]
    return Seen(workload, _text(container.get("name")), position, image.repository, words, ports, aspects)


def _of_arguments(words: list[str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for before, word, after in zip(["", *words], words, [*words[1:], "-"], strict=False):
        flag, own = _FLAG.fullmatch(word), _OWN_NAME.match(word)
        if own and (flag or not _FLAG.fullmatch(before) or "=" in before):
            off = next((each for each in words if each.startswith(f"--x{own[1]}-off")), "")
            found[f"args {own[1]}"] = "value" if "=" in off else "bare" if off else "omit"
        elif flag and matches("electionSetting", flag[1]):
            is_switch = after.startswith("-") or matches("electionSwitch", flag[1])
            value = flag[2] if flag[2] is not None else "true" if is_switch else after
            # The last one wins, and its place among the others matters.
            found.pop(f"args {flag[1]}", None)
            found[f"args {flag[1]}"] = value or None
    return found


def _of_variables(variables: list[dict[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for variable in variables:
        name = _text(variable.get("name"))
        if own := _OWN_NAME.match(name):
            found[f"env {own[1]}"] = HIDDEN if "valueFrom" in variable else "value"
        elif matches("electionSetting", name) and not MARKER.search(name):
            found[f"env {name}"] = HIDDEN if "valueFrom" in variable else _text(variable.get("value")) or None
    return found


def normal(aspect: str, data: Any, app_version: str) -> Any:
    """One spelling for all that mean the same, whether rendered or predicted."""
    if aspect == "resources":
        return _resources(data) if isinstance(data, dict) else None
    if aspect in PROBES:
        return _probe(data) if isinstance(data, dict) and data else None
    if aspect == "envFrom":
        return data or None
    if aspect in (PRESENT, "hostNetwork"):
        return True if data is True else None
    text = _text(data)
    if aspect == "replicas":
        return int(text) if text.isdecimal() else text or 1
    if aspect == "tag":
        version = str(parse_version(tag_in(text)) or text)
        return version if version and version != app_version else None
    if aspect == "digest":
        if marker := MARKER.match(text.removeprefix("sha256:")):
            return marker[0]
        return PINNED if text else None
    return text or None


def _resources(data: dict[str, Any]) -> dict[str, Any] | None:
    found = _echoes(data)
    for section in SECTIONS:
        sizes = {unit: _text(value_at(data, (section, unit))) for unit in ("cpu", "memory")}
        if any(sizes.values()):
            found[section] = {unit: size for unit, size in sizes.items() if size}
    return found or None


def _probe(data: dict[str, Any]) -> dict[str, Any]:
    texts = {name: _text(data.get(name)) for name in TIMINGS}
    timings = {name: int(text) if text.isdecimal() else text for name, text in texts.items() if text not in ("", "0")}
    # A probe is there even without a timing, so it needs some key.
    return timings | _echoes(data) or {"successThreshold": 1}


def _echoes(data: dict[str, Any]) -> dict[str, Any]:
    return {key: 1 for key in data if key.startswith(ECHO)}
