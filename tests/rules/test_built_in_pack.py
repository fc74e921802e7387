import re

import generate_index
import pytest
from harness import MEMORY_SIZES, ROOT

from opvitals.config import Config
from opvitals.facts import vocabulary
from opvitals.rules.load import load_pack

PACK = load_pack(Config(), [])


def test_the_pack_passes_every_check_and_case(project):
    run = project.run("test")
    assert run.code == 0, run.out + run.err
    assert run.out == f"{sum(len(rule.cases) for rule in PACK.rules)} cases passed, 0 failed\n"


@pytest.mark.parametrize("rule", PACK.rules, ids=lambda rule: rule.id)
def test_each_rule_has_a_remedy_and_both_outcomes(rule):
    assert rule.fix or rule.cure or rule.subject == "input"
    assert {"fail", "pass"} <= {case["expect"] for case in rule.cases}


@pytest.mark.parametrize("rule", [rule for rule in PACK.rules if rule.fix], ids=lambda rule: rule.id)
def test_each_fix_cures_its_example(project, rule):
    exports = [f"--observed={name}" for name in rule.example if name.startswith("observed")]
    assert project.write(rule.example).scan(*exports).of(rule.id)
    project.write({".opvitals.yaml": MEMORY_SIZES}).run("fix", *exports)
    assert project.scan(*exports).of(rule.id) == []


@pytest.mark.parametrize("rule", PACK.rules, ids=lambda rule: rule.id)
def test_the_inventory_has_no_fact_that_the_vocabulary_lacks(project, rule):
    report = project.write(rule.example).run("inventory", "--format", "json").out
    assert set(re.findall(r'^ {8}"([\w.]+)":', report, re.M)) <= vocabulary.terms("controller").keys()


@pytest.mark.parametrize("profile", PACK.catalogue.all(), ids=lambda profile: profile.name)
def test_each_profile_has_its_sources_its_publishers_and_its_table(profile):
    assert not profile.components or profile.document.data["sources"]
    assert all(chart.publishers for chart in profile.charts)
    assert bool(profile.table.releases) == ("upstream" in profile.document.data.get("crds", {}))


def test_the_index_is_current_and_no_two_profiles_claim_one_image_or_chart():
    found = generate_index.entries()
    assert generate_index.text(found) == (ROOT / "policies/index.json").read_text(), "run tools/generate_index.py"
    assert generate_index.clashes(found) == []
    assert generate_index.clashes(found | {"twin": found["karpenter"]}) != []


def test_the_evaluator_names_no_controller():
    pattern = re.compile("karpenter|awx|cert-manager|keda|kyverno|strimzi|crossplane|cilium|metallb|kube-vip", re.I)
    assert [path.name for path in (ROOT / "evaluator").rglob("*.py") if pattern.search(path.read_text())] == []
