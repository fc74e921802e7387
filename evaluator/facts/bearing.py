"""What can bear on a report. The rest is left unread, which is most of the workloads when one file has changed."""

import os
from functools import cache

from ..knowledge.catalogue import Catalogue
from ..kube.images import split_image
from ..kube.index import Index
from ..kube.manifest import CRD, POD, REMOTE, Manifest
from ..patterns import regex
from ..sources.collect import Found
from ..sources.request import Selection
from ..tree.node import Node
from .controller.copies import SOURCE_FOLDER
from .controller.surroundings import CONSULTED
from .crds.shipment import Shipment
from .crds.unprofiled import owners

# A lock's name, or a ConfigMap that may hold one. Several patterns that start with a word are quicker than one for all.
_LOCK_SIGNS = [
    *(regex(rf"{word}[\w.-]*(id|name)\b") for word in ("elect", "lea(der|se)", "lock")),
    regex(r"-config(?<![\w.]-config)\b"),
    regex("'configmapref'"),
]


def with_a_bearing(
    workloads: list[Manifest], selection: Selection, index: Index, catalogue: Catalogue, has_a_lock: bool
) -> list[Manifest]:
    """`has_a_lock` tells whether a controller that is reported on takes one, and so may have a rival."""
    if any(selection.involves(each.files) for kind in CONSULTED for each in index.of_kind(kind)):
        return workloads
    crd_owners = _crd_owners(workloads, selection, index)

    @cache
    def shows_a_sign(body: Node) -> bool:
        """Of a product or of a lock. Overlays share the bodies of their workloads."""
        containers = _listed(body, "containers")
        images = (str(each.get("image")) for each in (*containers, *_listed(body, "initContainers")))
        is_a_product = any(catalogue.with_image(split_image(image).repository) for image in images)
        return is_a_product or (has_a_lock and _may_name_a_lock(containers))

    def may_own_crds(workload: Manifest) -> bool:
        return bool(crd_owners) and not crd_owners.isdisjoint(owners(workload))

    def may_have_copies(workload: Manifest) -> bool:
        return f"{os.sep}{SOURCE_FOLDER}{os.sep}" in workload.place.path

    return [
        each
        for each in workloads
        if selection.involves(each.files) or may_have_copies(each) or shows_a_sign(each.body) or may_own_crds(each)
    ]


def _crd_owners(workloads: list[Manifest], selection: Selection, index: Index) -> set[str]:
    """Without those whose workloads and CRDs are all left out of the report."""
    crds = index.of_kind(CRD[1])
    of_crds = {owner for crd in crds for owner in owners(crd)}
    if not of_crds or any(selection.involves(crd.files) for crd in crds):
        return of_crds
    return of_crds & {owner for each in workloads if selection.involves(each.files) for owner in owners(each)}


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


def _may_name_a_lock(containers: list[dict[str, object]]) -> bool:
    settings = str([each.get(key) for each in containers for key in ("command", "args", "env", "envFrom")]).lower()
    return any(sign.search(settings) for sign in _LOCK_SIGNS)


def _listed(workload: Node, key: str) -> list[dict[str, object]]:
    """One of the pod's lists of containers, as plain data."""
    containers = workload.glance(*POD, key)
    return [each for each in containers if isinstance(each, dict)] if isinstance(containers, list) else []
