"""SARIF 2.1.0, within what GitHub code scanning accepts."""

from __future__ import annotations

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from .. import __version__
from ..coverage import Entry
from ..rules.judge import Finding
from ..rules.rule import BASES, Rule
from ..scan import Result
from ..syntax.document import Location, locate
from .coverage import listed, tally
from .explain import markdown
from .remarks import in_full
from .shared import fingerprints, full_message, repository_path, worst_first
from .style import printable
from .text import summary

if TYPE_CHECKING:
    from ..change.records import Change

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
MAX_RESULTS = 25_000
MAX_COMPRESSED_BYTES = 9_500_000
_MAX_RELATED = 20
_MAX_GAPS = 1000
_PRECISIONS = {"proof": "very-high", "observed": "very-high", "threshold": "medium", "default": "low"}
"""By basis. That of the others is high."""


def render(result: Result, change: Change | None = None) -> str:
    """A report on a change has every finding too, since an upload closes the alerts that it lacks."""
    result, states = (change.after, change.states()) if change else (result, {})
    keep = MAX_RESULTS
    while True:
        text = json.dumps(_log(result, keep, states), indent=1) + "\n"
        if len(text) < MAX_COMPRESSED_BYTES or len(zlib.compress(text.encode())) < MAX_COMPRESSED_BYTES:
            return text
        keep = min(keep, len(result.findings)) * 3 // 4


def _log(result: Result, keep: int, states: dict[int, str]) -> dict[str, Any]:
    identities = dict(zip(map(id, result.findings), fingerprints(result.findings), strict=True))
    ordered = worst_first(result.findings)
    indexes = {rule.id: index for index, rule in enumerate(result.rules)}
    bases: dict[str, set[str]] = defaultdict(set)
    for finding in result.findings:
        bases[finding.rule.id].add(finding.basis)
    sentences = (*in_full(result.remarks), tally(result.coverage), summary(result))
    notifications = [*_coverage(result.coverage), *(_notification("note", text) for text in sentences if text)]
    if dropped := ordered[keep:]:
        text = f"{len(dropped):,} findings, none above {dropped[0].level}, were left out to fit GitHub's limits."
        notifications.append(_notification("warning", text))
    invocation = {"executionSuccessful": not result.unreadable, "toolExecutionNotifications": notifications}
    driver = {"name": "opvitals", "semanticVersion": __version__, "version": __version__}
    results = [_result(each, indexes[each.rule.id], identities[id(each)]) for each in ordered[:keep]]
    for entry, finding in zip(results, ordered, strict=False) if states else ():
        entry["baselineState"] = states[id(finding)]
    run = {
        "tool": {"driver": {**driver, "rules": [_rule(rule, bases[rule.id]) for rule in result.rules]}},
        "columnKind": "unicodeCodePoints",
        "invocations": [invocation],
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _notification(level: str, text: str) -> dict[str, Any]:
    return {"level": level, "message": {"text": _literal(text)}}


def _coverage(coverage: list[Entry]) -> Iterator[dict[str, Any]]:
    entries = listed(coverage)
    for entry in entries[:_MAX_GAPS]:
        text = f"The {entry.kind} {entry.name} is {entry.state}: {entry.reason}. To close the gap, {entry.own_remedy}."
        yield _notification("warning" if entry.is_a_gap else "note", _without_links(printable(text))) | {
            "locations": [_location(locate(entry.place))],
            "properties": {"name": printable(entry.name), "kind": entry.kind, "state": entry.state},
        }
    if len(entries) > _MAX_GAPS:
        yield _notification("warning", f"{len(entries) - _MAX_GAPS:,} more gaps are only in the JSON report.")


def _without_links(text: str) -> str:
    return re.sub(r"\](?=\()", "] ", text)


def _rule(rule: Rule, bases: set[str]) -> dict[str, Any]:
    """GitHub reads a precision only here, so a rule has that of its strongest result."""
    basis = min(bases, key=BASES.index, default=rule.usual_basis)
    description = rule.help if len(rule.help) <= 1024 else f"{rule.help[:1021]}..."
    return {
        "id": rule.id,
        "name": "".join(word.capitalize() for word in re.split(r"[^A-Za-z0-9]+", rule.id))[:255],
        "shortDescription": {"text": rule.title[:1024]},
        "fullDescription": {"text": description},
        "help": {"text": "\n".join([rule.help, *rule.references]), "markdown": markdown(rule)},
        "defaultConfiguration": {"level": rule.severity},
        "properties": {
            "tags": ["reliability", "kubernetes", rule.id.partition("/")[0]],
            "precision": _PRECISIONS.get(basis, "high"),
            "problem.severity": "recommendation" if rule.severity == "note" else rule.severity,
        },
    }


def _result(finding: Finding, rule_index: int, identity: str) -> dict[str, Any]:
    related = list(enumerate(finding.related[:_MAX_RELATED], start=1))
    # GitHub shows a related location only if the message links to it.
    links = ", ".join(f"[{_link_text(location)}]({number})" for number, location in related)
    text = _without_links(full_message(finding))
    result = {
        "ruleId": finding.rule.id,
        "ruleIndex": rule_index,
        "level": finding.level,
        "message": {"text": _literal(text + (f" See {links}." if links else ""))},
        "locations": [_location(finding.location)],
        "partialFingerprints": {"opvitals/v1": identity},
        "properties": {"basis": finding.basis, "precision": _PRECISIONS.get(finding.basis, "high")},
    }
    if related:
        result["relatedLocations"] = [{"id": number, **_location(location)} for number, location in related]
    return result


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _link_text(location: Location) -> str:
    return re.sub(r"[\\\[\]]", r"\\\g<0>", f"{repository_path(location.path)}:{location.line}")


def _location(location: Location) -> dict[str, Any]:
    line = location.line
    region = {"startLine": line, "startColumn": location.column, "endLine": line, "endColumn": location.end_column}
    uri = quote(repository_path(location.path), errors="surrogateescape")
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
