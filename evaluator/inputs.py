"""From the paths on the command line to a view of what they deploy."""

import os
from collections.abc import Callable, Mapping
from typing import NamedTuple

from .config import Config
from .errors import UserError
from .files.walk import is_within, walk
from .knowledge.profile import Catalogue
from .sources.collect import Hints, View, survey
from .sources.kustomize.build import file_in
from .syntax.datafile import shown
from .syntax.workspace import Workspace


class Request(NamedTuple):
    """All paths are absolute."""

    paths: tuple[str, ...]
    hints: Hints = Hints()
    context: str = ""
    piped: tuple[str, bytes] | None = None
    """The name to report standard input under, and its content."""

    def covers(self, path: str) -> bool:
        """Whether findings in this file, if it still exists, are reported."""
        return any(
            is_within(path, each) for each in (*self.paths, *self.hints.values, *(self.piped or ("",))[:1]) if each
        )


def open_view(
    request: Request,
    config: Config,
    catalogue: Catalogue,
    overlay: Mapping[str, bytes],
    progress: Callable[[str], None],
) -> View:
    hints = request.hints
    exports = [*hints.installed, *config.exports()]
    bounds = [
        *request.paths,
        *hints.values,
        *filter(None, [request.context]),
        *([os.getcwd()] if request.piped else []),
    ]
    workspace = Workspace(bounds, overlay, progress)
    for path in request.paths:
        is_folder = os.path.isdir(path)
        for file in walk(path) if is_folder else [path]:
            if not config.excludes(file):
                workspace.named[file] = workspace.named.get(file, False) or not is_folder
    workspace.named |= dict.fromkeys(hints.values, True)
    if request.piped:
        if request.piped[0] in workspace.named:
            raise UserError(f"--stdin-name {shown(request.piped[0])} is also an input; give the pipe another name")
        workspace.add_piped(*request.piped)

    def look_at(paths: list[str]) -> View:
        view = survey(workspace, list(dict.fromkeys([*paths, *exports])), catalogue, config, hints)
        view.reader.focus.update(exports)
        return view

    if not request.context:
        return look_at([*workspace.named, *_kustomizations_beside(workspace)])
    if not os.path.isdir(request.context):
        raise UserError(f"--context {shown(request.context)} is not a folder")
    if any(is_within(request.context, path) for path in request.paths):
        return look_at(list(workspace.named))
    context = [path for path in walk(request.context) if not config.excludes(path)]
    if workspace.named.keys() >= set(context):
        return look_at(list(workspace.named))
    from .sources.context import widen

    return widen(workspace, context, request.context, catalogue, look_at)


def _kustomizations_beside(workspace: Workspace) -> list[str]:
    """A file that is named by itself may be a patch, which only its kustomization can tell."""
    found = []
    for path in (path for path, by_itself in workspace.named.items() if by_itself):
        folder = os.path.dirname(path)
        for candidate in filter(None, (file_in(folder), file_in(os.path.dirname(folder)))):
            relative = os.path.relpath(path, os.path.dirname(candidate)).replace(os.sep, "/")
            if workspace.contains(candidate) and relative in workspace.file(candidate).source.text:
                found.append(candidate)
    return found
