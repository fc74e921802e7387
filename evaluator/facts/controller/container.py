"""A container's command line, variables and mounted files, as its program will see them."""

import posixpath
import re
from functools import cached_property

from ...charts.inlets import FlagValue
from ...charts.leases import InChart
from ...kube.images import split_image
from ...kube.manifest import Manifest
from ...namedtuples import NamedTuple
from ...patterns import regex
from ...syntax.templates import placeholder
from ...tree.node import WRITTEN, Node, embedded, unseen
from ..fact import FLAG, TEXT, VALUE, Slot, slot_of
from .surroundings import Surroundings

_FLAG = regex(r"(--?[A-Za-z][\w.-]*)(?:=(.*))?", re.S)
_REFERENCE = regex(r"\$\$|\$\(([\w.-]+)\)")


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


class ScriptWord(Node):
    """A word of a shell script, which has no place to be edited at."""

    __slots__ = ()


class Container:
    def __init__(
        self, manifest: Manifest, node: Node, surroundings: Surroundings, chart: InChart | None = None
    ) -> None:
        self.manifest = manifest
        self.node = node
        self.surroundings = surroundings
        self._chart = chart
        self.name = node.child("name").text
        self.repository = split_image(node.child("image").text).repository
        self.consulted: set[str] = set()
        """The files of the other objects that were read for it."""

    @property
    def has_own_image(self) -> bool:
        """Whether the user names its image, and not a chart."""
        return self.manifest.is_written or self.node.child("image").origin == WRITTEN

    @property
    def chart(self) -> InChart | None:
        """If it is predicted from a chart of which the locks and roles were learned."""
        return self._chart if self._chart and self._chart.rendering.spec else None

    @cached_property
    def pod(self) -> Node:
        return self.manifest.pod

    @cached_property
    def words(self) -> list[Node]:
        """The command line."""
        items = [*self.node.child("command").elements(), *self.node.child("args").elements()]
        words: list[Node] = []
        for before, item in zip([Node(), *items], items, strict=False):
            if re.fullmatch(r"-[eux]*c[eux]*", before.text) and len(item.text.split()) > 1:
                words += [
                    ScriptWord(word, item.place) for word in re.sub("[\"']", "", item.text).split() if word != "\\"
                ]
            else:
                words.append(item)
        return words

    def arguments(self) -> list[str]:
        """The words of the command line, with a program's folder left out."""
        return [word.text.rpartition("/")[2] for word in self.words]

    @cached_property
    def flags(self) -> list[Flag]:
        found: list[Flag] = []
        for word, after in zip(self.words, [*self.words[1:], None], strict=False):
            # A bare -- ends the flags, unless a program follows it, as under tini.
            if word.text == "--" and found and after is not None and _FLAG.fullmatch(after.text):
                break
            if match := _FLAG.fullmatch(word.text):
                form = VALUE if isinstance(word, FlagValue) else FLAG
                setting = self._argument(match[1], "true" if match[2] is None else match[2], word, form)
                takes_next = match[2] is None and after is not None and not _FLAG.fullmatch(after.text)
                following = self._argument(match[1], after.text, after, TEXT) if after and takes_next else None
                found.append(Flag(setting, following))
        return found

    def _argument(self, name: str, text: str, node: Node, form: str) -> Setting:
        if isinstance(node, ScriptWord) and not _REFERENCE.fullmatch(text):
            return Setting(name, text, node, None, node.unknown or ("the shell expands it" if "$" in text else ""))
        return self._expanded(Setting(name, text, node, slot_of(node, form, name), node.unknown), before=None)

    def flag(self, name: str, is_switch: bool = False) -> Setting:
        """The last one wins, written with one dash or two."""
        for given in reversed(self.flags):
            if given.setting.name.lstrip("-") == name.lstrip("-"):
                setting: Setting = given.setting if is_switch or not given.following else given.following
                return setting
        arguments = self.node.child("args")
        return Setting(name, None, arguments, unknown=self.hidden_arguments or self._run_together(name))

    @cached_property
    def hidden_arguments(self) -> str:
        """Why there may be flags that cannot be seen."""
        values = {id(flag.following.node) for flag in self.flags if flag.following}
        reasons = [self.node.child(key).misfit(list) for key in ("command", "args")]
        for word in self.words:
            if id(word) not in values and not _FLAG.fullmatch(word.text):
                reasons.append(word.unknown or ("it is expanded from a variable" if word.text.startswith("$(") else ""))
        return next(filter(None, reasons), "")

    def _run_together(self, name: str) -> str:
        return f"{name} and its value are one argument" if self.with_a_space(name) else ""

    def with_a_space(self, name: str) -> Node | None:
        """The argument that holds this flag, a space and a value."""
        start = f"{name.lstrip('-')} "
        return next((w for w in self.words if w.text.startswith("-") and w.text.lstrip("-").startswith(start)), None)

    @cached_property
    def variables(self) -> dict[str, Node]:
        return {entry.child("name").text: entry for entry in self.node.child("env").elements()}

    def variable(self, name: str) -> Setting:
        if not (entry := self.variables.get(name)):
            return self._inherited(name)
        source = entry.child("valueFrom")
        if not source.present:
            return self._expanded(held(name, entry.child("value"), TEXT, if_absent=""), before=name)
        if (reference := source.child("configMapKeyRef")).present:
            return held(name, self.config_map(reference.child("name")).child(reference.child("key").text), TEXT)
        return Setting(name, None, source, unknown=f"{name} comes from valueFrom")

    def _inherited(self, name: str) -> Setting:
        env, sources = self.node.child("env"), self.node.child("envFrom")
        hidden = (entry.unknown or entry.child("name").unknown for entry in env.elements())
        if reason := env.misfit(list) or next(filter(None, hidden), "") or sources.misfit(list):
            return Setting(name, None, env, unknown=reason)
        for source in reversed(sources.elements()):
            prefix, holder = source.child("prefix").text, source.get("configMapRef", "name")
            data = self.config_map(holder) if holder.present else unseen("it may come from a Secret", source.place)
            value = data.child(name.removeprefix(prefix))
            if name.startswith(prefix) and (value.present or value.unknown):
                return held(name, value, TEXT)
        return Setting(name, None, env)

    def _expanded(self, setting: Setting, before: str | None) -> Setting:
        """With each $(NAME) filled in as the kubelet does. A variable sees only those that come `before` it."""
        text = setting.text or ""
        if "$" not in text or setting.unknown:
            return setting
        names = list(self.variables)
        visible = names[: names.index(before)] if before else names
        # A chain of variables that each repeat the one before would double with every link.
        if len(visible) > 200 or len(references := _REFERENCE.findall(text)) > 1:
            return setting._replace(unknown="it is expanded when the container starts")
        for name in filter(None, references):
            source = self.variable(name) if name in visible else self._inherited(name)
            if source.text is None and not source.unknown:
                # A variable of the cluster's Services may have that name, and in an argument a shell may expand it.
                return setting if before else setting._replace(unknown="it is expanded when the container starts")
            if text == f"$({name})":
                return source._replace(name=setting.name)
            filled = text.replace(f"$({name})", source.text or "")
            return setting._replace(text=filled, unknown=source.unknown)
        return setting

    def config_map(self, name: Node) -> Node:
        found = self.surroundings.config_map(name.text, self.manifest)
        if not found:
            return unseen(f"the ConfigMap {name.text} is not in view", name.place)
        self.consulted |= found.files
        return found.node.child("data")

    def mounted(self, path: str, is_folder: bool) -> Node:
        """The content of a file, or of a folder of files, that comes from a ConfigMap."""
        volumes = {volume.child("name").text: volume for volume in self.pod.child("volumes").elements()}
        # The image's own working directory is not known. Operators' images start in the root.
        path = posixpath.normpath(posixpath.join(self.node.child("workingDir").text or "/", path))
        folder, file = (path, "") if is_folder else posixpath.split(path)
        for mount in self.node.child("volumeMounts").elements():
            point = mount.child("mountPath").text.rstrip("/")
            source = volumes.get(mount.child("name").text, Node()).child("configMap")
            name = source.child("name")
            if name.present and point in (folder, path):
                data = self.config_map(name)
                if is_folder:
                    return data
                keys = {item.child("path").text: item.child("key").text for item in source.child("items").elements()}
                entry = mount.child("subPath").text or file
                content = data.child(keys.get(entry, entry))
                return next(iter(content.elements() or embedded(content)), unseen(f"{path} is not in view"))
        return unseen(f"{path} is not in view")


def held(name: str, value: Node, form: str, if_absent: str | None = None) -> Setting:
    """A setting that is the whole of a value."""
    text = value.text if value.present else if_absent
    form = VALUE if isinstance(value.raw, bool) else form
    return Setting(name, text, value, slot_of(value, form, name), value.unknown or placeholder(text or ""))
