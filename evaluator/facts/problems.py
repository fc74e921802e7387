"""Problems with the input itself, as subjects for the input/ rules."""

from collections.abc import Iterator

from ..kube.manifest import CRD
from ..sources.collect import Found
from ..syntax.document import Location, Place, top_of
from .fact import Fact, Subject

_MOST_PER_FILE = 20
_NO_CRDS = "it should be an export of the cluster's CRDs, but holds none (kubectl get crd -o yaml writes one)"


def problem(kind: str, cause: str, where: Place | Location) -> Subject:
    """`kind` names the rule that reports it."""
    facts = {"problem": Fact(kind), "cause": Fact(cause)}
    return Subject(kind="input", facts=facts, heading="Input", identity=cause, place=where, files=frozenset())


def reading_problems(found: Found, exports: set[str]) -> Iterator[Subject]:
    refusals = found.account.refusals()
    yield from (problem("unreadable", each.cause, each.location) for each in refusals)
    yield from (problem("unreadable", each.reason, each.place) for each in found.failures)
    explained = {each.place.path for each in found.objects.of_kind(CRD[1])} | {each.location.path for each in refusals}
    yield from (problem("unreadable", _NO_CRDS, top_of(path)) for path in sorted(exports - explained))
    for gap in found.account.gaps:
        if gap.is_broken:
            subject = problem("broken-reference", gap.reason, gap.place)
            yield subject._replace(is_switched_off=gap.place.path in found.account.scaffolding)


def duplicate_keys(subjects: list[Subject]) -> Iterator[Subject]:
    """Only in documents that say something about a controller."""
    places = (fact.place for subject in subjects if subject.kind == "controller" for fact in subject.facts.values())
    for document in dict.fromkeys(place.document for place in places if place and place.document.duplicates):
        for key, offset in document.duplicates[:_MOST_PER_FILE]:
            yield problem("duplicate-key", key, document.source.locate(offset, offset + len(key)))
