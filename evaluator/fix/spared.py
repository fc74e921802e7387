"""Files that are judged but never edited: what a build writes, and what tests compare with."""

import os

from ..facts.controller.copies import MANAGER_FOLDER, is_generated
from ..files.paths import ancestors, is_within, relative_to
from ..files.tree import FOLDER, FileTree, repository_root
from ..knowledge.conventions import matches

GENERATED = "it is generated from config/; cure it there, and generate it again"
_TEST_DATA = "it is test data; to edit it all the same, run fix inside its folder"


def why_spared(path: str, tree: FileTree) -> str:
    """Empty if the file may be edited."""
    here, folder = os.getcwd(), os.path.dirname(path)
    root = repository_root(tree, folder)
    # Whoever works inside a folder of test data means to edit it.
    top = here if is_within(folder, here) else root or folder
    if any(matches("testData", name) for name in relative_to(folder, top).split("/")):
        return _TEST_DATA
    within = (each for each in ancestors(folder) if is_within(each, root or top))
    project = next((each for each in within if tree.kind(os.path.join(each, MANAGER_FOLDER)) == FOLDER), None)
    if not project:
        return ""
    folders = relative_to(path, project).split("/")[:-1]
    if is_generated(folders):
        return GENERATED
    # Elsewhere, test/ is as likely to be an environment.
    is_test = bool(folders) and matches("testFolder", folders[0])
    return _TEST_DATA if is_test and not is_within(here, os.path.join(project, folders[0])) else ""
