"""Compares the CRDs that a controller meets with those of its own release."""

from collections.abc import Callable

from ...knowledge.needs import Break, Needs
from ...knowledge.profile import Profile
from ...knowledge.versions import Version, in_range
from ...namedtuples import NamedTuple
from ..fact import Fact, Facts
from .crd import EVERY, FOLDER, Crd
from .dating import table_of
from .pairing import Met

_NAMES = ("older", "newer", "missing", "unserved")


class _Broken(NamedTuple):
    """A CRD that a known break applies to."""

    crd: Crd
    effect: str


def beyond_profile(running: Version | None, profile: Profile | None) -> str:
    """Why the profile cannot say what this release needs; empty if it can."""
    if not running or not profile:
        return ""
    if profile.crds and profile.oldest and running < profile.oldest:
        return f"{profile.title} {running} is older than its profile"
    if profile.crds and profile.newest and running.series > profile.newest.series:
        return f"{profile.title} {running} is newer than its profile"
    return ""


def skew_facts(met: Met, running: Version | None, doubt: str, profile: Profile | None, needs: Needs) -> Facts:
    """`doubt` says why the running version is not certain."""
    if not met.crds:
        return {}
    if met.doubt or doubt or not running:
        undecided = Fact(unknown=met.doubt or doubt, applies=bool(met.doubt or doubt))
        return {f"crds.{name}": undecided for name in _NAMES} | mixed_facts(met)
    own = table_of(profile).shipped(running) if profile else {}
    # What an earlier release left behind is not this controller's concern.
    crds = [crd for crd in met.crds.values() if not own or crd.name in own or crd.name == EVERY]
    different = [crd for crd in crds if running not in crd.releases]
    different = [crd for crd in different if crd.name not in own or crd.hash != own[crd.name].hash]
    if beyond := beyond_profile(running, profile):
        is_same_series = all(any(each.series == running.series for each in crd.releases) for crd in different)
        facts = {f"crds.{name}": Fact(unknown=beyond) for name in _NAMES}
        if is_same_series:
            facts |= {"crds.older": Fact(), "crds.newer": Fact()}
        return facts | mixed_facts(met)
    return _mixed(crds) | _compared(met, crds, different, running, needs)


def _compared(met: Met, crds: list[Crd], different: list[Crd], running: Version, needs: Needs) -> Facts:
    """`crds` are those of `met` that concern the controller, and `different` those that are not as in its release."""
    breaks = [_Broken(crd, each.effect) for each in needs.breaks for crd in different if _hits(each, crd, running)]
    broken = [each.crd for each in breaks]
    older = [crd for crd in different if crd.releases and max(crd.releases).series < running.series]
    older += [crd for crd in broken if crd not in older]
    newer = [crd for crd in different if crd.releases and min(crd.releases).series > running.series]
    strangers = [crd for crd in different if not crd.releases]
    unknown = next((crd.doubt or f"{crd.name} matches no known release" for crd in strangers), "")
    unserved = [c for c in crds if c.versions and c.name in needs.own and needs.own[c.name] not in c.served]
    is_complete = EVERY not in met.crds and any(c.manifest and c.state != FOLDER and not _is_rendered(c) for c in crds)
    missing = [name for name in needs.own if name not in met.crds] if is_complete else []
    chief = [*broken, *unserved, *older, *newer, *met.crds.values()][0]
    return {
        "crds.source": Fact(chief.source, chief.place),
        "crds.release": Fact(_span(older or newer or crds)),
        "crds.older": _listed(older, unknown=unknown),
        "crds.newer": _listed(newer),
        "crds.effect": Fact(breaks[0].effect if breaks else None),
        "crds.unserved": _listed(unserved, lambda crd: f"{crd.name} in {needs.own[crd.name]}"),
        "crds.missing": Fact(missing or None, chief.place, applies=is_complete),
    }


def mixed_facts(met: Met) -> Facts:
    return {} if met.doubt else _mixed(list(met.crds.values()))


def _is_rendered(crd: Crd) -> bool:
    """A render without a CRD is no evidence that it is missing."""
    return bool(crd.place.document.helm_source)


def _hits(known_break: Break, crd: Crd, running: Version) -> bool:
    is_stale = bool(crd.releases) and max(crd.releases) < known_break.mended
    return crd.name in (known_break.crd, EVERY) and in_range(running, known_break.controller) and is_stale


def _name(crd: Crd) -> str:
    return "all" if crd.name == EVERY else crd.name


def _listed(crds: list[Crd], describe: Callable[[Crd], str] = _name, unknown: str = "") -> Fact:
    if not crds:
        return Fact(unknown=unknown)
    return Fact([describe(crd) for crd in crds], crds[0].place)


def _span(crds: list[Crd]) -> str | None:
    """The releases that all of them fit, or else the first one's."""
    known = [set(crd.releases) for crd in crds if crd.releases]
    if not known:
        return None
    releases = sorted(set.intersection(*known) or known[0])
    return str(releases[0]) if len(releases) == 1 else f"{releases[0]} to {releases[-1]}"


def _mixed(crds: list[Crd]) -> Facts:
    known = [crd for crd in crds if crd.releases]
    if not known:
        return {}
    oldest, newest = min(known, key=lambda crd: max(crd.releases)), max(known, key=lambda crd: min(crd.releases))
    if max(oldest.releases).series >= min(newest.releases).series:
        return {"crds.mixed_oldest": Fact()}
    # A CRD that the newer release no longer ships, or ships unchanged, is not a mix.
    shipped = table_of(oldest.profile).shipped(min(newest.releases)) if oldest.profile else {}
    if shipped and (oldest.name not in shipped or shipped[oldest.name].hash == oldest.hash):
        return {"crds.mixed_oldest": Fact()}
    return {
        "crds.mixed_oldest": Fact(f"{oldest.name} is from {_span([oldest])}", oldest.place),
        "crds.mixed_newest": Fact(f"{newest.name} from {_span([newest])}", newest.place),
    }
