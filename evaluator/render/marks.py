"""Values that are changed so that a render shows where they end up. Each carries a number of its own."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from ..knowledge.conventions import matches, words
from ..kube.probes import PROBE_FIELDS
from ..syntax.document import Route
from ..tree.node import Node
from .chart import Keys
from .runs import Change
from .uses import Use
from .values import Values

SENTINEL = "opvitals"
"""With a number, the key that is added to a map or the item that is added to a list."""
_TIMING = re.compile(r"(?i)timeout|period|threshold|delay|(?<!re)lease|renew|retry|deadline")
_NO_SETTING = re.compile(r"(?i)(port|user|group|uid|gid|mode|weight|priority|percentage|available|enabled?|name)s?$")
_NO_BLOCK = re.compile(r"(^|-)(volume|mount|secret|security|selector|label|annotation)")
_FURTHER_OBJECTS = re.compile(r"(?i)extra|additional|custom")
_LIKELY_A_LIST = re.compile(r"(?i)^(extra|additional).*(?<!value)s$|(rule|host|object|manifest|relabeling)s$")
_TELLING_LINE = re.compile(
    r"(?i)(?:cpu|memory|seconds|threshold|replica|lease|renew|retry|elect).*(?:\n.*(?:value:|- ).*)?"
)
_AMOUNT = re.compile(r"(?:--?[\w.-]+=)?[0-9][0-9.]{0,12}(?:[a-zA-Z]{0,2}|m[0-9]+s)")
_ADDRESS = re.compile(r"([\w.\[\]:-]*:)?[0-9]{1,5}")
_VERSION = re.compile(r"v?[0-9]+\.[0-9]+\.([0-9]+)[\w.+-]*")
_FIELDS: dict[str, list[Keys]] = {
    "resourcesKey": [(section, unit) for section in ("requests", "limits") for unit in ("cpu", "memory")],
    "probeKey": [(field,) for field, _ in PROBE_FIELDS.values()],
}
_MOST_SWITCHES = 4


class Marks:
    def __init__(self, values: Values, read: dict[Route, Use], render: str) -> None:
        self._values = values
        self._read = read
        self._holders = {route[:depth] for route in read for depth in range(len(route))}
        """The maps and lists that the templates read into."""
        # The numbers are small, since a chart may loop that often. All end in 7, so n + 1 and 2n are not taken for one.
        taken = set(re.findall(r"[0-9]{4,}", render))
        self._numbers = (number for number in count(1007, 10) if str(number) not in taken)
        self._telling = set(re.findall(r"[0-9][0-9.]*", " ".join(_TELLING_LINE.findall(render))))
        """The numbers on the lines of the render that a rule may read. Other amounts are not worth a mark."""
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
        key, is_open = _last_key(route), node.is_map or not node.present
        if is_open and (fields := _fields_of(route)):
            yield self._sentinel(route)
            yield from (self._mark((*route, *each), "{}") for each in fields if _is_vacant(node, each))
        elif _is_inlet(route) and (is_open or node.is_list):
            if node.is_map:
                yield self._sentinel(route)
            elif node.is_list or route not in self._holders:
                yield self._item(route, node, is_variable=not matches("argsKey", key))
        elif is_open and self._read.get(route, Use()).is_copied and not _bears_on_nothing(key):
            if node.is_map or not (_LIKELY_A_LIST.search(key) or matches("envFromKey", key)):
                yield self._sentinel(route)
        elif node.truthy:
            yield from self._renumbered(route, node)
        elif _is_setting(key) and not (node.is_list or node.is_map or node.raw is False or route in self._holders):
            yield self._mark(route, "{}")

    def _renumbered(self, route: Route, node: Node) -> Iterator[Change]:
        text, key = node.text, _last_key(route)
        if (version := _VERSION.fullmatch(text)) and (matches("tagKey", key) or key.lower().endswith("revision")):
            yield self._mark(route, text[: version.start(1)] + "{}" + text[version.end(1) :])
        elif (address := _ADDRESS.fullmatch(text)) and matches("healthValue", "-".join(map(str, route[-2:]))):
            yield self._mark(route, (address[1] or "") + "{}", is_text=isinstance(node.raw, str))
        elif _AMOUNT.fullmatch(text) and not _NO_SETTING.search(key) and not key.lower().endswith("version"):
            *_, number = re.finditer(r"[0-9][0-9.]*", text)
            if number[0] in self._telling:
                form = text[: number.start()] + "{}" + text[number.end() :]
                yield self._mark(route, form, is_text=isinstance(node.raw, str))

    def _mark(self, route: Route, form: str, is_text: bool = False) -> Change:
        """`form` is the new value, with `{}` where the number goes."""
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
    key = str(route[-1]) if route else ""
    if matches("resourcesKey", key) and _FURTHER_OBJECTS.match(key):
        return []
    return next((fields for kind, fields in _FIELDS.items() if matches(kind, key)), [])


def _is_inlet(route: Route) -> bool:
    """Whether flags or variables are added there."""
    key = str(route[-1])
    return matches("argsKey", key) or (matches("envKey", key) and "secret" not in key.lower())


def _is_setting(key: str) -> bool:
    is_named = matches("quantityKey", key) or matches("replicasKey", key) or _TIMING.search(key)
    return bool(is_named) and not _NO_SETTING.search(key)


def _bears_on_nothing(key: str) -> bool:
    """Many a chart writes `{}` for such a list, and would refuse a key in it."""
    return matches("bystander", key) or matches("portsKey", key) or bool(_NO_BLOCK.search(words(key)))


def _is_vacant(block: Node, field: tuple[str, ...]) -> bool:
    holder = block.get(*field[:-1])
    return (holder.is_map or not holder.present) and not block.get(*field).truthy
