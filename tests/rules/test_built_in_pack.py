import re

import pytest
from harness import ROOT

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
    assert project.write(rule.example).scan().of(rule.id)
    project.run("fix")
    assert project.scan().of(rule.id) == []


@pytest.mark.parametrize("rule", PACK.rules, ids=lambda rule: rule.id)
def test_the_inventory_has_no_fact_that_the_vocabulary_lacks(project, rule):
    report = project.write(rule.example).run("inventory", "--format", "json").out
    assert set(re.findall(r'^ {8}"([\w.]+)":', report, re.M)) <= vocabulary.terms("controller").keys()


@pytest.mark.parametrize("profile", PACK.catalogue.all(), ids=lambda profile: profile.name)
def test_each_profile_has_sources_and_is_found_by_all_its_names(profile):
    assert profile.data["sources"]
    names = [image for component in profile.components for image in component.spec["images"]]
    names += [name for chart in profile.charts for name in (*chart.names, *chart.spec.get("nicknames", []))]
    names += [*profile.crds.get("groups", []), *map(str.lower, profile.crds.get("repositories", []))]
    assert [name for name in names if profile not in PACK.catalogue.mentioned_in(name)] == []
    for chart in profile.charts:
        firsts = [paths[0].split(".")[0] for paths in chart.spec.get("signature", [])]
        assert [key for key in firsts if chart not in PACK.catalogue.charts_with([key])] == []
    for component in profile.components:
        tuned = {rule for key in ("params", "waive", "advice") for rule in component.spec.get(key, {})}
        assert tuned <= PACK.known.keys()
    assert bool(profile.table.releases) == ("upstream" in profile.crds)


def test_the_evaluator_names_no_controller():
    pattern = re.compile("karpenter|awx|cert-manager|keda|kyverno|strimzi|crossplane|cilium|metallb|kube-vip", re.I)
    assert [path.name for path in (ROOT / "evaluator").rglob("*.py") if pattern.search(path.read_text())] == []
