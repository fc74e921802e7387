"""What cannot be rendered is said clearly, and the rest is still judged."""

import os
import shutil
import subprocess
import sys

import pytest
from harness import deployment, karpenter_values
from localcharts import AMPLE, SMALL, application, chart, package, template, umbrella

OTHER = {"other.yaml": deployment(f"resources: {SMALL}")}
JUDGED = "resources/requests-too-small other.yaml:13"


def failure(report):
    (finding,) = report.of("input/unreadable")
    assert report.code == 2
    return f"{finding['path']}:{finding['line']}", finding["message"]


def test_without_the_flag_the_chart_is_said_to_be_unchecked(project):
    run = project.write(chart()).run("scan")
    assert "are not rendered:\n    widget-operator  chart/values.yaml:1:1\n  To close this, pass --render." in run.out
    assert "--render" not in project.run("scan", "--render", "-v").out


def test_a_plain_scan_loads_nothing_that_runs_helm(project):
    project.write(chart())
    code = "import sys; from opvitals.cli.main import main; main(['scan']); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr.split()
    assert "opvitals.scan" in loaded
    assert [name for name in loaded if name.startswith(("opvitals.render", "opvitals.helm.run", "subprocess"))] == []


def test_missing_helm_is_said_once(project, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    project.write(chart("a") | chart("b") | OTHER | {".opvitals.yaml": "version: 1\nrender: true\n"})
    report = project.scan()
    assert "Helm is not on the PATH" in failure(report)[1]
    assert JUDGED in report.problems


FAULTS = {
    "a required value": ('args: [{{ required "name the cluster" .Values.cluster }}]', 13, "name the cluster"),
    "a missing block": ("args: [{{ .Values.a.b }}]", 13, "nil pointer"),
    "bad syntax": ("args: [{{ nonsense }}]", 13, 'function "nonsense" not defined'),
    "bad YAML": ("args: [", 1, "yaml: line"),
}


@pytest.mark.parametrize(("container", "line", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_failed_render_gives_helms_cause_on_the_templates_line(project, each_helm, container, line, cause):
    project.write(chart(container=container) | OTHER | {"chart/values-a.yaml": "c: 1", "chart/values-b.yaml": "c: 2"})
    report = project.scan("--render")
    where, message = failure(report)
    assert where == f"chart/templates/deployment.yaml:{line}"
    assert cause in message
    assert JUDGED in report.problems


def test_values_that_the_schema_refuses(project, each_helm):
    schema = '{"properties": {"replicas": {"type": "integer"}}}'
    project.write(
        chart() | {"chart/values.schema.json": schema, "app.yaml": application(helm="valuesObject: {replicas: two}")}
    )
    where, message = failure(project.scan("--render"))
    assert where == "app.yaml:8"
    assert "replicas" in message


def test_a_failure_quotes_no_secret(project):
    project.write(chart(container='{{ fail (print "bad " .Values.password) }}', values="password: hunter22"))
    run = project.run("scan", "--render")
    assert "bad (hidden)" in run.out
    assert "hunter22" not in run.out


def test_a_render_that_hangs_is_stopped(project, monkeypatch):
    monkeypatch.setenv("OPVITALS_HELM_TIMEOUT", "1")
    endless = "{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}"
    report = project.write(chart(container=endless) | OTHER).scan("--render")
    assert "had not finished after 1 s" in failure(report)[1]
    assert JUDGED in report.problems


def test_a_missing_dependency_is_named_and_the_charts_own_templates_are_judged(project, each_helm):
    own = {
        "shop/templates/a.yaml": template(f"resources: {SMALL}"),
        "shop/templates/b.yaml": '{{ include "theirs" . }}',
    }
    report = project.write(umbrella(name="cache") | own).scan("--render")
    where, message = failure(report)
    assert where == "shop/Chart.yaml:5"
    assert "the dependency cache" in message
    assert "`helm dependency build shop`" in message
    assert "resources/requests-too-small shop/templates/a.yaml:13" in report.problems
    assert "shop/templates/b.yaml" in [each["path"] for each in report.data["undecided"]]


def test_a_missing_dependency_with_a_profile_is_predicted(project):
    files = umbrella("oci://public.ecr.aws/karpenter", name="karpenter")
    values = "karpenter:\n" + "".join(f"  {line}\n" for line in karpenter_values("5m").splitlines())
    project.write({"shop/Chart.yaml": files["shop/Chart.yaml"].replace("1.0.0", "1.8.0"), "shop/values.yaml": values})
    report = project.scan("--render")
    assert report.findings == project.scan().findings
    assert "resources/requests-too-small shop/values.yaml:5" in report.problems
    assert (report.code, "helm dependency build shop" in report.remarks) == (1, True)


def test_a_missing_dependency_that_is_known_to_hold_no_controller_is_no_error(project):
    report = project.write(umbrella("https://charts.bitnami.com/bitnami", name="postgresql")).scan("--render")
    assert (report.code, report.undecided) == (0, set())


def test_neither_the_version_of_the_cluster_nor_its_apis_stop_a_render(project, each_helm):
    guard = '{{- if not (.Capabilities.APIVersions.Has "example.com/v1") }}{{ fail "no API" }}{{ end }}'
    project.write(chart(container=f"{guard}\nresources: {SMALL}", extra='kubeVersion: "< 1.10.0"'))
    assert project.scan("--render").problems == ["resources/requests-too-small chart/templates/deployment.yaml:14"]


def test_a_broken_package_and_a_circle_of_dependencies(project):
    project.write(umbrella() | {"shop/charts/widget-operator-1.0.0.tgz": "not a package"})
    assert "widget-operator-1.0.0.tgz: it is not a chart package" in failure(project.scan("--render"))[1]
    shutil.rmtree(project.folder / "shop")
    assert "lead back to it" in failure(project.write(umbrella("file://.", name="shop")).scan("--render"))[1]


def test_a_link_takes_no_file_from_outside_the_repository(project, tmp_path):
    (tmp_path / "size.txt").write_text("5m")
    project.write(
        chart(container='resources: {requests: {memory: 1Gi, cpu: {{ .Files.Get "size.txt" | default 1 }} }}')
    )
    (project.folder / "chart/size.txt").symlink_to(tmp_path / "size.txt")
    assert project.facts("--render")["requests.cpu"] == 1


def test_equal_renders_are_run_once(project, tmp_path, monkeypatch):
    (tmp_path / "helm").write_text(f'#!/bin/sh\necho >> "{tmp_path}/runs"\nexec "{shutil.which("helm")}" "$@"\n')
    (tmp_path / "helm").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    project.write(chart(values=f"manager: {{resources: {AMPLE}}}") | {"a/app.yaml": application()}).scan("--render")
    once = (tmp_path / "runs").read_text()
    report = project.write({"b/app.yaml": application(), "c/app.yaml": application()}).scan("--render")
    assert report.summary["controllers"] == 3
    assert (tmp_path / "runs").read_text() == once * 2
    assert len(once) <= 3


BROKEN = {
    "Chart.yaml is a list": {"chart/Chart.yaml": "- a"},
    "Chart.yaml has no name": {"chart/Chart.yaml": "version: 1.0.0"},
    "dependencies are text": {"chart/Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0, dependencies: [a, 1]}"},
    "values.yaml is a list": {"chart/values.yaml": "- a"},
    "values.yaml is not YAML": {"chart/values.yaml": "a: ["},
    "a template is binary": {"chart/templates/a.yaml": b"\xff\x00\x01{{"},
}


@pytest.mark.parametrize("files", BROKEN.values(), ids=BROKEN)
def test_a_broken_chart_is_an_error_of_its_own(project, files):
    report = project.write(chart() | files | OTHER | {"app.yaml": application()}).scan("--render")
    assert report.code == 2
    assert JUDGED in report.problems


@pytest.mark.parametrize(("wanted", "is_stale"), [("1.1.0", True), ("1.0.0", False), ("^1.0.0", False)])
def test_a_package_that_was_left_behind_by_a_bump_is_named(project, wanted, is_stale):
    files = umbrella() | {"shop/charts/widget-operator-1.0.0.tgz": package(chart("widget-operator"))}
    files["shop/Chart.yaml"] = files["shop/Chart.yaml"].replace("    version: 1.0.0", f"    version: {wanted}")
    remark = f"asks for widget-operator {wanted}, but the copy that was rendered is 1.0.0"
    assert (remark in project.write(files).scan("--render").remarks) == is_stale
