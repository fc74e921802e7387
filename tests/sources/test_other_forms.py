import pytest
import yaml
from harness import block, deployment, karpenter_values

SMALL = "resources/requests-too-small"
VALUES = karpenter_values("100m")
HELMFILE = "releases:\n  - name: karpenter\n    chart: oci://public.ecr.aws/karpenter/karpenter\n    version: 1.8.0\n"
K3S = (
    "apiVersion: helm.cattle.io/v1\nkind: HelmChart\nmetadata: {name: k}\nspec:\n  chart: karpenter\n  version: 1.8.0\n"
)
TASK = "- block:\n    - kubernetes.core.helm:\n        chart_ref: eks/karpenter\n        chart_version: 1.8.0\n"


@pytest.mark.parametrize(
    ("text", "where"),
    [
        (HELMFILE + "    values: [sizes.yaml]\n", "sizes.yaml:4"),
        (HELMFILE + "    namespace: {{ .Environment.Name }}\n    values: [sizes.yaml]\n", "sizes.yaml:4"),
        (
            HELMFILE + "    values: [sizes.yaml]\n    set: [{name: controller.resources.requests.cpu, value: 50m}]\n",
            "a.yaml:6",
        ),
        (K3S + "  valuesContent: |-\n" + block(VALUES, 4), "a.yaml:11"),
        (
            K3S
            + "  set:\n    controller.resources.requests.cpu: 100m\n    controller.resources.requests.memory: 1Gi\n",
            "a.yaml:8",
        ),
        (TASK + "        values:\n" + block(VALUES, 10), "a.yaml:9"),
        (TASK + "        values_files: [sizes.yaml]\n", "sizes.yaml:4"),
    ],
)
def test_the_finding_is_on_the_line_to_edit(project, text, where):
    assert project.write({"a.yaml": text, "sizes.yaml": VALUES}).scan().problems == [f"{SMALL} {where}"]


@pytest.mark.parametrize(
    "text",
    [
        HELMFILE + "    values: [sizes.yaml, more.yaml.gotmpl]\n",
        HELMFILE + "    values:\n      - sizes.yaml\n      {{- range .Values.more }}\n      {{- end }}\n",
        HELMFILE + "    values: [secret.yaml]\n",
        TASK + "        values: \"{{ lookup('file', 'v.yaml') | from_yaml }}\"\n",
    ],
)
def test_templated_and_encrypted_values_are_unknown(project, text):
    secret = "controller: {token: 'ENC[AES256_GCM,data:x]', resources: {requests: {cpu: 'ENC[x]'}}}\nsops: {mac: x}"
    project.write({"a.yaml": text, "sizes.yaml": VALUES, "secret.yaml": secret})
    assert project.facts("a.yaml")["requests.cpu"] == "unknown"


def test_every_deployment_of_a_cluster_service_version_is_a_controller(project):
    spec = yaml.safe_load(deployment("resources: {limits: {cpu: 1, memory: 64Mi}}", "example.com/a:1", "a"))["spec"]
    install = {"spec": {"deployments": [{"name": "a", "spec": spec}]}}
    csv = {"apiVersion": "operators.coreos.com/v1alpha1", "kind": "ClusterServiceVersion", "spec": {"install": install}}
    assert project.write({"csv.yaml": csv}).scan().problems == ["resources/memory-limit-too-small csv.yaml:19"]
