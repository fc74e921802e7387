"""Terragrunt's units, as far as their own text goes: the module that each applies."""

import os

from ...files.paths import joined
from ...patterns import regex
from ..reader import Reader

FILE_NAME = "terragrunt.hcl"
_SOURCE = regex(r'(?m)^[ \t]*(?:terraform[ \t]*\{[ \t]*)?source[ \t]*=[ \t]*"((?:\$\{[^{}\n]*\}|[^"\n$])*)"')


def source_of(text: str) -> str:
    """Empty if it names none, and so applies its own folder or what it includes."""
    match = _SOURCE.search(text)
    return match[1] if match else ""


def module_of(unit: str, source: str, reader: Reader) -> str:
    """The module's folder, if that is in view."""
    folder = os.path.dirname(unit)
    if source.startswith("${"):
        # Terragrunt's functions for paths all give the unit's folder or one above it.
        tail = source.rpartition("}")[2].lstrip("/")
        candidates = [joined(each, tail) for each in reversed(reader.roots_for(unit))] if tail else []
    else:
        candidates = [joined(folder, source)] if ":" not in source else []
    return next((each for each in candidates if reader.if_readable(each) and reader.is_folder(each)), "")
