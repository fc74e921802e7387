"""Learns the charts of policies/catalogue.yaml from a folder of clones or packages, and writes policies/charts.

usage: python tools/refresh_catalogue.py FOLDER [CHART...] [--jobs N] [--cache DIR] [--newest N] [--older] [--leases]
FOLDER holds clones named OWNER+NAME and packages named CHART-VERSION.tgz. Results are kept in the cache, so a run that
was stopped goes on where it was. Releases that FOLDER lacks stay as they were learned before.
"""

import argparse
import gc
import json
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import generate_index
from catalogue import entries
from catalogue.entries import Entry
from catalogue.releases import Release, releases

from opvitals import helm, learn
from opvitals.errors import Unreadable
from opvitals.files.writing import write_beneath
from opvitals.helm.package import Files
from opvitals.helm.run import HelmFailure
from opvitals.knowledge import learned
from opvitals.knowledge.catalogue import Catalogue
from opvitals.knowledge.versions import in_range, version
from opvitals.learn.lab.chart import Chart
from opvitals.learn.layout import Layout
from opvitals.learn.memo import Memo
from opvitals.learn.record import LeaseRecord, Record
from opvitals.learn.release import Learner, Lesson
from opvitals.learn.workloads.study import UNKNOWN
from opvitals.syntax.datafile import BUILT_IN


class DiskMemo(Memo):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder

    def fetch(self, key: str, compute: Callable[[], Any]) -> Any:
        path = self._folder / key[:2] / key
        if not path.exists():
            write_beneath(str(path), json.dumps(compute()).encode())
        return json.loads(path.read_bytes())


def default_cache() -> Path:
    """What another version of the learner found is not used."""
    paths = (path for part in (helm, learn) for path in Path(part.__file__).parent.rglob("*.py"))
    sources = b"".join(path.read_bytes() for path in sorted(paths))
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return home / "opvitals" / f"catalogue-{sha256(sources).hexdigest()[:8]}"


@cache
def releases_of(chart: str, folder: Path) -> list[Release]:
    return [release for entry in entries.load() if entry.chart == chart for release in releases(entry, folder)]


def with_dependencies(files: Files, entry: Entry, folder: Path) -> tuple[Chart, list[str]]:
    """A copy from git lacks them, but those that are in the catalogue can be put in. Also gives the stand-ins."""
    chart, stand_ins = Chart(files), []
    for route, missing in chart.missing.items():
        if len(route) == 1 and _is_ours(missing.name, missing.repository):
            there = releases_of(missing.name, folder)
            fitting = [each for each in there if in_range(version(each.version), missing.version)]
            if not fitting:
                fitting = [each for each in there if each.version == entry.stand_ins.get(missing.name)]
                stand_ins += [f"{missing.name} {each.version}" for each in fitting]
            inner = fitting[-1].files() if fitting else {}
            files = files | {f"charts/{missing.name}/{path}": content for path, content in inner.items()}
    return Chart(files) if len(files) > len(chart.files) else chart, stand_ins


def with_stand_ins(lesson: Lesson, stand_ins: list[str]) -> Lesson:
    """A stand-in has the tags of another version."""
    workloads = [each | {"tag": UNKNOWN} if "isBundled" in each else each for each in lesson.workloads]
    return lesson._replace(workloads=workloads, origin=f"{lesson.origin}, with {' and '.join(stand_ins)} standing in")


@cache
def _is_ours(chart: str, repository: str) -> bool:
    address = repository.partition("://")[2].rstrip("/").lower()
    return any(entry.chart == chart and address in entry.publishers for entry in entries.load())


def _path(folder: str, entry: Entry) -> str:
    return os.path.join(BUILT_IN, folder, f"{entry.chart}.json")


def _learned_so_far(entry: Entry) -> tuple[Record, LeaseRecord]:
    chart, history, leases = (_path(folder, entry) for folder in (learned.CHARTS, learned.HISTORIES, learned.LEASES))
    about = {"chart": entry.chart, "product": entry.product, "title": entry.title}
    record = Record(about | {"publishers": list(entry.publishers), "aliases": list(entry.aliases)})
    if os.path.exists(chart):
        record.resume(learned.read_own(chart), learned.read_own(history))
    return record, LeaseRecord(entry.chart, learned.read_own(leases) if os.path.exists(leases) else {})


def refresh(entry: Entry, arguments: argparse.Namespace) -> str:
    # What a release leaves behind holds no cycles, and looking for them would be a third of the time.
    gc.set_threshold(100_000)
    start, catalogue = time.monotonic(), Catalogue()
    record, leases = _learned_so_far(entry)
    # A profile that describes its chart in full needs only the history.
    is_described = any(not chart.releases for chart in catalogue.charts(entry.chart))
    learner, failures = Learner(entry.product, entry.values, DiskMemo(arguments.cache), is_described), []
    found = releases(entry, arguments.folder)[-arguments.newest :]
    if arguments.older and record:
        # The oldest is learned again, since its news are what it changes from the one before.
        found = [release for release in found if version(release.version) <= record.oldest]
    for release in found:
        try:
            chart, stand_ins = with_dependencies(release.files(), entry, arguments.folder)
            if chart.version != version(release.version):
                raise Unreadable(f"its Chart.yaml says {chart.version}")
            if arguments.leases:
                leases.releases[chart.version] = learner.leases(chart)
                continue
            lesson = learner.learn(chart, release.origin, is_complete=release.is_package)
        except (HelmFailure, Unreadable) as failure:
            failures.append(f"\n  {release.version}: {str(failure)[:300]}")
            continue
        lesson = with_stand_ins(lesson, stand_ins) if stand_ins else lesson
        record.add(Layout(lesson, entry.title, catalogue, insists=False))
        leases.releases[lesson.version] = lesson.leases
    if any(leases.releases.values()):
        write_beneath(_path(learned.LEASES, entry), leases.file())
    if record and not arguments.leases:
        write_beneath(_path(learned.CHARTS, entry), record.chart_file())
        write_beneath(_path(learned.HISTORIES, entry), record.history_file())
    learnt = f"{len(found) - len(failures)} of {len(found)} releases"
    return f"{entry.chart}: {learnt} in {time.monotonic() - start:.0f} s{''.join(failures[-3:])}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("charts", nargs="*", help="default: all")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--cache", type=Path, default=default_cache())
    parser.add_argument("--newest", type=int, default=0, metavar="N", help="only the last N releases of each chart")
    parser.add_argument("--older", action="store_true", help="only the releases before those that are learned")
    parser.add_argument("--leases", action="store_true", help="only policies/leases, which is much quicker")
    arguments = parser.parse_intermixed_args()
    listed = {entry.chart: entry for entry in entries.load()}
    if unknown := set(arguments.charts) - listed.keys():
        sys.exit(f"not in policies/catalogue.yaml: {', '.join(sorted(unknown))}")
    wanted = [listed[name] for name in arguments.charts or listed]
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for line in pool.map(partial(refresh, arguments=arguments), wanted):
            print(line, flush=True)
    generate_index.main()


if __name__ == "__main__":
    main()
