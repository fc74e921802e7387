"""Corners of what shells, deployers and kubectl do."""

import subprocess

import pytest
import yaml
from harness import (
    AWX,
    SIZED,
    block,
    deployment,
    helm_release,
    karpenter_values,
    program,
)

MISSING = "resources/requests-missing"
CPU = "controller.resources.requests.cpu"
STARVED = "resources: {limits: {cpu: 1, memory: 48Mi}}"


def same_as_built(project, fact):
    built = subprocess.run([program("kustomize"), "build", "top"], capture_output=True, text=True, check=True)
    inventories = project.inventory("top"), project.inventory("-", stdin=built.stdout)
    ours, theirs = (sorted(c["facts"].get(fact) for c in each["controllers"]) for each in inventories)
    assert ours == theirs


def in_namespace(namespace, replicas):
    metadata = {"name": "backup-operator"} | ({"namespace": namespace} if namespace else {})
    return yaml.safe_load(deployment(replicas=replicas)) | {"metadata": metadata}


def helmfile(release, top=""):
    return f"releases:\n  - name: nodes\n    chart: eks/karpenter\n    version: 1.8.0\n{block(release, 4)}{top}\n"


def tasks(item):
    options = "    chart_ref: eks/karpenter\n    chart_version: 1.8.0\n    values_files: [sizes.yaml]\n"
    return {
        "t.yaml": f"- kubernetes.core.helm:\n{options}    set_values: [{{{item}}}]",
        "sizes.yaml": karpenter_values(2),
    }


def test_a_shell_removes_the_quotes_around_a_switchs_value(project):
    project.write({"d.yaml": deployment(f"""{SIZED}\ncommand: [sh, -c, 'exec /manager --leader-elect="true"']""", AWX)})
    assert project.scan().of("leader-election/flag-misspelt") == []


def test_a_shell_removes_the_quotes_around_a_timing(project):
    script = 'exec /manager --leader-elect --leader-elect-lease-duration="90s"'
    project.write({"d.yaml": deployment(f"{SIZED}\ncommand: [sh, -c, '{script}']", AWX)})
    assert project.scan().of("leader-election/value-unparsable") == []


def test_a_star_in_a_git_file_pattern_crosses_folders(project):
    """Argo CD's default is `git ls-files -- PATTERN` (util/git/client.go, LsFiles)."""
    text = """
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: fleet}
        spec:
          generators: [{git: {files: [{path: 'sites/*.json'}]}}]
          template:
            spec:
              source:
                chart: karpenter
                targetRevision: 1.8.0
                helm: {valuesObject: {controller: {resources: {requests: {cpu: '{{.cpu}}', memory: 1Gi}}}}}
    """
    project.write({"s.yaml": text, "sites/oslo.json": '{"cpu": "2"}', "sites/south/lima.json": '{"cpu": "300m"}'})
    assert project.scan().of("resources/requests-too-small")


def test_a_patch_without_a_namespace_keeps_to_the_object_without_one(project):
    project.write(
        {"top/a.yaml": in_namespace("", 1), "top/b.yaml": in_namespace("east", 2), "top/p.yaml": in_namespace("", 9)}
    )
    project.write({"top/kustomization.yaml": "resources: [a.yaml, b.yaml]\npatches: [{path: p.yaml}]"})
    same_as_built(project, "replicas")


@pytest.mark.parametrize("target", [{"namespace": "second"}, {"name": "a-backup-operator"}])
def test_a_target_does_not_match_an_identity_between_the_first_and_the_last(project, target):
    patch = {"target": target, "patch": "- {op: add, path: /spec/replicas, value: 9}"}
    project.write(
        {
            "base/d.yaml": in_namespace("first", 1),
            "base/kustomization.yaml": {"resources": ["d.yaml"], "namespace": "second", "namePrefix": "a-"},
            "mid/kustomization.yaml": {"resources": ["../base"], "namespace": "third", "namePrefix": "b-"},
            "top/kustomization.yaml": {"resources": ["../mid"], "patches": [patch]},
        }
    )
    same_as_built(project, "replicas")


def test_an_images_name_is_a_regular_expression(project):
    project.write({"top/d.yaml": deployment(image="host/manager:1.0.0")})
    project.write({"top/kustomization.yaml": "resources: [d.yaml]\nimages: [{name: '.*/manager', newTag: 2.0.0}]"})
    same_as_built(project, "version")


@pytest.mark.parametrize(
    "top",
    [
        "values: [{pools: {enabled: true}}]\nenvironments: {eu: {values: [{pools: {enabled: false}}]}}",
        "values: [{pools: {enabled: false}}]\nenvironments: {eu: {secrets: [secrets.yaml]}}",
    ],
    ids=["the implicit default environment", "secrets"],
)
def test_a_condition_that_may_be_on_somewhere(project, top):
    assert project.write({"helmfile.yaml": helmfile("condition: pools.enabled", top)}).scan().of(MISSING)


@pytest.mark.parametrize("switch", ["installed: false", "condition: pools.enabled"])
def test_the_values_file_of_a_release_that_is_off_is_not_judged_alone(project, switch):
    text = helmfile(f"values: [karpenter.yaml]\n{switch}", "values: [{pools: {enabled: false}}]")
    assert project.write({"helmfile.yaml": text, "karpenter.yaml": karpenter_values("300m")}).scan().problems == []


def test_set_json_takes_a_whole_object(project):
    item = """value_type: json, value: '{"controller": {"resources": {"requests": {"cpu": "300m"}}}}'"""
    assert project.write(tasks(item)).facts()["requests.cpu"] in (0.3, "unknown")


def test_a_cure_never_names_a_key_that_the_chart_ignores(project):
    (finding,) = project.write(tasks(f"value: {CPU}=300m")).scan().of("resources/requests-too-small")
    assert "Set resources.requests.cpu" not in finding["cure"]


def test_a_limit_range_that_sets_only_memory_leaves_cpu_missing(project):
    ranged = "apiVersion: v1\nkind: LimitRange\nmetadata: {name: a, namespace: infra}\n"
    ranged += "spec: {limits: [{type: Container, defaultRequest: {memory: 2Gi}}]}"
    assert project.write({"r.yaml": helm_release("targetNamespace: infra"), "l.yaml": ranged}).scan().of(MISSING)


@pytest.mark.parametrize(
    "log",
    [
        "NAME  READY  STATUS  RESTARTS  AGE\nmail-operator-5f6d7-abcde  0/1  OOMKilled  4  9m\n",
        "kind: Pod\nmetadata:\n  name: mail-operator-5f6d7-abcde\n"
        "status:\n  containerStatuses:\n  - lastState:\n      terminated:\n        reason: OOMKilled\n",
    ],
    ids=["get pods", "get pod -o yaml"],
)
def test_another_pod_is_not_explained_by_our_controller(project, log):
    assert project.write({"d.yaml": deployment(STARVED)}).run("diagnose", "-", ".", stdin=log).code == 0


def test_a_controller_is_not_blamed_for_a_webhook_whose_name_starts_alike(project):
    project.write({"d.yaml": deployment(STARVED, "quay.io/jetstack/cert-manager-controller:v1.18.2", "cert-manager")})
    log = "Name:  cert-manager-webhook-5f6d7-abcde\n"
    log += "    Image:  quay.io/jetstack/cert-manager-webhook:v1.18.2\n      Reason:  OOMKilled\n"
    assert project.run("diagnose", "-", ".", stdin=log).code == 0


def test_true_is_no_time(project):
    rules = {"leader-election/renew-deadline-short": {"params": {"minimum": True}}}
    assert (
        project.write({".opvitals.yaml": {"version": 1, "rules": rules}, "d.yaml": deployment()}).run("scan").code == 2
    )
