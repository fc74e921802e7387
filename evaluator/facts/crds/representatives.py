"""A product may run several controllers. One of them stands for each installation, so that CRDs are judged once."""

from ...knowledge.profile import Profile
from .shipment import Deployed

Product = Profile | frozenset[str]
"""Without a profile, the names that tie a workload to its CRDs."""


def representatives(members: list[Deployed], product: Product) -> list[Deployed]:
    """The first of each release, and of the written workloads that share a site and a version."""
    chosen: dict[object, Deployed] = {}
    for each in _candidates(members, product):
        controller = each.controller
        together = id(each.delivery) if controller.release else controller.running.version
        chosen.setdefault((each.site, together), each)
    return list(chosen.values())


def _candidates(members: list[Deployed], product: Product) -> list[Deployed]:
    """The best first."""
    if isinstance(product, Profile) and not product.crds:
        # Nothing says which workload of a learned chart needs the CRDs, so any will do if it has no controller.
        able = [each for each in members if _is_a_controller(each) or each.controller.release]
        return sorted(able, key=lambda each: not (_is_part_of(product, each) and _is_a_controller(each)))
    able = [each for each in members if _is_a_controller(each) and _needs_crds(each, product)]
    return sorted(able, key=_position_in_profile)


def _is_a_controller(deployed: Deployed) -> bool:
    return bool(deployed.controller.subject.fact("role").value == "controller")


def _is_part_of(profile: Profile, deployed: Deployed) -> bool:
    component = deployed.controller.component
    return bool(component and component.profile is profile)


def _needs_crds(deployed: Deployed, product: Product) -> bool:
    component = deployed.controller.component
    needed_by = product.crds.needed_by if isinstance(product, Profile) and product.crds else None
    return not component or needed_by is None or component.name in needed_by


def _position_in_profile(deployed: Deployed) -> int:
    component = deployed.controller.component
    names = list(component.profile.components) if component else []
    return names.index(component.name) if component and component.name in names else len(names)
