"""Compares the CRDs that a controller meets with those of its own release."""

from collections.abc import Callable

from ...knowledge.profile import Profile, Spec
from ...knowledge.versions import Version, in_range, version
from ..fact import Fact, Facts
from .inventory import EVERY, FOLDER, Crd
from .pairing import Met

_NAMES = ("older", "newer", "missing", "unserved")


def skew_facts(met: Met, running: Version | None, doubt: str, profile: Profile | None, spec: Spec) -> Facts:
    """`spec` is the profile's `crds` at the running version; `doubt` says why that version is not certain."""
    if not met.crds:
        return {}
    if met.doubt or doubt or not running:
        undecided = Fact(unknown=met.doubt or doubt)
        return {f"crds.{name}": undecided for name in _NAMES} | ({} if met.doubt else _mixed(list(met.crds.values())))
    # A controller newer than its profile is compared as the newest one that is known.
    newest = max(profile.table.releases, default=running) if profile else running
    reference = min(running, newest) if running.series > newest.series else running
    own = profile.table.shipped(reference) if profile else {}
    # What an earlier release left behind is not this controller's concern.
    crds = [crd for crd in met.crds.values() if not own or crd.name in own or crd.name == EVERY]
    different = [
        crd
        for crd in crds
        if reference not in crd.releases and not (crd.name in own and crd.hash == own[crd.name].hash)
    ]
    breaks = [(crd, each) for each in spec.get("breaks", []) for crd in different if _hits(each, crd, running)]
    older = [crd for crd in different if crd.releases and max(crd.releases).series < reference.series]
    older += [crd for crd, _ in breaks if crd not in older]
    newer = [crd for crd in different if crd.releases and min(crd.releases).series > running.series]
    strangers = [crd for crd in different if not crd.releases]
    unknown = next((crd.doubt or f"{crd.name} matches no known release" for crd in strangers), "")
    needs = spec.get("needs", {})
    unserved = [crd for crd in crds if crd.versions and crd.name in needs and needs[crd.name] not in crd.served]
    is_complete = (
        any(crd.manifest and crd.state != FOLDER and not _is_rendered(crd) for crd in crds) and EVERY not in met.crds
    )
    missing = [name for name in needs if name not in met.crds] if is_complete else []
    chief = next(iter([*(crd for crd, _ in breaks), *unserved, *older, *newer, *met.crds.values()]))

    def lacks(crd: Crd) -> str:
        return f"{crd.name} in {needs[crd.name]}"

    return _mixed(crds) | {
        "crds.source": Fact(chief.source, chief.place),
        "crds.release": Fact(_span(older or newer or crds)),
        "crds.older": _listed(older, unknown=unknown),
        "crds.newer": _listed(newer),
        "crds.effect": Fact(breaks[0][1]["effect"] if breaks else None),
        "crds.unserved": _listed(unserved, lacks),
        "crds.missing": Fact(missing or None, chief.place),
    }


def _is_rendered(crd: Crd) -> bool:
    """A render without a CRD is no evidence that it is missing."""
    return bool(crd.place.document.helm_source)


def _hits(known_break: Spec, crd: Crd, running: Version) -> bool:
    is_stale = bool(crd.releases) and max(crd.releases) < version(known_break["mended"])
    return crd.name in (known_break["crd"], EVERY) and in_range(running, known_break["controller"]) and is_stale


def _listed(crds: list[Crd], describe: Callable[[Crd], str] | None = None, unknown: str = "") -> Fact:
    if not crds:
        return Fact(unknown=unknown)
    return Fact([describe(c) if describe else "all" if c.name == EVERY else c.name for c in crds], crds[0].place)


def _span(crds: list[Crd]) -> str | None:
    """The releases that all of them fit, or else the first one's."""
    known = [set(crd.releases) for crd in crds if crd.releases]
    releases = sorted(set.intersection(*known) or known[0]) if known else []
    return None if not releases else str(releases[0]) if len(releases) == 1 else f"{releases[0]} to {releases[-1]}"


def _mixed(crds: list[Crd]) -> Facts:
    known = [crd for crd in crds if crd.releases]
    if not known:
        return {}
    oldest, newest = min(known, key=lambda crd: max(crd.releases)), max(known, key=lambda crd: min(crd.releases))
    if max(oldest.releases).series >= min(newest.releases).series:
        return {}
    # A CRD that the newer release no longer ships, or ships unchanged, is not a mix.
    shipped = oldest.profile.table.shipped(min(newest.releases)) if oldest.profile else {}
    if shipped and (oldest.name not in shipped or shipped[oldest.name].hash == oldest.hash):
        return {}
    return {
        "crds.mixed_oldest": Fact(f"{oldest.name} is from {_span([oldest])}", oldest.place),
        "crds.mixed_newest": Fact(f"{newest.name} from {_span([newest])}", newest.place),
    }
