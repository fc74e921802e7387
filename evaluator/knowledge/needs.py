"""What a profile knows about the CRDs that one version of its product needs."""

from collections.abc import Mapping
from typing import NamedTuple

from .binary import Spelling, spelling_from
from .versioned import Spec
from .versions import Version, version

_NOTHING: Mapping[str, str] = {}


class Break(NamedTuple):
    controller: str
    """A range of versions."""
    crd: str
    mended: Version
    effect: str


class Needs(NamedTuple):
    own: Mapping[str, str] = _NOTHING
    """The API version that it uses, by CRD."""
    foreign: Mapping[str, str] = _NOTHING
    """The same for other projects' CRDs, which it reads when they are present."""
    foreign_if: tuple[Spelling, ...] = ()
    """The first of these switches that is set says whether it does."""
    breaks: tuple[Break, ...] = ()
    upgrade_with: str | None = None


def needs_from(spec: Spec) -> Needs:
    switches = spec.get("usesIf") or []
    return Needs(
        own=spec.get("needs", {}),
        foreign=spec.get("uses", {}),
        foreign_if=tuple(map(spelling_from, switches if isinstance(switches, list) else [switches])),
        breaks=tuple(
            Break(each["controller"], each["crd"], version(each["mended"]), each["effect"])
            for each in spec.get("breaks", [])
        ),
        upgrade_with=spec.get("upgradeWith"),
    )
