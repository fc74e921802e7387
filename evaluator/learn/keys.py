"""Values keys that do nothing, as proven by rendering: those that a release retired, and likely mistakes."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from ..helm.references import References
from ..helm.run import HelmFailure, HelmUnavailable
from ..knowledge.closed import refusals
from ..knowledge.expression import values_path
from ..knowledge.versioned import Spec
from ..namedtuples import NamedTuple
from ..tree.node import Node
from .closed import closed_blocks
from .lab.bench import Bench
from .lab.changes import Changes, Path, as_values, combined, is_beneath, leaves, value_at
from .lab.chart import Chart
from .lab.whole import Whole
from .workloads.conditions import reads_a_value, spelt

INERT = "inert"
REFUSED = "refused"
_MARK = 79_999
_MOST_KEYS = 60
_MOST_RENDERS = 24
_MISTAKES = {
    "resources": ("resources",),
    "replicas": ("replicas", "replicaCount"),
    "livenessProbe": ("livenessProbe",),
    "readinessProbe": ("readinessProbe",),
}


class Verdicts(NamedTuple):
    passed: list[Path]
    failed: list[Path]


class Keys:
    def __init__(self, chart: Chart, whole: Whole) -> None:
        self.chart = chart
        self.whole = whole

    @cached_property
    def _references(self) -> dict[str, References]:
        templates = (each for each in self.chart.templates if not each.is_partial and ".Values" in each.text)
        others = (each for each in self.chart.templates if not each.is_partial and "include" in each.text)
        return {each.name: self.chart.references([each]) for each in (*templates, *others)}

    def readers(self, path: Path) -> list[str]:
        """The templates that may read a key."""
        return [
            name
            for name, found in self._references.items()
            if any(is_beneath(each, path) for each in found.paths | found.checksummed)
            or any(is_beneath(path, each) for each in found.whole)
        ]

    def may_take(self, path: Path) -> bool:
        """Whether it has a default, or a template may read it and the schema lets it in."""
        if any(refusals(Node(as_values({path: _MARK})), closed_blocks(self.chart))):
            return False
        holder = value_at(self.chart.defaults, path[:-1])
        return (isinstance(holder, dict) and path[-1] in holder) or bool(self.readers(path))

    def is_in_reach(self, path: Path) -> bool:
        """A dependency that is missing may read its own block, and the global one."""
        return not any(path[0] == "global" or is_beneath(path, key) for key in self.chart.missing)

    def acting(self, changes: Changes) -> list[Path]:
        """Those that alter the render by themselves."""
        found: list[Path] = []
        for template in self.chart.templates:
            paths = [path for path in changes if path not in found and template.name in self.readers(path)]
            if not paths:
                continue
            base = self.whole.base
            experiments = [base, base, *(combined(base, {path: changes[path]}) for path in paths)]
            first, second, *renders = Bench(self.chart, [template]).render(experiments)
            # A template that makes a password differs in every render, so only the mark shows anything there.
            is_stable = first == second
            for path, render in zip(paths, renders, strict=True):
                differs = is_stable and render.text != first.text and render.is_sound
                if differs or str(_MARK) in render.text:
                    found.append(path)
        return found

    def inert(self, changes: Changes) -> list[Path]:
        """Those that no template mentions, and that leave the whole render as it is."""
        unread = {path: value for path, value in changes.items() if self.is_in_reach(path) and not self.readers(path)}
        if not unread:
            return []
        first = self.whole.default_render.splitlines()
        second = self.whole.render(self.whole.base).splitlines()

        def is_unchanged(some: Changes) -> bool:
            lines = (self.whole.if_it_renders(combined(self.whole.base, some)) or "").splitlines()
            # Passwords and certificates differ in every render.
            same = (line == one or one != two for line, one, two in zip(lines, first, second, strict=False))
            return len(lines) == len(first) and all(same)

        return _sorted_out(unread, is_unchanged).passed

    def by_schema(self, changes: Changes) -> Verdicts:
        """Those that the schema accepts, and those that it refuses."""
        if "values.schema.json" not in self.chart.files:
            return Verdicts(list(changes), [])

        def is_accepted(some: Changes) -> bool:
            try:
                self.whole.render(combined(self.whole.base, some), with_schema=True)
            except HelmUnavailable:
                raise
            except HelmFailure as failure:
                return "specifications of the schema" not in str(failure)
            return True

        verdicts = _sorted_out(changes, is_accepted)
        # A schema that refuses the unchanged chart says nothing about any one key.
        return verdicts if not verdicts.failed or is_accepted({}) else Verdicts([], [])


def _sorted_out(changes: Changes, passes: Callable[[Changes], bool]) -> Verdicts:
    """Those that pass and those that fail, by halving. Some may be in neither, once the renders are used up."""
    passed: list[Path] = []
    failed: list[Path] = []
    pending = [list(changes)] if changes else []
    for _ in range(_MOST_RENDERS):
        if not pending:
            break
        paths = pending.pop()
        if passes({path: changes[path] for path in paths}):
            passed += paths
        elif len(paths) == 1:
            failed += paths
        else:
            pending += [paths[: len(paths) // 2], paths[len(paths) // 2 :]]
    return Verdicts(passed, failed)


def gone_from(old: Chart, new: Chart) -> Changes:
    """The keys that left the default values, each with a value to try."""
    gone = [(path, default) for path, default in leaves(old.defaults) if _has_left(new.defaults, path)]
    return {path: _other_value(default) for path, default in gone}


def _has_left(values: dict[str, Any], path: Path) -> bool:
    """A key beneath one that is now empty may have become free-form."""
    for key in path:
        if not isinstance(values, dict) or not values:
            return False
        if key not in values:
            return True
        values = values[key]
    return False


def _other_value(default: Any) -> Any:
    if isinstance(default, bool):
        return not default
    if isinstance(default, list):
        return [{"name": f"x{_MARK}"}] if not default or isinstance(default[0], dict) else [f"x{_MARK}"]
    if isinstance(default, dict):
        return {f"x{_MARK}": "x"}
    return _MARK if isinstance(default, int | float) else f"x{_MARK}"


def retired(old: Keys, new: Keys, gone: Changes) -> dict[str, str]:
    """Keys that acted in the old release and do not in the new, and keys that only the new schema refuses."""
    blocks = _refused_blocks(old, new, gone)
    others = [path for path in gone if not any(is_beneath(path, block) for block in blocks)]
    gone = {path: gone[path] for path in others[:_MOST_KEYS]}
    # A schema may refuse a made-up value, but hardly the old default.
    defaults = {path: value_at(old.chart.defaults, path) for path in gone}
    refused = new.by_schema({path: value for path, value in defaults.items() if value is not None}).failed
    unread = {path: gone[path] for path in gone if path not in refused and not new.readers(path)}
    inert = new.inert({path: gone[path] for path in old.acting(unread)})
    accepted = old.by_schema({path: defaults[path] for path in refused}).passed
    fates = dict.fromkeys(inert, INERT) | dict.fromkeys((*blocks, *accepted), REFUSED)
    return dict(sorted((spelt(path), fate) for path, fate in fates.items()))


def _refused_blocks(old: Keys, new: Keys, gone: Changes) -> list[Path]:
    """Blocks that left as a whole, and that only the new schema refuses, whether empty or as they were."""
    starts = ((path[:length] for length in range(1, len(path))) for path in gone)
    topmost = (next((each for each in paths if _has_left(new.chart.defaults, each)), ()) for paths in starts)
    empty = new.by_schema({path: {} for path in topmost if path}).failed
    defaults = {path: value_at(old.chart.defaults, path) for path in empty}
    full = new.by_schema(defaults).failed
    return old.by_schema({path: defaults[path] for path in full}).passed


def likely_mistakes(keys: Keys, workloads: list[Spec]) -> dict[str, str | bool]:
    """Keys where other charts keep a setting, each with this chart's key for it, or False if it has none."""
    right: dict[Path, Path] = {}
    for workload in workloads:
        for wrong, instead in _mistakes(workload):
            if value_at(keys.chart.defaults, wrong) is None:
                right.setdefault(wrong, instead)
    sources = [each["resources"] for each in workloads]
    is_fixed = not reads_a_value(sources) and "unknown" not in repr(sources)
    if workloads and is_fixed and "resources" not in keys.chart.defaults:
        right[("resources",)] = ()
    tried = {path: _MARK if "replica" in path[-1] else {"timeoutSeconds": _MARK} for path in right}
    return {spelt(path): spelt(right[path]) if right[path] else False for path in sorted(keys.inert(tried))}


def _mistakes(workload: Spec) -> Iterator[tuple[Path, Path]]:
    for aspect, names in _MISTAKES.items():
        spec = workload.get(aspect)
        if isinstance(spec, str) and spec.startswith("."):
            instead = values_path(spec)
            # At the top of the values, and beside the right key.
            likely = [(*holder, name) for holder in sorted({(), instead[:-1]}) for name in names]
            yield from ((wrong, instead) for wrong in likely if wrong != instead)
