"""Evaluates a root module: the instances of the resources and remote modules that the caller asks for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol

from ..namedtuples import NamedTuple
from .bodies import body_of, files_of
from .inputs import Inputs, arguments_from, inputs_of
from .module import Library, Module
from .parse import Block
from .run import BLANK, DEFAULT, Run
from .scope import Repetition, Scope
from .surroundings import Budget
from .values import Refusal, Value
from .worlds import Choices, in_every_world

# All the worlds of one root together may take the steps of this many evaluations.
_FULL_RUNS = 4


class Interest(Protocol):
    """What is worth evaluating."""

    def enters(self, folder: str) -> bool:
        """Whether a local module may hold something."""

    def resources(self, module: Module) -> Iterator[tuple[Block, set[str] | None]]:
        """With the names of the arguments that are wanted; None for all."""

    def arguments(self, call: Block, source: str) -> set[str] | None:
        """Those that are wanted of a module that is not in view; None if the module is of no interest."""


class Instance(NamedTuple):
    block: Block
    address: str
    body: Value
    """Its arguments, as a map."""
    source: str
    """Of a module."""
    files: frozenset[str]
    is_switched_off: bool
    """There is none of it, but only because of a default that can be replaced."""
    by_default: frozenset[str]
    """The arguments that are false, and rest on such a default."""
    has_blanks: bool
    """Whether it rests on a variable whose default is empty."""
    open_body: Value | None = None
    """In a module that is written to be called: the same, if empty defaults were unknown."""


class Installation(NamedTuple):
    label: str
    """Its workspace or tfvars file, if there are several."""
    instances: list[Instance]


def installations(folder: str, library: Library, interest: Interest, units: Sequence[str] = ()) -> list[Installation]:
    """`units` are the Terragrunt files that apply it. Raises Refusal."""
    module, found = library.module(folder), []
    for inputs in inputs_of(module, library, units):
        found += in_every_world(_Root(module, library, interest, inputs).installation)
    return found


class _Root:
    """A root module with one set of inputs. Its evaluations in all worlds share one budget."""

    def __init__(self, module: Module, library: Library, interest: Interest, inputs: Inputs) -> None:
        self._module = module
        self._library = library
        self._interest = interest
        self._inputs = inputs
        self._budget = Budget()

    def installation(self, choices: Choices) -> Installation:
        found = self._evaluated(choices)
        if any(map(_may_be_given_more, found)) and self._may_have_callers():
            opened = self._evaluated(Choices(choices.assumed), opens_blanks=True)
            bodies = {_unindexed(each): each.body for each in opened}
            for at, each in enumerate(found):
                if _may_be_given_more(each):
                    found[at] = each._replace(open_body=bodies.get(_unindexed(each)))
        return Installation(self._inputs.label or choices.label, found)

    def _may_have_callers(self) -> bool:
        """Whether something out of view may set its variables."""
        return bool(self._inputs.unit) or not (self._inputs.paths or self._module.is_root)

    def _evaluated(self, choices: Choices, opens_blanks: bool = False) -> list[Instance]:
        run = Run(self._library, self._module.folder, choices, opens_blanks)
        scope = Scope(run, self._module, arguments_from(self._inputs, run))
        files = frozenset([self._inputs.unit] if self._inputs.unit else [])
        try:
            found = list(_instances(scope, self._interest, files, is_off=False))
        except RecursionError:
            raise Refusal("its expressions or references are nested too deeply") from None
        self._budget.spend(run.budget.steps // _FULL_RUNS, None)
        return found


def _may_be_given_more(instance: Instance) -> bool:
    return instance.has_blanks and not instance.is_switched_off


def _unindexed(instance: Instance) -> str:
    return instance.address.replace("[0]", "[*]")


def _instances(scope: Scope, interest: Interest, above: frozenset[str], is_off: bool) -> Iterator[Instance]:
    """`above` are the files that the calls of this module need."""
    for block, wanted in interest.resources(scope.module):
        for repetition, files, is_own_off in _repetitions(scope, block):
            yield _instance(scope, block, repetition, wanted, above | files, is_off or is_own_off)
    for block in scope.module.blocks("module"):
        if folder := scope.folder_of(block):
            for repetition, files, is_own_off in _repetitions(scope, block) if interest.enters(folder) else ():
                yield from _instances(scope.called(block, repetition), interest, above | files, is_off or is_own_off)
        elif (wanted := interest.arguments(block, scope.source_of(block))) is not None:
            for repetition, files, is_own_off in _repetitions(scope, block):
                found = _instance(scope, block, repetition, wanted, above | files, is_off or is_own_off)
                yield found._replace(source=scope.source_of(block))


def _repetitions(scope: Scope, block: Block) -> Iterator[tuple[Repetition, frozenset[str], bool]]:
    """Each with the files that it needs, and whether it is only there because a default could be replaced."""
    with scope.run.tracking() as needs:
        made = list(scope.repetitions(block))
    files = frozenset((needs - {DEFAULT, BLANK}) | files_of(block))
    yield from ((each, files, False) for each in made)
    if not made and DEFAULT in needs:
        yield scope.any_repetition(block, "no entry is in view"), files, True


def _instance(
    scope: Scope, block: Block, repetition: Repetition, wanted: set[str] | None, files: frozenset[str], is_off: bool
) -> Instance:
    with scope.run.tracking() as needs:
        body = body_of(block, repetition.evaluator, wanted)
    by_default = set()
    for name, value in body.data.items() if DEFAULT in needs else ():
        if value.data is False:
            with scope.run.tracking() as own:
                body_of(block, repetition.evaluator, {name})
            if DEFAULT in own:
                by_default.add(name)
    address = ".".join(block.labels if block.type == "resource" else (block.type, *block.labels))
    return Instance(
        block=block,
        address=f"{scope.address}{address}{repetition.key}",
        body=body,
        source="",
        files=files | (needs - {DEFAULT, BLANK}),
        is_switched_off=is_off,
        by_default=frozenset(by_default),
        has_blanks=BLANK in needs,
    )
