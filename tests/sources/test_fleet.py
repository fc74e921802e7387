"""Rancher Fleet's bundles, and the charts that k3s and RKE2 bring along."""

import pytest
from harness import block, deployment, karpenter_values

CHART = "helm:\n  repo: oci://public.ecr.aws/karpenter/karpenter\n  version: 1.8.0\n"
SMALL = "resources/requests-too-small"


def values(cpu):
    return f"{{controller: {{resources: {{requests: {{cpu: {cpu}, memory: 1Gi}}}}}}}}"


def target(name, cpu):
    return f"  - {{name: {name}, clusterSelector: {{matchLabels: {{env: {name}}}}}, helm: {{values: {values(cpu)}}}}}\n"


def resources(report):
    return [each for each in report.problems if each.startswith("resources/")]


def test_values_files_lie_over_inline_values(project):
    project.write(
        {"n/fleet.yaml": f"{CHART}  values: {values(2)}\n  valuesFiles: [v.yaml]\n", "n/v.yaml": karpenter_values("1m")}
    )
    assert resources(project.scan(".")) == [f"{SMALL} n/v.yaml:4"]
    project.run("fix", ".")
    assert resources(project.scan(".")) == []


@pytest.mark.parametrize(
    "chart",
    [
        "chart: oci://public.ecr.aws/karpenter/karpenter\n  version: 1.8.0",
        "chart: https://example.com/karpenter-1.8.0.tgz",
        "chart: karpenter\n  repo: https://example.com\n  version: 1.8.0",
    ],
)
def test_the_ways_to_name_a_chart(project, chart):
    assert project.write({"fleet.yml": f"helm:\n  {chart}\n"}).facts(".")["version"] == "1.8.0"


def test_each_target_is_judged_and_so_are_the_other_clusters(project):
    project.write(
        {
            "fleet.yaml": f"{CHART}  values: {values('1m')}\ntargetCustomizations:\n{target('prod', 2)}{target('dev', '2m')}"
        }
    )
    report = project.scan(".")
    assert report.summary["controllers"] == 3
    assert resources(report) == [f"{SMALL} fleet.yaml:4", f"{SMALL} fleet.yaml:7"]


def test_the_bundle_is_not_blamed_for_what_all_its_targets_set(project):
    report = project.write({"fleet.yaml": f"{CHART}targetCustomizations:\n{target('prod', 2)}{target('dev', 1)}"}).scan(
        "."
    )
    assert resources(report) == []
    assert "resources/requests-missing" in report.undecided


def test_a_target_that_matches_every_cluster_leaves_none_to_the_bundle(project):
    rest = "  - {name: rest, clusterSelector: {}, doNotDeploy: true}\n"
    assert (
        project.write({"fleet.yaml": f"{CHART}targetCustomizations:\n{target('prod', 2)}{rest}"}).facts(".")[
            "requests.cpu"
        ]
        == 2
    )


@pytest.mark.parametrize(
    "lines",
    [
        f"values: {values(repr('${ .ClusterValues.cpu }'))}",
        f"values: {values('global.fleet.clusterLabels.cpu')}",
        f"values: {values('1m')}\n  valuesFrom: [{{secretKeyRef: {{name: s}}}}]",
        f"values: {values('1m')}\n  templateValues: {{controller: '${{ .ClusterValues.c | toJson }}'}}",
    ],
)
def test_what_the_cluster_gives_is_unknown(project, lines):
    assert project.write({"fleet.yaml": f"{CHART}  {lines}\n"}).facts(".")["requests.cpu"] == "unknown"


def test_a_config_map_in_view_lies_over_everything(project):
    holder = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: v}\ndata:\n  values.yaml: |\n" + block(
        karpenter_values("1m"), 4
    )
    project.write(
        {
            "n/fleet.yaml": f"{CHART}  values: {values(2)}\n  valuesFrom: [{{configMapKeyRef: {{name: v}}}}]\n",
            "c/cm.yaml": holder,
        }
    )
    assert resources(project.scan(".")) == [f"{SMALL} c/cm.yaml:9"]


def test_a_kustomization_patches_the_charts_output(project):
    patch = "patches:\n  - target: {kind: Deployment}\n    patch: '[{op: add, path: /spec/template/spec/containers/0/resources, value: {requests: {cpu: 3, memory: 1Gi}}}]'\n"
    project.write({"fleet.yaml": f"{CHART}kustomize: {{dir: post}}\n", "post/kustomization.yaml": patch})
    assert project.facts(".")["requests.cpu"] == 3


def test_a_chart_on_disk_gets_the_bundles_values(project):
    wrapper = "{apiVersion: v2, name: nodes, version: 1.0.0, dependencies: [{name: karpenter, version: 1.8.0, repository: 'oci://public.ecr.aws/karpenter'}]}"
    project.write(
        {"fleet.yaml": f"helm: {{chart: ./chart, values: {{karpenter: {values(3)}}}}}\n", "chart/Chart.yaml": wrapper}
    )
    assert project.facts(".")["requests.cpu"] == 3


def test_an_overlay_patches_plain_manifests(project):
    patch = "spec:\n  template:\n    spec:\n      containers:\n        - {name: manager, resources: {requests: {cpu: 1m}}}\n"
    project.write(
        {
            "fleet.yaml": "targetCustomizations: [{name: dev, clusterName: dev, yaml: {overlays: [small]}}]\n",
            "operator.yaml": deployment(),
            "overlays/small/operator_patch.yaml": patch,
        }
    )
    assert resources(project.scan(".")) == [f"{SMALL} overlays/small/operator_patch.yaml:5"]


def test_a_helm_op_is_a_bundle(project):
    project.write(
        {
            "op.yaml": "apiVersion: fleet.cattle.io/v1alpha1\nkind: HelmOp\nmetadata: {name: n}\nspec:\n"
            + block(CHART, 2)
        }
    )
    assert [each["rule"] for each in project.scan(".").of("resources/")] == ["resources/requests-missing"]


@pytest.mark.parametrize(("path", "undecided"), [("bundles/*", set()), ("elsewhere", {"input/unseen"})])
def test_a_git_repo_whose_paths_are_not_here_is_undecided(project, path, undecided):
    repository = f"{{apiVersion: fleet.cattle.io/v1alpha1, kind: GitRepo, metadata: {{name: r}}, spec: {{repo: 'https://example.com/r', paths: ['{path}']}}}}"
    assert (
        project.write({"r.yaml": repository, "bundles/a/fleet.yaml": "namespace: a\n"}).scan(".").undecided == undecided
    )


def test_another_tools_fleet_yaml_is_passed_over(project):
    assert (
        project.write({"fleet.yaml": "ships: [a, b]\nport: 1\n", "d.yaml": deployment()}).scan(".").summary["skipped"]
        == 1
    )


@pytest.mark.parametrize(
    "text",
    [
        "helm: 3",
        "helm: {chart: [a]}",
        "helm: {chart: keda, valuesFiles: a, valuesFrom: [1]}\ntargetCustomizations: [1, {helm: a}]",
        "kustomize: {dir: nowhere}",
    ],
)
def test_a_malformed_bundle_is_undecided(project, text):
    assert project.write({"fleet.yaml": text + "\n"}).scan(".").undecided


def test_a_lone_helm_chart_config_is_judged_for_what_it_writes(project):
    head = "apiVersion: helm.cattle.io/v1\nkind: HelmChartConfig\nmetadata: {name: rke2-ingress-nginx}\nspec:\n  valuesContent: |\n"
    report = project.write({"c.yaml": head + block(karpenter_values("1m"), 4)}).scan(".")
    assert report.problems == [f"{SMALL} c.yaml:9"]
    assert "probes/liveness-timeout-tight" in report.undecided


def test_nothing_is_claimed_about_a_packaged_charts_defaults(project):
    config = "apiVersion: helm.cattle.io/v1\nkind: HelmChartConfig\nmetadata: {name: traefik}\nspec:\n  valuesContent: 'logs: {}'\n"
    report = project.write({"c.yaml": config}).scan(".")
    assert (report.findings, report.summary["controllers"]) == ([], 1)
