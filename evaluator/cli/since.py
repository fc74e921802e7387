"""opvitals scan --since"""

import os
from contextlib import closing

from ..change.compare import compare
from ..change.records import Change
from ..errors import UserError
from ..files.git import Git
from ..files.history import base_of
from ..files.revision import Revision
from ..files.tree import Disk, repository_root
from .job import Job


def change_since(ref: str, job: Job) -> Change:
    disk = Disk()
    root = repository_root(disk, os.getcwd())
    if not root:
        raise UserError("--since works only in a git repository")
    git = Git(root)
    commit = base_of(ref, git)
    with closing(Revision(git, commit, disk)) as revision:
        before = job.scan(tree=revision)
    return compare(ref, commit, before, lambda further: job.scan(further=further), job.pack.catalogue, job.config)
