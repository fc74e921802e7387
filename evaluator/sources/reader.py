"""Follows the paths that files name, and keeps count of what was followed and what could not be."""

import os
from collections import defaultdict

from ..files.bounds import DOES_NOT_EXIST
from ..files.paths import ancestors, joined
from ..files.tree import FOLDER
from ..knowledge.conventions import pattern
from ..kube.gap import Gap, Thing
from ..kube.manifest import Manifest, manifests_in
from ..patterns import regex
from ..syntax.document import Place
from ..syntax.file import EMPTY, TEMPLATE
from ..syntax.workspace import Workspace
from ..tree.node import Node, root, unseen

_URL = regex(r"[a-z][\w+.-]*://|git(?:@|::)|(?:github|gitlab)\.com[/:]|bitbucket\.org/")


def is_url(text: str) -> bool:
    return text[:1].isalpha() and (":" in text or "/" in text or "@" in text) and bool(_URL.match(text))


class Reader:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.gaps: dict[Gap, None] = {}
        self.claimed: list[str] = []
        """Each file, each time that another accounts for it. Such a file is not judged by itself."""
        self.required: set[str] = set()
        """The files that another names, and so needs."""
        self.in_applied_folders: set[str] = set()
        """The files that a deployer takes because they lie in its folder."""
        self.possibly_used: set[str] = set()
        """Values files that a templated path may name."""
        self.unread_releases: set[tuple[str, str]] = set()
        """The name and the file of each whose chart is not known."""
        self.understood: set[str] = set()
        """Files that a source has read in its own way, templates included."""
        self.left_out: dict[str, str] = {}
        """Files in a deployer's folder that it is told to pass over, and by what."""
        self.references: dict[str, set[str]] = defaultdict(set)
        """The files that each file leads to."""
        self.to_generated: dict[Place, str] = {}
        """The references to missing files that a script may write, and what suggests so."""
        self._manifests: dict[str, list[Manifest]] = {}

    def gap(self, reason: str, at: Node, is_broken: bool = False) -> None:
        if at.place:
            self.gaps[Gap(reason, at.place, is_broken=is_broken)] = None

    def unchecked(
        self, thing: Thing, reason: str, at: Node, remedy: str = "", files: frozenset[str] = frozenset()
    ) -> None:
        if at.place:
            self.gaps[Gap(reason, at.place, files, thing=thing, remedy=remedy)] = None

    def broken(self, cause: str, reference: Node) -> None:
        self.gap(cause, reference, is_broken=True)

    def is_folder(self, path: str) -> bool:
        return self.workspace.tree.kind(path) == FOLDER

    def is_missing(self, path: str) -> bool:
        return self.workspace.bounds.obstacle(path) == DOES_NOT_EXIST

    def if_readable(self, path: str) -> str:
        """The path, or nothing if it is missing or out of bounds."""
        return "" if self.workspace.bounds.obstacle(path) else path

    def resolve(self, reference: Node, folder: str, text: str | None = None) -> str | None:
        """The path that a reference names, if it may be read."""
        text = reference.text if text is None else text
        if reference.unknown or is_url(text) or not text:
            self.gap(f"{text or 'a path'} was not read: {reference.unknown or 'it is not a local path'}", reference)
            return None
        path = joined(folder, text)
        if obstacle := self.workspace.bounds.obstacle(path):
            self.broken(f"{text} {obstacle}", reference)
            if obstacle == DOES_NOT_EXIST and reference.place and (sign := self._sign_of_generation(path)):
                self.to_generated[reference.place] = sign
            return None
        return path

    def _sign_of_generation(self, path: str) -> str:
        if pattern("generatedBase").search(path.replace(os.sep, "/")):
            return "operator-sdk generates it"
        return "git ignores it" if self.workspace.walker.is_ignored(path) else ""

    def roots_for(self, origin: str) -> list[str]:
        """The root of the repository that holds `origin`, and then the folders that may be a project within it."""
        top = self.workspace.bounds.root_of(origin)
        folders = ancestors(origin)[1:]
        inner = folders[: folders.index(top)] if top in folders else ()
        return [top, *reversed(inner)]

    def from_root(self, text: str, origin: str) -> str | None:
        paths = (joined(folder, text.lstrip("/")) for folder in self.roots_for(origin))
        return next(filter(self.if_readable, paths), None)

    def leads_out(self, text: str, origin: str) -> bool:
        """Whether a path that from_root() did not find leads out of this repository, rather than into another."""
        path = joined(self.workspace.bounds.root_of(origin), text.lstrip("/"))
        return text.isprintable() and not self.workspace.bounds.contains(path)

    def has_folder_of(self, text: str, origin: str) -> bool:
        """A missing path whose folder is here was meant for this repository."""
        parent = os.path.dirname(text.strip("./"))
        return bool(parent and self.from_root(parent, origin))

    def refer(self, path: str, referrer: Place | None) -> None:
        if referrer:
            self.references[referrer.document.source.path].add(path)

    def claim(self, path: str, referrer: Place | None) -> None:
        """Records that another file accounts for this one."""
        self.claimed.append(path)
        self.refer(path, referrer)

    def may_use(self, path: str, reference: Node) -> None:
        self.claim(path, reference.place)
        self.possibly_used.add(path)

    def leave_out(self, path: str, reason: str) -> None:
        self.claimed.append(path)
        self.left_out[path] = reason

    def documents(self, path: str, reference: Node) -> list[Node] | None:
        """Claims a file and gives its documents. None if they are not all readable."""
        self.claim(path, reference.vicinity)
        self.required.add(path)
        return self.peek(path)

    def peek(self, path: str) -> list[Node] | None:
        """As documents(), without claiming the file."""
        file = self.workspace.file(path, is_needed=True)
        if file.errors or file.templated or (file.skipped and file.skipped != EMPTY):
            return None
        return [root(document) for document in file.documents]

    def objects_in(self, path: str) -> list[Manifest]:
        if path not in self._manifests:
            self._manifests[path] = manifests_in(self.workspace.file(path).documents)
        return self._manifests[path]

    def resources(self, path: str, reference: Node) -> list[Manifest]:
        """The objects of a file that is named as holding some."""
        self.claim(path, reference.vicinity)
        self.required.add(path)
        manifests = self.objects_in(path)
        if not manifests:
            self._note_lack_of_objects(path, reference)
        return manifests

    def _note_lack_of_objects(self, path: str, reference: Node) -> None:
        file = self.workspace.file(path)
        # Errors and templates are reported at their own lines.
        if file.errors or file.skipped in (EMPTY, TEMPLATE):
            return
        if file.skipped:
            self.gap(f"{reference.text} is {file.skipped}", reference)
        elif not any(root(document).child("kind").text.endswith("List") for document in file.documents):
            self.gap(f"{reference.text} holds no object with an apiVersion and a kind", reference)

    def layers(self, path: str | None, reference: Node) -> list[Node]:
        """The values in a file, or one unknown layer."""
        documents = self.documents(path, reference) if path else None
        if documents is None:
            return [unseen(f"the values in {reference.text or 'a file'} cannot be seen", reference.place)]
        return [unknown_if_encrypted(document) for document in documents]


def unknown_if_encrypted(values: Node) -> Node:
    return values.blurred("it is encrypted") if values.get("sops", "mac").present else values
