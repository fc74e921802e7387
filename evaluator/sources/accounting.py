"""Says what became of each file that a scan reports on, so that none is passed over in silence."""

import os
import re
from collections.abc import Iterator

from ..config import Config
from ..files.paths import relative_to
from ..knowledge.catalogue import Catalogue
from ..knowledge.conventions import matches
from ..kube.gap import Gap
from ..kube.manifest import WORKLOADS
from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax.document import Location, Place, is_object, top_of
from ..syntax.file import EMPTY, ENCRYPTED, FOREIGN, POINTER, TEMPLATE, File
from .kustomize.build import FILE_NAMES
from .reach import is_retired, led_to
from .reader import Reader
from .request import Selection
from .values.binding import is_named_values, name_hints

UNBOUND = "values whose chart could not be told"
_BROKEN_AND_FOREIGN = "not valid YAML, and not about Kubernetes"
_BROKEN_ON_PURPOSE = "test data or a sample that is not valid YAML"
_MOST_PER_FILE = 20
_SIGN = regex(
    r"apiVersion|^\W*(?:kind|metadata|spec|requests|limits|replicaCount|helmCharts|chart|chart_ref|\w+Probe)\W?\s*:",
    re.M,
)
_BLANK = regex(r"<[A-Za-z][^<>]*>")
_KEY = regex(r"^[ \t-]*[\"']?([\w.-]+)[\"']?:", re.M)


class Refusal(NamedTuple):
    cause: str
    location: Location


class Account(NamedTuple):
    checked: list[str]
    skipped: dict[str, str]
    """Why each file was passed over."""
    read: list[File]
    """Those whose errors count."""
    gaps: list[Gap]
    scaffolding: set[str]
    """The files with a broken reference that are retired, or only there to be copied to where it holds."""

    def refusals(self) -> list[Refusal]:
        """Asked for last, since a CRD's schema is only built, and found at fault, when something needs it."""
        return [refusal for file in self.read for refusal in _refusals(file)]


class Accountant:
    def __init__(self, reader: Reader, selection: Selection, catalogue: Catalogue, config: Config) -> None:
        self._reader = reader
        self._workspace = reader.workspace
        self._selection = selection
        self._catalogue = catalogue
        self._config = config
        self._claimed = set(reader.claimed)

    def account(self, used: set[str], unbound: set[str], gaps: list[Gap]) -> Account:
        """Trouble in a file counts if the file is reported on, or if one that is leads to it."""
        selection, focus = self._selection, self._focus()
        gaps = [gap for gap in gaps if self._counts(gap, focus)]
        gaps += [Gap("it links to a folder outside the repository", top_of(link)) for link in selection.links_out]
        gaps = self._excusing_generated(gaps)
        account = Account([], {}, [], gaps, self._scaffolding(gaps))
        for path in focus:
            file = self._workspace.files.get(path)
            if not file:
                continue
            reason = self._reason_to_skip(path, file, path in used, path in unbound)
            if path in selection.reported and reason:
                account.skipped[path] = reason
            elif path in selection.reported:
                account.checked.append(path)
            if not reason:
                account.read.append(file)
            account.gaps.extend(self._gaps(path, file, reason))
        return account

    def _counts(self, gap: Gap, focus: dict[str, None]) -> bool:
        """What a base deploys is a gap for each overlay, and the other overlays' are not ours."""
        is_deployed = gap.thing and gap.thing.site and gap.files
        paths = self._selection.reported if is_deployed else focus
        return gap.place.path in paths or self._selection.involves(gap.files)

    def _excusing_generated(self, gaps: list[Gap]) -> list[Gap]:
        """A script may write a file before it is needed. What deploys from git will never find it."""
        if not self._reader.to_generated:
            return gaps
        deployers = {path for path in self._reader.references if os.path.basename(path) not in FILE_NAMES}
        deployed = led_to(deployers, self._reader)
        excused = {
            place: f"but {sign}, so a script may write it"
            for place, sign in self._reader.to_generated.items()
            if place.path not in deployed
        }
        return [
            gap._replace(reason=f"{gap.reason}, {excused[gap.place]}", is_broken=False)
            if isinstance(gap.place, Place) and gap.place in excused
            else gap
            for gap in gaps
        ]

    def _scaffolding(self, gaps: list[Gap]) -> set[str]:
        broken = {gap.place.path for gap in gaps if gap.is_broken}
        found = {path for path in broken if self._is_set_aside(path)}
        for referrer, paths in self._reader.references.items():
            if not found.isdisjoint(paths) and not self._is_set_aside(referrer):
                found -= paths
        return found

    def _is_set_aside(self, path: str) -> bool:
        return self._is_under("scaffoldFolder", path) or is_retired(path, self._reader)

    def _is_under(self, pattern: str, path: str) -> bool:
        folders = relative_to(path, self._workspace.bounds.root_of(path)).split("/")[:-1]
        return any(matches(pattern, name) for name in folders)

    def _focus(self) -> dict[str, None]:
        """The files that are reported on, the exports, and every file that those lead to, in order."""
        focus = dict.fromkeys([*self._selection.reported, *sorted(self._selection.exports)])
        pending = list(focus)
        while pending:
            new = sorted(path for path in self._reader.references.get(pending.pop(), ()) if path not in focus)
            focus |= dict.fromkeys(new)
            pending += new
        return focus

    def _reason_to_skip(self, path: str, file: File, is_used: bool, is_unbound: bool) -> str:
        if (is_used or path in self._reader.understood) and not file.errors:
            return EMPTY if file.skipped == EMPTY else ""
        if path in self._reader.left_out and path not in self._reader.required:
            return f"left out by {self._reader.left_out[path]}"
        if file.errors and self._is_broken_on_purpose(path, file):
            return _BROKEN_ON_PURPOSE
        if file.errors:
            is_foreign = all(error.is_syntax for error in file.errors) and not self._is_ours(path, file)
            return _BROKEN_AND_FOREIGN if is_foreign and self._shows_its_purpose(path, file) else ""
        if is_unbound or (path in self._reader.possibly_used and path not in self._reader.required):
            return UNBOUND
        if path in self._reader.required and file.skipped in ("", TEMPLATE):
            return ""
        return file.skipped or ("" if path in self._claimed else FOREIGN)

    def _is_broken_on_purpose(self, path: str, file: File) -> bool:
        if path in self._selection.alone or path in self._selection.exports or path in self._reader.required:
            return False
        if self._is_under("sampleFolder", path) and _fails_only_at_blanks(file):
            return True
        return self._is_under("testData", path) or self._is_under("manualFolder", path)

    def _is_ours(self, path: str, file: File) -> bool:
        """Whether a file that cannot be read was probably about Kubernetes."""
        if path in self._selection.alone or path in self._selection.exports or path in self._reader.required:
            return True
        if (
            is_named_values(path)
            or os.path.basename(path) in (*FILE_NAMES, "Chart.yaml")
            or self._config.chart_of(path)
        ):
            return True
        return bool(self._catalogue.charts_called(name_hints(path)[0]) or _SIGN.search(file.source.text))

    def _shows_its_purpose(self, path: str, file: File) -> bool:
        """A fragment may be what is left of a manifest. Hidden files are the settings of tools."""
        is_hidden = "/." in f"/{relative_to(path, self._workspace.bounds.root_of(path))}"
        return is_hidden or len(set(_KEY.findall(file.source.text))) > 1

    def _gaps(self, path: str, file: File, reason: str) -> Iterator[Gap]:
        is_alone = path in self._selection.alone
        if reason == UNBOUND:
            how = "name its chart with --chart, or add it to `charts` or `exclude` in the configuration"
            yield Gap("the chart of these values could not be told", top_of(path), remedy=how)
        elif reason.startswith("left out") and self._reader.objects_in(path):
            yield Gap(f"it is {reason}, and nothing else in view deploys it", top_of(path))
        elif file.templated and path not in self._reader.understood and self._is_ours(path, file):
            yield Gap("it is a template, which is not rendered", file.source.locate(file.templated[0]))
        elif reason and reason != EMPTY and (is_alone or self._may_hide_something(path, reason)):
            yield Gap(f"it is {reason}, so it was not checked", top_of(path))
        yield from _run_together(file)
        if reason == FOREIGN or path not in self._reader.required:
            yield from _without_api_version(path, file)

    def _may_hide_something(self, path: str, reason: str) -> bool:
        if path in self._reader.in_applied_folders:
            return reason != FOREIGN
        return reason in (ENCRYPTED, POINTER) and is_named_values(path)


def _fails_only_at_blanks(file: File) -> bool:
    return all(error.is_syntax and _BLANK.search(file.source.locate(error.offset).text) for error in file.errors)


def _refusals(file: File) -> Iterator[Refusal]:
    for error in file.errors[:_MOST_PER_FILE]:
        location = file.source.locate(error.offset)
        # The broken line may be a Secret's.
        yield Refusal(error.cause, location._replace(text="") if "Secret" in file.source.text else location)


def _run_together(file: File) -> Iterator[Gap]:
    for document in file.documents:
        for key, offset in document.duplicates[:_MOST_PER_FILE]:
            if key == "kind" and (location := file.source.locate(offset)).column == 1:
                yield Gap("a second object starts here without ---, and replaces the one above", location)


def _without_api_version(path: str, file: File) -> Iterator[Gap]:
    for document in file.documents:
        data = document.data
        if isinstance(data, dict) and not is_object(data) and {"metadata", "spec"} <= data.keys():
            is_ours = str(data.get("kind")) in (*WORKLOADS, "HelmRelease", "Application") or "apiVersion" in data
            if is_ours and not matches("assertionFile", os.path.basename(path)):
                yield Gap("an object needs both an apiVersion and a kind", Place(document))
