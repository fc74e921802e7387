"""The disk as --since reads it."""

import os
from collections.abc import Collection

from ..errors import Unreadable
from .paths import ancestors
from .tree import MISSING, Disk


class WorkTree(Disk):
    """Keeps what it has read, so that both revisions can share it."""

    def __init__(self, hidden: Collection[str] = ()) -> None:
        """`hidden` files and folders are taken not to exist."""
        super().__init__()
        self._hidden = hidden
        self.contents: dict[str, bytes] = {}

    def read(self, path: str) -> bytes:
        if path not in self.contents:
            if self._hides(path):
                raise Unreadable("git does not track it, so it is no part of the commit")
            self.contents[path] = super().read(path)
        return self.contents[path]

    def list(self, folder: str) -> dict[str, str]:
        entries = super().list(folder)
        if not self._hidden:
            return entries
        prefix = os.path.join(folder, "")
        return {name: kind for name, kind in entries.items() if prefix + name not in self._hidden}

    def kind(self, path: str) -> str:
        return MISSING if self._hides(path) else super().kind(path)

    def _hides(self, path: str) -> bool:
        return bool(self._hidden) and any(each in self._hidden for each in ancestors(path))
