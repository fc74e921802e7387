"""opvitals diagnose"""

import sys
from argparse import Namespace

from ..diagnose.causes import diagnose
from ..diagnose.suspects import Lineup
from ..diagnose.symptoms import MOST_CHARACTERS, prepared, sightings
from ..diagnose.text import blind_spots, diagnosis_lines, likely_causes, symptom_lines
from ..errors import Unreadable, UserError
from ..files.decode import decode
from ..files.tree import Disk
from ..report.style import style_for
from .job import Job, pack_for, read_stdin, report_unreadable


def run(arguments: Namespace) -> int:
    if arguments.log == "-" and "-" in arguments.paths:
        raise UserError("only one of the log and the manifests can come from standard input")
    log, style = prepared(_read_log(arguments.log)), style_for(sys.stdout)
    job = Job(arguments) if arguments.paths or arguments.values else None
    pack = job.pack if job else pack_for(arguments)
    seen = sightings(log, pack.rules)
    result = job.scan() if job else None
    lines = list(symptom_lines(seen, style)) if seen else ["No known symptom is in this log.", ""]
    if log.is_cut:
        notice = f"The log is too long, so only its last {MOST_CHARACTERS:,} characters were searched."
        lines += [style.wrap(notice), ""]
    diagnosis = diagnose(seen, result, Lineup(log, result.controllers, pack.catalogue)) if result else None
    if diagnosis:
        lines += diagnosis_lines(diagnosis, bool(seen), style)
    if seen and not (diagnosis and (diagnosis.explaining or diagnosis.possible)):
        lines += likely_causes(seen, result, style)
    found = diagnosis.findings if diagnosis else []
    lines += blind_spots(seen, found, style)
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
