"""What the formats for CI have in common."""

import os
from functools import cache
from hashlib import sha256

from ..files.paths import is_within
from ..files.tree import Disk, repository_root
from ..rules.judge import Finding
from ..rules.rule import LEVELS
from .style import STDIN, printable


@cache
def repository_path(path: str) -> str:
    """From the repository's root, or without one from the working directory; links resolved."""
    if path == STDIN:
        return "stdin"
    disk = Disk()
    real, here = disk.resolve(path), disk.resolve(os.getcwd())
    own = repository_root(disk, here)
    top = own if own and is_within(real, own) else repository_root(disk, os.path.dirname(real)) or here
    return os.path.relpath(real, top).replace(os.sep, "/")


def worst_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -LEVELS.index(finding.level))


def full_message(finding: Finding) -> str:
    return printable(" ".join(filter(None, (finding.message, finding.cure.text))))


def fingerprints(findings: list[Finding]) -> list[str]:
    """Unique, and the same when lines move."""
    digests = []
    for finding in findings:
        identity = "\0".join((finding.rule.id, repository_path(finding.location.path), finding.identity))
        digests.append(sha256(f"{identity}\0{finding.ordinal}".encode(errors="replace")).hexdigest()[:32])
    return digests
