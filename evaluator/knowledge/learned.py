"""The files that `opvitals learn` writes. docs/learning.md describes them."""

import json
import os
from zlib import crc32

from ..errors import Unreadable, UserError
from ..files.bounds import leaves_its_repository
from ..files.paths import shown
from ..files.tree import FILE, Disk, entries_of
from ..syntax.datafile import BUILT_IN
from .versioned import Spec

FORMAT = 1
OWN_FOLDER = ".opvitals"
CHARTS = "charts"
HISTORIES = "releases"
LEASES = "leases"
FOLDER = "(folder)"
"""The key under which a loaded chart of the user's holds the folder that it is from."""


def sealed(data: Spec) -> Spec:
    """The checksum spares each scan a check of every key, and survives a formatter."""
    return {"version": FORMAT, "checksum": _checksum(data), **data}


def _checksum(data: Spec) -> str:
    content = {key: value for key, value in data.items() if key not in ("version", "checksum")}
    return f"{crc32(json.dumps(content, sort_keys=True).encode()):08x}"


def files_in(folder: str) -> list[str]:
    charts = os.path.join(folder, CHARTS)
    return [os.path.join(charts, name) for name in entries_of(Disk(), charts) if name.endswith(".json")]


def charts_in(folder: str) -> list[Spec]:
    return [read_own(path) | {FOLDER: folder} for path in files_in(folder)]


def table_in(folder: str, kind: str, chart: str) -> Spec:
    """`kind` is HISTORIES or LEASES. Empty if that was not learned."""
    path = os.path.join(folder or BUILT_IN, kind, f"{chart}.json")
    if Disk().kind(path) != FILE:
        return {}
    return json.loads(Disk().read(path)) if path.startswith(BUILT_IN) else read_own(path)


def read_own(path: str) -> Spec:
    again = "delete it and run `opvitals learn` again"
    try:
        if leaves_its_repository(Disk(), path):
            raise Unreadable("it links to a file outside the repository, which was not read")
        data = json.loads(Disk().read(path))
    except Unreadable as error:
        raise UserError(f"{shown(path)}: {error.cause}") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{shown(path)}:{getattr(error, 'lineno', 1)}: it is not valid JSON; {again}") from None
    if not isinstance(data, dict) or "checksum" not in data:
        raise UserError(f"{shown(path)}:1: it was not written by `opvitals learn`")
    if data.get("version") != FORMAT:
        raise UserError(f"{shown(path)}:1: its format is newer than this opvitals; upgrade, or {again}")
    if data["checksum"] != _checksum(data):
        raise UserError(f"{shown(path)}:1: it was edited or merged after it was learned; {again}")
    return data
