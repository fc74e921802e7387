"""The workloads and packages in the templates of a chart on disk, as far as their text shows them without Helm."""

import os
import re
from collections.abc import Container, Iterator

from ..helm.actions import ACTION
from ..knowledge.catalogue import Catalogue
from ..knowledge.conventions import conventions, matches
from ..knowledge.signs import POD_FIELDS, is_controller_chart
from ..kube.gap import RENDER, WORKLOAD, Gap, Thing
from ..kube.images import split_image
from ..kube.manifest import WORKLOADS, Manifest
from ..kube.release import ChartText, Release
from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax.document import Location, Source
from ..syntax.templates import mask, placeholder
from ..syntax.workspace import Workspace
from .almostplain import Piece, objects_of, pieces_of
from .kustomize import transforms
from .packages import package_gap, package_kinds, package_name

_SURROUNDINGS = ("ServiceAccount", "Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "ConfigMap")
_KIND = regex(r"""\nkind: *["']?(\w+)""")
_IMAGE = regex(r"""^[ -]+image: *["']?([^\s"']+)""", re.M)
_FLAG = regex(r"""[\s"'\[](--[\w.-]+)""")
_NAME = r"metadata:.*(?:\n.*){0,30}?\n  name"


class _Written(NamedTuple):
    """An object in a template."""

    kind: str
    piece: Piece
    source: Source
    manifest: Manifest | None
    """If it can be read without Helm."""
    is_read_already: bool
    """Whether its file is YAML as it stands, and so was read like any other."""

    @property
    def location(self) -> Location:
        kind = _KIND.search(f"\n{self.piece.text}")
        return self.source.locate(self.piece.start + (kind.start() if kind else 0))


class Seen(NamedTuple):
    parts: list[Manifest | Gap]
    settled: int
    """The number of workloads of which Helm would show nothing more that matters."""


class ChartTemplates:
    def __init__(self, workspace: Workspace, catalogue: Catalogue) -> None:
        self._workspace = workspace
        self._catalogue = catalogue
        self._files: dict[str, list[_Written]] = {}

    def seen_in(self, paths: list[str], text: ChartText, release: Release, chart: str, wraps: bool) -> Seen:
        """The workloads of a chart with a profile are predicted instead."""
        kinds = {kind.strip("\"'") for kind in text.kinds}
        parts: list[Manifest | Gap] = []
        if packages := kinds & _package_kinds():
            parts += [gap for each in self._written(paths, packages) for gap in _package(each, release, chart)]
        if kinds.isdisjoint(WORKLOADS) or (not wraps and self._catalogue.chart(chart)):
            return Seen(parts, 0)
        read, settled = [], 0
        for each in self._written(paths, WORKLOADS):
            name = ACTION.sub(chart, each.piece.value(_NAME)) or chart
            is_evident = self._is_evident(each, name)
            if each.manifest and not wraps and _is_sized_by_values(each.manifest, release, chart):
                continue
            if each.manifest and (is_evident or _has_known_images(each.manifest)):
                settled += is_evident and _is_settled(each.manifest)
                read += [] if each.is_read_already else [each.manifest._replace(names=(name,))]
            elif is_evident and not each.is_read_already:
                reason = f"its {each.kind} is in a chart's template, which is not rendered"
                files, thing = release.files | {each.source.path}, Thing(WORKLOAD, name, release.site)
                parts.append(Gap(reason, each.location, files, thing=thing, remedy=RENDER))
        around = (each.manifest for each in self._written(paths, _SURROUNDINGS) if not each.is_read_already)
        read += [each for each in around if each and not placeholder(each.name)] if read else []
        deployed = (each.deployed(release.site, None).via(release.files) for each in read)
        parts += filter(None, (transforms.apply_to_output(release.steps, each) for each in deployed))
        return Seen(parts, settled)

    def always_made(self, folder: str, kinds: Container[str]) -> Iterator[Manifest]:
        """The objects of some kinds that a chart's templates make whatever the values are."""
        for path in filter(self._workspace.is_file, self._workspace.walker.glob(folder, "templates/**/*")):
            if _makes_objects(path):
                source = self._workspace.template(path)
                pieces = [piece for piece in pieces_of(source.clean) if piece.value("kind") in kinds]
                yield from objects_of(source, pieces).values()

    def _written(self, paths: list[str], kinds: Container[str]) -> Iterator[_Written]:
        for path in paths:
            if path not in self._files:
                self._files[path] = self._read(path)
            yield from (each for each in self._files[path] if each.kind in kinds)

    def _read(self, path: str) -> list[_Written]:
        if not _makes_objects(path):
            return []
        source = self._workspace.template(path)
        wanted = {*WORKLOADS, *_SURROUNDINGS, *_package_kinds()}
        pieces = [piece for piece in pieces_of(source.clean) if piece.value("kind") in wanted]
        is_read = bool(self._workspace.file(path).documents)
        objects = objects_of(source, [piece for piece in pieces if not is_read or piece.value("kind") in WORKLOADS])
        return [_Written(each.value("kind"), each, source, objects.get(each.number), is_read) for each in pieces]

    def _is_evident(self, workload: _Written, name: str) -> bool:
        """The signs of a controller that show in the text."""
        text = workload.piece.text
        repositories = [split_image(image).repository for image in _IMAGE.findall(mask(text))]
        if workload.kind == "DaemonSet":
            return False
        if any(map(self._catalogue.with_image, repositories)):
            return True
        if matches("tellingName", workload.piece.value(f" +{conventions()['scaffold']['label']}")):
            return True
        if any(matches("electionSign", flag) for flag in _FLAG.findall(text)):
            return True
        names = (name, *(repository.rpartition("/")[2] for repository in repositories))
        return "serviceAccount" in text and any(matches("tellingName", each) for each in names)


def _makes_objects(path: str) -> bool:
    return not os.path.basename(path).startswith("_") and path.endswith((".yaml", ".yml", ".tpl"))


def _package_kinds() -> set[str]:
    return {key.partition("/")[2] for key in package_kinds()}


def _has_known_images(workload: Manifest) -> bool:
    images = (split_image(each.child("image").text).repository for each in workload.containers)
    return all(image and not placeholder(image.rpartition("/")[2]) for image in images)


def _is_sized_by_values(workload: Manifest, release: Release, chart: str) -> bool:
    """Then the release is judged by its values, and the workload would be the same controller a second time."""
    is_open = any(each.child("resources").unknown for each in workload.containers)
    return is_open and is_controller_chart(chart, release.values())


def _is_settled(workload: Manifest) -> bool:
    fields = [each.child(key) for each in workload.containers for key in (*POD_FIELDS, "command", "args")]
    fields.append(workload.body.get("spec", "replicas"))
    return bool(workload.containers) and _has_known_images(workload) and not any(each.doubt() for each in fields)


def _package(written: _Written, release: Release, chart: str) -> Iterator[Gap]:
    piece = written.piece
    group = piece.value("apiVersion").partition("/")[0]
    key = f"{group}/{written.kind}"
    if key in package_kinds() and not written.is_read_already:
        name = package_name(key, ACTION.sub("${}", piece.value(" +package")), piece.value(_NAME))
        gap = package_gap(name or chart, group, written.location, release.site, release.files | {written.source.path})
        yield gap if name else gap._replace(remedy=RENDER)
