"""The files of one scan, each read and parsed once."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ..errors import Unreadable
from ..files.bounds import Bounds, leaves_its_repository
from ..files.decode import decode
from ..files.paths import ancestors
from ..files.tree import FILE, FileTree, text_of
from ..files.walk import Walker
from .document import Source
from .file import TEMPLATE, File, is_foreign_json, is_terraform, load, passed_over, refused

if TYPE_CHECKING:
    from .memory import Memory

Progress = Callable[[str], None]


class Workspace:
    """All paths are absolute."""

    def __init__(
        self,
        tree: FileTree,
        paths: Iterable[str],
        suffixes: tuple[str, ...],
        progress: Progress,
        memory: Memory | None = None,
    ) -> None:
        """`paths` are what the scan was pointed at, and `suffixes` the endings of the files to find in a folder."""
        paths = list(paths)
        self.tree = tree
        self.bounds = Bounds(tree, paths)
        self.walker = Walker(tree, self.bounds, suffixes)
        self.files: dict[str, File] = {}
        self._given = set(paths)
        self._progress = progress
        self._memory = memory
        self._is_foreign_json = memory.is_foreign_json if memory else is_foreign_json
        self._texts: dict[str, Source] = {}
        self._unparsed: set[str] = set()

    def add_piped(self, path: str, data: bytes) -> None:
        self.files[path] = load(path, data, piped=True, progress=self._progress)

    def file(self, path: str, is_needed: bool = False) -> File:
        """Large JSON that shows no sign of Kubernetes is only parsed if something needs it."""
        if path not in self.files or (is_needed and path in self._unparsed):
            if not len(self.files) % 50:
                self._progress(f"reading file {len(self.files) + 1:,}")
            try:
                self.files[path] = self._load(path, is_needed or path in self._given)
            except Unreadable as error:
                self.files[path] = refused(path, error)
        return self.files[path]

    def _load(self, path: str, is_needed: bool) -> File:
        if not self.bounds.contains(path) and (path not in self._given or leaves_its_repository(self.tree, path)):
            raise Unreadable("it links to a file outside the repository, which was not read")
        data = self.tree.read(path)
        self._unparsed.discard(path)
        if not is_needed and self._is_foreign_json(path, data):
            self._unparsed.add(path)
            return passed_over(path)
        is_template = self.chart_of_template(path) is not None
        if is_template and (data.startswith(b"{{") or b"\n{{" in data or path.endswith(".tpl")):
            return passed_over(path, TEMPLATE)
        if is_terraform(path):
            return load(path, data)
        file = self._memory.recall(path, data) if self._memory else None
        if file is None:
            file = load(path, data, progress=self._progress)
            if self._memory:
                self._memory.keep(data, file)
        # What parses of a chart's template may be inside a condition.
        if is_template and (file.errors or file.templated):
            return File(file.source, [], [], TEMPLATE)
        return file

    def template(self, path: str) -> Source:
        """The text of a file that Helm has rendered. Its comments can accept findings from then on."""
        if not self.file(path).source.text:
            self.files[path] = File(Source(path, text_of(self.tree, path)), [], [], TEMPLATE)
        return self.files[path].source

    def text(self, path: str) -> Source:
        """A file that another reads as a string. Raises Unreadable."""
        if path not in self._texts:
            if not self.bounds.contains(path):
                raise Unreadable("it links to a file outside the repository")
            self._texts[path] = Source(path, *decode(self.tree.read(path)))
        return self._texts[path]

    def adopt(self, path: str, is_template: bool) -> None:
        """Makes such a file one of the scan's, whose comments can accept findings."""
        if path in self._texts and (is_template or not path.lower().endswith((".yaml", ".yml", ".json"))):
            self.files[path] = File(self._texts[path], [], [], TEMPLATE)
        self.file(path, is_needed=True)

    def refuse(self, path: str, error: Unreadable) -> None:
        self.files[path] = File(self.file(path).source, [], [error])

    def chart_of_template(self, path: str) -> str | None:
        """The chart in whose templates/ folder this file lies."""
        if f"{os.sep}templates{os.sep}" not in path:
            return None
        charts = (os.path.dirname(each) for each in ancestors(path) if os.path.basename(each) == "templates")
        return next(filter(self.is_chart, charts), None)

    def is_chart(self, folder: str) -> bool:
        return self.is_file(os.path.join(folder, "Chart.yaml"))

    def is_file(self, path: str) -> bool:
        return self.tree.kind(path) == FILE
