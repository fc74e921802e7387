"""From the REF of --since to the commit that the working tree is compared with. docs/changes.md gives the rules."""

import os
import re

from ..errors import UserError
from .git import Git
from .tree import Disk, text_of

NOTHING = ""
"""The parent of a first commit."""
_DEEPEN = "Fetch the history with `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`."


def bases_of(ref: str, git: Git) -> list[str]:
    """The commit at which the work left REF's history, so that what REF has gained since is no change.

    If that is HEAD and a merge is under way, the commits that are being merged follow it.
    """
    commit = _commit(ref, git)
    head = commit if ref == "HEAD" else _commit("HEAD", git)
    if not commit:
        return [_before_the_first(ref, head, git)]
    if not head:
        return [commit]
    merged = _being_merged(git)
    if commit == head:
        return [head, *merged]
    if base := git.ask("merge-base", commit, head, *merged):
        return [base]
    if _is_shallow(git) and not _is_parent(commit, head, git):
        raise UserError(f"--since {ref}: this clone is too shallow to show where HEAD branched from it. {_DEEPEN}")
    return [commit]


def _is_parent(commit: str, child: str, git: Git) -> bool:
    """A shallow clone hides a commit's parents from git, but the commit still names them."""
    header = (git.content(child) or b"").partition(b"author ")[0]
    return f"\nparent {commit}\n".encode() in header


def _commit(ref: str, git: Git) -> str | None:
    if not ref or ref.startswith(("-", "^")) or not ref.isprintable():
        return None
    try:
        return git.ask("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")
    except UserError:
        # git also fails outright on some names, such as @{upstream} where there is none.
        git.ask("rev-parse", "--git-dir")
        return None


def _before_the_first(ref: str, head: str | None, git: Git) -> str:
    """Raises UserError, unless REF names what came before a first commit."""
    if (ref in ("HEAD", "@") and not head) or ref == git.ask("hash-object", "-t", "tree", "--stdin"):
        return NOTHING
    if _commit(f"origin/{ref}", git) and not ref.startswith("HEAD"):
        raise UserError(f"--since {ref}: git knows no such revision. Did you mean origin/{ref}?")
    if _is_shallow(git):
        raise UserError(f"--since {ref}: this shallow clone does not have that revision. {_DEEPEN}")
    child = re.fullmatch(r"(.+)[~^]1?", ref)
    if child and _commit(child[1], git):
        return NOTHING
    raise UserError(f"--since {ref}: git knows no such revision. Name one commit, branch or tag, or `git fetch` it.")


def _being_merged(git: Git) -> list[str]:
    path = git.ask("rev-parse", "--git-path", "MERGE_HEAD") or ""
    return re.findall(r"(?m)^[0-9a-f]{40,64}$", text_of(Disk(), os.path.join(git.root, path)))


def _is_shallow(git: Git) -> bool:
    return git.ask("rev-parse", "--is-shallow-repository") == "true"
