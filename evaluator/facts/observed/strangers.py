"""The controllers that run, and that no file in view deploys."""

from collections.abc import Iterator

from ...kube.gap import SAY_IT_HOLDS_NONE, Gap, Thing
from ...kube.manifest import Manifest, manifest_of
from ...kube.site import Site
from ...observed.records import Cluster, Observed, Pod
from ...sources.collect import Found
from ...syntax.document import nowhere, top_of
from ...tree.node import Node
from ..controller.identity import Identifier
from .likeness import is_from

RUNNING = "running"
_REASON = "it runs in the cluster, and no file in view was found to deploy it"
_REMEDY = f"scan the files that deploy it too; or {SAY_IT_HOLDS_NONE}"


def strangers(cluster: Cluster, unclaimed: list[Observed], found: Found, identifier: Identifier) -> Iterator[Gap]:
    """Without the control plane's static pods, and without workloads of which one container was matched."""
    left = set(map(id, unclaimed))
    claimed = {(each.namespace, each.workload) for each in cluster.containers if id(each) not in left}
    in_files = {each.name for each in found.manifests if each.is_workload}
    workloads = {(each.namespace, each.workload): each for each in unclaimed if each.pods}
    for key, observed in workloads.items():
        pod, _ = observed.pods[0]
        if key in claimed or pod.kind == "Node" or observed.workload in in_files:
            continue
        if not any(identifier.controllers_in(_as_manifest(pod))):
            continue
        releases = (each for each in found.releases if each.namespace in ("", observed.namespace))
        if not any(is_from(release, observed) for release in releases):
            site = Site(pod.export, pod.export, destination=cluster.name)
            yield Gap(_REASON, top_of(pod.export), remedy=_REMEDY, thing=Thing(RUNNING, observed.workload, site))


def _as_manifest(pod: Pod) -> Manifest:
    containers = [{"name": each.name, "image": each.image} for each in pod.containers]
    template = {
        "metadata": {"labels": dict(pod.labels)},
        "spec": {"serviceAccountName": pod.account, "containers": containers},
    }
    data = {"metadata": {"name": pod.workload, "namespace": pod.namespace}, "spec": {"template": template}}
    return manifest_of(Node(data, nowhere()), "DaemonSet" if pod.kind == "DaemonSet" else "Deployment", "apps/v1")
