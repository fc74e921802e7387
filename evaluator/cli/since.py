"""opvitals scan --since"""

import os
import sys
from contextlib import closing
from functools import cache, partial

from ..change.compare import compare
from ..change.earlier import config_then, request_then, within
from ..change.merges import also_new_to
from ..change.narrowing import Narrowing
from ..change.records import Change, Earlier
from ..change.sharing import SharedMemory
from ..errors import UserError
from ..files.cache import CacheFile
from ..files.git import Git
from ..files.history import bases_of
from ..files.paths import is_within, shown
from ..files.revision import Revision
from ..files.tree import FOLDER, MISSING, Disk, repository_root
from ..files.worktree import WorkTree
from ..report.style import file_name, printable
from ..scan import Further, Result, scan
from ..sources.collect import SUFFIXES
from ..sources.request import Request
from .job import Job


def change_since(ref: str | None, job: Job, is_hook: bool = False, may_narrow: bool = False) -> Change:
    if job.request.piped:
        raise UserError("--since compares files with their history, which standard input does not have")
    if ref is None:
        ref = os.environ.get("PRE_COMMIT_FROM_REF") or "HEAD"
    git = Git(_repository_of(job.request), os.environ.get("GIT_INDEX_FILE", "") if is_hook else "")
    with closing(git):
        commit, *merged = bases_of(ref, git)
    tree = WorkTree(git.untracked() if is_hook else ())
    stored = CacheFile(job.request.context or (*job.request.paths, *job.request.values)[0])
    memory = SharedMemory(stored if stored.is_usable else None)
    change = _since(commit, git, tree, memory, job, may_narrow)
    for other in merged:
        if change.brought or change.gaps or change.doubts:
            change = also_new_to(_since(other, git, tree, memory, job, may_narrow), change)
    return change._replace(ref=ref, commit=commit)


def _repository_of(request: Request) -> str:
    disk = Disk()
    paths = [disk.resolve(each) for each in (*request.paths, *request.values, request.context) if each]
    for start in (disk.resolve(os.getcwd()), paths[0]):
        root = repository_root(disk, start if disk.kind(start) == FOLDER else os.path.dirname(start))
        if root and all(is_within(path, root) for path in paths):
            return root
    raise UserError(f"--since needs one git repository that holds {' and '.join(map(shown, paths[:3]))}")


def _since(commit: str, git: Git, tree: WorkTree, memory: SharedMemory, job: Job, may_narrow: bool) -> Change:
    # An export is the cluster as it is, whichever revision meets it.
    with closing(Revision(git, commit, tree, [*job.request.installed, *job.config.exports])) as revision:
        request = request_then(job.request, revision, git.root)
        kept = (each for each in job.request.paths if tree.kind(each) != MISSING or revision.kind(each) == MISSING)
        today = job.request._replace(paths=tuple(kept))

        @cache
        def scan_earlier() -> Earlier | None:
            edited = [path for path in list(tree.contents) if revision.differs(path)]
            deleted = list(revision.deleted())
            if not edited and not deleted:
                return None
            config = config_then(job.config, revision)
            is_in_place = may_narrow and not deleted and request == today and not today.context
            focus = partial(narrowing.earlier, edited) if is_in_place else None
            result = scan(request, revision, config, job.pack, job.accepted(), memory, runs=job.runs, focus=focus)
            read = [path for path in deleted if path in result.found.used or path.lower().endswith(SUFFIXES)]
            moved = {path: former for path in edited if (former := revision.former_path(path))}
            return Earlier(result, revision, frozenset((*edited, *read)), moved)

        def scan_today(further: Further) -> Result:
            return job.scan(today, tree, memory=memory, further=further, focus=narrowing.today)

        narrowing = Narrowing(scan_earlier)
        change = compare(scan_earlier, scan_today, job.pack, job.config)
    for path in sorted(revision.passed_over):
        name = printable(file_name(path))
        print(f"opvitals: {name} was deleted and is not in this clone, so it was not compared", file=sys.stderr)
    change = change._replace(is_narrowed=bool(narrowing.narrowed))
    return change if request == job.request else within(job.request, change)
