"""opvitals diagnose"""

import re
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator

from ..config import load_config
from ..errors import Unreadable, UserError
from ..facts.controller.build import Controller
from ..facts.fact import ABSENT, Subject
from ..files.decode import decode
from ..report.style import Style, count, printable, style_for
from ..report.text import finding_lines
from ..rules.judge import Finding
from ..rules.load import load_pack
from ..rules.rule import LEVELS, Rule
from ..syntax.file import read_bytes
from .job import Job, read_stdin, report_unreadable

_LONGEST_LINE = 2000
Sightings = dict[Rule, tuple[int, str]]


def run(arguments: Namespace) -> int:
    if arguments.log == "-" and "-" in arguments.paths:
        raise UserError("only one of the log and the manifests can come from standard input")
    log, style = _read_log(arguments.log), style_for(sys.stdout)
    job = Job(arguments) if arguments.paths or arguments.values else None
    pack = job.pack if job else load_pack(load_config(arguments.config), arguments.policies)
    sightings = _sightings(log, pack.rules)
    result = job.scan() if job else None
    # An accepted finding can still be the cause.
    found = [each for each in (*result.findings, *result.suppressed) if each.rule in sightings] if result else []
    found = _about(log, found, result.controllers) if result else []
    lines = list(_symptoms(sightings, style)) if sightings else ["No known symptom is in this log."]
    if found:
        lines += [style.paint("Findings that would explain it", "bold"), "", *finding_lines(found, style)]
    elif sightings:
        lines += _causes(sightings, style, len(result.controllers) if result else None)
    lines += _blind_spots(sightings, style)
    print("\n".join(lines).rstrip())
    return (result and report_unreadable(result)) or int(bool(found))


def _read_log(path: str) -> str:
    try:
        text, _ = decode(read_stdin() if path == "-" else read_bytes(path))
    except Unreadable as error:
        raise UserError(f"{path}: {error.cause}") from None
    if not text.strip():
        raise UserError(f"{'standard input' if path == '-' else path} is empty; try kubectl logs --previous")
    # Structured logs escape the quotes of the message inside them.
    return re.sub(r"\x1b\[[0-9;]*m", "", text).replace('\\"', '"')


def _sightings(log: str, rules: list[Rule]) -> Sightings:
    """The first line that shows each rule's symptoms."""
    lines = [line[:_LONGEST_LINE] for line in log.splitlines()]
    sightings = {}
    for rule in rules:
        patterns = [re.compile(symptom) for symptom in rule.symptoms]
        hits = ((number, line) for number, line in enumerate(lines, 1) if any(each.search(line) for each in patterns))
        if patterns and (first := next(hits, None)):
            sightings[rule] = first
    return sightings


def _symptoms(sightings: Sightings, style: Style) -> Iterator[str]:
    yield style.paint("Symptoms", "bold")
    for number, line in sorted(set(sightings.values())):
        rule = next(rule for rule, seen in sightings.items() if seen[0] == number)
        start = min(match.start() for symptom in rule.symptoms if (match := re.search(symptom, line)))
        yield f"  line {number}: {printable(line[start:])[: (style.width or 160) - 9 - len(str(number))].strip()}"
    yield ""


def _about(log: str, findings: list[Finding], controllers: list[Controller]) -> list[Finding]:
    """If the log names controllers, only their findings. Of one product's, the one with the longest name in it."""
    words = set(re.findall(r"[a-z0-9][a-z0-9-]*", log.lower()))

    def score(subject: Subject) -> int:
        names = {name.lower() for name in subject.names if len(name) > 3}
        return max((len(name) for name in names for word in words if f"{word}-".startswith(f"{name}-")), default=0)

    def product(subject: Subject) -> object:
        return subject.facts.get("product", ABSENT).value or subject.heading

    best: dict[object, int] = defaultdict(int)
    for controller in controllers:
        best[product(controller.subject)] = max(best[product(controller.subject)], score(controller.subject))

    def is_meant(subject: Subject) -> bool:
        least = best[product(subject)] if "role" in subject.facts else 1
        return subject.kind in ("crd", "resource", "field") or score(subject) >= max(least, 1)

    return [finding for finding in findings if is_meant(finding.subject) or not any(best.values())]


def _causes(sightings: Sightings, style: Style, controllers: int | None) -> Iterator[str]:
    if controllers is not None:
        yield from (style.wrap(f"Nothing in the files explains it ({count(controllers, 'controller')} checked)."), "")
    yield style.paint("Likely causes" if controllers is None else "What was looked for", "bold")
    for rule in sorted(sightings, key=lambda rule: -LEVELS.index(rule.severity)):
        yield style.wrap(f"{rule.id}: {rule.title}", "  ")
    yield ""
    if controllers is None:
        yield from (style.wrap("Add the controller's manifests or values as PATH to see which of these apply."), "")


def _blind_spots(sightings: Sightings, style: Style) -> Iterator[str]:
    spots = dict.fromkeys(" ".join(rule.cannot_see.split()) for rule in sightings if rule.cannot_see)
    if spots:
        yield style.paint("What a static check cannot see", "bold")
        yield from (style.wrap(spot, "    ").replace("    ", "  - ", 1) for spot in spots)
