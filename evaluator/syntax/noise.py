"""Blanks what Helm prints around the YAML, keeping every offset."""

import re

from ..patterns import regex

_LOG_LINE = regex(
    r"\n(?! )(?:Pulled: |Digest: sha256:|WARNING: |[Ww]arning: |level=[A-Za-z]+ |time=\S+ level=|\w+\.go:\d+: "
    r"|[IWE]\d{4} \d\d:|\d{4}/\d\d/\d\d \d\d:|Release \"[^\"\n]*\" (?:does not exist|has been upgraded))[^\n]*"
)
_SECTION = regex(r"^(?:HOOKS|MANIFEST):\r?$", re.M)
_NOTES = regex(r"^NOTES:\r?$", re.M)
FAILURE = regex(r"\n(Error: [^\r\n]*)")


def blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


def without_helm_noise(text: str) -> str:
    if "\nMANIFEST:" in text and (first := _SECTION.search(text)):
        notes = _NOTES.search(text, first.end())
        end = notes.start() if notes else len(text)
        body = _SECTION.sub(lambda match: blank(match[0]), text[first.start() : end])
        text = blank(text[: first.start()]) + body + blank(text[end:])
    return _LOG_LINE.sub(lambda match: blank(match[0]), "\n" + text)[1:]
