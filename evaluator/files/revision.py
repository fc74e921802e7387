"""The files of a commit, at the paths that they would have in the work tree."""

import hashlib
import os

from ..errors import Unreadable, UserError
from . import limits
from .git import FOLDER_MODE, LINK_MODE, SUBMODULE_MODE, Entry, Git
from .paths import is_within, shown
from .tree import FILE, FOLDER, LINK, MISSING, TOO_LARGE, FileTree

_KINDS = {FOLDER_MODE: FOLDER, SUBMODULE_MODE: FOLDER, LINK_MODE: LINK}
_MOST_LINKS = 40
_Paths = list[str]
_REFETCH = "Clone it without --filter, or run `git fetch --refetch --no-filter`."


class Revision:
    """A FileTree. What lies outside the repository, and git's own folder, are as they are on disk."""

    def __init__(self, git: Git, commit: str, disk: FileTree) -> None:
        """An empty `commit` has no files."""
        self._disk = disk
        self._root = git.root
        self._gits = [git]
        self._files: dict[str, tuple[Entry, Git]] = {}
        self._listings: dict[str, dict[str, str]] = {git.root: {}}
        self._as_on_disk = [os.path.join(git.root, ".git")]
        self._resolved: dict[str, str] = {}
        entries = git.entries(commit) if commit else {}
        if entries is None:
            raise UserError(f"--since: this partial clone lacks the folders of {commit[:12]}. {_REFETCH}")
        self._add(entries, git)

    def _add(self, entries: dict[str, Entry], git: Git) -> None:
        for relative, entry in entries.items():
            path = os.path.join(git.root, relative.replace("/", os.sep))
            folder, name = os.path.split(path)
            kind = self._listings[folder][name] = _KINDS.get(entry.mode, FILE)
            if kind == FOLDER:
                self._listings[path] = {}
            else:
                self._files[path] = (entry, git)
            if entry.mode == SUBMODULE_MODE:
                self._add_submodule(path, entry.id)

    def _add_submodule(self, folder: str, commit: str) -> None:
        """One that is not checked out is empty on both sides."""
        own = os.path.join(folder, ".git")
        if self._disk.kind(own) == MISSING:
            return
        git = Git(folder)
        entries = git.entries(commit)
        if entries is None:
            cure = f"Fetch its history with `git -C {shown(folder)} fetch`, and add --unshallow if it is shallow."
            raise UserError(f"--since: the submodule {shown(folder)} lacks its old commit {commit[:12]}. {cure}")
        self._gits.append(git)
        self._as_on_disk.append(own)
        self._add(entries, git)

    def close(self) -> None:
        for git in self._gits:
            git.close()

    def read(self, path: str) -> bytes:
        real = self.resolve(path)
        if real not in self._files:
            if self._is_on_disk(real):
                return self._disk.read(real)
            raise Unreadable("is a directory" if real in self._listings else "no such file or directory")
        data = self._content(real)
        if len(data) > limits.FILE_BYTES:
            raise Unreadable(TOO_LARGE)
        return data

    def _content(self, path: str) -> bytes:
        entry, git = self._files[path]
        data = self._unchanged(path, entry)
        if data is None:
            data = git.content(entry.id)
        if data is None:
            raise UserError(f"--since: this partial clone lacks the old content of {shown(path)}. {_REFETCH}")
        return data

    def _unchanged(self, path: str, entry: Entry) -> bytes | None:
        """The file on disk, if it is still the commit's. That is quicker than git, and a partial clone has no more."""
        if entry.mode == LINK_MODE:
            return None
        try:
            data = self._disk.read(path)
        except Unreadable:
            return None
        # On Windows, git changes the line endings as it checks a file out.
        is_same = _has_id(data, entry.id) or (b"\r\n" in data and _has_id(data.replace(b"\r\n", b"\n"), entry.id))
        return data if is_same else None

    def list(self, folder: str) -> dict[str, str]:
        real = self.resolve(folder)
        if real in self._listings:
            return dict(sorted(self._listings[real].items()))
        if self._is_on_disk(real):
            return self._disk.list(real)
        raise Unreadable("not a directory" if real in self._files else "no such file or directory")

    def kind(self, path: str) -> str:
        real = self.resolve(path)
        if real in self._listings:
            return FOLDER
        if real in self._files:
            return MISSING if self._is_link(real) else FILE
        return self._disk.kind(real) if self._is_on_disk(real) else MISSING

    def resolve(self, path: str) -> str:
        if path not in self._resolved:
            self._resolved[path] = self._followed(path, [])
        return self._resolved[path]

    def _followed(self, path: str, met: _Paths) -> str:
        """`met` gathers the links on the way, so that a loop ends."""
        if path in self._listings or (path in self._files and not self._is_link(path)):
            return path
        parent, name = os.path.split(path)
        if parent == path:
            return path
        real = os.path.normpath(os.path.join(self._followed(parent, met), name))
        if self._is_on_disk(real):
            return self._disk.resolve(real)
        if not self._is_link(real) or len(met) >= _MOST_LINKS:
            return real
        met.append(real)
        return self._followed(os.path.join(os.path.dirname(real), os.fsdecode(self._content(real))), met)

    def _is_link(self, path: str) -> bool:
        return path in self._files and self._files[path][0].mode == LINK_MODE

    def _is_on_disk(self, real: str) -> bool:
        return not is_within(real, self._root) or any(is_within(real, each) for each in self._as_on_disk)


def _has_id(data: bytes, id: str) -> bool:
    digest = hashlib.new("sha1" if len(id) == 40 else "sha256", b"blob %d\0" % len(data), usedforsecurity=False)
    digest.update(data)
    return digest.hexdigest() == id
