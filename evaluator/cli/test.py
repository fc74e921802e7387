"""opvitals test"""

import os
import tempfile
from argparse import Namespace
from typing import Any

from ..config import Config, load_config
from ..errors import UserError
from ..inputs import Request
from ..report.style import count
from ..rules.cases import case_files
from ..rules.load import ALWAYS_ON, Pack, load_folder, load_pack
from ..rules.rule import Rule
from ..scan import scan
from ..syntax.datafile import BUILT_IN, shown
from ..syntax.document import Place


def run(arguments: Namespace) -> int:
    config = load_config(arguments.config)
    own = [*map(config.path, config.data.get("policies", [])), *map(os.path.abspath, arguments.policies)]
    folders = [os.path.abspath(arguments.folder)] if arguments.folder else own or [BUILT_IN]
    # Cases describe a rule as it is written, not as the configuration tunes it.
    pack = load_pack(Config(), [folder for folder in (*own, *folders) if folder != BUILT_IN])
    passed = failed = 0
    for rule in (rule for folder in dict.fromkeys(folders) for rule in load_folder(folder)[0]):
        for index, case in enumerate(rule.cases):
            if fault := _fault(pack.known[rule.id], case, pack):
                location = Place(rule.document, ("cases", index)).locate()
                print(f"{shown(location.path)}:{location.line}: {rule.id}: {fault}")
            passed, failed = passed + (not fault), failed + bool(fault)
        if not rule.cases:
            print(f"{shown(rule.document.source.path)}: {rule.id} has no cases")
            failed += 1
    print(f"{count(passed, 'case')} passed, {failed} failed")
    return int(failed > 0)


def _fault(rule: Rule, case: dict[str, Any], pack: Pack) -> str:
    with tempfile.TemporaryDirectory() as folder:
        try:
            files = case_files(rule, case)
        except UserError as error:
            return str(error)
        for name, text in files.items():
            os.makedirs(os.path.dirname(os.path.join(folder, name)), exist_ok=True)
            with open(os.path.join(folder, name), "w", encoding="utf-8") as file:
                file.write(text)
        result = scan(Request((folder,)), Config(), pack)
    findings = [finding for finding in result.findings if finding.rule is rule]
    doubts = [doubt for doubt in result.undecided if doubt.rule_id == rule.id]
    if result.unreadable and rule.id != ALWAYS_ON:
        return next(f"the example is broken: {each.message}" for each in result.findings if each.rule.id == ALWAYS_ON)
    outcome = "fail" if findings else "undecided" if doubts else "pass"
    if outcome != case["expect"]:
        detail = (
            findings[0].message
            if findings
            else doubts[0].reason
            if doubts
            else count(len(result.controllers), "controller")
        )
        return f"expected {case['expect']}, got {outcome} ({detail})"
    for finding in findings[:1]:
        text = f"{finding.message} {finding.cure.text}"
        for key, actual in (("line", finding.location.line), ("level", finding.level)):
            if case.get(key, actual) != actual:
                return f"expected {key} {case[key]}, got {actual}"
        if case.get("says", "") not in text:
            return f"expected it to say {case['says']!r}, got {text!r}"
    return ""
