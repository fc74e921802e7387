"""The variables of a Kustomization's `postBuild`. The rules are those of kustomize_varsub.go in fluxcd/pkg."""

import re
from typing import Any

from ...kube.index import Index
from ...kube.manifest import CHART_ENTRY, REMOTE, Manifest
from ...patterns import regex
from ...syntax.scalars import resolve
from ...syntax.templates import SUBSTITUTED_LATER
from ...tree.layers import merge
from ...tree.node import Embedding, Node, assembled, embedded, rewritten, unseen
from ..operated import OPERATOR
from .references import FLUX, referenced

# Other operators, such as ${VAR:0:3}, are left as they are, and so stay unknown.
_VARIABLE = regex(r"(?<!\$)\$\{(\w+)(?::?[=-]([^${}]*))?\}")
_OFF = "kustomize.toolkit.fluxcd.io/substitute"
_OPERATORS_GROUP = "fluxcd.controlplane.io"
_SHARED = "it comes from a variable of Flux, which may have other uses"


def substituted(manifests: list[Manifest], index: Index) -> list[Manifest]:
    """A Kustomization comes before what it applies, so its own variables are filled in by then."""
    result = []
    variables: dict[int, _Variables] = {}
    for manifest in manifests:
        in_force = variables.get(id(manifest.applier)) if manifest.site.deployer in (FLUX, OPERATOR) else None
        filled = in_force.fill_object(manifest) if in_force else manifest
        if manifest.kind == "Kustomization" and filled.node.get("spec", "postBuild").truthy:
            variables[id(manifest)] = _Variables(filled, index)
        elif in_force and manifest.group == _OPERATORS_GROUP:
            # What such an object makes is written inside it, and so has had the same variables filled in.
            variables[id(manifest)] = in_force
        result.append(filled)
    return result


def with_own_variables(path: Node, applier: Manifest | None) -> Node:
    """A path as far as `substitute` fills it in. Paths are followed before any ConfigMap can be looked up."""
    while applier and applier.group == _OPERATORS_GROUP:
        applier = applier.applier
    if not applier or applier.kind != "Kustomization" or "${" not in path.text:
        return path
    own = applier.node.get("spec", "postBuild", "substitute")
    return Node(_VARIABLE.sub(lambda match: own.child(match[1]).text or match[0], path.text), path.place)


class _Variables:
    def __init__(self, kustomization: Manifest, index: Index) -> None:
        spec = kustomization.node.get("spec", "postBuild")
        layers = []
        self._files: frozenset[str] = frozenset()
        for entry in spec.child("substituteFrom").elements():
            holder = referenced(entry, kustomization, index)
            layers.append(_defined_in(holder) if holder else unseen(SUBSTITUTED_LATER))
            self._files |= holder.files if holder else frozenset()
        self._values = merge([*layers, spec.child("substitute")])
        # Without any variable Flux does not substitute at all, not even defaults.
        self._has_any = bool(self._values.names())

    def fill_object(self, manifest: Manifest) -> Manifest:
        if not self._has_any or manifest.kind in (CHART_ENTRY, REMOTE, "CustomResourceDefinition"):
            return manifest
        if "${" in manifest.name + manifest.namespaces[0]:
            filled = manifest.with_node(self._fill_all(manifest.node))
        else:
            filled = manifest.changed(self._fill_all)
        return filled.via(self._files)

    def _fill_all(self, node: Node) -> Node:
        if any(node.get("metadata", section, _OFF).text == "disabled" for section in ("labels", "annotations")):
            return node
        return rewritten(node, _has_variables, self._fill)

    def _fill(self, string: Node) -> Node:
        text = _VARIABLE.sub(self._value_of, string.text)
        if text == string.text:
            return string
        if "\n" in string.text:
            # Filled in as text, a block of YAML would no longer line up with its file.
            block = Embedding(string.raw, string.place, string.origin, string.unknown)
            block.documents = [rewritten(each, _has_variables, self._fill) for each in embedded(string)]
            return block
        whole = _VARIABLE.fullmatch(string.text)
        definition = self._values.child(whole[1]) if whole else Node()
        holder = definition if definition.text else string
        # The result is read as YAML again, and the quotes around a variable are gone by then.
        value = resolve(text) if text and len(text) < 100 and not text.startswith("$") else text
        return Node(value, holder.sealed(_SHARED).place, string.origin)

    def _value_of(self, match: re.Match[str]) -> str:
        value = self._values.child(match[1])
        if value.unknown or not (value.text or match[2]):
            return match[0]
        return value.text or match[2]


def _defined_in(holder: Manifest) -> Node:
    """Of a Secret only the keys count, which say what it cannot override."""
    if holder.kind == "ConfigMap":
        return holder.node.child("data")
    keys = [key for section in ("data", "stringData") for key in holder.node.child(section).names()]
    return assembled(dict.fromkeys(keys, unseen(SUBSTITUTED_LATER))) if keys else unseen(SUBSTITUTED_LATER)


def _has_variables(data: Any) -> bool:
    return type(data) is str and "${" in data
