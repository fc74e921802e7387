"""What a scan had to assume. Reports call these remarks."""

from ..namedtuples import NamedTuple

NEWER = "Newer than their profiles, and judged as the newest known"
MIRRORED = "Taken for mirrors of upstream's charts"
UNPINNED = "Judged at an assumed version"
UNPROFILED = "Without a profile, so judged only by what their values write"
HEADINGS = (NEWER, MIRRORED, UNPINNED, UNPROFILED)


class Assumption(NamedTuple):
    text: str
    heading: str = ""
    """A short report lists those with one heading in one sentence."""
    name: str = ""
    """What stands for it in that list."""
