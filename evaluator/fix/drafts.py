"""The new texts of the files that `fix` edits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..files.tree import FileTree
from ..namedtuples import NamedTuple
from ..rules.cure import Edit
from ..syntax.document import Document, Place, Route, Source
from . import editing
from .splice import Refused

if TYPE_CHECKING:
    from .terraform import TerraformDrafts

Address = tuple[str, int, Route]
"""A place that stays the same from one scan to the next: the file without links, the document, and the keys."""


def address_of(place: Place, tree: FileTree) -> Address:
    host = place.document.source.host
    if host:
        path, index, route = address_of(host, tree)
        return path, index, (*route, place.document.index, *place.route)
    return tree.resolve(place.path) if place.path else "", place.document.index, place.route


class Change(NamedTuple):
    source: Source
    """As the scan read it."""
    text: str


class Drafts:
    """Each edit parses only its own document, so many edits to one long file stay quick."""

    def __init__(self, tree: FileTree) -> None:
        self._tree = tree
        self._texts: dict[tuple[str, int], tuple[Document, str]] = {}
        self._terraform: TerraformDrafts | None = None

    def add(self, edits: tuple[Edit, ...]) -> None:
        """All of them or none. Raises Refused."""
        new: dict[tuple[str, int], tuple[Document, str]] = {}
        evaluated = [edit for edit in edits if edit.slot.place.document.is_evaluated]
        for edit in (edit for edit in edits if not edit.slot.place.document.is_evaluated):
            document = editing.outermost(edit.slot.place.document)
            key = address_of(edit.slot.place, self._tree)[:2]
            unedited = (document, document.source.text[document.start : document.end])
            _, text = new.get(key) or self._texts.get(key) or unedited
            new[key] = (document, editing.apply(text, edit))
        if evaluated and not self._terraform:
            from .terraform import TerraformDrafts

            self._terraform = TerraformDrafts(self._tree)
        if self._terraform:
            planned = self._terraform.planned(evaluated)
            if {key[0] for key in (*self._texts, *new)} & {*self._terraform.paths(), *(key[0] for key in planned)}:
                raise Refused("another edit changes the same file; run fix again")
            self._terraform.keep(planned)
        self._texts |= new

    def changes(self) -> dict[str, Change]:
        """By the path without links."""
        pieces: dict[str, list[str]] = {}
        last: dict[str, Document] = {}
        for (path, _), (document, text) in sorted(self._texts.items(), key=lambda item: item[0]):
            start = last[path].end if path in last else 0
            pieces.setdefault(path, []).extend((document.source.text[start : document.start], text))
            last[path] = document
        changes = {
            path: Change(document.source, "".join(pieces[path]) + document.source.text[document.end :])
            for path, document in last.items()
        }
        if self._terraform:
            changes |= {path: Change(*self._terraform.text(path)) for path in sorted(self._terraform.paths())}
        return changes
