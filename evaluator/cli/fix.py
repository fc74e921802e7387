"""opvitals fix"""

import os
import sys
from argparse import Namespace
from difflib import unified_diff
from typing import IO

from ..errors import UserError
from ..files.paths import is_within
from ..files.tree import Disk, FileTree, repository_root
from ..files.writing import write_atomically
from ..fix.drafts import Change
from ..fix.fixer import Fixer, Outcome
from ..report.remarks import folded
from ..report.style import count, file_name, position, printable, style_for
from ..rules.judge import Finding
from ..rules.load import ALWAYS_ON
from ..scan import Result
from ..sources.request import RenderedChart, Request
from ..syntax.memory import Memory
from .job import Job, report_unreadable


def run(arguments: Namespace) -> int:
    job = Job(arguments)
    outcome = _fixed(job)
    failures = 0
    for path, change in outcome.changes.items():
        if arguments.diff:
            _print_diff(path, change)
            continue
        try:
            encode = change.source.encoding.encode
            write_atomically(path, encode(change.text), replacing=encode(change.source.text))
        except UserError as error:
            print(f"opvitals: {printable(str(error))}", file=sys.stderr)
            failures += 1
    if failures:
        return 2
    # With --diff, standard output is a patch and nothing else.
    _tell(outcome, sys.stderr if arguments.diff else sys.stdout, arguments.diff)
    on_disk = outcome.before
    if not arguments.diff:
        on_disk = outcome.after._replace(findings=[finding for finding, _ in outcome.left])
    return report_unreadable(on_disk) or int(on_disk.reaches(arguments.fail_on))


def _fixed(job: Job) -> Outcome:
    disk, memory = Disk(), Memory()
    # A render goes stale with the first edit, so only its charts are taken from it, and the values are judged alone.
    render = job.scan(memory=memory) if job.request.values and (job.request.paths or job.request.piped) else None
    charts = _rendered_charts(render) if render else ()
    of_values = Request(paths=(), values=job.request.values, rendered=charts, observed=job.request.observed)
    request = of_values if charts else job.request
    requests = [request, *_widened(request, disk)]

    def scan(tree: FileTree) -> list[Result]:
        return [job.scan(each, tree, memory=memory) for each in requests]

    outcome = Fixer(scan, disk, lambda path: not job.config.excludes(path)).fix()
    if not render or not charts:
        return outcome
    predicted = {_about(finding) for finding in outcome.before.findings}
    predicted |= {(rule, "") for rule, _ in predicted if not all(each.component for each in outcome.before.controllers)}
    unmatched = [each for each in render.findings if not {_about(each), (each.rule.id, "")} & predicted]
    reason = "it shows in the render, and no value that is known causes it"
    return outcome._replace(before=render, left=outcome.left + [(finding, reason) for finding in unmatched])


def _about(finding: Finding) -> tuple[str, str]:
    name = finding.subject.facts.get("name")
    return finding.rule.id, str(name and name.value)


def _rendered_charts(render: Result) -> tuple[RenderedChart, ...]:
    releases = (each.rendered_by for each in render.controllers if each.rendered_by and each.rendered_by.layers)
    charts = (RenderedChart(each.chart, each.version.text, tuple(map(str, each.home.route))) for each in releases)
    return tuple({(chart.name, chart.subcharts): chart for chart in reversed(list(charts))}.values())


def _widened(request: Request, disk: Disk) -> list[Request]:
    """The whole repository, since an overlay that is out of view may be built on what is edited."""
    root = repository_root(disk, request.paths[0]) if request.paths else None
    if not root or any(is_within(root, path) for path in request.paths):
        return []
    return [request._replace(context=root, reports_context=True)]


def _lines(text: str) -> list[str]:
    *whole, last = text.split("\n")
    return [f"{line}\n" for line in whole] + ([f"{last}\n\\ No newline at end of file\n"] if last else [])


def _print_diff(path: str, change: Change) -> None:
    encoding = change.source.encoding
    name = printable(os.path.relpath(path, Disk().resolve(os.getcwd())).replace(os.sep, "/"))
    if encoding.name != "utf-8":
        problem = f"{name} is in {encoding.name.upper()}, so its part of the patch is only for reading"
        print(f"opvitals: {problem}; run fix without --diff to edit it", file=sys.stderr)
    mark = "\ufeff" if encoding.name == "utf-8" and encoding.mark else ""
    old, new = _lines(mark + change.source.text), _lines(mark + change.text)
    # Three lines of context could reach into the data of a Secret next to the workload.
    lines = unified_diff(old, new, f"a/{name}", f"b/{name}", n=1 if "Secret" in change.text else 3)
    sys.stdout.flush()
    sys.stdout.buffer.write("".join(lines).encode(errors="surrogateescape"))
    sys.stdout.buffer.flush()


def _tell(outcome: Outcome, stream: IO[str], is_dry: bool) -> None:
    style = style_for(stream)
    left = [(finding, reason) for finding, reason in outcome.left if finding.rule.id != ALWAYS_ON]
    standing = {(each.rule.id, each.location.path, each.subject.identity) for each, _ in left}
    in_part = 0
    for finding in outcome.edited:
        is_whole = (finding.rule.id, finding.location.path, finding.subject.identity) not in standing
        in_part += 0 if is_whole else 1
        if not is_dry:
            word = style.paint("fixed" if is_whole else "partly fixed", "good")
            print(f"{word} {file_name(finding.location.path)} {finding.rule.id}", file=stream)
            print(style.wrap(finding.cure.edits_text, "    "), file=stream)
    for finding, reason in left:
        print(f"{style.paint('left', finding.level)}  {position(finding.location)} {finding.rule.id}", file=stream)
        print(style.wrap(f"Not edited: {reason}. {finding.cure.text}".strip(), "    "), file=stream)
    done = f"{'Would fix' if is_dry else 'Fixed'} {count(len(outcome.edited) - in_part, 'finding')}"
    done += f", and {in_part} in part," if in_part else ""
    last = f"{done} in {count(len(outcome.changes), 'file')}; {len(left)} left."
    for line in (*folded(outcome.after.remarks, style.room), last):
        print(style.wrap(line), file=stream)
