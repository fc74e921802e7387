"""The CRDs as their files write them, before any patch or render. That includes those in a chart's templates."""

import os
from collections.abc import Iterator

from ..files.paths import ancestors
from ..helm.actions import ACTION
from ..kube.manifest import CRD, Manifest, manifests_in
from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax.file import TEMPLATE
from ..syntax.workspace import Workspace
from .almostplain import objects_of, pieces_of

_VERSIONS = regex(r"\n +versions:")
_WRITES_KEYS = regex(r"\b(?:n?indent|toYaml|toJson|include|template|tpl)\b")
_PROJECT_FILES = ("go.mod", "PROJECT")


class CrdText(NamedTuple):
    manifest: Manifest
    doubt: str = ""
    """Why its schemas may have more than the text shows."""

    @property
    def path(self) -> str:
        return self.manifest.place.path


class CrdTexts:
    """Reads nothing until it is asked."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._files: dict[str, list[CrdText]] = {}

    def of(self, path: str) -> list[CrdText]:
        if path not in self._files:
            self._files[path] = [each for each in self._read(path) if each.manifest.is_a(*CRD)]
        return self._files[path]

    def _read(self, path: str) -> Iterator[CrdText]:
        file = self._workspace.file(path)
        if file.skipped != TEMPLATE or not self._workspace.chart_of_template(path):
            yield from map(CrdText, manifests_in(file.documents))
            return
        source = self._workspace.template(path)
        pieces = pieces_of(source.clean) if CRD[1] in source.clean else []
        # Whatever a condition holds is taken to be there.
        crds = {each.number: each._replace(is_plain=True) for each in pieces if each.value("kind") == CRD[1]}
        for number, manifest in objects_of(source, list(crds.values())).items():
            schemas = _VERSIONS.split(crds[number].text, 1)[-1].partition("\nstatus:")[0]
            is_open = any(_WRITES_KEYS.search(action[1] or "") for action in ACTION.finditer(schemas))
            yield CrdText(manifest, "a template writes part of its schema" if is_open else "")

    def is_named_in(self, kustomization: str, path: str) -> bool:
        """Comments count too."""
        return os.path.basename(path) in self._workspace.file(kustomization).source.text

    def chart_around(self, path: str) -> str:
        root = self._workspace.bounds.root_of(path)
        folders = (folder for folder in ancestors(path) if len(folder) >= len(root))
        return next(filter(self._workspace.is_chart, folders), "")

    def scope_of(self, project: str) -> str:
        """Where copies of a project's CRDs may be. Beside source code, that is anywhere in the repository."""
        has_code = any(self._workspace.is_file(f"{project}/{name}") for name in _PROJECT_FILES)
        return self._workspace.bounds.root_of(project) if has_code else project
