"""Which files a scan may read: those in the repositories that it was pointed at."""

import os
from collections.abc import Iterable
from functools import cache, partial

from .paths import ancestors, is_within
from .tree import FOLDER, MISSING, FileTree, is_repository, repository_root

DOES_NOT_EXIST = "does not exist"


class Bounds:
    def __init__(self, tree: FileTree, paths: Iterable[str]) -> None:
        """Outside a repository, a path's own folder and the working directory are the bounds."""
        self._tree = tree
        self._roots: dict[str, str] = {}
        self._has_git = cache(partial(is_repository, tree))
        """With repository_root() in its place, --since takes about a twentieth longer on a large repository."""
        tops: set[str] = set()
        for folder in {path if tree.kind(path) == FOLDER else os.path.dirname(path) for path in paths}:
            root = repository_root(tree, folder)
            tops.update(map(tree.resolve, [root] if root else [folder, os.getcwd()]))
        self._tops = sorted(tops, key=len)
        self._prefixes = tuple(os.path.join(top, "") for top in tops)

    def contains(self, path: str) -> bool:
        real = self._tree.resolve(path)
        return real.startswith(self._prefixes) or real in self._tops

    def root_of(self, file: str) -> str:
        """Where the file's paths "from the repository's root" start."""
        folder = os.path.dirname(file)
        if folder not in self._roots:
            self._roots[folder] = next(filter(self._has_git, ancestors(folder)), "") or self._outermost_top(folder)
        return self._roots[folder]

    def _outermost_top(self, folder: str) -> str:
        """Spelt as the folder is, since a file that is reached by two spellings would count twice."""
        real = self._tree.resolve(folder)
        top = next((top for top in self._tops if is_within(real, top)), os.getcwd())
        return next((each for each in ancestors(folder) if self._tree.resolve(each) == top), top)

    def obstacle(self, path: str) -> str:
        """Why a path that a file refers to cannot be followed; empty if it can."""
        if not path.isprintable():
            return "is not a valid path"
        if not self.contains(path):
            return "is outside the repository, so it was not read"
        return DOES_NOT_EXIST if self._tree.kind(path) == MISSING else ""


def leaves_its_repository(tree: FileTree, path: str) -> bool:
    """Whether the path is in a repository, and a link takes it out. A commit can bring such a link."""
    root = repository_root(tree, os.path.dirname(path))
    return bool(root and not is_within(tree.resolve(path), tree.resolve(root)))
