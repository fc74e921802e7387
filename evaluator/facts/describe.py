"""Turns a view into subjects."""

from collections.abc import Iterator

from ..charts import remarks, rendered
from ..charts.identify import Bound, bind
from ..charts.running import running_in
from ..config import Config
from ..knowledge.profile import Catalogue
from ..kube.manifest import REMOTE, Manifest, as_workload
from ..kube.release import Release
from ..sources.collect import Hints, View
from .controller.build import Controller, build
from .controller.identity import controllers_in
from .controller.ignored import ignored_settings
from .controller.predicted import Renderer
from .crds import unprofiled
from .crds.delivery import Delivery, delivery
from .crds.installation import Deployed, Installations
from .crds.inventory import Crd, WrittenCrd, fetched_crds
from .crds.pairing import Pairing
from .crds.resources import crd_subjects, resource_subjects
from .fact import Fact, Subject

_NO_DELIVERY = Delivery({}, [])


class Model:
    """Holds only what involves a named file; the rest of the view is there to be paired with."""

    def __init__(self, view: View, catalogue: Catalogue, config: Config, hints: Hints) -> None:
        self._view = view
        self._catalogue = catalogue
        self._config = config
        self._hints = hints
        self._exports = {*hints.installed, *config.exports()}
        self._involves = view.reader.workspace.involves_named
        self._renderer = Renderer(view.objects, config)
        self._deployed: list[Deployed] = []
        self._crds: list[Crd] = []
        self._own_crds: list[Crd] = []
        self._others: list[Subject] = []
        self._unshipped: list[Crd] = []
        self._unprofiled: list[tuple[Release, Subject]] = []
        self._seen_in_render: set[object] = set()
        self.remarks: list[str] = []
        """Assumptions that the summary states."""
        for manifest in view.manifests:
            self._add_manifest(manifest)
        for release in view.releases:
            self._add_release(release)
        self.controllers = [each.controller for each in self._deployed if self._involves(each.files)]
        for controller in self.controllers:
            self.remarks += remarks.on_version(controller)
        self.subjects = [subject for subject in self._all_subjects() if self._involves(subject.files)]

    def _all_subjects(self) -> Iterator[Subject]:
        for controller in self.controllers:
            yield from controller.subjects()
        yield from self._others
        pairing = Pairing(self._config, self._hints.installed)
        installations = Installations(self._crds, pairing, self._config)
        yield from installations.subjects(self._deployed)
        crds = [*self._crds, *self._own_crds]
        yield from crd_subjects(crds, pairing, installations.judged)
        yield from resource_subjects(self._view.manifests, [*crds, *self._unshipped], pairing)
        for release, owner in self._unprofiled:
            yield from unprofiled.switched_off(release, owner, self._view, self._crds, self._config)

    def _add_manifest(self, manifest: Manifest) -> None:
        if manifest.is_a("apiextensions.k8s.io", "CustomResourceDefinition"):
            self._crds.append(WrittenCrd(manifest, self._catalogue, manifest.place.path in self._exports))
        elif manifest.kind == REMOTE:
            self._crds += fetched_crds(manifest, self._catalogue)
        elif manifest.is_workload:
            self._add_workload(manifest)
        elif manifest.is_a("", "Pod") and (workload := as_workload(manifest)):
            self._add_workload(workload)

    def _add_workload(self, manifest: Manifest) -> None:
        if manifest.place.path in self._exports:
            return
        containers = manifest.containers
        if not containers.is_list and (reason := containers.misfit(list)):
            self._view.reader.gap(f"the containers of {manifest.name} cannot be read: {reason}", containers)
        for container, component in controllers_in(manifest, self._view.objects, self._catalogue, self._config):
            place = container.node.child("name").place or manifest.place
            self._add_controller(build(container, component, running_in(container, component), place, self._config))

    def _add_controller(self, controller: Controller) -> None:
        release = rendered.release_of(controller, self._view.render_values, self._hints.chart)
        if not release:
            self._deployed.append(Deployed(controller, _NO_DELIVERY))
            return
        bound = rendered.bound_for(controller, release, self._catalogue)
        chart = (release.chart, release.home, bound is not None)
        is_first_of_its_chart = chart not in self._seen_in_render
        self._seen_in_render.add(chart)
        if release.layers and self._hints.edits_values:
            if is_first_of_its_chart:
                self._add_release(bound.release if bound else release, is_certain=True)
            return
        controller = rendered.with_keys(controller, release, bound, self._renderer)
        facts = delivery(bound).facts if bound and not release.scope.deployer else {}
        if facts and not release.layers:
            # A render without CRDs is no evidence that they are switched off.
            facts["crds.installs"] = Fact(True)
        self._deployed.append(Deployed(controller, Delivery(facts, [])))
        if bound and release.layers and is_first_of_its_chart:
            self._others += ignored_settings(bound, controller.subject)

    def _add_release(self, release: Release, is_certain: bool = False) -> None:
        bound = bind(release, self._catalogue)
        if not bound:
            self._add_unprofiled(release, is_certain)
            return
        if self._config.about([release.chart, release.name]).get("controller") is False:
            return
        controllers, delivered = self._renderer.controllers(bound), delivery(bound)
        self._deployed += [Deployed(controller, delivered) for controller in controllers]
        (self._own_crds if controllers else self._crds).extend(delivered.crds)
        self._unshipped += delivered.unshipped
        self._others.append(subject := _release_subject(bound))
        self._others += ignored_settings(bound, controllers[0].subject if controllers else subject)
        if self._involves(release.files):
            self.remarks += remarks.on_chart(bound)

    def _add_unprofiled(self, release: Release, is_certain: bool) -> None:
        chart = self._catalogue.chart(release.chart)
        is_told = release.chart == self._hints.chart.partition("@")[0]
        is_certain = is_certain or is_told or bool(chart and chart.spec.get("workloads"))
        controllers = list(self._renderer.conventional(release, is_certain))
        self._deployed += [Deployed(controller, _NO_DELIVERY) for controller in controllers]
        self._unprofiled += [(release, controller.subject) for controller in controllers[:1]]
        if self._involves(release.files):
            self.remarks += remarks.on_unprofiled_chart(release, is_told, self._catalogue)


def _release_subject(bound: Bound) -> Subject:
    release = bound.release
    version = release.version
    facts = {
        "name": Fact(release.name or release.chart),
        "chart": Fact(release.chart, release.place),
        "product": Fact(bound.chart.profile.name),
        "version": Fact(version.text or None, version.place, version.origin, unknown=version.unknown),
        "deployer": Fact(release.deployer),
    }
    heading, names = f"The chart {release.chart}", (release.chart, release.name, bound.chart.profile.name)
    trees = {"values": bound.values.tree}
    return Subject(
        "release",
        facts,
        heading,
        f"release {release.name}",
        release.place,
        release.files,
        names,
        trees,
        {},
        release.annotations,
    )
