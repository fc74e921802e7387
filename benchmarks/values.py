"""Scores what scans predict from real values files against Helm's render of them.

usage: python benchmarks/values.py VALUES CHARTS [-v]
VALUES holds CHART@VERSION/*.yaml, and CHARTS is a folder as for tools/refresh_catalogue.py. Only learned charts count.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))

from catalogue import entries
from refresh_catalogue import releases_of, with_dependencies

from opvitals.config import Config
from opvitals.helm.run import HelmFailure
from opvitals.learn import comparison
from opvitals.learn.comparison import UNKNOWN, Inventory
from opvitals.learn.lab.changes import as_values, leaves
from opvitals.learn.lab.whole import Whole
from opvitals.rules.load import load_pack
from opvitals.syntax import datafile

# The others are worked out from these, and would count twice.
FACTS = re.compile(
    r"replicas|version|(requests|limits)\.(cpu|memory)|election\.(enabled|lease|renew|retry)"
    r"|(liveness|readiness|startup)\.(present|timeout|period|failures|delay)"
)


def verdicts(ours: Inventory, truth: Inventory, default: Inventory) -> Iterator[tuple[str, bool, str]]:
    """For each fact that the render settles: right, unknown or wrong; whether the file changed it; and what it is."""
    for name in sorted(ours.keys() | truth.keys() | default.keys()):
        is_changed = (name in truth) != (name in default)
        yield "right" if (name in ours) == (name in truth) else "wrong", is_changed, f"{name}: runs: {name in truth}"
        for fact, value in truth.get(name, {}).items() if name in ours else ():
            if FACTS.fullmatch(fact) and value != UNKNOWN:
                said = ours[name].get(fact, UNKNOWN)
                verdict = "right" if said == value else "unknown" if said == UNKNOWN else "wrong"
                is_changed = name in default and default[name].get(fact) != value
                yield verdict, is_changed, f"{name}: {fact}: {said}, rendered {value}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("values", type=Path)
    parser.add_argument("charts", type=Path)
    parser.add_argument("-v", "--verbose", action="store_true", help="list each fact that is not right")
    parser.add_argument("--at-newest", action="store_true", help="take every file for the newest learned release")
    arguments = parser.parse_args()
    pack, listed = load_pack(Config(), []), {entry.chart: entry for entry in entries.load()}
    files, every, changed, charts = Counter(), Counter(), Counter(), set()
    for folder in sorted(arguments.values.glob("*@*")):
        name, _, number = folder.name.partition("@")
        known, paths = pack.catalogue.chart(name), sorted(folder.glob("*.yaml"))
        number = str(known.newest) if known and arguments.at_newest else number
        release = next((each for each in releases_of(name, arguments.charts) if each.version == number), None)
        if not known or not known.releases or not known.at(None).templates:
            files["of a chart without learned workloads"] += len(paths)
            continue
        if not release or number not in map(str, known.releases):
            files["of a release that is not in the catalogue"] += len(paths)
            continue
        chart, _ = with_dependencies(release.files(), listed[name], arguments.charts)
        whole = Whole(chart, listed[name].values)
        default = comparison.rendered(whole.default_render, pack)
        for path in paths:
            given = dict(leaves(datafile.read(str(path)).data))
            values = {key: value for key, value in whole.base.items() if key not in given} | given
            try:
                truth = comparison.rendered(whole.render(values), pack)
            except HelmFailure:
                files["refused by Helm"] += 1
                continue
            files["scored"] += 1
            charts.add(name)
            ours = comparison.predicted(chart, as_values(values), pack)
            for verdict, is_changed, what in verdicts(ours, truth, default):
                every[verdict] += 1
                changed[verdict] += is_changed
                if arguments.verbose and verdict != "right":
                    print(f"{verdict}{' changed' if is_changed else ''} {folder.name}/{path.name}: {what}")
    print(f"Files: {', '.join(f'{count} {what}' for what, count in files.most_common())}; {len(charts)} charts scored")
    print("| Facts | Count | Right | Unknown | Wrong |\n|---|---|---|---|---|")
    for title, counts in (("All", every), ("Changed by the file", changed)):
        shares = [f"{counts[each]:,} ({counts[each] / counts.total():.1%})" for each in ("right", "unknown")]
        print(f"| {title} | {counts.total():,} | {' | '.join(shares)} | {counts['wrong']} |")


if __name__ == "__main__":
    main()
