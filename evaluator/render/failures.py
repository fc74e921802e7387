"""What is said when a chart cannot be rendered, and where."""

import re
from collections.abc import Iterator

from ..files.paths import shown
from ..helm.run import HelmFailure, HelmTimeout
from ..kube.gap import Gap
from ..kube.release import HELM, Release
from ..namedtuples import NamedTuple
from ..sources.localchart import is_enabled
from ..syntax.document import Location, Place, Source, top_of
from .chart import Chart, Keys
from .lines import line_of
from .values import Values

_POSITION = re.compile(r"(?:^|[\s(])([^\s(:\"]+/templates/[^\s:)\"]+)(?::([0-9]{1,7}))?")
_CONFIDENTIAL = re.compile(r"(?i)pass(word|wd|phrase)?\b|secret|token|keys?\b|credential|auth\b")
# Go quotes the data that it could not read.
_QUOTED_DATA = re.compile(r"`[^`]*`|\bmap\[.*|\[\]interface ?\{\}.*")
_EXACT_VERSION = re.compile(r"v?[0-9]+\.[0-9]+\.[0-9]+(-[\w.-]+)?")
_HIDDEN = "(hidden)"
_LONGEST_CAUSE = 220


class Failure(NamedTuple):
    gap: Gap
    key: object
    """Failures that agree in this are said once."""


class Missing(NamedTuple):
    keys: Keys
    name: str
    place: Place | Location
    reason: str


def missing_dependencies(chart: Chart, values: Values, keys: Keys = ()) -> Iterator[Missing]:
    """Those that the values turn on."""
    for each in chart.dependencies:
        name = each.entry.child("name")
        if not is_enabled(each.entry, values.get(keys).with_child("tags", values.get(("tags",)))):
            continue
        if each.chart:
            yield from missing_dependencies(each.chart, values, (*keys, each.key))
        else:
            how = f"run `helm dependency build {shown(chart.path)}`"
            reason = f"the dependency {name.text} of the chart {chart.name} is not in its charts/ folder; {how}"
            yield Missing((*keys, each.key), name.text, name.place or top_of(chart.path), reason)


def stale_dependencies(chart: Chart) -> Iterator[tuple[Place, str]]:
    """Helm renders such a copy without a word, and gives it neither its alias nor the values under that."""
    for each in chart.dependencies:
        wanted = each.entry.child("version")
        held = each.chart.metadata.child("version").text.partition("+")[0] if each.chart else ""
        is_other = held and _EXACT_VERSION.fullmatch(wanted.text) and wanted.text.lstrip("v") != held.lstrip("v")
        if wanted.place and is_other:
            asked = f"The chart {chart.name} asks for {each.entry.child('name').text} {wanted.text}"
            how = f"run `helm dependency update {shown(chart.path)}`"
            yield wanted.place, f"{asked}, but the copy that was rendered is {held}; {how}."


def template_of(chart: Chart, source: str) -> tuple[Keys, Chart, str]:
    """The chart and the file that Helm means by `shop/charts/cache/templates/service.yaml`."""
    keys: Keys = ()
    parts = source.split("/")[1:]
    while parts[:1] == ["charts"] and len(parts) > 2:
        inner = [each for each in chart.dependencies if each.chart and parts[1] in (each.key, each.chart.name)]
        found = next((each for each in inner if each.key == parts[1]), inner[0] if inner else None)
        if not found or not found.chart:
            break
        keys, chart, parts = (*keys, found.key), found.chart, parts[2:]
    return keys, chart, "/".join(parts)


def template_at_fault(chart: Chart, complaint: str) -> bytes | None:
    """The content of the template that Helm was rendering, and not of a helper that this called."""
    named = (template_of(chart, match[1]) for match in _POSITION.finditer(complaint))
    return next((holder.files.get(name) for _, holder, name in named if "/_" not in name), None)


def explained(release: Release, chart: Chart, values: Values, complaint: str) -> tuple[Location, str]:
    """The innermost template line that Helm names, and what is wrong there."""
    place, cause = release.place.locate(), complaint
    for match in _POSITION.finditer(complaint):
        _, holder, name = template_of(chart, match[1])
        if name in holder.files and not holder.is_packed:
            template = Source(holder.path_of(name), holder.files[name].decode("utf-8-sig", "replace"))
            place = line_of(template, int(match[2] or 1))
            # A template of a Secret may hold its data, so it is not quoted.
            if "Secret" in template.text or not match[2]:
                place = place._replace(text="")
            cause = re.sub(r'^(?::[0-9]+)?\)?:? (?:executing "[^"]*" )?', "", complaint[match.end() :]) or complaint
    return place, _QUOTED_DATA.sub(_HIDDEN, _without_secrets(cause, values))[:_LONGEST_CAUSE].rstrip(".! ")


def refused(release: Release, chart: Chart, values: Values, error: HelmFailure) -> Failure:
    complaint = str(error)
    place, cause = explained(release, chart, values, complaint)
    whose = "" if release.place.path in chart.paths() else f" for {shown(release.place.path)}"
    reason = f"Helm could not render the chart {chart.name}{whose}: {cause}"
    if isinstance(error, HelmTimeout):
        reason += ". OPVITALS_HELM_TIMEOUT gives it more seconds"
    elif release.deployer == HELM and not release.name and re.search("execution error|nil pointer", complaint):
        reason += f". To supply values, scan {shown(chart.path)} with -f FILE"
    return Failure(Gap(reason, place, release.files), (place, cause))


def _without_secrets(text: str, values: Values) -> str:
    secrets = (node.text for route, node in values.nodes.items() if _CONFIDENTIAL.search(str(route[-2:])))
    for secret in sorted((each for each in secrets if len(each) > 5), key=len, reverse=True):
        text = text.replace(" ".join(secret.split()), _HIDDEN)
    return text
