"""What a stage met and could not look into."""

from typing import NamedTuple

from ..syntax.document import Location, Place
from .site import Site


class Thing(NamedTuple):
    """Something that is deployed and may hold a controller. The coverage lists it by this kind and name."""

    kind: str
    """Such as `subscription`, `remote-base` or `module`."""
    name: str
    site: Site | None = None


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
    thing: Thing | None = None
    """What was not judged, if that is more than a file or a reference."""
    remedy: str = ""
    """The command or the line of configuration that closes the gap, as a clause without a full stop."""
