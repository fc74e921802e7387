"""Blanks what Helm prints around the YAML, keeping every offset."""

import re

from ..patterns import at_line_starts, regex

_LOG_LINE = regex(
    r"\n(?! )(?:Pulled: |Digest: sha256:|WARNING: |[Ww]arning: |level=[A-Za-z]+ |time=\S+ level=|\w+\.go:\d+: "
    r"|[IWE]\d{4} \d\d:|\d{4}/\d\d/\d\d \d\d:|Release \"[^\"\n]*\" (?:does not exist|has been upgraded))[^\n]*"
)
_SECTION = regex(r"^(?:HOOKS|MANIFEST):\r?$", re.M)
# After a release's manifests come its notes or the next release; a render may follow notes without a heading.
_BOUNDARY = regex(r"^(?:(HOOKS:|MANIFEST:|(?=---\r?\n# Source: ))|NOTES:\r?$|NAME: \S+\r?$)", re.M)
FAILURE = regex(r"\nError: [^\r\n]*")


def blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


def is_from_helm(text: str) -> bool:
    return "# Source: " in text or text.startswith("Pulled: ") or ("\nMANIFEST:" in text and "NAME: " in text)


def without_helm_noise(text: str) -> str:
    if "\nMANIFEST:" in text and _SECTION.search(text):
        text = _SECTION.sub(lambda match: blank(match[0]), _only_manifests(text))
    pieces: list[str] = []
    position = 0
    for start, end in at_line_starts(_LOG_LINE, text):
        pieces += (text[position:start], blank(text[start:end]))
        position = end
    return "".join([*pieces, text[position:]])


def _only_manifests(text: str) -> str:
    pieces, start, is_manifest = [], 0, False
    for boundary in _BOUNDARY.finditer(text):
        piece = text[start : boundary.start()]
        pieces.append(piece if is_manifest else blank(piece))
        start, is_manifest = boundary.start(), boundary[1] is not None
    return "".join(pieces) + (text[start:] if is_manifest else blank(text[start:]))
