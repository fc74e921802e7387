"""The data sources that only read or fill in files."""

import posixpath

from .expressions import rendered
from .filefunctions import whole_file
from .functions import call
from .surroundings import Surroundings
from .values import STRING, UNKNOWN, Failure, Mark, Value, listed, mapped, unknown

SOURCES = {
    "local_file": "filename",
    "local_sensitive_file": "filename",
    "template_file": "template",
    "kubectl_file_documents": "content",
    "kubectl_path_documents": "pattern",
}
"""The argument that says what each reads."""


def read_data(kind: str, given: Value, wanted: str, around: Surroundings) -> Value | None:
    """The wanted attribute of a data source with these arguments; None if it is not one that can be told."""
    subject, names = given.get(SOURCES[kind]), given.get("vars")
    if subject.kind == UNKNOWN or (subject.doubt and kind != "kubectl_file_documents"):
        return unknown(subject.doubt, given.mark)
    if subject.kind != STRING or not subject.mark:
        return None
    try:
        if kind == "template_file":
            return _filled_in(subject, names, around) if wanted == "rendered" else None
        if kind == "kubectl_file_documents":
            return _documents([subject], wanted, subject.mark)
        if kind == "kubectl_path_documents":
            folder, pattern = ("/", subject.data[1:]) if subject.data.startswith("/") else (".", subject.data)
            templates = (around.template(posixpath.join(folder, each)) for each in around.matching(folder, pattern))
            return _documents([rendered(around, each, names) for each in templates], wanted, subject.mark)
        return whole_file(around.read(subject.data)) if wanted == "content" else None
    except Failure as failure:
        return unknown(str(failure), given.mark)


def _filled_in(text: Value, names: Value, around: Surroundings) -> Value:
    if text.mark and text.data == text.mark.source.text:
        return rendered(around, around.template(text.mark.source.path), names)
    if "${" in text.data or "%{" in text.data:
        raise Failure("a template that is built in a string is not evaluated")
    return text


def _documents(texts: list[Value], wanted: str, mark: Mark) -> Value | None:
    decoded = (call("provider::kubernetes::manifest_decode_multi", [text], mark) for text in texts)
    documents = call("concat", list(decoded), mark).data
    items = [each if each.kind == UNKNOWN else call("yamlencode", [each], mark) for each in documents]
    if wanted == "manifests":
        return mapped({str(index): each for index, each in enumerate(items)}, mark)
    return listed(items, mark) if wanted == "documents" else None
