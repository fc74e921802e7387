"""Picks, from a whole repository, the files that bear on the named ones. The others are never parsed."""

import os
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from ..charts.conventional import crd_switches
from ..errors import Unreadable
from ..files.decode import detect
from ..files.walk import ancestors, is_within
from ..knowledge.profile import Catalogue, Profile
from ..kube.manifest import REMOTE, Manifest
from ..syntax.file import read_bytes
from ..syntax.workspace import Workspace
from ..tree.layers import merge
from .collect import View
from .kustomize.build import FILE_NAMES

Clue = tuple[str, ...]
"""Texts that a file must all contain, in its path or its content, to be worth parsing."""

_CRD = "CustomResourceDefinition"
_SOURCES = ("OCIRepository", "GitRepository", "HelmChart")
_REFERRED_TO_BY_NAME = ("ConfigMap", "HelmChartConfig", *_SOURCES)
_RBAC = ("Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding")
_ROUNDS = 12
# Past this many clues, searching for each costs more than parsing everything.
_MAX_CLUES = 400


class Haystack:
    """All files in one string, since one search of it is far quicker than one for each file."""

    def __init__(self, paths: list[str], workspace: Workspace, top: str) -> None:
        self._paths = paths
        self._texts = [b"\0" + os.fsencode(path[len(top) :]) + b"\0" + _content(path, workspace) for path in paths]
        self._all = b"".join(self._texts)
        self._ends = list(accumulate(map(len, self._texts)))

    def with_all(self, clue: Clue) -> Iterator[str]:
        first, *others = (text.encode(errors="replace") for text in clue)
        position = self._all.find(first)
        while 0 <= position < len(self._all):
            index = bisect_right(self._ends, position)
            if all(text in self._texts[index] for text in others):
                yield self._paths[index]
            position = self._all.find(first, self._ends[index])

    def naming(self, path_text: str) -> Iterator[str]:
        """The files in which this path stands whole, not as the start of a longer one."""
        needle = path_text.encode(errors="replace")
        position = self._all.find(needle)
        while position >= 0:
            end = position + len(needle)
            if self._all[end : end + 2].removeprefix(b"/")[:1] in b"\r\n \"',]}":
                yield self._paths[bisect_right(self._ends, position)]
            position = self._all.find(needle, end)


def _content(path: str, workspace: Workspace) -> bytes:
    try:
        data = b"" if os.path.islink(path) and not workspace.contains(path) else read_bytes(path)
    except Unreadable:
        return b""
    return data.decode(detect(data).name, "replace").encode() if b"\0" in data[:4] else data


def widen(
    workspace: Workspace, context: list[str], top: str, catalogue: Catalogue, survey: Callable[[list[str]], View]
) -> View:
    """Surveys again with the files that the last survey's clues lead to, until no new file turns up."""
    workspace.set_aside = set(context) - workspace.named.keys()
    haystack = Haystack(sorted(workspace.set_aside), workspace, top)
    paths = list(workspace.named)
    tried: set[Clue | str] = set()

    def admit(found: Iterable[str]) -> bool:
        new = workspace.set_aside.intersection(found)
        workspace.set_aside -= new
        paths.extend(sorted(new))
        return bool(new)

    def referrers(files: Iterable[str]) -> Iterator[str]:
        for target in {each for path in files for each in ancestors(path) if is_within(each, top)} - tried:
            tried.add(target)
            yield from (os.path.join(target, name) for name in (*FILE_NAMES, "Chart.yaml"))
            yield from (path for text in _spellings(target, top) for path in haystack.naming(text))

    for _ in range(_ROUNDS):
        while len(tried) <= _MAX_CLUES and admit(referrers(paths)):
            pass
        view = survey(paths)
        clues = set(_clues(view, catalogue)) - tried
        tried |= clues
        if len(tried) > _MAX_CLUES:
            break
        involved = [each.files for each in view.releases if workspace.involves_named(each.files)]
        found = [*referrers(path for files in involved for path in files), *_siblings(paths, workspace)]
        if not admit([*found, *(path for clue in clues for path in haystack.with_all(clue))]):
            return view
    admit(context)
    return survey(paths)


def _spellings(target: str, top: str) -> Iterator[str]:
    """How a file elsewhere would name the target: from the root, or by way of `..`."""
    parts = os.path.relpath(target, top).split(os.sep)
    if len(parts) == 1:
        yield from (f"{prefix}{parts[0]}" for prefix in ("./", "path: ", 'path: "', "path: '") if target != top)
        return
    # Any relative path that leads here ends in one of these two.
    yield "/".join(parts[-2:])
    yield f"../{parts[-1]}"


def _siblings(paths: list[str], workspace: Workspace) -> Iterator[str]:
    """Files beside a values file or a chart can be its overlays, or refer to it by its bare name."""
    folders = {os.path.dirname(path) for path in paths if path in workspace.named or "values" in os.path.basename(path)}
    telling = ("values", "helmfile", "Chart.")
    for folder in folders:
        names = os.listdir(folder) if os.path.isdir(folder) else []
        is_small = len(names) <= 50
        yield from (os.path.join(folder, name) for name in names if is_small or any(word in name for word in telling))


def _clues(view: View, catalogue: Catalogue) -> Iterator[Clue]:
    workspace = view.reader.workspace
    profiles: set[Profile] = set()
    for release in view.releases:
        if workspace.involves_named(release.files):
            profiles.update(catalogue.mentioned_in(release.chart))
            if crd_switches(merge(release.layers)) and not catalogue.chart(release.chart):
                yield from ((release.chart.partition("-")[0], sign) for sign in (_CRD, "crd"))
    for manifest in view.manifests:
        is_involved = workspace.involves_named(manifest.files)
        yield from _references(manifest, is_involved)
        if is_involved:
            yield from _referrers(manifest)
            profiles.update(_products(manifest, catalogue))
    for profile in profiles:
        if profile.crds:
            yield from _product_clues(profile)
    # A source of the product leads on to the release or Kustomization that takes its CRDs from there.
    for source in (manifest for kind in _SOURCES for manifest in view.objects.of_kind(kind)):
        address = source.node.get("spec", "url").text or source.node.get("spec", "chart").text
        if not profiles.isdisjoint(catalogue.mentioned_in(address)):
            yield from _referrers(source)


def _references(manifest: Manifest, is_involved: bool) -> Iterator[Clue]:
    """The objects that this one needs in order to be understood."""
    spec = manifest.node.child("spec")
    if manifest.kind in ("HelmRelease", "HelmChart", "Kustomization"):
        sources = (spec.child("chartRef"), spec.get("chart", "spec", "sourceRef"), spec.child("sourceRef"))
        for reference in (*sources, *spec.child("valuesFrom").elements()):
            kind, name = reference.child("kind").text, reference.child("name").text
            if name and kind != "Secret":
                yield (name, "onfigMap") if kind == "ConfigMap" else (name, kind, "url:" if kind != "HelmChart" else "")
        if manifest.group == "helm.cattle.io":
            yield manifest.name, "HelmChartConfig"
    elif manifest.is_workload and is_involved:
        pod = manifest.pod
        if account := pod.child("serviceAccountName").text:
            yield account, "RoleBinding"
        yield from ((name, "onfigMap") for name in _config_maps(pod.plain()))
    elif manifest.kind in _RBAC:
        if role := manifest.node.get("roleRef", "name").text:
            yield role, "Role"
        for selector in manifest.node.get("aggregationRule", "clusterRoleSelectors").elements():
            yield from ((label, "ClusterRole") for label in selector.child("matchLabels").names())


def _config_maps(data: object) -> Iterator[str]:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        if str(key).startswith("configMap") and isinstance(value, dict) and value.get("name"):
            yield str(value["name"])
        yield from _config_maps(value)


def _referrers(manifest: Manifest) -> Iterator[Clue]:
    """The objects whose verdict depends on this one."""
    if manifest.kind in _REFERRED_TO_BY_NAME and manifest.name:
        yield manifest.name, "onfigMap" if manifest.kind == "ConfigMap" else manifest.kind.removesuffix("Config")
    elif manifest.kind in _RBAC and manifest.name:
        yield manifest.name, "RoleBinding"
        names = (subject.child("name").text for subject in manifest.node.child("subjects").elements())
        yield from ((name, "serviceAccount") for name in names if name)
    elif manifest.kind == _CRD and (group := manifest.node.get("spec", "group").text):
        yield (group,)
    elif "." in manifest.group:
        yield manifest.group, _CRD
    if (manifest.kind == _CRD or manifest.is_workload) and (name := manifest.label("app.kubernetes.io/name").text):
        yield name, "app.kubernetes.io/version", "containers" if manifest.kind == _CRD else _CRD


def _products(manifest: Manifest, catalogue: Catalogue) -> Iterator[Profile]:
    if manifest.kind == REMOTE:
        yield from catalogue.mentioned_in(manifest.node.child("url").text)
    elif manifest.is_workload:
        for container in manifest.containers.elements():
            yield from catalogue.mentioned_in(container.child("image").text)
    elif group := manifest.node.get("spec", "group").text if manifest.kind == _CRD else manifest.group:
        yield from (profile for profile in catalogue.mentioned_in(group) if profile.crds)


def _product_clues(profile: Profile) -> Iterator[Clue]:
    groups = {*profile.crds["groups"], *(name.partition(".")[2] for name in profile.crds.get("uses", {}))}
    yield from ((group, _CRD) for group in groups)
    yield from ((repository,) for repository in profile.crds.get("repositories", []))
    for chart in profile.charts:
        yield from ((name, sign) for name in chart.names for sign in ("hart", "oci://", "values."))
    for component in profile.components:
        yield from ((max(image.split("*"), key=len), "image") for image in component.spec["images"])
