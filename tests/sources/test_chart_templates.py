import pytest
from harness import deployment, program

CHART = {"virt/Chart.yaml": "{apiVersion: v2, name: virt, version: 1.0.0}", "virt/values.yaml": "{tag: v1, cpu: 1}"}
TEMPLATE = "virt/templates/operator.yaml"
PLAIN = deployment(
    "resources: {requests: {cpu: 5m, memory: 1Gi}}\nenv:\n  - name: TAG\n    value: {{ .Values.tag }}",
    image="example.com/backup-operator:{{ .Values.tag }}",
)
SMALL = "resources/requests-too-small"
PROVIDER = """\
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: aws
spec:
  package: xpkg.upbound.io/upbound/provider-aws-s3:v1
"""


def unchecked(report, kind):
    return [each["name"] for each in report.data["coverage"] if (each["kind"], each["state"]) == (kind, "unchecked")]


@pytest.mark.parametrize(
    "before",
    [
        "",
        "---\n",
        "{{- $tag := .Values.tag }}\n{{/* From upstream. */}}\n",
        "{{- if .Values.cpu }}\nkind: Secret\n{{- end }}\n---\n",
    ],
)
def test_an_almost_plain_workload_is_judged_and_fixed(project, before):
    report = project.write(CHART | {TEMPLATE: before + PLAIN}).scan()
    assert report.problems == [f"{SMALL} {TEMPLATE}:{13 + before.count(chr(10))}"]
    assert "input/unseen" not in report.undecided
    assert project.run("fix").code == 0
    assert project.read(TEMPLATE) == before + PLAIN.replace("5m", "100m")


def test_helm_finds_the_same(project):
    program("helm")
    project.write(CHART | {TEMPLATE: PLAIN})
    assert project.scan("--render").problems == project.scan().problems == [f"{SMALL} {TEMPLATE}:13"]


def test_what_an_action_fills_in_is_unknown(project):
    text = deployment("resources:\n  requests:\n    cpu: {{ .Values.cpu }}\n    memory: 1Mi")
    text = text.replace("name: backup", "name: {{ .Release.Name }}", 1)
    report = project.write(CHART | {TEMPLATE: text}).scan()
    assert report.problems == [f"{SMALL} {TEMPLATE}:16"]
    assert "input/unseen" in report.undecided
    assert [project.facts()[name] for name in ("name", "requests.cpu")] == ["virt-operator", "unknown"]


def test_a_comment_accepts_a_finding(project):
    text = PLAIN.replace("1Gi}}", "1Gi}}  # opvitals: ignore[resources] upstream's")
    report = project.write(CHART | {TEMPLATE: "{{/* x */}}\n" + text}).scan()
    assert (report.findings, report.summary["suppressed"]) == ([], 1)


@pytest.mark.parametrize(
    "text",
    [
        "{{- if .Values.cpu }}\n" + PLAIN + "{{- end }}\n",
        "{{- range .Values.sites }}\nkind: Secret\n---\n" + PLAIN + "---\n{{- end }}\n",
        PLAIN + '          {{- include "probes" . | nindent 10 }}\n',
        PLAIN + "          name2: {{ toYaml .Values.more | nindent 10 }}\n",
        PLAIN + "          {{ .Values.key }}: {}\n",
    ],
)
def test_a_controller_with_logic_is_listed_and_not_judged(project, text):
    report = project.write(CHART | {TEMPLATE: text}).scan()
    assert (report.findings, unchecked(report, "workload")) == ([], ["backup-operator"])
    assert "--render" in project.run("scan").out


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("backup-operator", "shop"),
        "{{- if .Values.cpu }}\n" + PLAIN.replace("backup-operator", "shop") + "{{- end }}\n",
        "{{/*\n---\n" + PLAIN.replace("{{ .Values.tag }}", "v1") + "---\n*/}}\n",
        PLAIN + "{{ " * 5000,
    ],
)
def test_applications_comments_and_broken_templates_give_no_workload(project, text):
    report = project.write(CHART | {TEMPLATE: text}).scan()
    assert (report.findings, unchecked(report, "workload"), unchecked(report, "release")) == ([], [], ["virt"])


def test_a_right_may_be_granted_by_another_template(project):
    roles = """\
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: backup-operator}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: view}
roleRef: {kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: backup-operator}]
"""
    report = project.write(CHART | {TEMPLATE: PLAIN + "          args: [--leader-elect]\n" + roles}).scan()
    assert report.problems == [f"{SMALL} {TEMPLATE}:13"]


def test_a_subchart_that_is_switched_off_is_not_read(project):
    parent = "{apiVersion: v2, name: all, version: 1.0.0, dependencies: [{name: virt, condition: virt.enabled}]}"
    project.write({f"charts/{name}": text for name, text in (CHART | {TEMPLATE: PLAIN}).items()})
    assert project.write({"Chart.yaml": parent, "values.yaml": "virt: {enabled: true}"}).scan().problems
    assert project.write({"values.yaml": "virt: {enabled: false}"}).scan().problems == []


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"a.yaml": PROVIDER}, "provider-aws-s3"),
        (
            {"a.yaml": PROVIDER.replace("kind: Provider", "kind: Function").replace(":v1", "@sha256:1")},
            "provider-aws-s3",
        ),
        (
            {
                "a.yaml": "{apiVersion: operator.cluster.x-k8s.io/v1alpha2, kind: InfrastructureProvider, metadata: {name: aws}}"
            },
            "infrastructure-aws",
        ),
        (CHART | {TEMPLATE: PROVIDER}, "provider-aws-s3"),
        (
            CHART
            | {TEMPLATE: "{{- if .Values.cpu }}\n" + PROVIDER.replace(":v1", ":{{ .Values.tag }}") + "{{- end }}\n"},
            "provider-aws-s3",
        ),
        (
            CHART | {TEMPLATE: "{{- range .Values.all }}\n" + PROVIDER.replace("aws", "{{ . }}") + "{{- end }}\n"},
            "virt",
        ),
    ],
)
def test_a_package_is_listed_by_its_name(project, files, name):
    assert unchecked(project.write(files).scan(), "package") == [name]


def test_another_projects_provider_is_no_package(project):
    text = PROVIDER.replace("pkg.crossplane.io", "notification.toolkit.fluxcd.io")
    assert unchecked(project.write({"a.yaml": text}).scan(), "package") == []


@pytest.mark.parametrize(("container", "problems"), [("package-runtime", [f"{SMALL} a.yaml:11"]), ("helper", [])])
def test_the_resources_of_a_runtime_config_are_judged_and_fixed(project, container, problems):
    text = f"""\
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata: {{name: small}}
spec:
  deploymentTemplate:
    spec:
      template:
        spec:
          containers:
            - name: {container}
              resources: {{requests: {{cpu: 5m, memory: 1Gi}}}}
"""
    assert project.write({"a.yaml": text}).scan().problems == problems
    project.run("fix")
    assert project.read("a.yaml") == (text.replace("5m", "100m") if problems else text)
