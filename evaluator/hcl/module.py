"""A folder of Terraform files. A file is only parsed once its text shows that it may hold what is looked for."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cached_property

from ..errors import Unreadable
from ..files.tree import FOLDER, LINK, entries_of
from ..patterns import regex
from ..syntax.document import Source
from ..syntax.workspace import Workspace
from .expr import Expr
from .parse import Attribute, Block, parse_file, parse_template
from .values import Failure

_OVERRIDE = regex(r"(?:^|_)override\.(?:tf|tofu)$")
_ROOT_SIGN = regex(r'(?m)^\s*(?:(?:provider|backend)\s+"?[\w-]+"?|cloud)\s*\{')


class Library:
    """The modules and templates of one scan."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.errors: dict[str, Unreadable] = {}
        """Those of the files that were needed."""
        self.templates: set[str] = set()
        """The files in which something was filled in."""
        self._modules: dict[str, Module] = {}
        self._parsed: dict[str, Block | None] = {}
        self._parsed_templates: dict[str, Expr] = {}

    def module(self, folder: str) -> Module:
        if folder not in self._modules:
            paths = [path for path in self.files_in(folder) if path.endswith((".tf", ".tofu"))]
            # OpenTofu takes x.tofu in place of x.tf.
            own = [path for path in paths if f"{path.removesuffix('.tf')}.tofu" not in paths]
            self._modules[folder] = Module(folder, own, self)
        return self._modules[folder]

    def files_in(self, folder: str) -> list[str]:
        """A link is taken for the file that it leads to, so that one line has one finding."""
        workspace = self.workspace
        entries = entries_of(workspace.tree, folder) if workspace.bounds.contains(folder) else {}
        paths = ((os.path.join(folder, name), kind) for name, kind in entries.items() if kind != FOLDER)
        return [
            workspace.tree.resolve(path) if kind == LINK and not workspace.bounds.obstacle(path) else path
            for path, kind in paths
            if not os.path.basename(path).startswith(".")
        ]

    def text(self, path: str) -> str:
        return self.workspace.file(path).source.text

    def is_parsed(self, path: str) -> bool:
        return path in self._parsed

    def parsed(self, path: str) -> Block | None:
        """None if it cannot be read."""
        if path not in self._parsed:
            file = self.workspace.file(path)
            try:
                self._parsed[path] = parse_file(file.source) if file.source.text else None
            except Unreadable as error:
                self._parsed[path], self.errors[path] = None, error
        return self._parsed[path]

    def source(self, path: str, written: str) -> Source:
        """Of a file that an expression names. Raises Failure."""
        if obstacle := self.workspace.bounds.obstacle(path):
            raise Failure(f"{written} {obstacle}")
        try:
            return self.workspace.text(path)
        except Unreadable as error:
            raise Failure(f"{written} was not read: {error.cause}") from None

    def template(self, path: str, written: str) -> Expr:
        """Raises Failure."""
        if path not in self._parsed_templates:
            source = self.source(path, written)
            try:
                self._parsed_templates[path] = parse_template(source)
            except Unreadable as error:
                if not error.is_syntax:
                    raise Failure(f"{written} was not read: {error.cause}") from None
                raise Failure(f"line {source.line_number(error.offset)} of {written} is not a valid template") from None
            if not self._parsed_templates[path].value:
                self.templates.add(path)
        return self._parsed_templates[path]


class Module:
    def __init__(self, folder: str, paths: list[str], library: Library) -> None:
        self.folder = folder
        self._library = library
        self._found: dict[tuple[str, ...], Block | None] = {}
        self.paths = sorted(paths, key=lambda path: bool(_OVERRIDE.search(os.path.basename(path))))
        """Override files are last."""

    @cached_property
    def is_root(self) -> bool:
        """Whether it shows that it is applied by itself, and so that no caller fills in its variables."""
        return any(map(_ROOT_SIGN.search, self._texts.values()))

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {path: self._library.text(path) for path in self.paths}

    def _files(self, *words: str) -> Iterator[Block]:
        for path, text in self._texts.items():
            is_wanted = self._library.is_parsed(path) or all(map(text.__contains__, words))
            if is_wanted and (file := self._library.parsed(path)):
                yield file

    def blocks(self, kind: str, word: str = "") -> list[Block]:
        """Those whose first label starts with the word."""
        found = (each for file in self._files(kind, word) for each in file.blocks if each.type == kind and each.labels)
        labels = dict.fromkeys(each.labels for each in found if each.labels[0].startswith(word))
        return [block for each in labels if (block := self.block(kind, *each))]

    def block(self, kind: str, *labels: str) -> Block | None:
        """With what override files do to it."""
        key = (kind, *labels)
        if key not in self._found:
            found = [each for file in self._files(*key) for each in file.by_heading.get(key, ())]
            for override in found[1:]:
                found[0].attributes.update(override.attributes)
                replaced = {each.type for each in override.blocks}
                found[0].blocks = [each for each in found[0].blocks if each.type not in replaced] + override.blocks
            self._found[key] = found[0] if found else None
        return self._found[key]

    def local(self, name: str) -> Attribute | None:
        blocks = (each for file in self._files("locals", name) for each in file.by_heading.get(("locals",), ()))
        found = [each.attributes[name] for each in blocks if name in each.attributes]
        return found[-1] if found else None
