"""Charts that are known to run no controller."""

import pytest
import yaml
from harness import ROOT, application, helm_release

from opvitals.knowledge.catalogue import Catalogue

STARVED = "values:\n  crds: {create: true}\n  resources: {requests: {cpu: 1m, memory: 1Gi}}"


def gaps(project, *arguments):
    return [each["reason"] for each in project.scan(*arguments).data["undecided"] if each["rule"] == "input/unseen"]


def test_an_ordinary_chart_gets_no_gap_and_no_finding(project):
    project.write({"a.yaml": helm_release(STARVED, "grafana")})
    report = project.scan("--strict")
    assert (report.code, report.findings, report.undecided) == (0, [], set())


def test_the_same_values_in_another_chart_are_judged(project):
    project.write({"a.yaml": helm_release(STARVED, "backups")})
    assert project.scan().problems == ["resources/requests-too-small a.yaml:11"]


def test_the_configuration_may_say_that_it_is_a_controller(project):
    told = "version: 1\ncontrollers: [{match: grafana, controller: true}]"
    project.write({"a.yaml": helm_release(STARVED, "grafana"), ".opvitals.yaml": told})
    assert project.scan().problems == ["resources/requests-too-small a.yaml:11"]


def test_a_chart_on_disk_is_not_told_by_its_name(project):
    project.write({"redis/Chart.yaml": "apiVersion: v2\nname: redis\nversion: 1.0.0", "redis/values.yaml": "a: 1"})
    project.write({"redis/templates/a.yaml": "apiVersion: apps/v1\nkind: Deployment\nspec: {{ .Values.a }}\n"})
    assert any("chart redis" in reason for reason in gaps(project))


@pytest.mark.parametrize(
    ("version", "spec", "is_gap"),
    [
        ("6.20.0", "", False),
        ("6.x", "values: {rollout_operator: {enabled: false}}", False),
        ("", "", False),
        ("6.20.0", "values: {rollout_operator: {enabled: true}}", True),
        ("6.20.0", "valuesFrom: [{kind: Secret, name: more}]", True),
        ("5.47.2", "", True),
        ("${VERSION}", "", True),
    ],
)
def test_a_chart_that_may_bring_an_operator(project, version, spec, is_gap):
    project.write({"a.yaml": helm_release(spec, "loki", version)})
    assert ["may hold a controller" in reason for reason in gaps(project)] == [True] * is_gap


@pytest.mark.parametrize(
    ("chart", "version", "spec", "reason", "remedy"),
    [
        ("coredns", "1.45.0", "values: {autoscaler: {enabled: true}}", "its values turn on autoscaler.enabled", "opvitals learn"),
        ("coredns", "1.45.0", "valuesFrom: [{kind: Secret, name: more}]", "if autoscaler.enabled is on, which is not known", "set autoscaler.enabled to false"),
        ("loki", "5.47.2", "", "before version 6.0.0", "opvitals learn"),
    ],
)  # fmt: skip
def test_the_gap_says_what_may_bring_the_operator(project, chart, version, spec, reason, remedy):
    (entry,) = project.write({"a.yaml": helm_release(spec, chart, version)}).scan().data["coverage"]
    assert reason in entry["reason"]
    assert remedy in entry["remedy"]


def test_turning_the_operator_off_in_the_last_values_closes_the_gap(project):
    spec = "valuesFrom: [{kind: Secret, name: more}]\nvalues: {autoscaler: {enabled: false}}"
    assert gaps(project.write({"a.yaml": helm_release(spec, "coredns", "1.45.0")})) == []


@pytest.mark.parametrize(
    ("address", "is_gap"),
    [
        ("https://cloudnative-pg.github.io/charts", False),
        ("ghcr.io/cloudnative-pg/charts", False),
        ("ghcr.io/acme", True),
    ],
)
def test_an_everyday_name_needs_its_publisher(project, address, is_gap):
    project.write({"a.yaml": application("valuesObject: {}", "cluster").replace("public.ecr.aws/karpenter", address)})
    assert bool(gaps(project)) == is_gap


def test_the_list_is_well_formed_and_holds_no_profiled_chart():
    listed = yaml.safe_load((ROOT / "policies/ordinary-charts.yaml").read_text())
    assert {key for entry in listed.values() for key in entry} == {"since", "unless", "from"}
    assert listed.keys().isdisjoint(Catalogue().chart_names())
