"""Two releases, addresses or sets of files that install the same CRDs differently in one cluster."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from ...kube.release import HELM, TERRAFORM, Release
from ...kube.site import Site
from ..fact import Fact, Subject
from .crd import APPLIED, EVERY, FOLDER, Crd, is_from_templates
from .pairing import Clusters

# More copies than this in what looks like one cluster are variants, of which it gets one.
_MOST_COPIES = 8
_Installer = tuple[Site, object]
"""Where it is deployed from, and the place of its release if it has one."""


def overlap_subjects(crds: list[Crd], releases: list[Release], clusters: Clusters) -> Iterator[Subject]:
    namesakes: dict[tuple[str, tuple[str, str]], list[Crd]] = defaultdict(list)
    for crd in filter(_is_deployed, crds):
        for cluster in clusters.of(crd):
            where = (cluster, "") if cluster else (crd.site.tree, crd.site.destination)
            namesakes[crd.name, where].append(crd)
    is_alone = _is_one_cluster(releases)
    pairs: dict[tuple[_Installer, _Installer], dict[str, tuple[Crd, Crd]]] = defaultdict(dict)
    for group in (each for each in namesakes.values() if 1 < len(each) <= _MOST_COPIES):
        for one, other in combinations(sorted(group, key=lambda crd: (crd.state == FOLDER, crd.source)), 2):
            is_together = clusters.are_one(one, other) or (is_alone and one.bound and other.bound)
            if is_together and _are_rivals(one, other) and _differ(one, other):
                pairs[_installer(one), _installer(other)][one.name] = (one, other)
    yield from (_subject(list(each.values()), clusters) for each in pairs.values())


def _is_deployed(crd: Crd) -> bool:
    if crd.name == EVERY or crd.doubt or crd.site.is_switched_off:
        return False
    if crd.manifest:
        return bool(crd.manifest.release or crd.site.deployer) and crd.state in (APPLIED, FOLDER)
    return True


def _is_one_cluster(releases: list[Release]) -> bool:
    """Likely, if no release is there twice and nothing names a second cluster."""
    names = Counter((each.chart, each.name) for each in releases)
    places = {(each.site.tree, each.site.destination) for each in releases}
    return len(places) == 1 and max(names.values()) == 1


def _installer(crd: Crd) -> _Installer:
    release = crd.release
    return crd.site, release.place if release else None


def _are_rivals(one: Crd, other: Crd) -> bool:
    """A release that one deployer starts and another takes over is one thing."""
    mine, theirs = one.release, other.release
    if mine and theirs and (mine.chart, mine.name) == (theirs.chart, theirs.name):
        return mine.namespace != theirs.namespace and bool(mine.namespace and theirs.namespace)
    # The rules for skew compare a product's chart with another source of that product's own CRDs.
    is_skew = one.profile and one.profile is other.profile and (mine or theirs)
    if is_skew and not (mine and theirs and mine.chart == theirs.chart):
        return False
    return _installer(one) != _installer(other)


def _differ(one: Crd, other: Crd) -> bool:
    if one.served != other.served:
        return True
    is_same_file = one.manifest and other.manifest and one.place == other.place
    return not is_same_file and one.hash != other.hash


def _is_owned_by_helm(crd: Crd) -> bool:
    """A CRD from crds/ belongs to no release."""
    if crd.manifest:
        return is_from_templates(crd.manifest)
    spec = crd.bound.layout.crds if crd.bound else None
    return bool(crd.bound) and crd.state == APPLIED and not (spec and spec.in_folder)


def _subject(pairs: list[tuple[Crd, Crd]], clusters: Clusters) -> Subject:
    one, other = pairs[0]
    versions = [f"{a.name} in {version}" for a, b in pairs for version in sorted(set(a.served) ^ set(b.served))]
    releases = [one.release, other.release]
    # Flux takes over what another release owns, and Argo CD does not install with Helm.
    by_helm = all(each and each.deployer in (HELM, TERRAFORM) for each in releases)
    names = [each.chart if each else crd.group for each, crd in zip(releases, (one, other), strict=True)]
    facts = {
        "source": Fact(one.described, one.place),
        "other": Fact(other.described, other.place),
        "crds": Fact([crd.name for crd, _ in pairs]),
        "versions": Fact(versions or None),
        "both_apply": Fact(one.state == other.state == APPLIED),
        "both_reconcile": Fact(one.is_reconciled and other.is_reconciled),
        "refused": Fact(by_helm and _is_owned_by_helm(one) and _is_owned_by_helm(other)),
        "one_cluster": Fact(clusters.are_one(one, other)),
    }
    return Subject(
        kind="overlap",
        facts=facts,
        heading=f"CRDs of {one.group}",
        identity=f"CRDs of {' and '.join(sorted(names))}",
        place=one.place,
        files=frozenset().union(*(crd.files for pair in pairs for crd in pair)),
        names=(*names, one.group),
    )
