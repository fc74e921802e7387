"""Gathers the CRDs in view, and joins them to controllers, to exports and to custom resources."""

from collections.abc import Iterator
from typing import NamedTuple

from ...config import Config
from ...knowledge.catalogue import Catalogue
from ...knowledge.profile import Profile
from ...kube.manifest import CRD, REMOTE
from ...kube.release import Release
from ...sources.collect import Found
from ...sources.request import Request, Selection
from ..controller.copies import SOURCE_FOLDER
from ..fact import Subject
from .consumers import Consumers
from .delivery import NO_DELIVERY, Delivery, uses_argo_cd
from .drift import copy_subjects
from .groups import Groups
from .installation import Deployed, Installations
from .inventory import Crd, WrittenCrd, fetched_crds
from .listing import listing_subjects
from .order.subjects import order_subjects
from .overlaps import overlaps
from .oversize import application_subjects
from .pairing import Clusters
from .resources import exported_subjects, resource_subjects
from .unprofiled import PossibleSources, undated_crds


class Shipment(NamedTuple):
    """The controllers of one release or workload, and the CRDs that come with them."""

    deployed: list[Deployed]
    delivery: Delivery = NO_DELIVERY
    unprofiled: Release | None = None
    """The release, if nothing is known of its CRDs."""
    known: Release | None = None
    """The release, if its chart is known and not rendered."""


def crd_subjects(
    found: Found,
    shipments: list[Shipment],
    request: Request,
    selection: Selection,
    catalogue: Catalogue,
    config: Config,
) -> Iterator[Subject]:
    shared = list(_in_view(found, selection, catalogue))
    charts = [(each.known, each.delivery) for each in shipments if each.known]
    yield from order_subjects(found, shared, charts, catalogue, config)
    developed = _disown_if_developed_here(shared)
    shared += [crd for each in shipments if not each.deployed for crd in each.delivery.crds]
    every = shared + [crd for each in shipments if each.deployed for crd in each.delivery.crds]
    unshipped = [crd for each in shipments for crd in each.delivery.unshipped]
    clusters = Clusters(config, request.installed)
    sources = PossibleSources(found, shared)
    installations = Installations(shared, sources, clusters, config, uses_argo_cd(found))
    deployed = [one for each in shipments for one in each.deployed]
    bundled = [crd for each in shipments for crd in each.delivery.bundled]
    joined = list(installations.subjects(deployed))
    yield from overlaps(every + bundled, found.releases, clusters)
    yield from exported_subjects(every, clusters, installations.judged)
    for_resources = [crd for crd in every + bundled + unshipped if crd.profile not in developed]
    yield from resource_subjects(found.manifests, for_resources, clusters, selection)
    others = [crd for each in shipments for crd in (*each.delivery.bundled, *each.delivery.possible)]
    yield from application_subjects(every + others, found.releases, selection)
    yield from copy_subjects(found.crd_texts, selection)
    yield from listing_subjects(found.objects, found.crd_texts)
    yield from Groups(deployed, every, unshipped, clusters, catalogue).subjects(found.manifests)
    for each in shipments:
        if each.unprofiled:
            owner = each.deployed[0].controller.subject
            yield from undated_crds(each.unprofiled, owner, sources, config)
    yield from Consumers(every + bundled, found.releases, clusters, catalogue, config).joined(joined, deployed)


def _disown_if_developed_here(crds: list[Crd]) -> set[Profile]:
    """In an operator's own repository, its CRDs and samples lie between two releases, which no chart can date."""
    in_source = (crd for crd in crds if crd.manifest and f"/{SOURCE_FOLDER}/crd" in crd.place.path)
    developed = {crd.profile for crd in in_source if crd.profile and not crd.profile.crds}
    for crd in crds:
        if crd.manifest and crd.profile in developed:
            crd.profile = None
    return developed


def _in_view(found: Found, selection: Selection, catalogue: Catalogue) -> Iterator[Crd]:
    for manifest in found.manifests:
        if manifest.kind == REMOTE:
            yield from fetched_crds(manifest, catalogue)
        elif manifest.kind == CRD[1] and manifest.group == CRD[0]:
            is_in_chart = manifest.place.path in found.in_crds_folders
            yield WrittenCrd(manifest, catalogue, manifest.place.path in selection.exports, is_in_chart)
