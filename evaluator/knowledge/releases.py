"""What each release of a chart ships and retires, from releases/NAME.json. docs/learning.md has the format."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

from ..namedtuples import NamedTuple
from .versioned import Spec, changed
from .versions import Version, version

_REFUSED = "refused"
BACK = "back"


class Shipped(NamedTuple):
    """One CRD as a release ships it."""

    kind: str
    served: tuple[str, ...]
    unserved: tuple[str, ...]
    hash: str
    storage: str = ""
    size: int = 0
    """In bytes of JSON, to the nearest 100. Zero if it is not known."""
    bundled_from: str = ""
    """The project that it belongs to, if that is not the chart's own."""
    sync_options: str = ""
    """The annotation for Argo CD that the chart gives it by default."""


Crds = Mapping[str, Shipped]
Fields = Mapping[str, frozenset[str]]
"""By CRD, paths such as `v1.spec.size`, without a step for the items of a list or a map."""


class Absence(NamedTuple):
    """A field that one release lacks."""

    release: Version
    """The one that dropped it, or that brings it."""
    is_dropped: bool


def absent_fields(changes: Sequence[tuple[Version, Spec]], release: Version) -> dict[str, Absence]:
    """The fields that a release's CRD prunes and that another has, from what each release changed in it."""
    earlier = [each for each in reversed(changes) if each[0] <= release]
    later = [each for each in changes if each[0] > release]
    found: dict[str, Absence] = {}
    for steps, key in ((later, "added"), (earlier, "removed")):
        # Only the nearest change to a field, or to a block around it, says what this release has.
        settled: set[str] = set()
        for number, change in steps:
            settled.update(path.rpartition(".")[0] for path in change.get("kept", ()))
            found |= {
                path: Absence(number, key == "removed") for path in change.get(key, ()) if not _is_in(path, settled)
            }
            settled.update(change.get("added", ()), change.get("removed", ()))
    return found


def _is_in(path: str, blocks: set[str]) -> bool:
    return bool(path) and (path in blocks or _is_in(path.rpartition(".")[0], blocks))


class Retirement(NamedTuple):
    release: Version
    is_refused: bool
    """Whether the schema rejects the key. If not, it merely does nothing."""


class Releases:
    def __init__(self, entries: Spec) -> None:
        self._entries: dict[Version, Spec] = {version(number): entry for number, entry in entries.items()}
        self.versions = sorted(self._entries)
        self._crds: dict[Version, Crds] = {}

    def covers(self, release: Version) -> bool:
        return bool(self.versions) and self.versions[0] <= release <= self.versions[-1]

    def _after(self, old: Version | None, new: Version) -> Iterator[tuple[Version, Spec]]:
        """Those after `old`, up to and with `new`."""
        return ((each, self._entries[each]) for each in self.versions if (not old or old < each) and each <= new)

    def crds(self, release: Version) -> Crds:
        """None are known outside the table, or between two releases that disagree."""
        if not self.covers(release):
            return {}
        following = self.versions[bisect_left(self.versions, release)]
        if following != release and "crds" in self._entries[following]:
            return {}
        if release not in self._crds:
            state = next((state for each, state in reversed(self._states) if each <= release), {})
            self._crds[release] = {name: _shipped(spec) for name, spec in state.items()}
        return self._crds[release]

    @cached_property
    def _states(self) -> list[tuple[Version, Spec]]:
        """The CRDs after each release that changed one."""
        states: list[tuple[Version, Spec]] = []
        state: Spec = {}
        for release in self.versions:
            if "crds" in (entry := self._entries[release]):
                state = changed(state, entry["crds"]) if entry["crds"] else {}
                states.append((release, state))
        return states

    @cached_property
    def kinds(self) -> dict[str, str]:
        """By name, of the product's own CRDs in any release."""
        every = {name: spec for _, state in self._states for name, spec in state.items()}
        return {name: spec.get("kind", "") for name, spec in every.items() if "bundledFrom" not in spec}

    def added_fields(self, old: Version, new: Version) -> Fields:
        """Those that `new` has and `old` lacks. Only the topmost field of a block."""
        added: dict[str, set[str]] = {}
        removed: dict[str, set[str]] = {}
        for _, entry in self._after(old, new):
            for name, fields in entry.get("fields", {}).items():
                come, gone = added.setdefault(name, set()), removed.setdefault(name, set())
                for field in fields.get("removed", ()):
                    gone |= {field} - come
                    come -= {each for each in come if f"{each}.".startswith(f"{field}.")}
                come |= set(fields.get("added", ())) - gone - set(fields.get("kept", ()))
        return {name: frozenset(fields) for name, fields in added.items() if fields}

    def field_changes(self, crd: str) -> list[tuple[Version, Spec]]:
        entries = ((each, self._entries[each].get("fields", {})) for each in self.versions)
        return [(release, fields[crd]) for release, fields in entries if crd in fields]

    def tagged(self, repository: str, words: Collection[str]) -> Version | None:
        """The release that was learned from a tag of this repository that is among the words. All in lower case."""
        for release, entry in self._entries.items():
            learned_from, _, tag = entry.get("from", "").lower().partition(":")[0].partition(" ")
            if learned_from == repository and tag in words:
                return release
        return None

    def retired(self, release: Version) -> dict[str, Retirement]:
        """The values keys that an earlier release took, and this one does not."""
        fates: dict[str, tuple[Version, str]] = {}
        for each, entry in self._after(None, release) if self.covers(release) else ():
            fates |= {key: (each, how) for key, how in entry.get("retired", {}).items()}
        return {key: Retirement(since, how == _REFUSED) for key, (since, how) in fates.items() if how != BACK}

    def closed(self, release: Version) -> Spec:
        """The blocks that its schema closes, as closed.py reads them."""
        state: Spec = {}
        for _, entry in self._after(None, release):
            state = changed(state, {"closed": entry["closed"]}) if "closed" in entry else state
        return dict(state.get("closed", {}))

    def grants(self, release: Version) -> dict[str, frozenset[str]]:
        """The verbs that its default roles have, by `group/resource`."""
        verbs: dict[str, frozenset[str]] = {}
        for _, entry in self._after(None, release):
            for name, words in entry.get("revokes", {}).items():
                verbs[name] = verbs.get(name, frozenset()) - set(words.split())
            for name, words in entry.get("grants", {}).items():
                verbs[name] = verbs.get(name, frozenset()) | set(words.split())
        return verbs

    def watches(self, release: Version, crd: str) -> bool:
        """Whether the chart's default roles let it watch the objects of a CRD, by name."""
        plural, _, group = crd.partition(".")
        return not self.grants(release).get(f"{group}/{plural}", frozenset()).isdisjoint(("watch", "*"))


def _shipped(spec: Spec) -> Shipped:
    served, unserved = tuple(spec.get("served", ())), tuple(spec.get("unserved", ()))
    storage, size, bundled_from = spec.get("storage", ""), spec.get("bytes", 0), spec.get("bundledFrom", "")
    options = spec.get("syncOptions", "")
    return Shipped(spec.get("kind", ""), served, unserved, spec["hash"], storage, size, bundled_from, options)
