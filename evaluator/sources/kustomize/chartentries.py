"""The ways to name a chart in a kustomization, each as an entry that travels through its overlays."""

from ...kube.manifest import CHART_ENTRY, Manifest, manifest_of
from ...tree.node import Node, assembled

GENERATOR = "HelmChartInflationGenerator"
_OLD_FIELD = "helmChartInflationGenerator"
# The keys that kustomize takes over from that field, in api/types/helmchartargs.go.
_OLD_KEYS = {
    "name": "chartName",
    "version": "chartVersion",
    "repo": "chartRepoUrl",
    "valuesFile": "values",
    "valuesInline": "valuesLocal",
    "valuesMerge": "valuesMerge",
    "releaseName": "releaseName",
}


def entries_in(kustomization: Node, folder: str) -> list[Manifest]:
    if not {"helmCharts", _OLD_FIELD}.intersection(kustomization.names()):
        return []
    home = kustomization.get("helmGlobals", "chartHome")
    entries = [
        _entry(chart, folder, home, is_generator=False) for chart in kustomization.child("helmCharts").elements()
    ]
    for old in kustomization.child(_OLD_FIELD).elements():
        chart = old.with_parts({key: old.child(was) for key, was in _OLD_KEYS.items()})
        entries.append(_entry(chart, folder, home if home.present else old.child("chartHome")))
    return entries


def entry_of_generator(generator: Node, folder: str) -> Manifest:
    return _entry(generator, folder, generator.child("chartHome"))


def _entry(chart: Node, folder: str, home: Node, is_generator: bool = True) -> Manifest:
    """Its paths start at `folder`."""
    parts = {"chart": chart, "folder": Node(folder), "chartHome": home, "isGenerator": Node(is_generator)}
    return manifest_of(assembled(parts, chart.place), CHART_ENTRY)
