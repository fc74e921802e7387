"""Reads a release's values through the value specs of a profile."""

from typing import Any

from ..knowledge.expression import Name, Undecided, compiled, is_true, values_path
from ..knowledge.layout import ValueSpec
from ..knowledge.versioned import Spec
from ..kube.release import Release
from ..syntax.document import dotted
from ..tree.layers import merge
from ..tree.node import CHART, MISSING, Node, assembled, rewritten, unseen


class Values:
    def __init__(self, tree: Node, defaults: Spec, all_on: bool = False) -> None:
        """`tree` has the defaults merged in. With `all_on`, what the values switch off is read all the same."""
        self.tree = tree
        self._defaults = Node(defaults, None, CHART)
        self._all_on = all_on

    @classmethod
    def of(cls, release: Release, defaults: Spec, all_on: bool = False) -> "Values":
        return cls(release.values(Node(defaults, None, CHART)), defaults, all_on)

    def holds(self, condition: str) -> bool:
        """Raises Undecided."""

        def lookup(name: Name) -> Any:
            node = self.tree.get(*name)
            if node.unknown:
                raise Undecided(node.unknown)
            return node.plain()

        return is_true(compiled(condition).evaluate(lookup))

    def likely(self, condition: str) -> bool:
        """Where the values are hidden, what the chart's defaults say."""
        try:
            return self.holds(condition)
        except Undecided:
            return is_true(compiled(condition).evaluate(lambda name: self._defaults.get(*name).plain()))

    def read(self, spec: ValueSpec) -> Node:
        """One branch for each form that docs/profiles.md lists."""
        if isinstance(spec, str) and spec.startswith("."):
            return self.tree.get(*values_path(spec))
        if isinstance(spec, list):
            return self._first_set(spec)
        if not isinstance(spec, dict):
            return Node(MISSING if spec is None else spec, None, CHART)
        if "unknown" in spec:
            return unseen(spec["unknown"])
        if "if" in spec:
            return self._branch(spec)
        if "merge" in spec:
            return self._merged(spec["merge"])
        if "from" in spec:
            source = self.read(spec["from"])
            fields = {name: source.child(name) for name in spec["fields"]}
            return assembled({**fields, **{key: self.read(value) for key, value in spec.get("with", {}).items()}})
        return assembled({key: self.read(value) for key, value in spec.items()})

    def _first_set(self, specs: list[ValueSpec]) -> Node:
        choices = [self.read(spec) for spec in specs]
        chosen = next((node for node in choices if node.truthy or node.unknown), choices[0])
        # What the template falls back on is still set through the first path.
        is_fixed = chosen is choices[-1] and _is_literal(specs[-1])
        return Node(chosen.plain(), choices[0].place, CHART) if is_fixed else chosen

    def _branch(self, spec: Spec) -> Node:
        try:
            is_on = (self._all_on and "else" not in spec) or self.holds(spec["if"])
        except Undecided as reason:
            return unseen(str(reason))
        taken, other = ("then", "else") if is_on else ("else", "then")
        node = self.read(spec.get(taken))
        return self._calculated(node, spec["if"]) if _holds_unknown(spec.get(other)) else node

    def _merged(self, specs: list[ValueSpec]) -> Node:
        parts = [self.read(spec) for spec in specs]
        fixed = Node(parts.pop(0).plain(), None, CHART) if _is_literal(specs[0]) else Node()
        return merge([part for part in parts if part.present or part.unknown], fixed, parts[-1].place)

    def _calculated(self, node: Node, condition: str) -> Node:
        """What becomes unknown when some key changes is not fixed: the chart works it out from that key."""
        key = compiled(condition).names[0]
        place, reason = self.tree.get(*key).place, f"the chart works it out from {dotted(key)}"
        return rewritten(node, lambda data: True, lambda leaf: leaf if leaf.place else leaf.at(place).sealed(reason))


def _holds_unknown(spec: ValueSpec) -> bool:
    return isinstance(spec, dict) and ("unknown" in spec or any(map(_holds_unknown, spec.values())))


def _is_literal(spec: ValueSpec) -> bool:
    if isinstance(spec, dict):
        return "if" not in spec and "unknown" not in spec and all(map(_is_literal, spec.values()))
    return not isinstance(spec, list) and not (isinstance(spec, str) and spec.startswith("."))
