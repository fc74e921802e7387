"""Charts on disk as their deployers and parents render them."""

import shutil
import subprocess

import pytest
from harness import MEMORY_SIZES, SIZED, deployment, flux_kustomization, karpenter_values
from localcharts import AMPLE, RESOURCES, SMALL, application, chart, helm_release, only, package, umbrella

VALUES = f"manager: {{resources: {SMALL}}}"
PROBE = "livenessProbe:\n  tcpSocket: {port: 1}\n  initialDelaySeconds: 60"
# Each gives the release `widgets` in `tools` too little CPU, at this line.
DEPLOYERS = {
    "app.yaml:10": {"app.yaml": application(helm=f"valuesObject: {{{VALUES}}}")},
    "app.yaml:12": {"app.yaml": application(helm=f"values: |\n  team: a\n  {VALUES}")},
    "app.yaml:11": {"app.yaml": application(helm="parameters:\n- {name: manager.resources.requests.cpu, value: 5m}")},
    "env/a.yaml:1": {"app.yaml": application(helm="valueFiles: [../env/a.yaml]"), "env/a.yaml": VALUES},
    "release.yaml:7": {"release.yaml": helm_release(f"values: {{{VALUES}}}")},
    "helmfile.yaml:3": {
        "helmfile.yaml": f"releases:\n- {{name: widgets, namespace: tools, chart: ./chart,\n   values: [{{{VALUES}}}]}}"
    },
    "kustomization.yaml:4": {
        "kustomization.yaml": "helmGlobals: {chartHome: .}\nhelmCharts:\n"
        f"- {{name: chart, releaseName: widgets, namespace: tools,\n   valuesInline: {{{VALUES}}}}}"
    },
}


@pytest.mark.parametrize("where", DEPLOYERS)
def test_a_deployer_gives_the_values_the_name_and_the_namespace(project, where):
    guard = '{{- if ne (print .Release.Name "/" .Release.Namespace) "widgets/tools" }}{{ fail "whose?" }}{{ end }}'
    project.write(
        chart(container=f"{guard}\n{RESOURCES}", values=f"manager: {{resources: {AMPLE}}}") | DEPLOYERS[where]
    )
    report = project.scan("--render")
    assert (report.problems, report.summary["controllers"]) == ([f"resources/requests-too-small {where}"], 1)
    assert project.run("fix", "--render").code == 0
    assert project.facts("--render")["requests.cpu"] == 0.1


def test_a_post_renderer_changes_the_render(project):
    patch = f"{{op: add, path: /spec/template/spec/containers/0/resources, value: {SMALL}}}"
    spec = f"postRenderers:\n- kustomize:\n    patches:\n    - target: {{name: widgets}}\n      patch: |\n        - {patch}"
    report = project.write(chart() | {"release.yaml": helm_release(spec)}).scan("--render")
    assert report.problems == ["resources/requests-too-small release.yaml:12"]


VENDORED = {
    "a folder": lambda **how: chart("shop/charts/widget-operator", **how),
    "a package": lambda **how: {"shop/charts/widget-operator-1.0.0.tgz": package(chart("widget-operator", **how))},
}


@pytest.mark.parametrize("vendored", VENDORED.values(), ids=VENDORED)
def test_a_third_partys_default_is_cured_in_the_users_values(project, each_helm, vendored):
    container = f"{RESOURCES}\n{PROBE}\n  timeoutSeconds: {{{{ .Values.timeout }}}}"
    theirs = vendored(container=container, values=f"timeout: 1\n{VALUES}\n")
    project.write(umbrella(entry="alias: widgets", values="team: a\nwidgets:\n  other: 1\n") | theirs)
    report = project.scan("--render")
    assert only(report, "probes/") == ("shop/values.yaml:2", "Set widgets.timeout to 5.")
    assert "1 s (the chart's default)" in report.of("probes/")[0]["message"]
    before = {name: (project.folder / name).read_bytes() for name in theirs}
    assert project.run("fix", "--render").code == 0
    assert {name: (project.folder / name).read_bytes() for name in theirs} == before
    assert project.facts("--render")["requests.cpu"] == 0.1


@pytest.mark.parametrize(
    ("form", "where"),
    [("a folder", "shop/charts/widget-operator/templates/deployment.yaml:14"), ("a package", "shop/Chart.yaml:5")],
)
def test_what_a_third_party_hard_codes_is_a_note(project, form, where):
    report = project.write(umbrella() | VENDORED[form](container=f"{SIZED}\n{PROBE}")).scan("--render")
    assert report.levels("") == [("probes/liveness-timeout-tight", "note")]
    assert only(report, "probes/")[0] == where
    claim = "The chart has no value for this" if form == "a folder" else "No value of the chart was found for this"
    assert only(report, "probes/")[1].startswith(f"{claim}; a post-renderer")


def test_a_package_that_helm_made(project, each_helm):
    project.write(umbrella() | chart())
    subprocess.run(["helm", "package", "chart", "--destination", "shop/charts"], check=True)
    shutil.rmtree(project.folder / "chart")
    assert "pass --render" in [each["remedy"] for each in project.scan().data["coverage"]]
    assert project.scan("--render").problems == ["resources/requests-missing shop/values.yaml:1"]


def test_kustomizes_download_is_a_third_partys(project):
    entry = (
        "helmCharts:\n- name: widget-operator\n  repo: https://charts.example.com\n  version: 1.0.0\n  releaseName: a\n"
    )
    project.write(chart("charts/widget-operator-1.0.0/widget-operator", values=VALUES) | {"kustomization.yaml": entry})
    assert "pass --render" in [each["remedy"] for each in project.scan().data["coverage"]]
    (finding,) = project.scan("--render").of("resources/requests-too-small")
    assert (finding["path"], finding["line"], finding["basis"]) == ("kustomization.yaml", 2, "default")
    assert project.run("fix", "--render").code == 0
    assert "valuesInline" in project.read("kustomization.yaml")


def test_a_local_dependency_is_the_repositorys_own_and_needs_no_build(project, each_helm):
    report = project.write(umbrella("file://../chart") | chart(values=VALUES)).scan("--render")
    assert (report.problems, report.summary["controllers"]) == (["resources/requests-too-small chart/values.yaml:1"], 1)


def test_a_dependency_that_is_switched_off_is_neither_judged_nor_missed(project):
    project.write(umbrella(entry="condition: widgets.enabled", values="widgets: {enabled: false}"))
    report = project.write({"shop/templates/a.yaml": deployment()}).scan("--render")
    assert (report.code, report.summary["controllers"]) == (0, 1)


def test_a_vendored_chart_with_a_profile_is_judged_once_and_as_it_renders(project):
    image = "public.ecr.aws/karpenter/controller:1.8.0"
    copy = chart("chart", f"resources: {SMALL}", "team: a", name="karpenter", image=image)
    project.write(copy | {"chart/Chart.yaml": "{apiVersion: v2, name: karpenter, version: 1.8.0}"})
    project.write({"app.yaml": application(helm="valueFiles: [../mine.yaml]"), "mine.yaml": karpenter_values(1)})
    assert project.facts()["requests.cpu"] == 1
    assert project.facts("--render")["requests.cpu"] == 0.005


UNKNOWN = {
    "printed": (RESOURCES, 'values: {manager: {resources: {requests: {cpu: "${CPU}", memory: 1Gi}}}}'),
    "converted": ("resources: {requests: {memory: 1Gi, cpu: {{ .Values.count | int }}m}}", 'values: {count: "${N}"}'),
    "a switch": (f"{{{{- if not .Values.big }}}}\n{SIZED}\n{{{{- end }}}}", 'values: {big: "${BIG}"}'),
    "compared": (f'{{{{- if eq (print .Values.size) "big" }}}}\n{SIZED}\n{{{{- end }}}}', 'values: {size: "${SIZE}"}'),
    "in a Secret": (RESOURCES, "valuesFrom: [{kind: Secret, name: sizes}]"),
}


@pytest.mark.parametrize(("container", "spec"), UNKNOWN.values(), ids=UNKNOWN)
def test_an_unknown_value_hides_what_depends_on_it_and_no_more(project, container, spec):
    project.write(chart(container=f"{container}\n{PROBE}"))
    project.write({"release.yaml": helm_release(spec)})
    report = project.scan("--render")
    assert [finding["rule"] for finding in report.findings] == ["probes/liveness-timeout-tight"]
    assert project.facts("--render")["requests.cpu"] == "unknown"


def test_what_is_set_above_an_unseen_secret_is_known(project):
    project.write(
        chart() | {"release.yaml": helm_release(f"values: {{{VALUES}}}\nvaluesFrom: [{{kind: Secret, name: a}}]")}
    )
    assert project.scan("--render").problems == ["resources/requests-too-small release.yaml:7"]


def test_a_required_value_that_may_be_in_a_secret_is_no_error(project):
    project.write(chart(container='args: [{{ required "a token" .Values.token }}]'))
    report = project.write({"release.yaml": helm_release("valuesFrom: [{kind: Secret, name: a}]")}).scan("--render")
    assert (report.code, report.undecided) == (0, {"input/unseen"})
    assert "the Secret a is never read" in report.remarks


APPS = """\
{{- range .Values.apps }}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: {{ .name }}
spec:
  destination: {name: in-cluster}
  source:
    repoURL: public.ecr.aws/karpenter
    {{ .key | default "path" }}: {{ .at }}
    targetRevision: 1.8.0
    helm:
      FORM
        {{- toYaml .helmValues | nindent 8 }}
{{- end }}
"""


def apps(listed, form="valuesObject:"):
    text = APPS.replace("FORM", form)
    return {"apps/Chart.yaml": "{apiVersion: v2, name: apps, version: 1.0.0}", "apps/templates/apps.yaml": text} | {
        "apps/values.yaml": f"apps:\n{listed}\n"
    }


@pytest.mark.parametrize("form", ["valuesObject:", "values: |"])
def test_values_are_followed_through_an_app_of_apps(project, each_helm, form):
    listed = (
        f"- name: widgets\n  at: chart\n  helmValues:\n    {VALUES}\n- name: karpenter\n  key: chart\n  at: karpenter"
    )
    project.write(apps(f"{listed}\n  helmValues:\n    replicas: 2", form) | chart())
    report = project.scan("--render")
    assert report.summary["controllers"] == 2
    assert only(report, "resources/requests-too-small")[0] == "apps/values.yaml:5"
    assert only(report, "resources/requests-missing")[0] == "apps/values.yaml:9"
    project.run("fix", "--render")
    assert project.scan("--render").of("resources/") == []


def test_a_folder_that_a_rendered_object_applies_is_judged_as_that_leaves_it(project):
    images = "patches:\n- target: {kind: Deployment}\n  patch: '[{op: replace, path: /spec/replicas, value: {{ 3 }}}]'"
    project.write(apps("") | {"apps/templates/apps.yaml": flux_kustomization("a", "./plain", images)})
    assert project.write({"plain/operator.yaml": deployment()}).facts("--render")["replicas"] == 3


def test_a_path_that_is_made_from_defaults_that_nobody_deploys_is_no_finding(project):
    text = application(helm='valueFiles: ["values-{{ .Values.environment }}.yaml"]')
    project.write(apps("") | {"apps/templates/apps.yaml": text} | chart(container=SIZED))
    assert (project.scan("--render").problems, "input/unseen" in project.scan("--render").undecided) == ([], True)
    project.write({"root.yaml": application("apps", name="root")})
    assert project.scan("--render").problems == ["input/broken-reference apps/templates/apps.yaml:10"]


def test_a_chart_that_deploys_itself_is_followed_once(project):
    project.write(
        apps("- {name: apps, at: apps, helmValues: {}}\n- {name: widgets, at: chart, helmValues: {}}") | chart()
    )
    report = project.write({"root.yaml": application("apps", name="root")}).scan("--render")
    assert (report.summary["controllers"], report.problems) == (1, ["resources/requests-missing chart/values.yaml:2"])


def test_a_chart_that_deploys_itself_with_ever_new_values_is_stopped(project):
    endless = application("apps", "valuesObject:\n  depth: {{ add1 .Values.depth }}")
    report = project.write(apps("") | {"apps/templates/apps.yaml": endless}).scan("--render")
    assert "without end" in report.data["undecided"][0]["reason"]


def test_the_hook_agrees_with_the_whole_scan(project):
    """conftest.py compares the two for every file."""
    project.write(apps(f"- {{name: a, at: chart, helmValues: {{{VALUES}}}}}") | chart() | umbrella(name="absent"))
    report = project.write({".opvitals.yaml": f"{MEMORY_SIZES}render: true\n"}).scan()
    assert report.problems == ["input/unreadable shop/Chart.yaml:5", "resources/requests-too-small apps/values.yaml:2"]


@pytest.mark.parametrize(("limit", "level"), [("64Mi", "warning"), ("100Mi", "note"), ("128Mi", "note")])
def test_only_a_value_below_a_third_partys_default_is_a_warning(project, limit, level):
    theirs = VENDORED["a folder"](values="manager: {resources: {limits: {cpu: 1, memory: 100Mi}}}\n")
    ours = umbrella(values=f"widget-operator: {{manager: {{resources: {{limits: {{memory: {limit}}}}}}}}}\n")
    assert project.write(ours | theirs).scan("--render").levels("") == [("resources/memory-limit-too-small", level)]
