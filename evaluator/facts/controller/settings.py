"""A container's settings: its flags, variables and configuration file, and where another would be added."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from ...charts.conventional import election_settings
from ...charts.predict import CONFIG, FlagValue, Inlets
from ...knowledge.profile import Spec
from ...kube.manifest import Manifest
from ...kube.nearness import Index
from ...patterns import regex
from ...sources.kustomize.transforms import split_image
from ...syntax.templates import placeholder
from ...tree.node import CHART, Node, embedded, unseen
from ..fact import FLAG, NEW_FLAG, NEW_VARIABLE, TEXT, VALUE, Slot, slot_of

_FLAG = regex(r"(--?[A-Za-z][\w.-]*)(?:=(.*))?", re.S)
_VARIABLE = regex(r"\$\((\w+)\)")
KINDS = ("flag", "env", "config")


class Setting(NamedTuple):
    name: str
    text: str | None
    """None if it is not set."""
    node: Node
    slot: Slot | None = None
    unknown: str = ""


class Flag(NamedTuple):
    setting: Setting
    following: Setting | None
    """The next argument, which is the value of a flag written without `=` unless the flag is a switch."""


class Container:
    def __init__(self, manifest: Manifest, node: Node, index: Index) -> None:
        self.manifest = manifest
        self.node = node
        self.index = index
        self.name = node.child("name").text
        self.repository, self.tag, _ = split_image(node.child("image").text)

    @cached_property
    def pod(self) -> Node:
        return self.manifest.pod

    @cached_property
    def words(self) -> list[Node]:
        """The command line. A shell script is split into words, which have no place to be edited at."""
        items = [*self.node.child("command").elements(), *self.node.child("args").elements()]
        words: list[Node] = []
        for before, item in zip([Node(), *items], items, strict=False):
            if re.fullmatch(r"-[eux]*c[eux]*", before.text) and len(item.text.split()) > 1:
                words += [_ScriptWord(word.strip("\"'"), item.place) for word in item.text.split() if word != "\\"]
            else:
                words.append(item)
        return words

    def arguments(self) -> list[str]:
        """The words of the command line, with a program's folder left out."""
        return [word.text.rpartition("/")[2] for word in self.words]

    @cached_property
    def flags(self) -> list[Flag]:
        found = []
        for word, after in zip(self.words, [*self.words[1:], None], strict=False):
            if match := _FLAG.fullmatch(word.text):
                form = VALUE if isinstance(word, FlagValue) else FLAG
                takes_next = match[2] is None and after is not None and not _FLAG.fullmatch(after.text)
                following = self._argument(match[1], after.text, after, TEXT) if after and takes_next else None
                found.append(
                    Flag(self._argument(match[1], "true" if match[2] is None else match[2], word, form), following)
                )
        return found

    def _argument(self, name: str, text: str, node: Node, form: str) -> Setting:
        if reference := _VARIABLE.fullmatch(text):
            variable = self.variable(reference[1])
            if variable.text is not None or variable.unknown:
                return variable._replace(name=name)
        is_script = isinstance(node, _ScriptWord)
        expands = _VARIABLE.search(text) or (is_script and "$" in text)
        unknown = node.unknown or ("it is expanded when the container starts" if expands else "")
        return Setting(name, text, node, None if is_script else slot_of(node, form, name), unknown)

    def flag(self, name: str, is_switch: bool = False) -> Setting:
        """The last one wins. Go accepts one dash or two."""
        for given in reversed(self.flags):
            if given.setting.name.lstrip("-") == name.lstrip("-"):
                setting: Setting = given.setting if is_switch or not given.following else given.following
                return setting
        lists = (self.node.child("command"), self.node.child("args"))
        hidden = [word for word in self.words if word.unknown and not _FLAG.fullmatch(word.text)]
        after_flag = {id(flag.following.node) for flag in self.flags if flag.following}
        reasons = (*(node.misfit(list) for node in lists), *(w.unknown for w in hidden if id(w) not in after_flag))
        return Setting(name, None, lists[1], unknown=next(filter(None, reasons), ""))

    @cached_property
    def variables(self) -> dict[str, Node]:
        return {entry.child("name").text: entry for entry in self.node.child("env").elements()}

    def variable(self, name: str) -> Setting:
        env = self.node.child("env")
        if entry := self.variables.get(name):
            source = entry.child("valueFrom")
            if not source.present:
                return _held(name, entry.child("value"), TEXT, "")
            if (reference := source.child("configMapKeyRef")).present:
                return _held(name, self._config_map(reference.child("name")).child(reference.child("key").text), TEXT)
            return Setting(name, None, source, unknown=f"{name} comes from valueFrom")
        hidden = (entry.unknown or entry.child("name").unknown for entry in env.elements())
        if reason := env.misfit(list) or next(filter(None, hidden), "") or self.node.child("envFrom").misfit(list):
            return Setting(name, None, env, unknown=reason)
        for source in reversed(self.node.child("envFrom").elements()):
            prefix = source.child("prefix").text
            holder = source.get("configMapRef", "name")
            data = self._config_map(holder) if holder.present else unseen("it may come from a Secret", source.place)
            value = data.child(name.removeprefix(prefix))
            if name.startswith(prefix) and (value.present or value.unknown):
                return _held(name, value, TEXT)
        return Setting(name, None, env)

    def _config_map(self, name: Node) -> Node:
        found = self.index.find("ConfigMap", name.text, self.manifest.scope, self.manifest.namespace)
        return found.node.child("data") if found else unseen(f"the ConfigMap {name.text} is not in view", name.place)

    def config(self, key: str, source: Spec) -> Setting:
        """`source` is the profile's description of the configuration file."""
        is_folder = source.get("form") == "folder"
        if self.manifest.modelled:
            tree = self.node.child(CONFIG)
        else:
            path = self.flag(source["flag"])
            tree = (
                unseen(path.unknown) if path.unknown else self._mounted(path.text, is_folder) if path.text else Node()
            )
        return _held(key, tree.child(key) if is_folder else tree.get(*key.split(".")), TEXT if is_folder else VALUE)

    def _mounted(self, path: str, is_folder: bool) -> Node:
        volumes = {volume.child("name").text: volume for volume in self.pod.child("volumes").elements()}
        folder, file = (path.rstrip("/"), "") if is_folder else posixpath.split(path)
        for mount in self.node.child("volumeMounts").elements():
            point = mount.child("mountPath").text.rstrip("/")
            name = volumes.get(mount.child("name").text, Node()).get("configMap", "name")
            if name.present and point in (folder, path):
                data = self._config_map(name)
                if is_folder:
                    return data
                content = data.child(mount.child("subPath").text or file)
                return next(iter(content.elements() or embedded(content)), unseen(f"{path} is not in view"))
        return unseen(f"{path} is not in view")

    def read(self, spellings: Spec, component: Spec, is_switch: bool = False) -> Setting:
        """A setting that may be given as a flag, a variable or a configuration key, with a slot that takes effect."""
        kinds = [kind for kind in component.get("precedence", KINDS) if kind in spellings]
        readers: dict[str, Callable[[str], Setting]] = {
            "flag": lambda name: self.flag(name, is_switch),
            "env": self.variable,
            "config": lambda key: self.config(key, component.get("config", {"flag": "--config"})),
        }
        tried: list[tuple[str, Setting]] = []
        for kind in kinds:
            setting = readers[kind](spellings[kind])
            tried.append((kind, setting))
            # Programs take an empty variable for an unset one.
            if setting.unknown or (setting.text is not None and (setting.text or kind == "flag")):
                return setting._replace(slot=setting.slot or self._new_slot(tried))
        slot = self._new_slot(tried)
        return Setting(tried[0][1].name if tried else "", None, Node(None, slot and slot.place), slot)

    def _new_slot(self, tried: list[tuple[str, Setting]]) -> Slot | None:
        """A key made for the setting is better than an addition to a list."""
        offers = [offer for kind, setting in tried for offer in self._offers(kind, setting)]
        return min(offers, key=lambda offer: offer[0])[1] if offers else None

    def _offers(self, kind: str, setting: Setting) -> Iterator[tuple[int, Slot]]:
        if kind == "config":
            yield from [(2, setting.slot)] if setting.slot else []
            return
        if setting.slot:
            yield 0, setting.slot
        holder = self.node.child("env") if kind == "env" else self._argument_list()
        if isinstance(holder, Inlets):
            if setting.name in holder.named:
                yield 0, Slot(holder.named[setting.name], VALUE, setting.name)
            if holder.extra and holder.extra.place and holder.extra_is_map:
                key = setting.name.lstrip("-")
                yield 1, Slot(holder.extra.place.child(key), TEXT if kind == "env" else VALUE, setting.name)
                return
            holder = holder.extra or Node()
        if holder.place and not holder.misfit(list):
            repeat = tuple(holder.plain() or ()) if holder.origin == CHART else ()
            yield 1, Slot(holder.place, NEW_VARIABLE if kind == "env" else NEW_FLAG, setting.name, repeat=repeat)

    def _argument_list(self) -> Node:
        command, arguments = self.node.child("command"), self.node.child("args")
        if any(isinstance(word, _ScriptWord) for word in self.words):
            return Node()
        return command if len(command.elements()) > 1 and not arguments.present else arguments

    @cached_property
    def election_file(self) -> Node:
        """The election settings of a conventional chart's values, or of a configuration file that is in view."""
        if self.manifest.modelled:
            return self.node.child(CONFIG)
        path = self.flag("--config").text
        return election_settings([self._mounted(path, is_folder=False)] if path else [])

    def election_key(self, key: str) -> Setting:
        return _held(key, self.election_file.child(key), VALUE)

    def written_settings(self) -> Iterator[tuple[str, str]]:
        """The kind and name of every flag, variable and configuration key."""
        yield from (("config", key) for key in self.election_file.names())
        for source in self.node.child("envFrom").elements():
            names = self._config_map(source.get("configMapRef", "name")).names()
            yield from (("env", source.child("prefix").text + name) for name in names)
        yield from (("env", name) for name in self.variables)
        yield from (("flag", flag.setting.name) for flag in self.flags)


class _ScriptWord(Node):
    __slots__ = ()


def _held(name: str, value: Node, form: str, if_absent: str | None = None) -> Setting:
    text = value.text if value.present else if_absent
    form = VALUE if isinstance(value.raw, bool) else form
    return Setting(name, text, value, slot_of(value, form, name), value.unknown or placeholder(text or ""))
