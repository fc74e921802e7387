"""What names mean in one instance of a module: its variables, locals, resources and the modules that it calls."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Callable, Iterator
from contextlib import suppress

from ..files.paths import joined, relative_to
from ..namedtuples import NamedTuple
from ..syntax.document import Source
from .bodies import body_of, files_of
from .constraints import conformed
from .conversion import to_number, with_children
from .datasources import SOURCES, read_data
from .entries import entries_of
from .expr import Expr
from .expressions import Evaluator
from .module import Module
from .parse import Block
from .run import BLANK, DEFAULT, Run
from .values import (
    LIST,
    MAP,
    NULL,
    NUMBER,
    STRING,
    UNKNOWN,
    Failure,
    Mark,
    Refusal,
    Value,
    listed,
    mapped,
    scalar,
    unknown,
)
from .worlds import WORKSPACE

_MOST_DEPTH = 30
_INSTANCE_COST = 250
Arguments = Callable[[str], Value | None]
"""The value that a module is given for a variable, if any."""


class Repetition(NamedTuple):
    """One of the instances that count or for_each makes of a block."""

    key: str
    """As in an address, such as `["prod"]`."""
    evaluator: Evaluator


class Scope:
    def __init__(
        self, run: Run, module: Module, arguments: Arguments, address: str = "", depth: int = 0, start: str = ""
    ) -> None:
        """Paths start at the root module, as they do when Terraform is run there, or else at `start`."""
        self._start = start or run.folder
        self.run = run
        self.module = module
        self.address = address
        """Empty for the root, and otherwise such as `module.addons.`."""
        self.budget = run.budget
        self.choices = run.choices
        self.evaluator = Evaluator(self, {})
        self._arguments = arguments
        self._depth = depth

    def reference(self, names: list[str], mark: Mark) -> tuple[Value, int]:
        """See Surroundings. A step that is not a name, such as `[0]`, is an empty string."""
        root, name, *rest = names + [""] * 4
        if root == "var":
            return self._once(f"var.{name}", mark, lambda: self._variable(name, mark)), 2
        if root == "local":
            return self._once(f"local.{name}", mark, lambda: self._local(name, mark)), 2
        if root == "path" and name in ("module", "root", "cwd"):
            inside = self.module.folder != self.run.folder and name == "module"
            return scalar(relative_to(self.module.folder, self.run.folder) if inside else ".", mark), 2
        if root in ("terraform", "tofu") and name == "workspace":
            return self.choices.settled(unknown("it depends on the workspace", mark)._replace(name=WORKSPACE)), 2
        if root == "module":
            return self._output(name, rest, mark)
        if root == "data":
            return self._attribute("data", (name, rest[0]), rest[1:], mark)
        return self._attribute("resource", (root, name), rest, mark)

    def _once(self, name: str, mark: Mark, compute: Callable[[], Value]) -> Value:
        return self.run.once(self.address + name, mark, compute)

    def _local(self, name: str, mark: Mark) -> Value:
        attribute = self.module.local(name)
        if not attribute:
            return unknown(f"local.{name} is not in view", mark)
        self.run.need(attribute.mark.source.path)
        return self.evaluator.evaluate(attribute.expression)

    def _variable(self, name: str, mark: Mark) -> Value:
        block, given = self.module.block("variable", name), self._arguments(name)
        attributes = block.attributes if block else {}
        self.run.need(*(files_of(block) if block else ()))
        if given and given.kind == NULL and "nullable" in attributes:
            given = given if self.evaluator.evaluate(attributes["nullable"].expression).data else None
        if not given and "default" in attributes:
            given = self._default(name, self.evaluator.evaluate(attributes["default"].expression))
        if not given:
            return unknown(f"var.{name} has no value in view", mark)
        if "type" not in attributes or attributes["type"].expression.names == ("any",):
            return given
        return _closed(conformed(given, attributes["type"].expression, self.evaluator))

    def _default(self, name: str, default: Value) -> Value:
        if self.address:
            return default
        is_blank = default.data in (None, "", [], {})
        self.run.need(DEFAULT, *([BLANK] if is_blank else []))
        if is_blank and self.run.opens_blanks:
            return unknown(f"a caller that is not in view may set var.{name}", default.mark)
        return default

    def _output(self, name: str, rest: list[str], mark: Mark) -> tuple[Value, int]:
        block = self.module.block("module", name)
        wanted, taken = _wanted(rest)
        missing = unknown(f"module.{name}.{wanted} is only known once it is applied", mark)
        if not block or not wanted or not self.folder_of(block):
            return missing, 2

        def output() -> Value:
            repetitions = list(self.repetitions(block))
            inner = self.called(block, repetitions[0]) if len(repetitions) == 1 else None
            found = inner.module.block("output", wanted) if inner else None
            if not inner or not found or "value" not in found.attributes:
                return missing
            self.run.need(found.mark.source.path)
            return inner.evaluator.evaluate(found.attributes["value"].expression)

        if not _names_an_instance(block, rest):
            return missing, 2
        return self._once(f"module.{name}.{wanted}", mark, output), taken

    def _attribute(self, kind: str, labels: tuple[str, str], rest: list[str], mark: Mark) -> tuple[Value, int]:
        """What the configuration itself gives a resource, if it has one instance."""
        wanted, taken = _wanted(rest)
        address = ".".join(filter(None, ("data" if kind == "data" else "", *labels, wanted)))
        missing = unknown(f"{address} is only known once it is applied", mark)
        is_readable = labels[0].startswith(("helm_", "kubernetes_")) if kind == "resource" else labels[0] in SOURCES
        block = self.module.block(kind, *labels) if is_readable and wanted else None
        if not block or not _names_an_instance(block, rest):
            return missing, 1

        def configured() -> Value:
            repetitions = list(self.repetitions(block))
            if len(repetitions) != 1:
                return missing
            self.run.need(block.mark.source.path)
            evaluator = repetitions[0].evaluator
            if kind == "data":
                return read_data(labels[0], body_of(block, evaluator), wanted, self) or missing
            return _incomplete(body_of(block, evaluator, {wanted}).data.get(wanted, missing), missing.doubt)

        return self._once(address, mark, configured), taken + 1 if kind == "data" else taken

    def repetitions(self, block: Block) -> Iterator[Repetition]:
        """An unknown count gives one."""
        if "count" in block.attributes:
            count = self.evaluator.evaluate(block.attributes["count"].expression)
            with suppress(Failure):
                count = to_number(count)
            if count.kind != NUMBER:
                yield self.any_repetition(block, count.doubt or "count is not a number")
            for index in range(int(min(count.data, 10**6))) if count.kind == NUMBER else ():
                self.budget.spend(_INSTANCE_COST, block.attributes["count"].mark)
                yield Repetition(f"[{index}]", self.evaluator.binding({"count": mapped({"index": scalar(index)})}))
        elif "for_each" in block.attributes:
            for key, value in _each(self.evaluator.evaluate(block.attributes["for_each"].expression)):
                self.budget.spend(_INSTANCE_COST, block.attributes["for_each"].mark)
                name = "[*]" if key.is_vague else f'["{key.data}"]'
                yield Repetition(name, self.evaluator.binding({"each": mapped({"key": key, "value": value})}))
        else:
            yield Repetition("", self.evaluator)

    def any_repetition(self, block: Block, reason: str) -> Repetition:
        some = unknown(reason, block.heading)
        return Repetition("[*]", self.evaluator.binding({"count": some, "each": some}))

    def folder_of(self, block: Block) -> str:
        """That of the module that a block calls, if it is a local one."""
        source = self.source_of(block)
        folder = joined(self.module.folder, source) if source.startswith(("./", "../")) or source in (".", "..") else ""
        return folder if folder and not self.run.library.workspace.bounds.obstacle(folder) else ""

    def source_of(self, block: Block) -> str:
        if "source" not in block.attributes:
            return ""
        source = self.evaluator.evaluate(block.attributes["source"].expression)
        return source.data if source.kind == STRING else ""

    def called(self, block: Block, repetition: Repetition) -> Scope:
        if self._depth > _MOST_DEPTH:
            raise Refusal(f"modules call one another in a circle, or more than {_MOST_DEPTH} deep", block.heading)
        self.budget.spend(_INSTANCE_COST, block.heading)

        def arguments(name: str) -> Value | None:
            self.run.need(*files_of(block))
            attribute = block.attributes.get(name)
            return repetition.evaluator.evaluate(attribute.expression) if attribute else None

        address = f"{self.address}module.{block.labels[0]}{repetition.key}."
        return Scope(self.run, self.run.library.module(self.folder_of(block)), arguments, address, self._depth + 1)

    def absolute(self, path: str) -> str:
        return joined(self._start, path)

    def read(self, path: str) -> Source:
        source = self.run.library.source(self.absolute(path), posixpath.normpath(path))
        self.run.need(source.path)
        return source

    def template(self, path: str) -> Expr:
        template = self.run.library.template(self.absolute(path), os.path.basename(path))
        self.run.need(self.absolute(path))
        return template

    def exists(self, path: str) -> bool:
        return not self.run.library.workspace.bounds.obstacle(self.absolute(path))

    def matching(self, folder: str, pattern: str) -> list[str]:
        workspace, top = self.run.library.workspace, self.absolute(folder)
        head, brace, rest = pattern.partition("{")
        choices, _, tail = rest.partition("}")
        patterns = [f"{head}{each}{tail}" for each in choices.split(",")] if brace else [pattern]
        patterns = [f"{each}/*" if each.endswith("**") else each for each in patterns]
        paths = (path for each in patterns for path in workspace.walker.glob(top, each))
        return [relative_to(path, top) for path in dict.fromkeys(paths) if workspace.is_file(path)]


def _wanted(rest: list[str]) -> tuple[str, int]:
    """The attribute in `a.b.c` or `a.b[0].c`, given what follows `a.b`, and the number of steps up to and with it."""
    return (rest[0], 3) if rest[0] else (rest[1], 4)


def _names_an_instance(block: Block, rest: list[str]) -> bool:
    """A block with count or for_each needs an index, and any other takes none."""
    is_repeated = "count" in block.attributes or "for_each" in block.attributes
    is_indexed = not rest[0]
    return is_indexed == is_repeated


def _closed(value: Value) -> Value:
    """Nothing is added to a map or a list that has a declared type, which might not admit it."""
    if value.kind not in (MAP, LIST):
        return value
    return with_children(value, map(_closed, value.children()))._replace(opening=None, decoded=None)


def _incomplete(value: Value, reason: str) -> Value:
    """A provider adds attributes of its own to a nested block."""
    if value.kind == LIST:
        return listed((each._replace(doubt=reason) if each.kind == MAP else each for each in value.data), value.mark)
    return value


def _each(collection: Value) -> Iterator[tuple[Value, Value]]:
    if collection.kind not in (MAP, LIST, UNKNOWN):
        collection = unknown("for_each is not a map or a set", collection.mark)
    for key, value, _ in entries_of(collection):
        # An entry that may be absent is judged as if it were there.
        yield key, value.options[0] if len(value.options) == 1 else value
