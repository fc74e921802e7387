"""Which values files are layers of one another, as far as their names tell."""

import os
import re
from collections import defaultdict
from functools import cache

from ...files.paths import relative_to
from ...files.tree import entries_of
from ...knowledge.catalogue import Catalogue
from ...knowledge.conventions import conventions, name_words, telling_name
from ...kube.release import Release
from ...namedtuples import NamedTuple
from ...syntax.workspace import Workspace
from ...tree.node import Node, assembled, unseen
from .binding import name_hints

_ENDINGS = (".yaml", ".yml")
SET_BY_A_SIBLING = "a values file that may be a layer of the same release sets it"


def _has_word(text: str, kind: str) -> bool:
    return not set(conventions()["fileWords"][kind]).isdisjoint(name_words(text.replace("/", "-")))


def is_base(path: str) -> bool:
    """Whether the file is only deployed under another, if there is one."""
    name = os.path.basename(path)
    return os.path.splitext(name)[0].endswith("values") or _is_shared(name)


def _is_shared(name: str) -> bool:
    return _has_word(name, "shared") and not _has_word(name, "environments")


class Stacks:
    def __init__(self, workspace: Workspace, catalogue: Catalogue) -> None:
        self._workspace = workspace
        self._catalogue = catalogue
        self._shared: dict[str, list[str]] = {}

    def beneath(self, path: str) -> list[str]:
        """values.yaml and values-common.yaml for values-prod.yaml, and shop-values.yaml for shop-values-prod.yaml."""
        folder, name = os.path.split(path)
        stem, extension = os.path.splitext(name)
        is_in_chart = self._workspace.is_chart(folder)
        if "values" not in stem or stem == "values" or stem.endswith(".schema"):
            return []
        stems = [stem[: cut.start()] for cut in re.finditer(r"[-_.]", stem) if "values" in stem[: cut.start()]]
        if not telling_name(name) or is_in_chart:
            stems.insert(0, "values")
        if not is_in_chart and self._catalogue.chart(name_hints(path)[0]):
            stems = [each for each in stems if each != "values"]
        names = [each + ending for each in stems for ending in (extension, *_ENDINGS)]
        if not is_base(path):
            wanted = ("", telling_name(name)) if "values" in stems else (telling_name(name),)
            shared = [each for each in self._shared_in(folder) if telling_name(each) in wanted]
            names = [*filter(is_base, names), *shared, *names]
        paths = (os.path.join(folder, each) for each in dict.fromkeys(names))
        return [each for each in paths if self._workspace.is_file(each) and self._workspace.bounds.contains(each)]

    def _shared_in(self, folder: str) -> list[str]:
        if folder not in self._shared:
            names = (name for name in entries_of(self._workspace.tree, folder) if name.endswith(_ENDINGS))
            self._shared[folder] = [name for name in names if "values" in name and _is_shared(name)]
        return self._shared[folder]


class _Group(NamedTuple):
    chart: str
    kind: str
    folder: str = ""


class _Kinship(NamedTuple):
    is_in: list[_Group]
    may_meet: list[_Group]


def with_possible_layers(releases: list[Release], others: list[Release], workspace: Workspace) -> list[Release]:
    """What a file lacks is unknown if another for the same chart sets it and a script may pass the two together.

    That holds for files in one folder, and for any file whose path says that it is shared. Two files that are each
    named after an environment are alternatives. The `others` only lend their layers.
    """
    members: dict[_Group, list[Release]] = defaultdict(list)
    for release in (*releases, *others):
        for group in _kinship(release, workspace).is_in:
            members[group].append(release)

    @cache
    def layer_of(group: _Group) -> Node:
        return _unknown_union([layer for release in members[group] for layer in release.layers])

    found = []
    for release in releases:
        may_meet = _kinship(release, workspace).may_meet
        groups = [group for group in may_meet if any(other is not release for other in members[group][:2])]
        found.append(release._replace(possible_layers=tuple(map(layer_of, groups))))
    return found


def _kinship(release: Release, workspace: Workspace) -> _Kinship:
    path, chart = release.site.anchor, release.folder or release.chart
    folder, name = os.path.split(path)
    # ci/ holds the cases of a chart's tests, and not layers.
    if release.folder == os.path.dirname(folder) and os.path.basename(folder) != "ci":
        folder, name = release.folder, relative_to(path, release.folder)
    beside, general = _Group(chart, "in", folder), _Group(chart, "for any environment in", folder)
    shared, anywhere = _Group(chart, "shared"), _Group(chart, "anywhere")
    is_environment = _has_word(name, "environments")
    is_shared = _is_shared(relative_to(path, workspace.bounds.root_of(path)))
    return _Kinship(
        is_in=[beside, anywhere, *([] if is_environment else [general]), *([shared] if is_shared else [])],
        may_meet=[general if is_environment else beside, anywhere if is_shared else shared],
    )


def _unknown_union(layers: list[Node]) -> Node:
    """One layer in which whatever any of these sets is unknown."""
    maps = list({id(layer.raw): layer for layer in layers if layer.is_map}.values())
    if not maps:
        return unseen(SET_BY_A_SIBLING) if any(layer.present for layer in layers) else Node()
    children: dict[str, list[Node]] = defaultdict(list)
    for layer in maps:
        for key, child in layer.items():
            children[key].append(child)
    return assembled({key: _unknown_union(each) for key, each in children.items()})
