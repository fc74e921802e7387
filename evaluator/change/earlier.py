"""What the old revision is scanned with, so that it shows what today's request would have shown then."""

import os

from ..config import FILE_NAME, Config
from ..errors import UserError
from ..files.revision import Revision
from ..files.tree import FILE, MISSING, text_of
from ..sources.request import Request
from ..syntax import datafile
from .records import Change

_LAYOUT = ("exclude", "charts", "valuesLayers", "clusters")
"""The keys of the configuration that name files, and so move with them."""


def request_then(request: Request, revision: Revision, root: str) -> Request:
    def then(paths: tuple[str, ...]) -> tuple[str, ...]:
        named = (revision.former_path(path) or path for path in paths)
        return tuple(path for path in named if revision.kind(path) != MISSING)

    earlier = request._replace(paths=then(request.paths), values=then(request.values))
    if request.context:
        context = request.context if revision.kind(request.context) != MISSING else root
        return earlier._replace(context=context, reports_context=True)
    # A PATH that is new may have been moved or copied from anywhere.
    if len(earlier.paths) < len(request.paths) and not request.chart and not request.values:
        return earlier._replace(paths=(root,))
    return earlier


def config_then(config: Config, revision: Revision) -> Config:
    """Today's rules judge both sides. Only where things lie is taken from the old file, if that can be read."""
    path = config.document.source.path or os.path.join(config.folder, FILE_NAME)
    if revision.kind(path) != FILE or not revision.differs(path) or not text_of(revision, path).strip():
        return config
    try:
        document = datafile.read(path, "config", tree=revision)
    except UserError:
        return config
    layout = {key: value for key, value in document.data.items() if key in _LAYOUT}
    document.data = config.data | layout
    earlier = Config(document)
    earlier.exports = config.exports
    return earlier


def within(request: Request, change: Change) -> Change:
    """Leaves out what seems to be gone only because more of the old revision was scanned."""

    def is_ours(files: frozenset[str]) -> bool:
        return any(map(request.covers, files))

    return change._replace(
        controllers=[
            each for each in change.controllers if each.after or (each.before and is_ours(each.before.subject.files))
        ],
        releases=[
            each for each in change.releases if each.after or (each.before and is_ours(each.before.release.files))
        ],
        cured=[each for each in change.cured if is_ours(each.subject.files | {each.location.path})],
    )
