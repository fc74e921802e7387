"""The list of input forms, and the calls that ask each of them in turn."""

from ..kube.index import Index
from ..kube.manifest import Manifest
from ..kube.release import Release
from ..syntax.workspace import Workspace
from . import ansible, argocd, fleet, flux, helmfile, k3s, olm, packages, terraform
from .kustomize import helmcharts
from .localchart import LocalCharts
from .reader import Reader
from .trace import Tracer

SOURCES = (
    flux.SOURCE,
    argocd.SOURCE,
    helmcharts.SOURCE,
    k3s.SOURCE,
    olm.SOURCE,
    packages.SOURCE,
    helmfile.SOURCE,
    ansible.SOURCE,
    fleet.SOURCE,
    terraform.SOURCE,
)
_STARTS = {name: starts for source in SOURCES for name, starts in source.starts.items()}
_APPLIERS = {kind: applies for source in SOURCES for kind, applies in source.applies.items()}
_DECLARERS = {kind: declares for source in SOURCES for kind, declares in source.declares.items()}
DEPLOYING_KINDS = [*_APPLIERS, *_DECLARERS]


def deploys(manifest: Manifest) -> bool:
    kind = (manifest.group, manifest.kind)
    return kind in _APPLIERS or kind in _DECLARERS


class Sources:
    """Leads from files or objects to what they deploy."""

    def __init__(self, workspace: Workspace) -> None:
        self.reader = Reader(workspace)
        self.tracer = Tracer(self.reader, _APPLIERS, _STARTS)
        self.charts = LocalCharts(self.reader)

    def completed(self, manifests: list[Manifest]) -> list[Manifest]:
        """With what can only be worked out once all objects are known."""
        for source in SOURCES:
            manifests = source.completes(manifests, self.reader) if source.completes else manifests
        return manifests

    def declared(self, manifests: list[Manifest], index: Index) -> list[Release]:
        """The Helm releases that these objects stand for."""
        releases: list[Release] = []
        kinds = {kind for _, kind in _DECLARERS}
        for manifest in manifests:
            if manifest.kind in kinds and (declares := _DECLARERS.get((manifest.group, manifest.kind))):
                releases += (each._replace(declared_by=manifest) for each in declares(manifest, index, self.reader))
        return releases

    def releases_in(self, paths: list[str]) -> list[Release]:
        """The Helm releases of files that hold no objects, such as a helmfile."""
        reader = self.reader
        releases: list[Release] = []
        readers = [source.reads for source in SOURCES if source.reads]
        for path in paths:
            if not reader.objects_in(path) and not reader.workspace.chart_of_template(path):
                releases += [release for reads in readers for release in reads(reader.workspace.file(path), reader)]
        return releases
