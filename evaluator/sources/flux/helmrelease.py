"""Flux HelmReleases. The order of values is that of chartutil/values.go in fluxcd/pkg."""

from collections.abc import Iterator

from ...kube.index import Index
from ...kube.manifest import Manifest
from ...kube.release import CrdPolicy, Release, files_of, home_of, split_reference, switch
from ...namedtuples import NamedTuple
from ...syntax.document import Place
from ...tree.layers import merge
from ...tree.node import Node, embedded, unseen
from ...tree.setvalues import parse_path, set_layers, typed
from ..kustomize.transforms import post_renderer
from ..reader import Reader
from .references import FLUX, referenced, revision_of

KIND = ("helm.toolkit.fluxcd.io", "HelmRelease")


class _Chart(NamedTuple):
    name: str
    version: Node
    repository: str
    folder: str
    is_in_git: bool
    values_files: list[Node]
    files: frozenset[str]
    """Of the sources that pin it."""


class _Values(NamedTuple):
    layers: list[Node]
    home: Place
    files: frozenset[str]
    """Of the ConfigMaps that valuesFrom names."""


def releases(manifest: Manifest, index: Index, reader: Reader) -> Iterator[Release]:
    spec, chart = manifest.node.child("spec"), _chart(manifest, index, reader)
    if not chart.name:
        reader.gap("it names no chart, in spec.chart.spec.chart or in spec.chartRef", spec.child("chart"))
        return
    values = _values(manifest, chart, index, reader)
    target = spec.child("targetNamespace").text
    cluster = spec.get("kubeConfig", "secretRef", "name").text
    skips_schema = any(spec.glance(action, "disableSchemaValidation") for action in ("install", "upgrade"))
    renderers = (each.child("kustomize") for each in spec.child("postRenderers").elements())
    yield Release(
        chart=chart.name,
        version=chart.version,
        layers=tuple(values.layers),
        home=values.home,
        place=manifest.place.child("spec"),
        site=manifest.site._replace(destination=cluster) if cluster else manifest.site,
        files=manifest.files | chart.files | values.files | files_of(values.layers),
        deployer=FLUX,
        name=spec.child("releaseName").text or "-".join(filter(None, (target, manifest.name))),
        namespace=target or manifest.namespace,
        repository=chart.repository,
        folder=chart.folder,
        replaces_values=bool(chart.folder and chart.values_files),
        crds=_crd_policy(spec),
        checks_schema=not skips_schema,
        steps=tuple(step for renderer in renderers for step in post_renderer(renderer)),
        annotations=manifest.node.get("metadata", "annotations"),
    )


def _values(release: Manifest, chart: _Chart, index: Index, reader: Reader) -> _Values:
    """The chart's valuesFiles, then each entry of valuesFrom, then the inline values."""
    spec = release.node.child("spec")
    layers = _chart_values(chart, release, reader)
    if spec.glance("upgrade", "preserveValues"):
        layers.append(unseen("upgrade.preserveValues keeps earlier values"))
    inline, files = spec.child("values"), frozenset[str]()
    over_inline: list[Node] = []
    for entry in spec.child("valuesFrom").elements():
        content, its_files = _referenced_values(entry, release, index)
        files |= its_files
        if path := entry.child("targetPath").text:
            assigned = set_layers([(path, _assigned_value(entry, content))], [*layers, inline, *over_inline])
            beats_inline = _is_written_into(inline, path, merge(layers))
            layers += [inline, *over_inline, *assigned]
            if beats_inline:
                over_inline += assigned
        else:
            layers += content.elements() if content.is_list else embedded(content)
    return _Values([*layers, inline, *over_inline], home_of(layers, inline, release.place), files)


def _chart(release: Manifest, index: Index, reader: Reader) -> _Chart:
    spec = release.node.child("spec")
    chart, files = spec.get("chart", "spec"), frozenset[str]()
    chart_ref = spec.child("chartRef")
    reference = chart_ref if chart_ref.present else chart.child("sourceRef")
    source = referenced(reference, release, index)
    if source and source.kind == "HelmChart":
        chart, files = source.node.child("spec"), source.files
        source = referenced(chart.child("sourceRef"), source, index)
    repository = source.node.get("spec", "url").text if source else reference.child("name").text
    name, version, folder = chart.child("chart").text, chart.child("version"), None
    is_in_git = chart.glance("sourceRef", "kind") in ("GitRepository", "Bucket")
    if not name and chart_ref.present:
        # Without its OCIRepository in view, the name that the release gives it is the best evidence.
        name = split_reference(repository)[1]
        version = revision_of(source) if source else unseen(f"the source {repository} is not in view", reference.place)
    elif is_in_git:
        folder = reader.from_root(name, release.place.path) if name.strip("./") else None
        name, version = split_reference(name)[1], revision_of(source) if source else Node()
    if source and source.kind != "HelmRepository" and not folder:
        files |= source.files
    return _Chart(name, version, repository, folder or "", is_in_git, chart.child("valuesFiles").elements(), files)


def _chart_values(chart: _Chart, release: Manifest, reader: Reader) -> list[Node]:
    """`valuesFiles` are paths in the chart's source, and take the place of its values.yaml."""
    layers = []
    for reference in chart.values_files:
        is_optional = release.node.get("spec", "chart", "spec", "ignoreMissingValuesFiles").truthy
        path = reader.from_root(reference.text, release.place.path) if chart.folder else None
        if chart.folder and is_optional and not path:
            continue
        if chart.folder or not _is_own_values(reference.text, chart):
            layers += reader.layers(path, reference)
    return layers


def _is_own_values(path: str, chart: _Chart) -> bool:
    """Whether the path is the chart's values.yaml, which its profile holds."""
    if chart.is_in_git:
        return f"/{path}".endswith(f"/{chart.name}/values.yaml")
    return path.removeprefix("./") == "values.yaml"


def _referenced_values(entry: Node, referrer: Manifest, index: Index) -> tuple[Node, frozenset[str]]:
    """A string of YAML, or the list of a generator's documents; and the files that it comes from."""
    if entry.child("kind").text != "ConfigMap":
        return unseen(f"the Secret {entry.child('name').text} is never read", entry.place), frozenset()
    holder = referenced(entry, referrer, index)
    if not holder:
        return unseen(f"the ConfigMap {entry.child('name').text} is not in view", entry.place), frozenset()
    return holder.node.get("data", entry.child("valuesKey").text or "values.yaml"), holder.files


def _assigned_value(entry: Node, content: Node) -> Node:
    text = content.text
    if content.is_list or content.unknown or not content.present:
        return unseen(f"the {entry.child('kind').text} {entry.child('name').text} is not in view")
    if entry.child("literal").truthy:
        return content.as_string()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        return Node(text.strip("\"'"), content.as_string().place)
    return typed(content)


def _is_written_into(inline: Node, path: str, earlier: Node) -> bool:
    """Whether a targetPath beats the inline values, which Flux merges once before it and once more at the end.

    The first merge shares, and does not copy, each list and each map that the earlier values lack.
    """
    for key in (parse_path(path) or [])[:-1]:
        inline, earlier = inline.child(key), earlier.child(key)
        if inline.is_list or (inline.is_map and not earlier.is_map):
            return True
    return False


def _crd_policy(spec: Node) -> CrdPolicy:
    """helm-controller never reads the older install.skipCRDs."""
    install, upgrade = spec.get("install", "crds"), spec.get("upgrade", "crds")
    upgrades = upgrade.text == "CreateReplace"
    return CrdPolicy(switch(upgrades or install.text != "Skip", install), switch(upgrades, upgrade), upgrade)
