"""The cases in a rule's file: its example, edited, and scanned like any other input."""

from collections.abc import Iterator
from typing import Any

from ..errors import UserError
from .rule import Rule


def case_files(rule: Rule, case: dict[str, Any]) -> dict[str, str]:
    """`edit` holds pairs of an old and a new text."""
    files, edit = dict(rule.example), case.get("edit", [])
    if len(edit) % 2:
        raise UserError("its edit does not consist of pairs")
    for old, new in zip(edit[::2], edit[1::2], strict=True):
        if not (name := next((name for name, text in files.items() if old in text), None)):
            raise UserError(f"the example does not contain {old!r}")
        files[name] = files[name].replace(old, new, 1)
    return files


def earlier_files(rule: Rule, case: dict[str, Any]) -> dict[str, str]:
    """For a rule about a change, the old revision. Empty for any other."""
    before = case.get("before", rule.before)
    return case_files(rule, {"edit": before}) if before else {}


def cured_example(rule: Rule) -> dict[str, str]:
    """The first passing case is the rule's "after"."""
    case = next((case for case in rule.cases if case["expect"] == "pass"), None)
    return case_files(rule, case) if case else {}


def before_and_after(rule: Rule) -> Iterator[tuple[str, list[str]]]:
    """Each file of the example, with `-` and `+` before the lines that the cure changes."""
    from difflib import SequenceMatcher

    after = cured_example(rule)
    for name, text in rule.example.items():
        old, new = text.splitlines(), after.get(name, text).splitlines()
        lines = []
        for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            lines += [f"{' ' if tag == 'equal' else '-'} {line}".rstrip() for line in old[old_start:old_end]]
            lines += [f"+ {line}" for line in new[new_start:new_end] if tag != "equal"]
        yield name, lines
