"""opvitals learn"""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from itertools import groupby, pairwise
from typing import Any

from ..errors import Unreadable, UserError
from ..files.bounds import Bounds
from ..files.paths import shown
from ..files.tree import FOLDER, MISSING, Disk, repository_root
from ..files.writing import write_beneath
from ..helm.package import from_archive, from_folder
from ..helm.run import HelmFailure, HelmUnavailable, require_helm
from ..knowledge import learned
from ..knowledge.catalogue import Catalogue
from ..knowledge.fingerprints import table_path
from ..learn import comparison, tagged
from ..learn.lab.changes import as_values, merged
from ..learn.lab.chart import Chart
from ..learn.lab.whole import Whole
from ..learn.layout import Layout
from ..learn.memo import Memo
from ..learn.record import LeaseRecord, Record
from ..learn.release import Learner
from ..learn.summary import summary
from ..namedtuples import NamedTuple
from ..report.style import count, printable
from ..rules.evaluation import listed
from ..rules.load import Pack, own_folder
from ..syntax import datafile
from .job import pack_for
from .progress import progress_line


class _Given(NamedTuple):
    chart: Chart
    path: str

    @property
    def origin(self) -> str:
        name = os.path.basename(self.path)
        return f"package {name}" if name.endswith(".tgz") else "a folder"


def run(arguments: Namespace) -> int:
    if arguments.fingerprints:
        return _fingerprint(os.path.abspath(arguments.fingerprints), arguments.charts)
    values = _values(arguments.values)
    given = sorted(map(_read, dict.fromkeys(map(os.path.abspath, arguments.charts))), key=_order)
    for first, second in pairwise(given):
        if _order(first) == _order(second):
            twins = f"{shown(first.path)} and {shown(second.path)}"
            raise UserError(f"{twins} are both {first.chart.name} {first.chart.version}; give one of them")
    try:
        require_helm()
    except HelmUnavailable as failure:
        raise UserError(str(failure)) from None
    if arguments.compare:
        return max(_compare(each, values, pack_for(arguments)) for each in given)
    top = repository_root(Disk(), os.getcwd()) or os.getcwd()
    folder = os.path.abspath(arguments.output or own_folder() or os.path.join(top, learned.OWN_FOLDER))
    results = [_learn(list(releases), values, folder) for _, releases in groupby(given, lambda each: each.chart.name)]
    if any(results) and os.path.basename(folder) != learned.OWN_FOLDER:
        print(f"Scan with --policies {shown(folder)}, or list it under `policies` in .opvitals.yaml.")
    return 0 if all(results) else 2


def _order(given: _Given) -> tuple[str, tuple[int, ...]]:
    return given.chart.name, given.chart.version


def _values(paths: list[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for path in paths:
        document = datafile.read(os.path.abspath(path))
        if not isinstance(document.data, dict):
            datafile.fail(document, (), "values must be a map")
        values = merged(values, document.data)
    return values


def _read(path: str) -> _Given:
    disk = Disk()
    try:
        if disk.kind(path) != FOLDER:
            return _Given(Chart(from_archive(disk.read(path))), path)
        if "Chart.yaml" not in disk.list(path):
            raise Unreadable("it has no Chart.yaml, so it is not a chart")
        return _Given(Chart(from_folder(disk, path, Bounds(disk, [path]).contains)), path)
    except Unreadable as error:
        is_remote = disk.kind(path) == MISSING
        hint = "; give a chart's folder or its .tgz, which `helm pull` downloads" if is_remote else ""
        raise UserError(f"{shown(path)}: {error.cause}{hint}") from None


def _learn(releases: list[_Given], values: dict[str, Any], folder: str) -> bool:
    """Whether all of them could be learned. Those that could are kept."""
    name, catalogue = releases[0].chart.name, Catalogue()
    kinds = (learned.CHARTS, learned.HISTORIES, learned.LEASES)
    chart_path, history_path, lease_path = (os.path.join(folder, kind, f"{name}.json") for kind in kinds)
    record = Record({"chart": name, "title": name})
    if datafile.exists(chart_path):
        record.resume(learned.read_own(chart_path), _learned_before(history_path))
    leases = LeaseRecord(name, _learned_before(lease_path))
    learner, layouts = Learner(name, values, Memo()), []
    for index, given in enumerate(releases, 1):
        label = f"{name} {given.chart.version}"
        print(f"Learning {label}{f' ({index} of {len(releases)})' if releases[1:] else ''}", file=sys.stderr)
        try:
            with progress_line() as progress:
                lesson = learner.learn(given.chart, given.origin, _is_complete(given), _steps_of(label, progress))
        except HelmFailure as failure:
            print(printable(f"opvitals: {shown(given.path)}: {failure}"), file=sys.stderr)
            continue
        layouts.append(Layout(lesson, name, catalogue, insists=True))
        record.add(layouts[-1])
        leases.releases[lesson.version] = lesson.leases
    if layouts:
        files = {chart_path: record.chart_file(), history_path: record.history_file()}
        if any(leases.releases.values()):
            files[lease_path] = leases.file()
        for path, content in files.items():
            write_beneath(path, content)
        print("\n".join(map(printable, summary(layouts))))
        print(f"Wrote {listed(list(map(shown, files)))}. Commit them; scans then need neither the chart nor Helm.")
    return len(layouts) == len(releases)


def _learned_before(path: str) -> dict[str, Any]:
    return learned.read_own(path) if datafile.exists(path) else {}


def _compare(given: _Given, values: dict[str, Any], pack: Pack) -> int:
    if not pack.catalogue.chart(given.chart.name):
        raise UserError(f"the chart {given.chart.name} is not known, so there is nothing to compare; learn it first")
    try:
        whole = Whole(given.chart, values)
        truth = comparison.rendered(whole.default_render, pack)
    except HelmFailure as failure:
        raise UserError(f"{shown(given.path)}: {failure}") from None
    ours = comparison.predicted(given.chart, as_values(whole.base), pack)
    found = comparison.differences(ours, truth)
    counts = f"{count(len(ours), 'controller')}, {count(len(found), 'difference')}"
    print(*map(printable, found), f"{given.chart.name} {given.chart.version}: {counts}", sep="\n")
    return int(bool(found))


def _fingerprint(path: str, checkouts: list[str]) -> int:
    document = datafile.read(path, "profile")
    if "upstream" not in document.data.get("crds", {}):
        datafile.fail(document, ("crds",), "it needs crds.upstream, which says where the CRD files are")
    if len(checkouts) > 1:
        raise UserError("--fingerprints takes one checkout")
    crds = document.data["crds"]
    upstream = crds["upstream"]
    for channel, paths in {"": upstream["paths"], **upstream.get("channels", {})}.items():
        of_channel = crds | {"upstream": upstream | {"paths": paths}}
        releases, runs = tagged.table(checkouts[0], of_channel, partial(print, file=sys.stderr))
        if not releases:
            raise UserError(f"no release tag of {checkouts[0]} has CRDs; the table was left as it is")
        target = table_path(path, channel)
        write_beneath(target, tagged.table_file(releases, runs))
        print(f"{shown(target)}: {count(len(runs), 'CRD')} over {count(len(releases), 'release')}, to {releases[-1]}")
    return 0


def _steps_of(label: str, progress: Callable[[str], None]) -> Callable[[str], None]:
    return lambda step: progress(printable(f"{label}: {step}"))


def _is_complete(given: _Given) -> bool:
    """A folder with a placeholder for a version is upstream's source, to which a release may add templates."""
    return given.origin != "a folder" or not (given.chart.missing or given.chart.has_placeholder_version)
