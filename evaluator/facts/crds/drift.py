"""The copies of a CRD that an operator's repository ships, each joined to its source in config/."""

import os
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ...files.paths import is_within, relative_to, shown
from ...knowledge.conventions import conventions, matches
from ...knowledge.fingerprints import api_versions
from ...namedtuples import NamedTuple
from ...patterns import regex
from ...sources.crdtexts import CrdText, CrdTexts
from ...sources.request import Selection
from ...syntax.document import Route, dotted
from ...tree.node import WRITTEN
from ..fact import Fact, Subject
from .schemas import added_fields

# Where kubebuilder and operator-sdk have controller-gen write.
_SOURCE = regex(r"(.*)/config/crds?/(?:bases/(?:[^/]+/)?)?[^/]+$")
_RELEASE = regex(r"\d+\.\d+")


class _Source(NamedTuple):
    crd: CrdText
    project: str
    """The folder that holds its config/."""
    scope: str
    """The folder in which its copies are sought."""


class _Comparison(NamedTuple):
    original: CrdText
    lacks: list[str]
    """What only the original has."""
    surplus: list[str]
    """What only the copy has."""


def copy_subjects(texts: CrdTexts, selection: Selection) -> Iterator[Subject]:
    sources = _sources(texts, selection)
    if not sources:
        return
    scopes = sorted({each.scope for namesakes in sources.values() for each in namesakes}, key=len, reverse=True)
    reports_a_source = any(each.crd.path in selection.reported for group in sources.values() for each in group)
    for path in selection.read:
        if not (reports_a_source or path in selection.reported) or path in selection.exports or _SOURCE.match(path):
            continue
        scope = next((each for each in scopes if is_within(path, each)), "")
        if not scope or not (form := _form(path, scope, texts)):
            continue
        for copy in filter(_is_whole, texts.of(path)):
            if originals := _nearest(path, sources.get(copy.manifest.name, [])):
                yield _subject(copy, form, originals)


def _sources(texts: CrdTexts, selection: Selection) -> dict[str, list[_Source]]:
    sources = defaultdict(list)
    for path in selection.read:
        if "/config/crd" in path and (match := _SOURCE.match(path)):
            scope = texts.scope_of(match[1])
            if _is_set_aside(path, scope):
                continue
            for crd in filter(_is_whole, texts.of(path)):
                sources[crd.manifest.name].append(_Source(crd, match[1], scope))
    return sources


def _is_whole(crd: CrdText) -> bool:
    """A patch has no names."""
    return crd.manifest.node.get("spec", "names", "kind").present


def _is_set_aside(path: str, scope: str) -> bool:
    """Whether it belongs to an earlier release, a test or another project."""
    parts = relative_to(path, scope).split("/")
    return any(
        _RELEASE.search(part)
        or part in conventions()["vendorFolders"]
        or any(matches(pattern, part) for pattern in ("testData", "testFolder", "unshippedFolder"))
        for part in parts
    )


def _form(path: str, scope: str, texts: CrdTexts) -> str:
    """How the file is shipped. Empty if it is not."""
    if _is_set_aside(path, scope):
        return ""
    if texts.chart_around(path):
        return "chart"
    parts = os.path.splitext(relative_to(path, scope))[0].split("/")
    if parts[-2:-1] == ["manifests"] and any(matches("generatedFolder", part) for part in parts[:-2]):
        return "bundle"
    is_installer = any(matches("generatedFolder", part) or matches("installFolder", part) for part in parts)
    return "installer" if is_installer else ""


def _nearest(path: str, sources: list[_Source]) -> list[CrdText]:
    def depth(source: _Source) -> int:
        return len(os.path.commonpath([path, source.project]))

    in_scope = [each for each in sources if is_within(path, each.scope)]
    deepest = max(map(depth, in_scope), default=0)
    return [each.crd for each in in_scope if depth(each) == deepest]


def _subject(copy: CrdText, form: str, originals: list[CrdText]) -> Subject:
    """Of several variants of the source, the copy is taken to be made from the one that it is most like."""
    compared = (_compared(copy, each) for each in originals)
    original, lacks, surplus = min(compared, key=lambda each: (len(each.lacks), len(each.surplus)))
    name = copy.manifest.node.get("metadata", "name")
    doubt = copy.doubt if lacks else ""
    return Subject(
        kind="copy",
        facts={
            "name": Fact(name.text, name.place, WRITTEN),
            "form": Fact(form),
            "source": Fact(shown(original.path), original.manifest.node.get("metadata", "name").place),
            "lacks": Fact(lacks or None, name.place, unknown=doubt),
            "surplus": Fact(surplus or None, name.place),
            "ahead": Fact(len(surplus) > 2 * len(lacks)),
        },
        heading=f"CRD {name.text}",
        identity=name.text,
        place=copy.manifest.place,
        files=frozenset(each.path for each in (copy, *originals)),
        names=(name.text, name.text.partition(".")[2]),
        annotations=copy.manifest.node.get("metadata", "annotations"),
    )


def _compared(copy: CrdText, original: CrdText) -> _Comparison:
    if (text := _text_of_versions(copy)) and text == _text_of_versions(original):
        return _Comparison(original, [], [])
    ours, theirs = _schemas(copy), _schemas(original)
    listed = original.manifest.node.get("spec", "versions").elements()
    current = (each for each in listed if each.child("served").truthy and not each.child("deprecated").truthy)
    served = [each.child("name").text for each in current]
    lacks = [f"the version {name}" for name in served if name not in ours]
    shared = [name for name in theirs if name in ours]
    # A message names only the first few, and an operator's own fields lie above those of embedded types.
    routes = [route for name in shared for route in added_fields(theirs[name], ours[name])]
    lacks += map(dotted, sorted(routes, key=len))
    lacks += [value for name in shared for value in _added_values(theirs[name], ours[name])]
    surplus = [dotted(route) for name in shared for route in added_fields(ours[name], theirs[name])]
    return _Comparison(original, list(dict.fromkeys(lacks)), list(dict.fromkeys(surplus)))


def _text_of_versions(crd: CrdText) -> str:
    """Most copies are literal, which spares building their schemas."""
    document = crd.manifest.place.document
    if crd.manifest.place.route:
        return ""
    return document.source.text[document.start : document.end].partition("\n  versions:")[2].strip()


def _schemas(crd: CrdText) -> dict[str, Any]:
    crd.manifest.place.document.complete()
    return {name: schema for name, (_, schema) in api_versions(crd.manifest.node.glance("spec")).items()}


def _added_values(new: Any, old: Any, route: Route = ()) -> Iterator[str]:
    """Those that the new schema allows, and the old one's enum refuses."""
    if not isinstance(new, dict) or not isinstance(old, dict):
        return
    if isinstance(new.get("enum"), list) and isinstance(old.get("enum"), list):
        yield from (f"the value {value} of {dotted(route)}" for value in new["enum"] if value not in old["enum"])
    if isinstance(new.get("properties"), dict) and isinstance(old.get("properties"), dict):
        for key, child in new["properties"].items():
            yield from _added_values(child, old["properties"].get(key), (*route, key))
    for key in ("items", "additionalProperties"):
        yield from _added_values(new.get(key), old.get(key), route)
