"""Each declared CRD, joined to the one that an export shows in its cluster."""

from collections import defaultdict
from collections.abc import Iterator

from ...kube.site import Located, Neighbours
from ...syntax.document import Route, dotted
from ...tree.node import WRITTEN
from ..fact import Fact, Facts, Subject
from .crd import APPLIED, EVERY, FOLDER, INSTALLED, Crd
from .pairing import Candidates, Clusters, Met
from .schemas import added_fields
from .written import WrittenCrd


def exported_subjects(crds: list[Crd], clusters: Clusters, judged: set[Crd]) -> Iterator[Subject]:
    """`judged` holds the CRDs that were compared through their controller."""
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
        facts |= _differences(crd, installed, met.doubt or crd.doubt)
    return Subject(
        kind="crd",
        facts=facts,
        heading=f"CRD {crd.name}",
        identity=crd.name,
        place=crd.place,
        files=crd.files | export.files,
        names=(crd.name, crd.group),
    )


def _differences(crd: Crd, installed: WrittenCrd, doubt: str) -> Facts:
    dropped = [item.text for item in installed.stored.elements() if item.text not in crd.versions]
    lacks = [f"the version {name}" for name in crd.served if name not in installed.versions]
    if isinstance(crd, WrittenCrd) and installed.prunes:
        lacks += dict.fromkeys(map(dotted, _pruned_fields(crd, installed)))
    listed = installed.manifest.node.get("spec", "versions").elements()
    storage = [version.child("name").text for version in listed if version.child("storage").truthy]
    return {
        "drops_storage": Fact(any(name not in crd.versions for name in storage)),
        "installed.lacks": Fact(lacks or None, installed.place, unknown=doubt),
        "dropped_versions": Fact(dropped or None, installed.stored.place, unknown=doubt),
    }


def _pruned_fields(crd: WrittenCrd, installed: WrittenCrd) -> Iterator[Route]:
    for version, schema in crd.schemas.items():
        yield from added_fields(schema, installed.schemas.get(version))
