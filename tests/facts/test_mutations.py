"""No value of any type, in any place of any input form, ends in an exception."""

import copy
import random

import pytest
import yaml
from harness import AWX, ROOT, application, crd, deployment, flux_kustomization, helm_release, karpenter_values

from opvitals.config import Config
from opvitals.rules.load import load_pack

ODD = [None, True, 0, -1, 1.5, 10**30, "", "big", "${X}", "{{ x }}", "a: [", "../..", "\0", [], {}, [None], [[]], [{}], ["x"],
       {"name": []}, {"a": {"b": 1}}]  # fmt: skip
PATCH = "- {op: add, path: /spec/template/spec/containers/0/args/-, value: --v}"
CONTAINER = """
    args: [--leader-elect, --leader-elect-lease-duration=15s]
    env: [{name: A, valueFrom: {configMapKeyRef: {name: v, key: a}}}]
    envFrom: [{configMapRef: {name: v}}]
    resources: {requests: {cpu: 10m}, limits: {memory: 64Mi}}
    livenessProbe: {httpGet: {port: http, host: localhost}, timeoutSeconds: 1}
    ports: [{name: http}]
"""
HELM = {
    "valueFiles": ["$r/v.yaml"],
    "values": "replicas: 1",
    "parameters": [{"name": "controller.env[0].name", "value": "A"}],
}
KUSTOMIZATION = {
    "resources": ["d.yaml", "r.yaml", "c.yaml", "https://github.com/aws/karpenter/crds?ref=v1.0.8"],
    "namespace": "a",
    "namePrefix": "b-",
    "labels": [{"pairs": {"a": "b"}}],
    "images": [{"name": "quay.io/ansible/awx-operator", "newTag": "2.6.0"}],
    "replicas": [{"name": "backup-operator", "count": 2}],
    "patches": [{"patch": PATCH, "target": {"kind": "Deployment", "labelSelector": "!a"}}, {"path": "d.yaml"}],
    "replacements": [{"targets": [{"select": {"kind": "Deployment"}, "fieldPaths": ["spec.replicas"]}]}],
    "configMapGenerator": [{"name": "v", "files": ["values.yaml=v.yaml"], "literals": ["a=b"]}],
    "helmCharts": [{"name": "karpenter", "version": "1.8.0", "valuesFile": "v.yaml", "valuesInline": {"replicas": 1}}],
}
SPEC = {
    "valuesFrom": [{"kind": "ConfigMap", "name": "v"}],
    "postRenderers": [{"kustomize": {"patches": [{"patch": PATCH}]}}],
}
REPOSITORY = {
    "app/kustomization.yaml": yaml.safe_dump(KUSTOMIZATION),
    "app/d.yaml": deployment(CONTAINER, AWX),
    "app/r.yaml": helm_release(yaml.safe_dump(SPEC)),
    "app/c.yaml": yaml.safe_dump(crd("nodepools.karpenter.sh", "NodePool", stored=["v1"])),
    "app/v.yaml": karpenter_values("100m"),
    "flux.yaml": flux_kustomization("a", "./app", yaml.safe_dump({"patches": KUSTOMIZATION["patches"][:1]})),
    "argo.yaml": application(yaml.safe_dump(HELM)),
    "set.yaml": "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, spec: {generators: [{matrix: {generators: "
    "[{list: {elements: [{p: chart}]}}]}}], template: {spec: {source: {path: '{{p}}'}}}}}",
    "chart/Chart.yaml": "{name: a, dependencies: [{name: karpenter, version: 1.8.0, condition: a.b, tags: [t], alias: k}]}",
    "chart/values.yaml": "{k: {controller: {image: {tag: 1.7.0}, env: [{name: A, value: b}]}}, global: {a: 1}}",
    "helmfile.yaml": "releases: [{name: a, chart: a/karpenter, version: 1.8.0, values: [app/v.yaml], set: [{name: a, value: 1}]}]",
    "k3s.yaml": "{apiVersion: helm.cattle.io/v1, kind: HelmChart, spec: {chart: karpenter, valuesContent: 'a: 1', set: {a: 1}}}",
    "backup-operator/values.yaml": "{replicas: 2, leaderElection: {enabled: true, renewDeadline: 5s}, env: {A: b}, resources: {}}",
    "playbook.yaml": (ROOT / "examples/awx-operator/fixed/playbook.yaml").read_text(),
}
INPUTS = [REPOSITORY] * 20 + [rule.example for rule in load_pack(Config(), []).rules if rule.id != "input/unreadable"]


def holders(data):
    for key, value in list(data.items() if isinstance(data, dict) else enumerate(data)):
        yield data, key
        if isinstance(value, dict | list):
            yield from holders(value)


def mutated(files, rng):
    documents = {name: list(yaml.safe_load_all(text)) for name, text in files.items()}
    for _ in range(rng.randint(1, 1 + len(files))):
        holder, key = rng.choice([each for listed in documents.values() for each in holders(listed)])
        holder[key] = copy.deepcopy(rng.choice(ODD))
    return {name: yaml.safe_dump_all(listed) for name, listed in documents.items()}


@pytest.mark.parametrize("seed", range(200))
def test_no_mutation_ends_in_an_exception(project, seed):
    rng = random.Random(seed)
    files = mutated(rng.choice(INPUTS), rng)
    project.write(files)
    command = rng.choice(
        [
            ("scan", "-v"),
            ("scan", "--format", "sarif"),
            ("inventory",),
            ("fix",),
            ("scan", rng.choice(list(files)), "--context", "."),
        ]
    )
    assert project.run(*command).code in (0, 1, 2)


@pytest.mark.parametrize(
    "wrong", ["resources: big", "resources: {requests: []}", "livenessProbe: 5", "args: --leader-elect"]
)
def test_a_field_of_the_wrong_type_is_undecided(project, wrong):
    assert project.write({"a.yaml": deployment(wrong, AWX)}).scan().summary["undecided"] > 0


def test_containers_of_the_wrong_type_are_undecided(project):
    text = "apiVersion: apps/v1\nkind: Deployment\nspec: {template: {spec: {containers: {}}}}"
    assert project.write({"a.yaml": text}).scan().undecided == {"input/unseen"}
