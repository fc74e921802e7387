"""The CRDs that an operator's repository generates, joined to the kustomization that should list them."""

import os
from collections import defaultdict
from collections.abc import Iterator

from ...files.paths import is_within, shown
from ...kube.index import Index
from ...kube.manifest import CRD, Manifest
from ...sources.crdtexts import CrdTexts
from ...sources.kustomize.build import FILE_NAMES
from ...tree.node import WRITTEN
from ..controller.copies import SOURCE_FOLDER
from ..fact import Fact, Subject

_CRD_FOLDER = os.path.join(os.sep, SOURCE_FOLDER, "crd", "")


def listing_subjects(index: Index, texts: CrdTexts) -> Iterator[Subject]:
    by_folder: dict[str, list[Manifest]] = defaultdict(list)
    for crd in index.of_kind(CRD[1]):
        if _CRD_FOLDER in crd.place.path and crd.node.get("spec", "names", "kind").present:
            by_folder[os.path.dirname(crd.place.path)].append(crd)
    for folder, crds in by_folder.items():
        config = os.path.join(f"{folder}{os.sep}".rpartition(_CRD_FOLDER)[0], SOURCE_FOLDER)
        own = {os.path.join(config, "crd", name) for name in FILE_NAMES}
        listed = [each for each in crds if not own.isdisjoint(each.files)]
        if not listed:
            continue
        kustomization = min(own & listed[0].files)
        for crd in crds:
            # An entry in a comment was left out on purpose.
            if not texts.is_named_in(kustomization, crd.place.path) and not _is_included(crd.name, index, config):
                yield _subject(crd, kustomization, listed, index, config)


def _is_included(name: str, index: Index, config: str) -> bool:
    """By any kustomization of the project, from this file or from another."""
    files = (path for each in index.of_kind(CRD[1]) if each.name == name for path in each.files)
    return any(os.path.basename(path) in FILE_NAMES and is_within(path, config) for path in files)


def _subject(crd: Manifest, kustomization: str, listed: list[Manifest], index: Index, config: str) -> Subject:
    roles = (each for kind in ("ClusterRole", "Role") for each in index.of_kind(kind))
    project = os.path.dirname(config)
    watching = [each for each in roles if is_within(each.place.path, project) and _lets_watch(each, crd.name)]
    # The scaffold also writes roles for the users of each kind, and binds them to nobody.
    role = next((each for each in watching if _is_bound(each, index)), None)
    name, group = crd.node.get("metadata", "name"), crd.name.partition(".")[2]
    return Subject(
        kind="unlisted",
        facts={
            "name": Fact(name.text, name.place, WRITTEN),
            "kustomization": Fact(shown(kustomization)),
            "entry": Fact(os.path.relpath(crd.place.path, os.path.dirname(kustomization))),
            "group_listed": Fact(any(each.name.partition(".")[2] == group for each in listed)),
            "role": Fact(role.written_name, role.place) if role else Fact(),
        },
        heading=f"CRD {name.text}",
        identity=name.text,
        place=crd.place,
        files=frozenset([crd.place.path, kustomization, *([role.place.path] if role else [])]),
        names=(name.text, group),
        annotations=crd.node.get("metadata", "annotations"),
    )


def _lets_watch(role: Manifest, crd: str) -> bool:
    """A wildcard says nothing about what the operator uses."""
    plural, _, group = crd.partition(".")
    for rule in role.body.child("rules").elements():
        groups, resources, verbs = (
            {each.text for each in rule.child(key).elements()} for key in ("apiGroups", "resources", "verbs")
        )
        if group in groups and plural in resources and verbs & {"watch", "*"}:
            return True
    return False


def _is_bound(role: Manifest, index: Index) -> bool:
    bindings = (each for kind in ("ClusterRoleBinding", "RoleBinding") for each in index.of_kind(kind))
    return any(each.body.get("roleRef", "name").text in role.names for each in bindings)
