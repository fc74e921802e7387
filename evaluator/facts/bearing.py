"""Which workloads can bear on a report. The others are left unread, which is most of them when one file has changed."""

import os

from ..knowledge.catalogue import Catalogue
from ..kube.images import split_image
from ..kube.index import Index
from ..kube.manifest import CRD, POD, Manifest
from ..patterns import regex
from ..sources.request import Selection
from .controller.copies import SOURCE_FOLDER
from .controller.surroundings import CONSULTED
from .crds.unprofiled import owners

_LOCK_NAME = regex(r"(?i)(elect|leader|lease|lock)[\w-]*(id|name)\b|--config\b")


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


def _may_name_a_lock(workload: Manifest) -> bool:
    containers = workload.body.glance(*POD, "containers")
    listed = [each for each in containers if isinstance(each, dict)] if isinstance(containers, list) else []
    return any(_LOCK_NAME.search(str(each.get(key, ""))) for each in listed for key in ("command", "args", "env"))


def _images(workload: Manifest) -> list[str]:
    lists = (workload.body.glance(*POD, key) for key in ("containers", "initContainers"))
    containers = (each for listed in lists if isinstance(listed, list) for each in listed)
    return [str(each.get("image")) for each in containers if isinstance(each, dict)]
