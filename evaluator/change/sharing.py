"""A file that is the same in both revisions is parsed once."""

from ..files.cache import CacheFile
from ..syntax.file import File
from ..syntax.memory import Memory


class SharedMemory(Memory):
    def __init__(self, cache: CacheFile | None) -> None:
        super().__init__(cache)
        self._files: dict[str, tuple[bytes, File]] = {}
        self._foreign: dict[str, bytes] = {}

    def is_foreign_json(self, path: str, data: bytes) -> bool:
        if self._foreign.get(path) != data and super().is_foreign_json(path, data):
            self._foreign[path] = data
        return self._foreign.get(path) == data

    def recall(self, path: str, data: bytes) -> File | None:
        if path in self._files and self._files[path][0] == data:
            return self._files[path][1]
        file = super().recall(path, data)
        if file:
            self._files.setdefault(path, (data, file))
        return file

    def keep(self, data: bytes, file: File) -> None:
        super().keep(data, file)
        self._files.setdefault(file.source.path, (data, file))
