"""Our view of generated trees against real `kustomize build`."""

import random
import subprocess

import pytest
import yaml
from harness import program

IMAGE = "quay.io/ansible/awx-operator"
CONTAINER = "/spec/template/spec/containers/0"


def workload(name):
    container = {
        "name": "manager",
        "image": f"{IMAGE}:2.19.1",
        "args": ["--leader-elect"],
        "env": [{"name": "A", "value": "30s"}],
        "resources": {"requests": {"cpu": "50m", "memory": "32Mi"}, "limits": {"memory": "1Gi"}},
        "livenessProbe": {"tcpSocket": {"port": 1}, "periodSeconds": 20},
    }
    metadata = {"name": name, "labels": {"tier": name}}
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": metadata,
        "spec": {"template": {"spec": {"containers": [container]}}},
    }


def strategic(rng, name):
    fields = [
        {"resources": {"requests": {"cpu": rng.choice(["200m", 1, None])}}},
        {"resources": {"limits": None}},
        {"resources": {"$patch": "replace", "limits": {"cpu": 2}}},
        {"livenessProbe": {"timeoutSeconds": rng.randint(1, 9)}},
        {"livenessProbe": rng.choice([None, {"$patch": "delete"}])},
        {"startupProbe": {"failureThreshold": rng.randint(1, 30)}},
        {"args": rng.choice([["--v"], ["--leader-elect", "--leader-elect-lease-duration=$(A)"]])},
        {"env": [{"name": rng.choice("AB"), "value": f"{rng.randint(31, 99)}s"}]},
    ]
    container = {"name": "manager"} | rng.choice(fields) | rng.choice(fields)
    spec = {"template": {"spec": {"containers": [container]}}} | rng.choice([{}, {"replicas": rng.randint(1, 5)}])
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": spec}


def operations(rng):
    choices = [
        [{"op": "add", "path": f"{CONTAINER}/args/{rng.choice('-0')}", "value": f"--leader-elect-renew-deadline={rng.randint(3, 9)}s"}],
        [{"op": "add", "path": f"{CONTAINER}/readinessProbe", "value": {"timeoutSeconds": rng.randint(1, 9)}}],
        [{"op": "replace", "path": f"{CONTAINER}/args/0", "value": "--leader-elect=false"}],
        [{"op": "add", "path": "/spec/replicas", "value": rng.randint(1, 5)}],
        [{"op": "add", "path": f"{CONTAINER}/resources", "value": {"limits": {"cpu": 3}}}, {"op": "copy", "from": f"{CONTAINER}/resources/limits", "path": f"{CONTAINER}/resources/requests"}],
        [{"op": "add", "path": f"{CONTAINER}/livenessProbe", "value": {"periodSeconds": 2, "timeoutSeconds": 4}}, {"op": "remove", "path": f"{CONTAINER}/livenessProbe/periodSeconds"}],
    ]  # fmt: skip
    return yaml.safe_dump(rng.choice(choices))


def target(rng):
    choices = [
        {},
        {"name": "one"},
        {"name": "t.*"},
        {"labelSelector": "tier=two"},
        {"labelSelector": "tier!=two,!other"},
    ]
    return {"kind": "Deployment"} | rng.choice(
        [*choices, {"labelSelector": "tier in (one, three)"}, {"labelSelector": "team"}]
    )


def transformers(rng, folder, files):
    name = rng.choice(["one", "two"])
    files[f"{folder}/p.yaml"] = strategic(rng, name)
    patches = [
        {"path": "p.yaml"},
        {"patch": yaml.safe_dump(strategic(rng, "any")), "target": target(rng)},
        {"patch": operations(rng), "target": target(rng)},
    ]
    everything = {
        "patches": rng.sample(patches, rng.randint(1, 3)),
        "patchesStrategicMerge": [yaml.safe_dump(strategic(rng, name))],
        "patchesJson6902": [{"patch": operations(rng), "target": {"kind": "Deployment", "name": name}}],
        "replicas": [{"name": name, "count": rng.randint(0, 5)}],
        "images": [
            {"name": IMAGE, "newTag": rng.choice(["2.6.0", "2.18.0"])}
            | rng.choice([{}, {"newName": "example.com/awx-operator"}])
        ],
        "namePrefix": f"{folder}-",
        "labels": [{"pairs": {"team": folder}}],
    }
    return {key: value for key, value in everything.items() if rng.random() < (0.8 if key == "patches" else 0.35)}


def tree(rng):
    files = {"base/one.yaml": workload("one"), "base/two.yaml": workload("two")}
    component = {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component", "commonAnnotations": {"a": "b"}}
    files["part/kustomization.yaml"] = component | transformers(rng, "part", files)
    files["base/kustomization.yaml"] = {"resources": ["one.yaml", "two.yaml"]} | transformers(rng, "base", files)
    files["mid/kustomization.yaml"] = {"resources": ["../base"]} | transformers(rng, "mid", files)
    top = {"resources": ["../mid"], "namespace": "shop"} | rng.choice([{}, {"components": ["../part"]}])
    files["top/kustomization.yaml"] = top | transformers(rng, "top", files)
    return files


@pytest.mark.parametrize("seed", range(60))
def test_our_view_equals_the_build(project, seed):
    project.write(tree(random.Random(seed)))
    built = subprocess.run([program("kustomize"), "build", "top"], capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    ours, theirs = project.inventory("top"), project.inventory("-", stdin=built.stdout)
    assert len(ours["controllers"]) == 2
    assert [each["facts"] for each in ours["controllers"]] == [each["facts"] for each in theirs["controllers"]]
