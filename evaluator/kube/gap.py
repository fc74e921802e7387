"""What a stage met and could not look into."""

from ..namedtuples import NamedTuple
from ..syntax.document import Location, Place
from .site import Site

RELEASE = "release"
WORKLOAD = "workload"
REMOTE_BASE = "remote-base"
SUBSCRIPTION = "subscription"
PACKAGE = "package"
FILE = "file"
# Remedies that several stages give. NAME stands for the thing's name.
RENDER = "pass --render"
LEARN = "fetch the chart with `helm pull`, and run `opvitals learn NAME-*.tgz`"
SAY_IT_HOLDS_NONE = "configure `controllers: [{match: NAME, controller: false}]` if it holds no controller"
LEARN_OR_SAY = f"{LEARN}; or {SAY_IT_HOLDS_NONE}"


def naming(remedy: str, name: str) -> str:
    return remedy.replace("NAME", name)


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
    """The command or the line of configuration that closes the gap, as a clause in which NAME stands for the name."""
