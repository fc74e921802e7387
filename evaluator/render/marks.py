"""Values that are changed so that a render shows where they end up. Each carries a number of its own."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from ..knowledge.conventions import matches
from ..syntax.document import Route
from ..tree.node import Node
from .chart import Chart, Keys
from .references import EACH, references
from .runs import Change
from .values import Values

SENTINEL = "opvitals"
"""With a number, the key that is added to a map or the item that is added to a list."""
_RESOURCES = re.compile(r"(?i)^(?!extra|additional|custom).*resources$")
_PROBE = re.compile(r"(?i)(probe|^liveness|^readiness|^startup)$")
_ARGUMENTS = re.compile(r"(?i)(args|arguments|flags|^command)$")
_VARIABLES = re.compile(r"(?i)(?<!secret)(env|envs|envvars|environment(variables)?)$")
_SETTING = re.compile(r"(?i)timeout|period|threshold|delay|cpu|memory|replica|(?<!re)lease|renew|retry|deadline")
_NO_SETTING = re.compile(r"(?i)(port|user|group|uid|gid|mode|weight|priority|percentage|available|enabled?|name)s?$")
# These bear on no fact, and many a chart writes `{}` for such a list.
_NO_BLOCK = re.compile(
    r"(?i)volume|mount|toleration|secret|annotation|label|selector|affinity|security|constraint|alias|containers|ports"
)
_LIKELY_A_LIST = re.compile(r"(?i)^(extra|additional).*(?<!value)s$|(rule|host|object|manifest|relabeling)s$|envfrom")
_TELLING_LINE = re.compile(
    r"(?i)(?:cpu|memory|seconds|threshold|replica|lease|renew|retry|elect).*(?:\n.*(?:value:|- ).*)?"
)
_AMOUNT = re.compile(r"(?:--?[\w.-]+=)?[0-9][0-9.]{0,12}(?:[a-zA-Z]{0,2}|m[0-9]+s)")
_VERSION = re.compile(r"v?[0-9]+\.[0-9]+\.([0-9]+)[\w.+-]*")
_FIELDS: dict[re.Pattern[str], list[Keys]] = {
    _RESOURCES: [(section, unit) for section in ("requests", "limits") for unit in ("cpu", "memory")],
    _PROBE: [("timeoutSeconds",), ("periodSeconds",), ("failureThreshold",), ("initialDelaySeconds",)],
}
_MOST_SWITCHES = 4


def read_by(chart: Chart, values: Values) -> dict[Route, str]:
    """The routes that the templates may read, with the actions that do."""
    found: dict[Route, str] = {}
    for keys, each in chart.walk():
        subcharts = [inner for _, inner in each.walk() if inner.metadata.child("type").text == "library"]
        texts = tuple(text for holder in (each, *subcharts) for text in holder.templates().values())
        for path, actions in references(texts).items():
            for start in {keys, () if path[0] == "global" else keys}:
                found |= dict.fromkeys(_routes(start, path, values), actions)
    return dict(sorted(found.items(), key=lambda item: repr(item[0])))


def _routes(start: Route, path: tuple[str, ...], values: Values) -> Iterator[Route]:
    """Those at which something could be written."""
    if not path:
        yield start
        return
    node = values.nodes.get(start, Node())
    if path[0] == EACH:
        for key in node.names() or range(len(node.elements())):
            yield from _routes((*start, key), path[1:], values)
    elif node.is_map or not node.present:
        yield from _routes((*start, path[0]), path[1:], values)


class Marks:
    def __init__(self, values: Values, read: dict[Route, str], render: str) -> None:
        self._values = values
        self._read = read
        self._holders = {route[:depth] for route in read for depth in range(len(route))}
        # Small, since a chart may loop that often. What is added to such a number or doubles it ends in another digit.
        taken = set(re.findall(r"[0-9]{4,}", render))
        self._numbers = (number for number in count(1007, 10) if str(number) not in taken)
        self._telling = set(re.findall(r"[0-9][0-9.]*", " ".join(_TELLING_LINE.findall(render))))
        self.by_number: dict[str, Change] = {}

    def rounds(self) -> tuple[list[Change], list[Change]]:
        """First what is set, and then what is empty, since filling that may take the place of the former."""
        filled: dict[Route, Change] = {}
        empty: dict[Route, Change] = {}
        for route in dict.fromkeys([*self._values.nodes, *self._read]):
            node = self._values.get(route)
            block = next((route[:depth] for depth in range(len(route)) if _fields_of(route[:depth])), route)
            into = filled if node.truthy or self._values.get(block).truthy else empty
            into |= {change.route: change for change in (self._changes(route, node) if route else ())}
        return list(filled.values()), list(empty.values())

    def switches(self) -> list[Change]:
        """Those that may turn leader election on."""
        routes = (route for route in self._read if route not in self._holders and not self._values.get(route).truthy)
        named = (route for route in routes if matches("electionSwitch", "-".join(map(str, route))))
        return [Change(route, True) for route in named if not self._values.get(route).is_map][:_MOST_SWITCHES]

    def _changes(self, route: Route, node: Node) -> Iterator[Change]:
        key, actions = _last_key(route), self._read.get(route, "")
        is_open, is_setting = node.is_map or not node.present, _SETTING.search(key) and not _NO_SETTING.search(key)
        if is_open and (fields := _fields_of(route)):
            yield self._sentinel(route)
            yield from (self._mark((*route, *each), "{}") for each in fields if _is_vacant(node, each))
        elif (
            (_ARGUMENTS.search(key) or _VARIABLES.search(key))
            and isinstance(route[-1], str)
            and (is_open or node.is_list)
        ):
            if node.is_map:
                yield self._sentinel(route)
            elif node.is_list or route not in self._holders:
                yield self._item(route, node, is_variable=not _ARGUMENTS.search(key))
        elif is_open and re.search(r"to(Yaml|Json)|merge", actions) and not _NO_BLOCK.search(key):
            if node.is_map or not _LIKELY_A_LIST.search(key):
                yield self._sentinel(route)
        elif node.truthy:
            yield from self._renumbered(route, node)
        elif (
            is_setting and not node.is_list and not node.is_map and node.raw is not False and route not in self._holders
        ):
            yield self._mark(route, "{}")

    def _renumbered(self, route: Route, node: Node) -> Iterator[Change]:
        text, key = node.text, _last_key(route)
        if (version := _VERSION.fullmatch(text)) and re.search(r"(?i)(tag|version|revision)$", key):
            yield self._mark(route, text[: version.start(1)] + "{}" + text[version.end(1) :])
        elif _AMOUNT.fullmatch(text) and not _NO_SETTING.search(key) and not key.lower().endswith("version"):
            *_, number = re.finditer(r"[0-9][0-9.]*", text)
            if number[0] in self._telling:
                form = text[: number.start()] + "{}" + text[number.end() :]
                yield self._mark(route, form, is_text=isinstance(node.raw, str))

    def _mark(self, route: Route, form: str, is_text: bool = False) -> Change:
        number = next(self._numbers)
        return self._noted(number, route, number if form == "{}" and not is_text else form.format(number))

    def _sentinel(self, route: Route) -> Change:
        number = next(self._numbers)
        return self._noted(number, (*route, f"{SENTINEL}{number}"), str(number))

    def _item(self, route: Route, node: Node, is_variable: bool) -> Change:
        number = next(self._numbers)
        item = {"name": f"{SENTINEL}{number}", "value": str(number)} if is_variable else f"--{SENTINEL}{number}"
        return self._noted(number, (*route, len(node.elements())), item)

    def _noted(self, number: int, route: Route, value: Any) -> Change:
        self.by_number[str(number)] = Change(route, value)
        return self.by_number[str(number)]


def _last_key(route: Route) -> str:
    return next((key for key in reversed(route) if isinstance(key, str)), "")


def _fields_of(route: Route) -> list[Keys]:
    key = route[-1] if route else ""
    return next((fields for name, fields in _FIELDS.items() if isinstance(key, str) and name.search(key)), [])


def _is_vacant(block: Node, field: tuple[str, ...]) -> bool:
    holder = block.get(*field[:-1])
    return (holder.is_map or not holder.present) and not block.get(*field).truthy
