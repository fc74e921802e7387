"""opvitals test"""

import os
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..change.compare import compare
from ..change.records import Earlier
from ..config import Config, load_config
from ..errors import UserError, suggest
from ..files.paths import joined, shown
from ..files.tree import Disk, Overlay
from ..files.writing import scratch_folder
from ..knowledge.check import likely_typos
from ..knowledge.profile import Profile
from ..report.style import count, printable
from ..rules.cases import case_files, earlier_files
from ..rules.load import ALWAYS_ON, Pack, load_folder, load_pack, own_folders
from ..rules.rule import Rule
from ..scan import Further, Result, scan
from ..sources.request import Request
from ..syntax.datafile import BUILT_IN
from ..syntax.document import Place, Route
from .job import observed_in


def run(arguments: Namespace) -> int:
    config = load_config(arguments.config)
    own = own_folders(config, arguments.policies)
    folders = [os.path.abspath(arguments.folder)] if arguments.folder else own or [BUILT_IN]
    # Cases describe a rule as it is written, not as the configuration tunes it.
    pack = load_pack(Config(), [folder for folder in dict.fromkeys((*own, *folders)) if folder != BUILT_IN])
    passed, faults = 0, []
    for rules, profiles in map(load_folder, dict.fromkeys(folders)):
        for rule in rules:
            outcomes = [_fault(pack.known[rule.id], case, pack) for case in rule.cases]
            passed += outcomes.count("")
            for index, fault in enumerate(outcomes):
                if fault:
                    faults.append((Place(rule.document, ("cases", index)), f"{rule.id}: {fault}"))
            if not rule.cases:
                faults.append((Place(rule.document), f"{rule.id} has no cases"))
        for profile in profiles:
            mistakes = (*likely_typos(profile), *_unknown_rules(profile, pack))
            faults += [(Place(profile.document, route), fault) for route, fault in mistakes]
    for place, fault in faults:
        print(printable(f"{shown(place.path)}:{place.locate().line}: {fault}"))
    print(f"{count(passed, 'case')} passed, {len(faults)} failed")
    return int(bool(faults))


def _unknown_rules(profile: Profile, pack: Pack) -> Iterator[tuple[Route, str]]:
    for name, component in profile.components.items():
        for key, by_rule in component.at(None).tuning._asdict().items():
            for rule_id in (each for each in by_rule if each not in pack.known):
                yield ("components", name, key, rule_id), f"there is no rule {rule_id}.{suggest(rule_id, pack.known)}"


def _scanned(folder: str, pack: Pack, further: Further | None = None) -> Result:
    return scan(_request(folder), Disk(), Config(), pack, further=further)


def _request(folder: str) -> Request:
    exports = tuple(joined(folder, name) for name in Disk().list(folder) if name.startswith("observed"))
    return Request((folder,), observed=observed_in({"": exports}))


def _changed(texts: dict[str, str], folder: str, pack: Pack) -> Result:
    """`texts` are the files of the old revision."""
    disk = Disk()
    contents = {joined(folder, name): text.encode() for name, text in texts.items()}
    tree = Overlay(disk, {disk.resolve(path): data for path, data in contents.items()})
    earlier = Earlier(scan(_request(folder), tree, Config(), pack), tree, frozenset(contents), {})
    return compare(lambda: earlier, partial(_scanned, folder, pack), pack, Config()).result


def _fault(rule: Rule, case: dict[str, Any], pack: Pack) -> str:
    try:
        files, earlier = case_files(rule, case), earlier_files(rule, case)
    except UserError as error:
        return str(error)
    with scratch_folder(files) as folder:
        result = _changed(earlier, folder, pack) if earlier else _scanned(folder, pack)
    findings = [finding for finding in result.findings if finding.rule is rule]
    doubts = [doubt for doubt in result.undecided if doubt.rule_id == rule.id]
    if result.unreadable and rule.id != ALWAYS_ON:
        return next(f"the example is broken: {each.message}" for each in result.findings if each.rule.id == ALWAYS_ON)
    outcome, detail = "pass", count(len(result.controllers), "controller")
    if findings:
        outcome, detail = "fail", findings[0].message
    elif doubts:
        outcome, detail = "undecided", doubts[0].reason
    if outcome != case["expect"]:
        return f"expected {case['expect']}, got {outcome} ({detail})"
    for finding in findings[:1]:
        text = f"{finding.message} {finding.cure.text}"
        for key, actual in (("line", finding.location.line), ("level", finding.level), ("basis", finding.basis)):
            if case.get(key, actual) != actual:
                return f"expected {key} {case[key]}, got {actual}"
        if case.get("says", "") not in text:
            return f"expected it to say {case['says']!r}, got {text!r}"
    return ""
