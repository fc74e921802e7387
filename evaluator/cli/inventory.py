"""opvitals inventory"""

import sys
from argparse import Namespace

from ..report import inventory
from ..report.style import style_for
from .job import Job, report_unreadable


def run(arguments: Namespace) -> int:
    job = Job(arguments)
    result = job.scan(with_baseline=False)
    if arguments.format == "json":
        sys.stdout.write(inventory.as_json(result, job.config))
    else:
        print(*inventory.table(result, job.config, style_for(sys.stdout)), sep="\n")
    return report_unreadable(result)
