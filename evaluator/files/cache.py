"""One file for each repository in the user's cache folder. Any trouble with it only costs time."""

import contextlib
import os
import time
import zlib

from ..errors import Unreadable
from .paths import is_within
from .tree import Disk

_KEPT_FOR = 30 * 24 * 3600
_CHECKSUM_BYTES = 9


class CacheFile:
    def __init__(self, repository: str) -> None:
        self._disk = Disk()
        home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
        self._folder = os.path.join(home, "opvitals")
        self._path = os.path.join(self._folder, f"{zlib.crc32(os.fsencode(repository)):08x}.documents")
        is_in_repository = is_within(self._disk.resolve(self._folder), self._disk.resolve(repository))
        self.is_usable = os.path.isabs(home) and not is_in_repository and not os.environ.get("OPVITALS_NO_CACHE")

    def read(self) -> memoryview:
        """Empty if the file is missing or damaged."""
        try:
            whole = memoryview(self._disk.read(self._path))
        except Unreadable:
            whole = memoryview(b"")
        checksum, data = whole[:_CHECKSUM_BYTES], whole[_CHECKSUM_BYTES:]
        return data if checksum == _checksum(data) else data[:0]

    def write(self, data: bytes) -> None:
        temporary = f"{self._path}.{os.getpid()}"
        with contextlib.suppress(OSError):
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            with open(temporary, "wb") as file:
                file.writelines((_checksum(data), data))
            os.replace(temporary, self._path)
            self._remove_old_files()

    def _remove_old_files(self) -> None:
        with os.scandir(self._folder) as entries:
            for entry in entries:
                if ".documents" in entry.name and entry.stat().st_mtime < time.time() - _KEPT_FOR:
                    os.unlink(entry.path)


def _checksum(data: bytes | memoryview) -> bytes:
    return b"%08x\n" % zlib.crc32(data)
