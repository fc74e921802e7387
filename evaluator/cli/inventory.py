"""opvitals inventory"""

import sys
from argparse import Namespace

from ..report import inventory
from ..report.style import style_for
from .job import Job, report_unreadable


def run(arguments: Namespace) -> int:
    result = Job(arguments).scan(with_baseline=False)
    if arguments.format == "json":
        sys.stdout.write(inventory.as_json(result))
    elif result.controllers:
        print(*inventory.table(result, style_for(sys.stdout)), sep="\n")
    else:
        print("No controller was found.")
    return report_unreadable(result)
