"""Reads one file: its documents, or the reason to skip or refuse it."""

import os
import re
from collections.abc import Callable

from ..errors import Unreadable
from ..files import limits
from ..files.decode import decode
from ..files.tree import TOO_LARGE
from ..namedtuples import NamedTuple
from . import templates
from .document import Document, Source, is_object
from .stream import Stream, parse

EMPTY = "empty"
TEMPLATE = "a template"
FOREIGN = "not about Kubernetes"
ENCRYPTED = "encrypted"
POINTER = "a Git LFS pointer"
DIFF = "a diff"
TERRAFORM = (".tf", ".tofu", ".tfvars", ".tftpl", "terragrunt.hcl")
"""The endings of files that are kept as text, for sources/terraform/ to read."""
TERRAFORM_AS_JSON = (".tf.json", ".tofu.json")
SCRIPTS = (".sh", ".bash")
READ_ON_DEMAND = (".tpl", ".tmpl", ".tfpl", ".template", *SCRIPTS)
"""Terraform's other templates, and shell scripts. A search of a folder passes over these."""
# How files start whose real content is elsewhere. The last is OpenSSL's, as transcrypt writes it.
_STAND_INS = {
    b"version https://git-lfs": POINTER,
    b"diff --git ": DIFF,
    b"\0GITCRYPT": ENCRYPTED,
    b"$ANSIBLE_VAULT;": ENCRYPTED,
    b"age-encryption.org/": ENCRYPTED,
    b"-----BEGIN AGE ENCRYPTED": ENCRYPTED,
    b"-----BEGIN PGP MESSAGE": ENCRYPTED,
    b"# STRONGBOX ENCRYPTED": ENCRYPTED,
    b"Salted__": ENCRYPTED,
    b"U2FsdGVk": ENCRYPTED,
}
_STAND_IN_STARTS = tuple(_STAND_INS)
_LARGE_JSON = 20_000
# With the start of a value, since a JSON schema has the keys too.
_JSON_SIGNS = (rb'"apiVersion"\s*:\s*"', rb'"cpu"\s*:\s*["\d]', rb'"memory"\s*:\s*["\d]')


class File(NamedTuple):
    source: Source
    documents: list[Document]
    errors: list[Unreadable]
    skipped: str = ""
    templated: tuple[int, ...] = ()
    """An offset in each document that was left out because it is a template."""


def refused(path: str, error: Unreadable, piped: bool = False) -> File:
    return File(Source(path, "", piped=piped), [], [error])


def passed_over(path: str, reason: str = FOREIGN) -> File:
    return File(Source(path, ""), [], [], reason)


def is_terraform(path: str) -> bool:
    return path.lower().endswith(TERRAFORM)


def is_foreign_json(path: str, data: bytes) -> bool:
    """Lock files, dashboards, schemas and SBOMs can be most of a repository's bytes."""
    if len(data) < _LARGE_JSON or not _is_json_but_not_values(path) or b"\0" in data[:4]:
        return False
    return not any(re.search(sign, data) for sign in _JSON_SIGNS)


def _is_json_but_not_values(path: str) -> bool:
    return path.lower().endswith(".json") and "values" not in os.path.basename(path)


def load(path: str, data: bytes, piped: bool = False, progress: Callable[[str], None] | None = None) -> File:
    if data.startswith(_STAND_IN_STARTS) and not piped:
        return passed_over(path, next(reason for start, reason in _STAND_INS.items() if data.startswith(start)))
    try:
        if len(data) > limits.FILE_BYTES:
            raise Unreadable(TOO_LARGE)
        text, encoding = decode(data)
        _check_counts(text)
    except Unreadable as error:
        return refused(path, error, piped)
    source = Source(path, text, encoding, piped=piped)
    if is_terraform(path) and not piped:
        return File(source, [], [], TEMPLATE if path.endswith(".tftpl") else FOREIGN)
    stream = parse(source, progress)
    if stream.errors and not piped:
        if _is_template(stream):
            objects = [document for document in stream.documents if is_object(document.data)]
            return File(source, objects, [], "" if objects else TEMPLATE, tuple(e.offset for e in stream.errors))
        # Editors' and compilers' settings are JSON with comments.
        if _is_json_but_not_values(path) and '"apiVersion"' not in text:
            return File(source, [], [], FOREIGN)
    if piped and not stream.errors and not any(isinstance(each.data, dict | list) for each in stream.documents):
        fault = "it holds only plain text" if stream.documents else "it is empty"
        return File(source, [], [Unreadable(f"{fault}; did the command before the pipe fail?")])
    return File(source, stream.documents, stream.errors, "" if stream.documents or stream.errors else EMPTY)


def _check_counts(text: str) -> None:
    if len(text) < limits.DOCUMENTS:
        return
    if text.count("\n---") + text.count("\n...") > limits.DOCUMENTS:
        raise Unreadable(f"it has more than {limits.DOCUMENTS:,} documents")
    if any(end in text and text.count(end) > limits.LINES for end in "\n\r"):
        raise Unreadable(f"it has more than {limits.LINES:,} lines")
    # Spares parsing it. Only minified JSON has reason to have such a line.
    step = limits.SCALAR_CHARACTERS + 1
    starts = range(0, len(text) - step, step) if not text[:100].lstrip().startswith(("{", "[")) else ()
    if any(text.find("\n", start, start + step) < 0 and text.find("\r", start, start + step) < 0 for start in starts):
        raise Unreadable(f"a line is longer than {limits.SCALAR_CHARACTERS:,} characters")


def masked(source: Source) -> Stream:
    """A template read as YAML, with placeholders for its actions."""
    copy = Source(source.path, source.text, source.encoding, source.host)
    copy.clean = templates.mask(copy.clean)
    return parse(copy)


def parse_despite_actions(source: Source) -> Stream:
    stream = parse(source)
    return masked(source) if stream.errors and templates.has_actions(source.text) else stream


def _is_template(stream: Stream) -> bool:
    """Manifests carry {{ }} in their strings too, so the actions must be what breaks the YAML."""
    source = stream.source
    is_render = "# Source: " in source.text and re.search(r"^# Source: [^\s/:]+/\S*templates/", source.text, re.M)
    # Helm's output is no template, unless someone has wrapped it in one.
    is_wrapped = re.match(r"(---\n)?\{\{-? ?(if|range|with)\b", source.text)
    if (is_render and not is_wrapped) or not all(error.is_syntax for error in stream.errors):
        return False
    at_fault = source.line(source.line_number(stream.errors[0].offset))
    if templates.has_directives(source.text) or templates.breaks_yaml(at_fault):
        return True
    return templates.has_actions(source.text) and not masked(source).errors
