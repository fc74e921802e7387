"""Kubernetes' label selectors, as text and as a map."""

from ..patterns import regex
from ..tree.node import Node

_REQUIREMENT = regex(r"\s*(!?)\s*([\w./-]+)\s*(?:(==?|!=)\s*([\w./:-]*)|\s(in|notin)\s*\(([^)]*)\))?\s*(?:,|$)")


def satisfies_text(labels: Node, selector: str) -> bool | None:
    """None if that cannot be told."""
    verdicts, position = [], 0
    while position < len(selector.rstrip()):
        if not (match := _REQUIREMENT.match(selector, position)):
            return None
        absent, key, operator, value, membership, choices = match.groups()
        accepted = None
        if membership:
            accepted = [choice.strip() for choice in choices.split(",")]
        elif operator:
            accepted = [value]
        is_negated = bool(absent) or operator == "!=" or membership == "notin"
        verdicts.append(_holds(labels.child(key), accepted, is_negated))
        position = match.end()
    return all_of(verdicts)


def satisfies(labels: Node, selector: Node) -> bool | None:
    """For `matchLabels` and `matchExpressions`. None if that cannot be told."""
    verdicts = [_holds(labels.child(key), [value.text], False) for key, value in selector.child("matchLabels").items()]
    for entry in selector.child("matchExpressions").elements():
        operator = entry.child("operator").text
        accepted = [value.text for value in entry.child("values").elements()] if operator.endswith("In") else None
        verdicts.append(_holds(labels.child(entry.child("key").text), accepted, "Not" in operator))
    return all_of(verdicts)


def _holds(label: Node, accepted: list[str] | None, is_negated: bool) -> bool | None:
    if label.unknown:
        return None
    return (label.present and (accepted is None or label.text in accepted)) != is_negated


def all_of(verdicts: list[bool | None]) -> bool | None:
    if False in verdicts:
        return False
    return None if None in verdicts else True
