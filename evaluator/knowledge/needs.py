"""What a profile knows about the CRDs that one version of its product needs."""

from collections.abc import Mapping

from ..namedtuples import NamedTuple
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
    breaks: tuple[Break, ...] = ()
    upgrade_with: str | None = None
    unlisted: tuple[str, ...] = ()
    """The API groups that upstream's kustomization of the CRDs leaves out."""


def needs_from(spec: Spec) -> Needs:
    return Needs(
        own=spec.get("needs", {}),
        breaks=tuple(
            Break(each["controller"], each["crd"], version(each["mended"]), each["effect"])
            for each in spec.get("breaks", [])
        ),
        upgrade_with=spec.get("upgradeWith"),
        unlisted=tuple(spec.get("unlisted", ())),
    )
