"""The stage that turns objects and expanded releases into subjects. It imports a check only if that has work."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..charts.expansion import Expansion
from ..charts.running import running_in
from ..config import Config
from ..knowledge.catalogue import Catalogue
from ..kube.assumption import Assumption
from ..kube.gap import WORKLOAD, Gap, Thing
from ..kube.manifest import Manifest, as_workload
from ..namedtuples import NamedTuple
from ..sources.collect import Found
from ..sources.request import Request, Selection
from .bearing import may_involve_crds, with_a_bearing
from .controller.build import Controller, build
from .controller.candidates import unreadable_candidates, with_controllers
from .controller.copies import Copies
from .controller.identity import Identifier, why_unreadable
from .controller.predicted import Predictor
from .controller.rivals import lock_subjects, lock_taken_by
from .controller.shipped import evidence_on
from .controller.surroundings import Surroundings
from .crds.shipment import Shipment
from .fact import Subject
from .parts import Part, of_release, of_renders, of_written, release_subject
from .remarks import on_copies, on_version
from .vocabulary import terms

if TYPE_CHECKING:
    from .crds.joins import Standing


class Described(NamedTuple):
    """Only what involves a file that is reported on. The rest was there to be paired with."""

    controllers: list[Controller]
    subjects: list[Subject]
    ordinary: list[Manifest]
    """The workloads that hold no controller."""
    gaps: list[Gap]
    remarks: list[Assumption]


class _Observed(NamedTuple):
    """The controllers with what the exports show, and what there is to say about the rest."""

    controllers: list[Controller]
    gaps: Sequence[Gap] = ()
    remarks: Sequence[str] = ()


class Describer:
    """Keeps what it has worked out, since a scan may ask about a second selection."""

    def __init__(
        self, found: Found, expansions: list[Expansion], request: Request, catalogue: Catalogue, config: Config
    ) -> None:
        self._last: tuple[Selection, Described] | None = None
        self._standing: Standing | None = None
        self._found = found
        self._request = request
        self._catalogue = catalogue
        self._config = config
        surroundings = Surroundings(found.objects, found.releases)
        self._identifier = Identifier(surroundings, catalogue, config)
        self._predictor = Predictor(surroundings, config)
        self._workloads = list(filter(None, map(as_workload, found.manifests)))
        self._controllers: dict[int, list[Controller]] = {}
        self._expansions = [with_controllers(expansion, self._identifier) for expansion in expansions]
        self._of_releases = [of_release(expansion, self._predictor, catalogue) for expansion in self._expansions]

    def describe(self, selection: Selection) -> Described:
        if not self._last or self._last[0] is not selection:
            self._last = (selection, self._described(selection))
        return self._last[1]

    def _described(self, selection: Selection) -> Described:
        workloads = self._worth_reading(selection)
        in_workloads = [controller for workload in workloads for controller in self._controllers_in(workload)]
        copies = Copies(in_workloads)
        parts = self._parts(copies.without_them(in_workloads))
        in_view = [each.controller for part in parts for each in part.shipment.deployed]

        reported = copies.without_them([each for each in in_view if selection.involves(each.subject.files)])
        observed = self._observed(reported, in_view, copies, selection)
        controllers = list(map(_with_evidence, observed.controllers))
        expansions = [each for each in self._expansions if selection.involves(each.release.files)]

        subjects = [subject for controller in controllers for subject in controller.subjects()]
        subjects += [subject for part in parts for subject in part.subjects(selection)]
        subjects += self._of_programs(controllers, in_view)
        subjects += self._of_companions(expansions)
        subjects += lock_subjects(in_view)
        subjects += self._of_crds([part.shipment for part in parts], selection)
        subjects = [_checked(subject) for subject in subjects if selection.involves(subject.files)]

        ordinary, unreadable = self._without_controllers(workloads, selection)
        gaps = [*observed.gaps, *unreadable]
        gaps += [gap for each in expansions for gap in unreadable_candidates(each, self._config)]

        remarks = [remark for each in expansions for remark in each.remarks]
        remarks += [remark for controller in controllers for remark in on_version(controller)]
        remarks += on_copies([each for each in copies.folded if selection.involves(each.subject.files)])
        remarks += map(Assumption, observed.remarks)
        return Described(controllers, subjects, ordinary, gaps, remarks)

    def _worth_reading(self, selection: Selection) -> list[Manifest]:
        workloads = [each for each in self._workloads if each.place.path not in selection.exports]
        is_partial = self._request.context or selection.is_narrowed
        # The values of -f are for every render in view, and an export may show any controller.
        if not is_partial or self._found.render_values or self._request.observed:
            return workloads
        own = [one for each in workloads if selection.involves(each.files) for one in self._controllers_in(each)]
        own += [each.controller for part in self._of_releases for each in part.shipment.deployed]
        has_a_lock = any(lock_taken_by(each) for each in own if selection.involves(each.subject.files))
        return with_a_bearing(workloads, selection, self._found.objects, self._catalogue, has_a_lock)

    def _parts(self, in_workloads: list[Controller]) -> list[Part]:
        written = [each for each in in_workloads if not each.container.manifest.release]
        return [
            *of_written(written, self._found, self._request.chart, self._predictor),
            *self._of_releases,
            *of_renders(in_workloads, self._predictor, self._catalogue, self._config),
        ]

    def _observed(
        self, reported: list[Controller], in_view: list[Controller], copies: Copies, selection: Selection
    ) -> _Observed:
        if not self._request.observed:
            return _Observed(reported)
        from .observed.join import Join

        join = Join(copies.without_them(in_view), self._request.observed, self._found, self._config)
        is_whole = not selection.is_narrowed and (not self._request.context or self._request.reports_context)
        strangers = join.strangers(self._identifier) if is_whole else []
        return _Observed(list(map(join.with_facts, reported)), strangers, join.remarks(reported))

    def _of_programs(self, reported: list[Controller], in_view: list[Controller]) -> Iterator[Subject]:
        """What the version of a known program asks of its arguments and roles."""
        if not any(each.component for each in in_view):
            return
        from .upgrade.arguments import unknown_arguments
        from .upgrade.images import image_subjects

        for controller in reported:
            yield from unknown_arguments(controller)
        yield from image_subjects(in_view, self._found.objects)

    def _of_companions(self, expansions: list[Expansion]) -> Iterator[Subject]:
        for bound in (each.bound for each in expansions if each.bound):
            from .upgrade.companions import companion_subjects

            yield from companion_subjects(bound, release_subject(bound), self._found, self._config)

    def _of_crds(self, shipments: list[Shipment], selection: Selection) -> Iterator[Subject]:
        found, catalogue, config = self._found, self._catalogue, self._config
        if may_involve_crds(found, shipments, selection, catalogue):
            from .crds.joins import crd_subjects, standing_in

            self._standing = self._standing or standing_in(found, shipments, selection, catalogue, config)
            yield from crd_subjects(self._standing, found, shipments, self._request, selection, catalogue, config)

    def _without_controllers(self, workloads: list[Manifest], selection: Selection) -> tuple[list[Manifest], list[Gap]]:
        """The ordinary workloads, and a gap for each of which that cannot be told."""
        ordinary, gaps = [], []
        for workload in workloads:
            if not selection.involves(workload.files) or self._controllers_in(workload):
                continue
            if gap := why_unreadable(workload, self._config):
                gaps.append(gap._replace(thing=Thing(WORKLOAD, workload.name, workload.site)))
            else:
                ordinary.append(workload)
        return ordinary, gaps

    def _controllers_in(self, workload: Manifest) -> list[Controller]:
        if id(workload) not in self._controllers:
            controllers = self._controllers[id(workload)] = []
            for container, component in self._identifier.controllers_in(workload):
                running = running_in(workload, container.node, component)
                place = container.node.child("name").place or workload.place
                controllers.append(build(container, component, running, place, self._config))
        return self._controllers[id(workload)]


def _with_evidence(controller: Controller) -> Controller:
    return controller._replace(subject=controller.subject._replace(evidence=partial(evidence_on, controller)))


def _checked(subject: Subject) -> Subject:
    if not subject.facts.keys() <= terms(subject.kind).keys():
        raise LookupError(f"undeclared facts of a {subject.kind}: {subject.facts.keys() - terms(subject.kind).keys()}")
    return subject
