"""The objects of a ResourceSet, for each of its inputs. The rules are those of its operator's internal/builder."""

import re
from collections.abc import Iterator

from ...kube.gap import Thing
from ...kube.manifest import Manifest, manifest_of
from ...tree.node import Node, assembled
from ..kustomize.build import Kustomize
from ..reader import Reader
from ..source import Applied
from .inputs import documents, filled
from .references import FLUX, applies_itself

KIND = ("fluxcd.controlplane.io", "ResourceSet")
_PROVIDED = "it comes from a ResourceSetInputProvider"
_MOST_OBJECTS = 10_000
_RENDER = "render it with the `build resourceset` command of Flux Operator, and scan the output"


def applied(resource_set: Manifest, kustomize: Kustomize) -> Iterator[Applied]:
    if applies_itself(resource_set):
        return
    objects: dict[tuple[str, ...], Manifest] = {}
    for manifest in _objects(resource_set, kustomize.reader):
        if manifest.annotation(f"{KIND[0]}/reconcile").text != "disabled":
            # Of two objects with one name the first is kept. Names that are not known may differ.
            apart = str(len(objects)) if "{{" in manifest.name + manifest.namespaces[0] else ""
            objects.setdefault((manifest.group, manifest.kind, manifest.namespaces[0], manifest.name, apart), manifest)
    site = resource_set.site._replace(deployer=FLUX)
    yield Applied(site, lambda: list(objects.values()))


def _objects(resource_set: Manifest, reader: Reader) -> Iterator[Manifest]:
    def unchecked(reason: str, at: Node) -> None:
        reader.unchecked(Thing("resource-set", resource_set.name, resource_set.site), reason, at, _RENDER)

    spec, sets = resource_set.node.child("spec"), _input_sets(resource_set)
    if resource_set.applier and resource_set.applier.is_a(*KIND):
        unchecked("a ResourceSet that another makes is not filled in", spec)
        return
    for step in (spec, *spec.child("steps").elements()):
        resources, template = step.child("resources"), step.child("resourcesTemplate")
        if reason := resources.misfit(list):
            unchecked(f"its resources cannot be read: {reason}", resources)
        if len(sets) * (len(resources.elements()) + template.text.count("kind:")) > _MOST_OBJECTS:
            unchecked(f"it makes over {_MOST_OBJECTS:,} objects", spec)
            return
        nodes = [filled(each, inputs) for each in resources.elements() for inputs in sets]
        nodes += [node for inputs in sets for node in documents(template, inputs)] if template.present else []
        for node in nodes:
            kind, version = node.child("kind").text, node.child("apiVersion").text
            if kind and version and "{{" not in kind + version and node.place:
                yield manifest_of(node, kind, version)._replace(is_written=False)
            else:
                unchecked(f"one of its objects cannot be read: {node.unknown or 'its kind is not known'}", node)


def _input_sets(resource_set: Manifest) -> list[Node]:
    """What providers give is one set in which nothing is known."""
    spec = resource_set.node.child("spec")
    provider = assembled({"name": Node(resource_set.name)}, None, "it is not known")
    own = [
        assembled({"provider": provider} | dict(each.items()), None, each.unknown)
        for each in spec.child("inputs").elements()
    ]
    has_providers = spec.child("inputsFrom").truthy
    if spec.get("inputStrategy", "name").text == "Permute":
        key = "_".join(re.findall("[a-z0-9]+", resource_set.name.lower()))
        own = [assembled({key: each}, None, _PROVIDED if has_providers else "") for each in own]
    elif has_providers:
        own.append(assembled({}, None, _PROVIDED))
    return own or [assembled({}, None, _PROVIDED)]
