"""What the old revision may have held without letting us see it. A change that shows it has not brought it."""

from functools import cached_property

from ..coverage import UNCHECKED
from ..facts.controller.build import Controller
from ..facts.fact import Subject
from ..files.tree import text_of
from ..rules.load import ALWAYS_ON
from ..scan import Result
from ..syntax.document import Location
from .records import Earlier, Pairs


class Unseen:
    def __init__(self, earlier: Earlier, after: Result, pairs: Pairs) -> None:
        self._earlier = earlier
        self._after = after
        self._pairs = pairs
        self._broken = {each.location.path for each in earlier.result.findings if each.rule.id == ALWAYS_ON}

    def was_misread(self, subject: Subject) -> bool:
        """Whether a file that has a part in it was unreadable, so that its old facts prove nothing."""
        mended = self._broken & self._earlier.files
        return not mended.isdisjoint(subject.files)

    def may_have_held(self, subject: Subject, controller: Controller | None) -> bool:
        """For a subject whose controller, if it has one, was not found in the old revision."""
        if not controller:
            return subject.kind in ("resource", "field") and (subject.heading, subject.place.path) in self._unjoined
        manifest, release = controller.container.manifest, controller.declared_release
        if self._earlier.files.isdisjoint(subject.files) or not self._closed_gaps.isdisjoint(subject.files):
            return True
        if release:
            return (release.place, release.site) in self._opened_releases
        return (manifest.written_name, manifest.place.path) in self._ordinary

    def came_with_a_bump(self, controller: Controller | None) -> bool:
        """A chart may have had a workload long before the release in which it was first taken for a controller."""
        release = controller.release if controller else None
        return bool(release and (release.place, release.site) in self._bumped_releases)

    def wrote(self, location: Location) -> bool:
        """Whether the change put this line into a file that was there, which is evidence in any case."""
        old = text_of(self._earlier.tree, location.path) if location.path in self._broken else ""
        return bool(old) and "\0" not in old and location.text.strip() not in map(str.strip, old.splitlines())

    @cached_property
    def _closed_gaps(self) -> set[str]:
        """The files that named something which could not be checked, and no longer do. A missing file hides nothing."""
        before = self._earlier.result
        missing = {gap.place for gap in before.found.account.gaps if gap.is_broken}
        remaining = {(each.kind, each.name, each.place.path) for each in self._after.coverage if each.is_a_gap}
        gaps = (each for each in before.coverage if each.state == UNCHECKED and each.place not in missing)
        return {each.place.path for each in gaps if (each.kind, each.name, each.place.path) not in remaining}

    @cached_property
    def _opened_releases(self) -> set[object]:
        """Today's releases whose controllers were not all known."""
        gaps = {each.place for each in self._earlier.result.coverage if each.is_a_gap}
        pairs = (
            (each.before.release, each.after.release) for each in self._pairs.releases if each.before and each.after
        )
        return {(after.place, after.site) for before, after in pairs if before.place in gaps}

    @cached_property
    def _bumped_releases(self) -> set[object]:
        pairs = [(each.before, each.after) for each in self._pairs.releases if each.before and each.after]
        bumped = (new.release for old, new in pairs if old.release.version.text != new.release.version.text)
        return {(release.place, release.site) for release in bumped}

    @cached_property
    def _ordinary(self) -> set[tuple[str, str]]:
        """The workloads that were there, and were not known to be controllers."""
        before = self._earlier.result
        known = {each.container.manifest.place for each in before.controllers}
        workloads = (each for each in before.found.manifests if each.is_workload and each.place not in known)
        return {(each.written_name, each.place.path) for each in workloads}

    @cached_property
    def _unjoined(self) -> set[tuple[str, str]]:
        """The custom resources that were there, without their CRD in view."""
        before = self._earlier.result
        joined = {each.place for each in before.subjects if each.kind == "resource"}
        others = (each for each in before.found.manifests if each.place not in joined)
        return {(f"{each.kind} {each.written_name}".strip(), each.place.path) for each in others}
