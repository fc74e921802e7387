"""Inputs that look like one thing and are another."""

import subprocess

import pytest
from harness import block, deployment, flux_kustomization, helm_release, karpenter_values, program

SMALL = "resources/requests-too-small"
STARVED = deployment("resources: {requests: {cpu: 5m, memory: 1Gi}}")
VALUES = block(karpenter_values("250m"), 2)
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'ab' * 32}\nsize 811\n"
WRAPPER = """
    name: addons
    version: 1.0.0
    dependencies: [{name: karpenter, version: 1.8.0, repository: "oci://public.ecr.aws/karpenter", alias: %s}]
"""
WORKLOAD = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: {{ .Release.Name }}\n"


def assert_noticed(project, *arguments):
    report = project.scan("--strict", *arguments)
    assert report.code and (report.findings or report.undecided), report.data


def git(*arguments):
    subprocess.run(
        [program("git"), "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments],
        check=True,
        capture_output=True,
    )


@pytest.mark.parametrize(
    ("name", "group"), [("keda", "keda.sh"), ("external-secrets", "external-secrets.io"), ("kyverno", "kyverno.io")]
)
def test_a_teams_chart_with_its_own_workload_is_not_the_product(project, name, group):
    project.write(
        {
            f"{name}/Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: 3.0.0",
            f"{name}/values.yaml": "image: example.com/worker",
            f"{name}/templates/a.yaml": f"apiVersion: {group}/v1\nkind: Thing\nmetadata:\n  name: {{{{ .Release.Name }}}}\n",
            f"{name}/templates/b.yaml": WORKLOAD,
        }
    )
    assert project.scan().problems == []


@pytest.mark.parametrize(
    "body",
    [
        'apiVersion: keda.sh/v1alpha1\nkind: ScaledObject\nmetadata:\n  labels:\n{{ include "keda.labels" . | indent 4 }}\n',
        "apiVersion: keda.sh/v1alpha1\nkind: ScaledObject\nspec:\n{{ toYaml .Values.spec | indent 2 }}\n",
        "apiVersion: keda.sh/v1alpha1\nkind: {{ .Values.kind }}\nmetadata:\n  name: a\n",
    ],
    ids=["include", "toYaml", "kind"],
)
def test_a_chart_of_custom_resources_with_an_action_at_the_margin_is_not_the_product(project, body):
    project.write(
        {
            "keda/Chart.yaml": "apiVersion: v2\nname: keda\nversion: 3.0.0",
            "keda/values.yaml": "queue: a",
            "keda/templates/a.yaml": body,
        }
    )
    assert project.scan().problems == []


@pytest.mark.parametrize("content", [POINTER, b"\0GITCRYPT\0\x93\xfe"], ids=["lfs", "git-crypt"])
@pytest.mark.parametrize(
    "deployer",
    [
        flux_kustomization("app", "./app"),
        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a}\n"
        "spec: {source: {repoURL: 'https://example.com/a.git', path: app}}",
    ],
    ids=["flux", "argo"],
)
def test_a_deployed_folders_file_whose_content_is_elsewhere(project, deployer, content):
    assert_noticed(project.write({"k.yaml": deployer, "app/operator.yaml": content}))


@pytest.mark.parametrize(
    "text",
    [
        helm_release(f"values:\n{VALUES}").replace("helm.toolkit", "source.toolkit"),
        helm_release(f"values:\n{VALUES}").replace("helm.toolkit", "kustomize.toolkit"),
        STARVED.replace("apps/v1", "apps.k8s.io/v1"),
    ],
    ids=["source", "kustomize", "apps.k8s.io"],
)
def test_a_kind_in_a_neighbouring_group(project, text):
    assert_noticed(project.write({"a.yaml": text}))


@pytest.mark.parametrize("image", ["$IMAGE", "$(IMAGE)"])
def test_an_image_variable_without_braces(project, image):
    assert_noticed(project.write({"a.yaml": deployment("resources: {}", image, "karpenter")}))


@pytest.mark.parametrize("key", ["nodes", "karpenter"])
def test_values_in_a_subfolder_of_a_wrapper(project, key):
    project.write(
        {"addons/Chart.yaml": WRAPPER % key, "addons/values.yaml": f"{key}:\n{block(karpenter_values(1), 2)}"}
    )
    assert project.scan("--strict").code == 0
    assert_noticed(project.write({"addons/envs/oslo.yaml": f"{key}:\n{VALUES}"}))


@pytest.mark.parametrize("folder", ["bundle", "dist"])
def test_another_controller_with_the_same_settings_is_no_copy(project, folder):
    project.write({"config/manager/d.yaml": STARVED, f"{folder}/mail.yaml": STARVED.replace("backup-", "mail-")})
    assert len(project.scan().of(SMALL)) == 2


@pytest.mark.parametrize(
    "logic",
    [
        "replicas: %{ if ha }2%{ else }1%{ endif }\n",
        "replicas: ${ha ? 2 : 1}\n",
        "nodeSelector:\n  ${indent(2, selector)}\n  os: linux\n",
    ],
)
def test_terraform_logic_within_a_line_is_not_refused(project, logic):
    assert project.write({"karpenter-values.yaml": karpenter_values(1) + logic}).scan().code == 0


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".github/labeler.yml", "docs:\n  - *.md\n"),
        (".tool.yml", "version: @project.version@\n"),
    ],
)
def test_a_broken_foreign_file_is_not_refused(project, name, text):
    assert project.write({name: text}).scan().code == 0


def test_a_submodule_has_its_own_index(project):
    project.write({"vendor/.gitignore": "*.gen.yaml", "vendor/a.gen.yaml": STARVED})
    git("init")
    git("init", "vendor")
    git("-C", "vendor", "add", "--force", ".")
    git("-C", "vendor", "commit", "--message", "Start")
    git("add", "vendor")
    assert_noticed(project)


def test_another_publishers_chart_is_named_with_its_address(project):
    report = project.write({"Chart.yaml": (WRAPPER % "a").replace("public.ecr.aws/karpenter", "ghcr.io/other")}).scan()
    assert "ghcr.io/other" in report.remarks + str(report.data["undecided"])


def test_a_broken_file_in_a_deployed_folder(project):
    assert_noticed(
        project.write({"k.yaml": flux_kustomization("app", "./app"), "app/a.yaml": "one:\n  two: 1\n three: 2\n"})
    )
