"""Remembers the documents of files by their content, so that an unchanged file is not parsed again.

Only parsing is spared. Every later stage runs as it would without this, so nothing here can go stale.
"""

import json
import os
from hashlib import sha256

from ..files.cache import CacheFile
from ..files.decode import decode
from ..files.tree import Disk
from .builder import Parser
from .document import Document, Source
from .file import File

# Parsing less than this takes about as long as writing the cache.
_WORTH_SAVING = 100_000
_decode_json = json.JSONDecoder().raw_decode


class Memory:
    def __init__(self, cache: CacheFile | None = None) -> None:
        """Without a `cache`, it lasts for this process."""
        self._cache = cache
        self._stored = _entries(cache.read()) if cache else {}
        self._used: dict[str, str] = {}
        self._new_bytes = 0

    def recall(self, path: str, data: bytes) -> File | None:
        key = sha256(data).hexdigest()
        if not (entry := self._stored.get(key)):
            return None
        source = Source(path, *decode(data))
        documents: list[Document] = []
        try:
            for start, end, content, is_abridged, helm_source in _decode_json(entry)[0]:
                document = Document(source, len(documents), start, end, content)
                document.is_abridged, document.helm_source = is_abridged, helm_source
                documents.append(document)
        except (ValueError, TypeError, RecursionError):
            return None
        self._used[key] = entry
        return File(source, documents, source.errors)

    def keep(self, data: bytes, file: File) -> None:
        """Only YAML with nothing unusual about it is kept, and no Secret."""
        is_whole = file.documents and not (file.errors or file.skipped or file.templated)
        if not is_whole or file.source.clean != file.source.text:
            return
        if any(each.is_json or each.duplicates or _is_secret(each) for each in file.documents):
            return
        rows = [(each.start, each.end, each.data, each.is_abridged, each.helm_source) for each in file.documents]
        key = sha256(data).hexdigest()
        self._stored[key] = self._used[key] = json.dumps(rows, separators=(",", ":"))
        self._new_bytes += len(data)

    def save(self) -> None:
        if self._cache and self._new_bytes >= _WORTH_SAVING:
            lines = [_parser_version(), *(text for entry in self._used.items() for text in entry)]
            self._cache.write("\n".join(lines).encode())
            self._new_bytes = 0


def _is_secret(document: Document) -> bool:
    return isinstance(document.data, dict) and document.data.get("kind") in ("Secret", "List")


def _entries(data: bytes) -> dict[str, str]:
    version, *lines = data.decode(errors="replace").split("\n")
    return dict(zip(lines[::2], lines[1::2], strict=False)) if lines and version == _parser_version() else {}


def _parser_version() -> str:
    """A hash of the code that parses, so that no other version's results are used."""
    disk, package = Disk(), os.path.dirname(os.path.dirname(__file__))
    digest = sha256(Parser.__name__.encode())
    for folder in (os.path.join(package, "files"), os.path.join(package, "syntax")):
        for name in disk.list(folder):
            if name.endswith(".py"):
                digest.update(disk.read(os.path.join(folder, name)))
    return digest.hexdigest()
