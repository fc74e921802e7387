"""GitLab's Code Quality report."""

import json

from ..scan import Result
from .shared import fingerprints, full_message, repository_path

_SEVERITIES = {"error": "critical", "warning": "major", "note": "info"}


def render(result: Result) -> str:
    entries = [
        {
            "description": full_message(finding),
            "check_name": finding.rule.id,
            "fingerprint": identity,
            "severity": _SEVERITIES[finding.level],
            "location": {"path": repository_path(finding.location.path), "lines": {"begin": finding.location.line}},
        }
        for finding, identity in zip(result.findings, fingerprints(result.findings), strict=True)
    ]
    return json.dumps(entries, indent=2) + "\n"
