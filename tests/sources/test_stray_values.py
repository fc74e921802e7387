"""Values files that no deployer in view names are judged if their chart can be told, and undecided if not."""

import pytest
from harness import block, karpenter_values

SMALL = "resources/requests-too-small"
BOUND = "version: 1\ncharts: [{paths: [fleet/*/*.yaml], chart: karpenter@1.8.0}]"


def wrapper(more=""):
    return f"apiVersion: v2\nname: addons\nversion: 1.0.0\ndependencies:\n  - {{name: karpenter, version: 1.8.0, repository: 'oci://public.ecr.aws/karpenter', {more}}}"


def under(key, cpu):
    """The CPU request is on line 5."""
    return f"{key}:\n{block(karpenter_values(cpu), 2)}"


@pytest.mark.parametrize("name", ["fleet/oslo.yaml", "fleet/eu/oslo.yml"])
def test_the_chart_option_binds_the_values_in_a_folder_and_nothing_else(project, name):
    project.write({name: karpenter_values("250m"), "fleet/owners.yaml": "approvers: [ada]"})
    assert project.scan("fleet").problems == []
    report = project.scan("fleet", "--chart", "karpenter@1.8.0")
    assert (report.problems, report.summary["controllers"]) == ([f"{SMALL} {name}:4"], 1)


@pytest.mark.parametrize("chart", ["karpenter@1.8.0", "backup-operator"])
def test_a_chart_option_that_binds_nothing_is_no_pass(project, chart):
    project.write({"fleet/oslo.yaml": "sizes: {cpu: 1m}"})
    assert project.scan("fleet", "--strict").code == 0
    assert project.run("scan", "fleet", "--strict", "--chart", chart).code != 0


@pytest.mark.parametrize(("start", "path"), [("fleet", "."), ("fleet/eu", "oslo.yaml"), ("docs", "../fleet")])
def test_the_repositorys_configuration_applies_from_any_folder(project, monkeypatch, start, path):
    project.write({"fleet/eu/oslo.yaml": karpenter_values("250m"), "docs/README.md": ""})
    monkeypatch.chdir(start)
    assert project.scan(path).problems == []
    assert project.write({".opvitals.yaml": BOUND}).scan(path).levels("resources/") == [(SMALL, "warning")]


@pytest.mark.parametrize("name", ["addons/oslo.yaml", "addons/values/oslo.yaml"])
@pytest.mark.parametrize(("key", "more"), [("karpenter", ""), ("nodes", "alias: nodes")])
def test_any_file_of_a_wrapper_that_sets_its_dependency_is_values(project, name, key, more):
    project.write({"addons/Chart.yaml": wrapper(more), "addons/values.yaml": under(key, 1)})
    assert project.write({name: under("notes", "250m")}).scan().problems == []
    project.write({name: under(key, "250m")})
    assert project.scan().problems == project.scan(name).problems == [f"{SMALL} {name}:5"]


@pytest.mark.parametrize("name", ["sites/oslo/addons.values.yaml", "sites/oslo/values.yaml", "sites/oslo.yaml"])
def test_a_far_file_that_turns_a_dependency_on_is_no_pass(project, name):
    project.write(
        {
            "addons/Chart.yaml": wrapper("condition: karpenter.enabled"),
            "addons/values.yaml": "karpenter: {enabled: false}",
        }
    )
    assert project.scan("--strict").code == 0
    report = project.write({name: under("karpenter", "250m") + "  enabled: true\n"}).scan("--strict")
    assert (report.code, name in {each["path"] for each in report.findings + report.data["undecided"]}) == (1, True)


@pytest.mark.parametrize(
    "base", ["values-common.yaml", "values-base.yaml", "common-values.yaml", "values.shared.yml", "common.yaml"]
)
def test_an_environment_is_not_blamed_for_what_the_shared_file_sets(project, base):
    project.write({"Chart.yaml": wrapper(), "values-staging.yaml": "karpenter: {replicas: 3}"})
    assert project.scan().of("resources/requests-missing")
    report = project.write({base: under("karpenter", 1)}).scan()
    assert (report.of("resources/"), report.summary["controllers"] > 0) == ([], True)


def test_one_environment_does_not_excuse_another(project):
    project.write(
        {
            "Chart.yaml": wrapper(),
            "values-dev.yaml": "karpenter: {replicas: 3}",
            "values-prod.yaml": under("karpenter", 1),
        }
    )
    assert [(f["rule"], f["path"]) for f in project.scan().of("resources/")] == [
        ("resources/requests-missing", "values-dev.yaml")
    ]
