"""The files of a commit, at the paths that they would have in the work tree."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from functools import cached_property

from ..errors import Unreadable, UserError
from . import limits
from .git import FOLDER_MODE, LINK_MODE, SUBMODULE_MODE, Entry, Git
from .ignoring import IgnoreFiles
from .paths import is_within, shown
from .tree import FILE, FOLDER, LINK, MISSING, TOO_LARGE, FileTree, entries_of

_KINDS = {FOLDER_MODE: FOLDER, SUBMODULE_MODE: FOLDER, LINK_MODE: LINK}
_MOST_LINKS = 40
_REFETCH = "Clone it without --filter, or run `git fetch --refetch --no-filter`."
# Within the class, `list` is its method.
_Paths = list[str]


class Revision:
    """A FileTree. What git never held is as it is on disk: ignored files, and those outside the repository."""

    def __init__(self, git: Git, commit: str, disk: FileTree, as_on_disk: Iterable[str] = ()) -> None:
        """An empty `commit` has no files. `as_on_disk` names files of which today's content counts."""
        self._disk = disk
        self._gits = [git]
        self._files: dict[str, tuple[Entry, Git]] = {}
        self._listings: dict[str, dict[str, str]] = {git.root: {}}
        """Of the commit's folders."""
        self._ignore_files = IgnoreFiles(disk, git.root, ".gitignore")
        self._as_on_disk = [os.path.join(git.root, ".git"), *map(disk.resolve, as_on_disk)]
        self._resolved: dict[str, str] = {}
        self._is_same: dict[str, bool] = {}
        self._listed: dict[str, dict[str, str]] = {}
        """The same, with what is taken from the disk."""
        self.passed_over: set[str] = set()
        """The deleted JSON files whose content the clone lacks."""
        entries = git.entries(commit) if commit else {}
        if entries is None:
            raise UserError(f"--since: this partial clone lacks the folders of {commit[:12]}. {_REFETCH}")
        self._add(entries, git)
        for path in self._as_on_disk:
            self._files.pop(path, None)
        # A sparse checkout has not deleted what it leaves out.
        for path in git.left_out() if any(self.deleted()) else ():
            if self._files.pop(path, None):
                del self._listings[os.path.dirname(path)][os.path.basename(path)]

    def _add(self, entries: dict[str, Entry], git: Git) -> None:
        for path, entry in entries.items():
            folder, _, name = path.rpartition(os.sep)
            kind = self._listings[folder or os.sep][name] = _KINDS.get(entry.mode, FILE)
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

    def deleted(self) -> Iterator[str]:
        """The files that are no longer on disk."""
        for folder, entries in self._listings.items():
            gone = entries.keys() - entries_of(self._disk, folder).keys()
            yield from (path for name in sorted(gone) if (path := os.path.join(folder, name)) in self._files)

    def differs(self, path: str) -> bool:
        """Whether a file on disk was added or edited."""
        real, today = self.resolve(path), self._disk.resolve(path)
        if real in self._files:
            return real != today or not self._is_unchanged(real)
        return not self._is_on_disk(real)

    def former_path(self, path: str) -> str | None:
        """Where a file on disk was, if it has been moved and not edited."""
        if not self._deleted_by_id or self.kind(path) != MISSING:
            return None
        ids = self._ids(path, like=next(iter(self._deleted_by_id)))
        return next((self._deleted_by_id[each] for each in ids if each in self._deleted_by_id), None)

    @cached_property
    def _deleted_by_id(self) -> dict[str, str]:
        return {self._files[path][0].id: path for path in self.deleted()}

    def read(self, path: str) -> bytes:
        real = self.resolve(path)
        if real not in self._files:
            if self._is_on_disk(real):
                return self._disk.read(real)
            raise Unreadable("is a directory" if real in self._listings else "no such file or directory")
        # The disk is quicker than git, and a partial clone may have no other copy.
        data = self._disk.read(real) if self._is_unchanged(real) else self._content(real)
        if len(data) > limits.FILE_BYTES:
            raise Unreadable(TOO_LARGE)
        return data

    def _content(self, path: str) -> bytes:
        entry, git = self._files[path]
        data = git.content(entry.id)
        # Most JSON is data, and the large files that a filtered clone leaves out nearly always are.
        if data is None and path.endswith(".json") and self._disk.kind(path) == MISSING:
            self.passed_over.add(path)
            return b""
        if data is None:
            raise UserError(f"--since: this partial clone lacks the old content of {shown(path)}. {_REFETCH}")
        return data

    def _is_unchanged(self, path: str) -> bool:
        if path not in self._is_same:
            entry = self._files[path][0]
            is_in_place = entry.mode != LINK_MODE and self._disk.resolve(path) == path
            self._is_same[path] = is_in_place and entry.id in self._ids(path, like=entry.id)
        return self._is_same[path]

    def _ids(self, path: str, like: str) -> Iterator[str]:
        """The ids that git may have for the file on disk, by the same hash as `like`. A checkout may have added CRs."""
        try:
            data = self._disk.read(path)
        except Unreadable:
            return
        yield _id_of(data, like)
        if b"\r\n" in data:
            yield _id_of(data.replace(b"\r\n", b"\n"), like)

    def list(self, folder: str) -> dict[str, str]:
        real = self.resolve(folder)
        if real not in self._listings:
            if self._is_on_disk(real):
                return self._disk.list(real)
            raise Unreadable("not a directory" if real in self._files else "no such file or directory")
        if real not in self._listed:
            own, today = self._listings[real], entries_of(self._disk, real)
            beside = {name: today[name] for name in today.keys() - own if self._is_on_disk(os.path.join(real, name))}
            self._listed[real] = dict(sorted((own | beside).items()))
        return self._listed[real]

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
        if real not in self._files and real not in self._listings and self._is_on_disk(real):
            return self._disk.resolve(real)
        if not self._is_link(real) or len(met) >= _MOST_LINKS:
            return real
        met.append(real)
        return self._followed(os.path.join(os.path.dirname(real), os.fsdecode(self._content(real))), met)

    def _is_link(self, path: str) -> bool:
        return path in self._files and self._files[path][0].mode == LINK_MODE

    def _is_on_disk(self, real: str) -> bool:
        """For a path that the commit does not have."""
        git = self._gits[0]
        if not is_within(real, git.root):
            return True
        kind = self._disk.kind(real)
        if kind == MISSING:
            return False
        if any(is_within(real, each) for each in self._as_on_disk):
            return True
        return self._ignore_files.hides(real, kind == FOLDER) and real not in git.tracked


def _id_of(data: bytes, like: str) -> str:
    digest = hashlib.new("sha1" if len(like) == 40 else "sha256", b"blob %d\0" % len(data), usedforsecurity=False)
    digest.update(data)
    return digest.hexdigest()
