"""One scan, from a request to everything that a report shows."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from .accept.baseline import Baseline
from .accept.ignores import Ignores
from .charts.remarks import on_unbound_values
from .config import Config
from .facts.controller.build import Controller
from .facts.describe import Model
from .facts.fact import Subject
from .facts.problems import duplicate_keys, problem, reading_problems
from .inputs import Request, open_view
from .rules.judge import Doubt, Finding, judge
from .rules.load import ALWAYS_ON, Pack
from .rules.rule import LEVELS, Rule
from .sources.collect import View
from .syntax.datafile import shown
from .syntax.file import EMPTY, FOREIGN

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
    problems = [*reading_problems(view, (*request.hints.installed, *config.exports())), *duplicate_keys(model.subjects)]
    verdicts = judge(pack.rules, [*model.subjects, *problems])

    ignores = Ignores(workspace, config)
    in_scope = [finding for finding in verdicts.findings if not config.excludes(finding.location.path)]
    findings, suppressed = _sort_out(in_scope, ignores, baseline)
    stale = [
        *ignores.stale(model.subjects, request.covers(config.folder)),
        *(baseline.stale(request.covers) if baseline else ()),
    ]
    findings += judge(pack.rules, [problem("unused-suppression", *each) for each in stale]).findings
    findings.sort(key=lambda finding: (finding.location[:2], -LEVELS.index(finding.level), finding.rule.id))

    gaps = [Doubt("input/unseen", shown(gap.place.path), gap.place, gap.reason) for gap in view.reader.own_gaps()]
    skipped = _skipped(view)
    return Result(
        findings=findings,
        suppressed=suppressed,
        undecided=verdicts.undecided + gaps,
        passed=verdicts.passed,
        controllers=model.controllers,
        subjects=model.subjects,
        checked=[path for path in workspace.named if path not in skipped],
        skipped=skipped,
        remarks=list(dict.fromkeys([*model.remarks, *on_unbound_values(view)])),
        rules=pack.rules,
    )


def _sort_out(
    findings: list[Finding], ignores: Ignores, baseline: Baseline | None
) -> tuple[list[Finding], list[Finding]]:
    """Those that stand, and those that are accepted."""
    standing: list[Finding] = []
    accepted: list[Finding] = []
    for finding in findings:
        may_be_accepted = finding.rule.id != ALWAYS_ON
        is_accepted = may_be_accepted and (ignores.accepts(finding) or (baseline and baseline.accepts(finding)))
        (accepted if is_accepted else standing).append(finding)
    return standing, accepted


def _skipped(view: View) -> dict[str, str]:
    workspace = view.reader.workspace
    used = view.reader.visited.union(*(each.files for each in view.manifests), *(each.files for each in view.releases))
    skipped = {}
    for path in workspace.named:
        file = workspace.file(path)
        if path in view.unbound:
            skipped[path] = UNBOUND
        elif file.skipped == EMPTY or (path not in used and not file.errors):
            skipped[path] = file.skipped or FOREIGN
    return skipped
