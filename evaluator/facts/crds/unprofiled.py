"""The CRD facts of operators that have no profile, from labels, names and conventional keys."""

from collections.abc import Iterator

from ...charts.conventional import crd_switches
from ...config import Config
from ...knowledge.conventions import matches
from ...kube.manifest import REMOTE, Manifest, Scope
from ...kube.nearness import closeness
from ...kube.release import HELM, Release
from ...sources.collect import View
from ...tree.layers import merge
from ..fact import Fact, Facts, Subject, fact_of
from .inventory import FOLDER, Crd

_NAME_LABELS = ("app.kubernetes.io/name", "app.kubernetes.io/part-of")


def owners(manifest: Manifest) -> set[str]:
    """What ties an operator to its CRDs: a label, or the chart that rendered both."""
    chart = manifest.place.document.helm_source.partition("/")[0]
    return set(filter(None, (*(manifest.label(key).text for key in _NAME_LABELS), chart and f"chart {chart}")))


def folder_facts(scope: Scope, candidates: list[Crd]) -> Facts:
    """A render shows that its chart has a crds/ folder."""
    if not any(crd.state == FOLDER and crd.scope == scope for crd in candidates):
        return {}
    values = {"deployer": HELM, "crds.in_folder": True, "crds.installs": True, "crds.upgrades": False}
    return {name: Fact(value) for name, value in values.items()}


def switched_off(release: Release, owner: Subject, view: View, crds: list[Crd], config: Config) -> Iterator[Subject]:
    """The installation of a chart whose values turn its CRDs off."""
    if not (switches := crd_switches(merge(release.layers))):
        return
    path, node = next(iter(switches.items()))
    sources = [text.lower() for scope, text in _possible_sources(view, crds) if closeness(release.scope, scope)]
    stem = release.chart.partition("-")[0]
    is_found = any(stem in text for text in sources) or config.manages_crds_elsewhere(owner.names)
    doubt = "" if is_found or not sources else "there are CRDs in view, but nothing says whether they are this chart's"
    name = Fact(release.chart)
    facts = {"name": name, "chart": name, "product": name, "crds.switch": Fact(path)}
    facts |= {"crds.installs": fact_of(node, False), "crds.elsewhere": Fact(is_found, unknown=doubt)}
    yield owner._replace(kind="installation", facts=facts)


def _possible_sources(view: View, crds: list[Crd]) -> Iterator[tuple[Scope, str]]:
    yield from ((crd.scope, f"{crd.name} {crd.source}") for crd in crds if not crd.profile)
    yield from ((each.scope, each.node.child("url").text) for each in view.manifests if each.kind == REMOTE)
    yield from ((each.scope, each.chart) for each in view.releases if matches("crdChart", each.chart))
