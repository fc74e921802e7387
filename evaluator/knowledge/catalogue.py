"""Picks the profiles for an input. A built-in one is parsed only when the generated index points to it."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ..files.tree import Disk
from ..syntax import datafile
from .conventions import telling_name
from .profile import Chart, Component, Profile, is_image, spellings_of

INDEX = os.path.join(datafile.BUILT_IN, "index.json")
PROFILES = os.path.join(datafile.BUILT_IN, "profiles")


class Entry(NamedTuple):
    """What a profile can be found by."""

    images: list[str]
    charts: list[str]
    file_names: list[str]
    """What a values file or its folder may be called."""
    signatures: list[list[str]]
    """Sets of keys that together show that some values are for one of its charts."""
    groups: list[str]
    repositories: list[str]


def file_names_of(chart: Chart) -> set[str]:
    return {telling_name(name) for name in (*chart.names, *chart.nicknames)}


def entry_of(profile: Profile) -> Entry:
    charts = profile.charts
    return Entry(
        images=sorted({image for component in profile.components.values() for image in component.images}),
        charts=[name for chart in charts for name in chart.names],
        file_names=sorted({name for chart in charts for name in file_names_of(chart)}),
        signatures=[list(paths) for chart in charts for paths in chart.signature],
        groups=profile.crds.groups if profile.crds else [],
        repositories=[name.lower() for name in profile.crds.repositories] if profile.crds else [],
    )


class Catalogue:
    def __init__(self, own: Iterable[Profile] = ()) -> None:
        """A user's profile comes before the built-in ones, and replaces one of its name."""
        self._loaded = {profile.name: profile for profile in own}
        self._entries = {name: entry_of(profile) for name, profile in self._loaded.items()}
        for name, entry in json.loads(Disk().read(INDEX)).items():
            self._entries.setdefault(name, Entry(**entry))
        self._found: dict[tuple[str, str], list[Profile]] = {}

    def _profile(self, name: str) -> Profile:
        if name not in self._loaded:
            self._loaded[name] = Profile(datafile.read(os.path.join(PROFILES, f"{name}.yaml")))
        return self._loaded[name]

    def _where(self, accepts: Callable[[Entry], bool]) -> list[Profile]:
        return [self._profile(name) for name, entry in self._entries.items() if accepts(entry)]

    def _listing(self, field: str, text: str) -> list[Profile]:
        if (field, text) not in self._found:
            self._found[field, text] = self._where(lambda entry: text in getattr(entry, field))
        return self._found[field, text]

    def all(self) -> list[Profile]:
        return self._where(lambda entry: True)

    def chart_names(self) -> Iterator[str]:
        return (name for entry in self._entries.values() for name in entry.charts)

    def chart(self, name: str) -> Chart | None:
        return next((c for profile in self._listing("charts", name) for c in profile.charts if name in c.names), None)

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

    @cached_property
    def _image_ends(self) -> dict[str, tuple[str, ...]]:
        """By profile: one of these ends each of its images, which rules out most in one step."""
        return {
            name: tuple(spelling.rpartition("*")[2] for image in entry.images for spelling in spellings_of(image))
            for name, entry in self._entries.items()
        }

    def with_image(self, repository: str) -> list[Profile]:
        if ("images", repository) not in self._found:
            likely = (name for name, ends in self._image_ends.items() if repository.endswith(ends))
            names = (name for name in likely if any(is_image(repository, each) for each in self._entries[name].images))
            self._found["images", repository] = [self._profile(name) for name in names]
        return self._found["images", repository]

    def component(self, repository: str, container: str, arguments: Callable[[], list[str]]) -> Component | None:
        candidates = (each for profile in self.with_image(repository) for each in profile.components.values())
        return next((candidate for candidate in candidates if candidate.runs(repository, container, arguments)), None)

    def owner(self, crd: str) -> Profile | None:
        plural, _, group = crd.partition(".")
        for profile in self._listing("groups", group):
            if profile.crds and (profile.crds.plurals is None or plural in profile.crds.plurals):
                return profile
        return None

    def named_in(self, url: str) -> list[Profile]:
        """The products with CRDs whose repository or chart a lower-case address mentions."""
        return self._where(lambda e: bool(e.groups) and any(name in url for name in (*e.repositories, *e.charts)))
