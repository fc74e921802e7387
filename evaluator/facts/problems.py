"""Problems with the input itself, as subjects for the input/ rules."""

from collections.abc import Iterable, Iterator

from ..sources.collect import View
from ..syntax.document import Location, Place
from .fact import Fact, Subject

_MOST_PER_FILE = 20
_NO_CRDS = "it should be an export of the cluster's CRDs, but holds none (kubectl get crd -o yaml writes one)"


def problem(kind: str, cause: str, where: Place | Location) -> Subject:
    """`kind` names the rule that reports it."""
    return Subject("input", {"problem": Fact(kind), "cause": Fact(cause)}, "Input", cause, where, frozenset())


def reading_problems(view: View, exports: Iterable[str]) -> Iterator[Subject]:
    reader = view.reader
    for file in map(reader.workspace.file, sorted(reader.focus)):
        for error in file.errors[:_MOST_PER_FILE]:
            location = file.source.locate(error.offset)
            # The broken line may be a Secret's.
            location = location._replace(text="") if "Secret" in file.source.text else location
            yield problem("unreadable", error.cause, location)
    with_crds = {manifest.place.path for manifest in view.objects.of_kind("CustomResourceDefinition")}
    for path in exports:
        if path not in with_crds and not reader.workspace.file(path).errors:
            yield problem("unreadable", _NO_CRDS, Location(path, 1, 1, 2, ""))
    yield from (problem("broken-reference", gap.reason, gap.place) for gap in reader.own_gaps() if gap.is_broken)


def duplicate_keys(subjects: list[Subject]) -> Iterator[Subject]:
    """Only in documents that say something about a controller."""
    places = (fact.place for subject in subjects if subject.kind == "controller" for fact in subject.facts.values())
    for document in dict.fromkeys(place.document for place in places if place and place.document.duplicates):
        for key, offset in document.duplicates[:_MOST_PER_FILE]:
            yield problem("duplicate-key", key, document.source.locate(offset, offset + len(key)))
