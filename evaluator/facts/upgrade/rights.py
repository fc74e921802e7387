"""What the roles in view let a controller do, and which of upstream's grants they lack."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from ...kube.index import Index
from ...kube.manifest import Manifest
from ...namedtuples import NamedTuple
from ...syntax.document import Place
from ...syntax.templates import placeholder
from ...tree.node import Node
from ..controller.build import Controller

Grants = Mapping[str, frozenset[str]]
"""The verbs, by `group/resource`. Any part may be `*`."""
_GRANTING_NOTHING = ("system:auth-delegator", "extension-apiserver-authentication-reader")


class Held(NamedTuple):
    grants: Grants
    is_complete: bool
    """Whether the account's roles are in view, all of them."""
    place: Place | None
    files: frozenset[str]


def lacking(wanted: Grants, *holders: Grants) -> Grants:
    lacks = {}
    for resource, verbs in wanted.items():
        fitting = (each[name] for each in holders for name in each if _covers(name, resource))
        held = frozenset().union(*fitting)
        if "*" not in held and verbs - held:
            lacks[resource] = verbs - held
    return lacks


def _covers(granted: str, resource: str) -> bool:
    return granted == resource or ("*" in granted and fnmatchcase(resource, granted))


def in_words(grants: Grants) -> list[str]:
    """As kubectl names a resource."""
    words = []
    for name, verbs in grants.items():
        group, _, resource = name.partition("/")
        plural, slash, part = resource.partition("/")
        words.append(f"{'/'.join(sorted(verbs))} on {plural}{'.' if group else ''}{group}{slash}{part}")
    return words


class Rights:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._units: dict[str, Held] = {}

    def of_account(self, controller: Controller) -> Held:
        """By the roles that are bound to its account, and by the rules in the values of its chart."""
        workload = controller.container.manifest
        bound = controller.container.surroundings.rbac.roles_of(workload)
        roles = [role for name, role in bound if role]
        is_partial = any(role is None and name not in _GRANTING_NOTHING for name, role in bound)
        is_partial |= any(role.body.child("aggregationRule").present for role in roles)
        lists = [role.body.child("rules") for role in roles]
        if controller.release:
            values = controller.release.values()
            lists += _under("rules", values)
            # A generic chart's values may bind a role from elsewhere.
            is_partial |= bool(values.doubt()) and not roles
            is_partial |= any(each.child("name").present for each in _under("roleRef", values))
        is_partial |= any(each.doubt() for each in lists)
        longest = max(lists, key=lambda each: len(each.elements()), default=Node())
        files = frozenset().union(*(role.files for role in roles))
        return Held(_granted(lists), bool(lists) and not is_partial, longest.place, files)

    def nearby(self, controller: Controller) -> Held:
        """Also by what is applied with it, since a role of a sibling or of a chart's account cannot be told apart."""
        own, beside = self.of_account(controller), self._of_unit(controller.container.manifest.site.unit)
        in_values = _granted(list(_rules_anywhere(controller.release.values()))) if controller.release else {}
        grants: dict[str, frozenset[str]] = defaultdict(frozenset)
        for name, verbs in (*own.grants.items(), *beside.grants.items(), *in_values.items()):
            grants[name] |= verbs
        return own._replace(grants=dict(grants), files=own.files | beside.files)

    def _of_unit(self, unit: str) -> Held:
        if unit not in self._units:
            roles = self._by_unit.get(unit, [])
            grants = _granted([role.body.child("rules") for role in roles])
            self._units[unit] = Held(grants, False, None, frozenset().union(*(role.files for role in roles)))
        return self._units[unit]

    @cached_property
    def _by_unit(self) -> dict[str, list[Manifest]]:
        roles = defaultdict(list)
        for role in (*self._index.of_kind("Role"), *self._index.of_kind("ClusterRole")):
            roles[role.site.unit].append(role)
        return roles


def _under(wanted: str, node: Node) -> Iterator[Node]:
    for key, child in node.items():
        yield from [child] if key == wanted else _under(wanted, child)


def _rules_anywhere(node: Node) -> Iterator[Node]:
    """Charts have many names for further rules."""
    if any(each.child("verbs").present for each in node.elements()[:1]):
        yield node
    for _, child in node.items():
        yield from _rules_anywhere(child)


def _granted(lists: list[Node]) -> Grants:
    grants: dict[str, frozenset[str]] = defaultdict(frozenset)
    for rule in (each.plain() for rules in lists for each in rules.elements() if each.is_map):
        for group in _texts(rule.get("apiGroups")):
            for resource in _texts(rule.get("resources")):
                grants[f"{group}/{resource}"] |= frozenset(_texts(rule.get("verbs")))
    return dict(grants)


def _texts(listed: Any) -> list[str]:
    """What is not known may be anything."""
    texts = [str(each or "") for each in listed] if isinstance(listed, list) else []
    return ["*"] if any(map(placeholder, texts)) else texts
