"""A CRD whose text is in view: in a file, in a render or in an export of a cluster."""

from __future__ import annotations

from copy import copy
from functools import cached_property
from typing import Any

from ...files.paths import shown
from ...knowledge.catalogue import Catalogue
from ...knowledge.fingerprints import api_versions, fingerprint
from ...knowledge.versions import Version, parse_version
from ...kube.manifest import Manifest
from .crd import APPLIED, FOLDER, INSTALLED, PLAIN, Crd, is_from_templates
from .dating import table_of


class WrittenCrd(Crd):
    def __init__(self, manifest: Manifest, catalogue: Catalogue, is_export: bool, is_in_chart: bool) -> None:
        self.manifest: Manifest = manifest
        spec = manifest.body.child("spec")
        self.name = manifest.name
        self.stored = manifest.body.get("status", "storedVersions")
        state = INSTALLED if is_export or self.stored.truthy else _declared_state(manifest, is_in_chart)
        file = "standard input" if manifest.place.document.source.piped else shown(manifest.place.path)
        source = f"the cluster ({file})" if state == INSTALLED else file
        place = manifest.body.get("metadata", "name").place or manifest.place
        super().__init__(catalogue.owner(self.name), state, source, place, manifest)
        self.doubt = spec.child("versions").unknown
        versions = self._api_versions()
        self.served = tuple(name for name, (served, _) in versions.items() if served)
        self.versions = tuple(versions)
        self.kind = spec.get("names", "kind").text

    def _api_versions(self) -> dict[str, tuple[bool, Any]]:
        return api_versions(self.manifest.body.child("spec").plain())

    @cached_property
    def schemas(self) -> dict[str, Any]:
        self.manifest.place.document.complete()
        return {name: schema for name, (_, schema) in self._api_versions().items()}

    @property
    def prunes(self) -> bool:
        keeps = self.manifest.body.get("spec", "preserveUnknownFields")
        return not keeps.truthy if keeps.present else not self.manifest.api_version.endswith("/v1beta1")

    @cached_property
    def hash(self) -> str:
        return fingerprint(self.schemas)

    @cached_property
    def releases(self) -> list[Version]:
        if not self.profile:
            return self._labelled
        if not self.profile.crds:
            # Nobody has said that its label holds the product's version, so the schema comes first.
            table = table_of(self.profile)
            return table.releases_with(self.name, self.hash) or [v for v in self._labelled if v in table.releases]
        crds, manifest = self.profile.crds, self.manifest
        node = manifest.label(crds.marker_label) if crds.marker_label else manifest.annotation(crds.marker_annotation)
        marked = parse_version(node.text)
        if marked and crds.marker_of_chart and manifest.label("helm.sh/chart").present:
            marked = next(chart for chart in self.profile.charts if chart.name == crds.marker_of_chart).installs(marked)
        if marked or self.name not in table_of(self.profile).crds:
            return [marked] if marked else []
        return table_of(self.profile).releases_with(self.name, self.hash)

    @property
    def _labelled(self) -> list[Version]:
        return list(filter(None, [parse_version(self.manifest.label("app.kubernetes.io/version").text)]))

    def as_labelled(self) -> WrittenCrd:
        """For a controller of which nothing is known but its own label."""
        crd = copy(self)
        crd.profile, crd.releases = None, self._labelled
        return crd


def _declared_state(manifest: Manifest, is_in_chart: bool) -> str:
    if manifest.release:
        return APPLIED if is_from_templates(manifest) or manifest.release.crds.upgrades.truthy else FOLDER
    if manifest.site.deployer:
        return APPLIED
    if manifest.place.document.helm_source:
        return APPLIED if is_from_templates(manifest) else FOLDER
    return FOLDER if is_in_chart else PLAIN
