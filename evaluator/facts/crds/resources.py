"""Declared CRDs joined to installed ones, and custom resources joined to their CRD."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice

from ...errors import suggest
from ...kube.manifest import Manifest
from ...kube.site import Located, Neighbours, Site
from ...sources.request import Selection
from ...syntax.document import dotted
from ...syntax.templates import placeholder
from ...tree.node import WRITTEN
from ..fact import Fact, Subject
from .inventory import APPLIED, EVERY, FOLDER, INSTALLED, Crd, WrittenCrd
from .pairing import Candidates, Clusters, Met
from .schemas import added_fields, unknown_fields

_MAX_FIELDS = 20


def exported_subjects(crds: list[Crd], clusters: Clusters, judged: set[Crd]) -> Iterator[Subject]:
    """Each declared CRD beside the cluster's. `judged` holds those that were compared through their controller."""
    exports: dict[str, list[Crd]] = defaultdict(list)
    declared: dict[str, list[Crd]] = defaultdict(list)
    for crd in crds:
        if crd.state == INSTALLED:
            exports[crd.group].append(crd)
        elif crd.name != EVERY:
            declared[crd.name].append(crd)
    candidates = {group: Candidates(members, clusters) for group, members in exports.items()}
    # An export of other products says nothing about this one.
    for namesakes in (each for each in declared.values() if each[0].group in candidates):
        rivals = Neighbours[Located](namesakes)
        for crd in namesakes:
            for cluster in clusters.of(crd):
                if (met := candidates[crd.group].met(crd.site, cluster, rivals=rivals)).crds:
                    yield _crd_subject(crd, met, crd.state == FOLDER and (crd in judged or not crd.manifest))


def _crd_subject(crd: Crd, met: Met, is_judged: bool) -> Subject:
    installed = met.crds.get(crd.name)
    export = installed or next(iter(met.crds.values()))
    facts = {
        "name": Fact(crd.name, crd.place, WRITTEN),
        "source": Fact(crd.source),
        "applied": Fact(crd.state == APPLIED),
        "in_folder": Fact(crd.state == FOLDER),
        "has_controller": Fact(is_judged),
        "installed.source": Fact(export.source, export.place),
        "installed.present": Fact(installed is not None),
    }
    if isinstance(installed, WrittenCrd):
        dropped = [item for item in installed.stored.elements() if item.text not in crd.versions]
        lacks = [f"the version {name}" for name in crd.served if name not in installed.versions]
        if isinstance(crd, WrittenCrd) and installed.prunes:
            routes = (
                r for name, schema in crd.schemas.items() for r in added_fields(schema, installed.schemas.get(name))
            )
            lacks += dict.fromkeys(map(dotted, routes))
        doubt = met.doubt or crd.doubt
        listed = installed.manifest.node.get("spec", "versions").elements()
        storage = [version.child("name").text for version in listed if version.child("storage").truthy]
        facts["drops_storage"] = Fact(any(name not in crd.versions for name in storage))
        facts["installed.lacks"] = Fact(lacks or None, installed.place, unknown=doubt)
        facts["dropped_versions"] = Fact([v.text for v in dropped] or None, installed.stored.place, unknown=doubt)
    return Subject(
        kind="crd",
        facts=facts,
        heading=f"CRD {crd.name}",
        identity=crd.name,
        place=crd.place,
        files=crd.files | export.files,
        names=(crd.name, crd.group),
    )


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
                if selection.involves(manifest.files) or selection.involves(crd.files):
                    yield from _resource_subjects(manifest, crd, met.doubt or crd.doubt)


def _resource_subjects(manifest: Manifest, crd: Crd, doubt: str) -> Iterator[Subject]:
    api_version = manifest.body.child("apiVersion")
    version = manifest.api_version.rpartition("/")[2]
    name = f"{manifest.kind} {manifest.written_name}".strip()
    undated = "its CRD's release is not known" if crd.name == EVERY else ""
    facts = {
        "name": Fact(name),
        "api_version": Fact(version, api_version.place, WRITTEN, unknown=placeholder(version)),
        "crd.source": Fact(crd.source, crd.place),
        "crd.served": Fact(list(crd.served), unknown=doubt or undated),
        "crd.in_folder": Fact(crd.state == FOLDER),
    }
    subject = Subject(
        kind="resource",
        facts=facts,
        heading=name,
        identity=name,
        place=manifest.place,
        files=manifest.files | crd.files,
        names=(manifest.name, crd.name, crd.group),
        trees={"object": manifest.node},
        annotations=manifest.node.get("metadata", "annotations"),
        is_switched_off=manifest.site.is_switched_off,
    )
    yield subject
    if not isinstance(crd, WrittenCrd) or not crd.prunes or version not in crd.served or not crd.schemas[version]:
        return
    fields = list(islice(unknown_fields(manifest.body.plain(), crd.schemas[version]), _MAX_FIELDS))
    # A key in parentheses makes it an assertion of Chainsaw, which is never applied.
    if any(str(route[-1]).startswith(("(", "~.")) for route, _ in fields):
        return
    # SOPS takes its own block out when it decrypts.
    for route, known in (each for each in fields if each[0] != ("sops",)):
        node, key = manifest.node.get(*route), str(route[-1])
        field = {
            "field.path": Fact(dotted(route), node.place, WRITTEN, unknown=doubt or placeholder(key)),
            "field.hint": Fact(suggest(key, known, likeness=0.8).strip() or None),
        }
        yield subject._replace(kind="field", facts=facts | field, identity=f"{name} {dotted(route)}")
