"""The CRDs that a URL or another repository brings, as far as its address tells."""

import re
from collections.abc import Iterator

from ...knowledge.catalogue import Catalogue
from ...knowledge.conventions import conventions
from ...knowledge.index import repositories_of
from ...knowledge.profile import Chart, Profile
from ...knowledge.versions import Version, parse_version
from ...kube.manifest import Manifest
from ...patterns import regex
from .crd import APPLIED, Crd
from .dating import table_of
from .named import NamedCrd

_USUAL_CHANNEL = "standard"
_TAG = regex(r"(?:^|[/=\s-])v?([0-9]+\.[0-9]+\.[0-9]+)(?=$|[/&\s@]|\.ya?ml)")


def fetched_crds(remote: Manifest, catalogue: Catalogue) -> Iterator[Crd]:
    """Nothing, unless the address is that of a known product's CRDs."""
    url, revision = remote.node.child("url").text.lower(), remote.node.child("revision").text.lower()
    has_crds = remote.node.child("hasCrds")
    may_have_crds = has_crds.truthy if has_crds.present else "crd" in url or "/releases/" in url
    if not may_have_crds and not url.startswith("oci://"):
        return
    for profile in catalogue.named_in(url):
        is_upstream = _is_upstream(url, profile)
        # An artifact that upstream publishes is the whole release, whatever it is called.
        if not may_have_crds and not is_upstream:
            continue
        edition = _edition_at(f"{url} {revision}", profile)
        if is_upstream or edition or _is_copy(url, profile):
            yield from _of_product(remote, profile, is_upstream, edition)


def _of_product(
    remote: Manifest, profile: Profile, is_upstream: bool, edition: tuple[Chart, Version] | None
) -> list[Crd]:
    url, revision = remote.node.child("url").text, remote.node.child("revision")
    crd = NamedCrd(profile, APPLIED, url.split()[0], revision.place or remote.place, remote)
    crd.remote = remote
    tag, version = _TAG.search(revision.text or url), None
    if is_upstream and tag:
        version = _release_tagged(tag[1], profile)
    elif is_upstream:
        crd.moving = _moving_branch(revision.text or url)
    if edition and not version:
        chart, release = crd.edition = edition
        crds = [each for each in crd.at(chart.installs(release), "", chart.crds_at(release)) if each.profile]
    else:
        crd.channel = _channel_in(url.lower(), profile)
        shapes = profile.table_of(crd.channel).shipped(version) if version and crd.channel else None
        crds = crd.at(version, "the address of the CRDs names no release of upstream", shapes)
    return _named_by_file(url.lower(), crds) or _in_bundle(url.lower(), crds, profile, version)


def _release_tagged(tag: str, profile: Profile) -> Version | None:
    """A namesake's tag, or a chart's, is not a release of the product."""
    version = parse_version(tag)
    return version if profile.crds or (version and version in table_of(profile).releases) else None


def _channel_in(url: str, profile: Profile) -> str:
    channels = profile.crds.channels if profile.crds else []
    return next((each for each in channels if each in re.split(r"[^a-z0-9]", url)), "")


def _in_bundle(url: str, crds: list[Crd], profile: Profile, version: Version | None) -> list[Crd]:
    """Which of a release's CRDs a folder holds, or a file that is named after none of them."""
    if not profile.crds or not version:
        return crds
    if not url.endswith((".yaml", ".yml")):
        return [each for each in crds if each.group not in profile.crds.at(version).unlisted]
    # Where there are channels, each has a bundle, and any other file is something else.
    channels = profile.crds.channels
    return crds if not channels or url.rpartition("/")[2].startswith((_USUAL_CHANNEL, *channels)) else []


def _named_by_file(url: str, crds: list[Crd]) -> list[Crd]:
    """A file that is named after one CRD brings only that one."""
    name = url.rpartition("/")[2] if url.endswith((".yaml", ".yml")) else ""
    named = [each for each in crds if each.name.partition(".")[0] in re.split(r"[^a-z0-9]", name)]
    return ([each for each in named if name.startswith(each.group)] or named)[-1:]


def _repository_in(url: str) -> str:
    found = re.search(r"github(?:usercontent)?\.com[/:]([\w.-]+/[\w-]+)", url)
    return found[1] if found else ""


def _edition_at(address: str, profile: Profile) -> tuple[Chart, Version] | None:
    """The release of one of its charts that has this tag in this repository."""
    repository, words = _repository_in(address), set(re.split(r"[/?&=\s]", address))
    if not repository:
        return None
    # One tag may release several charts.
    for chart in profile.charts:
        is_named = any(chart.name in word for word in words)
        if is_named and (release := chart.table.tagged(repository, words)) and chart.table.crds(release):
            return chart, release
    return None


def _is_upstream(url: str, profile: Profile) -> bool:
    if profile.crds:
        return any(re.search(rf"{re.escape(name)}(?![\w-])", url, re.I) for name in profile.crds.repositories)
    repository = _repository_in(url)
    return not {repository, repository.partition("/")[2]}.isdisjoint(repositories_of(profile))


def _is_copy(url: str, profile: Profile) -> bool:
    # The owner's name does not count, since it has other projects too.
    folders = re.split(r"[/\s?]", url.partition("://")[2] or url)[2:]
    names = {f"{name}{end}" for chart in profile.charts for name in chart.names for end in ("", "-crd", "-crds")}
    return not names.isdisjoint(folders)


def _moving_branch(revision: str) -> str:
    return next((word for word in re.split(r"[/?&=\s]", revision) if word in conventions()["movingRevisions"]), "")
