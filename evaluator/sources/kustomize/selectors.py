"""Which objects a kustomize patch is aimed at."""

import re

from ...kube.manifest import Manifest
from ...patterns import regex
from ...tree.node import Node, assembled

_REQUIREMENT = regex(r"\s*(!?)\s*([\w./-]+)\s*(?:(==?|!=)\s*([\w./:-]*)|\s(in|notin)\s*\(([^)]*)\))?\s*(?:,|$)")


def target_of(patch: Node) -> Node:
    """A strategic-merge patch without a target names its own."""
    metadata = patch.child("metadata")
    group = patch.child("apiVersion").text.rpartition("/")[0]
    return assembled({"group": Node(group), "kind": patch.child("kind"), "name": metadata.child("name")})


def selects(target: Node, manifest: Manifest) -> bool | None:
    """None if that cannot be told."""
    if not _fits(target.child("kind"), manifest.kind) or not _fits(target.child("group"), manifest.group):
        return False
    metadata = manifest.node.child("metadata")
    verdicts = [
        _fits(target.child("version"), manifest.api_version.rpartition("/")[2]),
        _fits(target.child("namespace"), manifest.namespace) or not manifest.namespace,
        _named(target.child("name"), manifest),
        _satisfies(metadata.child("labels"), target.child("labelSelector").text),
        _satisfies(metadata.child("annotations"), target.child("annotationSelector").text),
    ]
    return False if False in verdicts else None if None in verdicts else True


def _named(wanted: Node, manifest: Manifest) -> bool | None:
    if any(_fits(wanted, name) for name in manifest.names):
        return True
    return None if manifest.modelled and manifest.node.get("metadata", "name").unknown else False


def _fits(wanted: Node, actual: str) -> bool:
    pattern = wanted.text
    if not pattern or pattern == actual:
        return True
    # A repeated group that itself repeats or branches can take exponential time here, though not in Go.
    if len(pattern) > 300 or re.search(r"\)[*+{]", pattern) or pattern.count("*") + pattern.count("+") > 4:
        return False
    try:
        return bool(re.fullmatch(pattern, actual[:253]))
    except (re.error, OverflowError):
        return False


def _satisfies(labels: Node, selector: str) -> bool | None:
    position = 0
    while position < len(selector.rstrip()):
        if not (match := _REQUIREMENT.match(selector, position)):
            return None
        absent, key, operator, value, membership, choices = match.groups()
        label = labels.child(key)
        if label.unknown:
            return None
        accepted = [choice.strip() for choice in choices.split(",")] if membership else [value] if operator else None
        holds = label.present and (accepted is None or label.text in accepted)
        if holds == bool(absent or operator == "!=" or membership == "notin"):
            return False
        position = match.end()
    return True
