"""Which of several sources decides a fact, and what is claimed when none does."""

import pytest
from harness import crd, deployment

from opvitals.knowledge.fingerprints import fingerprint

BACKUP = "apiVersion: example.com/v2\nkind: Backup\nmetadata: {name: nightly}\n"


def limit_range(entry):
    return (
        f"apiVersion: v1\nkind: LimitRange\nmetadata: {{name: l}}\nspec: {{limits: [{{type: Container, {entry}}}]}}\n"
    )


def test_crds_that_are_applied_win_over_an_export(project):
    project.write({"app/backup.yaml": BACKUP, "cluster.yaml": crd(stored=["v1"])})
    assert project.scan("app", "--installed", "cluster.yaml").problems == [
        "crd/resource-version-not-served app/backup.yaml:1"
    ]
    project.write({"app/crd.yaml": crd(versions={"v1": True, "v2": True})})
    assert project.scan("app", "--installed", "cluster.yaml").problems == ["crd/not-applied app/crd.yaml:4"]


@pytest.mark.parametrize(("tag", "renew"), [("v1.0.0", 3), ("v1.1.0", 10), ("${TAG}", "unknown")])
def test_a_tag_that_is_not_known_is_not_taken_for_the_newest(project, tag, renew):
    container = 'env: [{name: vip_leaderelection, value: "true"}]'
    project.write({"a.yaml": deployment(container, f"ghcr.io/kube-vip/kube-vip:{tag}")})
    assert project.facts()["election.renew"] == renew


@pytest.mark.parametrize(("folder", "is_missing"), [("team", False), ("elsewhere", True)])
def test_a_limit_range_beside_a_workload_may_supply_its_requests(project, folder, is_missing):
    limits = limit_range("defaultRequest: {cpu: 1, memory: 1Gi}")
    report = project.write({"team/a.yaml": deployment(""), f"{folder}/limits.yaml": limits}).scan()
    assert bool(report.of("resources/requests-missing")) == is_missing
    assert ("resources/requests-missing" in report.undecided) != is_missing


@pytest.mark.parametrize("key", ["default", "max"])
def test_a_limit_range_supplies_a_limit(project, key):
    container = "resources: {requests: {cpu: 1, memory: 64Mi}}"
    project.write({"a.yaml": deployment(container), "limits.yaml": limit_range(f"{key}: {{memory: 100Mi}}")})
    assert project.scan().of("resources/memory-limit-too-small")


def test_a_fingerprint_counts_cel_rules_but_not_their_messages():
    def with_rule(**rule):
        return fingerprint({"v1": {"type": "object", "x-kubernetes-validations": [rule]}})

    assert with_rule(rule="self.a > 0") != with_rule(rule="self.a > 1")
    assert with_rule(rule="self.a > 0", message="a") == with_rule(rule="self.a  >\n 0", message="b")
