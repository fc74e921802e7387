"""What a bump does to the CRDs of a cluster that holds those of the old revision."""

from collections.abc import Iterator

from ...charts.identify import exact_version
from ...facts.crds.delivery import delivery
from ...facts.crds.features import demands_of
from ...facts.crds.skew import beyond_profile
from ...facts.fact import NOT_APPLICABLE, Fact, Facts, Subject
from ...knowledge.releases import Crds
from ...knowledge.versions import Version, in_range
from ...kube.release import HELM
from ...scan import Seen
from ...sources.flux.references import FLUX
from . import differences
from .bump import Bump, Pinned
from .differences import Served
from .resources import stranded

_CARRIED_OVER = ("crds.installs", "crds.switch", "crds.in_folder")


def crd_facts(bump: Bump, before: Seen, after: Seen) -> Facts:
    old, new = bump.old.crds, bump.new.crds
    installation = _installation(bump.new, after)
    # An export says what the cluster really holds, and the rules for a single scan judge by that.
    if not old or not new or not bump.new.bound.layout.crds or _says(installation, "crds.exported"):
        return {}
    delivered = delivery(bump.new.bound).facts
    facts = {name: delivered[name] for name in _CARRIED_OVER}
    if _applies_them(bump.new):
        return facts | (_dropped(bump, old, new, after) if _applies_them(bump.old) else {})
    is_ahead = _says(_installation(bump.old, before), "crds.newer")
    if bump.is_downgrade or is_ahead or not installation or _has_an_applying_twin(bump.new, after):
        return {}
    return facts | {"crds.left": _left(bump.new, delivered, installation)} | _lacking(bump, old, new, delivered, after)


def _installations(pinned: Pinned, seen: Seen) -> Iterator[Subject]:
    owners = {id(each.container) for each in pinned.controllers}
    return (each for each in seen.subjects if each.kind == "installation" and id(each.owner) in owners)


def _installation(pinned: Pinned, seen: Seen) -> Subject | None:
    return next(_installations(pinned, seen), None)


def _says(installation: Subject | None, name: str) -> bool:
    return bool(installation and installation.fact(name).value)


def _applies_them(pinned: Pinned) -> bool:
    """For certain, which a chart's own job that may upgrade them is not."""
    spec, installs = pinned.bound.layout.crds, delivery(pinned.bound).facts.get("crds.installs", NOT_APPLICABLE)
    if not spec or not installs.value or installs.unknown:
        return False
    return not spec.in_folder or pinned.bound.release.crds.upgrades.truthy


def _has_an_applying_twin(pinned: Pinned, seen: Seen) -> bool:
    """A helmfile often only starts a cluster, in which another deployer then takes the same release over."""
    release = pinned.bound.release
    twins = (each for each in seen.found.releases if each.chart == release.chart and each.crds.upgrades.truthy)
    return release.deployer == HELM and any(exact_version(each) == pinned.version for each in twins)


def _left(pinned: Pinned, delivered: Facts, installation: Subject) -> Fact:
    """Whether nothing in view applies the CRDs."""
    spec, elsewhere = pinned.bound.layout.crds, installation.fact("crds.elsewhere")
    by_a_job = bool(spec and spec.upgraded_if and pinned.bound.values.likely(spec.upgraded_if))
    if elsewhere.value or by_a_job:
        return Fact(False)
    deciding = (delivered["crds.installs"], delivered["crds.upgrades"], elsewhere)
    return Fact(True, unknown=next((fact.unknown for fact in deciding if fact.unknown), ""))


def _lacking(bump: Bump, old: Crds, new: Crds, delivered: Facts, seen: Seen) -> Facts:
    bound, table = bump.new.bound, bump.new.bound.chart.table
    # Unless it is told to skip them, Flux creates the CRDs that are new, though it updates none.
    creates = bound.release.deployer == FLUX and delivered["crds.in_folder"].value and delivered["crds.installs"].value
    held = {**new, **old} if creates and delivered["crds.policy"].value != "Skip" else old
    fields = table.added_fields(bump.old.version, bump.new.version)
    facts = {
        "crds.older": Fact(differences.altered(new, old) or None),
        "crds.absent": Fact(differences.crds_beyond(new, held) or None),
        "crds.stranded": stranded(bound.release, seen.found, new, held, fields),
    }
    foreign = _needed_of_bundled(bump, held, seen)
    if bound.chart.profile.crds:
        facts |= _needed(bump, held)
        return facts | {"crds.needed": Fact([*(facts.get("crds.needed", Fact()).value or ()), *foreign] or None)}
    facts["crds.needed"] = Fact(foreign or None)
    stored = (each for each in differences.versions_beyond(new, held) if each.version == new[each.crd].storage)
    return facts | {"crds.moved": Fact([str(e) for e in stored if table.watches(bump.new.version, e.crd)] or None)}


def _needed(bump: Bump, held: Crds) -> Facts:
    """By the profile, and only what the controller did not need before."""
    profile, shipped = bump.new.bound.chart.profile, bump.old.bound.app_version
    assert profile.crds
    was, running = (_running(each) for each in (bump.old, bump.new))
    if not running or not was or not shipped or beyond_profile(running, profile) or beyond_profile(was, profile):
        return {}
    needs, had = profile.crds.at(running), profile.crds.at(was)
    wanted = [Served(*each) for each in needs.own.items() if each not in had.own.items()]
    unmet = [each for each in wanted if each.crd not in held or each.version not in held[each.crd].served]
    breaks = (each for each in needs.breaks if in_range(running, each.controller))
    met_now = (each for each in breaks if not in_range(was, each.controller))
    return {
        "crds.needed": Fact(list(map(str, unmet)) or None),
        "crds.effect": Fact(next((each.effect for each in met_now if shipped < each.mended), None)),
        "crds.upgrade_with": Fact(needs.upgrade_with),
    }


def _needed_of_bundled(bump: Bump, held: Crds, seen: Seen) -> list[str]:
    """What the controller newly needs of another project's CRDs, if only the chart has brought those."""
    groups = {name.partition(".")[2] for name, crd in bump.old.crds.items() if crd.bundled_from}
    joined = _installations(bump.new, seen)
    if not delivery(bump.old.bound).bundled or any(_says(each, "crds.foreign_given") for each in joined):
        return []
    had = {str(demand) for each in bump.old.controllers for demand in demands_of(each)}
    demands = (demand for each in bump.new.controllers for demand in demands_of(each))
    new = (each for each in demands if each.is_needed and not each.doubt and str(each) not in had)
    unmet = (each for each in new if each.crd not in held or each.version not in held[each.crd].served)
    return list(dict.fromkeys(str(each) for each in unmet if each.crd.partition(".")[2] in groups))


def _running(pinned: Pinned) -> Version | None:
    profile = pinned.bound.chart.profile
    own = (each for each in pinned.controllers if each.component and each.component.profile is profile)
    return next((each.running.version for each in own if not each.running.doubt), None)


def _dropped(bump: Bump, old: Crds, new: Crds, seen: Seen) -> Facts:
    bound = bump.new.bound
    fields = bound.chart.table.added_fields(bump.new.version, bump.old.version)
    fields = {name: fields[name] for name in differences.altered(old, new) if name in fields}
    gone = [*map(str, differences.versions_beyond(old, new))]
    for name, paths in fields.items():
        without_version = sorted(path.partition(".")[2] for path in paths)
        gone += (f"{path} of {old[name].kind}" for path in without_version if path.startswith("spec."))
    # A CRD that leaves a chart may have moved to another, or be kept.
    offered = {name: crd for name, crd in old.items() if name in new}
    # The rules for a single scan judge the API versions of resources.
    offered = {name: crd._replace(served=new[name].served) for name, crd in offered.items()}
    return {
        "crds.dropped_storage": Fact(list(map(str, differences.storage_dropped(old, new))) or None),
        "crds.dropped": Fact(list(dict.fromkeys(gone)) or None),
        "crds.stranded": stranded(bound.release, seen.found, offered, new, fields),
    }
