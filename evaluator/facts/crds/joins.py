"""Gathers the CRDs in view, and joins them to controllers, to exports and to custom resources."""

from collections.abc import Iterator

from ...config import Config
from ...knowledge.catalogue import Catalogue
from ...knowledge.profile import Profile
from ...kube.manifest import CRD, REMOTE
from ...namedtuples import NamedTuple
from ...sources.collect import Found
from ...sources.request import Request, Selection
from ..bearing import has_crd_sources
from ..controller.copies import SOURCE_FOLDER
from ..fact import Subject
from .consumers import Consumers
from .crd import Crd
from .delivery import uses_argo_cd
from .fetched import fetched_crds
from .groups import Groups
from .installation import Installations
from .pairing import Clusters
from .resources import resource_subjects
from .shipment import Shipment
from .unprofiled import PossibleSources, undated_crds
from .written import WrittenCrd


class _InView(NamedTuple):
    """The CRDs, by how they come. `Delivery` explains the last three."""

    shared: list[Crd]
    """Those that come with no controller: from files, addresses and charts of CRDs alone."""
    own: list[Crd]
    """Those, and what each controller's chart brings of its own product."""
    bundled: list[Crd]
    unshipped: list[Crd]
    possible: list[Crd]

    @property
    def brought(self) -> list[Crd]:
        return self.own + self.bundled


class Standing(NamedTuple):
    """What is the same whichever files are reported on."""

    outside_charts: list[Crd]
    early_resources: list[Subject]
    developed_here: set[Profile]


def standing_in(
    found: Found, shipments: list[Shipment], selection: Selection, catalogue: Catalogue, config: Config
) -> Standing:
    outside_charts = list(_outside_charts(found, selection, catalogue))
    early_resources: list[Subject] = []
    if outside_charts or found.releases:
        from .order.subjects import order_subjects

        charts = [(each.known, each.delivery) for each in shipments if each.known]
        early_resources += order_subjects(found, outside_charts, charts, catalogue, config)
    return Standing(outside_charts, early_resources, _disown_if_developed_here(outside_charts))


def crd_subjects(
    standing: Standing,
    found: Found,
    shipments: list[Shipment],
    request: Request,
    selection: Selection,
    catalogue: Catalogue,
    config: Config,
) -> Iterator[Subject]:
    yield from standing.early_resources
    crds = _in_view(standing.outside_charts, shipments)
    deployed = [one for each in shipments for one in each.deployed]
    clusters = Clusters(config, request.installed)
    sources = PossibleSources(found, crds.shared)
    installations = Installations(crds.shared, sources, clusters, config, uses_argo_cd(found))
    paired = list(installations.subjects(deployed))

    if any(crds):
        from .exports import exported_subjects
        from .listing import listing_subjects
        from .overlaps import overlap_subjects
        from .oversize import application_subjects

        yield from overlap_subjects(crds.brought, found.releases, clusters)
        yield from exported_subjects(crds.own, clusters, installations.judged)
        datable = [crd for crd in crds.brought + crds.unshipped if crd.profile not in standing.developed_here]
        yield from resource_subjects(found.manifests, datable, clusters, selection)
        yield from application_subjects(crds.brought + crds.possible, found.releases, selection)
        yield from listing_subjects(found.objects, found.crd_texts)
    if has_crd_sources(selection):
        from .drift import copy_subjects

        yield from copy_subjects(found.crd_texts, selection)
    yield from Groups(deployed, crds.own, crds.unshipped, clusters, catalogue).subjects(found.manifests)
    yield from _unprofiled_installations(shipments, sources, config)
    yield from Consumers(crds.brought, found.releases, clusters, catalogue, config).joined(paired, deployed)


def _in_view(outside_charts: list[Crd], shipments: list[Shipment]) -> _InView:
    shared = outside_charts + [crd for each in shipments if not each.deployed for crd in each.delivery.crds]
    return _InView(
        shared=shared,
        own=shared + [crd for each in shipments if each.deployed for crd in each.delivery.crds],
        bundled=[crd for each in shipments for crd in each.delivery.bundled],
        unshipped=[crd for each in shipments for crd in each.delivery.unshipped],
        possible=[crd for each in shipments for crd in each.delivery.possible],
    )


def _unprofiled_installations(shipments: list[Shipment], sources: PossibleSources, config: Config) -> Iterator[Subject]:
    for each in shipments:
        if each.unprofiled:
            yield from undated_crds(each.unprofiled, each.deployed[0].controller.subject, sources, config)


def _disown_if_developed_here(crds: list[Crd]) -> set[Profile]:
    """Takes the product away from the CRDs of an operator whose repository this is, and returns such products.

    Its CRDs and samples lie between two releases, which no chart can date.
    """
    in_source = (crd for crd in crds if crd.manifest and f"/{SOURCE_FOLDER}/crd" in crd.place.path)
    developed = {crd.profile for crd in in_source if crd.profile and not crd.profile.crds}
    for crd in crds:
        if crd.manifest and crd.profile in developed:
            crd.profile = None
    return developed


def _outside_charts(found: Found, selection: Selection, catalogue: Catalogue) -> Iterator[Crd]:
    for manifest in found.manifests:
        if manifest.kind == REMOTE:
            yield from fetched_crds(manifest, catalogue)
        elif manifest.kind == CRD[1] and manifest.group == CRD[0]:
            is_in_chart = manifest.place.path in found.in_crds_folders
            yield WrittenCrd(manifest, catalogue, manifest.place.path in selection.exports, is_in_chart)
