"""Profiles: what is known about one product, by version. docs/profiles.md describes the format."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, NamedTuple

from ..patterns import regex
from ..syntax import datafile
from ..syntax.document import Document
from ..syntax.file import read_bytes
from .fingerprints import Table, load_table
from .versions import Version, in_range, parse_range, version

Spec = dict[str, Any]
_TERMS = regex(r"^terms: \[([^\]]*)\]", re.M)
_SIGNATURE = regex(r"\n    signature:(.*(?:\n     .*)*)")


def at_version(spec: Spec, release: Version | None) -> Spec:
    """A block with the `versions` overlays that apply. Without a version, the newest facts."""
    for wanted, overlay in spec.get("versions", {}).items():
        if release and in_range(release, wanted):
            spec = _overlaid(spec, overlay)
    return spec


def _overlaid(base: Spec, overlay: Spec) -> Spec:
    merged = dict(base)
    for key, value in overlay.items():
        if value is None:
            merged.pop(key, None)
        else:
            both_maps = isinstance(value, dict) and isinstance(base.get(key), dict)
            merged[key] = _overlaid(base[key], value) if both_maps else value
    return merged


def turning_points(spec: Spec) -> set[Version]:
    """The versions at which a block's facts change."""
    return {edge for text in spec.get("versions", {}) if (wanted := parse_range(text)) for edge in wanted.edges()}


class Profile:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.data: Spec = document.data
        self.name = os.path.splitext(os.path.basename(document.source.path))[0]
        self.title: str = self.data["title"]
        self.components = [Component(self, name) for name in self.data["components"]]
        self.charts = [Chart(self, name) for name in self.data.get("charts", {})]
        self.crds: Spec = self.data.get("crds", {})

    @cached_property
    def table(self) -> Table:
        folder = os.path.dirname(os.path.dirname(self.document.source.path))
        return load_table(os.path.join(folder, "fingerprints", f"{self.name}.json"))


class Component(NamedTuple):
    profile: Profile
    name: str

    @property
    def spec(self) -> Spec:
        spec: Spec = self.profile.data["components"][self.name]
        return spec

    @property
    def title(self) -> str:
        usual = self.profile.title if len(self.profile.components) == 1 else f"{self.profile.title} {self.name}"
        return str(self.spec.get("title", usual))

    @property
    def has_own_versions(self) -> bool:
        return "oldest" in self.spec or "newest" in self.spec

    def bound(self, which: str) -> Version | None:
        """The `oldest` or `newest` version that the facts were established for."""
        text = self.spec.get(which, self.profile.data.get(which))
        return version(text) if text else None

    def runs(self, repository: str, container: str, arguments: Callable[[], list[str]]) -> bool:
        spec = self.spec
        return (
            any(_is_image(repository, wanted) for wanted in spec["images"])
            and fnmatchcase(container, spec.get("container", "*"))
            and ("argument" not in spec or spec["argument"] in arguments())
        )


def _is_image(repository: str, wanted: str) -> bool:
    # Some mirrors flatten the path into one name.
    spellings = {wanted, wanted.replace("/", "-"), wanted.replace("/", "_")}
    return any(fnmatchcase(f"/{repository}", f"*/{spelling}") for spelling in spellings)


class Chart(NamedTuple):
    profile: Profile
    name: str

    @property
    def spec(self) -> Spec:
        spec: Spec = self.profile.data["charts"][self.name]
        return spec

    @property
    def names(self) -> list[str]:
        return [self.name, *self.spec.get("aliases", [])]

    @property
    def oldest(self) -> Version:
        return version(self.spec["oldest"])

    @property
    def newest(self) -> Version:
        return version(self.spec["newest"])

    @property
    def steps(self) -> list[tuple[Version, Version]]:
        """Chart versions that first install another version of the product; empty where the two are equal."""
        return sorted((version(chart), version(app)) for chart, app in self.spec.get("installs", {}).items())

    def installs(self, release: Version) -> Version | None:
        if not self.steps:
            return release
        if release > self.newest:
            return None
        return next((app for first, app in reversed(self.steps) if first <= release), None)

    def fitting(self, app: Version) -> Version:
        """The newest chart version that does not install something newer than this."""
        if not self.steps:
            return max(app, self.oldest)
        later = next((first for first, installed in self.steps if installed > app), None)
        if later is None:
            return self.newest
        return max((first for first, _ in self.steps if first < later), default=self.oldest)


class Catalogue:
    """Parses a built-in profile only when something mentions one of its `terms` or signature keys."""

    def __init__(self, own: Iterable[Profile] = ()) -> None:
        self._own = list(own)
        self._loaded: dict[str, Profile] = {}
        self._mentioned: dict[str, list[Profile]] = {}
        folder = os.path.join(datafile.BUILT_IN, "profiles")
        replaced = {f"{profile.name}.yaml" for profile in self._own}
        paths = [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name not in replaced]
        self._texts = {path: read_bytes(path).decode() for path in paths}
        self._terms = {path: _terms(text) for path, text in self._texts.items()}

    def _load(self, path: str) -> Profile:
        if path not in self._loaded:
            self._loaded[path] = Profile(datafile.read(path))
        return self._loaded[path]

    def all(self) -> list[Profile]:
        return [*self._own, *map(self._load, self._terms)]

    def mentioned_in(self, text: str) -> list[Profile]:
        if text not in self._mentioned:
            found = [path for path, terms in self._terms.items() if any(term in text for term in terms)]
            self._mentioned[text] = [*self._own, *map(self._load, found)]
        return self._mentioned[text]

    def charts(self) -> Iterator[Chart]:
        return (chart for profile in self.all() for chart in profile.charts)

    def charts_with(self, keys: list[str]) -> list[Chart]:
        """At least the charts whose signature starts at one of these top-level keys."""
        paths = [path for path, firsts in self._signature_keys.items() if not firsts.isdisjoint(keys)]
        return [chart for profile in (*self._own, *map(self._load, paths)) for chart in profile.charts]

    @cached_property
    def _signature_keys(self) -> dict[str, set[str]]:
        return {
            path: {key for block in _SIGNATURE.findall(text) for key in re.findall(r"[\[,]\s*[\"']?([\w-]+)", block)}
            for path, text in self._texts.items()
        }

    def chart(self, name: str) -> Chart | None:
        return next((chart for p in self.mentioned_in(name) for chart in p.charts if name in chart.names), None)

    def component(self, repository: str, container: str, arguments: Callable[[], list[str]]) -> Component | None:
        candidates = (component for profile in self.mentioned_in(repository) for component in profile.components)
        return next((candidate for candidate in candidates if candidate.runs(repository, container, arguments)), None)

    def owner(self, crd: str) -> Profile | None:
        plural, _, group = crd.partition(".")
        sharing = (profile for profile in self.mentioned_in(group) if group in profile.crds.get("groups", ()))
        return next((profile for profile in sharing if plural in profile.crds.get("plurals", [plural])), None)


def _terms(text: str) -> list[str]:
    match = _TERMS.search(text)
    return [term.strip(" \r\n\"'") for term in match[1].split(",")] if match else [""]
