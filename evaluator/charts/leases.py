"""The account, lock settings and lease grants that a chart would render for one workload."""

from functools import cached_property

from ..knowledge.expression import Undecided, values_path
from ..knowledge.layout import Template
from ..knowledge.leases import DEFAULTS, GRANT
from ..knowledge.profile import Chart
from ..knowledge.versioned import Spec
from ..knowledge.versions import Version
from ..kube.release import Release
from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax.document import Place, dotted
from ..tree.node import CHART, WRITTEN, Node, unseen
from .values import Values

RELEASE = "{release}"
OWN_NAMESPACE = "{namespace}"
FULL_NAME = "{fullname}"
_VALUE = regex(r"\{(\.[^{}]+)\}")
_NAME = regex(r"[a-z0-9][a-z0-9.:-]*")
# Charts cut longer names short, each at a length of its own.
_LONGEST_NAME = 50


class Rendering(NamedTuple):
    """A name or a namespace that is not known stays in the texts as its hole, so that it still equals itself."""

    spec: Spec
    values: Values
    defaults: Spec
    release: str = ""
    namespace: str = ""

    def text(self, key: str) -> Node:
        """Absent if the chart does not render it. Its place is that of the value which would set it."""
        line = self.spec.get(key)
        if line is None:
            return Node()
        if reason := self._doubt(line):
            return unseen(reason)
        try:
            if "if" in line and not self.values.holds(line["if"]):
                return Node()
        except Undecided as undecided:
            return unseen(str(undecided))
        options = [(text, path) for text in line.get("or", ()) for path in _VALUE.findall(text)[:1]]
        chosen = [(text, path) for text, path in options if self._differs(path)]
        if not chosen:
            whole = (self._at(path).place for text, path in options if _VALUE.fullmatch(text))
            return self._filled(line.get("is", ""), next(whole, None), CHART)
        (text, path), *others = chosen
        value = self._at(path)
        if others or value.unknown or not value.text:
            return unseen(value.unknown or f"what the chart makes of {_shown(path)} was not learned", value.place)
        place = value.place if _VALUE.fullmatch(text) else None
        return self._filled(text.replace(f"{{{path}}}", value.text), place, WRITTEN)

    def grants(self) -> list[Node]:
        """Each a namespace, a name and verbs, with spaces between."""
        texts = (self.text(key) for key in self.spec if key.startswith(GRANT))
        return [each for each in texts if each.text or each.unknown]

    def key_for(self, key: str) -> str:
        """The value that sets this and the grants with it, if the user has not tried that already."""
        granting = str([line for name, line in self.spec.items() if name.startswith(GRANT)])
        paths = (text[1:-1] for text in self.spec.get(key, {}).get("or", ()) if _VALUE.fullmatch(text))
        return next((_shown(path) for path in paths if f"{{{path}}}" in granting and not self._differs(path)), "")

    def _doubt(self, line: Spec) -> str:
        if line.get("unknown"):
            return "what the chart renders for it could not be learned"
        path = next(filter(self._differs, line.get("unknownIf", ())), None)
        return (self._at(path).unknown or f"what the chart makes of {_shown(path)} was not learned") if path else ""

    def _at(self, path: str) -> Node:
        return self.values.tree.get(*values_path(path))

    def _differs(self, path: str) -> bool:
        node, default = self._at(path), Node(self.defaults).get(*values_path(path))
        return bool(node.unknown) or ((node.truthy or default.truthy) and node.plain() != default.plain())

    def _filled(self, text: str, place: Place | None, origin: str) -> Node:
        if FULL_NAME in text:
            text = text.replace(FULL_NAME, self._full_name() or FULL_NAME)
        text = text.replace(RELEASE, self.release or RELEASE).replace(OWN_NAMESPACE, self.namespace or OWN_NAMESPACE)
        return Node(text or None, place, origin)

    def _full_name(self) -> str:
        """By the rule of `helm create`."""
        *route, chart = self.spec["fullname"]
        whole, short = (self.values.tree.get(*route, key) for key in ("fullnameOverride", "nameOverride"))
        name, release = short.text or chart, self.release
        if whole.unknown or (not whole.text and (short.unknown or not release)):
            return ""
        full = whole.text or (release if name in release else f"{release}-{name}")
        return full if len(full) <= _LONGEST_NAME else ""


class InChart:
    """One container of a release. The table is only read when something asks."""

    def __init__(self, chart: Chart, version: Version, template: Template, release: Release) -> None:
        self._chart = chart
        self._version = version
        self._workload = template.name
        self.position = template.position
        self.release = release

    @cached_property
    def _learned(self) -> tuple[Spec, bool]:
        return self._chart.leases.at(self._version)

    @property
    def is_exact(self) -> bool:
        return self._learned[1]

    @cached_property
    def rendering(self) -> Rendering:
        table, release = self._learned[0], self.release
        spec, defaults = table.get(self._workload, {}), table.get(DEFAULTS, {})
        values = Values.of(release, defaults) if spec else Values(Node(), {})
        name, namespace = (each if is_settled(each) else "" for each in (release.name, release.namespace))
        return Rendering(spec, values, defaults, name, namespace)


def paths_in(text: str) -> list[str]:
    return _VALUE.findall(text)


def is_settled(text: str) -> bool:
    """Whether it is a name as Kubernetes takes it, with no hole or placeholder left."""
    return bool(_NAME.fullmatch(text))


def _shown(path: str) -> str:
    return dotted(values_path(path))
