"""kubernetes_manifest looks its kind up while planning (manifest/provider/plan.go), so depends_on cannot help."""

from ....kube.manifest import Manifest
from ....kube.release import TERRAFORM
from ....sources.terraform.written import Written
from .records import PLAN, Obstacle, Provider


def obstacle(resource: Manifest, provider: Provider) -> Obstacle | None:
    document = resource.place.document
    if resource.applier or not isinstance(document, Written):
        return None
    if document.context.instance.block.labels[0] != "kubernetes_manifest":
        return None
    is_in_the_plan = provider.site.anchor == resource.site.anchor and (provider.release or provider.written)
    return Obstacle(PLAN, TERRAFORM, "this root module") if is_in_the_plan else None
