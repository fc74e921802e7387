"""The whole result as JSON, for scripts."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from ..coverage import Entry
from ..scan import Result
from ..syntax.document import Location, locate
from .remarks import in_full
from .shared import fingerprints
from .style import file_name

if TYPE_CHECKING:
    from ..change.records import Change


def location_fields(location: Location) -> dict[str, Any]:
    return {"path": file_name(location.path), "line": location.line, "column": location.column}


def coverage_fields(coverage: list[Entry]) -> list[dict[str, Any]]:
    entries = [
        {
            "name": entry.name,
            "kind": entry.kind,
            **location_fields(locate(entry.place)),
            "cluster": entry.cluster or None,
            "state": entry.state,
            "reason": entry.reason,
            "remedy": entry.own_remedy,
            "controllers": list(entry.controllers),
        }
        for entry in coverage
    ]
    return sorted(entries, key=lambda each: (each["path"], each["line"], each["name"], each["cluster"] or ""))


def _change_fields(change: Change) -> dict[str, Any]:
    return {
        "since": change.ref,
        "commit": change.commit or None,
        "files": list(map(file_name, change.files)),
        "standing": len(change.standing),
        "cured": len(change.cured),
        "remarks": list(dict.fromkeys(each.text for each in change.remarks)),
        "gaps": coverage_fields(change.gaps),
    }


def render(result: Result, change: Change | None = None) -> str:
    findings = [
        {
            "rule": finding.rule.id,
            "level": finding.level,
            "basis": finding.basis,
            "subject": finding.subject.heading,
            **location_fields(finding.location),
            "endColumn": finding.location.end_column,
            "message": finding.message,
            "cure": finding.cure.text,
            "related": [location_fields(location) for location in finding.related],
            "fingerprint": identity,
        }
        for finding, identity in zip(result.findings, fingerprints(result.findings), strict=True)
    ]
    undecided = [
        {"rule": doubt.rule_id, "subject": doubt.name, **location_fields(locate(doubt.place)), "reason": doubt.reason}
        for doubt in result.undecided
    ]
    summary = {
        "files": len(result.checked),
        "controllers": len(result.controllers),
        "findings": len(findings),
        "suppressed": len(result.suppressed),
        "passed": result.passed,
        "undecided": len(undecided),
        "skipped": len(result.skipped),
    }
    skipped = [{"path": file_name(path), "reason": reason} for path, reason in result.skipped.items()]
    report = {
        "findings": findings,
        "undecided": undecided,
        "coverage": coverage_fields(result.coverage),
        "skipped": skipped,
        "remarks": in_full(result.remarks),
        "summary": summary,
        **({"change": _change_fields(change)} if change else {}),
    }
    return json.dumps({"version": 1, **report}, indent=2) + "\n"
