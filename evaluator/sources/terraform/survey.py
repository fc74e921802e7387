"""Tells from the text alone which folders may deploy something, so that no other has to be parsed."""

import os
from collections import defaultdict

from ...files.paths import joined
from ...files.tree import entries_of
from ...knowledge.catalogue import Catalogue
from ...knowledge.modules import RemoteModules
from ...kube.gap import Thing
from ...patterns import regex
from ...syntax.document import Document, Place
from ...syntax.file import is_terraform
from ...tree.node import Node
from ..reader import Reader

RESOURCES = ("helm_release", "kubectl_manifest", "kubernetes_")
_RESOURCE = regex(
    r'resource[ \t]+"?(?:helm_release|kubectl_manifest|kubernetes_(?:manifest|deployment|stateful_set|daemon_?set))'
)
_MODULE = regex(r'module[ \t]+"?([\w-]+)"?[ \t]*\{')
_SOURCE = regex(r'source[ \t]*=[ \t]*"([^"\n]*)"')
_CHART = regex(r"\n[ \t]*(?:helm_)?chart(?:_name|_version)?[ \t]*=")
_JSON_RESOURCE = regex(
    r'"(helm_release|kubectl_manifest|kubernetes_(?:manifest|deployment|stateful_set)\w*)"\s*:\s*[{\[]'
)


class Survey:
    def __init__(self, paths: list[str], reader: Reader, catalogue: Catalogue) -> None:
        self.remote = RemoteModules(catalogue)
        self.in_view = set(paths)
        self.calls: dict[str, set[str]] = {}
        """The local modules that each folder seems to call."""
        self.with_signs: set[str] = set()
        self._reader = reader
        self._workspace = reader.workspace
        own = [path for path in paths if path.endswith((".tf", ".tofu", ".tfvars", ".tf.json", ".tofu.json"))]
        folders = list(dict.fromkeys(path.rpartition(os.sep)[0] for path in own))
        pending = folders[::-1]
        while pending:
            folder = pending.pop()
            if folder not in self.calls:
                self._look_into(folder)
                pending += self.calls[folder]
        self.leading = self._leading_to({os.path.dirname(path) for path in self.with_signs})
        """The folders that may deploy something, themselves or through a local module."""
        self.deploying = [folder for folder in folders if folder in self.leading]
        """Those of them that the scan was pointed at."""
        for path in own:
            if path.endswith(".json"):
                self._note_json(path)
        # The rest are only counted.
        for path in filter(is_terraform, paths):
            self._workspace.file(path)

    def _look_into(self, folder: str) -> None:
        calls = self.calls[folder] = set()
        for name in entries_of(self._workspace.tree, folder):
            if not name.endswith((".tf", ".tofu")):
                continue
            path = f"{folder}{os.sep}{name}"
            text = self._workspace.file(path).source.text
            if _RESOURCE.search(text):
                self.with_signs.add(path)
            if labels := _MODULE.findall(text):
                sources = _SOURCE.findall(text)
                local = {source: joined(folder, source) for source in sources if source.startswith(".")}
                calls.update(filter(self._reader.if_readable, local.values()))
                remote = (each for each in sources if each not in local or local[each] not in calls)
                if _CHART.search(text) or any(self.remote.may_deploy(source, labels) for source in remote):
                    self.with_signs.add(path)

    def _leading_to(self, folders: set[str]) -> set[str]:
        callers = defaultdict(list)
        for caller, called in self.calls.items():
            for each in called:
                callers[each].append(caller)
        pending = list(folders)
        while pending:
            new = [each for each in callers[pending.pop()] if each not in folders]
            folders.update(new)
            pending += new
        return folders

    def _note_json(self, path: str) -> None:
        text = self._workspace.file(path, is_needed=True).source.text
        if sign := _JSON_RESOURCE.search(text):
            at = Node(None, Place(Document(self._workspace.file(path).source, 0, sign.start(), sign.start(), None)))
            reason = f"it declares a {sign[1]} in Terraform's JSON syntax, which is not read"
            self._reader.unchecked(Thing("module", os.path.basename(os.path.dirname(path))), reason, at)
            self._reader.understood.add(path)
