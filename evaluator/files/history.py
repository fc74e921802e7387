"""From the REF of --since to the commit that the working tree is compared with. docs/changes.md gives the rules."""

import os
import re

from ..errors import UserError
from .git import Git
from .tree import Disk, text_of

NOTHING = ""
"""The parent of a first commit."""
_DEEPEN = "Fetch the history with `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`."


def base_of(ref: str, git: Git) -> str:
    """The commit at which the working tree's history left REF's, so that what REF has gained since is no change."""
    commit, head = _commit(ref, git), _commit("HEAD", git)
    if not commit:
        return _before_the_first(ref, head, git)
    heads = [head, *_being_merged(git)] if head else []
    if not heads or commit in heads:
        return commit
    base = git.ask("merge-base", commit, *heads)
    if not base and _is_shallow(git):
        raise UserError(f"--since {ref}: this clone is too shallow to show where HEAD branched from it. {_DEEPEN}")
    return base or commit


def _commit(ref: str, git: Git) -> str | None:
    if not ref or ref.startswith(("-", "^")) or not ref.isprintable():
        return None
    try:
        found = git.ask("rev-parse", "--verify", "--quiet", ref)
        return found and git.ask("rev-parse", "--verify", "--quiet", f"{found}^{{commit}}")
    except UserError:
        # git also fails outright on some names, such as @{upstream} where there is none.
        git.ask("rev-parse", "--git-dir")
        return None


def _before_the_first(ref: str, head: str | None, git: Git) -> str:
    """Raises UserError, unless REF names what came before a first commit."""
    # CI services give a row of zeros as the commit before a branch's first push.
    if re.fullmatch(r"0{40}|0{64}", ref) or (ref in ("HEAD", "@") and not head):
        return NOTHING
    if _is_shallow(git):
        raise UserError(f"--since {ref}: this shallow clone does not have that revision. {_DEEPEN}")
    child = re.fullmatch(r"(.+)[~^]1?", ref)
    if child and _commit(child[1], git):
        return NOTHING
    if _commit(f"origin/{ref}", git):
        raise UserError(f"--since {ref}: git knows no such revision. Did you mean origin/{ref}?")
    raise UserError(f"--since {ref}: git knows no such revision. Name one commit, branch or tag, or `git fetch` it.")


def _being_merged(git: Git) -> list[str]:
    path = git.ask("rev-parse", "--git-path", "MERGE_HEAD") or ""
    return re.findall(r"(?m)^[0-9a-f]{40,64}$", text_of(Disk(), os.path.join(git.root, path)))


def _is_shallow(git: Git) -> bool:
    return git.ask("rev-parse", "--is-shallow-repository") == "true"
