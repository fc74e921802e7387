"""What patches, images and generators hit, against real `kustomize build`."""

import subprocess

import pytest
import yaml
from harness import AWX, SIZED, deployment, helm_release, program

KEDA = "ghcr.io/kedacore/keda:2.17.0"
LEASE = "KEDA_OPERATOR_LEADER_ELECTION_LEASE_DURATION"


def as_built(project, fact):
    """The fact of each controller in top/, which must be the same in kustomize's output."""
    built = subprocess.run([program("kustomize"), "build", "top"], capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    inventories = project.inventory("top"), project.inventory("-", stdin=built.stdout)
    ours, theirs = (
        sorted((c["facts"].get(fact) for c in each["controllers"] if c["facts"]["role"] == "controller"), key=str)
        for each in inventories
    )
    assert ours == theirs
    return ours


def in_namespace(namespace, replicas):
    workload = yaml.safe_load(deployment(replicas=replicas))
    return workload | {"metadata": {"name": "backup-operator"} | ({"namespace": namespace} if namespace else {})}


@pytest.mark.parametrize(
    ("image", "entry", "version"),
    [
        ("manager:dev", {"name": "manager:dev", "newTag": "2.0.0"}, "2.0.0"),
        ("manager:1.0.0", {"name": "manager:dev", "newTag": "2.0.0"}, "1.0.0"),
        ("host:5000/manager:1.0.0", {"name": "host:5000/manager", "newTag": "2.0.0"}, "2.0.0"),
        ("host/manager:1.0.0", {"name": "manager", "newTag": "2.0.0"}, "1.0.0"),
        (f"manager:1.0.0@sha256:{'b' * 64}", {"name": "manager:1.0.0", "newTag": "2.0.0"}, "2.0.0"),
        ("manager", {"name": "manager", "newName": "host/manager:2.0.0"}, "2.0.0"),
    ],
)
def test_which_image_an_entry_replaces(project, image, entry, version):
    project.write({"top/d.yaml": deployment(image=image)})
    project.write({"top/kustomization.yaml": {"resources": ["d.yaml"], "images": [entry]}})
    assert as_built(project, "version") == [version]


def test_a_replaced_image_decides_the_product(project):
    entry = {"name": "manager:dev", "newName": AWX.partition(":")[0], "newTag": "2.19.1"}
    project.write({"top/d.yaml": deployment(image="manager:dev", name="app")})
    project.write({"top/kustomization.yaml": {"resources": ["d.yaml"], "images": [entry]}})
    assert as_built(project, "product") == ["awx-operator"]


@pytest.mark.parametrize(
    ("source", "text", "lease"),
    [
        ("literals", "90s", 90),
        ("literals", '"90s"', 90),
        ("literals", "'90s'", 90),
        ("literals", "\"90s'", None),
        ("envs", "90s", 90),
        ("envs", '"90s"', None),
    ],
)
def test_a_literal_loses_its_quotes_and_a_line_of_an_env_file_keeps_them(project, source, text, lease):
    generator = {"name": "timings", source: [f"{LEASE}={text}" if source == "literals" else "timings.env"]}
    project.write(
        {
            "top/d.yaml": deployment(
                f"{SIZED}\nargs: [--leader-elect]\nenvFrom: [{{configMapRef: {{name: timings}}}}]", KEDA
            ),
            "top/timings.env": f"{LEASE}={text}\n",
            "top/kustomization.yaml": {"resources": ["d.yaml"], "configMapGenerator": [generator]},
        }
    )
    assert as_built(project, "election.lease") == [lease]
    assert bool(project.scan("top").of("leader-election/value-unparsable")) is (lease is None)


@pytest.mark.parametrize("key", ["patches", "patchesStrategicMerge"])
@pytest.mark.parametrize(("namespace", "replicas"), [("east", [1, 9]), ("default", [2, 9])])
def test_a_patch_without_a_target_keeps_to_its_namespace(project, key, namespace, replicas):
    entry = {"path": "p.yaml"} if key == "patches" else "p.yaml"
    project.write({"top/a.yaml": in_namespace("", 1), "top/b.yaml": in_namespace("east", 2)})
    project.write({"top/p.yaml": in_namespace(namespace, 9)})
    project.write({"top/kustomization.yaml": {"resources": ["a.yaml", "b.yaml"], key: [entry]}})
    assert as_built(project, "replicas") == replicas


@pytest.mark.parametrize(
    ("target", "replicas"),
    [
        ({"namespace": "first"}, 9),
        ({"namespace": "third"}, 9),
        ({"namespace": "fourth"}, 1),
        ({"namespace": "f.*t"}, 9),
        ({"name": "backup-operator", "namespace": "third"}, 9),
        ({"name": "b-a-backup-operator"}, 9),
    ],
)
def test_a_target_matches_the_original_and_the_current_identity(project, target, replicas):
    patch = {"target": target, "patch": "- {op: add, path: /spec/replicas, value: 9}"}
    project.write(
        {
            "base/d.yaml": in_namespace("first", 1),
            "base/kustomization.yaml": {"resources": ["d.yaml"], "namespace": "second", "namePrefix": "a-"},
            "mid/kustomization.yaml": {"resources": ["../base"], "namespace": "third", "namePrefix": "b-"},
            "top/kustomization.yaml": {"resources": ["../mid"], "namespace": "fourth", "patches": [patch]},
        }
    )
    assert as_built(project, "replicas") == [replicas]


@pytest.mark.parametrize(
    ("written", "patch", "limit"),
    [
        ("memory: 3Gi", "spec: {interval: 5m}", 3072),
        ("memory: 3Gi", "spec: {values: {resources: {operator: {limits: {memory: null}}}}}", 1000),
        ("memory: 3Gi", "spec: {values: {resources: {operator: {limits: {$patch: delete}}}}}", 1000),
        ("memory: 3Gi", "- {op: add, path: /spec/values/resources/operator/limits/memory, value: null}", None),
        ("memory:", "spec: {interval: 5m}", 1000),
        ("memory: null", "spec: {interval: 5m}", None),
        ("memory: ~", "spec: {interval: 5m}", None),
        ("memory:", "- {op: add, path: /spec/interval, value: 5m}", None),
    ],
)
def test_which_nulls_survive_a_patch_to_delete_the_charts_default(project, written, patch, limit):
    head = "" if patch.startswith("-") else "kind: HelmRelease\nmetadata: {name: keda}\n"
    release = helm_release(f"values:\n  resources:\n    operator:\n      limits:\n        {written}", "keda", "2.17.0")
    patches = [{"target": {"kind": "HelmRelease"}, "patch": head + patch}]
    project.write({"top/r.yaml": release, "top/kustomization.yaml": {"resources": ["r.yaml"], "patches": patches}})
    assert as_built(project, "limits.memory") == [limit and limit * 2**20]
