"""Installations: each product's controller joined to the CRDs that it will meet."""

import os
from collections import defaultdict
from collections.abc import Iterator

from ...config import Config
from ...files.paths import ancestors, is_within, shown
from ...knowledge.needs import Needs
from ...knowledge.profile import Profile
from ...knowledge.versions import parse_version
from ...kube.release import HELM, Release
from ...kube.site import Located, Neighbours, Site
from ...sources.flux.references import FLUX
from ...tree.node import WRITTEN
from ..controller.build import Controller
from ..fact import Fact, Facts, Subject
from .crd import APPLIED, FOLDER, INSTALLED, Crd
from .dating import is_dated_by_the_table, table_of, watched
from .pairing import Candidates, Clusters, Met
from .representatives import Product, representatives
from .shipment import Deployed
from .skew import mixed_facts, skew_facts
from .unprofiled import FOLDER_FACTS, PossibleSources, owners
from .written import WrittenCrd


class Installations:
    def __init__(
        self, crds: list[Crd], sources: PossibleSources, clusters: Clusters, config: Config, has_argo_cd: bool
    ) -> None:
        self._has_argo_cd = has_argo_cd
        self._sources = sources
        self._clusters = clusters
        self._config = config
        self._by_profile: dict[Profile | None, list[Crd]] = defaultdict(list)
        self._by_name: dict[str, list[Crd]] = defaultdict(list)
        self._by_owner: dict[str, list[Crd]] = defaultdict(list)
        self._in_folder_at: dict[Site, list[Crd]] = defaultdict(list)
        self._rendered_below: dict[tuple[Profile, str], set[str]] = defaultdict(set)
        """By product and folder, the files of its rendered CRDs that are applied from below that folder."""
        for crd in crds:
            self._by_profile[crd.profile].append(crd)
            if crd.profile and crd.state == APPLIED and crd.manifest and crd.place.document.helm_source:
                for folder in ancestors(crd.place.path):
                    self._rendered_below[crd.profile, folder] |= crd.files
            self._by_name[crd.name].append(crd)
            if crd.state == FOLDER:
                self._in_folder_at[crd.site].append(crd)
            for owner in owners(crd.manifest) if crd.manifest and not _is_curated(crd) else ():
                self._by_owner[owner].append(crd)
        self.judged: set[Crd] = set()
        """The CRDs that a profiled controller was compared with."""

    def subjects(self, deployed: list[Deployed]) -> Iterator[Subject]:
        for product, members in self._by_product(deployed).items():
            yield from self._of_product(product, representatives(members, product))
        yield from self._without_controller()

    def _by_product(self, deployed: list[Deployed]) -> dict[Product, list[Deployed]]:
        by_product: dict[Product, list[Deployed]] = defaultdict(list)
        for each in deployed:
            profiles = self._products_of(each.controller)
            for profile in profiles:
                by_product[profile].append(each)
            if not profiles and self._by_owner and not each.controller.release:
                by_product[owners(each.controller.container.manifest)].append(each)
        return by_product

    def _of_product(self, product: Product, installed: list[Deployed]) -> Iterator[Subject]:
        rivals = Neighbours[Located](installed)
        installers = Neighbours(each for each in installed if each.delivery.crds)
        upgraders = Neighbours(each for each in installed if any(crd.state == APPLIED for crd in each.delivery.crds))
        crds = self._by_profile[product] if isinstance(product, Profile) else self._owned_by(product)
        candidates = Candidates(crds, self._clusters)
        for each in installed:
            own = [crd for crd in each.delivery.crds if crd.profile is product]
            for cluster in self._clusters.of(each):
                met = candidates.met(each.site, cluster, own, rivals)
                if not own and any(self._clusters.are_one(each, other) for other in installers.nearest(each.site)):
                    # A second release of a chart leaves the CRDs to the first.
                    met = met._replace(declared=True)
                if own and own[0].state == FOLDER and self._is_kept_current(each, upgraders):
                    met = met._replace(declared=True)
                if isinstance(product, Profile):
                    yield self._profiled(each, product, met, cluster)
                else:
                    yield self._unprofiled(each, product, met, cluster)

    def _is_kept_current(self, deployed: Deployed, upgraders: Neighbours[Deployed]) -> bool:
        """Whether another release in its cluster, and no older one, upgrades the CRDs that they share."""
        version = deployed.controller.running.version
        for other in upgraders.nearest(deployed.site):
            theirs = other.controller.running.version
            if version and theirs and theirs >= version and self._clusters.are_one(deployed, other):
                return True
        return False

    def _products_of(self, controller: Controller) -> list[Profile]:
        """Those whose CRDs it may speak for: a curated one wherever it runs, and that of its chart or its image."""
        component, bound, running = controller.component, controller.bound, controller.running.version
        products = [component.profile] if component and component.profile.crds else []
        if bound and bound.layout.crds and not bound.chart.profile.crds:
            return [*products, bound.chart.profile]
        if products or not component or not running or not self._by_profile.get(component.profile):
            return products
        is_in_table = is_dated_by_the_table(component) and table_of(component.profile).shipped(running)
        return [component.profile] if is_in_table and (not bound or bound.chart.profile is component.profile) else []

    def _owned_by(self, names: frozenset[str]) -> list[Crd]:
        owned = [crd for owner in sorted(names) for crd in self._by_owner.get(owner, [])]
        namesakes = (other for name in dict.fromkeys(crd.name for crd in owned) for other in self._by_name[name])
        return list(dict.fromkeys([*owned, *(crd for crd in namesakes if crd.state == INSTALLED)]))

    def _profiled(self, deployed: Deployed, profile: Profile, met: Met, cluster: str) -> Subject:
        controller, running = deployed.controller, deployed.controller.running
        self.judged.update(met.crds.values())
        self.judged.update(crd for crd in self._in_folder_at.get(deployed.site, []) if crd.profile is profile)
        needs = profile.crds.at(running.version) if profile.crds else Needs()
        is_own = bool(met.crds) and all(crd in deployed.delivery.crds for crd in met.crds.values())
        facts = dict(deployed.delivery.facts)
        # A chart's own CRDs fit its own image, whichever version that is.
        if met.crds and (not is_own or controller.subject.fact("image.overridden").value):
            if needs.own or profile.table.releases:
                facts |= skew_facts(met, running.version, running.doubt, profile, needs)
            else:
                facts |= _presumed_skew(deployed, profile, met, needs, is_own)
        facts |= {"name": Fact(profile.title), "version": controller.subject.fact("version")}
        facts |= {"crds.own": Fact(is_own, applies=bool(met.crds)), "crds.upgrade_with": Fact(needs.upgrade_with)}
        moving = next((crd for crd in met.crds.values() if crd.moving), None)
        if moving and running.version and not running.doubt:
            facts["crds.moving"] = Fact(moving.moving, moving.place)
        subject = self._subject(deployed, facts, met, cluster)
        subject = self._unless_rendered(subject, controller, profile)
        return subject if profile.crds else self._with_namesakes(subject, controller)

    def _unless_rendered(self, subject: Subject, controller: Controller, profile: Profile) -> Subject:
        """Helm is only assumed to install a chart that nothing in view deploys. A render has crds/ applied too."""
        release = controller.release
        if not release or release.deployer != HELM or not release.subchart:
            return subject
        if files := self._rendered_below.get((profile, os.path.dirname(release.place.path))):
            return subject._replace(facts={**subject.facts, "crds.elsewhere": Fact(True)}, files=subject.files | files)
        if self._has_argo_cd and not release.name and subject.fact("crds.upgrades").value is False:
            doubt = "Argo CD may deploy this chart, and it applies crds/ on every sync"
            return subject._replace(facts={**subject.facts, "crds.upgrades": Fact(False, unknown=doubt)})
        return subject

    def _with_namesakes(self, subject: Subject, controller: Controller) -> Subject:
        """No profile lists the places that its CRDs are taken from, so a chart or address named after it counts."""
        installs = subject.fact("crds.installs")
        if not controller.release or subject.fact("crds.elsewhere").value or not installs.applies:
            return subject
        found = self._sources.bring_those_of(controller.release)
        # CRDs that are off by default may belong to a feature that is.
        if found.value or (found.unknown and not installs.value and installs.origin != WRITTEN):
            return subject._replace(facts={**subject.facts, "crds.elsewhere": found})
        return subject

    def _unprofiled(self, deployed: Deployed, names: frozenset[str], met: Met, cluster: str) -> Subject:
        """Only the version labels of the workload and of its CRDs can be compared."""
        manifest = deployed.controller.container.manifest
        label = manifest.label("app.kubernetes.io/version")
        running = parse_version(label.text)
        labelled = (crd.as_labelled() for crd in met.crds.values() if isinstance(crd, WrittenCrd))
        met = met._replace(crds={crd.name: crd for crd in labelled if crd.releases})
        in_folder = (crd.manifest for crd in self._in_folder_at.get(deployed.site, []) if not _is_curated(crd))
        has_folder = any(each and names & owners(each) for each in in_folder)
        facts = {**FOLDER_FACTS, **deployed.delivery.if_in_folder} if has_folder else {}
        facts |= skew_facts(met, running, "", None, Needs())
        facts["name"] = Fact(manifest.written_name)
        facts["version"] = Fact(running and str(running), label.place if running else deployed.controller.running.place)
        facts["crds.own"] = Fact(False, applies=bool(met.crds))
        return self._subject(deployed, facts, met, cluster)

    def _subject(self, deployed: Deployed, facts: Facts, met: Met, cluster: str) -> Subject:
        subject = deployed.controller.subject
        inherited = {name: f for name, f in subject.facts.items() if name.startswith(("image.", "chart", "product"))}
        facts["crds.exported"] = Fact(met.exported)
        is_elsewhere = met.declared or self._config.manages_crds_elsewhere(subject.names)
        is_off = facts.get("crds.installs", Fact()).value is False
        doubt = self._may_come_from(deployed) if is_off and not is_elsewhere else ""
        facts["crds.elsewhere"] = Fact(is_elsewhere, unknown=doubt)
        files = deployed.files.union(*(crd.files for crd in met.crds.values()))
        files |= {fact.place.path for fact in facts.values() if fact.place and fact.place.path}
        identity = deployed.identity_in(cluster)
        return subject._replace(kind="installation", facts=inherited | facts, files=files, identity=identity)

    def _may_come_from(self, deployed: Deployed) -> str:
        """The first reason to think that something else brings the CRDs which a release turns off."""
        controller, release = deployed.controller, deployed.controller.release
        if not release:
            return ""
        return (
            release.crds.maybe_elsewhere
            or self._sources.doubt_about(controller.subject.names)
            or self._sources.doubt_from_scripts(release)
            or self._doubt_from_below(release, controller)
        )

    def _doubt_from_below(self, release: Release, controller: Controller) -> str:
        """A bare values file may only serve to render the manifests below it, which have the CRDs beside them."""
        bound = controller.bound
        if not bound or release.deployer != HELM or release.name:
            return ""
        folder = os.path.dirname(release.place.path)
        for crd in self._by_profile.get(bound.chart.profile, ()):
            if crd.manifest and crd.state == APPLIED and is_within(crd.place.path, folder):
                return f"{shown(crd.place.path)} has its CRDs, and may be applied with what these values render"
        return ""

    def _without_controller(self) -> Iterator[Subject]:
        """Judges each set of a product's CRDs that no controller met, since it may still mix releases."""
        for profile, crds in self._by_profile.items():
            if not profile:
                continue
            remaining = dict.fromkeys(crd for crd in crds if crd not in self.judged)
            neighbours = Neighbours(remaining)
            for first in neighbours.things:
                if first not in remaining:
                    continue
                together = [
                    crd for crd in neighbours.beside(first.site) if crd in remaining and crd.state == first.state
                ]
                for crd in together:
                    del remaining[crd]
                if len(together) == 1:
                    continue
                met = Candidates(together, self._clusters).met(first.site, "")
                heading = f"CRDs of {profile.title}"
                yield Subject(
                    kind="installation",
                    facts={"name": Fact(profile.title)} | mixed_facts(met),
                    heading=heading,
                    identity=heading,
                    place=first.place,
                    files=frozenset().union(*(crd.files for crd in together)),
                    names=(profile.name,),
                )


def _is_curated(crd: Crd) -> bool:
    return bool(crd.profile and crd.profile.crds)


def _presumed_skew(deployed: Deployed, profile: Profile, met: Met, needs: Needs, is_own: bool) -> Facts:
    """Where no profile says what a controller needs, its chart's roles do."""
    controller, running, delivered = deployed.controller, deployed.controller.running, deployed.delivery.facts
    component, bound = controller.component, controller.bound
    if not component or component.profile is not profile or not is_dated_by_the_table(component):
        return {}
    # The chart's job may take the CRDs from the image.
    if is_own and bound and bound.layout.crds and bound.layout.crds.upgraded_if:
        return {}
    table = table_of(profile)
    if running.version and table.releases and not table.shipped(running.version):
        unknown = Fact(unknown=f"the CRDs of {profile.title} {running.version} are not known")
        return {} if is_own else {"crds.older": unknown}
    groups = {crd.group for crd in met.crds.values()}
    # Helm creates what is new in crds/ only on a first install, and Flux on every upgrade.
    is_created = not met.exported or delivered.get("deployer", Fact()).value == FLUX
    brought = {crd.name for crd in deployed.delivery.crds if is_created} - met.crds.keys()
    wanted = watched(profile, running.version) if running.version else {}
    # An installation may leave out a whole group.
    own = {name: each for name, each in wanted.items() if name.partition(".")[2] in groups and name not in brought}
    facts = skew_facts(met, running.version, running.doubt, profile, needs._replace(own=own))
    return facts | {"crds.presumed": Fact(True)}
