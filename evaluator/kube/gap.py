"""What a stage met and could not look into."""

from typing import NamedTuple

from ..syntax.document import Location, Place


class Gap(NamedTuple):
    """Something that is deployed, named or malformed, and was not judged. It counts as an undecided check."""

    reason: str
    place: Place | Location
    files: frozenset[str] = frozenset()
    """The other files that are part of it."""
    is_broken: bool = False
    """The reference to it is at fault, which is a finding too."""
    unrendered: str = ""
    """The chart on disk that Helm could show."""
