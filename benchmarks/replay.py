"""Replays a repository's commits through `scan --since`, and prints each one that would have been blocked.

usage: python benchmarks/replay.py REPOSITORY [--start COMMIT] [--commits N]
It goes back along the first parents, in a scratch clone, until N commits have touched a controller. One does if it
adds, edits or deletes a file that a controller is made from. The last line says where to go on from.
"""

import argparse
import gc
import os
import subprocess
import tempfile
from collections import Counter

from opvitals.cli.arguments import parse
from opvitals.cli.job import Job
from opvitals.cli.since import change_since
from opvitals.files.paths import shown
from opvitals.scan import Result
from opvitals.sources.collect import SUFFIXES

BULKY = ("png", "jpg", "gif", "svg", "pdf", "mp4", "cdx.json")
"""Pictures and bills of materials. They deploy nothing, and a mirror may lack them."""


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], text=True, errors="replace").strip()


def files_of_controllers(result: Result) -> set[str]:
    return {shown(path) for each in result.controllers for path in each.subject.files}


def files_in(commit: str, *options: str) -> set[str]:
    names = git("diff-tree", "-r", "-z", "--name-only", *options, f"{commit}^", commit).split("\0")
    return {name for name in names if name.lower().endswith(SUFFIXES)}


def replay(start: str, wanted: int) -> None:
    counts: Counter[str] = Counter()
    commit, watched = start, None
    for commit in git("rev-list", "--first-parent", "--min-parents=1", start).split():
        if counts["touch a controller"] == wanted:
            break
        counts["commits"] += 1
        touched = files_in(commit)
        # The newer commit's old revision has shown which files this one's controllers are made from.
        if watched is not None and touched.isdisjoint(watched) and not files_in(commit, "--diff-filter=D"):
            continue
        git("checkout", "-q", "--force", "--detach", commit)
        change = change_since("HEAD^", Job(parse(["scan"])))
        watched = files_of_controllers(change.before)
        is_relevant = not touched.isdisjoint(watched | files_of_controllers(change.after))
        counts["touch a controller"] += is_relevant
        blocking = [finding for finding in change.brought if finding.level != "note"]
        if blocking:
            counts["of those blocked" if is_relevant else "others blocked"] += 1
            print(git("log", "-1", "--format=%h %s"), "" if is_relevant else "(touches no controller)")
        for finding in blocking:
            where = f"{shown(finding.location.path)}:{finding.location.line}"
            print(f"    {finding.level} {finding.rule.id} {where}: {finding.message}", flush=True)
        gc.collect()
    print(f"{', '.join(f'{number} {what}' for what, number in counts.items())}; go on with --start {commit[:12]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository")
    parser.add_argument("--start", default="HEAD", help="the newest commit")
    parser.add_argument("--commits", type=int, default=70)
    arguments = parser.parse_args()
    start = git("-C", arguments.repository, "rev-parse", "--verify", f"{arguments.start}^{{commit}}")
    gc.disable()
    with tempfile.TemporaryDirectory() as scratch:
        git("clone", "-q", "--shared", "--no-checkout", arguments.repository, f"{scratch}/clone")
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        os.chdir(f"{scratch}/clone")
        git("sparse-checkout", "set", "--no-cone", "/*", *(f"!*.{suffix}" for suffix in BULKY))
        replay(start, arguments.commits)


if __name__ == "__main__":
    main()
