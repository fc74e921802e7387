"""What was learned from a chart and what could not be, in words."""

from collections.abc import Iterator
from typing import Any

from ..knowledge.expression import compiled
from ..knowledge.versioned import Spec
from .layout import Layout
from .workloads.conditions import ALWAYS, spelt

_ASPECTS = {
    "resources": "resources",
    "livenessProbe": "liveness probe",
    "readinessProbe": "readiness probe",
    "startupProbe": "startup probe",
    "replicas": "replicas",
    "tag": "image tag",
    "args": "arguments",
    "env": "variables",
}


def summary(layouts: list[Layout]) -> Iterator[str]:
    """Of the newest release, and of the older ones only what differs in what is unknown."""
    *older, newest = layouts
    lesson = newest.lesson
    yield f"{lesson.chart.name} {', '.join(str(each.lesson.version) for each in layouts)}"
    for key, workload in newest.workloads.items():
        when = f", if {workload['if']}" if workload.get("if") else ""
        yield f"  {workload['name']}, container {workload['containerName']}: a {newest.roles[key]}{when}"
        yield f"    {'image':<17}{workload['image']}"
        yield from (f"    {title:<17}{text}" for name, title in _ASPECTS.items() if (text := _source(name, workload)))
    for workload in newest.passed_over:
        yield f"  {workload['name']}, container {workload['containerName']}: not a controller, so it is not checked"
    if not lesson.workloads and not lesson.unlearned:
        yield "  It makes no Deployment, StatefulSet or DaemonSet."
    yield f"  {_crds(newest)}"
    gaps = list(_gaps(newest))
    gaps += [f"{gap} (in {each.lesson.version})" for each in older for gap in _gaps(each) if gap not in gaps]
    if gaps:
        yield "  Not learned, so checks of these are undecided:"
        yield from (f"    {gap}" for gap in gaps)


def _source(name: str, workload: Spec) -> str:
    spec = workload.get(name)
    paths = list(dict.fromkeys(_paths(spec)))
    if name in ("args", "env"):
        fixed = [entry.get("flag") or entry["name"] for entry in spec or () if "flag" in entry or "name" in entry]
        return ", ".join([*fixed, *paths])
    if paths:
        parents = {path.rpartition(".")[0] for path in paths}
        return f"{len(paths)} keys of {parents.pop()}" if len(paths) > 2 and len(parents) == 1 else ", ".join(paths)
    if _is_unknown(spec):
        return "unknown"
    if spec is None:
        return {"tag": "the chart's appVersion", "startupProbe": ""}.get(name, "none, and no value sets any")
    choosers = ", ".join(dict.fromkeys(_choosers(spec)))
    return f"chosen by {choosers}" if choosers else "fixed by the chart"


def _choosers(spec: Any) -> Iterator[str]:
    while isinstance(spec, dict) and "if" in spec:
        yield from map(spelt, compiled(spec["if"]).names)
        spec = spec.get("else")


def _paths(spec: Any) -> Iterator[str]:
    if isinstance(spec, str) and spec.startswith("."):
        yield spec[1:]
    elif isinstance(spec, dict | list):
        for part in spec.values() if isinstance(spec, dict) else spec:
            yield from _paths(part)


def _is_unknown(spec: Any) -> bool:
    return "'unknown':" in repr(spec)


def _crds(layout: Layout) -> str:
    shipping, count = layout.lesson.shipping, len(layout.lesson.state["crds"])
    if not shipping:
        return "No CRDs were found in this copy of the chart."
    switches = " or ".join(path[1:] for path in shipping.get("switch") or ())
    where = "in crds/" if shipping["ship"] == "folder" else "as templates"
    return f"{count} CRD{'' if count == 1 else 's'} {where}{f', if {switches}' if switches else ''}."


def _gaps(layout: Layout) -> Iterator[str]:
    for workload in layout.workloads.values():
        doubt = workload.get("unknownIf")
        if doubt:
            yield f"anything about {workload['name']}{'' if doubt == ALWAYS else f', if {doubt}'}"
        for name, title in _ASPECTS.items():
            if _is_unknown(spec := workload.get(name)):
                always = isinstance(spec, dict) and "unknown" in spec
                yield f"the {title} of {workload['name']}{'' if always else ', with some values'}"
    yield from (f"{path}: {reason}" for path, reason in layout.lesson.unlearned.items())
    for missing in layout.lesson.chart.missing.values():
        yield f"the dependency {missing.name}, which is not in charts/; run `helm dependency build` and learn again"
    if layout.components:
        yield "leader election, beyond the flags that are written; a profile can add it"
