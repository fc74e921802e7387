"""A resource that comes before its CRD stops only a new cluster. The old revision shows what the running one has."""

from ..charts import predict
from ..config import Config
from ..facts.crds.delivery import delivery
from ..facts.crds.order.providers import kinds_of
from ..facts.crds.order.records import owner_of
from ..facts.crds.order.subjects import ORDER
from ..facts.fact import Subject
from ..knowledge.catalogue import Catalogue
from ..kube.manifest import CRD
from ..kube.release import Release
from ..rules.basis import as_note
from ..rules.judge import Finding
from ..sources.collect import Found

_WHY = "The old revision already brought the CRD, so a cluster that runs it is not affected."


class Installed:
    def __init__(self, before: Found, after: Found, catalogue: Catalogue, config: Config) -> None:
        self._before = before
        self._after = after
        self._catalogue = catalogue
        self._config = config

    def lowered(self, finding: Finding) -> Finding:
        if finding.subject.kind != ORDER or finding.level == "note" or finding.rule.has_configured_level:
            return finding
        if not all(map(self._had_the_crds, finding.subjects)):
            return finding
        return as_note(finding._replace(message=f"{finding.message} {_WHY}"))

    def _had_the_crds(self, subject: Subject) -> bool:
        kinds, place = set(subject.fact("kinds").value), subject.fact("crd.source").place
        today = [each for each in self._after.releases if each.place == place and each.site.anchor in subject.files]
        if today:
            return all(any(self._brought(old, new, kinds) for old in self._before.releases) for new in today)
        written = (each for each in self._before.objects.of_kind(CRD[1]) if each.site.anchor in subject.files)
        return kinds <= {each.body.get("spec", "names", "kind").text for each in written}

    def _brought(self, old: Release, new: Release, kinds: set[str]) -> bool:
        """A bump that adds a kind is held up by the first resource of that kind, as a first install is."""
        if _deployment(old) != _deployment(new) or self._before.reach.misses(old.files):
            return False
        expansion = predict.expand(old, self._catalogue, self._config)
        delivered = delivery(expansion.bound) if expansion and expansion.bound else None
        if not delivered or not delivered.facts:
            return True
        return kinds <= {
            kind for crd in (*delivered.crds, *delivered.bundled, *delivered.possible) for _, kind in kinds_of(crd)
        }


def _deployment(release: Release) -> tuple[object, ...]:
    """A HelmRelease that no Kustomization listed was never installed."""
    is_applied = bool(release.declared_by and owner_of(release.declared_by))
    return release.chart, release.site.tree, release.site.destination, release.site.is_switched_off, is_applied
