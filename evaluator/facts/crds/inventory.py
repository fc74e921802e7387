"""The CRDs in view: written out, exported from a cluster, or only named by a chart's version or a URL."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from typing import Any

from ...charts.identify import Bound
from ...files.paths import shown
from ...knowledge.catalogue import Catalogue
from ...knowledge.conventions import conventions
from ...knowledge.fingerprints import api_versions, fingerprint
from ...knowledge.profile import Profile
from ...knowledge.releases import Crds
from ...knowledge.versions import Version, parse_version
from ...kube.manifest import Manifest
from ...kube.site import Located, Site
from ...syntax.document import Place

INSTALLED = "installed"
APPLIED = "applied"
"""Declared, and its deployer applies it on every upgrade."""
PLAIN = "plain"
"""Declared in a file that nothing in view deploys."""
FOLDER = "folder"
"""Declared in a chart's crds/ folder, which an upgrade leaves alone."""
EVERY = "*"
"""The name that stands for all CRDs of a release that no table lists."""


class Crd:
    name: str
    kind = ""
    served: tuple[str, ...] = ()
    versions: tuple[str, ...] = ()
    manifest: Manifest | None = None
    bound: Bound | None = None
    """The release whose chart is known to bring it."""
    size = 0
    """As a table gives it, in bytes of JSON."""
    bundled_from = ""
    """The project that it belongs to, if the chart of another brings it."""
    doubt = ""
    """Why its release is not known."""
    moving = ""
    """The branch that it is taken from."""

    def __init__(self, profile: Profile | None, state: str, source: str, place: Place, holder: Located) -> None:
        self.profile = profile
        self.state = state
        self.source = source
        """Where it is, in words."""
        self.place = place
        self.site: Site = holder.site
        self.files: frozenset[str] = holder.files

    @property
    def group(self) -> str:
        return self.name.partition(".")[2]

    @property
    def hash(self) -> str:
        raise NotImplementedError

    @property
    def releases(self) -> list[Version]:
        """Those that it may be from; none if that is not known."""
        raise NotImplementedError


class WrittenCrd(Crd):
    def __init__(self, manifest: Manifest, catalogue: Catalogue, is_export: bool, is_in_chart: bool) -> None:
        self.manifest: Manifest = manifest
        spec = manifest.body.child("spec")
        self.name = manifest.name
        self.stored = manifest.body.get("status", "storedVersions")
        state = INSTALLED if is_export or self.stored.truthy else _declared_state(manifest, is_in_chart)
        file = "standard input" if manifest.place.document.source.piped else shown(manifest.place.path)
        source = f"the cluster ({file})" if state == INSTALLED else file
        place = manifest.body.get("metadata", "name").place or manifest.place
        super().__init__(catalogue.owner(self.name), state, source, place, manifest)
        self.doubt = spec.child("versions").unknown
        versions = self._api_versions()
        self.served = tuple(name for name, (served, _) in versions.items() if served)
        self.versions = tuple(versions)
        self.kind = spec.get("names", "kind").text

    def _api_versions(self) -> dict[str, tuple[bool, Any]]:
        spec = self.manifest.body.child("spec")
        return api_versions(spec.plain())

    @cached_property
    def schemas(self) -> dict[str, Any]:
        self.manifest.place.document.complete()
        return {name: schema for name, (_, schema) in self._api_versions().items()}

    @property
    def prunes(self) -> bool:
        keeps = self.manifest.body.get("spec", "preserveUnknownFields")
        return not keeps.truthy if keeps.present else not self.manifest.api_version.endswith("/v1beta1")

    @cached_property
    def hash(self) -> str:
        return fingerprint(self.schemas)

    @cached_property
    def releases(self) -> list[Version]:
        if not self.profile or not self.profile.crds:
            return list(filter(None, [parse_version(self.manifest.label("app.kubernetes.io/version").text)]))
        crds, manifest = self.profile.crds, self.manifest
        node = manifest.label(crds.marker_label) if crds.marker_label else manifest.annotation(crds.marker_annotation)
        marked = parse_version(node.text)
        if marked and crds.marker_of_chart and manifest.label("helm.sh/chart").present:
            marked = next(chart for chart in self.profile.charts if chart.name == crds.marker_of_chart).installs(marked)
        if marked or self.name not in self.profile.table.crds:
            return [marked] if marked else []
        return self.profile.table.releases_with(self.name, self.hash)


def _declared_state(manifest: Manifest, is_in_chart: bool) -> str:
    if manifest.release:
        is_template = "/templates/" in manifest.place.document.helm_source
        return APPLIED if is_template or manifest.release.crds.upgrades.truthy else FOLDER
    if manifest.site.deployer:
        return APPLIED
    if template := manifest.place.document.helm_source:
        return APPLIED if "/templates/" in template else FOLDER
    return FOLDER if is_in_chart else PLAIN


class NamedCrd(Crd):
    """Known only by the release that it comes with."""

    def __init__(self, profile: Profile, state: str, source: str, place: Place, holder: Located) -> None:
        super().__init__(profile, state, source, place, holder)
        self.name = EVERY
        self._hash = ""
        self._releases: list[Version] = []

    @property
    def hash(self) -> str:
        return self._hash

    @property
    def releases(self) -> list[Version]:
        return self._releases

    def at(self, release: Version | None, doubt: str = "", shapes: Crds | None = None) -> list[Crd]:
        """The CRDs of that release of the product. `shapes` has them as a chart ships them."""
        assert self.profile
        self._releases, self.doubt = [release] if release else [], "" if release else doubt
        if shapes is None:
            shapes = self.profile.table.shipped(release) if release else {}
        crds: list[Crd] = []
        for name, shape in shapes.items():
            crd = copy(self)
            crd.name, crd.kind, crd._hash = name, shape.kind, shape.hash
            crd.served, crd.versions = shape.served, (*shape.served, *shape.unserved)
            crd.size, crd.bundled_from = shape.size, shape.bundled_from
            if shape.bundled_from:
                crd.profile, crd._releases = None, []
            crds.append(crd)
        return crds or [self]

    def unshipped(self) -> list[Crd]:
        """The product's other kinds. Only a cluster's history can have left them there, as with a crds/ folder."""
        assert self.profile
        shipped = self.profile.table.shipped(self._releases[0]) if self._releases else {}
        crds: list[Crd] = []
        for name in sorted(self.profile.table.crds.keys() - shipped.keys()) if shipped else ():
            crds.append(crd := copy(self))
            crd.name, crd.kind, crd.state = name, self.profile.table.crds[name][-1].crd.kind, FOLDER
        return crds


def fetched_crds(remote: Manifest, catalogue: Catalogue) -> Iterator[Crd]:
    """What a URL or another repository brings, if it is a profiled product's CRDs."""
    url, revision = remote.node.child("url").text, remote.node.child("revision")
    has_crds = remote.node.child("hasCrds")
    may_have_crds = has_crds.truthy if has_crds.present else "crd" in url.lower() or "/releases/" in url
    for profile in catalogue.named_in(url.lower()) if may_have_crds else ():
        assert profile.crds
        is_upstream = any(re.search(rf"{re.escape(name)}(?![\w-])", url, re.I) for name in profile.crds.repositories)
        if not is_upstream and not _is_copy(url, profile):
            continue
        tag = re.search(r"(?:^|[/=\s-])v?([0-9]+\.[0-9]+\.[0-9]+)(?=$|[/&\s@]|\.ya?ml)", revision.text or url)
        crd = NamedCrd(profile, APPLIED, url.split()[0], revision.place or remote.place, remote)
        if is_upstream and not tag:
            crd.moving = _moving_branch(revision.text or url)
        version = parse_version(tag[1]) if tag and is_upstream else None
        crds = crd.at(version, "the address of the CRDs names no release of upstream")
        # A file that is named after one CRD brings only that one.
        file_words = re.split(r"[^a-z0-9]", url.lower().rpartition("/")[2]) if url.endswith((".yaml", ".yml")) else []
        yield from [each for each in crds if each.name.partition(".")[0] in file_words][-1:] or crds


def _is_copy(url: str, profile: Profile) -> bool:
    # The owner's name does not count, since it has other projects too.
    folders = re.split(r"[/\s?]", url.lower().partition("://")[2] or url.lower())[2:]
    names = {f"{name}{end}" for chart in profile.charts for name in chart.names for end in ("", "-crd", "-crds")}
    return not names.isdisjoint(folders)


def _moving_branch(revision: str) -> str:
    return next((word for word in re.split(r"[/?&=\s]", revision) if word in conventions()["movingRevisions"]), "")
