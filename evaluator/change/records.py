"""What a comparison of two revisions gives."""

from ..charts.expansion import Expansion
from ..config import Config
from ..coverage import Entry
from ..facts.controller.build import Controller
from ..facts.fact import Subject
from ..files.tree import FileTree
from ..knowledge.catalogue import Catalogue
from ..kube.release import Release
from ..namedtuples import NamedTuple
from ..rules.judge import Doubt, Finding
from ..scan import Result, Seen

# What a change did to a finding, in SARIF's words.
NEW = "new"
WORSE = "updated"
UNCHANGED = "unchanged"


class Earlier(NamedTuple):
    """The old revision."""

    result: Result
    tree: FileTree
    files: frozenset[str]
    """Those that the change added, edited or deleted, of the kinds that a scan reads."""
    moved: dict[str, str]
    """For each file that was moved and not edited, where it was."""


class ControllerPair(NamedTuple):
    """One controller in one deployment. `before` is None if the change added it, and `after` if it removed it."""

    before: Controller | None
    after: Controller | None
    clusters: tuple[str, ...]
    """Their names today, as far as the files or the configuration give them."""


class ReleaseState(NamedTuple):
    """A release in one revision."""

    release: Release
    expansion: Expansion | None
    """None if its chart is not known, or holds no controller."""
    controllers: list[Controller]


class ReleasePair(NamedTuple):
    before: ReleaseState | None
    after: ReleaseState | None
    clusters: tuple[str, ...]


class Pairs(NamedTuple):
    """Much of it is the same on both sides."""

    controllers: list[ControllerPair]
    releases: list[ReleasePair]


class Sides(NamedTuple):
    """What a source of additions may look at."""

    before: Seen
    after: Seen
    pairs: Pairs
    catalogue: Catalogue
    config: Config


class Remark(NamedTuple):
    """Something that a reviewer would want to know about a release, and that is no finding."""

    release: ReleasePair
    text: str


class Additions(NamedTuple):
    """What only the two revisions together show."""

    subjects: list[Subject]
    """Rules judge them with the rest of the working tree. Their places and files are in the working tree."""
    remarks: list[Remark]


class Change(NamedTuple):
    ref: str
    """As the user gave it."""
    commit: str
    """What the working tree was compared with. Empty before a first commit."""
    files: list[str]
    """Those that were added, edited or deleted, of the kinds that a scan reads."""
    before: Result
    after: Result
    """The working tree's. Its findings are `brought` and `standing` together."""
    controllers: list[ControllerPair]
    releases: list[ReleasePair]
    brought: list[Finding]
    standing: list[Finding]
    cured: list[Finding]
    """Their locations are in the old revision."""
    remarks: list[Remark]
    worsened: list[Finding]
    """Those of `brought` that were there in a milder form."""
    gaps: list[Entry]
    """The gaps in the coverage that the change opened."""
    doubts: list[Doubt]
    """The checks that it left undecided."""
    is_narrowed: bool = False
    """Whether all of this covers only what the changed files have a part in."""

    @property
    def result(self) -> Result:
        """The working tree's, with only the findings that the change brought."""
        return self.after._replace(findings=self.brought)

    def states(self) -> dict[int, str]:
        """What the change did to each of the working tree's findings, by its id()."""
        groups = ((self.standing, UNCHANGED), (self.brought, NEW), (self.worsened, WORSE))
        return {id(finding): state for findings, state in groups for finding in findings}

    @property
    def is_complete(self) -> bool:
        """Whether all that the change did was judged."""
        return not self.gaps and not self.doubts
