"""Whether a finding has got worse, going by its values. The baseline and --since both ask."""

from typing import Any

from ..facts.vocabulary import LOWER, terms
from ..knowledge.versions import parse_version
from ..rules.cure import wanted_changes
from ..rules.evaluation import Evaluation
from ..rules.judge import Finding


def values_of(finding: Finding) -> dict[str, Any]:
    return {name: value for name, value in finding.measures.items() if not isinstance(value, dict)}


def at_fault(finding: Finding) -> list[str]:
    """The values that make it a finding. One that the rule's fix would leave as it is has no part in that."""
    rule = finding.rule
    wanted = wanted_changes(Evaluation(rule, finding.subject))
    return [name for name in values_of(finding) if name in wanted or name not in rule.fix]


def is_no_worse(finding: Finding, recorded: dict[str, Any]) -> bool:
    """`recorded` are the values of an earlier finding."""
    rule = finding.rule
    # Where a rule measures an outcome, the settings that lead to it may move either way.
    deciding = [name for name in rule.measures if type(recorded.get(name)) in (int, float)] or recorded
    worse = [name for name in deciding if not _holds(finding, name, recorded[name])]
    return not worse or set(worse) <= values_of(finding).keys() - at_fault(finding)


def _holds(finding: Finding, name: str, recorded: Any) -> bool:
    fact, term = finding.subject.facts.get(name), terms(finding.subject.kind).get(name)
    value = finding.measures.get(name, fact and fact.value)
    if type(value) in (int, float) and type(recorded) in (int, float):
        return bool(value <= recorded if name in finding.rule.higher_is_worse else value >= recorded)
    if isinstance(value, list) and isinstance(recorded, list):
        return all(item in recorded for item in value)
    if term and term.worse == LOWER and isinstance(value, str) and isinstance(recorded, str):
        now, then = (parse_version(text.rpartition(" ")[2]) for text in (value, recorded))
        return value == recorded or bool(now and then and now >= then)
    is_now_set = recorded is None and type(value) in (int, float)
    is_now_empty = isinstance(recorded, list) and value is None
    return bool(value == recorded or is_now_set or is_now_empty)
