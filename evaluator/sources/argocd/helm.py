"""The Helm releases of an Application. The rules are those of Argo CD's reposerver."""

import os
from collections.abc import Iterator

from ...files.paths import joined
from ...kube.index import Index
from ...kube.manifest import Manifest
from ...kube.release import CrdPolicy, Release, files_of, home_of, split_reference, switch
from ...namedtuples import NamedTuple
from ...patterns import regex
from ...syntax.file import is_terraform
from ...syntax.templates import placeholder
from ...tree.node import Node, embedded, unseen
from ...tree.setvalues import set_layers, typed
from ..pathtemplates import Filling, filled, fillings, names_no_file
from ..reader import Reader, is_url
from .application import ARGO_CD, AppSource, destination, sources_of

_ACTION = regex(r"(?:\{\{.*?\}\})+")
_VARIABLE = regex(r"\$(ARGOCD_\w+)|\$\{(ARGOCD_\w+)\}")


class _ValueFile(NamedTuple):
    reference: Node
    folder: str
    """Where its path starts. Empty if that is in another repository."""
    path: str


def releases(application: Manifest, index: Index, reader: Reader) -> Iterator[Release]:
    for source in sources_of(application, reader):
        if not source.is_helm:
            continue
        named = _chart_named(source.spec)
        references = source.spec.get("helm", "valueFiles").elements()
        files = _value_files(references, source, _environment(application, source.spec), reader)
        paths = [(each.folder, each.path) for each in files if each.folder]
        names = (split_reference(named.text)[1], os.path.basename(source.folder))
        if named.unknown:
            reader.gap(f"the chart is not known: {named.unknown}", named)
            for folder, path in paths:
                for file in reader.workspace.walker.glob(folder, _as_pattern(path)):
                    reader.may_use(file, named)
            continue
        adopts_files = is_terraform(application.site.anchor) or any(placeholder(path) for _, path in paths)
        for filling in fillings(paths, names, named, reader):
            release = _release(application, source, _file_layers(files, filling, source, reader))
            yield release._replace(adopts_files=adopts_files)


def _as_pattern(path: str) -> str:
    parts = _ACTION.sub("*", path).split("/")
    return "/".join("*" if placeholder(part) else part for part in parts)


def _chart_named(source: Node) -> Node:
    candidates = (source.child(key) for key in ("chart", "path", "repoURL"))
    return next((node for node in candidates if node.text.strip("./")), source)


def _release(application: Manifest, source: AppSource, layers: list[Node]) -> Release:
    spec, helm = source.spec, source.spec.child("helm")
    assert spec.place
    inline = helm.child("valuesObject")
    if not inline.present and not inline.unknown and helm.child("values").text.strip():
        inline = next(iter(embedded(helm.child("values"))), inline)
    home = home_of(layers, inline, spec.place)
    layers = [*layers, inline]
    environment = _environment(application, spec)
    assignments = [(each.child("name").text, _parameter(each, environment)) for each in _parameters(helm)]
    from_files = helm.child("fileParameters").elements()
    assignments += [(each.child("name").text, unseen("it comes from a file")) for each in from_files]
    layers += set_layers(assignments, layers)
    for key in ("valueFiles", "parameters"):
        if reason := helm.child(key).misfit(list):
            layers.append(unseen(reason))
    if spec.child("plugin").present:
        layers.append(unseen("an Argo CD plugin renders it"))
    named, skip = _chart_named(spec), helm.child("skipCrds")
    applies = switch(not skip.truthy, skip)
    namespace = application.node.get("spec", "destination", "namespace")
    return Release(
        chart=split_reference(named.text)[1],
        version=spec.child("targetRevision"),
        layers=tuple(layers),
        home=home,
        place=named.place or spec.place,
        site=application.site._replace(destination=destination(application)),
        files=application.files | source.files | files_of(layers),
        deployer=ARGO_CD,
        name=helm.child("releaseName").text or application.name,
        namespace="" if namespace.unknown else namespace.text,
        repository=spec.child("repoURL").text,
        folder=source.folder,
        crds=CrdPolicy(applies, applies),
        checks_schema=not helm.child("skipSchemaValidation").truthy,
        annotations=application.node.get("metadata", "annotations"),
    )


def _parameters(helm: Node) -> list[Node]:
    """Helm applies --set-string after --set."""
    return sorted(helm.child("parameters").elements(), key=lambda entry: entry.child("forceString").truthy)


def _environment(application: Manifest, source: Node) -> dict[str, str]:
    spec = application.node.child("spec")
    return {
        "ARGOCD_APP_NAME": application.name,
        "ARGOCD_APP_NAMESPACE": spec.get("destination", "namespace").text,
        "ARGOCD_APP_PROJECT_NAME": spec.child("project").text,
        "ARGOCD_APP_SOURCE_PATH": source.child("path").text,
        "ARGOCD_APP_SOURCE_REPO_URL": source.child("repoURL").text,
        "ARGOCD_APP_SOURCE_TARGET_REVISION": source.child("targetRevision").text,
    }


def _substituted(text: str, environment: dict[str, str]) -> str:
    """What is not known becomes a placeholder."""
    return _VARIABLE.sub(lambda match: environment.get(match[1] or match[2]) or f"${{{match[1] or match[2]}}}", text)


def _parameter(entry: Node, environment: dict[str, str]) -> Node:
    value = entry.child("value")
    if _VARIABLE.search(value.text):
        value = Node(_substituted(value.text, environment), value.sealed("Argo CD substitutes it").place)
    return value.as_string() if entry.child("forceString").truthy else typed(value)


def _value_files(
    references: list[Node], source: AppSource, environment: dict[str, str], reader: Reader
) -> list[_ValueFile]:
    """A `$name/` path is in this repository if one of the paths under that name is, or its folder."""
    texts = [_substituted(reference.text, environment) for reference in references]
    roots: dict[str, str] = {}
    for reference, text in zip(references, texts, strict=True):
        name, _, path = text.partition("/")
        if reference.place and _starts_at_a_root(text, source) and not roots.get(name):
            roots[name] = _root_with(path, reference.place.path, reader)
    files = []
    for reference, text in zip(references, texts, strict=True):
        name, _, path = text.partition("/")
        if _starts_at_a_root(text, source):
            files.append(_ValueFile(reference, roots.get(name, ""), path))
        elif source.folder or text != "values.yaml":
            files.append(_ValueFile(reference, "" if is_url(text) else source.folder, text))
    return files


def _starts_at_a_root(text: str, source: AppSource) -> bool:
    return (text.startswith("$") and not text.startswith("${")) or (text.startswith("/") and bool(source.folder))


def _root_with(path: str, origin: str, reader: Reader) -> str:
    roots = reader.roots_for(origin)
    if reader.leads_out(path, origin):
        return roots[0]
    pattern = _as_pattern(path)
    for wanted in (pattern, *_telling_folders(pattern)):
        for root in roots:
            if reader.workspace.walker.glob(root, wanted):
                return root
    return ""


def _telling_folders(pattern: str) -> list[str]:
    """The folders on a path that are unlikely to be in another repository too."""
    parts = pattern.split("/")[:-1]
    folders = ["/".join(parts)] if parts and "*" not in "".join(parts) else []
    # An optional file often comes with a folder of its own, which is then missing too.
    return folders + (["/".join(parts[:-1])] if len([part for part in parts[:-1] if part != "*"]) > 2 else [])


def _file_layers(files: list[_ValueFile], filling: Filling, source: AppSource, reader: Reader) -> list[Node]:
    is_optional = source.spec.get("helm", "ignoreMissingValueFiles").truthy
    named = {joined(each.folder, each.path) for each in files}
    layers = []
    for reference, folder, template in files:
        path = filled(template, filling)
        if folder and is_optional and names_no_file(folder, path, reader):
            continue
        if not folder or placeholder(path) or (reference.unknown and not placeholder(reference.text)):
            layers += reader.layers(None, reference)
        elif any(sign in path for sign in "*?["):
            matches = reader.workspace.walker.glob(folder, path)
            unnamed = [each for each in matches if each not in named and reader.workspace.is_file(each)]
            layers += [layer for each in unnamed for layer in reader.layers(each, reference)]
            layers += [] if matches or is_optional else reader.layers(None, reference)
        elif not reader.is_missing(joined(folder, path)):
            layers += reader.layers(reader.resolve(Node(path, reference.place), folder), reference)
        elif not is_optional:
            # A path that we filled in ourselves may be one that no Application has.
            layers += reader.layers(None if path != template else reader.resolve(reference, folder, path), reference)
    return layers
