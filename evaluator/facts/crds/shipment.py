"""What a release or a workload puts in a cluster: controllers, and the CRDs that come with them."""

from ...kube.release import Release
from ...kube.site import Site
from ...namedtuples import NamedTuple
from ..controller.build import Controller
from .delivery import NO_DELIVERY, Delivery


class Deployed(NamedTuple):
    """A controller, and how its chart delivers CRDs."""

    controller: Controller
    delivery: Delivery

    @property
    def site(self) -> Site:
        return self.controller.container.manifest.site

    @property
    def files(self) -> frozenset[str]:
        return self.controller.subject.files

    def identity_in(self, cluster: str) -> str:
        """That of its installation. The cluster may have no name."""
        return " in ".join(filter(None, (self.controller.subject.identity, cluster)))


class Shipment(NamedTuple):
    """The controllers of one release or workload, and the CRDs that come with them."""

    deployed: list[Deployed]
    delivery: Delivery = NO_DELIVERY
    unprofiled: Release | None = None
    """The release, if nothing is known of its CRDs."""
    known: Release | None = None
    """The release, if its chart is known and not rendered."""
