"""From the paths on the command line to the files that a scan reads, and those that it reports on."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..config import Config
from ..errors import UserError
from ..files.paths import is_within, relative_to, shown
from ..files.tree import FOLDER
from ..namedtuples import NamedTuple
from ..syntax.file import READ_ON_DEMAND
from ..syntax.workspace import Workspace
from .kustomize.build import file_in

if TYPE_CHECKING:
    from ..observed.records import Cluster


class RenderedChart(NamedTuple):
    name: str
    version: str
    subcharts: tuple[str, ...]
    """The keys that its values are under."""


class Request(NamedTuple):
    """All paths are absolute."""

    paths: tuple[str, ...]
    chart: str = ""
    values: tuple[str, ...] = ()
    installed: tuple[str, ...] = ()
    context: str = ""
    piped: tuple[str, bytes] | None = None
    """The name to report standard input under, and its content."""
    reports_context: bool = False
    """Whether the files of the context are reported on too."""
    rendered: tuple[RenderedChart, ...] = ()
    """The charts that the values are for, where an earlier scan of a render has told them."""
    render: bool = False
    """Whether Helm is run on the charts that are on disk."""
    observed: "tuple[Cluster, ...]" = ()
    """The exports of --observed, already read, since a command may scan many times."""

    @property
    def bounds(self) -> list[str]:
        """Everything that the scan was pointed at."""
        others = [self.context, os.getcwd() if self.piped else ""]
        return [*self.paths, *self.values, *self.installed, *filter(None, others)]

    def covers(self, path: str) -> bool:
        """Whether findings in this file, if it still exists, are reported."""
        if self.piped and path == self.piped[0]:
            return True
        return any(is_within(path, each) for each in (*self.paths, *self.values))


class Selection(NamedTuple):
    read: list[str]
    """The files at which the scan starts. With a context they are the same whichever are reported."""
    reported: dict[str, None]
    """In order."""
    given: set[str]
    """The files of the PATHs, to which --chart applies."""
    alone: set[str]
    """Named one by one, and not found in a folder, so the user expects each to be judged."""
    exports: set[str]
    links_out: list[str]
    is_narrowed: bool = False
    """Whether fewer files are reported on than the request names."""

    def narrowed_to(self, paths: list[str]) -> "Selection":
        return self._replace(reported={path: None for path in paths if path in self.reported}, is_narrowed=True)

    def involves(self, files: frozenset[str]) -> bool:
        return not self.reported.keys().isdisjoint(files)


def select(request: Request, workspace: Workspace, config: Config) -> Selection:
    given: dict[str, None] = {}
    named, links_out = [], []
    observed = {path for cluster in request.observed for path in cluster.paths}

    def is_wanted(path: str) -> bool:
        return path not in observed and not config.excludes(path)

    for path in request.paths:
        if workspace.tree.kind(path) == FOLDER:
            walk = workspace.walker.walk(path)
            given |= dict.fromkeys(file for file in walk.files if is_wanted(file))
            links_out += [link for link in walk.links_out if not config.excludes(link)]
        elif is_wanted(path):
            given[path] = None
            named.append(path)
    if request.piped:
        if request.piped[0] in given:
            raise UserError(f"--stdin-name {shown(request.piped[0])} is also an input; give the pipe another name")
        workspace.add_piped(*request.piped)
        given[request.piped[0]] = None
        named.append(request.piped[0])
    given |= dict.fromkeys(request.values)
    context = _context(request.context, workspace, is_wanted) if request.context else {}
    alone = [path for path in (*named, *request.values) if path not in context or request.chart]
    # A context holds the chart, but not its helpers, which are no YAML files.
    alone = [path for path in alone if not (context and workspace.chart_of_template(path))]
    # Nor does it hold Terraform's templates and scripts, which are only read for the sake of other files.
    unread = {path for path in alone if context and path.endswith(READ_ON_DEMAND) and path not in request.values}
    alone = [path for path in alone if path not in unread]
    exports = [*request.installed, *config.exports]
    charts = _charts_around(alone, workspace) if request.render else []
    read = dict.fromkeys([*context, *given, *_kustomizations_beside(alone, workspace), *charts, *exports])
    reported = context | given if request.reports_context else given
    return Selection(
        [path for path in read if path not in unread], reported, set(given), set(alone), set(exports), links_out
    )


def _context(folder: str, workspace: Workspace, is_wanted: Callable[[str], bool]) -> dict[str, None]:
    if workspace.tree.kind(folder) != FOLDER:
        raise UserError(f"--context {shown(folder)} is not a folder")
    return dict.fromkeys(filter(is_wanted, workspace.walker.walk(folder).files))


def _charts_around(paths: list[str], workspace: Workspace) -> list[str]:
    """A template that is named by itself is rendered with the rest of its chart."""
    folders = filter(None, map(workspace.chart_of_template, paths))
    return [os.path.join(folder, "Chart.yaml") for folder in folders if workspace.bounds.contains(folder)]


def _kustomizations_beside(paths: list[str], workspace: Workspace) -> list[str]:
    """A file that is named by itself may be a patch, which only its kustomization can tell."""
    found = []
    for path in paths:
        own = os.path.dirname(path)
        for folder in (own, os.path.dirname(own)):
            candidate = file_in(folder, workspace) if workspace.bounds.contains(folder) else None
            if candidate and relative_to(path, folder) in workspace.file(candidate).source.text:
                found.append(candidate)
    return found
