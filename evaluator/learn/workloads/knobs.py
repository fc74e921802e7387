"""The values worth trying, and what to try at each. A marker is a number that shows where a value ends up."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...helm.references import References
from ...knowledge.conventions import matches
from ...kube.images import split_image
from ...namedtuples import NamedTuple
from ..lab.changes import UNSET, Path, is_beneath, leaves, value_at

MARKER = re.compile(r"(?<![\d.])7\d{4}(?!\d)|(?<=9\.)7\d{4}(?=\.0)")
TIMINGS = ("initialDelaySeconds", "periodSeconds", "timeoutSeconds", "failureThreshold")
SECTIONS = ("requests", "limits")
KINDS = ("Deployment", "StatefulSet", "DaemonSet")
ECHO = "echo-"
"""Starts a key that no template knows. It shows that a block is printed whole."""
_FIRST_MARKER = 70_001
_MOST_LITERALS = 12


class Knob(NamedTuple):
    path: Path
    default: Any
    options: tuple[Any, ...]
    """What is tried besides leaving it to the chart. One with a marker comes first."""
    is_standing: bool = False
    """Whether its marker stays in place while the others are tried."""

    @property
    def choices(self) -> tuple[Any, ...]:
        return (*self.options, UNSET)


def markers_in(data: Any) -> list[int]:
    return [int(number) for number in MARKER.findall(data if isinstance(data, str) else json.dumps(data, default=str))]


class Knobs:
    def __init__(self, references: References, defaults: dict[str, Any], route: Path, usual: dict[Path, str]) -> None:
        """`route` is where the values of the template's own chart are. `usual` has the usual keys for odd ones."""
        self._usual = usual
        self._route = route
        self._references = references
        self._defaults = defaults
        self._tested = {path for condition in references.conditions for path in condition}
        self._owners: list[Path] = []
        paths = self._candidates()
        self._children: dict[Path, set[str]] = {}
        for path in paths:
            for depth in range(1, len(path)):
                self._children.setdefault(path[:depth], set()).add(path[depth])
        self.by_path: dict[Path, Knob] = {}
        for path in sorted({*paths, *self._children}):
            if not self._is_part_of_a_block(path) and (knob := self._knob(path, value_at(defaults, path))):
                options = {json.dumps(each): each for each in knob.options}
                options.pop(json.dumps(knob.default), None)
                self.by_path[path] = knob._replace(options=tuple(options.values()))

    def __iter__(self) -> Iterator[Knob]:
        return iter(self.by_path.values())

    def leaf_of(self, marker: int) -> Path:
        """Empty for a number that only looks like a marker."""
        index = marker - _FIRST_MARKER
        return self._owners[index] if 0 <= index < len(self._owners) else ()

    def knob_of(self, marker: int) -> Knob | None:
        leaf = self.leaf_of(marker)
        return next((self.by_path[leaf[:n]] for n in range(len(leaf), 0, -1) if leaf[:n] in self.by_path), None)

    def neighbours(self, path: Path) -> list[Path]:
        """Those that a condition tests together with this one."""
        together = {other for each in self.conditions() if path in each for other in each}
        return sorted(together - {path})

    def conditions(self) -> list[list[Path]]:
        groups = {tuple(sorted(each & self.by_path.keys())) for each in self._references.conditions}
        return [list(group) for group in sorted(groups) if 1 < len(group) < 7]

    def _candidates(self) -> set[Path]:
        """A key may be read in a way that was not followed, so one whose every word occurs counts too."""
        words = set(re.findall(r"[\w-]+", " ".join(re.findall(r"\{\{.*?\}\}", self._text(), re.S))))
        tops = {path[:2] for path in self._references.paths}
        worded = set()
        for path, _ in leaves(self._defaults):
            is_likely = any(matches(kind, key) for kind in ("tagKey", "replicasKey", "resourcesKey") for key in path)
            is_in_reach = path[:2] in tops or (
                is_likely and is_beneath(path, self._route) and words.issuperset(path[len(self._route) : -1][:2])
            )
            if is_in_reach and words.issuperset(key for key in path[2:] if key not in (*SECTIONS, "cpu", "memory")):
                worded.add(path)
        # Keys such as _1 are those of a text that was split.
        paths = (path for path in self._references.paths | worded | self._usual.keys() if not path[-1].startswith("_"))
        return set(filter(self._could_hold, paths))

    def _text(self) -> str:
        return "\n".join(self._references.texts.values())

    def _could_hold(self, path: Path) -> bool:
        """Nothing can be beneath a default that is not a map."""
        parents = (value_at(self._defaults, path[:depth]) for depth in range(1, len(path)))
        return all(isinstance(parent, dict) or parent in (None, "") for parent in parents)

    def _is_part_of_a_block(self, path: Path) -> bool:
        parents = (self.by_path.get(path[:depth]) for depth, key in enumerate(path) if key in (*SECTIONS, *TIMINGS))
        return any(parent and ECHO in repr(parent.options) for parent in parents)

    def _key(self, path: Path) -> str:
        return self._usual.get(path, path[-1])

    def _mark(self, *path: str) -> int:
        """A new marker, which leaf_of() leads back to this path."""
        self._owners.append(path)
        return _FIRST_MARKER + len(self._owners) - 1

    def _knob(self, path: Path, default: Any) -> Knob | None:
        literals = sorted(self._references.literals.get(path, ()))[:_MOST_LITERALS]
        # A template may print its workload's kind without ever comparing it.
        if default in KINDS:
            literals = sorted({*literals, *KINDS})
        # A leading underscore marks what is not for users to set.
        if any(matches("portsKey", key) or key.startswith("_") for key in path):
            return None
        if not literals and not isinstance(default, bool) and any(matches("bystander", key) for key in path):
            return None
        keys = self._children.get(path, set()) | (set(default) if isinstance(default, dict) else set())
        if isinstance(default, dict) or default is None:
            if block := self._block(path, default or {}, keys):
                # What replaces a whole block would hide the usual way to set it.
                is_standing = not matches("replacement", path[-1])
                # To hasKey, an empty block is not the same as none.
                empty: list[Any] = [None] if default else [{}] if path in self._references.typed else []
                return Knob(path, default, (block, _one_leaf(block, default or {}), *empty), is_standing)
            if path in self._children and path not in self._references.whole:
                return None
        if isinstance(default, dict | list) or (default is None and self._is_collection(path, literals)):
            return self._collection(path, default)
        return self._scalar(path, default, literals)

    def _block(self, path: Path, default: dict[str, Any], keys: set[str]) -> dict[str, Any]:
        """Resources or a probe with a marker in every field. Empty if the value is neither."""
        if matches("resourcesKey", self._key(path)) or not keys.isdisjoint(SECTIONS):
            if any(isinstance(default[key], dict) for key in default.keys() - SECTIONS):
                return {}
            block: dict[str, Any] = {
                section: {
                    "cpu": f"{self._mark(*path, section, 'cpu')}m",
                    "memory": f"{self._mark(*path, section, 'memory')}Mi",
                }
                for section in SECTIONS
            }
        elif matches("probeKey", self._key(path)) or not keys.isdisjoint(TIMINGS):
            block = {timing: self._mark(*path, timing) for timing in TIMINGS}
        else:
            return {}
        return block | {f"{ECHO}{self._mark(*path)}": 1}

    def _is_collection(self, path: Path, literals: list[str]) -> bool:
        if literals or any(matches(kind, path[-1]) for kind in ("switchKey", "replicasKey", "tagKey")):
            return False
        return path in self._references.whole or any(matches(kind, path[-1]) for kind in ("argsKey", "envKey"))

    def _collection(self, path: Path, default: Any) -> Knob | None:
        key, number = path[-1], self._mark(*path)
        is_inlet = any(matches(kind, key) for kind in ("argsKey", "envKey", "envFromKey"))
        if isinstance(default, dict):
            if path not in self._references.whole and path not in self._tested:
                return None
            # The second key shows what becomes of a false value.
            marked = {f"x{number}": str(number), f"x{number}-off": False}
            cleared = dict.fromkeys(default.keys() - self._children.get(path, set())) if is_inlet else {}
            options = (dict(sorted(cleared.items())) | marked, *([] if path in self._children else [None]))
            return Knob(path, default, options if default else options[:1], is_inlet)
        if matches("envFromKey", key):
            item: Any = {"configMapRef": {"name": f"x{number}"}}
        elif matches("argsKey", key):
            item = f"--x{number}={number}"
        elif default and not isinstance(default[0], dict):
            item = f"x{number}"
        else:
            item = {**(default[0] if default and not is_inlet else {}), "name": f"x{number}", "value": str(number)}
        return Knob(path, default, ([item], []) if default else ([item],), is_inlet and not matches("replacement", key))

    def _scalar(self, path: Path, default: Any, literals: list[str]) -> Knob:
        key = self._key(path)
        is_named_as_a_switch = default is None and (matches("switchKey", key) or matches("electionSwitch", key))
        if isinstance(default, bool) or is_named_as_a_switch:
            return Knob(path, default, (True, False))
        number = self._mark(*path)
        if matches("replicasKey", key):
            return Knob(path, default, (number, 1, 2, 0, None), is_standing=True)
        if matches("quantityKey", key):
            return Knob(path, default, (f"{number}{'m' if 'cpu' in key.lower() else 'Mi'}", None), is_standing=True)
        if isinstance(default, int | float) or (default is None and matches("numberKey", key)):
            is_timing = any(matches("timingKey", each) for each in (*path, key))
            return Knob(path, default, (number, None) if is_timing or path in self._tested else (number,), is_timing)
        if matches("tagKey", key) and not literals:
            return Knob(path, default, (f"9.{number}.0", ""), is_standing=True)
        if isinstance(default, str) and "/" in default and "image" in key.lower() and split_image(default).tag:
            return Knob(path, default, (f"{split_image(default).repository}:9.{number}.0",), is_standing=True)
        if matches("digestKey", key):
            return Knob(path, default, (f"sha256:{number}{'f' * 59}", ""))
        if not literals and (matches("electionSetting", key) or matches("priorityKey", key)):
            is_timing = any(matches(kind, key) for kind in ("lease", "renew", "retryKey"))
            if is_timing or matches("priorityKey", key):
                return Knob(path, default, (f"{number}s" if is_timing else f"x{number}", ""), is_standing=True)
        truths = (True, False) if (default is None and path in self._references.typed) or default == "-" else ()
        may_be_empty = default and not truths and path in self._tested
        return Knob(path, default, (f"x{number}", *literals, *truths, *([""] if may_be_empty else [])))


def _one_leaf(block: dict[str, Any], default: dict[str, Any]) -> dict[str, Any]:
    """The block with nothing but one value, which shows whether others come from elsewhere."""
    if "requests" in block:
        others = {"memory": None} if value_at(default, ("requests", "memory")) else {}
        limits = {"limits": None} if "limits" in default else {}
        return {"requests": {"cpu": block["requests"]["cpu"], **others}, **limits}
    return {timing: None for timing in TIMINGS if timing in default} | {"timeoutSeconds": block["timeoutSeconds"]}
