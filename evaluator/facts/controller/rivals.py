"""Different installations in one cluster that take the same lock."""

import os
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice

from ...charts.leases import is_settled
from ...knowledge.conventions import conventions, matches
from ...kube.release import HELM, Release
from ...namedtuples import NamedTuple
from ...sources.argocd.application import ARGO_CD, OWN_CLUSTER
from ...sources.flux.references import FLUX
from ..fact import Fact, Subject
from .build import Controller
from .container import Container
from .lock import own_namespace

_MOST_NAMED = 3
# Keeps the work linear. One that differs from many standbys still meets the first of them.
_MOST_COMPARED = 30


class _Holder(NamedTuple):
    controller: Controller
    release: Release | None
    namespace: str
    name: str
    """That of its release, or else of its workload."""
    settings: frozenset[tuple[str, str]]


class _Cluster(NamedTuple):
    """What two things have in common if they go to one cluster."""

    is_certain: bool
    path: str
    destination: str
    deployer: str = ""


def lock_subjects(controllers: list[Controller]) -> list[Subject]:
    by_lock: dict[Hashable, list[_Holder]] = defaultdict(list)
    for controller in controllers:
        if lock := lock_taken_by(controller):
            by_lock[lock].append(_holder(controller))
    return [subject for holders in by_lock.values() for subject in _subjects(holders)]


def lock_taken_by(controller: Controller) -> Hashable:
    """None unless it is known well enough to be compared."""
    facts, manifest = controller.subject.facts, controller.container.manifest
    enabled, name = facts["election.enabled"], facts.get("lock.name")
    if not enabled.value or enabled.unknown or not name or name.unknown or facts["replicas"].value == 0:
        return None
    if manifest.site.is_switched_off or controller.is_copy:
        return None
    if not facts["lock.namespace"].unknown:
        return name.value, facts["lock.namespace"].value
    if not manifest.is_written or (facts["lock.namespace_setting"].value and not controller.component):
        return None
    # What is applied together and names no namespace ends up in one. A program's default, whatever it is, does too.
    namespace = own_namespace(controller.container)
    is_told = facts["lock.namespace"].place and controller.component and is_settled(namespace)
    return None if is_told else (name.value, namespace if is_settled(namespace) else manifest.site)


def _holder(controller: Controller) -> _Holder:
    manifest = controller.container.manifest
    release = controller.declared_release
    name = release.name if release else manifest.name
    return _Holder(controller, release, own_namespace(controller.container), name, _settings(controller.container))


def _subjects(holders: list[_Holder]) -> Iterator[Subject]:
    # Copies of one installation for many clusters are the usual case, and count once in each.
    clusters: dict[Hashable, dict[tuple[str, str], _Holder]] = defaultdict(dict)
    for holder in holders if len(holders) > 1 else ():
        for cluster in _clusters(holder):
            clusters[cluster].setdefault((holder.namespace, holder.name), holder)
    for holder in holders:
        rivals: dict[str, _Holder] = {}
        for cluster in _clusters(holder) if clusters else ():
            nearby = islice(clusters[cluster].values(), _MOST_COMPARED)
            others = (each for each in nearby if _are_rivals(holder, each, cluster.is_certain))
            rivals |= {_told(each, holder): each for each in islice(others, _MOST_NAMED)}
        subject = holder.controller.subject
        yield subject._replace(
            kind="lock",
            facts={**subject.facts, "lock.rivals": Fact(sorted(rivals))},
            files=subject.files.union(*(each.controller.subject.files for each in rivals.values())),
        )


def _clusters(holder: _Holder) -> Iterator[_Cluster]:
    manifest = holder.controller.container.manifest
    site, deployer = manifest.site, holder.release.deployer if holder.release else manifest.site.deployer
    if not is_settled(holder.name) or (deployer == ARGO_CD and not site.destination):
        return
    if site.tree:
        yield _Cluster(is_certain=True, path=site.tree, destination=site.destination)
    if deployer == ARGO_CD and site.destination != OWN_CLUSTER:
        yield _Cluster(is_certain=True, path="", destination=site.destination)
    # One helmfile or one root of Terraform may serve several clusters.
    yield _Cluster(bool(site.deployer) or deployer == FLUX, site.anchor, site.destination)
    is_loose = not site.deployer or (manifest.applier and manifest.applier.place.path == site.anchor)
    folder = os.path.dirname(site.anchor)
    if is_loose and deployer != HELM and not matches("alternativesFolder", os.path.basename(folder)):
        yield _Cluster(is_certain=False, path=folder, destination=site.destination, deployer=deployer)


def _are_rivals(one: _Holder, other: _Holder, is_certain: bool) -> bool:
    is_at_home = one.namespace == other.namespace or not is_settled(one.namespace) or not is_settled(other.namespace)
    if one.name == other.name and is_at_home:
        return False
    if not is_certain and _environments(one) != _environments(other):
        return False
    if is_at_home and _are_standbys(one, other):
        return False
    if one.release and other.release:
        return not (one.release.is_conditional and other.release.is_conditional)
    if one.release or other.release:
        # The manifest may be the release's output, or what installed the product before the release took over.
        return not is_at_home or one.controller.component is not other.controller.component
    # Two files with a workload of one name are two editions of it.
    is_one_file = one.controller.container.manifest.site == other.controller.container.manifest.site
    return is_certain or is_one_file or one.name != other.name


def _environments(holder: _Holder) -> set[str]:
    file = os.path.basename(holder.controller.container.manifest.site.anchor)
    words = re.split(r"[^a-z]+", f"{holder.name} {holder.namespace} {file}".lower())
    return set(words) & {*conventions()["fileWords"]["environments"]}


def _are_standbys(one: _Holder, other: _Holder) -> bool:
    """They do the same work, as with a workload for each zone or each kind of node."""
    first, second = one.controller.container, other.controller.container
    differing = {name for name, _ in one.settings ^ other.settings}
    if first.repository != second.repository or not all(matches("whereItRuns", name) for name in differing):
        return False
    # Of a chart's settings only a few are predicted, so that they agree says little.
    return bool(differing) or (first.manifest.is_written and second.manifest.is_written)


def _settings(container: Container) -> frozenset[tuple[str, str]]:
    flags = {(flag.setting.name, str((flag.following or flag.setting).text)) for flag in container.flags}
    values = {id(flag.following.node) for flag in container.flags if flag.following}
    words = {("", word.text) for word in container.words if id(word) not in values and not word.text.startswith("-")}
    sources = (container.node.child("envFrom"), container.pod.child("volumes"))
    variables = {(name, str(entry.plain())) for name, entry in container.variables.items()}
    return frozenset(flags | words | variables | {("", str(each.plain())) for each in sources})


def _told(rival: _Holder, holder: _Holder) -> str:
    kind = "release" if rival.release else rival.controller.container.manifest.kind
    is_elsewhere = rival.namespace != holder.namespace and is_settled(rival.namespace)
    return f"the {kind} {rival.name}{f' in {rival.namespace}' if is_elsewhere else ''}"
