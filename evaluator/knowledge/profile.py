"""A profile: what is known about one product. docs/profiles.md describes the format."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache, cached_property

from ..files.ignoring import telling_text
from ..syntax.document import Document, Source
from .binary import Binary, binary_from
from .features import Feature, features_in
from .fingerprints import Table, load_table, table_path
from .layout import Layout, Template, layout_from
from .learned import FOLDER, HISTORIES, LEASES, table_in
from .leases import Leases
from .needs import needs_from
from .releases import Releases, Shipped
from .reports import Report, report_from
from .suggestion import Suggestion, suggestion_from
from .versioned import Spec, Versioned, changed
from .versions import Version, parse_version, version

Arguments = Callable[[], list[str]]
Recogniser = Callable[[str, str, Arguments], "Component | None"]
"""Finds the component for an image's repository, a container's name and its command line."""


class Profile:
    def __init__(self, document: Document, name: str = "") -> None:
        data = document.data
        self.document = document
        self.name = name or os.path.splitext(os.path.basename(document.source.path))[0]
        self.title: str = data["title"]
        self.oldest = parse_version(data.get("oldest", ""))
        self.newest = parse_version(data.get("newest", ""))
        self.components = {name: Component(self, name, spec) for name, spec in data["components"].items()}
        """The curated ones."""
        self.charts = [Chart(self, name, spec) for name, spec in data.get("charts", {}).items() if "oldest" in spec]
        self.crds = Crds(data["crds"]) if data.get("crds") else None
        self._tables: dict[str, Table] = {}

    @classmethod
    def without_curation(cls, name: str, title: str) -> Profile:
        return cls(Document(Source("", ""), 0, 0, 0, {"title": title, "components": {}}), name)

    def add_learned(self, learned: Spec, recognise: Recogniser, is_own: bool = False) -> None:
        """What the profile says of a chart without giving its versions is laid over what was learned."""
        curated = self.document.data.get("charts", {}).get(learned["chart"], {})
        if "oldest" not in curated:
            self.charts.insert(0 if is_own else len(self.charts), LearnedChart(self, curated, learned, recognise))
        elif is_own:
            self.charts.insert(0, LearnedChart(self, {}, learned, recognise))

    @cached_property
    def table(self) -> Table:
        path = self.document.source.path
        return load_table(table_path(path)) if path else Table([], {})

    def table_of(self, channel: str) -> Table:
        """Any name but that of a further channel gives the usual table."""
        if not self.crds or channel not in self.crds.channels:
            return self.table
        if channel not in self._tables:
            self._tables[channel] = load_table(table_path(self.document.source.path, channel))
        return self._tables[channel]

    @cached_property
    def features(self) -> list[Versioned[Feature]]:
        return features_in(self.document.data)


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
        self.is_agent_in_daemon_set = spec.get("inDaemonSet") == "agent"
        self.is_curated = True
        self.history = Versioned(spec, binary_from)
        self._container: str = spec.get("container", "*")
        self._argument: str = spec.get("argument", "")
        self._reports: list[Spec] = spec.get("reports", [])

    @cached_property
    def reports(self) -> list[Report]:
        return list(map(report_from, self._reports))

    @cached_property
    def suggestion(self) -> Suggestion | None:
        """Written beside the components, so that a learned one can have it too."""
        spec = self.profile.document.data.get("suggests", {}).get(self.name)
        return suggestion_from(spec) if spec else None

    def at(self, release: Version | None) -> Binary:
        """Nothing is established about the election of a release before the oldest."""
        binary = self.history.at(release)
        if release and self.oldest and release < self.oldest:
            return binary._replace(election=None, flag_parser="", health=None, leader_only=None)
        return binary

    def runs(self, repository: str, container: str, arguments: Arguments) -> bool:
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
    # Most are told by their longest piece, which spares compiling a pattern.
    if _telling_piece(wanted) not in path:
        return False
    spellings = spellings_of(wanted)
    return any(fnmatchcase(path, f"*/{each}") if "*" in each else path.endswith(f"/{each}") for each in spellings)


_telling_piece = cache(telling_text)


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
        self._installs: dict[str, str] = spec.get("installs", {})
        self.history = Versioned(spec, layout_from)
        self.is_curated = True
        """Whether a person has vouched for where it is published, and so for its name."""
        self._releases: list[str] = spec.get("releases", [])
        self.keys: Sequence[str] = ()
        """If it was learned, the top-level keys of its values."""
        self.components: dict[str, Component] = {}
        """Those that were learned with it, for images that nobody has curated."""
        self.folder: str = spec.get(FOLDER) or os.path.dirname(os.path.dirname(profile.document.source.path))

    @cached_property
    def table(self) -> Releases:
        return Releases(table_in(self.folder, HISTORIES, self.name).get("releases", {}))

    @cached_property
    def leases(self) -> Leases:
        return Leases(table_in(self.folder, LEASES, self.name))

    def crds_at(self, release: Version) -> Mapping[str, Shipped]:
        """What it ships, or else the release of the product that it installs. Empty if that is not known."""
        app = self.installs(release)
        return self.table.crds(release) or (self.profile.table.shipped(app) if app else {})

    @cached_property
    def releases(self) -> list[Version]:
        """If it was learned, the versions that it was learned from."""
        return list(map(version, self._releases))

    @cached_property
    def steps(self) -> list[tuple[Version, Version | None]]:
        """Chart versions that first install another version of the product; empty where the two are equal."""
        return sorted((version(chart), parse_version(app)) for chart, app in self._installs.items())

    @property
    def is_learned(self) -> bool:
        return bool(self._releases)

    def at(self, release: Version | None) -> Layout:
        return self.history.at(release)

    def component_of(self, template: Template) -> Component | None:
        return self.profile.components[template.component]

    def in_order(self, templates: Sequence[Template]) -> Sequence[Template]:
        return templates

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
        later = next((first for first, installed in self.steps if installed and installed > app), None)
        if later is None:
            return self.newest
        candidates = self.releases or [first for first, _ in self.steps]
        return max((each for each in candidates if each < later), default=self.oldest)


class LearnedChart(Chart):
    def __init__(self, profile: Profile, curated: Spec, learned: Spec, recognise: Recogniser) -> None:
        numbers = learned["releases"]
        super().__init__(profile, learned["chart"], {**learned, "oldest": numbers[0], "newest": numbers[-1], **curated})
        self.history = Versioned(curated, layout_from, beneath=_without_crds(learned) if "crds" in curated else learned)
        self.is_curated = "publishers" in profile.document.data.get("charts", {}).get(self.name, {})
        self.keys = learned.get("keys", ())
        unknown = {"election": "unknown", "inDaemonSet": "agent"}
        components = learned.get("components", {})
        self.components = {key: Component(profile, key, unknown | spec) for key, spec in components.items()}
        for component in self.components.values():
            component.oldest, component.newest, component.is_curated = None, None, False
        self._recognise = recognise
        self._recognised: dict[tuple[str, ...], Component | None] = {}

    def in_order(self, templates: Sequence[Template]) -> Sequence[Template]:
        """As the profile lists their components, which puts the chief controller first."""
        if len(templates) < 2:
            return templates
        ranks: dict[Component | None, int] = {
            component: rank for rank, component in enumerate(self.profile.components.values())
        }
        return sorted(templates, key=lambda each: ranks.get(self.component_of(each), len(ranks)))

    def component_of(self, template: Template) -> Component | None:
        """None for a container that is to get no findings."""
        if not template.image:
            return self.profile.components.get(template.component)
        name = template.container[-1] if isinstance(template.container, list) else template.container
        key = (template.image, str(name), *template.words)
        if key not in self._recognised:
            self._recognised[key] = self._recognise(template.image, name, lambda: template.words)
        found = self._recognised[key]
        if not found or not found.is_curated:
            found = self.components.get(template.component, found)
        return found if found and found.at(None).role != "agent" else None


def _without_crds(learned: Spec) -> Spec:
    """Verdicts on skew rest on how a chart ships its CRDs, so what a profile says of that is all that counts."""
    versions = {
        wanted: changed(each, {"crds": None}) if "crds" in each else each
        for wanted, each in learned.get("versions", {}).items()
    }
    return changed(learned, {"crds": None}) | {"versions": versions}


class Crds:
    """How to recognise the product's CRDs, and by version what it needs of them."""

    def __init__(self, spec: Spec) -> None:
        marker = spec.get("marker", {})
        self.groups: list[str] = spec["groups"]
        self.plurals: list[str] | None = spec.get("plurals")
        self.repositories: list[str] = spec.get("repositories", [])
        self.channels: list[str] = list(spec.get("upstream", {}).get("channels", {}))
        self.needed_by: list[str] | None = spec.get("neededBy")
        self.marker_label: str = marker.get("label", "")
        self.marker_annotation: str = marker.get("annotation", "")
        self.marker_of_chart: str = marker.get("ofChart", "")
        self.history = Versioned(spec, needs_from)
        self.at = self.history.at
