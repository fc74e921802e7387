"""Remarks that say the same of many charts, as one sentence."""

from ..kube.assumption import HEADINGS, Assumption
from .style import some

_FEWEST = 2


def in_full(remarks: list[Assumption]) -> list[str]:
    return [remark.text for remark in remarks]


def folded(remarks: list[Assumption], room: int) -> list[str]:
    sentences, left = [], remarks
    for heading in HEADINGS:
        names = sorted(remark.name for remark in left if remark.heading == heading)
        if len(names) >= _FEWEST:
            sentences.append(f"{heading}: {some(names, room - len(heading) - 3)}.")
            left = [remark for remark in left if remark.heading != heading]
    return sentences + in_full(left)
