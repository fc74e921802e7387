"""From a workload's lines under many values to the spec that predicts them. What the spec gets wrong is unknown."""

from collections.abc import Iterable
from typing import Any

from ...charts.leases import FULL_NAME, OWN_NAMESPACE, RELEASE, Rendering
from ...charts.values import Values
from ...knowledge.leases import GRANT
from ...knowledge.versioned import Spec
from ...namedtuples import NamedTuple
from ...tree.layers import merge
from ...tree.node import CHART, Node
from ..lab.changes import Changes, Path, as_values, value_at
from ..workloads.conditions import all_of, spelt
from .observed import Lines

RELEASE_MARK = "r70001"
NAMESPACE_MARK = "n70002"
VALUE_MARK = "v70003"


class Trial(NamedTuple):
    changes: Changes
    path: Path = ()
    """The value that is being tried."""
    release: str = RELEASE_MARK


class Fit:
    def __init__(self, lines: Lines, defaults: dict[str, Any], full_name: list[str]) -> None:
        """`lines` are those with everything switched on. `full_name` is where its values are, and its chart's name."""
        self._defaults = defaults
        self._full_name = full_name
        self._lines = lines
        self.spec: Spec = {key: {"is": self._with_holes(text)} for key, text in lines.items()}
        self.spec |= {"fullname": full_name} if full_name else {}

    def _with_holes(self, text: str) -> str:
        if self._full_name:
            text = text.replace(f"{RELEASE_MARK}-{self._full_name[-1]}", FULL_NAME)
        return text.replace(RELEASE_MARK, RELEASE).replace(NAMESPACE_MARK, OWN_NAMESPACE)

    def misses(self, trial: Trial, lines: Lines) -> list[str]:
        """The keys whose prediction is wrong. All grants count as one, since their order means nothing."""
        tree = merge([Node(as_values(trial.changes))], Node(self._defaults, None, CHART))
        values = Values(tree, self._defaults)
        rendering = Rendering(self.spec, values, self._defaults, trial.release, NAMESPACE_MARK)
        keys = sorted(key for key in {*self.spec, *lines} if key != "fullname" and not key.startswith(GRANT))
        wrong = [key for key in keys if not (text := rendering.text(key)).unknown and text.text != lines.get(key, "")]
        grants = rendering.grants()
        is_right = any(each.unknown for each in grants) or {each.text for each in grants} == grants_in(lines)
        return wrong if is_right else [*wrong, GRANT]

    def explain(self, trial: Trial, lines: Lines) -> None:
        """For one change from the state in which everything is on."""
        value = trial.changes.get(trial.path, value_at(self._defaults, trial.path))
        missed = self.misses(trial, lines)
        if GRANT in missed:
            missed = [*missed[:-1], *(key for key in {**self._lines, **lines} if key.startswith(GRANT))]
        for key in missed:
            if value == VALUE_MARK:
                if VALUE_MARK in lines.get(key, ""):
                    text = self._with_holes(lines[key]).replace(VALUE_MARK, f"{{.{spelt(trial.path)}}}")
                    self.spec.setdefault(key, {}).setdefault("or", []).append(text)
            elif isinstance(value, int | None) and key in self._lines and self._is_gone(key, lines):
                line = self.spec[key]
                is_on_unless_false = value is False and value_at(self._defaults, trial.path) is None
                test = f"{spelt(trial.path)} != `false`" if is_on_unless_false else _unless(trial.path, value)
                line["if"] = all_of([*filter(None, [line.get("if")]), test])

    def _is_gone(self, key: str, lines: Lines) -> bool:
        return self._lines[key] not in grants_in(lines) if key.startswith(GRANT) else key not in lines

    def check(self, trial: Trial, lines: Lines) -> None:
        self.doubt(self.misses(trial, lines), trial.path if trial.path in trial.changes else ())

    def doubt(self, keys: Iterable[str], path: Path) -> None:
        """They are unknown unless the value at the path is the default; without a path, always."""
        for key in keys:
            line = self.spec.setdefault(key, {})
            if path:
                line["unknownIf"] = sorted({*line.get("unknownIf", ()), f".{spelt(path)}"})
            else:
                self.spec[key] = {"unknown": True}


def grants_in(lines: Lines) -> set[str]:
    return {text for key, text in lines.items() if key.startswith(GRANT)}


def _unless(path: Path, value: Any) -> str:
    if isinstance(value, int) and not isinstance(value, bool):
        return f"to_number({spelt(path)}) > `1`"
    return f"!({spelt(path)})" if value else spelt(path)
