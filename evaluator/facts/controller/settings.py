"""A program's settings, whether flags, variables or keys of its configuration file, and where one would be added."""

from collections.abc import Iterator

from ...charts.expansion import CONFIG
from ...charts.inlets import Inlets
from ...knowledge.binary import Binary, Spelling
from ...knowledge.signs import election_settings
from ...tree.node import BINARY, CHART, Node, unseen
from ..fact import NEW_FLAG, NEW_VARIABLE, TEXT, VALUE, Fact, Slot
from .container import Container, ScriptWord, Setting, held

_TRUE = {"true", "t", "1", "yes", "on"}
_FALSE = {"false", "f", "0", "no", "off"}
_CONFIG_FLAGS = ("config", "config-file")
# The best place for a new setting first.
_OWN_KEY, _LIST, _FILE = range(3)


def read(container: Container, spelling: Spelling, binary: Binary, is_switch: bool = False) -> Setting:
    """The setting in force, with a slot that takes effect."""
    tried: list[tuple[str, Setting]] = []
    for kind in (kind for kind in binary.precedence if kind in spelling.names):
        name = spelling.names[kind]
        if kind == "config":
            setting = _configured(container, name, binary)
        else:
            setting = container.flag(name, is_switch) if kind == "flag" else container.variable(name)
        tried.append((kind, setting))
        # Programs take an empty variable for an unset one.
        if setting.unknown or (setting.text is not None and (setting.text or kind == "flag")):
            return setting._replace(slot=setting.slot or _new_slot(container, tried))
    for alias in spelling.aliases:
        if (setting := container.flag(alias, is_switch)).text is not None:
            return setting
    slot = _new_slot(container, tried)
    return Setting(tried[0][1].name if tried else "", None, Node(None, slot and slot.place), slot)


def is_on(setting: Setting, default: bool | None, negated: bool = False) -> Fact:
    slot = setting.slot and setting.slot._replace(negated=negated)
    if setting.text is None:
        return Fact(default, setting.node.place, BINARY, setting.unknown, slot)
    word = setting.text.lower()
    unknown = setting.unknown or ("" if word in _TRUE | _FALSE else f"{setting.name} is neither true nor false")
    return Fact((word in _TRUE) != negated, setting.node.place, setting.node.origin, unknown, slot)


def _predicted_file(container: Container) -> Node | None:
    parts = container.node.parts
    return container.node.child(CONFIG) if isinstance(parts, dict) and CONFIG in parts else None


def _configured(container: Container, key: str, binary: Binary) -> Setting:
    tree = _predicted_file(container)
    if tree is None:
        path = container.flag(binary.config_flag)
        if path.unknown:
            tree = unseen(path.unknown)
        else:
            tree = container.mounted(path.text, binary.config_is_folder) if path.text else Node()
    if binary.config_is_folder:
        return held(key, tree.child(key), TEXT)
    return held(key, tree.get(*key.split(".")), VALUE)


def _new_slot(container: Container, tried: list[tuple[str, Setting]]) -> Slot | None:
    offers = [offer for kind, setting in tried for offer in _offers(container, kind, setting)]
    return min(offers, key=lambda offer: offer[0])[1] if offers else None


def _offers(container: Container, kind: str, setting: Setting) -> Iterator[tuple[int, Slot]]:
    if setting.slot:
        yield _FILE if kind == "config" else _OWN_KEY, setting.slot
    if kind == "config":
        return
    holder = container.node.child("env") if kind == "env" else _argument_list(container)
    if isinstance(holder, Inlets):
        if setting.name in holder.named:
            yield _OWN_KEY, Slot(holder.named[setting.name], VALUE, setting.name)
        if holder.extra and holder.extra.place and holder.extra_is_map:
            key = setting.name.lstrip("-")
            yield _LIST, Slot(holder.extra.place.child(key), TEXT if kind == "env" else VALUE, setting.name)
            return
        holder = holder.extra or Node()
    if holder.place and not holder.misfit(list):
        repeat = tuple(holder.plain() or ()) if holder.origin == CHART else ()
        yield _LIST, Slot(holder.place, NEW_VARIABLE if kind == "env" else NEW_FLAG, setting.name, repeat=repeat)


def _argument_list(container: Container) -> Node:
    """Where a new flag would go. Nowhere, in a script."""
    command, arguments = container.node.child("command"), container.node.child("args")
    if any(isinstance(word, ScriptWord) for word in container.words):
        return Node()
    return command if len(command.elements()) > 1 and not arguments.present else arguments


def _election_file(container: Container) -> Node:
    """The election settings of a conventional chart's values, or of a configuration file that is in view."""
    if (predicted := _predicted_file(container)) is not None:
        return predicted
    return election_settings([config_file(container)])


def config_file(container: Container) -> Node:
    """The mounted file that the usual flag names, if there is one."""
    names = (flag.setting.name for flag in container.flags if flag.setting.name.lstrip("-") in _CONFIG_FLAGS)
    path = next((container.flag(name).text for name in names), "")
    return container.mounted(path, is_folder=False) if path else Node()


def written_settings(container: Container) -> Iterator[tuple[str, str]]:
    """The kind and name of every flag, variable and configuration key."""
    yield from (("config", key) for key in _election_file(container).names())
    for source in container.node.child("envFrom").elements():
        names = container.config_map(source.get("configMapRef", "name")).names()
        yield from (("env", source.child("prefix").text + name) for name in names)
    yield from (("env", name) for name in container.variables)
    yield from (("flag", flag.setting.name) for flag in container.flags)


def read_written(container: Container, kind: str, name: str, is_switch: bool = False) -> Setting:
    """One of written_settings()."""
    if kind == "config":
        return held(name, _election_file(container).child(name), VALUE)
    return container.variable(name) if kind == "env" else container.flag(name, is_switch)
