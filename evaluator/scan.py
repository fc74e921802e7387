"""One scan: each stage in turn, from a request to everything that a report shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from .accept.baseline import Baseline
from .accept.ignores import Ignores
from .charts.expansion import Expanded, Expansion
from .config import Config
from .coverage import Entry, cover, is_undeployed, is_waived
from .facts.controller.build import Controller
from .facts.describe import Describer
from .facts.fact import Subject
from .facts.problems import duplicate_keys, problem, reading_problems
from .files.paths import shown
from .files.tree import FileTree
from .kube.assumption import Assumption
from .kube.gap import RENDER, Gap, naming
from .kube.release import Release
from .namedtuples import NamedTuple
from .rules.basis import as_note, with_basis
from .rules.judge import Doubt, Finding, judge
from .rules.load import ALWAYS_ON, Pack
from .rules.rule import LEVELS, Rule
from .sources.accounting import UNBOUND
from .sources.collect import SUFFIXES, Found, Render, collect
from .sources.reach import Reach
from .sources.request import Request, Selection, select
from .syntax.document import locate
from .syntax.workspace import Progress, Workspace

if TYPE_CHECKING:
    from .render.runs import Runs
    from .syntax.memory import Memory

UNSEEN = "input/unseen"


class Seen(NamedTuple):
    """What a scan has found when it comes to judge. All but `found` hold only what is reported on."""

    found: Found
    releases: list[Release]
    expansions: list[Expansion]
    controllers: list[Controller]
    subjects: list[Subject]


Further = Callable[[Seen], list[Subject]]
"""Gives subjects that are to be judged with the scan's own."""
Look = Callable[[Selection], Seen]
Focus = Callable[[Selection, Look], Selection]
"""Chooses what is reported on, once the files have been read. It may first look at what a choice would give."""


class Result(NamedTuple):
    findings: list[Finding]
    suppressed: list[Finding]
    undecided: list[Doubt]
    passed: int
    controllers: list[Controller]
    subjects: list[Subject]
    remarks: list[Assumption]
    rules: list[Rule]
    found: Found
    coverage: list[Entry]
    seen: Seen

    @property
    def checked(self) -> list[str]:
        return self.found.account.checked

    @property
    def skipped(self) -> dict[str, str]:
        return self.found.account.skipped

    @property
    def unreadable(self) -> bool:
        return any(finding.rule.id == ALWAYS_ON for finding in self.findings)

    @property
    def is_complete(self) -> bool:
        """Whether everything that is deployed was judged in full."""
        return not self.undecided and not any(entry.is_a_gap for entry in self.coverage)

    def reaches(self, level: str) -> bool:
        return level in LEVELS and any(finding.level in LEVELS[LEVELS.index(level) :] for finding in self.findings)


def scan(
    request: Request,
    tree: FileTree,
    config: Config,
    pack: Pack,
    baseline: Baseline | None = None,
    memory: Memory | None = None,
    progress: Progress = lambda step: None,
    runs: Runs | None = None,
    further: Further | None = None,
    focus: Focus | None = None,
) -> Result:
    """With a context this is the scan of the whole context, of which only what involves the PATHs is reported.

    `memory` and `runs` let several scans share their parsing and their renders. --since passes `further` and `focus`.
    """
    workspace = Workspace(tree, [*request.bounds, *config.exports], SUFFIXES, progress, memory)
    selection = select(request, workspace, config)
    render = _renderer(pack, config, progress, {} if runs is None else runs) if request.render else None
    found = collect(workspace, request, selection, pack.catalogue, config, render)
    progress("finding controllers")
    expanded = _expanded(found, selection, pack, config)
    describer = Describer(found, expanded.expansions, request, pack.catalogue, config)
    look = partial(_seen, found, expanded.expansions, describer)
    selection = focus(selection, look) if focus else selection
    seen, described = look(selection), describer.describe(selection)
    added = further(seen) if further else []
    progress(f"checking {len(described.controllers):,} controllers")
    problems = [*reading_problems(found, selection.exports), *duplicate_keys(described.subjects)]
    verdicts = judge(pack.rules, [*described.subjects, *added, *problems])

    # A fingerprint counts the like findings in its file, so those that a hook does not report are carried until then.
    others = _in_shared_files(verdicts.findings, describer, selection, pack) if request.context else []
    judged = {finding.key: finding for finding in others}
    judged |= {finding.key: finding for finding in verdicts.findings if finding.key not in judged}
    not_ours = judged.keys() - {finding.key for finding in verdicts.findings}

    ignores = Ignores(workspace, config)
    in_scope = [each for each in judged.values() if not config.excludes(each.location.path)]
    findings, suppressed = _sort_out(in_scope, ignores, baseline)
    covers = selection.reported.__contains__ if selection.is_narrowed else request.covers
    stale = [*ignores.stale(described.subjects, selection.reported, covers(config.folder))]
    stale += baseline.stale(covers) if baseline else ()
    findings += judge(pack.rules, [problem("unused-suppression", *each) for each in stale]).findings
    findings.sort(key=lambda finding: (finding.location[:2], -LEVELS.index(finding.level), finding.rule.id))

    gaps = [*found.account.gaps, *expanded.gaps, *described.gaps]
    gaps = [gap._replace(remedy=RENDER) if gap.unrendered and not render else gap for gap in gaps]
    doubts = [doubt for doubt in verdicts.undecided if not found.reach.misses(doubt.files)]
    doubts += _unseen(gaps, found.reach, config)
    remarks = [*described.remarks, *map(Assumption, found.remarks + _on_unbound_values(found, selection))]
    weighed = partial(_weighed, reach=found.reach, is_pedantic=config.is_pedantic)
    return Result(
        findings=[weighed(finding) for finding in _numbered(findings) if finding.key not in not_ours],
        suppressed=[weighed(finding) for finding in suppressed if finding.key not in not_ours],
        undecided=_distinct(doubts) if render else doubts,
        passed=verdicts.passed,
        controllers=described.controllers,
        subjects=described.subjects,
        remarks=list(dict.fromkeys(remarks)),
        rules=pack.rules,
        found=found,
        coverage=cover(seen.releases, described, gaps, found.reach, config),
        seen=seen,
    )


def _expanded(found: Found, selection: Selection, pack: Pack, config: Config) -> Expanded:
    if not found.releases:
        return Expanded([], [])
    from .charts.expand import expand

    return expand(found.releases, selection, pack.catalogue, config)


def _seen(found: Found, expansions: list[Expansion], describer: Describer, selection: Selection) -> Seen:
    described = describer.describe(selection)
    releases = [release for release in found.releases if selection.involves(release.files)]
    expansions = [each for each in expansions if selection.involves(each.release.files)]
    return Seen(found, releases, expansions, described.controllers, described.subjects)


def _weighed(finding: Finding, reach: Reach, is_pedantic: bool) -> Finding:
    """Comes last, so that neither a fingerprint nor a baseline depends on it."""
    finding = with_basis(finding, may_lower=not is_pedantic)
    # What no cluster deploys can do no harm yet.
    is_idle = all(each.is_switched_off or reach.misses(each.deploying_files) for each in finding.subjects)
    if finding.rule.has_configured_level or not is_idle:
        return finding
    # A problem with the input has no default to replace. It is switched off when it lies in unused scaffolding.
    is_off = finding.subject.is_switched_off and finding.subject.kind != "input"
    why = "It is switched off by default." if is_off else "No cluster in view deploys it."
    finding = finding._replace(message=f"{finding.message} {why}")
    return finding if is_pedantic else as_note(finding)


def _unseen(gaps: list[Gap], reach: Reach, config: Config) -> list[Doubt]:
    """The gaps that count, as undecided checks."""
    doubts = []
    for gap in gaps:
        if not (config.excludes(gap.place.path) or is_waived(gap, config) or is_undeployed(gap, reach)):
            remedy = naming(gap.remedy, gap.thing.name) if gap.thing else gap.remedy
            reason = f"{gap.reason}; {remedy}" if remedy else gap.reason
            doubts.append(Doubt(UNSEEN, shown(gap.place.path), gap.place, reason))
    return list(dict.fromkeys(doubts))


def _renderer(pack: Pack, config: Config, progress: Progress, runs: Runs) -> Render:
    from .render.follow import Follower

    return lambda sources, *rest: Follower(sources, pack.catalogue, config, progress, runs).rendered(*rest)


def _in_shared_files(findings: list[Finding], describer: Describer, selection: Selection, pack: Pack) -> list[Finding]:
    """What a whole scan finds in the unreported files that these lie in. Their fingerprints depend on it."""
    shared = dict.fromkeys(each.location.path for each in findings if each.location.path not in selection.reported)
    if not shared:
        return []
    subjects = describer.describe(selection._replace(reported=shared)).subjects
    failing = {finding.rule for finding in findings}
    found = judge([rule for rule in pack.rules if rule in failing], subjects).findings
    return [finding for finding in found if finding.location.path in shared]


def _distinct(doubts: list[Doubt]) -> list[Doubt]:
    """Every render of a template has the same ones, at places of its own."""
    return list(dict.fromkeys(doubt._replace(place=locate(doubt.place), files=frozenset()) for doubt in doubts))


def _numbered(findings: list[Finding]) -> Iterator[Finding]:
    """Each with its ordinal among the findings of one rule and subject in one file."""
    seen: Counter[tuple[str, str, str]] = Counter()
    for finding in findings:
        identity = (finding.rule.id, finding.location.path, finding.identity)
        seen[identity] += 1
        yield finding._replace(ordinal=seen[identity])


def _sort_out(
    findings: list[Finding], ignores: Ignores, baseline: Baseline | None
) -> tuple[list[Finding], list[Finding]]:
    """Those that stand, and those that are accepted."""
    acceptable = [finding for finding in findings if finding.rule.id != ALWAYS_ON]
    accepted = {id(finding) for finding in acceptable if ignores.accepts(finding)}
    if baseline:
        accepted |= set(map(id, baseline.accepted([each for each in acceptable if id(each) not in accepted])))
    return [each for each in findings if id(each) not in accepted], [each for each in findings if id(each) in accepted]


def _on_unbound_values(found: Found, selection: Selection) -> list[str]:
    named = [shown(path) for path, why in found.account.skipped.items() if why == UNBOUND and path in selection.alone]
    advice = "could not be told; if it is a controller's, pass --chart NAME."
    return [f"The chart of {', '.join(named)} {advice}"] if named else []
