import pytest
from harness import block, deployment, karpenter, karpenter_values

SMALL = "resources/requests-too-small"
MISSING = "resources/requests-missing"
WRAPPER = """
    apiVersion: v2
    name: platform
    version: 0.1.0
    dependencies:
      - {name: karpenter, alias: nodes, version: ~1.8.0, repository: "oci://example.com", condition: nodes.enabled}
"""


@pytest.mark.parametrize(
    "name", ["karpenter-values.yaml", "values-karpenter.yaml", "karpenter/values.yaml", "karpenter/prod/values.yaml"]
)
def test_bound_by_its_name_or_folder(project, name):
    assert project.write({name: karpenter_values("100m")}).scan().problems == [f"{SMALL} {name}:4"]


def test_bound_by_its_keys_with_the_assumption_stated(project):
    report = project.write({"prod.yaml": "settings:\n  clusterName: shop\n"}).scan()
    assert report.problems == [f"{MISSING} prod.yaml:1"]
    assert "Assumed version" in report.remarks


@pytest.mark.parametrize(
    "name", ["karpenter-nodepools-values.yaml", ".github/karpenter.yaml", "karpenter/Taskfile.yaml"]
)
def test_a_similar_name_is_not_enough(project, name):
    assert project.write({name: "tasks: {a: 1}\nversion: 3\n"}).scan().summary["controllers"] == 0


def test_an_unbound_file_is_counted_and_chart_is_suggested(project):
    project.write({"values.yaml": karpenter_values("100m")})
    assert project.scan().summary["skipped"] == 1
    assert "--chart" not in project.scan().remarks
    assert "--chart" in project.scan("values.yaml").remarks
    assert project.scan("values.yaml", "--chart", "karpenter@1.8.0").problems == [f"{SMALL} values.yaml:4"]


def test_an_unknown_chart_is_said_to_have_no_profile(project):
    report = project.write({"values.yaml": "a: 1\n"}).scan("values.yaml", "--chart", "karpentr")
    assert "karpentr has no profile" in report.remarks
    assert "Did you mean karpenter" in report.remarks


def test_a_newer_chart_is_judged_by_the_newest_facts_and_says_so(project):
    report = project.write({"v.yaml": karpenter_values("100m")}).scan("v.yaml", "--chart", "karpenter@9.0.0")
    assert report.problems == [f"{SMALL} v.yaml:4"]
    assert "newer than its profile" in report.remarks


def test_an_overlay_is_not_blamed_for_its_base(project):
    overlays = {f"karpenter/values-{name}.yaml": "replicas: 3\n" for name in ("prod", "eu-west-1")}
    project.write({"karpenter/values.yaml": karpenter_values(1), **overlays})
    assert project.scan().problems == project.scan("karpenter/values-prod.yaml").problems == []
    project.write({"karpenter/values.yaml": "logLevel: info\n"})
    assert project.scan().problems == [f"{MISSING} karpenter/values.yaml:1"]


def test_layers_apply_in_order_and_null_deletes(project):
    project.write(
        {"a.yaml": karpenter_values(1), "b.yaml": karpenter_values("100m"), "c.yaml": "controller: {resources: ~}"}
    )
    chart = ("--chart", "karpenter@1.8.0")
    assert project.scan(*chart, "-f", "a.yaml", "-f", "b.yaml").problems == [f"{SMALL} b.yaml:4"]
    assert project.scan(*chart, "-f", "b.yaml", "-f", "a.yaml").problems == []
    assert project.scan(*chart, "-f", "a.yaml", "-f", "c.yaml").problems == [f"{MISSING} c.yaml:1"]


def test_an_umbrella_chart_by_alias_condition_and_lock(project):
    values = "nodes:\n  controller:\n    resources:\n      requests: {cpu: 100m, memory: 1Gi}\n"
    lock = "dependencies: [{name: karpenter, version: 1.8.2}]"
    project.write({"c/Chart.yaml": WRAPPER, "c/Chart.lock": lock, "c/values.yaml": values})
    assert project.scan().problems == [f"{SMALL} c/values.yaml:4"]
    assert project.facts()["version"] == "1.8.2"
    assert project.write({"c/values.yaml": values + "  enabled: false\n"}).scan().summary["controllers"] == 0


def test_an_umbrella_without_values_is_judged_at_its_dependency(project):
    assert project.write({"c/Chart.yaml": WRAPPER}).scan().problems == [f"{MISSING} c/Chart.yaml:5"]


def test_a_wrapper_named_like_its_dependency_is_not_that_chart(project):
    chart = "name: karpenter\nversion: 1.0.0\ndependencies: [{name: karpenter, version: 1.8.0, repository: 'oci://a'}]"
    project.write(
        {"Chart.yaml": chart, "values.yaml": "karpenter: {controller: {resources: {limits: {cpu: 1, memory: 1Gi}}}}"}
    )
    assert project.scan().problems == []


RENDER = "---\n# Source: karpenter/templates/deployment.yaml\n" + karpenter("1.8.0").replace("cpu: 1,", "cpu: 100m,")


def test_a_render_names_the_values_key(project):
    (finding,) = project.scan("-", stdin=RENDER).of("resources/")
    assert (finding["path"], finding["line"]) == ("<stdin>", 15)
    assert finding["cure"] == "In the Helm values, set controller.resources.requests.cpu to 1."


def test_a_subchart_render_names_the_key_under_the_subchart(project):
    (finding,) = project.scan("-", stdin=RENDER.replace("Source: ", "Source: platform/charts/")).of("resources/")
    assert "set karpenter.controller.resources.requests.cpu to 1" in finding["cure"]


def test_a_render_with_its_values_is_reported_on_the_values_line(project):
    project.write({"v.yaml": karpenter_values("100m") + "replicaCount: 1\n"})
    report = project.scan("-", "-f", "v.yaml", stdin=RENDER)
    assert report.problems == ["leader-election/ignored-key v.yaml:6", f"{SMALL} v.yaml:4"]
    assert report.summary["controllers"] == 1


def test_an_unprofiled_render_is_reported_on_the_line_that_wrote_the_value(project):
    render = "---\n# Source: backup/templates/d.yaml\n" + deployment("resources: {requests: {cpu: 10m, memory: 1Gi}}")
    project.write({"v.yaml": "resources:\n  requests: {cpu: 10m, memory: 1Gi}\n"})
    assert project.scan("-", "-f", "v.yaml", stdin=render).problems == [f"{SMALL} v.yaml:2"]


def test_what_a_chart_cannot_set_is_a_note(project):
    report = project.write({"v.yaml": "AWX: {enabled: true}\n"}).scan("v.yaml", "--chart", "awx-operator@2.19.1")
    assert report.problems == []
    assert "patch can set livenessProbe.timeoutSeconds to 5." in report.of("probes/liveness-timeout-tight")[0]["cure"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("backup-operator/values.yaml", "resources: {limits: {memory: 64Mi}}", ["resources/memory-limit-too-small"]),
        ("backup-operator/values.yaml", "replicaCount: 2\nresources: {}\nlivenessProbe: {periodSeconds: 30}", []),
        ("values.yaml", "replicas: 2\nleaderElection: {enabled: false}", ["leader-election/replicas-without-election"]),
        (
            "values.yaml",
            "leaderElection: {leaseDuration: 15s, renewDeadline: 10s}",
            ["leader-election/renew-deadline-short"],
        ),
        (
            "values.yaml",
            "controllerManager: {container: {livenessProbe: {timeoutSeconds: 1}}}",
            ["probes/liveness-timeout-tight"],
        ),
        ("shop/values.yaml", "resources: {limits: {memory: 64Mi}}\nlivenessProbe: {timeoutSeconds: 1}", []),
        ("unifi-controller/values.yaml", "resources: {limits: {memory: 64Mi}}", []),
    ],
)
def test_a_chart_without_a_profile_is_judged_only_by_what_is_written(project, name, text, expected):
    assert [finding["rule"] for finding in project.write({name: text}).scan().findings] == expected


def test_an_overlay_that_another_extends_is_still_judged_by_itself(project):
    layers = {"values": "replicas: 2", "values-dev": karpenter_values("100m"), "values-dev-gpu": karpenter_values(2)}
    project.write({f"karpenter/{name}.yaml": text for name, text in layers.items()})
    assert project.scan().problems == [f"{SMALL} karpenter/values-dev.yaml:4"]


@pytest.mark.parametrize(
    "parent", ["name: platform\ndependencies: [{name: karpenter, version: 1.8.0}]", "name: platform"]
)
def test_a_vendored_subchart_is_judged_only_through_its_parent(project, parent):
    project.write({"c/Chart.yaml": parent, "c/values.yaml": "karpenter:\n" + block(karpenter_values(1), 2)})
    project.write({"c/charts/karpenter/Chart.yaml": "{name: karpenter, version: 1.8.0}"})
    report = project.write({"c/charts/karpenter/values.yaml": "controller: {resources: {}}"}).scan()
    assert (report.problems, report.summary["controllers"]) == ([], 1)


def test_a_key_that_no_template_of_a_local_chart_reads_is_undecided(project):
    project.write({"Chart.yaml": "name: backup-operator", "values.yaml": "resources: {limits: {cpu: 50m}}"})
    assert project.write({"templates/d.yaml": "{{- toYaml .Values.resources }}"}).scan().problems
    report = project.write({"templates/d.yaml": "{{- toYaml .Values.image }}"}).scan()
    assert (report.problems, "resources/cpu-limit-throttles" in report.undecided) == ([], True)


def test_a_block_named_like_an_operator_is_a_conventional_place(project):
    project.write({"backup-operator/values.yaml": "clusterOperator: {resources: {limits: {cpu: 50m}}}"})
    assert project.scan().problems == ["resources/cpu-limit-throttles backup-operator/values.yaml:1"]


def test_a_render_under_a_stale_digest_is_said_to_run_the_charts_version(project):
    render = RENDER.replace("metadata:", "metadata:\n  labels: {helm.sh/chart: karpenter-1.7.0}")
    report = project.write({"v.yaml": "controller: {image: {tag: 1.8.0}}"}).scan("-", "-f", "v.yaml", stdin=render)
    assert "so 1.7.0 runs" in report.of("crd/image-digest-stale")[0]["message"]


def test_fix_with_a_render_edits_the_values_once(project):
    run = project.write({"v.yaml": karpenter_values("100m")}).run("fix", "-", "-f", "v.yaml", stdin=RENDER)
    assert (run.code, project.read("v.yaml")) == (0, karpenter_values(1))
    assert "Fixed 1 finding in 1 file" in run.out
