"""Renders each release of a chart on disk, and follows the deployers' objects that come out."""

import os
from collections import defaultdict

from ..charts.expand import is_known
from ..config import Config
from ..errors import Unreadable
from ..facts.controller.identity import Identifier
from ..facts.controller.surroundings import Surroundings
from ..files.paths import shown
from ..helm.run import NO_HELM, HelmFailure
from ..knowledge.catalogue import Catalogue
from ..kube.gap import Gap
from ..kube.index import Index
from ..kube.manifest import Manifest, as_workload
from ..kube.release import HELM, Release
from ..sources.collect import Deployed
from ..sources.forms import Sources, deploys
from ..syntax.document import Place
from ..syntax.workspace import Progress
from .chart import Chart, Charts, Keys
from .failures import Failure, explained, refused, stale_dependencies
from .release import Rendering
from .runs import Runs

_MAX_DEPTH = 8
_MOST_RELEASES = 2000


class _Root:
    """All that is deployed from one file."""

    def __init__(self) -> None:
        self.manifests: list[Manifest] = []
        self.declared: list[Release] = []
        self.releases: list[Release] = []
        """Those that are not rendered."""
        self.gaps: list[Gap] = []
        self.failures: list[Failure] = []
        self.remarks: list[Gap] = []
        self.rendered: set[object] = set()
        """What tells apart the releases that have been rendered."""


class Follower:
    def __init__(self, sources: Sources, catalogue: Catalogue, config: Config, progress: Progress, runs: Runs) -> None:
        self._sources = sources
        self._reader = sources.reader
        self._catalogue = catalogue
        self._config = config
        self._progress = progress
        self._runs = runs
        self._charts = Charts(sources.reader.workspace)

    def rendered(self, given: Deployed, for_helm: list[str]) -> Deployed:
        """A file that a rendered object deploys is seen only as that one leaves it."""
        roots: dict[str, _Root] = defaultdict(_Root)
        for manifest in given.manifests:
            roots[manifest.site.anchor].manifests.append(manifest)
        for release in given.releases:
            roots[release.site.anchor].declared.append(release)
        included: set[str] = set()
        for anchor in sorted(roots, key=lambda anchor: not any(map(self._may_deploy, roots[anchor].declared))):
            root, start = roots[anchor], len(self._reader.claimed)
            if anchor not in included:
                self._expand_all(root, given.manifests)
            # A chart's defaults are judged by themselves, though its own overlays lie on them too.
            folders = (each.folder for each in root.declared if each.place.path == anchor or each.deployer == HELM)
            own = {os.path.join(folder, name) for folder in folders for name in ("Chart.yaml", "values.yaml")}
            included |= set(self._reader.claimed[start:]) - own - {anchor}
        kept = [root for anchor, root in roots.items() if anchor not in included]
        kept.append(self._unrendered([path for path in for_helm if path not in self._reader.understood]))
        self._reader.gaps |= dict.fromkeys(gap for root in kept for gap in root.gaps)
        return Deployed(
            manifests=[manifest for root in kept for manifest in root.manifests],
            releases=[release for root in kept for release in root.releases],
            failures=_said_once([failure for root in kept for failure in root.failures]),
            remarks=tuple(remark for root in kept for remark in root.remarks),
        )

    def _expand_all(self, root: _Root, others: list[Manifest]) -> None:
        """Keeps the gaps with the root, since that may turn out to be part of another."""
        earlier, self._reader.gaps = self._reader.gaps, {}
        for release in root.declared:
            self._expand(release, root, others, ())
        met, self._reader.gaps = self._reader.gaps, earlier
        # With no deployer in view, a template may have made a path from values that nobody deploys.
        is_certain = any(release.name for release in root.declared)
        root.gaps += [gap if is_certain or not _is_templated(gap) else gap._replace(is_broken=False) for gap in met]

    def _unrendered(self, paths: list[str]) -> _Root:
        """The plain files among the templates and CRDs of a chart that was not rendered count as they do otherwise."""
        root, claimed = _Root(), set(self._reader.claimed)
        root.manifests = self._sources.completed(self._sources.tracer.deployed([p for p in paths if p not in claimed]))
        declared = self._sources.declared(root.manifests, Index(root.manifests))
        root.releases = [each for release in declared for each in self._sources.charts.expand(release)]
        return root

    def _may_deploy(self, release: Release) -> bool:
        """Such charts go first, which spares rendering by themselves the charts that they deploy."""
        parts = (each.on_disk for each in self._sources.charts.parts(release) if isinstance(each, Release))
        return any(text and ("argoproj.io" in text.templates or "fluxcd.io" in text.templates) for text in parts)

    def _expand(self, release: Release, root: _Root, others: list[Manifest], above: tuple[object, ...]) -> None:
        """`above` holds the chart and values of each release whose render led to this one."""
        workspace, path = self._reader.workspace, release.folder or release.download
        parts = [each for each in self._sources.charts.parts(release) if isinstance(each, Release | Gap)]
        if not path or not (workspace.is_chart(path) or (path.endswith(".tgz") and workspace.is_file(path))):
            root.releases.append(release)
            return
        try:
            chart = self._charts.at(path)
        except Unreadable as error:
            reason = f"the chart {os.path.basename(path)} cannot be given to Helm: {error.cause}"
            root.failures.append(Failure(Gap(reason, release.place, release.files), reason))
            _keep(parts, root)
            return
        if chart.metadata.child("type").text == "library" or self._is_ruled_out(chart.name, release.name):
            _keep(parts, root)
            return
        profiled = {each.subchart for each in parts if isinstance(each, Release) and self._is_profiled(each)}
        rendering = Rendering(release, chart, profiled, self._reader, self._runs)
        # Argo CD commonly manages the chart that defines it, so coming round again is no fault.
        sameness = (path, repr(rendering.values.data))
        identity = (sameness, release.name, release.namespace, release.site.destination, release.place.path)
        if sameness in above or (above and identity in root.rendered):
            return
        if len(above) > _MAX_DEPTH or len(root.rendered) > _MOST_RELEASES:
            root.gaps.append(Gap(f"the chart {chart.name} deploys itself or others without end", release.place))
            return
        root.rendered.add(identity)
        objects = self._render(rendering, chart, parts, profiled, root)
        unit = f"{release.site.unit} {len(root.rendered)}"
        site = release.site._replace(unit=unit, deployer="" if release.deployer == HELM else release.deployer)
        manifests = self._sources.completed(self._sources.tracer.followed(objects, site))
        root.manifests += manifests
        if any(map(deploys, objects)):
            for inner in self._sources.declared(manifests, Index([*manifests, *others])):
                self._expand(inner, root, others, (*above, sameness))

    def _render(
        self, rendering: Rendering, chart: Chart, parts: list[Release | Gap], profiled: set[Keys], root: _Root
    ) -> list[Manifest]:
        """What cannot be rendered is judged as it is without Helm."""
        release, files = rendering.release, rendering.release.files
        for each in rendering.missing:
            if each.keys in profiled:
                sentence = each.reason[0].upper() + each.reason[1:]
                root.remarks.append(Gap(f"{sentence}. It was judged by its values.", each.place, files))
            elif not self._is_ruled_out(each.name):
                root.failures.append(Failure(Gap(each.reason, each.place, files), each.reason))

        def doubt(complaint: str) -> None:
            place, cause = explained(release, chart, rendering.values, complaint)
            reason = f"could not be rendered, perhaps because {rendering.lack}. Helm said: {cause}"
            root.gaps.append(Gap(f"it {reason}", place, files))
            root.remarks.append(Gap(f"{shown(place.path)} {reason}.", place, files))

        self._progress(f"rendering {release.name or chart.name}")
        is_empty = not any(name.startswith(("templates/", "crds/")) for _, each in chart.walk() for name in each.files)
        try:
            objects = [] if is_empty else rendering.objects(self._is_of_interest)
        except HelmFailure as error:
            if str(error) == NO_HELM:
                root.failures.append(Failure(Gap(NO_HELM, release.place, files), NO_HELM))
            elif not rendering.may_excuse(error):
                root.failures.append(refused(release, chart, rendering.values, error))
            else:
                doubt(str(error))
            _keep(parts, root)
            return []
        for complaint in rendering.left_out:
            doubt(complaint)
        root.remarks += [Gap(remark, place, files) for place, remark in stale_dependencies(chart)]
        absent = {each.keys for each in rendering.missing}
        _keep([each for each in parts if isinstance(each, Release) and each.subchart in absent], root)
        self._reader.understood |= chart.paths()
        for path in chart.paths():
            self._reader.claim(path, release.place)
        return objects

    def _is_profiled(self, release: Release) -> bool:
        return is_known(release, self._catalogue, self._config)

    def _is_ruled_out(self, *names: str) -> bool:
        return self._config.about(names).is_controller is False

    def _is_of_interest(self, objects: list[Manifest]) -> bool:
        """Where the values of an ordinary application go is not worth another run."""
        identifier = Identifier(Surroundings(Index(objects)), self._catalogue, self._config)
        workloads = filter(None, map(as_workload, objects))
        return any(map(deploys, objects)) or any(any(identifier.controllers_in(each)) for each in workloads)


def _is_templated(gap: Gap) -> bool:
    return isinstance(gap.place, Place) and gap.place.origin.is_render and "{{" in gap.place.locate().text


def _keep(parts: list[Release | Gap], root: _Root) -> None:
    """Leaves them to be judged as they are without Helm."""
    root.releases += [each for each in parts if isinstance(each, Release)]
    # Their remedy is --render, which has been tried.
    root.gaps += [each._replace(remedy="") for each in parts if isinstance(each, Gap)]


def _said_once(failures: list[Failure]) -> tuple[Gap, ...]:
    gaps: dict[object, Gap] = {}
    for gap, key in failures:
        first = gaps.get(key, gap)
        gaps[key] = first._replace(files=first.files | gap.files)
    return tuple(gaps.values())
