"""Evaluates each module that nothing in view calls, and gathers what its installations deploy."""

from collections import defaultdict
from collections.abc import Iterator

from ...errors import Unreadable
from ...hcl.configuration import Installation, Instance, installations
from ...hcl.module import Library, Module
from ...hcl.parse import Block
from ...hcl.values import Refusal, Value
from ...kube.site import Site
from ..reader import Reader
from ..source import Evaluated
from . import helm, manifests, remote
from .context import Context
from .survey import RESOURCES, Survey


class _Interest:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.reached: set[str] = set()

    def enters(self, folder: str) -> bool:
        pending = [folder]
        # Even if there turns out to be none of it, it has a caller, and so has each module that it calls.
        while pending:
            if (each := pending.pop()) not in self.reached:
                self.reached.add(each)
                pending += self._survey.calls.get(each, ())
        return folder in self._survey.leading or folder not in self._survey.calls

    def resources(self, module: Module) -> Iterator[tuple[Block, set[str] | None]]:
        for block in (each for word in RESOURCES for each in module.blocks("resource", word)):
            if block.labels[0] == "helm_release":
                yield block, helm.ARGUMENTS
            elif block.labels[0] in manifests.ARGUMENTS:
                yield block, manifests.ARGUMENTS[block.labels[0]]

    def arguments(self, call: Block, source: str) -> set[str] | None:
        return remote.arguments(call, source, self._survey.remote)


def deployed(survey: Survey, named: list[str], reader: Reader) -> Evaluated:
    library, interest = Library(reader.workspace), _Interest(survey)
    evaluated = Evaluated([], [], set())
    called = set().union(*survey.calls.values())
    refusals: dict[str, Unreadable] = {}
    # The text may show a call that is only a comment, so whatever no root reaches is a root as well.
    for folder in sorted(survey.deploying, key=called.__contains__):
        if folder in interest.reached:
            continue
        try:
            for instance, label in _distinct(installations(folder, library, interest)):
                anchor = library.module(folder).paths[0]
                site = Site(anchor, anchor, destination=label, is_switched_off=instance.is_switched_off)
                _add(Context(instance, site, folder, library, reader, evaluated), survey)
        except Refusal as refusal:
            path = refusal.mark.source.path if refusal.mark else library.module(folder).paths[0]
            refusals[path] = Unreadable(refusal.cause, refusal.mark.start if refusal.mark else 0)
            for each in library.module(folder).paths:
                reader.references[each].add(path)
    about_kubernetes = {reader.workspace.tree.resolve(path) for path in survey.with_signs}
    for path in (*named, *survey.with_signs):
        library.parsed(path)
    for path, error in library.errors.items():
        if path in named or reader.workspace.tree.resolve(path) in about_kubernetes:
            refusals[path] = Unreadable(error.cause, error.offset)
    for path, error in refusals.items():
        reader.workspace.refuse(path, error)
    reader.understood.update(survey.with_signs, named)
    return evaluated


def _add(context: Context, survey: Survey) -> None:
    block = context.instance.block
    if block.type == "module":
        remote.add(context, survey.remote)
    elif block.labels[0] == "helm_release":
        helm.add(context, helm.Settings(context.instance.body, context.instance.open_body))
    else:
        manifests.add(context, survey.in_view)


def _distinct(found: list[Installation]) -> Iterator[tuple[Instance, str]]:
    """With the name of its installation. What is the same in all of them is given once, without a name."""
    alike: dict[object, dict[str, Instance]] = defaultdict(dict)
    for label, instances in found:
        for each in instances:
            signature = (
                each.block,
                each.is_switched_off,
                _signature(each.body) if len(found) > 1 or "[" in each.address else None,
            )
            first = alike[signature].setdefault(label, each)
            alike[signature][label] = first._replace(files=first.files | each.files)
    labels = {label for label, _ in found}
    for by_label in alike.values():
        if len(labels) > 1 and by_label.keys() == labels:
            files = frozenset().union(*(each.files for each in by_label.values()))
            yield next(iter(by_label.values()))._replace(files=files), ""
        else:
            yield from ((each, label) for label, each in by_label.items())


def _signature(value: Value) -> object:
    children = tuple(map(_signature, value.children()))
    data = tuple(value.data) if isinstance(value.data, dict) else None if children else repr(value.data)
    return data, children, value.doubt, value.mark, tuple(piece.mark for piece in value.pieces)
