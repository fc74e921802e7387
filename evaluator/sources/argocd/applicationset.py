"""The Applications of an ApplicationSet. What its generators do not spell out stays unknown."""

from collections.abc import Iterator

from ...kube.manifest import Content, Manifest
from ...tree.node import Node
from ..kustomize.build import Kustomize
from ..source import Applied
from .generators import filled, parameters_of

KIND = ("argoproj.io", "ApplicationSet")


def applied(manifest: Manifest, kustomize: Kustomize) -> Iterator[Applied]:
    spec = manifest.body.child("spec")
    applications = []
    for generator in spec.child("generators").elements() or [Node()]:
        template = spec.child("template")
        for kind in generator.names():
            template = _overridden(template, generator.get(kind, "template"))
        if spec.child("templatePatch").present:
            template = template.blurred("templatePatch may change it")
        for parameters in parameters_of(generator, {}, kustomize.reader):
            node = filled(template, parameters.values)
            application = manifest._replace(
                files=manifest.files | parameters.files,
                content=Content(node),
                kind="Application",
                names=(node.get("metadata", "name").text,),
                is_written=False,
            )
            applications.append(application)
    yield Applied(manifest.site, lambda: applications)


def _overridden(template: Node, own: Node) -> Node:
    """A generator's own template wins wherever it is not empty."""
    if not own.truthy:
        return template
    if not own.is_map or not template.is_map:
        return own
    parts = template.as_parts()
    for key, value in own.items():
        # Values are one opaque field to Argo CD.
        parts[key] = value if key == "valuesObject" else _overridden(template.child(key), value)
    return template.with_parts(parts)
