"""A controller and its CRDs are often bumped in two pull requests. The first is blocked only if it does harm."""

from ...facts.fact import Subject
from ...rules.basis import as_note
from ...rules.judge import Finding
from ..counterparts import Counterparts

_MORE_THAN_ROUTINE = ("crds.effect", "crds.unserved", "crds.own", "crds.exported")


def lowered_if_routine(finding: Finding, counterparts: Counterparts) -> Finding:
    is_on_skew = finding.level == "warning" and "crds.release" in finding.measures
    if is_on_skew and all(_merely_differ(each, counterparts) for each in finding.subjects):
        return as_note(finding)
    return finding


def _merely_differ(installation: Subject, counterparts: Counterparts) -> bool:
    """Whether the change raises the controller's version, and this needs nothing more of the CRDs."""
    old, new = counterparts.earlier_self(installation), counterparts.controller_of(installation)
    if not old or not new or any(installation.fact(name).value for name in _MORE_THAN_ROUTINE):
        return False
    was, running = old.running.version, new.running.version
    if not was or not running or running <= was:
        return False
    crds = new.component.profile.crds if new.component else None
    return not crds or crds.at(running).own.items() <= crds.at(was).own.items()
