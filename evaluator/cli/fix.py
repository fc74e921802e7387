"""opvitals fix"""

import sys
from argparse import Namespace
from difflib import unified_diff
from typing import IO

from ..errors import UserError
from ..fix.fixer import Change, Outcome, fix
from ..fix.writing import write_atomically
from ..report.style import count, file_name, position, style_for
from ..rules.load import ALWAYS_ON
from .job import Job, report_unreadable


def run(arguments: Namespace) -> int:
    job = Job(arguments, edits_values=True)
    outcome = fix(job.scan, lambda path: not job.config.excludes(path))
    failures = 0
    for change in outcome.changes:
        if arguments.diff:
            _print_diff(change)
            continue
        try:
            encode = change.source.encoding.encode
            write_atomically(change.source.path, encode(change.text), replacing=encode(change.source.text))
        except UserError as error:
            print(f"opvitals: {error}", file=sys.stderr)
            failures += 1
    if failures:
        return 2
    # With --diff, standard output is a patch and nothing else.
    _tell(outcome, sys.stderr if arguments.diff else sys.stdout, arguments.diff)
    on_disk = outcome.before if arguments.diff else outcome.after
    return report_unreadable(on_disk) or int(on_disk.reaches(arguments.fail_on))


def _lines(text: str) -> list[str]:
    *whole, last = text.split("\n")
    return [f"{line}\n" for line in whole] + ([f"{last}\n\\ No newline at end of file\n"] if last else [])


def _print_diff(change: Change) -> None:
    name = file_name(change.source.path)
    mark = "\ufeff" * (change.source.encoding.name == "utf-8" and bool(change.source.encoding.mark))
    old, new = _lines(mark + change.source.text), _lines(mark + change.text)
    # Three lines of context could reach into the data of a Secret next to the workload.
    lines = unified_diff(old, new, f"a/{name}", f"b/{name}", n=1 if "Secret" in change.text else 3)
    sys.stdout.flush()
    sys.stdout.buffer.write("".join(lines).encode(errors="surrogateescape"))
    sys.stdout.buffer.flush()


def _tell(outcome: Outcome, stream: IO[str], is_dry: bool) -> None:
    style = style_for(stream)
    left = [(finding, reason) for finding, reason in outcome.left if finding.rule.id != ALWAYS_ON]
    for finding in [] if is_dry else outcome.cured:
        print(f"{style.paint('fixed', 'good')} {file_name(finding.location.path)} {finding.rule.id}", file=stream)
        print(style.wrap(finding.cure.text, "    "), file=stream)
    for finding, reason in left:
        print(f"{style.paint('left', finding.level)}  {position(finding.location)} {finding.rule.id}", file=stream)
        print(style.wrap(f"Not edited: {reason}. {finding.cure.text}".strip(), "    "), file=stream)
    done = f"{'Would fix' if is_dry else 'Fixed'} {count(len(outcome.cured), 'finding')}"
    for line in (*outcome.after.remarks, f"{done} in {count(len(outcome.changes), 'file')}; {len(left)} left."):
        print(style.wrap(line), file=stream)
