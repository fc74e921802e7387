"""Which controller in the files a pod belongs to."""

import pytest
from exports import OOM, listed, pod, sizes
from harness import deployment, helm_release

LIMITED = "resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 256Mi}}"
RUNNING = sizes("100m", "256Mi", "256Mi")
VALUES = "{resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 256Mi}}}"


def killed(*arguments, **keywords):
    return pod(*arguments, resources=RUNNING, ended=OOM, **keywords)


def in_namespace(namespace, text):
    return text.replace("metadata:\n", f"metadata:\n  namespace: {namespace}\n", 1)


def scan(project, files, *pods):
    return project.write({**files, "export": listed(*pods)}).scan("--observed", "export")


def kills(report):
    return [f"{each['path']}:{each['line']}" for each in report.of("resources/oom-killed")]


def test_the_namespace_tells_two_installations_apart(project):
    files = {f"{name}.yaml": in_namespace(name, deployment(LIMITED)) for name in ("backup", "other")}
    assert kills(scan(project, files, killed(), pod(namespace="other", resources=RUNNING))) == ["backup.yaml:14"]


def test_another_workload_with_the_same_image_is_not_taken_for_it(project):
    report = scan(project, {"app.yaml": deployment(LIMITED)}, killed("backup-operator-two"))
    assert (kills(report), "Not found in the exports" in report.remarks) == ([], True)


def test_a_mirror_of_the_image_and_a_sidecar(project):
    running = killed(image="mirror.example.net/cache/backup-operator@sha256:00")
    running["spec"]["containers"].insert(0, {"name": "proxy", "image": "example.com/proxy:1"})
    assert kills(scan(project, {"app.yaml": deployment(LIMITED)}, running)) == ["app.yaml:13"]
    running["status"]["containerStatuses"][0]["name"] = "proxy"
    assert kills(scan(project, {}, running)) == []


def test_a_scaffold_is_matched_under_the_prefix_that_its_build_gives_it(project):
    manager = in_namespace("system", deployment(LIMITED, image="controller:latest", name="controller-manager"))
    report = scan(project, {"manager.yaml": manager}, killed("backup-controller-manager", "backup-system"))
    assert kills(report) == ["manager.yaml:14"]


def test_two_pods_that_it_may_be_leave_it_undecided(project):
    report = scan(project, {"app.yaml": deployment(LIMITED)}, killed(), pod(namespace="other"))
    assert (kills(report), report.undecided) == ([], {"resources/oom-killed"})


TWO_CLUSTERS = {"prod/app.yaml": deployment(LIMITED), "test/app.yaml": deployment(LIMITED)}


def test_two_clusters_are_undecided_until_the_configuration_names_one(project):
    report = scan(project, TWO_CLUSTERS, killed())
    assert (kills(report), report.undecided) == ([], {"resources/oom-killed"})
    assert "name each export under its cluster" in report.data["undecided"][0]["reason"]
    clusters = {"prod": {"paths": ["prod/"], "observed": "export"}, "test": {"paths": ["test/"]}}
    assert kills(project.write({".opvitals.yaml": {"version": 1, "clusters": clusters}}).scan()) == ["prod/app.yaml:13"]


def test_the_version_tells_two_clusters_apart(project):
    files = TWO_CLUSTERS | {"test/app.yaml": deployment(LIMITED, image="example.com/backup-operator:1.5.0")}
    assert kills(scan(project, files, killed())) == ["prod/app.yaml:13"]


def test_overlays_that_share_their_sizes_are_no_rivals(project):
    files = {"base/app.yaml": deployment(LIMITED), "base/kustomization.yaml": "resources: [app.yaml]"}
    files |= {f"{name}/kustomization.yaml": "resources: [../base]" for name in ("prod", "test")}
    assert kills(scan(project, files, killed())) == ["base/app.yaml:13"]


@pytest.mark.parametrize("release", ["external-secrets", "eso"])
def test_the_parts_of_a_chart_that_share_an_image(project, release):
    values = f"releaseName: {release}\nvalues:\n  <<: {VALUES}\n  webhook: {VALUES}\n  certController: {VALUES}"
    prefix = "external-secrets" if release == "external-secrets" else "eso-external-secrets"
    common = {
        "image": "ghcr.io/external-secrets/external-secrets:v0.18.2",
        "labels": {"app.kubernetes.io/instance": release},
    }
    report = scan(
        project,
        {"release.yaml": helm_release(values, "external-secrets", "0.18.2")},
        pod(prefix, name="external-secrets", resources=RUNNING, **common),
        pod(f"{prefix}-webhook", name="webhook", resources=RUNNING, **common),
        killed(f"{prefix}-cert-controller", name="cert-controller", **common),
    )
    assert (kills(report), report.undecided, report.of("resources/running")) == (["release.yaml:13"], set(), [])


def test_two_releases_of_one_chart(project):
    files, pods = {}, []
    for name, make in (("public", pod), ("internal", killed)):
        spec = f"releaseName: {name}\nvalues: {{controller: {VALUES}}}"
        files[f"{name}.yaml"] = helm_release(spec, "ingress-nginx", "4.12.0")
        image, labels = "registry.k8s.io/ingress-nginx/controller:v1.12.0", {"app.kubernetes.io/instance": name}
        pods.append(make(f"{name}-ingress-nginx-controller", image=image, name="controller", labels=labels))
    assert kills(scan(project, files, *pods)) == ["internal.yaml:10"]
    assert kills(scan(project, {"internal.yaml": "{}"}, pods[1])) == []


WIDGET = {"release.yaml": helm_release(f"values: {VALUES}", "widget-operator", "1.0.0")}


def test_a_chart_that_is_not_known_is_matched_by_its_release(project):
    assert kills(scan(project, WIDGET, killed("widget-operator-manager"), killed("shop"))) == ["release.yaml:9"]


def test_a_key_that_an_unknown_chart_ignores_is_a_warning(project):
    report = scan(project, WIDGET, pod("widget-operator", resources=sizes("10m", "64Mi", "128Mi")))
    assert report.problems == ["resources/running-differs release.yaml:9"]
    report = scan(project, WIDGET, pod("widget-operator", resources=sizes("100m", "256Mi", "128Mi")))
    assert report.levels("resources/running") == [("resources/running-differs", "note")]


def test_a_controller_that_is_in_no_file_is_listed(project):
    files = {"app.yaml": deployment(LIMITED), "unknown.yaml": helm_release(chart="gizmo")}
    pods = [
        pod(resources=RUNNING),
        pod("shop", image="example.com/shop:1"),
        pod("gizmo-operator", image="example.com/g"),
    ]
    pods.append(pod("keda-operator", image="ghcr.io/kedacore/keda:2.17.0", name="keda-operator"))
    pods.append(pod("kube-controller-manager", image="registry.k8s.io/kube-controller-manager:v1.33.0", owner="Node"))
    report = scan(project, files, *pods)
    assert [(each["name"], each["state"]) for each in report.data["coverage"] if each["kind"] == "running"] == [
        ("keda-operator", "unchecked")
    ]


def test_the_hook_weighs_the_rivals_that_it_does_not_report_on(project):
    project.write({**TWO_CLUSTERS, "export": listed(killed())})
    report = project.scan("--context", ".", "prod/app.yaml", "--observed", "export")
    assert (kills(report), report.undecided) == ([], {"resources/oom-killed"})
