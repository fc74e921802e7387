"""One scan, from a request to everything that a report shows."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from .accept.baseline import Baseline
from .accept.ignores import ANNOTATION, Ignores
from .config import Config
from .inputs import Request, open_view
from .model.controller import Controller
from .model.facts import Fact, Subject
from .model.subjects import Model
from .pack.datafile import shown
from .read.document import Location
from .read.files import FOREIGN
from .read.workspace import Problem
from .rules.judge import Doubt, Finding, judge, locate
from .rules.pack import ALWAYS_ON, Pack
from .rules.rule import LEVELS, Rule
from .sources.view import View

UNBOUND = "values whose chart could not be told"
_NO_OVERLAY: Mapping[str, bytes] = {}


class Result(NamedTuple):
    findings: list[Finding]
    suppressed: list[Finding]
    undecided: list[Doubt]
    passed: int
    controllers: list[Controller]
    subjects: list[Subject]
    checked: list[str]
    skipped: dict[str, str]
    """Why each file was passed over."""
    remarks: list[str]
    rules: list[Rule]

    @property
    def unreadable(self) -> bool:
        return any(finding.rule.id == ALWAYS_ON for finding in self.findings)

    def reaches(self, level: str) -> bool:
        return level in LEVELS and any(finding.level in LEVELS[LEVELS.index(level) :] for finding in self.findings)


def scan(
    request: Request,
    config: Config,
    pack: Pack,
    baseline: Baseline | None = None,
    overlay: Mapping[str, bytes] = _NO_OVERLAY,
    progress: Callable[[str], None] = lambda step: None,
) -> Result:
    """`overlay` holds the content to use for files in place of what is on disk."""
    view = open_view(request, config, pack.catalogue, overlay, progress)
    workspace = view.reader.workspace
    progress("finding controllers")
    model = Model(view, pack.catalogue, config, request.hints)
    progress(f"checking {len(model.controllers):,} controllers")
    problems = [*_reading_problems(view, request, config), *_duplicate_keys(model.subjects, view)]
    verdicts = judge(pack.rules, [*model.subjects, *map(_as_subject, problems)])

    ignores = Ignores(workspace, config)
    findings, suppressed = [], []
    for finding in verdicts.findings:
        if not config.excludes(finding.location.path):
            is_accepted = finding.rule.id != ALWAYS_ON and (
                ignores.accepts(finding) or (baseline and baseline.accepts(finding))
            )
            suppressed.append(finding) if is_accepted else findings.append(finding)
    annotations = (subject.annotations.child(ANNOTATION) for subject in model.subjects)
    annotated = {node.place: None for node in annotations if node.text and node.place}
    stale = [
        *ignores.stale(list(annotated), request.covers(config.folder)),
        *(baseline.stale(request.covers) if baseline else ()),
    ]
    findings += judge(
        pack.rules, [_as_subject(Problem("unused-suppression", each.cause, each.where)) for each in stale]
    ).findings

    gaps = dict.fromkeys(gap for gap in view.reader.gaps if gap.place.path in view.reader.focus)
    undecided = [
        *verdicts.undecided,
        *(Doubt("input/unseen", shown(gap.place.path), gap.place, gap.reason) for gap in gaps),
    ]
    skipped = _skipped(view)
    remarks = list(dict.fromkeys(model.remarks))
    if unbound := [shown(path) for path in view.unbound if workspace.named.get(path)]:
        remarks.append(
            f"The chart of {', '.join(unbound)} could not be told; if it is a controller's, pass --chart NAME."
        )
    checked = [path for path in workspace.named if path not in skipped]
    findings.sort(key=lambda finding: (finding.location[:2], -LEVELS.index(finding.level), finding.rule.id))
    return Result(
        findings,
        suppressed,
        undecided,
        verdicts.passed,
        model.controllers,
        model.subjects,
        checked,
        skipped,
        remarks,
        pack.rules,
    )


def _reading_problems(view: View, request: Request, config: Config) -> Iterator[Problem]:
    reader = view.reader
    for path in sorted(reader.focus):
        file = reader.workspace.file(path)
        for error in file.errors[:20]:
            location = file.source.locate(error.offset)
            # The broken line may be a Secret's.
            yield Problem(
                "unreadable", error.cause, location._replace(text="") if "Secret" in file.source.text else location
            )
    with_crds = {manifest.place.path for manifest in view.objects.of_kind("CustomResourceDefinition")}
    for path in (*request.hints.installed, *config.exports()):
        if path not in with_crds and not reader.workspace.file(path).errors:
            cause = "it should be an export of the cluster's CRDs, but holds none (kubectl get crd -o yaml writes one)"
            yield Problem("unreadable", cause, Location(path, 1, 1, 2, ""))
    yield from (problem for problem in reader.problems if problem.where.path in reader.focus)


def _duplicate_keys(subjects: list[Subject], view: View) -> Iterator[Problem]:
    """Only in documents that say something about a controller."""
    places = (fact.place for subject in subjects if subject.kind == "controller" for fact in subject.facts.values())
    for document in dict.fromkeys(place.document for place in places if place and place.document.duplicates):
        for key, offset in document.duplicates[:20]:
            yield Problem("duplicate-key", key, document.source.locate(offset, offset + len(key)))


def _as_subject(problem: Problem) -> Subject:
    facts = {"problem": Fact(problem.kind), "cause": Fact(problem.cause)}
    return Subject("input", facts, "Input", problem.cause, locate(problem.where), frozenset())


def _skipped(view: View) -> dict[str, str]:
    workspace = view.reader.workspace
    used = view.reader.visited.union(*(each.files for each in view.manifests), *(each.files for each in view.releases))
    skipped = {}
    for path in workspace.named:
        file = workspace.file(path)
        if path in view.unbound:
            skipped[path] = UNBOUND
        elif not file.errors and (
            path not in used or (file.skipped and not file.documents and path in view.reader.visited)
        ):
            skipped[path] = file.skipped or FOREIGN
    return skipped
