"""What a comparison of two revisions gives."""

from typing import NamedTuple

from ..charts.expansion import Expansion
from ..facts.controller.build import Controller
from ..facts.fact import Subject
from ..kube.release import Release
from ..rules.judge import Finding
from ..scan import Result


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
    """Everything that the change may have touched. Some of it is the same on both sides."""

    controllers: list[ControllerPair]
    releases: list[ReleasePair]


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
    """It may cover only what the change can affect."""
    after: Result
    """The working tree's. Its findings are `brought` and `standing` together."""
    controllers: list[ControllerPair]
    releases: list[ReleasePair]
    brought: list[Finding]
    standing: list[Finding]
    cured: list[Finding]
    """Their locations are in the old revision."""
    remarks: list[Remark]

    @property
    def result(self) -> Result:
        """The working tree's, with only the findings that the change brought."""
        return self.after._replace(findings=self.brought)
