"""opvitals diagnose"""

import sys
from argparse import Namespace
from collections.abc import Iterator

from ..diagnose.subject import Narrower
from ..diagnose.symptoms import MOST_CHARACTERS, Sighting, prepared, sightings
from ..errors import Unreadable, UserError
from ..files.decode import decode
from ..files.tree import Disk
from ..report.findings import finding_lines
from ..report.style import Style, count, printable, style_for
from ..rules.rule import LEVELS, Rule
from .job import Job, pack_for, read_stdin, report_unreadable

Sightings = dict[Rule, Sighting]


def run(arguments: Namespace) -> int:
    if arguments.log == "-" and "-" in arguments.paths:
        raise UserError("only one of the log and the manifests can come from standard input")
    log, style = prepared(_read_log(arguments.log)), style_for(sys.stdout)
    job = Job(arguments) if arguments.paths or arguments.values else None
    pack = job.pack if job else pack_for(arguments)
    seen = sightings(log, pack.rules)
    result = job.scan() if job else None
    lines = list(_symptoms(seen, style)) if seen else ["No known symptom is in this log.", ""]
    if log.first_line > 1:
        lines += [
            style.wrap(f"The log is too long, so only its last {MOST_CHARACTERS:,} characters were searched."),
            "",
        ]
    found = []
    if result and seen:
        narrower = Narrower(log, result.controllers)
        # An accepted finding can still be the cause.
        found = narrower.narrowed([each for each in (*result.findings, *result.suppressed) if each.rule in seen])
        if narrower.names_a_stranger and not found:
            lines += [style.wrap(f"The log is about {narrower.pods[0]}, which is no controller in view."), ""]
    if found:
        lines += [style.paint("Findings that would explain it", "bold"), "", *finding_lines(found, style)]
    elif seen:
        lines += _causes(seen, style, len(result.controllers) if result else None)
    lines += _blind_spots(seen, style)
    print("\n".join(lines).rstrip())
    return (result and report_unreadable(result)) or int(bool(found))


def _read_log(path: str) -> str:
    try:
        text, _ = decode(read_stdin() if path == "-" else Disk().read(path))
    except Unreadable as error:
        raise UserError(f"{path}: {error.cause}") from None
    if not text or text.isspace():
        raise UserError(f"{'standard input' if path == '-' else path} is empty; try kubectl logs --previous")
    return text


def _symptoms(seen: Sightings, style: Style) -> Iterator[str]:
    yield style.paint("Symptoms", "bold")
    for number, text in sorted({each.line: each.text for each in reversed(seen.values())}.items()):
        yield f"  line {number}: {printable(text)[: (style.width or 160) - 9 - len(str(number))].strip()}"
    yield ""


def _causes(seen: Sightings, style: Style, controllers: int | None) -> Iterator[str]:
    if controllers is not None:
        yield from (style.wrap(f"Nothing in the files explains it ({count(controllers, 'controller')} checked)."), "")
    yield style.paint("Likely causes" if controllers is None else "What was looked for", "bold")
    for rule in sorted(seen, key=lambda rule: -LEVELS.index(rule.severity)):
        yield style.wrap(f"{rule.id}: {rule.title}", "  ")
    yield ""
    if controllers is None:
        yield from (style.wrap("Add the controller's manifests or values as PATH to see which of these apply."), "")


def _blind_spots(seen: Sightings, style: Style) -> Iterator[str]:
    spots = dict.fromkeys(" ".join(rule.cannot_see.split()) for rule in seen if rule.cannot_see)
    if spots:
        yield style.paint("What a static check cannot see", "bold")
        yield from (style.wrap(spot, "    ").replace("    ", "  - ", 1) for spot in spots)
