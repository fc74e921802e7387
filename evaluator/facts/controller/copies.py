"""Leaves out the generated copies of a controller in its own repository."""

import os
from collections import defaultdict

from ...files.paths import ancestors
from ...knowledge.conventions import conventions
from .build import Controller

SOURCE_FOLDER = "config"
_COMPARED = ("replicas", "requests.", "limits.", "liveness.", "readiness.", "startup.", "election.")


def without_copies(controllers: list[Controller]) -> list[Controller]:
    """A copy in dist/ or bundle/ that has drifted from its source in config/ is kept, as that is what is shipped."""
    sources: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for each in controllers:
        for key in _keys(each, [SOURCE_FOLDER]):
            sources[key].append(each.container.manifest.written_name)

    def is_copy(controller: Controller) -> bool:
        # The build puts a prefix before the name.
        names = (name for key in _keys(controller, conventions()["generatedFolders"]) for name in sources.get(key, ()))
        return controller.container.manifest.written_name.endswith(tuple(names))

    return [each for each in controllers if not is_copy(each)] if sources else controllers


def _keys(controller: Controller, folder_names: list[str]) -> list[tuple[str, str, str]]:
    """The project's folder, the container and its settings, for each folder of such a name that it lies in."""
    path = controller.container.manifest.place.path
    if not any(f"{os.sep}{name}{os.sep}" in path for name in folder_names):
        return []
    facts = controller.subject.facts.items()
    settings = str(sorted((name, fact.value) for name, fact in facts if name.startswith(_COMPARED)))
    projects = (os.path.dirname(each) for each in ancestors(path) if os.path.basename(each) in folder_names)
    return [(project, controller.container.name, settings) for project in projects]
