"""Picks the profiles for an input. A built-in one is parsed only when the generated index points to it."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from ..files.tree import FILE, Disk
from ..syntax import datafile
from .index import Entry, entry_of, file_names_of
from .learned import CHARTS
from .profile import Arguments, Chart, Component, Profile, Recogniser, is_image
from .versioned import Spec

INDEX = os.path.join(datafile.BUILT_IN, "index.json")


def built_in_profile(name: str, charts: Iterable[str], recognise: Recogniser) -> Profile:
    """A product has a curated part, learned charts, or both."""
    disk, path = Disk(), os.path.join(datafile.BUILT_IN, "profiles", f"{name}.yaml")
    learned = [json.loads(disk.read(os.path.join(datafile.BUILT_IN, CHARTS, f"{each}.json"))) for each in charts]
    is_curated = disk.kind(path) == FILE
    profile = Profile(datafile.read(path)) if is_curated else Profile.without_curation(name, learned[0]["title"])
    for each in learned:
        profile.add_learned(each, recognise)
    return profile


def _last_word(image: str) -> str:
    """The same in each of its spellings. Empty if it has a wildcard."""
    word = image.replace("/", "-").replace("_", "-").rpartition("-")[2]
    return "" if "*" in word else word


class Catalogue:
    def __init__(self, own: Iterable[Profile] = (), own_charts: Iterable[Spec] = ()) -> None:
        """A user's profile comes before the built-in ones, and replaces one of its name."""
        self._loaded = {profile.name: profile for profile in own}
        self._entries = {name: entry_of(profile) for name, profile in self._loaded.items()}
        for name, entry in json.loads(Disk().read(INDEX)).items():
            self._entries.setdefault(name, Entry(**entry))
        self._names: dict[str, dict[str, list[str]]] = {}
        self._found: dict[tuple[str, str], list[Profile]] = {}
        self._images: dict[str, dict[str, list[tuple[str, str]]]] = {}
        for learned in own_charts:
            self._add_own(learned)

    def _add_own(self, learned: Spec) -> None:
        """A chart that the user has learned joins the product that it runs, if that has a chart of its name."""
        name, images = learned["chart"], [each["image"] for each in learned.get("workloads", {}).values()]
        running = [profile for image in images for profile in self.with_image(image)]
        namesakes = [each for each in self._listing("charts", name) if each in running or not images]
        overlays = [each for each in self._loaded.values() if name in each.document.data.get("charts", {})]
        waiting = [each for each in overlays if name not in self._entries[each.name].charts]
        profile = next(iter(waiting + namesakes), None)
        key = profile.name if profile else f"{name} (learned)"
        self._loaded[key] = profile = profile or Profile.without_curation(name, learned["title"])
        profile.add_learned(learned, self.component, is_own=True)
        self._entries = {key: entry_of(profile)} | {other: e for other, e in self._entries.items() if other != key}
        self._names, self._found, self._images = {}, {}, {}

    def _profile(self, name: str) -> Profile:
        if name not in self._loaded:
            self._loaded[name] = built_in_profile(name, self._entries[name].learned, self.component)
        return self._loaded[name]

    def _where(self, accepts: Callable[[Entry], bool]) -> list[Profile]:
        return [self._profile(name) for name, entry in self._entries.items() if accepts(entry)]

    def _listing(self, field: str, text: str) -> list[Profile]:
        return [self._profile(name) for name in self._names_listing(field, text)]

    def _names_listing(self, field: str, text: str) -> list[str]:
        if field not in self._names:
            self._names[field] = {}
            for name, entry in self._entries.items():
                for each in getattr(entry, field):
                    self._names[field].setdefault(each, []).append(name)
        return self._names[field].get(text, [])

    def product(self, name: str) -> Profile | None:
        return self._profile(name) if name in self._entries else None

    def all(self) -> list[Profile]:
        return self._where(lambda entry: True)

    def chart_names(self) -> Iterator[str]:
        return (name for entry in self._entries.values() for name in entry.charts)

    def charts(self, name: str) -> list[Chart]:
        """The user's own first."""
        return [chart for profile in self._listing("charts", name) for chart in profile.charts if name in chart.names]

    def chart(self, name: str) -> Chart | None:
        return next(iter(self.charts(name)), None)

    def charts_called(self, file_name: str) -> list[Chart]:
        """Those that a values file or a folder of this name may be for."""
        profiles = self._listing("file_names", file_name)
        return [chart for profile in profiles for chart in profile.charts if file_name in file_names_of(chart)]

    def charts_with(self, top_keys: list[str], has_key: Callable[[str], bool]) -> list[Chart]:
        """The charts of each profile of which some values have a signature."""
        signatures = (each for key in top_keys for each in self._signatures.get(key, ()))
        names = dict.fromkeys(name for name, paths in signatures if all(map(has_key, paths)))
        return [chart for name in names for chart in self._profile(name).charts]

    @cached_property
    def _signatures(self) -> dict[str, list[tuple[str, list[str]]]]:
        """Each with its profile's name, by the top-level key at which it starts."""
        found = defaultdict(list)
        for name, entry in self._entries.items():
            for paths in entry.signatures:
                found[paths[0].partition(".")[0]].append((name, paths))
        return found

    def _with_image(self, field: str, repository: str) -> list[Profile]:
        if (field, repository) not in self._found:
            by_word = self._by_last_word(field)
            likely = by_word.get(_last_word(repository), []) + by_word.get("", [])
            names = {name for name, image in likely if is_image(repository, image)}
            self._found[field, repository] = [self._profile(n) for n in self._entries if n in names] if names else []
        return self._found[field, repository]

    def _by_last_word(self, field: str) -> dict[str, list[tuple[str, str]]]:
        """Each image with its profile's name."""
        if field not in self._images:
            self._images[field] = {}
            for name, entry in self._entries.items():
                for image in getattr(entry, field):
                    self._images[field].setdefault(_last_word(image), []).append((name, image))
        return self._images[field]

    def with_image(self, repository: str) -> list[Profile]:
        return self._with_image("images", repository) or self._with_image("learned_images", repository)

    def component(self, repository: str, container: str, arguments: Arguments) -> Component | None:
        def curated() -> Iterator[Component]:
            return (each for profile in self._with_image("images", repository) for each in profile.components.values())

        def learned() -> Iterator[Component]:
            charts = (chart for profile in self._with_image("learned_images", repository) for chart in profile.charts)
            return (each for chart in charts for each in chart.components.values())

        candidates = (each for kind in (curated, learned) for each in kind())
        return next((each for each in candidates if each.runs(repository, container, arguments)), None)

    def owner(self, crd: str) -> Profile | None:
        plural, _, group = crd.partition(".")
        for profile in self._listing("groups", group):
            if profile.crds and (profile.crds.plurals is None or plural in profile.crds.plurals):
                return profile
        learned = (name for name in self._names_listing("ships", group) if not self._entries[name].groups)
        return next((self._profile(name) for name in learned if plural in self._entries[name].ships[group]), None)

    def shipping(self, group: str, kind: str = "") -> list[Profile]:
        """The products that have had CRDs of their own in an API group, or that very kind. No other is loaded."""
        names = self._names_listing("ships", group)
        return [self._profile(name) for name in names if not kind or kind in self._entries[name].ships[group].values()]

    def regrouping(self, group: str, kind: str) -> list[Profile]:
        """The products with this API group that have had the kind in another of theirs."""

        def has_it_elsewhere(name: str) -> bool:
            return any(kind in kinds.values() for other, kinds in self._entries[name].ships.items() if other != group)

        return [self._profile(name) for name in self._names_listing("ships", group) if has_it_elsewhere(name)]

    def named_in(self, url: str) -> list[Profile]:
        """The products with CRDs whose repository or chart a lower-case address mentions."""
        return self._where(
            lambda e: bool(e.groups or e.ships) and any(name in url for name in (*e.repositories, *e.charts))
        )
