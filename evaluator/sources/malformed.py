"""Objects that were meant to deploy something, or do, but that no source can read."""

import unicodedata
from collections.abc import Iterator

from ..knowledge.conventions import conventions
from ..kube.gap import Gap
from ..kube.index import Index
from ..kube.manifest import CRD, WORKLOADS, Manifest
from .source import Kind


def unread_objects(index: Index, read_kinds: list[Kind]) -> Iterator[Gap]:
    """`read_kinds` are those that a source reads."""
    groups = {kind: list(each) for kind, each in WORKLOADS.items()}
    for group, kind in (CRD, *read_kinds):
        groups.setdefault(kind, []).append(group)
    spellings = {kind.lower(): kind for kind in groups}
    unread: dict[str, str] = conventions()["unreadKinds"]
    unread_kinds = {key.rpartition("/")[2] for key in unread}
    for kind in index.kinds():
        right = spellings.get(unicodedata.normalize("NFKC", kind).strip(" .").lower())
        for manifest in index.of_kind(kind) if right or kind in unread_kinds else ():
            if reason := unread.get(f"{manifest.group}/{kind}"):
                yield Gap(f"{reason}, so it was not checked", manifest.place.child("kind"), manifest.files)
            elif right and right != kind:
                yield Gap(f"there is no kind {kind}; did you mean {right}?", manifest.place.child("kind"))
            elif right and manifest.group not in groups[right] and _is_meant(manifest, groups[right]):
                reason = f"a {kind} is in the API group {groups[right][0]}, not in {manifest.api_version}"
                yield Gap(reason, manifest.place.child("apiVersion"))


def _is_meant(manifest: Manifest, groups: list[str]) -> bool:
    """Other projects have kinds of the same names, in groups of their own."""
    from difflib import get_close_matches

    group, family = manifest.group, manifest.group.partition(".")[2]
    is_sibling = "." in family and any(each.endswith(f".{family}") for each in groups) and family != "k8s.io"
    if "." not in group or is_sibling or group.removesuffix(".k8s.io") in groups:
        return True
    return bool(get_close_matches(group, groups, cutoff=0.85))
