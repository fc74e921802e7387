"""Helm installs crds/ first, and then looks up the kind of every other object before it creates any but hooks."""

import os
from collections.abc import Iterator

from ....knowledge.conventions import matches
from ....kube.manifest import Manifest, manifest_of
from ....kube.release import HELM, Release
from ....sources.argocd.application import ARGO_CD
from ....sources.collect import Found
from ....sources.fleet.bundle import FLEET
from ....syntax.document import is_object
from ....tree.node import Node, embedded
from ..delivery import uses_argo_cd
from .records import TEMPLATES, Obstacle, Provider

_HOOK = "helm.sh/hook"
_ONLY_RENDER = (ARGO_CD, "kustomize")


def added_objects(release: Release, kinds: set[str], found: Found) -> Iterator[Manifest]:
    """What is installed with a chart that is not rendered: from its values, and from the chart that depends on it."""
    if release.deployer in _ONLY_RENDER:
        return
    objects = [each for each in _in_values(release) if each.kind in kinds]
    if release.subchart and found.templates:
        objects += found.templates.always_made(os.path.dirname(release.place.path), kinds)
    for each in objects:
        yield each.deployed(release.site, None).via(release.files)._replace(release=release)


def obstacle(resource: Manifest, provider: Provider, found: Found) -> Obstacle | None:
    release, written = resource.release, provider.written
    if resource.site.deployer == FLEET and resource.applier:
        # Fleet makes one release of a bundle's plain files.
        if not written or written.applier is not resource.applier or written.site != resource.site:
            return None
        bundle = f"the bundle {resource.applier.name}"
        return None if _is_held_back(resource, provider) else Obstacle(TEMPLATES, FLEET, bundle)
    if resource.applier or not provider.in_templates or not _share_a_release(resource, provider):
        return None
    if _is_held_back(resource, provider) or (release and release.deployer in _ONLY_RENDER):
        return None
    is_assumed = not release or (release.deployer == HELM and not release.name)
    if is_assumed and uses_argo_cd(found):
        return None
    name = (release and (release.name or release.chart)) or _chart_of(resource)
    deployer = release.deployer if release else HELM
    return Obstacle(TEMPLATES, deployer, f"the release {name}", is_deployer_assumed=is_assumed)


def _share_a_release(resource: Manifest, provider: Provider) -> bool:
    ours, theirs = resource.release, provider.release
    if provider.written:
        is_one_chart = _chart_of(resource) == _chart_of(provider.written)
        return is_one_chart and provider.written.site == resource.site and not provider.written.applier
    if not ours or not theirs:
        return False
    if ours is theirs:
        return True
    # A render without its dependencies leaves those as releases.
    is_same = (ours.site, ours.name, ours.declared_by) == (theirs.site, theirs.name, theirs.declared_by)
    return is_same and bool(theirs.subchart and ours.folder) and theirs.place.path.startswith(ours.folder + os.sep)


def _chart_of(rendered: Manifest) -> str:
    return rendered.place.document.helm_source.partition("/")[0]


def _is_held_back(resource: Manifest, provider: Provider) -> bool:
    """A hook's kind is looked up when it runs. Only another hook can bring a CRD before a pre-install hook."""
    hook = resource.annotation(_HOOK)
    if "pre-install" in hook.text:
        return bool(provider.written and provider.written.annotation(_HOOK).present)
    return hook.present or bool(hook.unknown)


def _in_values(release: Release) -> Iterator[Manifest]:
    keys = {key for layer in release.layers for key in layer.names() if matches("extraObjects", key)}
    for key in sorted(keys):
        listed = release.values().child(key)
        for item in listed.elements() or [each for _, each in listed.items()]:
            for node in _documents(item):
                yield manifest_of(node, node.child("kind").text, node.child("apiVersion").text)


def _documents(item: Node) -> list[Node]:
    """A string is a template, and one with a condition may leave the object out until its kind is known."""
    if " if " in item.text or "{{if" in item.text:
        return []
    nodes = [item] if item.is_map else embedded(item)
    return [each for each in nodes if each.place and is_object(each.plain())]
