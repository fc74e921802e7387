"""The rules and profiles of a run: the built-in ones, the user's own, and what the configuration changes."""

import os
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from ..config import Config, nearest_file
from ..errors import UserError, suggest
from ..files.paths import shown
from ..files.tree import Disk, entries_of
from ..knowledge import learned
from ..knowledge.catalogue import Catalogue
from ..knowledge.profile import Profile
from ..knowledge.versioned import Spec
from ..namedtuples import NamedTuple
from ..syntax import datafile
from ..syntax.document import Route
from .parameters import misfit
from .rule import Rule

if TYPE_CHECKING:
    from ..syntax.memory import Memory

ALWAYS_ON = "input/unreadable"


class Pack(NamedTuple):
    rules: list[Rule]
    """Those that are switched on."""
    catalogue: Catalogue
    known: dict[str, Rule]
    own_files: list[str]


def _files(folder: str) -> list[str]:
    names = entries_of(Disk(), folder)
    return [os.path.join(folder, name) for name in names if name.endswith((".yaml", ".yml"))]


def _rule_files(folder: str) -> list[str]:
    rules = os.path.join(folder, "rules")
    families = entries_of(Disk(), rules)
    return [path for family in families for path in _files(os.path.join(rules, family))]


def load_folder(folder: str) -> tuple[list[Rule], list[Profile]]:
    """With every check. The built-in pack gets these checks from the tests, not on each run."""
    for stray in _files(os.path.join(folder, "rules")):
        raise UserError(f"{shown(stray)}: a rule belongs in a family's folder, rules/FAMILY/name.yaml")
    rules = [Rule(datafile.read(path, "rule")) for path in _rule_files(folder)]
    profiles = [Profile(datafile.read(path, "profile")) for path in _files(os.path.join(folder, "profiles"))]
    if not rules and not profiles and not learned.files_in(folder):
        raise UserError(f"{shown(folder)}: no rules/FAMILY/*.yaml, profiles/*.yaml or charts/*.json in this folder")
    if rules or profiles:
        _check(rules, profiles)
    return rules, profiles


def _check(rules: list[Rule], profiles: list[Profile]) -> None:
    from ..knowledge.check import check_profile
    from .check import check_rule

    for rule in rules:
        check_rule(rule)
    for profile in profiles:
        check_profile(profile)


def own_folder() -> str | None:
    return nearest_file(learned.OWN_FOLDER)


def own_folders(config: Config, given: list[str]) -> list[str]:
    """Later ones win. .opvitals/ counts without being named, if it holds anything of ours."""
    usual = own_folder()
    is_used = usual and (learned.files_in(usual) or _rule_files(usual) or _files(os.path.join(usual, "profiles")))
    named = [*map(config.path, config.data.get("policies", [])), *map(os.path.abspath, given)]
    return list(dict.fromkeys([usual, *named] if usual and is_used and usual not in named else named))


def load_pack(config: Config, folders: list[str], memory: "Memory | None" = None) -> Pack:
    """A user's rule or profile replaces a built-in one of the same name."""
    read = memory.policy if memory else datafile.read
    built_in = (Rule(read(path, before=b"\nexample:")) for path in _rule_files(datafile.BUILT_IN))
    known = {rule.id: rule for rule in built_in}
    profiles: dict[str, Profile] = {}
    own_files: list[str] = []
    charts: dict[str, Spec] = {}
    for folder in folders:
        own_rules, own_profiles = load_folder(folder)
        known |= {rule.id: rule for rule in own_rules if rule.id != ALWAYS_ON}
        profiles |= {profile.name: profile for profile in own_profiles}
        own_files += [each.document.source.path for each in own_rules]
        own_files += [each.document.source.path for each in own_profiles]
        own_files += learned.files_in(folder)
        charts |= {each["chart"]: each for each in learned.charts_in(folder)}
    for rule in known.values():
        _link(rule, known)
    return Pack(_configured(known, config), Catalogue(profiles.values(), charts.values()), known, own_files)


def _link(rule: Rule, known: dict[str, Rule]) -> None:
    """A superseding rule that a user has replaced by one for another subject no longer counts."""
    for key, names in (("superseded_by", rule.superseded_by), ("improves_on", rule.improves_on)):
        for index, name in enumerate(names):
            if name not in known:
                datafile.fail(rule.document, (key, index), f"there is no rule {name}.{suggest(name, known)}")
    rule.superseders = [known[name] for name in rule.superseded_by if known[name].subject == rule.subject]


def matching(pattern: str, known: dict[str, Rule]) -> list[Rule]:
    """By id, by family, or by a pattern with *."""
    return [rule for name, rule in known.items() if fnmatchcase(name, pattern) or name.partition("/")[0] == pattern]


def _configured(known: dict[str, Rule], config: Config) -> list[Rule]:
    def find(pattern: str, route: Route) -> list[Rule]:
        if not (rules := matching(pattern, known)):
            datafile.fail(config.document, route, f"there is no rule {pattern}.{suggest(pattern, known)}")
        return rules

    active = set(known.values())
    if "select" in config.data:
        selected = (rule for index, each in enumerate(config.data["select"]) for rule in find(each, ("select", index)))
        active = {*selected, *matching("input", known)}
    for pattern, setting in config.data.get("rules", {}).items():
        setting = setting if isinstance(setting, dict) else {"severity": setting}
        for rule in find(pattern, ("rules", pattern)):
            if setting.get("severity") in (False, "off"):
                active.discard(rule)
            elif rule.id != ALWAYS_ON:
                active.add(rule)
                _tune(rule, setting, config, ("rules", pattern, "params"))
    for index, entry in enumerate(config.data.get("ignore", [])):
        find(entry.get("rule", "*"), ("ignore", index, "rule"))
    return [rule for rule in known.values() if rule in active or rule.id == ALWAYS_ON]


def _tune(rule: Rule, setting: dict[str, Any], config: Config, route: Route) -> None:
    if "severity" in setting:
        rule.severity, rule.levels, rule.has_configured_level = setting["severity"], {}, True
    for name, value in setting.get("params", {}).items():
        if name not in rule.params:
            valid = suggest(name, rule.params) or f" It has: {', '.join(rule.params) or 'none'}."
            datafile.fail(config.document, (*route, name), f"{rule.id} has no parameter {name}.{valid}")
        if cause := misfit(rule, name, value):
            datafile.fail(config.document, (*route, name), cause)
        rule.configured.add(name)
        rule.params[name] = value
