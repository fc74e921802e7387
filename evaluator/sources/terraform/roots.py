"""Evaluates each module that nothing in view calls, and gathers what its installations deploy."""

from collections import defaultdict
from collections.abc import Iterator

from ...errors import Unreadable
from ...hcl.configuration import Installation, Instance, installations
from ...hcl.module import Library, Module
from ...hcl.parse import Block
from ...hcl.values import Refusal, Value
from ...kube.gap import Thing
from ...kube.release import Release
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
            elif not block.labels[0].startswith("kube"):
                yield block, set()
        if any(module.blocks("resource", kind) for kind in manifests.FROM_TEXT):
            yield from ((block, {"url"}) for block in module.blocks("data", "http"))

    def arguments(self, call: Block, source: str) -> set[str] | None:
        return remote.arguments(call, source, self._survey.remote)


def deployed(survey: Survey, named: list[str], reader: Reader) -> Evaluated:
    """`named` are the files that the user expects to be judged."""
    library, interest = Library(reader.workspace), _Interest(survey)
    evaluated = Evaluated([], [], set())
    called = set().union(*survey.calls.values())
    refusals: dict[str, Unreadable] = {}
    # The text may show a call that is only a comment, so whatever no root reaches is a root as well.
    for folder in sorted(survey.deploying, key=called.__contains__):
        paths, units = library.module(folder).paths, survey.units.get(folder, [])
        if not paths or (folder in interest.reached and not units):
            continue
        try:
            for instance, label in _distinct(installations(folder, library, interest, units)):
                site = Site(paths[0], paths[0], destination=label, is_switched_off=instance.is_switched_off)
                _add(Context(instance, site, folder, library, reader, evaluated), survey)
        except Refusal as refusal:
            path, offset = (refusal.mark.source.path, refusal.mark.start) if refusal.mark else (paths[0], 0)
            refusals[path] = Unreadable(refusal.cause, offset)
            for each in (*paths, *units):
                reader.references[each].add(path)
    for path, error in (refusals | _syntax_errors({*named, *survey.with_signs}, library)).items():
        reader.workspace.refuse(path, error)
    reader.understood.update(survey.with_signs, named)
    return evaluated._replace(releases=_beside_the_unseen(evaluated.releases, reader))


def _syntax_errors(paths: set[str], library: Library) -> dict[str, Unreadable]:
    """In any other file, an error only makes what the file defines unknown."""
    faulty = (path for path in sorted(paths) if not library.parsed(path) and path in library.errors)
    return {path: Unreadable(library.errors[path].cause, library.errors[path].offset) for path in faulty}


def _beside_the_unseen(releases: list[Release], reader: Reader) -> list[Release]:
    """What a root module applies out of view is often the CRDs that a release leaves out."""
    things = (gap.thing for gap in reader.gaps if gap.thing and gap.thing.kind in ("manifest", "module"))
    unseen = {each.site.anchor: each for each in things if each.site and not each.site.is_switched_off}

    def beside(release: Release, thing: Thing) -> Release:
        reason = f"the {thing.kind} {thing.name}, which is not in view, may install them"
        return release._replace(crds=release.crds._replace(maybe_elsewhere=reason))

    return [beside(each, unseen[each.site.anchor]) if each.site.anchor in unseen else each for each in releases]


def _add(context: Context, survey: Survey) -> None:
    block = context.instance.block
    if block.type == "module":
        remote.add(context, survey.remote)
    elif block.type == "data":
        manifests.add_download(context)
    elif block.labels[0] == "helm_release":
        helm.add(context, helm.Settings(context.instance.body, context.instance.open_body))
    elif block.labels[0] in manifests.ARGUMENTS:
        manifests.add(context, survey.in_view)
    else:
        context.unchecked("release", block.labels[-1], f"a {block.labels[0]} resource is not read")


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
