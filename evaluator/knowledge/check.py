"""Finds the mistakes in a profile that its schema cannot see."""

from collections.abc import Iterator
from typing import Any

from ..errors import suggest
from ..kube.units import SECONDS
from ..syntax.datafile import fail
from ..syntax.document import Route
from .binary import TIMINGS
from .expression import Invalid, compiled, values_path
from .profile import Chart, Profile
from .reports import UNITS, value_of
from .versioned import Spec
from .versions import parse_range


def check_profile(profile: Profile) -> None:
    """Checks references between the parts, expressions, and each version's merged facts."""
    document = profile.document
    for route, value in _entries(document.data, ()):
        if route[-1] in ("if", "unknownIf", "upgradedIf"):
            try:
                compiled(value)
            except Invalid as error:
                fail(document, route, str(error))
        elif route[-2:-1] == ("versions",) and not parse_range(str(route[-1])):
            fail(document, route, f"{route[-1]} is not a range of versions, such as <1.2.0")
    for name, component in profile.components.items():
        for version in (None, *component.history.turning_points):
            election = component.history.written_at(version).get("election", "none")
            if isinstance(election, dict) and (fault := _election_fault(election)):
                fail(document, ("components", name, "election"), f"{fault} at {version}" if version else fault)
        for position, report in enumerate(document.data["components"][name].get("reports", [])):
            if fault := _report_fault(report):
                fail(document, ("components", name, "reports", position), fault)
    for chart in profile.charts:
        _check_workloads(chart)
    if profile.crds and profile.crds.marker_of_chart not in ("", *document.data.get("charts", {})):
        fail(document, ("crds", "marker", "ofChart"), f"there is no chart {profile.crds.marker_of_chart}")


def _check_workloads(chart: Chart) -> None:
    document, components = chart.profile.document, chart.profile.components
    for version in (None, *chart.history.turning_points):
        for key, workload in chart.history.written_at(version).get("workloads", {}).items():
            route, spec = ("charts", chart.name, "workloads", key), workload or {}
            if (name := spec.get("component", key)) not in components:
                fail(document, route, f"there is no component {name}.{suggest(name, components)}")
            if not spec.get("name") or not spec.get("container"):
                fail(document, route, "a workload needs a name and a container")


def _election_fault(election: Spec) -> str:
    for key in ("default", *TIMINGS):
        if election.get(key) is None:
            return f"election needs {key}"
    for key in TIMINGS:
        timing = election[key]
        if timing == "unknown":
            continue
        if "of" not in timing and not timing.get("default"):
            return f"{key} needs a default, or `of` and `times`"
        if "of" in timing and not (timing["of"] and timing.get("times") and "of" not in election[timing["of"]]):
            return f"{key} needs `times`, and must follow a timing that has its own default"
    return ""


def _report_fault(report: Spec) -> str:
    setting = report["setting"]
    values = []
    for key in ("failed", "cured") if "cured" in report else ("failed",):
        if (value := value_of(setting, report[key])) is None or value < 0:
            wanted = "a duration, such as 10s" if UNITS[setting] == SECONDS else "a quantity, such as 100m or 128Mi"
            return f"{key}: {report[key]} is not {wanted}"
        values.append(value)
    if "cured" in report and values[1] <= values[0]:
        return "cured must be more than failed"
    if "holdsFor" in report and not parse_range(report["holdsFor"]):
        return f"{report['holdsFor']} is not a range of versions, such as <1.2.0"
    if report.get("outsized") and not report.get("scale"):
        return "a report from an outsized cluster needs its scale"
    return ""


def likely_typos(profile: Profile) -> Iterator[tuple[Route, str]]:
    """Names that miss by a letter or two. A path need not have a default at all, and a component may be learned."""
    for name in profile.document.data.get("suggests", {}):
        if name not in profile.components and (hint := suggest(name, profile.components)):
            yield ("suggests", name), f"there is no component {name}.{hint}"
    for chart in profile.charts:
        top = ("charts", chart.name)
        for route, value in _entries(profile.document.data["charts"][chart.name], top):
            if "workloads" in route[2:] or "crds" in route[2:]:
                is_path = isinstance(value, str) and value.startswith(".") and len(value) > 1
                if is_path and (hint := _near_miss(values_path(value), chart.at(None).defaults)):
                    yield route, f"{value} is not in the chart's defaults.{hint}"


def _near_miss(path: tuple[str, ...], defaults: Any) -> str:
    for key in path:
        if not isinstance(defaults, dict):
            break
        if key not in defaults:
            return suggest(key, [known for known in defaults if abs(len(known) - len(key)) < 2], likeness=0.85)
        defaults = defaults[key]
    return ""


def _entries(data: Any, route: Route) -> Iterator[tuple[Route, Any]]:
    """Everything in the data, apart from a chart's defaults."""
    children: Any = ()
    if isinstance(data, dict):
        children = data.items()
    elif isinstance(data, list):
        children = enumerate(data)
    for key, value in children:
        if value is not None and key != "defaults":
            yield (*route, key), value
            yield from _entries(value, (*route, key))
