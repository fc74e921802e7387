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
from ...knowledge.index import repositories_of
from ...knowledge.profile import Chart, Profile
from ...knowledge.releases import Absence, Crds, absent_fields
from ...knowledge.versions import Version, parse_version
from ...kube.manifest import Manifest
from ...kube.release import Release
from ...kube.site import Located, Site
from ...sources.argocd.application import ARGO_CD
from ...syntax.document import Place
from .dating import table_of

INSTALLED = "installed"
APPLIED = "applied"
"""Declared, and its deployer applies it on every upgrade."""
PLAIN = "plain"
"""Declared in a file that nothing in view deploys."""
FOLDER = "folder"
"""Declared in a chart's crds/ folder, which an upgrade leaves alone."""
EVERY = "*"
"""The name that stands for all CRDs of a release that no table lists."""
USUAL_CHANNEL = "standard"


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
    sync_options = ""
    """The annotation for Argo CD that its chart gives it by default."""
    remote: Manifest | None = None
    """The address that it is fetched from."""
    bundled_from = ""
    """The project that it belongs to, if the chart of another brings it."""
    doubt = ""
    """Why its release is not known."""
    channel = ""
    """Empty for the usual one."""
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
    def release(self) -> Release | None:
        return self.bound.release if self.bound else self.manifest.release if self.manifest else None

    @property
    def is_reconciled(self) -> bool:
        """Whether a deployer in the cluster keeps putting it back. Helm writes it only when its release changes."""
        if self.release and self.release.deployer != "kustomize":
            return self.release.deployer == ARGO_CD
        is_from_a_git_source = bool(self.remote and self.remote.node.child("revision").present)
        return self.state == APPLIED and (bool(self.site.deployer) or is_from_a_git_source)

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
        if not self.profile:
            return self._labelled
        if not self.profile.crds:
            # Nobody has said that its label holds the product's version, so the schema comes first.
            table = table_of(self.profile)
            return table.releases_with(self.name, self.hash) or [v for v in self._labelled if v in table.releases]
        crds, manifest = self.profile.crds, self.manifest
        node = manifest.label(crds.marker_label) if crds.marker_label else manifest.annotation(crds.marker_annotation)
        marked = parse_version(node.text)
        if marked and crds.marker_of_chart and manifest.label("helm.sh/chart").present:
            marked = next(chart for chart in self.profile.charts if chart.name == crds.marker_of_chart).installs(marked)
        if marked or self.name not in table_of(self.profile).crds:
            return [marked] if marked else []
        return table_of(self.profile).releases_with(self.name, self.hash)

    @property
    def _labelled(self) -> list[Version]:
        return list(filter(None, [parse_version(self.manifest.label("app.kubernetes.io/version").text)]))

    def as_labelled(self) -> WrittenCrd:
        """For a controller of which nothing is known but its own label."""
        crd = copy(self)
        crd.profile, crd.releases = None, self._labelled
        return crd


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
        self.edition: tuple[Chart, Version] | None = None
        """The release of a chart that it is from."""

    @property
    def hash(self) -> str:
        return self._hash

    @property
    def releases(self) -> list[Version]:
        # Without a fingerprint table, nobody has said that a chart's appVersion is the release of its CRDs.
        if self.edition and self._hash and self.profile and not self.profile.table.releases:
            return table_of(self.profile).releases_with(self.name, self._hash)
        return self._releases

    @cached_property
    def absent_fields(self) -> dict[str, Absence]:
        """By paths such as `v1.spec.size`."""
        if self.edition:
            chart, release = self.edition
            if chart.table.crds(release):
                return absent_fields(chart.table.field_changes(self.name), release)
        if self.profile and self._releases:
            return absent_fields(self.profile.table.field_changes(self.name), self._releases[0])
        return {}

    def at(self, release: Version | None, doubt: str = "", shapes: Crds | None = None) -> list[Crd]:
        """The CRDs of that release of the product. `shapes` has them as a chart ships them."""
        assert self.profile
        self._releases, self.doubt = [release] if release else [], "" if release else doubt
        if shapes is None:
            shapes = table_of(self.profile).shipped(release) if release else {}
        crds: list[Crd] = []
        for name, shape in shapes.items():
            crd = copy(self)
            crd.name, crd.kind, crd._hash = name, shape.kind, shape.hash
            crd.served, crd.versions = shape.served, (*shape.served, *shape.unserved)
            crd.size, crd.bundled_from, crd.sync_options = shape.size, shape.bundled_from, shape.sync_options
            if shape.bundled_from:
                crd.profile, crd._releases = None, []
            crds.append(crd)
        return crds or [self]

    def unshipped(self, shipped: Crds) -> list[Crd]:
        """The product's other kinds. Only a cluster's history can have left them there, as with a crds/ folder."""
        assert self.profile and self.bound
        if self.profile.table.releases:
            shipped = self.profile.table.shipped(self._releases[0]) if self._releases else {}
            kinds = {name: shapes[-1].crd.kind for name, shapes in self.profile.table.crds.items()}
        else:
            # Another chart may bring a group that this one lacks. A kind that has moved has a rule of its own.
            groups, present = {name.partition(".")[2] for name in shipped}, {each.kind for each in shipped.values()}
            every = self.bound.chart.table.kinds.items()
            kinds = {name: kind for name, kind in every if name.partition(".")[2] in groups and kind not in present}
        crds: list[Crd] = []
        for name in sorted(kinds.keys() - shipped.keys()) if shipped else ():
            crds.append(crd := copy(self))
            crd.name, crd.kind, crd.state = name, kinds[name], FOLDER
        return crds


def fetched_crds(remote: Manifest, catalogue: Catalogue) -> Iterator[Crd]:
    """What a URL or another repository brings, if it is a known product's CRDs."""
    url, revision = remote.node.child("url").text, remote.node.child("revision")
    has_crds = remote.node.child("hasCrds")
    may_have_crds = has_crds.truthy if has_crds.present else "crd" in url.lower() or "/releases/" in url
    # An artifact that upstream publishes is the whole release, whatever it is called.
    for profile in catalogue.named_in(url.lower()) if may_have_crds or url.startswith("oci://") else ():
        is_upstream = _is_upstream(url, profile)
        if not may_have_crds and not is_upstream:
            continue
        edition = _edition_at(f"{url} {revision.text}".lower(), profile)
        if not is_upstream and not edition and not _is_copy(url, profile):
            continue
        tag = re.search(r"(?:^|[/=\s-])v?([0-9]+\.[0-9]+\.[0-9]+)(?=$|[/&\s@]|\.ya?ml)", revision.text or url)
        crd = NamedCrd(profile, APPLIED, url.split()[0], revision.place or remote.place, remote)
        crd.remote = remote
        if is_upstream and not tag:
            crd.moving = _moving_branch(revision.text or url)
        version = parse_version(tag[1]) if tag and is_upstream else None
        # A namesake's tag, or a chart's, is not a release of the product.
        version = version if profile.crds or (version and version in table_of(profile).releases) else None
        if edition and not version:
            chart, release = crd.edition = edition
            crds = [each for each in crd.at(chart.installs(release), "", chart.crds_at(release)) if each.profile]
        else:
            channels = profile.crds.channels if profile.crds else []
            crd.channel = next((each for each in channels if each in re.split(r"[^a-z0-9]", url.lower())), "")
            shapes = profile.table_of(crd.channel).shipped(version) if version and crd.channel else None
            crds = crd.at(version, "the address of the CRDs names no release of upstream", shapes)
        yield from _named_by_file(url.lower(), crds) or _in_bundle(url.lower(), crds, profile, version)


def _in_bundle(url: str, crds: list[Crd], profile: Profile, version: Version | None) -> list[Crd]:
    """Which of a release's CRDs a folder holds, or a file that is named after none of them."""
    if not profile.crds or not version:
        return crds
    if not url.endswith((".yaml", ".yml")):
        return [each for each in crds if each.group not in profile.crds.at(version).unlisted]
    # Where there are channels, each has a bundle, and any other file is something else.
    channels = profile.crds.channels
    return crds if not channels or url.rpartition("/")[2].startswith((USUAL_CHANNEL, *channels)) else []


def _named_by_file(url: str, crds: list[Crd]) -> list[Crd]:
    """A file that is named after one CRD brings only that one."""
    name = url.rpartition("/")[2] if url.endswith((".yaml", ".yml")) else ""
    named = [each for each in crds if each.name.partition(".")[0] in re.split(r"[^a-z0-9]", name)]
    return ([each for each in named if name.startswith(each.group)] or named)[-1:]


def _repository_in(url: str) -> str:
    found = re.search(r"github(?:usercontent)?\.com[/:]([\w.-]+/[\w-]+)", url.lower())
    return found[1] if found else ""


def _edition_at(address: str, profile: Profile) -> tuple[Chart, Version] | None:
    """The release of one of its charts that has this tag in this repository."""
    repository, words = _repository_in(address), set(re.split(r"[/?&=\s]", address))
    # One tag may release several charts.
    for chart in (each for each in profile.charts if repository and any(each.name in word for word in words)):
        if (release := chart.table.tagged(repository, words)) and chart.table.crds(release):
            return chart, release
    return None


def _is_upstream(url: str, profile: Profile) -> bool:
    if profile.crds:
        return any(re.search(rf"{re.escape(name)}(?![\w-])", url, re.I) for name in profile.crds.repositories)
    repository = _repository_in(url)
    return not {repository, repository.partition("/")[2]}.isdisjoint(repositories_of(profile))


def _is_copy(url: str, profile: Profile) -> bool:
    # The owner's name does not count, since it has other projects too.
    folders = re.split(r"[/\s?]", url.lower().partition("://")[2] or url.lower())[2:]
    names = {f"{name}{end}" for chart in profile.charts for name in chart.names for end in ("", "-crd", "-crds")}
    return not names.isdisjoint(folders)


def _moving_branch(revision: str) -> str:
    return next((word for word in re.split(r"[/?&=\s]", revision) if word in conventions()["movingRevisions"]), "")
