"""What a profile knows about the other projects' CRDs that a controller works with, such as Gateway API's."""

from collections.abc import Mapping

from ..namedtuples import NamedTuple
from .binary import Spelling, spelling_from
from .versioned import Spec, Versioned
from .versions import Version, parse_version


class Switch(NamedTuple):
    spelling: Spelling
    item: str = ""
    """If the flag takes a list, the item that turns the feature on."""


class Feature(NamedTuple):
    """With neither switches nor a condition, it is always on."""

    component: str
    """Empty for the one that speaks for the product."""
    switches: tuple[Switch, ...]
    """The first that is set decides."""
    condition: str
    """Over a chart's values, which turn it on too."""
    needs: Mapping[str, str]
    """The API version by CRD, of those that must be there."""
    uses: Mapping[str, str]
    """The same for those that may be absent, but must serve that version if they are not."""
    effect: str | None
    checks_once: bool
    """Whether it looks for them only when it starts, and then runs on without them."""
    oldest: Version | None
    newest: Version | None


def features_in(profile: Spec) -> list[Versioned[Feature]]:
    features = [Versioned(spec, _feature) for spec in profile.get("features", {}).values()]
    crds = profile.get("crds") or {}
    if any("uses" in each for each in (crds, *crds.get("versions", {}).values())):
        features.append(Versioned(crds, _short_form))
    return features


def _feature(spec: Spec) -> Feature:
    return Feature(
        component=spec.get("component", ""),
        switches=tuple(Switch(spelling_from(each), each.get("has", "")) for each in spec.get("switches", ())),
        condition=spec.get("if", ""),
        needs=spec.get("needs", {}),
        uses=spec.get("uses", {}),
        effect=spec.get("effect"),
        checks_once=spec.get("checksOnce", False),
        oldest=parse_version(spec.get("oldest", "")),
        newest=parse_version(spec.get("newest", "")),
    )


def _short_form(crds: Spec) -> Feature:
    switches = crds.get("usesIf") or []
    return _feature({"uses": crds.get("uses", {}), "switches": switches if isinstance(switches, list) else [switches]})
