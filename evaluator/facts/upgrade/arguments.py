"""Feature gates and flags that the running version of a program does not have, and exits on."""

from collections.abc import Iterator

from ...errors import suggest
from ...knowledge.expression import values_path
from ...knowledge.programs import Program, program_of, programs_of
from ...knowledge.versions import Range, Version, parse_range
from ...namedtuples import NamedTuple
from ...syntax.document import Place
from ...tree.node import WRITTEN, Node
from ..controller.build import Controller
from ..fact import Fact, Facts, Subject
from .versions import image_version

_GATES = "feature-gates"


class _Span(NamedTuple):
    """The versions that may run."""

    oldest: Version
    newest: Version


def unknown_arguments(controller: Controller) -> Iterator[Subject]:
    if not controller.component:
        return
    program, owner = program_of(controller.component), controller.subject
    if not program.gates and not program.dropped:
        return
    for facts in (*_dropped_flags(controller, program), *_unknown_gates(controller, program)):
        facts |= {name: owner.fact(name) for name in ("name", "product")}
        yield owner._replace(kind="argument", facts=facts, identity=f"{owner.identity} {facts['argument.name'].value}")


def _dropped_flags(controller: Controller, program: Program) -> Iterator[Facts]:
    if not program.dropped or not (span := _span(controller, program)):
        return
    for flag in controller.container.flags:
        name, word = flag.setting.name, flag.setting.node
        since = program.dropped.get(name.lstrip("-"))
        if since and since <= span.oldest and word.origin == WRITTEN:
            yield _facts(name, word.place, span, f"<{since}", is_gate=False)


def _unknown_gates(controller: Controller, program: Program) -> Iterator[Facts]:
    if not program.gates or not (given := dict(_gates(controller, program))):
        return
    span, (first_known, last_known) = _span(controller, program), program.known
    is_covered = bool(span and first_known <= span.newest and span.oldest.series <= last_known.series)
    # A patch release that is newer than the table may bring a gate.
    sure = span if span and is_covered and span.oldest <= last_known else None
    siblings = programs_of(controller.subject.fact("product").value)
    for name, place in given.items():
        having = parse_range(program.gates.get(name, ""))
        others = [key for key, each in siblings.items() if name in each.gates] if not having else []
        is_absent = sure and not _overlaps(having, sure)
        # One that only a sibling has is misplaced, whatever the version.
        is_misplaced = others and (is_covered or not span)
        if is_absent or is_misplaced:
            hint = "" if having or others else suggest(name, program.gates, likeness=0.8).strip()
            facts = _facts(name, place, sure, program.gates.get(name), is_gate=True)
            yield facts | {"argument.others": Fact(others or None), "argument.hint": Fact(hint or None)}


def _facts(name: str, place: Place | None, span: _Span | None, having: str | None, is_gate: bool) -> Facts:
    return {
        "version": Fact(_in_words(span) if span else None),
        "argument.name": Fact(name, place, WRITTEN),
        "argument.is_gate": Fact(is_gate),
        "argument.versions": Fact(having),
    }


def _in_words(span: _Span) -> str:
    return str(span.oldest) if span.oldest == span.newest else f"{span.oldest.major}.{span.oldest.minor}"


def _span(controller: Controller, program: Program) -> _Span | None:
    if image := image_version(controller).value:
        return _Span(image, image)
    product = controller.running.version
    if not product or controller.running.doubt or not program.series:
        return None
    series = parse_range(program.series.get(f"{product.major}.{product.minor}", ""))
    first = series.intervals[0][0] if series else None
    return _Span(first, first._replace(patch=999)) if first else None


def _overlaps(having: Range | None, span: _Span) -> bool:
    return bool(having and any(start <= span.newest and span.oldest < end for start, end in having.intervals))


def _gates(controller: Controller, program: Program) -> Iterator[tuple[str, Place | None]]:
    settings = (each.following or each.setting for each in controller.container.flags if _is_gates(each.setting.name))
    texts = [(each.text or "", each.node) for each in settings if each.node.origin == WRITTEN]
    values = controller.subject.trees.get("values", Node()) if controller.bound else Node()
    for node in (values.get(*values_path(path)) for path in program.gates_in):
        texts += [(node.text, node), *((f"{key}=", value) for key, value in node.items() if value.present)]
    for text, node in texts:
        names = (pair.partition("=")[0].strip() for pair in text.split(",") if "=" in pair)
        yield from ((name, node.place) for name in names if name.isalnum())


def _is_gates(flag: str) -> bool:
    return flag.lstrip("-") == _GATES
