"""The CRD facts of operators that have no profile, from labels, names and conventional keys."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ...config import Config
from ...files.paths import shown
from ...knowledge.conventions import matches
from ...knowledge.signs import crd_switches
from ...kube.manifest import REMOTE, Manifest
from ...kube.release import HELM, Release
from ...kube.site import Neighbours, Site
from ...namedtuples import NamedTuple
from ...patterns import regex
from ...sources.collect import Found
from ...sources.scripts import README
from ...syntax.scalars import as_text
from ..fact import Fact, Subject, fact_of
from .crd import Crd

_NAME_LABELS = ("app.kubernetes.io/name", "app.kubernetes.io/part-of")
_CRD_CHART = regex(r"""\bchart: ["']?([\w-]+-crds)\b""")
_ADDRESS = regex(r"https://\S+")
FOLDER_FACTS = {
    "deployer": Fact(HELM),
    "crds.in_folder": Fact(True),
    "crds.installs": Fact(True),
    "crds.upgrades": Fact(False),
}
"""For a render that shows that its chart has a crds/ folder."""


def owners(manifest: Manifest) -> frozenset[str]:
    """What ties an operator to its CRDs: a label, or the chart that rendered both."""
    chart = manifest.place.document.helm_source.partition("/")[0]
    labels = (manifest.node.glance("metadata", "labels", key) for key in _NAME_LABELS)
    return frozenset(filter(None, (*map(as_text, labels), chart and f"chart {chart}")))


class _Source(NamedTuple):
    text: str
    site: Site
    files: frozenset[str]


class PossibleSources:
    """Whatever may bring the CRDs of a chart without a profile."""

    def __init__(self, found: Found, crds: list[Crd]) -> None:
        self._found = found
        self._crds = crds
        self._texts: dict[tuple[str, str], str] = {}

    @cached_property
    def _sources(self) -> Neighbours[_Source]:
        remotes, releases = self._found.objects.of_kind(REMOTE), self._found.releases
        uncurated = (crd for crd in self._crds if not crd.profile or not crd.profile.crds)
        sources = [_Source(f"{crd.name} {crd.source}", crd.site, crd.files) for crd in uncurated]
        sources += [_Source(each.node.child("url").text, each.site, each.files) for each in remotes]
        sources += [_Source(each.chart, each.site, each.files) for each in releases if matches("crdChart", each.chart)]
        return Neighbours(sources)

    def bring_those_of(self, release: Release) -> Fact:
        """Going by their names alone."""
        text = self._text_for(release.site)
        is_found = bool(text and release.chart.partition("-")[0] in text)
        doubt = "there are CRDs in view, but nothing says whether they are this chart's"
        return Fact(is_found, unknown=doubt if text and not is_found else "")

    def doubt_about(self, names: Iterable[str]) -> str:
        """Why a product with these names may get its CRDs from a release that a chart's template declares."""
        chart = next((f"{name}-crds" for name in names if f"{name}-crds" in self._in_templates), "")
        return f"a template that is not rendered deploys the chart {chart}" if chart else ""

    def doubt_from_scripts(self, release: Release) -> str:
        """Why the chart's CRDs may come from an address in a script."""
        for line, path in self._found.scripts.installing(release.site.anchor):
            addresses = (each for each in _ADDRESS.findall(line) if "crd" in each and release.chart in each)
            if any(addresses) and not path.lower().endswith(README):
                return f"{shown(path)} has an address of its CRDs"
        return ""

    @cached_property
    def _in_templates(self) -> set[str]:
        charts = (each.on_disk for each in self._found.releases if each.on_disk and each.on_disk.deploys_others)
        return {name for each in charts for name in _CRD_CHART.findall(each.templates)}

    def _text_for(self, site: Site) -> str:
        """The names and addresses of those that may be in this site's cluster."""
        cluster = (site.tree, site.destination)
        if cluster not in self._texts:
            self._texts[cluster] = "\n".join({each.text.lower() for each in self._sources.in_cluster(site)})
        return self._texts[cluster]


def undated_crds(release: Release, owner: Subject, sources: PossibleSources, config: Config) -> Iterator[Subject]:
    """The installation of a chart that is not known to ship CRDs, but whose values plainly turn them off."""
    if not (switches := crd_switches(release.values())):
        return
    path, node = next(iter(switches.items()))
    name = Fact(release.chart)
    facts = {
        "name": name,
        "chart": name,
        "product": name,
        "version": Fact(release.version.text or None, release.version.place),
        "crds.switch": Fact(path),
        "crds.installs": fact_of(node, False),
        "crds.exported": Fact(False),
        "crds.elsewhere": Fact(True) if config.manages_crds_elsewhere(owner.names) else sources.bring_those_of(release),
    }
    yield owner._replace(kind="installation", facts=facts)
