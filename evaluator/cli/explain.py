"""opvitals explain"""

import sys
from argparse import Namespace

from ..errors import UserError, suggest
from ..report.explain import listing, page
from ..report.style import style_for
from ..rules.load import matching
from .job import pack_for


def run(arguments: Namespace) -> int:
    known = pack_for(arguments).known
    wanted, style = arguments.rule or "*", style_for(sys.stdout)
    rules = matching(wanted, known) or matching(f"*/{wanted}", known)
    if not rules:
        raise UserError(f"there is no rule {wanted}.{suggest(wanted, known) or ' `opvitals explain` lists them.'}")
    print(*(page(rules[0], style) if len(rules) == 1 else listing(rules, style)), sep="\n")
    return 0
