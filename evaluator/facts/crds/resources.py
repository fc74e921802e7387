"""Declared CRDs joined to installed ones, and custom resources joined to their CRD."""

from collections import defaultdict
from collections.abc import Iterator

from ...errors import suggest
from ...kube.manifest import Manifest, Scope
from ...syntax.document import dotted
from ...syntax.templates import placeholder
from ...tree.node import WRITTEN
from ..fact import Fact, Subject
from .inventory import APPLIED, EVERY, FOLDER, INSTALLED, Crd, WrittenCrd
from .pairing import Met, Pairing
from .schemas import added_fields, unknown_fields

_MAX_FIELDS = 20


def crd_subjects(crds: list[Crd], pairing: Pairing, judged: set[Crd]) -> Iterator[Subject]:
    """`judged` holds those that were already compared through their controller."""
    exports: dict[str, list[Crd]] = defaultdict(list)
    scopes: dict[str, list[Scope]] = defaultdict(list)
    for crd in crds:
        if crd.state == INSTALLED:
            exports[crd.group].append(crd)
        else:
            scopes[crd.name].append(crd.scope)
    for crd in crds:
        # An export of other products says nothing about this one.
        if crd.state == INSTALLED or crd.name == EVERY or crd.group not in exports:
            continue
        for cluster in pairing.clusters(crd):
            met = pairing.met(crd.scope, cluster, exports[crd.group], rivals=scopes[crd.name])
            if met.crds:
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
        "crd", facts, f"CRD {crd.name}", crd.name, crd.place, crd.files | export.files, (crd.name, crd.group)
    )


def resource_subjects(manifests: list[Manifest], crds: list[Crd], pairing: Pairing) -> Iterator[Subject]:
    by_kind: dict[tuple[str, str], list[Crd]] = defaultdict(list)
    for crd in crds:
        by_kind[crd.group, crd.kind].append(crd)
    # A nearer release of an unknown version stands between a resource and the CRDs of another cluster.
    undated = [crd for crd in crds if crd.name == EVERY]
    for dated in by_kind.values():
        dated += [crd for crd in undated if crd.profile is dated[0].profile and crd not in dated]
    for manifest in manifests:
        if (candidates := by_kind.get((manifest.group, manifest.kind))) and not manifest.modelled:
            for cluster in pairing.clusters(manifest):
                met = pairing.met(manifest.scope, cluster, candidates)
                for crd in met.crds.values():
                    yield from _resource_subjects(manifest, crd, met.doubt or crd.doubt)


def _resource_subjects(manifest: Manifest, crd: Crd, doubt: str) -> Iterator[Subject]:
    api_version = manifest.node.child("apiVersion")
    version = manifest.api_version.rpartition("/")[2]
    name = f"{manifest.kind} {manifest.written_name}".strip()
    facts = {
        "name": Fact(name),
        "api_version": Fact(version, api_version.place, WRITTEN, unknown=placeholder(version)),
        "crd.source": Fact(crd.source, crd.place),
        "crd.served": Fact(list(crd.served), unknown=doubt or "its CRD's release is not known" * (crd.name == EVERY)),
        "crd.in_folder": Fact(crd.state == FOLDER),
    }
    annotations = manifest.node.get("metadata", "annotations")
    names = (manifest.name, crd.name, crd.group)
    files = manifest.files | crd.files
    subject = Subject(
        "resource", facts, name, name, manifest.place, files, names, {"object": manifest.node}, {}, annotations
    )
    yield subject
    if not isinstance(crd, WrittenCrd) or not crd.prunes or version not in crd.served or not crd.schemas[version]:
        return
    data = manifest.node.raw if manifest.node.parts is None else manifest.node.plain()
    # SOPS takes its own block out when it decrypts.
    fields = (found for found in unknown_fields(data, crd.schemas[version]) if found[0] != ("sops",))
    for (route, known), _ in zip(fields, range(_MAX_FIELDS), strict=False):
        node, key = manifest.node.get(*route), str(route[-1])
        field = {
            "field.path": Fact(dotted(route), node.place, WRITTEN, unknown=doubt or placeholder(key)),
            "field.hint": Fact(suggest(key, known, likeness=0.8).strip() or None),
        }
        yield subject._replace(kind="field", facts=facts | field, identity=f"{name} {dotted(route)}")
