"""Tells from the text alone which folders may deploy something, so that no other has to be parsed."""

import os
from collections import defaultdict

from ...files.paths import joined
from ...files.tree import entries_of
from ...knowledge.catalogue import Catalogue
from ...knowledge.modules import RemoteModules
from ...kube.gap import Gap, Thing
from ...patterns import regex
from ...syntax.file import TERRAFORM_AS_JSON, is_terraform
from ..reader import Reader
from . import terragrunt

RESOURCES = ("helm_release", "kubectl_manifest", "kubernetes_", "argocd_application", "rancher2_app")
"""How the names of the resources start that are looked at."""
_NAMES = r"helm_release|kubectl_manifest|kubernetes_(?:manifest|deployment|stateful_set|daemon_?set)"
_RESOURCE = regex(rf'resource[ \t]+"?(?:{_NAMES}|argocd_application|rancher2_app)')
_JSON_RESOURCE = regex(rf'"((?:{_NAMES})\w*)"\s*:\s*[{{\[]')
_MODULE = regex(r'module[ \t]+"?([\w-]+)"?[ \t]*\{')
_SOURCE = regex(r'(?m)^[ \t]*source[ \t]*=[ \t]*"([^"\n]*)"')
_CHART = regex(r"chart(?:_name|_version)?[ \t]*=")


class Survey:
    def __init__(self, paths: list[str], reader: Reader, catalogue: Catalogue) -> None:
        self.remote = RemoteModules(catalogue)
        self.in_view = set(paths)
        self.calls: dict[str, set[str]] = {}
        """The local modules that each folder seems to call."""
        self.with_signs: set[str] = set()
        self.units: dict[str, list[str]] = defaultdict(list)
        """The Terragrunt files that apply each module."""
        self._reader = reader
        self._workspace = reader.workspace
        folders = self._folders_of(paths)
        pending = folders[::-1]
        while pending:
            if (folder := pending.pop()) not in self.calls:
                self._look_into(folder)
                pending += self.calls[folder]
        self.leading = self._leading_to({os.path.dirname(path) for path in self.with_signs})
        """The folders that may deploy something, themselves or through a local module."""
        self.deploying = [folder for folder in folders if folder in self.leading]
        """Those of them that the scan was pointed at."""

    def _folders_of(self, paths: list[str]) -> list[str]:
        folders: dict[str, None] = {}
        for path in paths:
            if path.endswith(TERRAFORM_AS_JSON):
                self._note_json(path)
            elif path.endswith(terragrunt.FILE_NAME):
                folders[self._note_unit(path)] = None
            elif is_terraform(path):
                self._workspace.file(path)
                folders[path.rpartition(os.sep)[0]] = None
        return list(filter(None, folders))

    def _look_into(self, folder: str) -> None:
        calls = self.calls[folder] = set()
        for name in entries_of(self._workspace.tree, folder):
            if not name.endswith((".tf", ".tofu")):
                continue
            path = f"{folder}{os.sep}{name}"
            text = self._workspace.file(path).source.text
            if _RESOURCE.search(text):
                self.with_signs.add(path)
            parts = _MODULE.split(text)
            for label, rest in zip(parts[1::2], parts[2::2], strict=True):
                source = match[1] if (match := _SOURCE.search(rest)) else ""
                if source.startswith(".") and (local := self._reader.if_readable(joined(folder, source))):
                    calls.add(local)
                elif _CHART.search(rest) or self.remote.may_deploy(source, label):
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

    def _note_unit(self, path: str) -> str:
        """Gives the folder of its module, if that is in view."""
        text = self._workspace.file(path).source.text
        source, name = terragrunt.source_of(text), os.path.basename(os.path.dirname(path))
        module = terragrunt.module_of(path, source, self._reader)
        if module:
            self.units[module].append(path)
        elif _CHART.search(text) or self.remote.may_deploy(source, name):
            chart = self.remote.chart_in(source, name)
            reason = f"Terragrunt applies a module that is not in view, and may install {chart or 'a chart'}"
            self._unchecked(path, text.find(source), chart or name, reason)
        return module

    def _note_json(self, path: str) -> None:
        if sign := _JSON_RESOURCE.search(self._workspace.file(path, is_needed=True).source.text):
            reason = f"it declares a {sign[1]} in Terraform's JSON syntax, which is not read"
            self._unchecked(path, sign.start(), os.path.basename(os.path.dirname(path)), reason)

    def _unchecked(self, path: str, offset: int, name: str, reason: str) -> None:
        location = self._workspace.file(path).source.locate(offset)
        self._reader.gaps[Gap(reason, location, thing=Thing("module", name))] = None
        self._reader.understood.add(path)
