"""What a finding rests on, and the level that this earns it. docs/levels.md gives the reasons."""

from collections.abc import Iterator

from ..facts.fact import Evidence, Subject
from ..knowledge.reports import Report
from ..kube.units import CPU, MEMORY, show
from ..namedtuples import NamedTuple
from ..tree.node import WRITTEN
from .evaluation import Evaluation
from .judge import Finding
from .rule import BASES, OBSERVED, Rule, Weighed

_OF = {CPU: " CPU", MEMORY: " of memory"}


class Grounds(NamedTuple):
    basis: str
    words: str
    earns_a_warning: bool = True


def with_basis(finding: Finding, may_lower: bool) -> Finding:
    """Of several settings and subjects, the one with the strongest case decides."""
    rule = finding.rule
    found = [grounds for subject in finding.subjects for grounds in _grounds(rule, subject)] if rule.weighs else []
    if not found:
        return finding
    best = min(found, key=lambda each: (not each.earns_a_warning, BASES.index(each.basis), each.words))
    finding = finding._replace(basis=best.basis, message=f"{finding.message} {best.words}")
    if best.basis == OBSERVED and finding.level == "note" and not rule.has_configured_level:
        return finding._replace(level="warning")
    return as_note(finding) if may_lower and finding.level == "warning" and not best.earns_a_warning else finding


def as_note(finding: Finding) -> Finding:
    """A level that the user configured always wins."""
    if finding.rule.has_configured_level:
        return finding
    return finding._replace(level="note", lowered_from=finding.lowered_from or finding.level)


def _grounds(rule: Rule, subject: Subject) -> Iterator[Grounds]:
    evaluation = Evaluation(rule, subject)
    for weighed in rule.weighs:
        fact = subject.fact(weighed.fact)
        if fact.value is None or fact.unknown or not evaluation.holds(weighed.when):
            continue
        if weighed.seen and (quote := subject.fact(weighed.seen).value):
            yield Grounds(OBSERVED, f"In the cluster, {quote}.")
        else:
            evidence = subject.evidence(weighed.fact) if subject.evidence else Evidence()
            yield _on_setting(evaluation, weighed, fact.value, evidence)


def _on_setting(evaluation: Evaluation, weighed: Weighed, value: float, evidence: Evidence) -> Grounds:
    """Each test that earns a warning also holds for every lower value, so raising one never raises its level."""
    unit = evaluation.unit(weighed.fact)
    for name in weighed.against:
        threshold, is_parameter = evaluation.fact(name), name.startswith("params.")
        if threshold.value is None or value > threshold.value:
            continue
        if threshold.origin == WRITTEN:
            return Grounds("threshold", "The threshold is the one that you configured.")
        if not is_parameter and value < threshold.value:
            return Grounds("upstream", f"Upstream documents {show(threshold.value, unit)}{_OF.get(unit, '')}.")
    if (raised := evidence.raised) and value < raised.value:
        where = f"in version {raised.version} of the chart {raised.chart}"
        return Grounds("upstream", f"Upstream raised this default to {show(raised.value, unit)} {where}.")
    reports = [each for each in evidence.reports if value <= each.failed]
    closest = min(reports, key=lambda each: (each.is_outsized, each.cured is None, each.failed), default=None)
    if closest and not closest.is_outsized:
        return Grounds("record", _reported(closest, unit))
    ours = _by_our_threshold(evaluation, weighed, value, evidence.default)
    return ours._replace(words=f"{ours.words} {_reported(closest, unit)}") if closest else ours


def _by_our_threshold(evaluation: Evaluation, weighed: Weighed, value: float, default: float | None) -> Grounds:
    shipped = "" if default is None else show(default, evaluation.unit(weighed.fact))
    if default is not None and value >= default:
        what = "upstream's default" if value == default else f"above upstream's default of {shipped}"
        return Grounds("default", f"This is {what}, and the threshold is ours.", earns_a_warning=False)
    if not evaluation.holds(weighed.warn_if):
        return Grounds("threshold", "The threshold is ours, and takes no account of its load.", earns_a_warning=False)
    return Grounds("threshold", "The threshold is ours" + (f"; upstream's default is {shipped}." if shipped else "."))


def _reported(report: Report, unit: str) -> str:
    where = "in an outsized cluster " if report.is_outsized else ""
    cure = "" if report.cured is None else f", cured by {show(report.cured, unit)}"
    source = "; ".join(filter(None, (report.version and f"version {report.version}", report.scale, report.url)))
    return f"Reported to fail {where}at {show(report.failed, unit)}: {report.what}{cure} ({source})."
