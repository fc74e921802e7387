"""What a bundle deploys to each of its targets. The rules are those of Fleet's bundlereader and helmdeployer."""

import os
from collections.abc import Iterator
from functools import partial

from ...files.paths import joined
from ...kube.manifest import CHART_ENTRY, Manifest, manifest_of
from ...tree.node import Node, assembled, root
from ..kustomize import transforms
from ..kustomize.build import Kustomize, file_in
from ..reader import Reader
from ..source import Applied
from . import rawfiles

FLEET = "Fleet"
GROUP = "fleet.cattle.io"
FILE_NAMES = rawfiles.BUNDLE_FILES
IN_FILE = (GROUP, "(fleet.yaml)")
HELM_OP = (GROUP, "HelmOp")
_SIGNS = {"helm", "kustomize", "yaml", "defaultNamespace", "namespace", "targetCustomizations", "targets", "dependsOn"}
_CLUSTER_NAMES = ("management.cattle.io/cluster-display-name", "management.cattle.io/cluster-name")


def in_file(path: str, reader: Reader) -> list[Manifest]:
    """Other tools have files of the same name."""
    documents = reader.workspace.file(path).documents
    spec = root(documents[0]) if documents else Node()
    if _SIGNS.isdisjoint(spec.names()):
        return []
    reader.understood.add(path)
    metadata = assembled({"name": Node(os.path.basename(os.path.dirname(path)))})
    node = assembled({"metadata": metadata, "spec": spec}, spec.place)
    return [manifest_of(node, IN_FILE[1], f"{GROUP}/v1alpha1")._replace(is_written=False)]


def applied(bundle: Manifest, kustomize: Kustomize) -> Iterator[Applied]:
    spec = bundle.node.child("spec")
    deployed = targets_of(spec)
    if not any(map(_matches_all, _listed(spec))) and not _is_only_a_base(spec, deployed):
        deployed.insert(0, Node())
    for target in deployed:
        cluster = _cluster(target) or bundle.site.destination
        site = bundle.site._replace(unit=f"{bundle.place.path} {cluster}", destination=cluster, deployer=FLEET)
        yield Applied(site, partial(_manifests, bundle, target, kustomize))


def _listed(spec: Node) -> list[Node]:
    return spec.child("targets").elements() + spec.child("targetCustomizations").elements()


def targets_of(spec: Node) -> list[Node]:
    return [each for each in _listed(spec) if not each.child("doNotDeploy").truthy]


def option(spec: Node, target: Node, *route: str) -> Node:
    return target.get(*route) if target.get(*route).truthy else spec.get(*route)


def _matches_all(target: Node) -> bool:
    selector = target.child("clusterSelector")
    others = ("clusterName", "clusterGroup", "clusterGroupSelector")
    is_empty = selector.is_map and not any(each.truthy for _, each in selector.items())
    return is_empty and not any(target.child(key).present for key in others)


def _is_only_a_base(spec: Node, targets: list[Node]) -> bool:
    """A cluster that matches no target gets the bundle as it is, unless only the targets say what to deploy."""
    routes = (("helm", "chart"), ("helm", "repo"), ("kustomize", "dir"))
    names_something = [any(each.get(*route).truthy for route in routes) for each in (spec, *targets)]
    return bool(targets) and not names_something[0] and all(names_something[1:])


def _cluster(target: Node) -> str:
    if _matches_all(target):
        return ""
    labels = target.get("clusterSelector", "matchLabels")
    names = (target.child("clusterName"), *map(labels.child, _CLUSTER_NAMES), target.child("name"))
    return next((each.text for each in names if each.text), "")


def _manifests(bundle: Manifest, target: Node, kustomize: Kustomize) -> list[Manifest]:
    """A chart travels through the kustomization as an entry, which gathers what that does to the chart's output."""
    spec, reader, folder = bundle.node.child("spec"), kustomize.reader, os.path.dirname(bundle.place.path)
    is_named = option(spec, target, "helm", "chart").truthy or option(spec, target, "helm", "repo").truthy
    parts = {"metadata": bundle.node.child("metadata"), "spec": spec, "target": target}
    entry = manifest_of(assembled(parts, spec.place or bundle.place), CHART_ENTRY, bundle.api_version)
    if bundle.kind != IN_FILE[1]:
        return [entry]
    for doubt in filter(None, (spec.child("helm").misfit(dict), target.child("helm").misfit(dict))):
        reader.gap(doubt, spec.child("helm"))
    manifests = [entry] if is_named or reader.workspace.is_chart(folder) else []
    directory = option(spec, target, "kustomize", "dir")
    top = reader.if_readable(joined(folder, directory.text))
    if not top:
        reader.gap(f"the folder {directory.text} is not in view", directory)
    if file := top and file_in(top, reader.workspace):
        manifests = kustomize.over(file, directory, manifests)
    elif not manifests:
        overlays = spec.get("yaml", "overlays").elements() + target.get("yaml", "overlays").elements()
        manifests = rawfiles.objects(folder, [each.text for each in overlays], spec, reader)
    namespace = option(spec, target, "namespace")
    if namespace.text:
        return transforms.apply([transforms.namespace(namespace)], manifests)
    default = transforms.namespace(option(spec, target, "defaultNamespace")).change
    return [each if each.namespaces[0] or each.kind == CHART_ENTRY else default(each) or each for each in manifests]
