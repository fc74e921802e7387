"""What can bear on a report. The rest is left unread, which is most of the workloads when one file has changed."""

import os

from ..knowledge.catalogue import Catalogue
from ..kube.images import split_image
from ..kube.index import Index
from ..kube.manifest import CRD, POD, REMOTE, Manifest
from ..patterns import regex
from ..sources.collect import Found
from ..sources.request import Selection
from .controller.copies import SOURCE_FOLDER
from .controller.surroundings import CONSULTED
from .crds.shipment import Shipment
from .crds.unprofiled import owners

_LOCK_NAME = regex(r"(elect|leader|lease|lock)[\w-]*(id|name)\b|--config\b")


def with_a_bearing(
    workloads: list[Manifest], selection: Selection, index: Index, catalogue: Catalogue
) -> list[Manifest]:
    if any(selection.involves(each.files) for kind in CONSULTED for each in index.of_kind(kind)):
        return workloads
    crd_owners = {owner for crd in index.of_kind(CRD[1]) for owner in owners(crd)}

    def may_meet_crds(workload: Manifest) -> bool:
        if any(catalogue.with_image(split_image(image).repository) for image in _images(workload)):
            return True
        return bool(crd_owners) and not crd_owners.isdisjoint(owners(workload))

    def may_have_copies(workload: Manifest) -> bool:
        return f"{os.sep}{SOURCE_FOLDER}{os.sep}" in workload.place.path

    return [
        each
        for each in workloads
        if selection.involves(each.files) or may_have_copies(each) or may_meet_crds(each) or _may_name_a_lock(each)
    ]


def may_involve_crds(found: Found, shipments: list[Shipment], selection: Selection, catalogue: Catalogue) -> bool:
    """False only if none of the joins in crds/ could give a subject. A new join that needs no CRD adds its case."""
    if found.releases or found.objects.of_kind(CRD[1]) or found.objects.of_kind(REMOTE):
        return True
    if any(each.unprofiled or each.known for each in shipments):
        return True
    controllers = (one.controller for each in shipments for one in each.deployed)
    if any(each.bound or (each.component and each.component.profile.crds) for each in controllers):
        return True
    if has_crd_sources(selection):
        return True
    return any(catalogue.regrouping(*kind) for kind in {(each.group, each.kind) for each in found.manifests})


def has_crd_sources(selection: Selection) -> bool:
    """As an operator's own repository has."""
    return any(f"/{SOURCE_FOLDER}/crd" in path for path in selection.read)


def _may_name_a_lock(workload: Manifest) -> bool:
    settings = [each.get(key) for each in _listed(workload, "containers") for key in ("command", "args", "env")]
    return bool(_LOCK_NAME.search(str(settings).lower()))


def _images(workload: Manifest) -> list[str]:
    return [str(each.get("image")) for key in ("containers", "initContainers") for each in _listed(workload, key)]


def _listed(workload: Manifest, key: str) -> list[dict[str, object]]:
    """One of the pod's lists of containers, as plain data."""
    containers = workload.body.glance(*POD, key)
    return [each for each in containers if isinstance(each, dict)] if isinstance(containers, list) else []
