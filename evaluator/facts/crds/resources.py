"""Custom resources, each joined to its CRD."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice

from ...errors import suggest
from ...kube.manifest import Manifest
from ...kube.site import Site
from ...sources.request import Selection
from ...syntax.document import Route, dotted
from ...syntax.templates import placeholder
from ...tree.node import WRITTEN, Node
from ..fact import Fact, Facts, Subject
from .crd import EVERY, FOLDER, Crd
from .named import NamedCrd
from .pairing import Candidates, Clusters, Met
from .schemas import OBJECT_FIELDS, unknown_fields
from .written import WrittenCrd

_MAX_FIELDS = 20


def resource_subjects(
    manifests: list[Manifest], crds: list[Crd], clusters: Clusters, selection: Selection
) -> Iterator[Subject]:
    by_kind: dict[tuple[str, str], list[Crd]] = defaultdict(list)
    for crd in crds:
        by_kind[crd.group, crd.kind].append(crd)
    # A nearer release of an unknown version stands between a resource and the CRDs of another cluster.
    undated = [crd for crd in crds if crd.name == EVERY]

    @cache
    def candidates(group: str, kind: str) -> Candidates:
        dated = by_kind[group, kind]
        return Candidates(dated + [crd for crd in undated if crd.profile is dated[0].profile], clusters)

    @cache
    def meeting(group: str, kind: str, site: Site, cluster: str) -> Met:
        return candidates(group, kind).met(site, cluster)

    kinds = {kind for _, kind in by_kind}
    for manifest in manifests:
        if manifest.kind not in kinds or (manifest.group, manifest.kind) not in by_kind or not manifest.is_written:
            continue
        for cluster in clusters.of(manifest):
            met = meeting(manifest.group, manifest.kind, manifest.site, cluster)
            for crd in met.crds.values():
                if clusters.is_in_a_tutorial(crd) and not clusters.is_in_a_tutorial(manifest):
                    continue
                if selection.involves(manifest.files) or selection.involves(crd.files):
                    yield from _resource_subjects(manifest, crd, met.doubt or crd.doubt)


def resource_subject(manifest: Manifest, facts: Facts, files: frozenset[str], names: tuple[str, ...]) -> Subject:
    version = manifest.api_version.rpartition("/")[2]
    name = f"{manifest.kind} {manifest.written_name}".strip()
    api_version = Fact(version, manifest.body.child("apiVersion").place, WRITTEN, unknown=placeholder(version))
    return Subject(
        kind="resource",
        facts={"name": Fact(name), "api_version": api_version} | facts,
        heading=name,
        identity=name,
        place=manifest.place,
        files=manifest.files | files,
        own_files=manifest.files,
        names=(manifest.name, *names),
        trees={"object": manifest.node},
        annotations=manifest.node.get("metadata", "annotations"),
        is_switched_off=manifest.site.is_switched_off,
    )


def _resource_subjects(manifest: Manifest, crd: Crd, doubt: str) -> Iterator[Subject]:
    # Without a profile, an address that names no release is too common to be worth a word for each resource.
    if crd.name == EVERY and not (crd.profile and crd.profile.crds):
        return
    version = manifest.api_version.rpartition("/")[2]
    undated = "its CRD's release is not known" if crd.name == EVERY else ""
    facts = {
        "crd.source": Fact(crd.source, crd.place),
        "crd.served": Fact(list(crd.served), unknown=doubt or undated),
        "crd.in_folder": Fact(crd.state == FOLDER),
    }
    subject = resource_subject(manifest, facts, crd.files, (crd.name, crd.group))
    yield subject
    if version not in crd.served:
        return
    found = _unknown(manifest, crd, version) if isinstance(crd, WrittenCrd) else _absent(manifest, crd, version)
    for route, more in islice(found, _MAX_FIELDS):
        path = Fact(
            dotted(route), manifest.node.get(*route).place, WRITTEN, unknown=doubt or placeholder(str(route[-1]))
        )
        field = {**subject.facts, "field.path": path, **more}
        yield subject._replace(kind="field", facts=field, identity=f"{subject.identity} {dotted(route)}")


def _unknown(manifest: Manifest, crd: WrittenCrd, version: str) -> Iterator[tuple[Route, Facts]]:
    """The fields that its schema lacks."""
    if not crd.prunes or not crd.schemas[version]:
        return
    fields = list(islice(unknown_fields(manifest.body.plain(), crd.schemas[version]), _MAX_FIELDS))
    # A key in parentheses makes it an assertion of Chainsaw, which is never applied.
    if any(str(route[-1]).startswith(("(", "~.")) for route, _ in fields):
        return
    # SOPS takes its own block out when it decrypts.
    for route, known in (each for each in fields if each[0] != ("sops",)):
        yield route, {"field.hint": Fact(suggest(str(route[-1]), known, likeness=0.8).strip() or None)}


def _absent(manifest: Manifest, crd: Crd, version: str) -> Iterator[tuple[Route, Facts]]:
    """A table has no schemas, but it has the fields that other releases add and remove."""
    if not isinstance(crd, NamedCrd) or not (absent := crd.absent_fields):
        return
    blocks = _blocks_around(frozenset(absent))

    def walk(node: Node, path: str, route: Route) -> Iterator[tuple[Route, Facts]]:
        for index, item in enumerate(node.elements()):
            yield from walk(item, path, (*route, index))
        for key in node.names():
            inner = f"{path}.{key}"
            if "." in key or (not route and key in (*OBJECT_FIELDS, "status")):
                continue
            if inner in absent and node.child(key).raw is not None:
                release, is_dropped = absent[inner]
                yield (*route, key), {"field.dropped_in" if is_dropped else "field.added_in": Fact(str(release))}
            elif inner in blocks:
                yield from walk(node.child(key), inner, (*route, key))

    yield from walk(manifest.body, version, ())


@cache
def _blocks_around(paths: frozenset[str]) -> set[str]:
    return {path[:index] for path in paths for index, letter in enumerate(path) if letter == "."}
