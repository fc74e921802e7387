"""A CRD whose text is not in view. A table tells what it is, from a chart's version or an address."""

from __future__ import annotations

from copy import copy
from functools import cached_property

from ...charts.identify import Bound
from ...knowledge.profile import Chart, Profile
from ...knowledge.releases import Absence, Crds, absent_fields
from ...knowledge.versions import Version
from ...kube.site import Located
from ...syntax.document import Place
from .crd import EVERY, FOLDER, Crd
from .dating import table_of


class NamedCrd(Crd):
    """It starts as one that stands for all of a release's, and `at` makes the single CRDs from that."""

    def __init__(self, profile: Profile, state: str, source: str, place: Place, holder: Located) -> None:
        super().__init__(profile, state, source, place, holder)
        self.name = EVERY
        self._hash = ""
        self._releases: list[Version] = []
        self.edition: tuple[Chart, Version] | None = None
        """The release of a chart that it is from."""

    @property
    def hash(self) -> str:
        return self._hash

    @property
    def releases(self) -> list[Version]:
        # Without a fingerprint table, nobody has said that a chart's appVersion is the release of its CRDs.
        if self.edition and self._hash and self.profile and not self.profile.table.releases:
            return table_of(self.profile).releases_with(self.name, self._hash)
        return self._releases

    @cached_property
    def absent_fields(self) -> dict[str, Absence]:
        """By paths such as `v1.spec.size`."""
        if self.edition:
            chart, release = self.edition
            if chart.table.crds(release):
                return absent_fields(chart.table.field_changes(self.name), release)
        if self.profile and self._releases:
            return absent_fields(self.profile.table.field_changes(self.name), self._releases[0])
        return {}

    def at(self, release: Version | None, doubt: str = "", shapes: Crds | None = None) -> list[Crd]:
        """The CRDs of that release of the product. `shapes` has them as a chart ships them."""
        assert self.profile
        self._releases = [release] if release else []
        self.doubt = "" if release else doubt
        if shapes is None:
            shapes = table_of(self.profile).shipped(release) if release else {}
        crds: list[Crd] = []
        for name, shape in shapes.items():
            crd = copy(self)
            crd.name, crd.kind, crd._hash = name, shape.kind, shape.hash
            crd.served, crd.versions = shape.served, (*shape.served, *shape.unserved)
            crd.size, crd.bundled_from, crd.sync_options = shape.size, shape.bundled_from, shape.sync_options
            if shape.bundled_from:
                crd.profile, crd._releases = None, []
            crds.append(crd)
        return crds or [self]

    def unshipped(self, shipped: Crds) -> list[Crd]:
        """The product's other kinds. Only a cluster's history can have left them there, as with a crds/ folder."""
        assert self.profile and self.bound
        if self.profile.table.releases:
            shipped = self.profile.table.shipped(self._releases[0]) if self._releases else {}
            kinds = {name: shapes[-1].crd.kind for name, shapes in self.profile.table.crds.items()}
        else:
            # Another chart may bring a group that this one lacks. A kind that has moved has a rule of its own.
            groups, present = {name.partition(".")[2] for name in shipped}, {each.kind for each in shipped.values()}
            every = self.bound.chart.table.kinds.items()
            kinds = {name: kind for name, kind in every if name.partition(".")[2] in groups and kind not in present}
        if not shipped:
            return []
        crds: list[Crd] = []
        for name in sorted(kinds.keys() - shipped.keys()):
            crd = copy(self)
            crd.name, crd.kind, crd.state = name, kinds[name], FOLDER
            crds.append(crd)
        return crds


def of_chart(profile: Profile, state: str, bound: Bound) -> NamedCrd:
    """Stands for all the CRDs of a product that a release's chart brings."""
    release = bound.release
    source = " ".join(filter(None, ("the chart", release.chart, release.version.text)))
    place = (release.version.place if release.version.present else None) or release.place
    crd = NamedCrd(profile, state, source, place, release)
    crd.bound = bound
    return crd
