"""Remarks that say the same of many charts, as one sentence."""

from ..patterns import regex
from .style import some

_FEWEST = 2
_KINDS = {
    "Newer than their profiles, and judged as the newest known": regex(
        r"(?:The chart )?(.+) is newer than its profile, and was judged as \S+"
    ),
    "Taken for mirrors of upstream's charts": regex(r"The chart (\S+) from .+ was taken for a mirror of upstream's\."),
    "Judged at an assumed version": regex(r"Assumed version \S+ of the chart (\S+); .+"),
    "Without a profile, so judged only by what their values write": regex(
        r"(?:No profile covers the chart|The chart) ([^\s,]+).*, so only what its values write was judged\..*"
    ),
}
"""What each pattern captures is the name that is listed."""


def folded(remarks: list[str], room: int) -> list[str]:
    sentences, left = [], remarks
    for title, pattern in _KINDS.items():
        names = {remark: match[1] for remark in left if (match := pattern.fullmatch(remark))}
        if len(names) >= _FEWEST:
            sentences.append(f"{title}: {some(sorted(names.values()), room - len(title) - 3)}.")
            left = [remark for remark in left if remark not in names]
    return sentences + left
