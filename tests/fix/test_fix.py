import os
import subprocess

import pytest
import yaml
from harness import (
    AWX,
    MEMORY_SIZES,
    application,
    block,
    deployment,
    helm_release,
    karpenter,
    karpenter_values,
    program,
)

STARVED = deployment("resources:\n  requests: {cpu: '10m', memory: 1Gi}  # tiny\n  limits:\n    cpu: 48m")
FIXED = STARVED.replace("'10m'", "'100m'").replace("48m", "500m")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_everything_else_stays_byte_for_byte(project, encoding, line_end):
    def saved(text):
        return f"# café\n{text}".replace("\n", line_end).encode(encoding)

    path = project.write({"a.yaml": saved(STARVED)}).folder / "a.yaml"
    path.chmod(0o640)
    mode = path.stat().st_mode
    assert project.run("fix").code == 0
    assert (path.read_bytes(), path.stat().st_mode) == (saved(FIXED), mode)
    assert "Fixed 0 findings in 0 files" in project.run("fix").out
    assert sorted(os.listdir()) == [".git", "a.yaml"]


def test_diff_writes_nothing_and_is_a_patch(project):
    run = project.write({"a.yaml": STARVED.rstrip()}).run("fix", "--diff")
    assert (run.code, project.read("a.yaml")) == (1, STARVED.rstrip())
    subprocess.run([program("git"), "apply", "-"], input=run.out.encode(), check=True)
    assert project.read("a.yaml") == FIXED.rstrip()


def test_a_raised_request_lifts_a_lower_limit(project):
    project.write({".opvitals.yaml": "version: 1\nselect: [resources/requests-too-small]", "a.yaml": STARVED}).run(
        "fix"
    )
    assert project.facts()["limits.cpu"] == 0.1


def test_nothing_is_lowered(project):
    flags = "args: [--leader-elect, --leader-elect-lease-duration=2m]"
    project.write({"a.yaml": deployment(f"resources: {{requests: {{memory: 2Gi}}}}\n{flags}", AWX)}).run("fix")
    facts = project.facts()
    assert (facts["requests.memory"], facts["election.lease"], facts["election.renew"]) == (2**31, 120, 40)


def test_no_flag_is_written_on_an_assumed_version(project):
    run = project.write({"values.yaml": "AWX: {enabled: true}\n", ".opvitals.yaml": MEMORY_SIZES}).run("fix")
    assert "--chart NAME@VERSION" in run.out
    assert "args" not in project.read("values.yaml")
    assert project.run("fix", "--chart", "awx-operator@3.2.1").code == 0
    arguments = yaml.safe_load(project.read("values.yaml"))["operator-controller-containers"]["awx-manager"]["args"]
    assert arguments[2:] == [
        "--leader-elect",
        "--leader-election-id=awx-operator",
        "--leader-elect-lease-duration=60s",
        "--leader-elect-renew-deadline=40s",
    ]


HELMFILE = "releases:\n  - chart: a/karpenter\n    version: 1.8.0\n"
K3S = "apiVersion: helm.cattle.io/v1\nkind: HelmChart\nspec:\n  chart: karpenter\n  version: 1.8.0\n"
CSV = "apiVersion: operators.coreos.com/v1alpha1\nkind: ClusterServiceVersion\nspec:\n  install:\n    spec:\n      deployments:\n"
FORMS = {
    "flux without values": helm_release().replace("  upgrade: {crds: CreateReplace}\n", ""),
    "argo cd without values": application(),
    "argo cd string": application("values: |\n  # ours\n  replicas: 2"),
    "argo cd quoted string": application('values: "replicas: 2\\n"'),
    "argo cd parameter": application("parameters: [{name: controller.resources.requests.cpu, value: 100m}]"),
    "helmfile without values": HELMFILE,
    "helmfile": HELMFILE + "    values:\n      - replicas: 2\n",
    "helmfile template": HELMFILE + "    namespace: {{ .Environment.Name }}\n    values:\n      - replicas: 2\n",
    "k3s without values": K3S,
    "k3s": K3S + "  valuesContent: |-\n" + block(karpenter_values("100m"), 4),
    "ansible": "- helm: {chart_ref: a/karpenter, chart_version: 1.8.0}\n",
    "olm": CSV
    + "        - name: a\n"
    + block(karpenter("1.8.0").replace("cpu: 1,", "").partition("  name: karpenter\n")[2], 10),
    "json": '{"apiVersion": "apps/v1", "kind": "Deployment", "spec": {"template": {"spec": {"containers": [{\n'
    '\t"name": "a",\n\t"image": "karpenter/controller:1.8.0"\n}]}}}}',
    "kustomize chart": "helmCharts:\n  - {name: karpenter, version: 1.8.0, repo: a, includeCRDs: true}\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form(project, form):
    name = {"json": "a.json", "kustomize chart": "kustomization.yaml"}.get(form, "a.yaml")
    assert project.write({name: FORMS[form]}).scan().problems
    run = project.run("fix")
    assert (run.code, project.scan().problems) == (0, []), run.out
    assert project.facts()["requests.cpu"] == 1


def test_the_right_layer(project):
    project.write({"a.yaml": "controller: {resources: {requests: {cpu: 100m}}}\n", "b.yaml": "replicas: 2\n"})
    project.run("fix", "--chart", "karpenter@1.8.0", "-f", "a.yaml", "-f", "b.yaml")
    assert project.read("a.yaml") == "controller: {resources: {requests: {cpu: 1}}}\n"
    assert project.read("b.yaml") == "replicas: 2\ncontroller:\n  resources:\n    requests:\n      memory: 1Gi\n"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("# Source: backup/templates/d.yaml\n" + STARVED, "rendered output"),
        ("# Generated. DO NOT EDIT.\n" + STARVED, "generated"),
        (STARVED.replace("metadata:", "metadata:\n  uid: 5f3a"), "export of the cluster"),
        (STARVED + "sops: {mac: x}\n", "encrypted"),
        (STARVED.replace("resources:", "resources: &r") + "other: *r\n", "anchor"),
        (STARVED + "---\na: [\n", "cannot be read"),
        (
            karpenter("1.1.0") + "---\n" + helm_release(chart="karpenter-crd", version="1.0.8"),
            "CRDs and their versions",
        ),
    ],
)
def test_what_is_left_alone_and_why(project, text, why):
    run = project.write({"a.yaml": text}).run("fix")
    assert (project.read("a.yaml"), run.code > 0) == (text, True)
    assert why in run.out


def test_an_accepted_finding_is_not_fixed(project):
    text = deployment("resources: {} # opvitals: ignore[resources] sized by a webhook")
    assert (project.write({"a.yaml": text}).run("fix").code, project.read("a.yaml")) == (0, text)


def test_a_link_stays_a_link_and_a_read_only_file_is_refused(project):
    project.write({"real.txt": STARVED})
    os.symlink("real.txt", "a.yaml")
    os.chmod("real.txt", 0o444)
    run = project.run("fix")
    assert (run.code, "read-only" in run.err, project.read("real.txt")) == (2, True, STARVED)
    os.chmod("real.txt", 0o644)
    project.run("fix")
    assert (os.path.islink("a.yaml"), project.read("real.txt")) == (True, FIXED)


def test_sizes_under_an_ignored_key_are_not_replaced_by_ours(project):
    text = "settings: {clusterName: a}\nresources: {requests: {cpu: 2, memory: 4Gi}}\n"
    run = project.write({"values.yaml": text}).run("fix")
    assert (project.read("values.yaml"), "move resources to controller.resources first" in run.out) == (text, True)


@pytest.mark.parametrize("version", ["~3.2.0", "4.0.0"])
def test_flags_are_written_where_the_version_can_only_be_newer(project, version):
    project.write({"r.yaml": helm_release(chart="awx-operator", version=version)}).run("fix")
    assert project.facts()["election.renew"] == 40
