"""Facts, the slots where they can be written, and the subjects that hold them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..knowledge.binary import Tuning
from ..knowledge.reports import Report
from ..kube.release import Release, files_of
from ..namedtuples import NamedTuple
from ..syntax.document import Location, Place
from ..tree.node import BINARY, WRITTEN, Node
from .vocabulary import terms

VALUE = "value"
TEXT = "text"
FLAG = "flag"
NEW_FLAG = "new flag"
NEW_VARIABLE = "new variable"


class Slot(NamedTuple):
    """Where and how a fact is set."""

    place: Place
    form: str = VALUE
    """A plain value, a string, a whole `--flag=value` item, or an item to add to the list at `place`."""
    name: str = ""
    """The flag or variable."""
    spelling: str = ""
    """For a timing: `duration`, `seconds` or `milliseconds`."""
    scale: float = 1
    """The written value for each unit of the fact, where one knob drives several timings."""
    negated: bool = False
    repeat: tuple[Any, ...] = ()
    """The chart's default items, which a list written here replaces."""
    caveat: str = ""
    """Why writing here may not work, so that `fix` does not."""


class Fact(NamedTuple):
    """Known, unknown, or not applicable. The vocabulary gives its type and unit."""

    value: Any = None
    """In base units: cores, bytes and seconds."""
    place: Place | None = None
    origin: str = BINARY
    unknown: str = ""
    slot: Slot | None = None
    applies: bool = True
    unit: str = ""
    """Only for a fact whose unit varies, or that the vocabulary does not declare."""


NOT_APPLICABLE = Fact(applies=False)
Facts = dict[str, Fact]
_NO_NODES: Mapping[str, Node] = {}


class Raise(NamedTuple):
    """A later release's higher default."""

    value: float
    chart: str
    version: str


class Evidence(NamedTuple):
    """What others say about one setting of a controller."""

    default: float | None = None
    """What its publisher ships. None if that is nothing or not known, or if the workload is the user's own."""
    raised: Raise | None = None
    reports: Sequence[Report] = ()


class Alias(NamedTuple):
    """How an identity starts without the name of its Helm release. See `Release.adopts_files`."""

    named: str
    unnamed: str
    except_in: frozenset[str]


class Subject(NamedTuple):
    kind: str
    facts: Mapping[str, Fact]
    heading: str
    """What the text report groups its findings under."""
    identity: str
    """Tells it from its neighbours in a file, whatever lines move."""
    place: Place | Location
    """Where a finding lands if its fact has no place."""
    files: frozenset[str]
    """All that its facts depend on."""
    names: tuple[str, ...] = ()
    """Everything that configuration may call it."""
    trees: Mapping[str, Node] = _NO_NODES
    """Raw data that rules can reach, by the first word of its name."""
    tuning: Tuning = Tuning()
    annotations: Node = Node()
    setting: Callable[[str, str], Fact] | None = None
    """Reads a flag or a variable of its container, given `flag()` or `env()` and the name."""
    is_switched_off: bool = False
    """Whether it is only deployed if a default is replaced."""
    own_files: frozenset[str] = frozenset()
    """Those that tell whether it is deployed, where `files` also has what it is compared with."""
    owner: object = None
    """The container of the controller that it is about, if it is about one."""
    evidence: Callable[[str], Evidence] | None = None
    """Looks into one of its facts, which takes time."""
    alias: Alias | None = None

    def identity_at(self, path: str) -> str:
        """What fingerprints and baselines know it by in this file. Users have stored it, so it must not change."""
        if self.alias and path not in self.alias.except_in:
            return self.alias.unnamed + self.identity.removeprefix(self.alias.named)
        return self.identity

    @property
    def deploying_files(self) -> frozenset[str]:
        return self.own_files or self.files

    def fact(self, name: str) -> Fact:
        if name in self.facts:
            return self.facts[name]
        if not terms(self.kind)[name].is_optional:
            raise LookupError(f"the {self.kind} {self.identity} lacks the fact {name}")
        return NOT_APPLICABLE


def alias_in(release: Release, named: str, unnamed: str) -> Alias | None:
    if not release.adopts_files:
        return None
    except_in = release.named_in | {release.place.path}
    return Alias(named, unnamed, except_in) if files_of(release.layers) - except_in else None


def slot_of(node: Node, form: str = VALUE, name: str = "") -> Slot | None:
    return Slot(place, form, name) if (place := node.place) else None


def fact_of(node: Node, value: Any, origin: str = "") -> Fact:
    """A fact that is written, or would be, at this node."""
    return Fact(value, node.place, origin or node.origin, node.unknown, slot_of(node))


def derived(compute: Callable[..., Any], *inputs: Fact) -> Fact:
    """Unknown if an input is, and not applicable if one is null."""
    if unknown := next((fact for fact in inputs if fact.unknown), None):
        return Fact(None, unknown.place, unknown=unknown.unknown)
    place = next((fact.place for fact in inputs if fact.origin == WRITTEN), None)
    if any(fact.value is None for fact in inputs):
        return Fact(None, place, applies=False)
    return Fact(compute(*(fact.value for fact in inputs)), place)


def agreed(variants: list[Facts], reason: str) -> Facts:
    """The facts of the last variant, unknown wherever another differs."""
    facts = dict(variants[-1])
    for name, fact in facts.items() if len(variants) > 1 else ():
        others = [variant.get(name, NOT_APPLICABLE) for variant in variants[:-1]]
        if any(other.value != fact.value or other.unknown for other in others):
            facts[name] = fact._replace(value=None, unknown=fact.unknown or reason)
        elif fact.slot and any(other.slot != fact.slot for other in others):
            facts[name] = fact._replace(slot=fact.slot._replace(caveat=reason))
    return facts
