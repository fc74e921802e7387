"""The sources of an Application, and the manifests that they apply. The rules are those of Argo CD's reposerver."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial

from ...files.paths import relative_to
from ...knowledge.conventions import matches
from ...kube.images import split_image
from ...kube.manifest import Manifest, remote
from ...namedtuples import NamedTuple
from ...tree.node import Node, assembled
from ...tree.patches import strategic_merge
from ..kustomize import transforms
from ..kustomize.build import Folder, Kustomize, existing_components, file_in
from ..kustomize.remotes import in_another_repository
from ..reader import Reader
from ..source import Applied

ARGO_CD = "Argo CD"
KIND = ("argoproj.io", "Application")
OWN_CLUSTER = "in-cluster"
_PASSED_ON = ("patches", "replicas", "namePrefix", "nameSuffix", "namespace", "commonLabels", "commonAnnotations")


class AppSource(NamedTuple):
    spec: Node
    folder: str
    """Empty unless it is in this repository."""
    is_helm: bool
    files: frozenset[str]
    """Those in the folder that override it."""


def destination(application: Manifest) -> str:
    """Empty if it is not known."""
    target = application.node.get("spec", "destination")
    cluster = target.child("name") if target.child("name").text else target.child("server")
    if cluster.unknown:
        return ""
    return OWN_CLUSTER if cluster.text.startswith(("https://kubernetes.default.svc", OWN_CLUSTER)) else cluster.text


def sources_of(application: Manifest, reader: Reader) -> Iterator[AppSource]:
    spec = application.node.child("spec")
    for source in spec.child("sources").elements() or [spec.child("source")]:
        if source.is_map and source.place:
            folder = _local_folder(source, reader)
            overrides = _overrides(folder, application.name, source, reader) if folder else []
            for override in overrides:
                source = strategic_merge(source, override, keyed_lists=False)
            files = frozenset(each.place.path for each in overrides if each.place)
            yield AppSource(source, folder, _is_helm(source, folder, reader), files)


def _local_folder(source: Node, reader: Reader) -> str:
    path = source.child("path")
    if source.child("chart").present or path.unknown or not path.place or not path.present:
        return ""
    origin = path.place.path
    if reader.leads_out(path.text, origin):
        return reader.resolve(path, reader.workspace.bounds.root_of(origin)) or ""
    if not path.text.strip("./"):
        # Every repository has a root, so that path is only taken for this one's if that is a chart.
        top = reader.workspace.bounds.root_of(origin)
        return top if reader.workspace.is_chart(top) and not source.child("repoURL").text.startswith("oci:") else ""
    folder = reader.from_root(path.text, origin)
    return folder if folder and reader.is_folder(folder) else ""


def _overrides(folder: str, name: str, source: Node, reader: Reader) -> list[Node]:
    """The files in which a tool such as the image updater writes parameters back."""
    paths = (os.path.join(folder, f".argocd-source{suffix}.yaml") for suffix in ("", f"-{name}"))
    documents = (each for path in filter(reader.workspace.is_file, paths) for each in reader.layers(path, source))
    fixed = ("chart", "path", "repoURL", "targetRevision")
    return [each.with_parts({key: value for key, value in each.items() if key not in fixed}) for each in documents]


def _is_helm(source: Node, folder: str, reader: Reader) -> bool:
    if folder:
        # Unless the source names its tool, a kustomization wins over a chart beside it.
        is_chart = reader.workspace.is_chart(folder)
        return is_chart and (source.child("helm").present or not file_in(folder, reader.workspace))
    named = source.child("chart").present or source.child("repoURL").text.startswith("oci://")
    if named or source.child("helm").present:
        return True
    # Another repository's folder is guessed to be a chart by its path, unless the source names another tool.
    path = source.child("path").text.strip("./")
    names_a_tool = source.child("directory").present or source.child("kustomize").present
    return path.startswith("charts/") and not path.endswith("/crds") and not names_a_tool


def applied(application: Manifest, kustomize: Kustomize) -> Iterator[Applied]:
    sources = list(sources_of(application, kustomize.reader))
    if not any(each.is_helm or each.spec.child("path").present for each in sources):
        kustomize.reader.gap("it has no source with a chart or a path", application.node.get("spec", "source"))
    for source in sources:
        if source.spec.child("path").present and not source.is_helm:
            unit = source.folder or application.site.unit
            site = application.site._replace(unit=unit, destination=destination(application), deployer=ARGO_CD)
            yield Applied(site, partial(_manifests, source, application.name, kustomize), source.folder)


def _may_alter_it(plugin: Node) -> bool:
    return plugin.present and (plugin.names() != ["name"] or not matches("onlyKustomizes", plugin.child("name").text))


def _manifests(source: AppSource, name: str, kustomize: Kustomize) -> list[Manifest]:
    spec, reader = source.spec, kustomize.reader
    path, options = spec.child("path"), spec.child("kustomize")
    additions = {key: options.child(key) for key in options.names() if key in _PASSED_ON}
    additions["images"] = assembled([_image(entry) for entry in options.child("images").elements()])
    steps = [transforms.unmodelled("an Argo CD plugin renders it")] if _may_alter_it(spec.child("plugin")) else []
    url, revision = spec.child("repoURL").text, spec.child("targetRevision")
    if not source.folder and path.unknown:
        reader.gap(f"{path.text} is not known: {path.unknown}", path)
        return [remote(f"{url} {path.text}", revision, path.place)] if path.place else []
    if not source.folder:
        reason = f"{path.text} is not in this repository"
        base = in_another_repository(url, path, revision, f"{url} {path.text}", reason, name)
        additions["components"] = options.child("components")
        return transforms.apply(steps, kustomize.elsewhere(base, additions))
    additions["components"] = existing_components(options, source.folder, reader)
    folder = Folder(
        path=source.folder,
        reference=path,
        additions={key: value for key, value in additions.items() if value.truthy},
        leaves_out=lambda file: _leaves_out(spec.child("directory"), relative_to(file, source.folder)),
        is_recursive=spec.get("directory", "recurse").truthy,
    )
    manifests = transforms.apply(steps, kustomize.folder(folder))
    return [manifest.via(source.files) for manifest in manifests] if source.files else manifests


def _leaves_out(directory: Node, path: str) -> str:
    exclude, include = directory.child("exclude"), directory.child("include")
    if exclude.text and _matches(exclude.text, path):
        return "directory.exclude"
    if include.text and not include.unknown and not _matches(include.text, path):
        return "directory.include"
    return ""


def _matches(pattern: str, path: str) -> bool:
    """A star matches slashes too, and `{a,b}` either."""
    choice = re.search(r"\{([^{}]*)\}", pattern) if pattern.count("{") <= 4 else None
    if not choice:
        return fnmatchcase(path, pattern)
    return any(_matches(pattern.replace(choice[0], each, 1), path) for each in choice[1].split(",")[:50])


def _image(entry: Node) -> Node:
    """`[old=]new:tag` in kustomize's form."""
    old, _, new = entry.text.rpartition("=")
    repository, tag, digest = split_image(new)
    fields = {"name": old or repository, "newName": repository, "newTag": tag or None, "digest": digest or None}
    return entry.with_parts({key: Node(value, entry.place) for key, value in fields.items()})


def is_automated(application: Manifest) -> bool:
    """Whether Argo CD syncs it by itself."""
    automated = application.node.get("spec", "syncPolicy", "automated")
    return automated.is_map and automated.child("enabled").raw is not False
