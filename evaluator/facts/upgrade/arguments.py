"""Feature gates and flags that the running version of a program does not have, and exits on."""

from collections.abc import Iterator

from ...errors import suggest
from ...knowledge.expression import values_path
from ...knowledge.programs import Program, program_of, programs_of
from ...knowledge.versions import Range, Version, parse_range
from ...syntax.document import Place
from ...tree.node import WRITTEN, Node
from ..controller.build import Controller
from ..fact import Fact, Facts, Subject
from .versions import image_version

_GATES = "feature-gates"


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
    span = _span(controller, program)
    for flag in controller.container.flags if span and program.dropped else ():
        name, word = flag.setting.name, flag.setting.node
        since = program.dropped.get(name.lstrip("-"))
        if span and since and since <= span[0] and word.origin == WRITTEN:
            yield _facts(name, word.place, False, span, f"<{since}")


def _unknown_gates(controller: Controller, program: Program) -> Iterator[Facts]:
    given = dict(_gates(controller, program)) if program.gates else {}
    span = _span(controller, program) if given else None
    is_covered = bool(span and program.known[0] <= span[1] and span[0].series <= program.known[1].series)
    siblings = programs_of(controller.subject.fact("product").value)
    for name, place in given.items():
        having = parse_range(program.gates.get(name, ""))
        others = [key for key, each in siblings.items() if name in each.gates] if not having else []
        # A patch release may bring a gate. One that only a sibling has is misplaced, whatever the version.
        is_sure = bool(span and is_covered and span[0] <= program.known[1])
        if (is_sure and span and not _overlaps(having, span)) or (others and (is_covered or not span)):
            yield _facts(name, place, True, span if is_sure else None, program.gates.get(name)) | {
                "argument.others": Fact(others or None),
                "argument.hint": Fact(None if having or others else suggest(name, program.gates, 0.8).strip() or None),
            }


def _facts(
    name: str, place: Place | None, is_gate: bool, span: tuple[Version, Version] | None, at: str | None
) -> Facts:
    version = span and (str(span[0]) if span[0] == span[1] else f"{span[0].major}.{span[0].minor}")
    return {
        "version": Fact(version),
        "argument.name": Fact(name, place, WRITTEN),
        "argument.is_gate": Fact(is_gate),
        "argument.versions": Fact(at),
    }


def _span(controller: Controller, program: Program) -> tuple[Version, Version] | None:
    """The oldest and the newest version that may run."""
    if image := image_version(controller).value:
        return image, image
    product = controller.running.version
    if not product or controller.running.doubt or not program.series:
        return None
    series = parse_range(program.series.get(f"{product.major}.{product.minor}", ""))
    first = series.intervals[0][0] if series else None
    return (first, first._replace(patch=999)) if first else None


def _overlaps(having: Range | None, span: tuple[Version, Version]) -> bool:
    return bool(having and any(start <= span[1] and span[0] < end for start, end in having.intervals))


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
