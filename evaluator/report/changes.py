"""What a change did to each controller, in words and figures that both the text and the Markdown report show."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..facts.controller.build import Controller
from ..facts.vocabulary import terms
from ..kube.release import Release
from ..kube.units import show
from ..namedtuples import NamedTuple
from ..scan import Result
from ..syntax.document import Place
from .style import count

if TYPE_CHECKING:
    from ..change.records import Change, ControllerPair

_NONE, _UNKNOWN = "none", "not known"
_ASPECTS = {
    "requests": {"requests.cpu": "CPU request", "requests.memory": "Memory request"},
    "limits": {"limits.cpu": "CPU limit", "limits.memory": "Memory limit"},
    "probes": {
        "liveness.timeout": "Liveness timeout",
        "liveness.hang": "Hang that it survives",
        "startup.allowance": "Time to start",
        "readiness.timeout": "Readiness timeout",
    },
    "lease": {
        "election.enabled": "Leader election",
        "election.lease": "Lease duration",
        "election.renew": "Renew deadline",
        "election.retry": "Retry period",
    },
}
_MINOR = ("Readiness timeout", "Leader election", "Retry period")


class Row(NamedTuple):
    label: str
    before: str
    after: str


class Difference(NamedTuple):
    """Controllers that changed alike have one, in however many clusters."""

    names: list[str]
    clusters: list[str]
    event: str
    """`changed`, `added` or `removed`."""
    rows: tuple[Row, ...]
    rest: str
    """A sentence on what has no row."""


def differences(change: Change) -> list[Difference]:
    """Those that changed first."""
    alike: dict[object, Difference] = {}
    for pair in change.controllers:
        if found := _difference(pair):
            kept = alike.setdefault((found.event, found.rows, found.rest), found._replace(names=[], clusters=[]))
            kept.names.extend(found.names)
            kept.clusters.extend(found.clusters)
    distinct = (each._replace(clusters=sorted(set(each.clusters))) for each in alike.values())
    return sorted(distinct, key=lambda each: ("changed", "added", "removed").index(each.event))


def _difference(pair: ControllerPair) -> Difference | None:
    controller = pair.after or pair.before
    assert controller
    names, clusters = [str(controller.subject.facts["name"].value)], list(pair.clusters)
    if not pair.after:
        return Difference(names, clusters, "removed", (), "")
    after = dict(_figures(pair.after))
    if not pair.before:
        rows = [Row(label, "", text) for label, text in after.items() if _introduces(label, text)]
        return Difference(names, clusters, "added", _with_one_version(rows), _rest(after))
    before = dict(_figures(pair.before))
    changed = _with_one_version(
        [Row(label, before[label], text) for label, text in after.items() if text != before[label]]
    )
    return Difference(names, clusters, "changed", changed, _rest(after, before)) if changed else None


def _introduces(label: str, text: str) -> bool:
    """That a new controller has no requests tells something. That it has no limits does not."""
    return label not in _MINOR and text != _UNKNOWN and (text != _NONE or label in _ASPECTS["requests"].values())


def _with_one_version(rows: list[Row]) -> tuple[Row, ...]:
    """Many charts are numbered as their product is."""
    versions = {row.label: (row.before.removeprefix("v"), row.after.removeprefix("v")) for row in rows}
    is_same = versions.get("Chart version") == versions.get("Version")
    return tuple(row for row in rows if not (is_same and row.label == "Chart version"))


def _figures(controller: Controller) -> Iterator[tuple[str, str]]:
    release = controller.release or controller.rendered_by
    version = (_UNKNOWN if release.version.unknown else release.version.text) if release else ""
    yield "Chart version", version or _NONE
    yield "Version", _figure(controller, "version")
    yield "Replicas", _figure(controller, "replicas")
    for labels in _ASPECTS.values():
        yield from ((label, _figure(controller, name)) for name, label in labels.items())


def _figure(controller: Controller, name: str) -> str:
    fact, unit = controller.subject.fact(name), terms("controller")[name].unit
    if fact.unknown or (name == "version" and not fact.value):
        return _UNKNOWN
    if fact.value is None:
        return _NONE
    if isinstance(fact.value, bool):
        return "on" if fact.value else "off"
    return show(fact.value, unit) if unit else str(fact.value)


def _rest(after: dict[str, str], before: dict[str, str] | None = None) -> str:
    """What is not known is never called unchanged."""
    same, unknown = [], []
    for aspect, labels in _ASPECTS.items():
        if any(after[label] == _UNKNOWN for label in labels.values()):
            unknown.append(aspect)
        elif before and all(after[label] == before[label] for label in labels.values()):
            same.append(aspect)
    parts = {"Unchanged": same, "Not fully known": unknown}
    return " ".join(f"{title}: {', '.join(aspects)}." for title, aspects in parts.items() if aspects)


def underneath(change: Change) -> dict[str, list[str]]:
    """The remarks on each bump, once for all clusters."""
    remarks: dict[str, dict[str, None]] = {}
    for pair, text in change.remarks:
        states = [state for state in (pair.before, pair.after) if state]
        versions = dict.fromkeys(state.release.version.text for state in states if state.release.version.text)
        remarks.setdefault(f"{states[-1].release.chart} {' to '.join(versions)}".strip(), {})[text] = None
    return {title: list(texts) for title, texts in remarks.items()}


def touched(change: Change) -> Result:
    """With only the gaps and the remarks that are about something that the change touched."""
    result, files = change.result, frozenset(change.files)
    releases = list(_touched_releases(change))
    controllers = [pair.after for pair in change.controllers if pair.after and _is_touched(pair, files)]
    places = {each.place for each in change.gaps} | {each.place for each in releases}
    places |= {(each.release or each.container.manifest).place for each in controllers}
    names = {release.chart for release in releases} | {str(each.subject.facts["name"].value) for each in controllers}
    names |= {each.component.profile.title for each in controllers if each.component}
    others = {pair.after.release.place for pair in change.releases if pair.after} - places
    return result._replace(
        coverage=[
            entry
            for entry in result.coverage
            if entry.place in places or (entry.place.path in files and entry.place not in others)
        ],
        remarks=[remark for remark in result.remarks if any(f" {name} " in f" {remark.text}" for name in names)],
    )


def _is_touched(pair: ControllerPair, files: frozenset[str]) -> bool:
    if not pair.after or not pair.after.subject.files & files:
        return False
    return not pair.after.release or _difference(pair) is not None


def _touched_releases(change: Change) -> Iterator[Release]:
    """An edit to a file of many releases, such as a helmfile, touches only those whose version or values it changes."""
    users: dict[str, set[Place]] = {path: set() for path in change.files}
    pairs = [(pair.before and pair.before.release, pair.after.release) for pair in change.releases if pair.after]
    for _, release in pairs:
        for path in release.files & users.keys():
            users[path].add(release.place)
    for old, release in pairs:
        edited = release.files & users.keys()
        if edited and (not old or any(len(users[path]) == 1 for path in edited) or _inputs(old) != _inputs(release)):
            yield release


def _inputs(release: Release) -> object:
    return release.chart, release.version.text, [layer.raw for layer in release.layers]


def what_stands(change: Change) -> str:
    """And what else became of the findings and checks."""
    worse, cured, standing = len(change.worsened), len(change.cured), len(change.standing)
    sentences = []
    if worse:
        sentences.append(f"{count(worse, 'finding')} {'was' if worse == 1 else 'were'} there in a milder form.")
    if change.doubts:
        sentences.append(f"{count(len(change.doubts), 'check')} became undecided.")
    if cured:
        sentences.append(f"{count(cured, 'finding')} {'is' if cured == 1 else 'are'} gone.")
    if change.is_narrowed:
        sentences.append("A scan without --since lists the findings that stand from before.")
    elif standing:
        verb, them = ("stands", "it") if standing == 1 else ("stand", "them")
        sentences.append(f"{count(standing, 'finding')} {verb} from before; a scan without --since lists {them}.")
    else:
        sentences.append("No findings stand from before.")
    return " ".join(sentences)
