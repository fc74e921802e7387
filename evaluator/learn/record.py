"""The files that hold what is known of a chart, over all its learned releases. docs/learning.md has the format."""

import json
from itertools import pairwise
from typing import Any

from ..knowledge import learned
from ..knowledge.expression import values_path
from ..knowledge.leases import states_in
from ..knowledge.releases import BACK, Releases
from ..knowledge.versioned import Spec, Versioned, changed, difference
from ..knowledge.versions import Version, version
from ..namedtuples import NamedTuple
from .keys import Keys
from .layout import Layout, without_blanks

_NEWS = ("from", "fields", "retired")
_STATE = ("crds", "closed", "kubeVersion")
_LAYOUT = ("workloads", "defaults", "crds", "ignored", "unlearned")


class _Release(NamedTuple):
    layout: Spec
    installs: str
    state: Spec
    news: Spec


class Record:
    def __init__(self, about: Spec) -> None:
        """`about` has the chart's name, and whatever else is not learned from its files."""
        self._about = about
        self._releases: dict[Version, _Release] = {}
        self._components: Spec = {}
        self._keys: set[str] = set()

    def resume(self, chart: Spec, history: Spec) -> None:
        """Takes over the releases of an earlier record."""
        self._components, self._keys = chart.get("components", {}), set(chart.get("keys", ()))
        layouts, installs = Versioned(chart, dict), ""
        state: Spec = {}
        for number in chart["releases"]:
            entry = history.get("releases", {}).get(number, {})
            state = changed(state, {key: value for key, value in entry.items() if key in _STATE})
            state = state | {"grants": _regranted(state.get("grants", {}), entry)}
            installs = chart["installs"].get(number, installs) if "installs" in chart else number
            layout = {key: value for key, value in layouts.written_at(version(number)).items() if key in _LAYOUT}
            news = {key: entry[key] for key in _NEWS if key in entry}
            self._releases[version(number)] = _Release(layout, installs, without_blanks(state), news)

    def add(self, layout: Layout) -> None:
        lesson = layout.lesson
        known = self._releases.get(lesson.version)
        # Learned by itself, a release has no news, but what it had still holds.
        kept = known.news if known and not lesson.news else {}
        news = kept | without_blanks({"from": lesson.origin, **lesson.news})
        if back := self._back(lesson.version, lesson.keys):
            news["retired"] = news.get("retired", {}) | back
        installs = lesson.chart.parts[0].app_version
        self._releases[lesson.version] = _Release(layout.spec, installs, without_blanks(lesson.state), news)
        self._keys.update(lesson.chart.defaults, (path[0] for path in lesson.chart.missing))
        self._add_components(layout, is_newest=lesson.version == max(self._releases))

    def _add_components(self, layout: Layout, is_newest: bool) -> None:
        """The newest release describes a component, and every release adds its images."""
        if is_newest:
            for key in layout.workloads.keys() - layout.components.keys():
                self._components.pop(key, None)
        for key, component in layout.components.items():
            old = self._components.get(key, component)
            images = sorted({*old["images"], *component["images"]})
            self._components[key] = (component if is_newest else old) | {"images": images}

    def _back(self, number: Version, keys: Keys) -> dict[str, str]:
        """The keys that an earlier release retired, and that this one takes again."""
        earlier = Releases({str(each): release.news for each, release in self._releases.items() if each < number})
        retired = earlier.retired(earlier.versions[-1]) if earlier.versions else {}
        return {key: BACK for key in retired if keys.may_take(values_path(key))}

    def __bool__(self) -> bool:
        return bool(self._releases)

    @property
    def oldest(self) -> Version:
        return min(self._releases)

    def chart_file(self) -> bytes:
        order = sorted(self._releases)
        layouts = [(number, self._releases[number].layout) for number in reversed(order)]
        changes = {f"<{number}": difference(newer, older) for (number, newer), (_, older) in pairwise(layouts)}
        used = list(dict.fromkeys(key for _, layout in layouts for key in layout.get("workloads", {})))
        data = {
            **self._about,
            "releases": list(map(str, order)),
            "keys": sorted(self._keys),
            "components": {key: self._components[key] for key in used if key in self._components},
            **{key: layouts[0][1][key] for key in _LAYOUT if key in layouts[0][1]},
            "versions": {wanted: change for wanted, change in changes.items() if change},
        }
        apps = [(str(number), self._releases[number].installs) for number in order]
        if any(number != app for number, app in apps):
            data["installs"] = {
                number: app for (_, before), (number, app) in pairwise([("", None), *apps]) if app != before
            }
        return _text(learned.sealed({key: value for key, value in data.items() if value}))

    def history_file(self) -> bytes:
        entries: Spec = {}
        before: Spec = {}
        for number in sorted(self._releases):
            state, news = self._releases[number].state, self._releases[number].news
            entry = {key: news[key] for key in _NEWS if key in news} | difference(before, state)
            entry.pop("grants", None)
            old, new = (each.get("grants", {}) for each in (before, state))
            entries[str(number)] = entry | without_blanks({"grants": _beyond(new, old), "revokes": _beyond(old, new)})
            before = state
        return _text(learned.sealed({"chart": self._about["chart"], "releases": entries}))


class LeaseRecord:
    """Apart from the rest, so that it can be learned again by itself."""

    def __init__(self, chart: str, earlier: Spec) -> None:
        self._chart = chart
        self.releases = dict(states_in(earlier))

    def file(self) -> bytes:
        states = [(number, self.releases[number]) for number in sorted(self.releases)]
        changes = {str(number): difference(old, new) for (_, old), (number, new) in pairwise([(None, {}), *states])}
        return _text(learned.sealed({"chart": self._chart, "releases": changes}))


def _beyond(some: dict[str, str], others: dict[str, str]) -> dict[str, str]:
    """For each resource, the verbs that `some` grants and `others` does not."""
    return {name: " ".join(sorted({*verbs.split()} - {*others.get(name, "").split()})) for name, verbs in some.items()}


def _regranted(grants: dict[str, str], entry: Spec) -> dict[str, str]:
    kept, added = _beyond(grants, entry.get("revokes", {})), entry.get("grants", {})
    return {name: " ".join(sorted(f"{kept.get(name, '')} {added.get(name, '')}".split())) for name in {*kept, *added}}


def _text(data: Spec) -> bytes:
    """One line for each release or workload, so that a new release is a small diff."""

    def line(key: str, value: Any) -> str:
        return f"{json.dumps(key)}: {json.dumps(value, sort_keys=True)}"

    def block(key: str, value: Any) -> str:
        if not isinstance(value, dict) or key == "installs":
            return f"{json.dumps(key)}: {json.dumps(value)}"
        return f"{json.dumps(key)}: {{\n  " + ",\n  ".join(line(*item) for item in value.items()) + "\n }"

    return ("{\n " + ",\n ".join(block(*item) for item in data.items()) + "\n}\n").encode()
