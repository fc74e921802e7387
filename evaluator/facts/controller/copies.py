"""Folds the generated copies of a controller, in its own repository, into their source in config/."""

import os
from collections import defaultdict

from ...files.paths import ancestors, relative_to
from ...knowledge.conventions import matches
from ...knowledge.versions import parse_version
from ...namedtuples import NamedTuple
from ...sources.olm import OLM
from .build import Controller

SOURCE_FOLDER = "config"
MANAGER_FOLDER = os.path.join(SOURCE_FOLDER, "manager")
_IN_VALUES = ("requests.", "limits.", "liveness.", "readiness.", "startup.")
_SIZES = ("replicas", *_IN_VALUES)


class _Source(NamedTuple):
    name: str
    container: str
    sizes: dict[str, object]
    election: dict[str, object]
    words: list[str]
    is_scaffolded: bool


class Copies:
    def __init__(self, controllers: list[Controller]) -> None:
        self._sources: dict[str, dict[str, _Source]] = defaultdict(dict)
        """By the project's folder. Overlays that leave a source alike give one entry."""
        self.folded: list[Controller] = []
        for each in controllers:
            manifest = each.container.manifest
            for folder in ancestors(manifest.place.path):
                if os.path.basename(folder) == SOURCE_FOLDER:
                    project = os.path.dirname(folder)
                    is_scaffolded = manifest.place.path.startswith(os.path.join(project, MANAGER_FOLDER, ""))
                    settings = _facts(each, _SIZES), _facts(each, ("election.",)), _words(each)
                    source = _Source(manifest.written_name, each.container.name, *settings, is_scaffolded)
                    self._sources[project][repr(source)] = source

    def without_them(self, controllers: list[Controller]) -> list[Controller]:
        """A copy that has drifted from its source is kept, as that is what is shipped."""
        kept = []
        for controller in controllers:
            sources = self._sources_of(controller)
            if any(_is_archived(controller) or _agrees(controller, source) for source in sources):
                self.folded.append(controller)
            else:
                kept.append(controller._replace(is_copy=True) if sources else controller)
        return kept

    def _sources_of(self, controller: Controller) -> list[_Source]:
        path, manifest = path_of(controller), controller.container.manifest
        project = next((folder for folder in ancestors(path) if folder in self._sources), None)
        if not project:
            return []
        *folders, name = relative_to(path, project).split("/")
        sources = list(self._sources[project].values())
        scaffolded = [source for source in sources if source.is_scaffolded]
        if is_generated(folders):
            if controller.release or _is_archived(controller):
                return scaffolded
            return [source for source in sources if _is_built_from(controller, source)]
        is_free = not controller.release and not manifest.release and manifest.site.deployer in ("", OLM)
        is_installer = is_free and matches("installFolder", folders[0] if folders else os.path.splitext(name)[0])
        return [source for source in scaffolded if is_installer and _is_built_from(controller, source)]


def is_generated(folders: list[str]) -> bool:
    """`folders` lead from an operator's project to a file."""
    below = folders[1:] if folders and matches("installFolder", folders[0]) else folders
    return bool(below) and matches("generatedFolder", below[0])


def path_of(controller: Controller) -> str:
    return (controller.release or controller.container.manifest).place.path


def _is_built_from(controller: Controller, source: _Source) -> bool:
    """The build puts a prefix before the name."""
    container = controller.container
    return container.name == source.container and container.manifest.written_name.endswith(source.name)


def _is_archived(controller: Controller) -> bool:
    """The bundle of a past release, in a folder named after its version. Nobody may change it any more."""
    folders = path_of(controller).split(os.sep)[-3:-1]
    is_versioned = any(name.count(".") > 1 and parse_version(name) for name in folders)
    return is_versioned and controller.container.manifest.site.deployer == OLM


def _facts(controller: Controller, prefixes: tuple[str, ...]) -> dict[str, object]:
    return {name: fact.value for name, fact in controller.subject.facts.items() if name.startswith(prefixes)}


def _words(controller: Controller) -> list[str]:
    return [word.text for word in controller.container.words]


def _agrees(copy: Controller, source: _Source) -> bool:
    if copy.release:
        facts = copy.subject.facts
        known = (name for name, fact in facts.items() if name.startswith(_IN_VALUES) and not fact.unknown)
        return all(facts[name].value == source.sizes.get(name) for name in known)
    # The source's image is often a placeholder, and then only the copy has a profile to explain its flags.
    is_explained = copy.component is not None and _words(copy) == source.words
    return _facts(copy, _SIZES) == source.sizes and (is_explained or _facts(copy, ("election.",)) == source.election)
