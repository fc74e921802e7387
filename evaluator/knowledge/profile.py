"""A profile: what is known about one product. docs/profiles.md describes the format."""

from __future__ import annotations

import os
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import cache, cached_property

from ..syntax.document import Document
from .binary import Binary, binary_from
from .fingerprints import Table, load_table
from .layout import layout_from
from .needs import needs_from
from .versioned import Spec, Versioned
from .versions import Version, parse_version, version


class Profile:
    def __init__(self, document: Document) -> None:
        data = document.data
        self.document = document
        self.name = os.path.splitext(os.path.basename(document.source.path))[0]
        self.title: str = data["title"]
        self.oldest = parse_version(data.get("oldest", ""))
        self.newest = parse_version(data.get("newest", ""))
        self.components = {name: Component(self, name, spec) for name, spec in data["components"].items()}
        self.charts = [Chart(self, name, spec) for name, spec in data.get("charts", {}).items()]
        self.crds = Crds(data["crds"]) if data.get("crds") else None

    @cached_property
    def table(self) -> Table:
        folder = os.path.dirname(os.path.dirname(self.document.source.path))
        return load_table(os.path.join(folder, "fingerprints", f"{self.name}.json"))


class Component:
    """One kind of container."""

    def __init__(self, profile: Profile, name: str, spec: Spec) -> None:
        is_alone = len(profile.document.data["components"]) == 1
        self.profile = profile
        self.name = name
        self.title: str = spec.get("title", profile.title if is_alone else f"{profile.title} {name}")
        self.images: list[str] = spec["images"]
        self.has_own_versions = "oldest" in spec or "newest" in spec
        self.oldest = parse_version(spec.get("oldest", "")) or profile.oldest
        self.newest = parse_version(spec.get("newest", "")) or profile.newest
        self.version_is_label = "versionFrom" in spec
        self.is_agent_in_daemon_set = "inDaemonSet" in spec
        self.history = Versioned(spec, binary_from)
        self._container: str = spec.get("container", "*")
        self._argument: str = spec.get("argument", "")

    def at(self, release: Version | None) -> Binary:
        """Nothing is established about the election of a release before the oldest."""
        binary = self.history.at(release)
        if release and self.oldest and release < self.oldest:
            return binary._replace(election=None, flag_parser="")
        return binary

    def runs(self, repository: str, container: str, arguments: Callable[[], list[str]]) -> bool:
        return (
            any(is_image(repository, wanted) for wanted in self.images)
            and fnmatchcase(container, self._container)
            and (not self._argument or self._argument in arguments())
        )


@cache
def spellings_of(image: str) -> set[str]:
    """Some mirrors flatten the path into one name."""
    return {image, image.replace("/", "-"), image.replace("/", "_")}


def is_image(repository: str, wanted: str) -> bool:
    path = f"/{repository}"
    for spelling in spellings_of(wanted):
        # Most are told by their end, which spares compiling a pattern.
        tail = spelling.rpartition("*")[2]
        if path.endswith(tail) and (
            fnmatchcase(path, f"*/{spelling}") if "*" in spelling else path.endswith(f"/{tail}")
        ):
            return True
    return False


class Chart:
    def __init__(self, profile: Profile, name: str, spec: Spec) -> None:
        self.profile = profile
        self.name = name
        self.names: list[str] = [name, *spec.get("aliases", [])]
        self.nicknames: list[str] = spec.get("nicknames", [])
        self.publishers: list[str] = spec.get("publishers", [])
        self.signature: list[list[str]] = spec.get("signature", [])
        self.oldest = version(spec["oldest"])
        self.newest = version(spec["newest"])
        self.steps = sorted((version(chart), version(app)) for chart, app in spec.get("installs", {}).items())
        """Chart versions that first install another version of the product; empty where the two are equal."""
        self.history = Versioned(spec, layout_from)
        self.at = self.history.at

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


class Crds:
    """How to recognise the product's CRDs, and by version what it needs of them."""

    def __init__(self, spec: Spec) -> None:
        marker = spec.get("marker", {})
        self.groups: list[str] = spec["groups"]
        self.plurals: list[str] | None = spec.get("plurals")
        self.repositories: list[str] = spec.get("repositories", [])
        self.needed_by: list[str] | None = spec.get("neededBy")
        self.marker_label: str = marker.get("label", "")
        self.marker_annotation: str = marker.get("annotation", "")
        self.marker_of_chart: str = marker.get("ofChart", "")
        self.history = Versioned(spec, needs_from)
        self.at = self.history.at
