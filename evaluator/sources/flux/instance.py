"""Flux's own controllers and first Kustomization, as a FluxInstance asks for them."""

from collections.abc import Iterator

from ...knowledge.operated import operated
from ...kube.gap import WORKLOAD, Gap, Thing
from ...kube.manifest import Manifest, Step, manifest_of
from ...kube.release import Release
from ...syntax.document import Place
from ...tree.node import CHART, Node, assembled
from ..kustomize import transforms
from ..kustomize.build import Kustomize
from ..operated import OPERATOR, workload
from ..reader import Reader
from ..source import Applied
from . import kustomization
from .references import FLUX, applies_itself

KIND = ("fluxcd.controlplane.io", "FluxInstance")
_NEEDS_A_PATCH = "it takes a patch in kustomize.patches"


def applied(instance: Manifest, kustomize: Kustomize) -> Iterator[Applied]:
    if applies_itself(instance):
        return
    spec, reader = instance.node.child("spec"), kustomize.reader
    if doubt := why_there_may_be_more(spec):
        thing = Thing(WORKLOAD, instance.name, instance.site)
        reader.gaps[Gap(doubt, instance.place.child("spec"), instance.files, thing=thing)] = None
    annotations = instance.node.get("metadata", "annotations")
    made = controllers(spec, instance.place, instance.namespace, annotations)
    yield Applied(instance.site._replace(deployer=OPERATOR), lambda: made)
    if spec.get("sync", "path").text:
        first = transforms.apply(_patches(spec), [_sync(instance)])
        folder = kustomization.local_folder(first[0], reader) if first else None
        site = instance.site._replace(deployer=FLUX, tree=instance.site.tree or folder or "")
        yield Applied(site, lambda: first)


def synced_folder(release: Release, reader: Reader) -> str | None:
    """The folder that a cluster starts from, if this is a release of the chart that makes a FluxInstance."""
    chart = operated(KIND[1])["chart"] if "flux" in release.chart else None
    path = release.values().get(chart["key"], "sync", "path") if chart and release.chart == chart["name"] else Node()
    return reader.from_root(path.text, release.place.path) if path.text and not path.unknown else None


def why_there_may_be_more(spec: Node) -> str:
    listed, containers = spec.child("components"), operated(KIND[1])["containers"]
    if reason := listed.misfit(list):
        return f"the components of Flux are not known: {reason}"
    strangers = (each.text for each in listed.elements() if each.text not in containers)
    return next((f"the component {name} of Flux is not known" for name in strangers), "")


def controllers(spec: Node, fallback: Place, namespace: str, annotations: Node) -> list[Manifest]:
    known = operated(KIND[1])
    names = [each.text for each in spec.child("components").elements()] or known["components"]
    names = [name for name in dict.fromkeys(names) if name in known["containers"]]
    shards = [each.text for each in spec.get("sharding", "shards").elements()]
    wanted = [(name, "") for name in names]
    wanted += [(name, shard) for shard in shards for name in names if name in known["sharded"]]
    place, steps = spec.place or fallback, _patches(spec)
    made = (_controller(spec, place, namespace, annotations, name, shard) for name, shard in wanted)
    return [patched for each in made for patched in transforms.apply(steps, [each])]


def _patches(spec: Node) -> list[Step]:
    patches = spec.get("kustomize", "patches")
    if reason := patches.misfit(list):
        return [transforms.unmodelled(reason)]
    return [step for entry in patches.elements() for step in transforms.inline_patch(entry)]


def _controller(spec: Node, place: Place, namespace: str, annotations: Node, name: str, shard: str) -> Manifest:
    known = operated(KIND[1])
    unpatched = place.child("kustomize").child("patches")._replace(refusal=_NEEDS_A_PATCH)
    container = Node({**known["containers"][name], "image": known["image"].format(name=name)}, unpatched, CHART)
    size = spec.get("cluster", "size")
    sized = known["sizes"].get(size.text, {})
    resources = sized.get(name) or sized.get("*") or container.raw["resources"]
    container = container.with_child("resources", Node(resources, unpatched, CHART, size.unknown))
    labels = {key: Node(value) for key, value in known["labels"].items()}
    labels["app.kubernetes.io/component"] = Node(name)
    labels["app.kubernetes.io/version"] = spec.get("distribution", "version")
    role = {"sharding.fluxcd.io/role": Node("shard")} if shard else {}
    metadata = {
        "name": Node(f"{name}-{shard}" if shard else name),
        "namespace": Node(namespace),
        "labels": assembled(labels),
        "annotations": assembled(dict(annotations.items()) | role),
    }
    made = workload("Deployment", assembled(metadata), container, Node(1, unpatched, CHART), place)
    return made._replace(names=(made.name, name)) if shard else made


def _sync(instance: Manifest) -> Manifest:
    sync, namespace = instance.node.get("spec", "sync"), instance.namespace or kustomization.BOOTSTRAP_SOURCE
    name = Node(sync.child("name").text or namespace)
    source = assembled({"kind": sync.child("kind"), "name": name})
    parts = {
        "metadata": assembled({"name": name, "namespace": Node(namespace)}),
        "spec": assembled({"path": sync.child("path"), "sourceRef": source}, sync.place),
    }
    group, kind = kustomization.KIND
    return manifest_of(assembled(parts, sync.place or instance.place), kind, f"{group}/v1")._replace(is_written=False)
