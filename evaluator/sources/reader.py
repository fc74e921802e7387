"""Follows the paths that files name, and keeps count of what could not be followed."""

import os
from typing import NamedTuple

from ..files.walk import ancestors, is_within
from ..kube.manifest import Manifest, manifests_in
from ..patterns import regex
from ..syntax.document import Place
from ..syntax.file import EMPTY
from ..syntax.workspace import Workspace
from ..tree.node import Node, root, unseen

_URL = regex(r"[a-z][\w+.-]*://|git(?:@|::)|(?:github|gitlab)\.com[/:]|bitbucket\.org/")


class Gap(NamedTuple):
    """Something that is deployed but could not be seen. It counts as an undecided check."""

    reason: str
    place: Place
    is_broken: bool
    """The reference to it is at fault, which is a finding too."""


def is_url(text: str) -> bool:
    return bool(_URL.match(text))


class Reader:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.focus = set(workspace.named)
        """The named files and what they refer to. Trouble in any other file is not this run's."""
        self.visited: set[str] = set()
        self._gaps: dict[Gap, None] = {}

    def gap(self, reason: str, at: Node, is_broken: bool = False) -> None:
        if at.place:
            self._gaps[Gap(reason, at.place, is_broken)] = None

    def broken(self, cause: str, reference: Node) -> None:
        self.gap(cause, reference, is_broken=True)

    def own_gaps(self) -> list[Gap]:
        return [gap for gap in self._gaps if gap.place.path in self.focus]

    def in_focus(self, reference: Node) -> bool:
        return bool(reference.place and reference.place.path in self.focus)

    def resolve(self, reference: Node, folder: str, text: str | None = None) -> str | None:
        """The path that a reference names, if it may be read."""
        text = reference.text if text is None else text
        if reference.unknown or is_url(text) or not text:
            self.gap(f"{text or 'a path'} was not read: {reference.unknown or 'it is not a local path'}", reference)
            return None
        path = os.path.normpath(os.path.join(folder, text))
        if obstacle := self.workspace.obstacle(path):
            self.broken(f"{text} {obstacle}", reference)
            return None
        return path

    def from_root(self, text: str, origin: str) -> str | None:
        """A path from the root of the repository that holds `origin`, or of a project within it."""
        top = self.workspace.root_of(origin)
        inner = [folder for folder in ancestors(os.path.dirname(origin)) if is_within(folder, top) and folder != top]
        paths = (os.path.normpath(os.path.join(folder, text.lstrip("/"))) for folder in (top, *reversed(inner)))
        return next((path for path in paths if not self.workspace.obstacle(path)), None)

    def leads_out(self, text: str, origin: str) -> bool:
        """Whether a path that from_root() did not find leads out of this repository, rather than into another."""
        path = os.path.join(self.workspace.root_of(origin), text.lstrip("/"))
        return text.isprintable() and not self.workspace.contains(path)

    def has_folder_of(self, text: str, origin: str) -> bool:
        """A missing path whose folder is here was meant for this repository."""
        parent = os.path.dirname(text.strip("./"))
        return bool(parent and self.from_root(parent, origin))

    def visit(self, path: str, reference: Node) -> list[Node] | None:
        """The documents of a file; None if they are not all readable."""
        self.visited.add(path)
        if self.in_focus(reference):
            self.focus.add(path)
        file = self.workspace.file(path)
        if file.errors or (file.skipped and file.skipped != EMPTY):
            return None
        return [root(document) for document in file.documents]

    def wanted(self, path: str, reference: Node) -> bool:
        return path not in self.workspace.set_aside or self.in_focus(reference)

    def manifests(self, path: str, reference: Node) -> list[Manifest]:
        if not self.wanted(path, reference):
            return []
        self.visit(path, reference)
        documents = self.workspace.file(path).documents
        # A patch may reach into a CRD's schema.
        for document in documents:
            document.complete()
        return manifests_in(documents)

    def layers(self, path: str | None, reference: Node) -> list[Node]:
        """The values in a file, or one unknown layer."""
        documents = self.visit(path, reference) if path else None
        if documents is None:
            return [unseen(f"the values in {reference.text or 'a file'} cannot be seen", reference.place)]
        return [_decrypted(document) for document in documents]


def _decrypted(values: Node) -> Node:
    return values.blurred("it is encrypted") if values.get("sops", "mac").present else values
