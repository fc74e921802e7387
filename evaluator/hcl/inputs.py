"""Where the variables of a root module come from: its tfvars files, or a Terragrunt unit."""

from __future__ import annotations

import os
from collections.abc import Sequence

from ..files.paths import relative_to
from ..files.tree import FOLDER, entries_of
from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax.document import Source
from ..syntax.file import EMPTY, FOREIGN
from .decoders import documents_in
from .filefunctions import whole_file
from .module import Library, Module
from .run import Run
from .scope import Arguments, Scope
from .values import MAP, Failure, Value, unknown

_ENDINGS = (".tfvars", ".tfvars.json")
_AUTOMATIC = regex(r"(?:^terraform|\.auto)\.tfvars(?:\.json)?$")
_SHARED = regex(r"(?:common|global|shared|defaults?|base)s?\.")
_NOT_DEPLOYED = regex(r"(?i)example|sample|template|backend")
_MOST_DEPTH = 2


class Inputs(NamedTuple):
    """The files of one installation, from lowest to highest."""

    label: str
    paths: tuple[str, ...]
    unit: str = ""
    """The Terragrunt file, whose inputs are beneath them all."""


def inputs_of(module: Module, library: Library, units: Sequence[str]) -> list[Inputs]:
    """Each Terragrunt unit is one installation, or else each file that has to be passed with -var-file."""
    here = [path for path in library.files_in(module.folder) if path.endswith(_ENDINGS)]
    automatic = [path for path in here if _AUTOMATIC.search(os.path.basename(path))]
    automatic.sort(key=lambda path: not os.path.basename(path).startswith("terraform.tfvars"))
    if units:
        return [Inputs(_environment(unit, library), tuple(automatic), unit) for unit in units]
    named = [path for path in (*here, *_below(module.folder, library, _MOST_DEPTH)) if path not in automatic]
    named = [path for path in named if not _NOT_DEPLOYED.search(os.path.relpath(path, module.folder))]
    shared = [path for path in named if _SHARED.match(os.path.basename(path))]
    own = [Inputs(_label(path), (*automatic, *shared, path)) for path in named if path not in shared]
    return own or [Inputs("", (*automatic, *shared))]


def _environment(unit: str, library: Library) -> str:
    """The units of one cluster are commonly folders side by side."""
    above = relative_to(os.path.dirname(os.path.dirname(unit)), library.workspace.bounds.root_of(unit))
    return "" if above.startswith(".") else above


def _label(path: str) -> str:
    stem = os.path.basename(path).partition(".tfvars")[0]
    return os.path.basename(os.path.dirname(path)) if stem in ("terraform", "variables", "vars", "") else stem


def _below(folder: str, library: Library, depth: int) -> list[str]:
    """In the subfolders that are not modules themselves."""
    found: list[str] = []
    for name, kind in entries_of(library.workspace.tree, folder).items() if depth else ():
        inner = os.path.join(folder, name)
        if kind == FOLDER and not name.startswith(".") and not library.module(inner).paths:
            found += [path for path in library.files_in(inner) if path.endswith(_ENDINGS)]
            found += _below(inner, library, depth - 1)
    return found


def arguments_from(inputs: Inputs, run: Run) -> Arguments:
    def given(name: str) -> Value | None:
        in_files = (_in_file(path, name, run) for path in reversed(inputs.paths))
        return next(filter(None, in_files), None) or (_in_unit(inputs.unit, name, run) if inputs.unit else None)

    return given


def _unreadable(path: str, name: str) -> Value:
    return unknown(f"{os.path.basename(path)} cannot be read, and may set var.{name}")


def _in_file(path: str, name: str, run: Run) -> Value | None:
    file = run.library.workspace.file(path, is_needed=True)
    is_hidden = not file.source.text and file.skipped not in (EMPTY, FOREIGN)
    if not is_hidden and name not in file.source.text:
        return None
    run.need(path)
    if path.endswith(".json") and not is_hidden:
        return _in_json(file.source, name)
    if not (parsed := run.library.parsed(path)):
        return _unreadable(path, name)
    constants = Scope(run, Module(run.folder, [], run.library), lambda name: None).evaluator
    return constants.evaluate(parsed.attributes[name].expression) if name in parsed.attributes else None


def _in_unit(path: str, name: str, run: Run) -> Value | None:
    """What the unit includes is not read, so a variable that only that sets has its default."""
    run.need(path)
    file = run.library.parsed(path)
    if not file:
        return _unreadable(path, name)
    if "inputs" not in file.attributes:
        return None
    attribute, folder = file.attributes["inputs"], os.path.dirname(path)
    scope = Scope(run, Module(folder, [path], run.library), lambda name: None, "terragrunt.", start=folder)
    given = run.once("terragrunt.inputs", attribute.mark, lambda: scope.evaluator.evaluate(attribute.expression))
    return given.get(name) if given.doubt or (given.kind == MAP and name in given.data) else None


def _in_json(source: Source, name: str) -> Value | None:
    try:
        documents = documents_in(whole_file(source))
    except Failure as failure:
        return unknown(str(failure))
    return next((each.data.get(name) for each in documents if each.kind == MAP), None)
