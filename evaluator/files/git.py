"""Asks git's plumbing. None of these commands writes, fetches, or runs a hook or a filter."""

from __future__ import annotations

import os
from functools import cached_property
from subprocess import DEVNULL, PIPE, Popen

from ..errors import UserError
from ..namedtuples import NamedTuple
from .paths import ancestors

# With no transport allowed, a partial clone cannot fetch what it lacks, whatever the version of git.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_TERMINAL_PROMPT": "0", "GIT_OPTIONAL_LOCKS": "0"}
# A hook inherits these from git, and they would lead a command in a submodule to the wrong repository.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_GIT = ("git", "-c", "core.fsmonitor=false")
FOLDER_MODE = "040000"
LINK_MODE = "120000"
SUBMODULE_MODE = "160000"


class Entry(NamedTuple):
    mode: str
    id: str


class Git:
    """The paths that it gives are absolute."""

    def __init__(self, root: str, index: str = "") -> None:
        """`index` is the file that git is making a commit from, if that is not the usual one."""
        self.root = root
        self._prefix = os.path.join(root, "")
        self._environment = {name: value for name, value in os.environ.items() if name not in _INHERITED} | _OFFLINE
        self._environment["GIT_CEILING_DIRECTORIES"] = os.path.dirname(root)
        if index:
            self._environment["GIT_INDEX_FILE"] = index
        self._batch: Popen[bytes] | None = None

    def _start(self, *arguments: str, errors: int = PIPE) -> Popen[bytes]:
        command = [*_GIT, *arguments]
        try:
            return Popen(command, cwd=self.root, env=self._environment, stdin=PIPE, stdout=PIPE, stderr=errors)
        except FileNotFoundError:
            raise UserError("--since needs git, which is not on the PATH") from None

    def ask(self, *arguments: str) -> str | None:
        """None if git's answer is no, which it gives as exit code 1."""
        process = self._start(*arguments)
        output, errors = process.communicate()
        if process.returncode not in (0, 1):
            raise UserError(f"--since: git {arguments[0]} failed: {' '.join(errors.decode(errors='replace').split())}")
        return None if process.returncode else os.fsdecode(output).removesuffix("\n")

    def entries(self, commit: str) -> dict[str, Entry] | None:
        """Every file and folder, each folder before what it holds. None if the clone lacks some of them."""
        process = self._start("ls-tree", "-r", "-t", "-z", "--full-tree", commit)
        rows = (row.partition("\t") for row in os.fsdecode(process.communicate()[0]).split("\0") if row)
        entries = {self._path(path): Entry(about[:6], about.rpartition(" ")[2]) for about, _, path in rows}
        return None if process.returncode else entries

    def content(self, id: str) -> bytes | None:
        """None if the clone lacks the object."""
        batch = self._batch = self._batch or self._start("cat-file", "--batch", errors=DEVNULL)
        assert batch.stdin and batch.stdout
        batch.stdin.write(f"{id}\n".encode())
        batch.stdin.flush()
        header = batch.stdout.readline().split()
        if len(header) != 3:
            self.close()
            return None
        return batch.stdout.read(int(header[2]) + 1)[:-1]

    def close(self) -> None:
        if self._batch:
            self._batch.communicate()
            self._batch = None

    @cached_property
    def tracked(self) -> set[str]:
        """The files in the index that git would otherwise ignore, and the folders that hold them."""
        forced = self._listed("--cached", "--ignored", "--exclude-standard")
        return {each for row in forced for each in ancestors(self._path(row))}

    def untracked(self) -> set[str]:
        """Files and whole folders that are neither in the index nor ignored."""
        rows = self._listed("--others", "--exclude-standard", "--directory", "--no-empty-directory")
        return {self._path(row.rstrip("/")) for row in rows}

    def left_out(self) -> list[str]:
        """The files that a sparse checkout does not put on disk."""
        return [self._path(row[2:]) for row in self._listed("-t") if row[0] == "S"]

    def _listed(self, *options: str) -> list[str]:
        return [row for row in (self.ask("ls-files", "-z", *options) or "").split("\0") if row]

    def _path(self, relative: str) -> str:
        return self._prefix + relative.replace("/", os.sep)
