"""A profile is applied only to the chart, and the versions, that it describes."""

import pytest
from harness import application, block, helm_release, karpenter_values

MISSING = "resources/requests-missing"
SMALL = "resources/requests-too-small"
VALUES = block(karpenter_values("250m"), 2)
KEDA = {"keda/Chart.yaml": "apiVersion: v2\nname: keda\nversion: 2.17.0", "keda/values.yaml": "queue: orders"}
SCALER = "apiVersion: keda.sh/v1alpha1\nkind: ScaledObject\nmetadata:\n  name: {{ .Values.queue }}\n"
WORKLOAD = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: {{ .Release.Name }}\n"
IMAGE = "image: {repository: ghcr.io/kedacore/keda}"
HELPERS = '{{- define "keda.labels" -}}\n{{ include "keda.selector" . }}\nteam: shop\n{{- end }}\n'


def from_argo(address):
    return application(f"valuesObject:\n{VALUES}").replace("public.ecr.aws/karpenter", address)


def from_flux(address):
    release = helm_release(f"values:\n{VALUES}")
    release = release.replace("chart: karpenter", "chart: karpenter\n      sourceRef: {kind: HelmRepository, name: a}")
    return f"{release}---\napiVersion: source.toolkit.fluxcd.io/v1\nkind: HelmRepository\nmetadata: {{name: a}}\nspec: {{url: 'oci://{address}'}}"


def from_helmfile(address):
    return f"repositories: [{{name: a, url: {address}, oci: true}}]\nreleases:\n- name: a\n  chart: a/karpenter\n  version: 1.8.0\n  values:\n  -\n{block(VALUES, 4)}"


def from_wrapper(address):
    return f"name: addons\nversion: 1.0.0\ndependencies: [{{name: karpenter, version: 1.8.0, repository: 'oci://{address}'}}]"


def from_kustomize(address):
    return f"helmCharts:\n- name: karpenter\n  version: 1.8.0\n  repo: oci://{address}\n  valuesInline:\n{block(VALUES, 4)}"


def from_k3s(address):
    return f"apiVersion: helm.cattle.io/v1\nkind: HelmChart\nmetadata: {{name: a}}\nspec: {{chart: 'oci://{address}/karpenter', version: 1.8.0}}"


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("r.yaml", from_argo),
        ("r.yaml", from_flux),
        ("r.yaml", from_k3s),
        ("helmfile.yaml", from_helmfile),
        ("Chart.yaml", from_wrapper),
        ("kustomization.yaml", from_kustomize),
    ],
)
def test_another_publishers_chart_is_not_the_product_but_a_mirrors_is(project, name, form):
    for address in ("public.ecr.aws/karpenter", "harbor.example.com/charts"):
        assert project.write({name: form(address)}).scan().of("resources/requests-")
    report = project.write({name: form("ghcr.io/othercloud")}).scan()
    assert report.problems == []
    assert report.undecided


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"keda/templates/_helpers.tpl": HELPERS},
        {"keda/templates/_helpers.tpl": HELPERS, "keda/values.yaml": IMAGE},
        {
            "keda/templates/a.yaml": SCALER + '  labels:\n    {{- include "keda.labels" . | nindent 4 }}\n',
            "keda/values.yaml": IMAGE,
        },
        {
            "keda/templates/a.yaml": SCALER + "spec:\n  scaleTargetRef:\n    kind: Deployment\n",
            "keda/values.yaml": IMAGE,
        },
        {"keda/templates/a.yaml": WORKLOAD, "keda/values.yaml": "image: example.com/worker"},
    ],
    ids=["plain", "helpers", "helpers and image", "labels", "target", "own workload"],
)
def test_a_teams_chart_named_after_a_product_is_not_that_product(project, files):
    report = project.write({**KEDA, "keda/templates/a.yaml": SCALER, **files}).scan()
    assert (report.findings, report.summary["controllers"]) == ([], 0)
    report = project.write({"keda/templates/b.yaml": WORKLOAD, "keda/values.yaml": IMAGE}).scan()
    assert report.summary["controllers"] > 0


def test_a_teams_chart_is_not_the_product_when_a_deployer_names_it(project):
    app = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: keda}\nspec: {source: {repoURL: 'https://example.com/a.git', path: keda}}"
    project.write({**KEDA, "keda/templates/a.yaml": SCALER, "app.yaml": app, "keda/values-prod.yaml": "queue: a"})
    assert project.scan().summary["controllers"] == 0
    assert project.write({"keda/templates/b.yaml": WORKLOAD, "keda/values.yaml": IMAGE}).scan().summary["controllers"]


@pytest.mark.parametrize(
    ("folder", "settings", "entry"),
    [
        ("karpenter", "helmGlobals: {chartHome: .}\n", ""),
        ("charts/karpenter", "", ""),
        ("vendor/karpenter", "helmGlobals: {chartHome: vendor}\n", ""),
        ("charts/karpenter-1.8.0/karpenter", "", ", version: 1.8.0, repo: 'oci://public.ecr.aws/karpenter'"),
    ],
)
def test_a_chart_that_kustomize_inflates_is_judged_only_with_its_values(project, folder, settings, entry):
    project.write(
        {
            f"{folder}/Chart.yaml": "apiVersion: v2\nname: karpenter\nversion: 1.8.0",
            f"{folder}/values.yaml": "controller: {image: {repository: public.ecr.aws/karpenter/controller}}",
            f"{folder}/values.schema.json": '{"type": "object"}',
            f"{folder}/templates/a.yaml": WORKLOAD,
        }
    )
    assert project.scan().of(MISSING)
    kustomization = f"{settings}helmCharts: [{{name: karpenter, valuesFile: sizes.yaml{entry}}}]"
    report = project.write({"kustomization.yaml": kustomization, "sizes.yaml": karpenter_values(1)}).scan()
    assert (report.of("resources/"), report.summary["controllers"]) == ([], 1)


@pytest.mark.parametrize(
    "source", ["chartContent: H4sIAAAA", "chart: 'https://%{KUBERNETES_API}%/static/charts/blog-1.0.0.tgz'"]
)
def test_a_packed_chart_is_not_taken_for_a_controller(project, source):
    head = "apiVersion: helm.cattle.io/v1\nkind: HelmChart\nmetadata: {name: blog}\nspec:\n"
    head += "  valuesContent: 'resources: {requests: {cpu: 5m, memory: 1Gi}}'\n  "
    report = project.write({"a.yaml": head + source}).scan()
    assert (report.findings, report.summary["controllers"], report.remarks) == ([], 0, "")
    assert project.write({"a.yaml": head + "chart: blog-operator"}).scan().of(SMALL)


@pytest.mark.parametrize(
    ("values", "rule"),
    [
        ("controller: {readinessProbe: {timeoutSeconds: 9}}", "probes/ignored-key"),
        ("resources: {requests: {cpu: 2}}", "resources/ignored-key"),
        ("replicaCount: 3", "leader-election/ignored-key"),
    ],
)
@pytest.mark.parametrize("version", ["9.0.0", "9.x"])
def test_a_chart_newer_than_its_profile_may_read_a_key_by_now(project, values, rule, version):
    assert project.write({"r.yaml": helm_release(f"values: {{{values}}}")}).scan().of(rule)
    report = project.write({"r.yaml": helm_release(f"values: {{{values}}}", version=version)}).scan()
    assert (report.of(rule), rule in report.undecided) == ([], True)


@pytest.mark.parametrize(
    ("everywhere", "own"),
    [
        ("helmDefaults: {postRenderer: ./filter}\n", ""),
        ("", ", postRenderer: ./filter"),
        ("helmDefaults: {args: [--post-renderer=./filter]}\n", ""),
    ],
)
def test_what_a_post_renderer_may_rewrite_is_undecided(project, everywhere, own):
    releases = "releases: [{name: nodes, chart: aws/karpenter, version: 1.8.0%s}]"
    assert project.write({"helmfile.yaml": releases % ""}).scan().of(MISSING)
    report = project.write({"helmfile.yaml": everywhere + releases % own}).scan()
    assert (report.of("resources/"), MISSING in report.undecided) == ([], True)


@pytest.mark.parametrize(
    ("chart", "values", "helper"),
    [
        ("awx-operator@3.2.1", "{}", "image: quay.io/ansible/awx-operator:2.19.1"),
        ("s3-chart@1.1.0", "image: {repository: public.ecr.aws/aws-controllers-k8s/s3-controller}", ""),
    ],
)
def test_a_copy_of_a_products_chart_is_told_by_its_image(project, chart, values, helper):
    name, version = chart.split("@")
    project.write({"c/Chart.yaml": f"name: {name}\nversion: {version}", "c/values.yaml": values})
    project.write({"c/templates/a.yaml": '{{ include "pod" . }}', "c/templates/_pod.tpl": WORKLOAD + helper})
    assert project.facts()["product"]
