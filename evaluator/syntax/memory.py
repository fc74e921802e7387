"""Remembers the documents of files by their content, so that an unchanged file is not parsed again.

Only parsing is spared. Every later stage runs as it would without this, so nothing here can go stale.
"""

import marshal
import os
import sys

from ..files.cache import CacheFile
from ..files.decode import decode
from ..files.tree import Disk
from . import datafile
from .builder import Parser, build
from .document import Document, Source
from .file import File, is_foreign_json

try:
    # hashlib would give this very function, but only after loading OpenSSL.
    from _blake2 import blake2b
except ImportError:
    from hashlib import blake2b

# Parsing less than this takes about as long as writing the cache.
_WORTH_SAVING = 100_000


class Memory:
    def __init__(self, cache: CacheFile | None = None) -> None:
        """Without a `cache`, it lasts for this process."""
        self._cache = cache
        self._stored = _entries(cache.read()) if cache else {}
        self._used: dict[bytes, bytes] = {}
        self._new_bytes = 0

    def is_foreign_json(self, path: str, data: bytes) -> bool:
        """A method, so that a subclass can remember the answer."""
        return is_foreign_json(path, data)

    def recall(self, path: str, data: bytes) -> File | None:
        key = _key_of(data)
        if not (entry := self._stored.get(key)):
            return None
        source = Source(path, *decode(data))
        documents: list[Document] = []
        for start, end, content, is_abridged, helm_source in marshal.loads(entry):
            content = build(source.clean[start:end]).data if content is None else content
            document = Document(source, len(documents), start, end, content)
            document.is_abridged, document.helm_source = is_abridged, helm_source
            documents.append(document)
        self._used[key] = entry
        return File(source, documents, source.errors)

    def keep(self, data: bytes, file: File) -> None:
        """Only YAML with nothing unusual about it is kept."""
        is_whole = file.documents and not (file.errors or file.skipped or file.templated)
        if not is_whole or file.source.clean != file.source.text:
            return
        if any(each.is_json or each.duplicates for each in file.documents):
            return
        rows = [(each.start, each.end, _kept(each), each.is_abridged, each.helm_source) for each in file.documents]
        key = _key_of(data)
        self._stored[key] = self._used[key] = marshal.dumps(rows)
        self._new_bytes += len(data)

    def policy(self, path: str, before: bytes) -> Document:
        """As `datafile.read` gives a built-in file."""
        data = Disk().read(path).partition(before)[0]
        if file := self.recall(path, data):
            return file.documents[0]
        document = datafile.read(path, before=before)
        self.keep(data, File(document.source, [document], []))
        return document

    def save(self) -> None:
        if self._cache and self._new_bytes >= _WORTH_SAVING:
            self._cache.write(_parser_version() + marshal.dumps(self._used))
            self._new_bytes = 0


def _key_of(data: bytes) -> bytes:
    return blake2b(data, digest_size=32).digest()


def _kept(document: Document) -> object:
    """A Secret is never written to the cache, so it is parsed each time."""
    is_secret = isinstance(document.data, dict) and document.data.get("kind") in ("Secret", "SecretList", "List")
    return None if is_secret else document.data


def _entries(data: memoryview) -> dict[bytes, bytes]:
    """Like Python's own bytecode files, the cache is the user's, and is trusted once its checksum and version fit."""
    if not data or data[: len(version := _parser_version())] != version:
        return {}
    entries: dict[bytes, bytes] = marshal.loads(data[len(version) :])
    return entries


def _parser_version() -> bytes:
    """A hash of the code that parses, so that no other version's results are used."""
    disk, package = Disk(), os.path.dirname(os.path.dirname(__file__))
    digest = blake2b(f"{Parser.__name__} {sys.version}".encode())
    for folder in (os.path.join(package, "files"), os.path.join(package, "syntax")):
        for name in disk.list(folder):
            if name.endswith(".py"):
                digest.update(disk.read(os.path.join(folder, name)))
    return digest.digest()
