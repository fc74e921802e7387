"""The documents of a render as objects, each in its template and with the release of its own chart."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from ..kube.manifest import CRD, Manifest, manifests_in
from ..kube.release import Release
from ..namedtuples import NamedTuple
from ..syntax.document import Document
from ..syntax.workspace import Workspace
from ..tree.node import CHART, Node
from .chart import Chart, Keys
from .failures import template_of
from .lines import Render


class Part(NamedTuple):
    """A chart or subchart, as one release has it."""

    release: Release
    is_vendored: bool


def objects_of(
    documents: list[Document], chart: Chart, parts: Mapping[Keys, Part], workspace: Workspace
) -> list[Manifest]:
    renders: dict[str, Render] = {}
    objects = []
    for document in documents:
        keys, holder, name = template_of(chart, document.helm_source)
        release, is_vendored = parts[keys]
        if name.startswith("crds/") and not release.crds.installs.truthy:
            continue
        if document.helm_source not in renders:
            is_on_disk = name in holder.files and not holder.is_packed
            helpers = [each for each in holder.files if each.startswith("templates/") and "/_" in each]
            templates = [workspace.template(holder.path_of(each)) for each in (name, *helpers) if is_on_disk]
            path = holder.path_of(name if is_on_disk else "Chart.yaml")
            renders[document.helm_source] = Render(document.source, path, templates, release.place)
            renders[document.helm_source].is_vendored = is_vendored
        document.source = renders[document.helm_source]
        for manifest in manifests_in([document]):
            # Without a namespace Helm was given none, and fills in its own default.
            own = "" if manifest.namespaces[0] == "default" and not release.namespace else manifest.namespaces[0]
            manifest = manifest._replace(release=release, files=release.files, namespaces=(own,))
            objects.append(manifest.changed(_as_default) if is_vendored and manifest.kind != CRD[1] else manifest)
    return objects


def _as_default(node: Node) -> Node:
    """With the chart's origin, and still at its place."""
    if node.is_map:
        node = node.with_parts({key: _as_default(child) for key, child in node.items()})
    elif node.is_list:
        node = node.with_parts([_as_default(each) for each in node.elements()])
    else:
        node = node.at(node.place)  # A copy, since the origin is set below.
    node.origin = CHART
    return node


def counterparts(objects: list[Manifest], documents: list[Document]) -> Iterator[tuple[int, Any]]:
    """For each object by its position, its data in another render. CRDs and Secrets hold nothing that is traced."""
    ours: dict[tuple[str, str], list[int]] = defaultdict(list)
    theirs: dict[tuple[str, str], list[Manifest]] = defaultdict(list)
    for position, each in enumerate(objects):
        ours[each.place.document.helm_source, each.kind].append(position)
    for each in manifests_in(documents):
        theirs[each.place.document.helm_source, each.kind].append(each)
    for key, positions in ours.items():
        named = {each.name: each for each in theirs[key]}
        for index, position in enumerate(positions) if key[1] not in (CRD[1], "Secret") else ():
            other = theirs[key][index] if len(theirs[key]) == len(positions) else named.get(objects[position].name)
            if other:
                yield position, other.node.raw


def crd_templates(objects: list[Manifest], chart: Chart) -> frozenset[bytes]:
    """The templates that gave nothing but CRDs. They take most of Helm's time, and no trial needs them."""
    kinds: dict[str, set[str]] = defaultdict(set)
    for each in objects:
        kinds[each.place.document.helm_source].add(each.kind)
    sources = (template_of(chart, source) for source in kinds if kinds[source] == {CRD[1]})
    texts = (holder.files.get(name, b"") for _, holder, name in sources)
    return frozenset(text for text in texts if len(text) > 2000 and b'define "' not in text)
