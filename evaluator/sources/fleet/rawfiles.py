"""A bundle of plain manifests, with the files of its overlays in their place or patched into them."""

import os

from ...files.paths import ancestors, is_within
from ...kube.manifest import Manifest, Step
from ...tree.node import Node, unseen
from ..kustomize import transforms
from ..kustomize.build import FILE_NAMES
from ..reader import Reader

BUNDLE_FILES = ("fleet.yaml", "fleet.yml")


def objects(folder: str, overlays: list[str], reference: Node, reader: Reader) -> list[Manifest]:
    paths = _own_files(folder, reader)
    top = os.path.join(folder, "overlays")
    by_name = {}
    for path in filter(reader.objects_in, paths):
        if is_within(path, top):
            reader.leave_out(path, "yaml.overlays")
        else:
            by_name[os.path.relpath(path, folder)] = reader.resources(path, reference)
    for overlay in (os.path.join(top, name) for name in overlays):
        for path in (each for each in paths if is_within(each, overlay)):
            parent, name = os.path.split(os.path.relpath(path, overlay))
            base = os.path.join(parent, name.replace("_patch.", ".", 1))
            if "_patch." in name:
                by_name[base] = transforms.apply([_patch(path, reference, reader)], by_name.get(base, []))
            elif reader.objects_in(path):
                by_name[base] = reader.resources(path, reference)
    return [manifest for manifests in by_name.values() for manifest in manifests]


def _own_files(folder: str, reader: Reader) -> list[str]:
    """Other bundles, charts and kustomizations beneath it are read by themselves."""
    paths = reader.workspace.walker.walk(folder).files
    starts = (*BUNDLE_FILES, *FILE_NAMES, "Chart.yaml")
    others = {os.path.dirname(path) for path in paths if os.path.basename(path) in starts} - {folder}
    return [
        path
        for path in paths
        if path.endswith((".yaml", ".yml", ".json")) and os.path.basename(path) not in starts
        if others.isdisjoint(ancestors(os.path.dirname(path)))
    ]


def _patch(path: str, reference: Node, reader: Reader) -> Step:
    documents = reader.documents(path, reference)
    body = documents[0] if documents else unseen(f"{os.path.basename(path)} cannot be read")
    # An empty target is every object of the file.
    return transforms.patch(body, Node({}))
