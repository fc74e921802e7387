"""opvitals baseline"""

from argparse import Namespace

from ..accept.baseline import Baseline
from ..errors import UserError
from ..files.writing import write_atomically
from ..fix.baseline import rewritten
from ..report.style import STDIN, count, file_name
from .job import Job, report_unreadable


def run(arguments: Namespace) -> int:
    job = Job(arguments)
    if job.request.piped and job.request.piped[0] == STDIN:
        raise UserError("a baseline records paths, so piped input needs --stdin-name")
    result = job.scan(with_baseline=False)
    if report_unreadable(result):
        raise UserError("the baseline was not written, since it would miss what could not be read")
    findings = [finding for finding in result.findings if finding.rule.id != "input/unused-suppression"]
    old = Baseline(job.baseline_path, must_exist=False)
    write_atomically(job.baseline_path, rewritten(old, findings, job.request.covers))
    print(f"Accepted {count(len(findings), 'finding')} in {file_name(job.baseline_path)}.")
    return 0
