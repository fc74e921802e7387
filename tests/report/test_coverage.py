import json
import re

import pytest
from harness import application, deployment, helm_release

SHOP = deployment("", image="example.com/shop:1", name="shop")
HIDDEN_CPU = deployment("resources: {requests: {cpu: '${CPU}', memory: '${MEMORY}'}}")
SUBSCRIPTION = {"apiVersion": "operators.coreos.com/v1alpha1", "kind": "Subscription", "spec": {"name": "billing"}}
MIXED = {
    "known.yaml": application(),
    "own.yaml": HIDDEN_CPU,
    "shop.yaml": SHOP,
    "mystery.yaml": helm_release(chart="mystery"),
    "database.yaml": helm_release(chart="postgresql"),
}


def test_everything_deployed_has_one_state(project):
    coverage = project.write(MIXED).scan().data["coverage"]
    assert [[each[key] for key in ("name", "kind", "path", "line", "cluster", "state")] for each in coverage] == [
        ["postgresql", "release", "database.yaml", 4, None, "application"],
        ["karpenter", "release", "known.yaml", 8, "shop", "checked"],
        ["mystery", "release", "mystery.yaml", 4, None, "unchecked"],
        ["backup-operator", "workload", "own.yaml", 1, None, "partial"],
        ["shop", "workload", "shop.yaml", 1, None, "application"],
    ]
    assert [each["name"] for each in coverage if not each["reason"]] == ["karpenter"]


def test_a_release_is_as_well_known_as_its_least_known_controller(project):
    values = "values: {webhook: {resources: {requests: {cpu: '${CPU}'}}}}"
    report = project.write({"r.yaml": helm_release(values, "cert-manager", "v1.18.0")}).scan()
    (entry,) = report.data["coverage"]
    assert (entry["state"], len(entry["controllers"])) == ("partial", 3)


def test_a_workload_without_a_known_image_is_unchecked_and_no_application(project):
    assert project.write({"d.yaml": deployment("", image="${IMAGE}", name="shop")}).scan().states == ["shop unchecked"]


def test_a_shared_base_is_listed_for_each_configured_cluster(project):
    clusters = {name: {"paths": ["base/"]} for name in ("east", "west")}
    project.write({"base/d.yaml": deployment(), ".opvitals.yaml": {"version": 1, "clusters": clusters}})
    assert [each["cluster"] for each in project.scan().data["coverage"]] == ["east", "west"]


@pytest.mark.parametrize("name, code", [("known.yaml", 0), ("shop.yaml", 0), ("own.yaml", 1), ("mystery.yaml", 1)])
def test_strict_fails_on_partial_and_unchecked_whichever_rules_run(project, name, code):
    project.write({name: MIXED[name], ".opvitals.yaml": {"version": 1, "select": ["input"]}})
    assert (project.run("scan").code, project.run("scan", "--strict").code) == (0, code)


@pytest.mark.parametrize(
    "files",
    [
        {"r.yaml": helm_release(chart="mystery")},
        {"d.yaml": deployment("", image="", name="shop")},
        {"s.yaml": SUBSCRIPTION},
        {"s.yaml": SUBSCRIPTION | {"spec": {"name": "billing", "config": {"resources": {"requests": {"cpu": 1}}}}}},
    ],
)
def test_the_suggested_line_of_configuration_closes_the_gap(project, files):
    (entry,) = project.write(files).scan().data["coverage"]
    (item,) = re.findall(r"\{match: .*?\}", entry["remedy"])
    report = project.write({".opvitals.yaml": f"version: 1\ncontrollers: [{item}]\n"}).scan("--strict")
    assert (report.code, report.states) == (0, [f"{entry['name']} application"])


def test_what_is_patched_into_a_remote_base_makes_it_partial(project):
    base = "resources: ['https://github.com/acme/billing/config/default?ref=v1']\n"
    assert project.write({"kustomization.yaml": base}).scan().states == ["billing unchecked"]
    project.write({"kustomization.yaml": base + "patches: [{path: p.yaml}]", "p.yaml": deployment()})
    assert project.scan().states == ["billing partial"]
    project.write({".opvitals.yaml": "{version: 1, controllers: [{match: billing, controller: false}]}"})
    assert project.scan().states == ["billing application"]


def test_pinning_a_range_closes_its_gap(project):
    (entry,) = project.write({"r.yaml": helm_release("", "cert-manager", "1.x")}).scan().data["coverage"]
    assert (entry["state"], entry["remedy"]) == ("partial", "pin the chart's version")
    assert project.write({"r.yaml": helm_release("", "cert-manager", "1.18.0")}).scan().states == [
        "cert-manager checked"
    ]


def test_the_summary_counts_the_gaps_and_gives_each_remedy_once(project):
    out = project.write(MIXED | {"other.yaml": helm_release(chart="enigma")}).run("scan").out
    assert "  the chart has no profile, and may hold a controller: enigma, mystery\n" in out
    assert out.count("opvitals learn") == 1
    assert out.splitlines()[-2] == "Coverage of what is deployed: 1 checked, 1 partial, 2 unchecked"


def test_the_summary_stays_short_and_verbose_lists_all(project):
    project.write({f"r{number}.yaml": helm_release(chart=f"mystery-{number:02}") for number in range(30)})
    assert "mystery-07 and 22 more" in project.run("scan").out
    assert project.run("scan", "-v").out.count(".yaml:4:1") == 30


def test_undecided_checks_are_listed_once_for_each_thing_and_reason(project):
    out = project.write({"own.yaml": HIDDEN_CPU}).run("scan", "-v").out
    (line,) = [line for line in out.splitlines() if "(Deployment): it is substituted later" in line]
    assert line.endswith(" rules)")
    assert len(project.scan().data["undecided"]) > 2


def test_sarif_notifies_of_each_gap_at_its_line(project):
    (run,) = json.loads(project.write(MIXED).run("scan", "--format", "sarif").out)["runs"]
    found = [each for each in run["invocations"][0]["toolExecutionNotifications"] if "locations" in each]
    places = [each["locations"][0]["physicalLocation"] for each in found]
    assert sorted((place["artifactLocation"]["uri"], place["region"]["startLine"]) for place in places) == [
        ("mystery.yaml", 4),
        ("own.yaml", 1),
    ]
    assert {(each["level"], each["properties"]["state"]) for each in found} == {
        ("warning", "partial"),
        ("warning", "unchecked"),
    }
