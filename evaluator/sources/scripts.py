"""The lines of bootstrap scripts, playbooks and READMEs that may install CRDs. They are searched, never understood."""

import os
from collections.abc import Iterator

from ..files.tree import FOLDER, entries_of, text_of
from ..files.walk import Walker
from ..knowledge.conventions import matches, pattern
from ..syntax.file import SCRIPTS
from ..syntax.workspace import Workspace

README = "readme.md"
_SUFFIXES = (README, *SCRIPTS, ".ps1", ".just", "justfile", "makefile", ".mk", ".yaml", ".yml")
_SEARCHED_DEPTH = 3
"""How deep a folder of scripts may lie."""


class Scripts:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._walker = Walker(workspace.tree, workspace.bounds, _SUFFIXES)
        self._lines: dict[str, list[tuple[str, str]]] = {}

    def installing(self, path: str) -> list[tuple[str, str]]:
        """Of the repository that has this file: each line in lower case, with its own file."""
        top = self._workspace.bounds.root_of(path)
        if top not in self._lines:
            paths = self._paths(top, _SEARCHED_DEPTH)
            self._lines[top] = [(line, each) for each in paths for line in self._lines_in(each)]
        return self._lines[top]

    def _paths(self, folder: str, depth: int) -> Iterator[str]:
        for name, kind in entries_of(self._workspace.tree, folder).items():
            path = os.path.join(folder, name)
            if kind != FOLDER:
                yield from [path] if pattern("scriptFile").search(name.lower()) else []
            elif matches("appliedByHand", name) or matches("taskFolder", name):
                yield from self._walker.walk(path).files
            elif depth > 1 and not name.startswith("."):
                yield from self._paths(path, depth - 1)

    def _lines_in(self, path: str) -> list[str]:
        if self._workspace.bounds.obstacle(path):
            return []
        text = text_of(self._workspace.tree, path).lower()
        # Objects and helmfiles are read for what they are.
        if path.endswith((".yaml", ".yml")) and any(key in f"\n{text}" for key in ("\napiversion:", "\nreleases:")):
            return []
        if path.lower().endswith(README):
            text = "\n".join(text.split("```")[1::2])
        # A command may go on over several lines.
        lines = (line.strip() for line in text.replace("\\\n", " ").splitlines())
        return [line for line in lines if not line.startswith("#") and pattern("installsCrds").search(line)]
