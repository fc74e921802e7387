"""What is deployed, named or malformed, and was not judged, is never a pass."""

import pytest
from harness import application, block, deployment, flux_kustomization, helm_release, karpenter_values

SMALL = "resources/requests-too-small"
STARVED = deployment("resources: {requests: {cpu: 5m, memory: 1Gi}}")
RELEASE = helm_release("values:\n" + block(karpenter_values("250m"), 2))
APPLICATION = application("valuesObject:\n" + block(karpenter_values("250m"), 2))
ACCOUNT = "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: backup}\n"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'ab' * 32}\nsize 811\n"


def unseen(report):
    """The reason for each, by `path:line`."""
    doubts = (each for each in report.data["undecided"] if each["rule"] == "input/unseen")
    return {f"{each['path']}:{each['line']}": each["reason"] for each in doubts}


def rules(report):
    return [problem.split()[0] for problem in report.problems]


@pytest.mark.parametrize(
    ("sound", "right", "wrong", "reason"),
    [
        (STARVED, "apps/v1", "v1", "in the API group apps"),
        (STARVED, "apps/v1", "app/v1", "in the API group apps"),
        (STARVED, "apps/v1", "apps", "apps"),
        (STARVED, "apiVersion", "apiversion", "needs both an apiVersion and a kind"),
        (STARVED, "kind:", "Kind:", "needs both an apiVersion and a kind"),
        (STARVED, "      containers:", "    containers:", "none at spec.template.spec.containers"),
        (STARVED, "containers:", "container:", "none at spec.template.spec.containers"),
        (STARVED, "  template:", "template:", "none at spec.template.spec.containers"),
        (STARVED, "image:", "images:", "image"),
        (RELEASE, "helm.toolkit.fluxcd.io", "helm.toolkit.flux.io", "in the API group helm.toolkit.fluxcd.io"),
        (RELEASE, "    spec:\n", "", "names no chart"),
        (RELEASE, "chart: karpenter", "name: karpenter", "names no chart"),
        (APPLICATION, "  source:", "source:", "source"),
        (APPLICATION, "source:", "sources:", "source"),
    ],
    ids=lambda text: "" if len(text) > 30 else text.strip(),
)
def test_a_malformed_object_is_undecided_and_fails_only_when_strict(project, sound, right, wrong, reason):
    report = project.write({"a.yaml": sound}).scan()
    assert (rules(report), unseen(report)) == ([SMALL], {})
    report = project.write({"a.yaml": sound.replace(right, wrong)}).scan()
    assert [reason in each for each in unseen(report).values()] == [True]
    assert (report.code, project.scan("--strict").code) == (0, 1)


def test_another_projects_kind_of_the_same_name_is_no_mistake(project):
    assert unseen(project.write({"a.yaml": STARVED.replace("apps/v1", "pipelines.example.com/v1")}).scan()) == {}
    assert list(unseen(project.write({"a.yaml": STARVED.replace("apps/v1", "core/v1")}).scan())) == ["a.yaml:1"]


@pytest.mark.parametrize("first", [STARVED, RELEASE], ids=["workload", "release"])
@pytest.mark.parametrize("between", ["", "\n", "# ---\n"])
def test_an_object_that_the_next_replaces_for_want_of_a_separator(project, first, between):
    assert rules(project.write({"a.yaml": f"{first}---\n{ACCOUNT}"}).scan()) == [SMALL]
    report = project.write({"a.yaml": first + between + ACCOUNT}).scan()
    ((place, reason),) = unseen(report).items()
    assert (place, "without ---" in reason) == (f"a.yaml:{len((first + between).splitlines()) + 2}", True)


@pytest.mark.parametrize("image", ["${IMAGE}", "'{{ image }}'", "${REGISTRY}/${NAME}:${TAG}"])
def test_an_image_that_is_filled_in_later_is_undecided_unless_its_name_shows(project, image):
    assert list(unseen(project.write({"a.yaml": deployment(image=image, name="keda")}).scan())) == ["a.yaml:12"]
    assert (
        project.write({"a.yaml": deployment(image="${REGISTRY}/shop:${TAG}", name="shop")}).scan("--strict").code == 0
    )


def test_settings_for_a_chart_that_the_distribution_brings(project):
    head = "apiVersion: helm.cattle.io/v1\nmetadata: {name: rke2-nodes}\nkind: HelmChart"
    settings = "Config\nspec:\n  valuesContent: |\n" + block(karpenter_values("250m"), 4)
    report = project.write({"config.yaml": head + settings}).scan()
    assert [reason.partition(",")[0] for reason in unseen(report).values()] == ["the chart nodes has no profile"]
    report = project.write({"chart.yaml": head + "\nspec: {chart: karpenter, version: 1.8.0}"}).scan()
    assert (report.problems, unseen(report)) == ([f"{SMALL} config.yaml:9"], {})


@pytest.mark.parametrize("chart", ["linkerd-control-plane", "litmus"])
@pytest.mark.parametrize(("form", "key"), [(helm_release, "values"), (application, "valuesObject")])
def test_a_well_known_controllers_chart_without_a_profile_is_no_pass(project, chart, form, key):
    values = f"{key}: {{resources: {{requests: {{memory: 2Gi}}, limits: {{memory: 32Mi}}}}}}"
    report = project.write({"r.yaml": form(values, chart, "3.1.0")}).scan("--strict")
    assert (report.code, [chart in reason for reason in unseen(report).values()]) == (1, [True])
    project.write({".opvitals.yaml": {"version": 1, "controllers": [{"match": chart, "controller": False}]}})
    assert project.scan("--strict").code == 0


@pytest.mark.parametrize("content", [POINTER, b"\0GITCRYPT\0\x93\xfe\x07"], ids=["lfs", "git-crypt"])
@pytest.mark.parametrize(
    "files",
    [
        {"kustomization.yaml": "resources: [part.yaml]"},
        {"kustomization.yaml": "resources: [d.yaml]\npatches: [{path: part.yaml}]", "d.yaml": deployment()},
    ],
    ids=["resource", "patch"],
)
def test_a_deployed_file_whose_content_is_elsewhere(project, files, content):
    assert project.write({**files, "part.yaml": deployment()}).scan("--strict").code == 0
    report = project.write({"part.yaml": content}).scan("--strict")
    assert (report.code, bool(report.undecided)) == (1, True)


@pytest.mark.parametrize("action", ["{{ .Values.team }}-ops", "{{ team }}", "{% team %}"])
@pytest.mark.parametrize("is_first", [True, False])
def test_a_templated_document_does_not_hide_its_neighbour(project, action, is_first):
    templated = f"{ACCOUNT}secrets:\n  - name: {action}\n"
    report = project.write({"a.yaml": "---\n".join([templated, STARVED][:: 1 if is_first else -1])}).scan()
    assert report.problems == [f"{SMALL} a.yaml:{19 if is_first else 13}"]
    assert list(unseen(report)) == [f"a.yaml:{5 if is_first else 19}"]


@pytest.mark.parametrize(
    "deployer",
    [{"app/kustomization.yaml": "resources: [d.yaml]"}, {"k.yaml": flux_kustomization("app", "./app")}],
    ids=["kustomize", "flux"],
)
@pytest.mark.parametrize("replicas", ["{{ count }}", "{{ .Values.count | default 1 }}"])
def test_a_template_that_is_deployed_unrendered(project, deployer, replicas):
    assert project.write({**deployer, "app/d.yaml": deployment()}).scan("--strict").code == 0
    report = project.write({"app/d.yaml": deployment(replicas=replicas)}).scan("--strict")
    assert (report.code, "template" in unseen(report)["app/d.yaml:6"]) == (1, True)


@pytest.mark.parametrize("string", ['"{{ .Release.Name }}"', "'{% raw %}'", "|\n    {{ $labels.pod }}"])
def test_an_action_in_a_string_does_not_excuse_broken_values(project, string):
    values = f"{karpenter_values('250m')}podAnnotations:\n  owner: {string}\n"
    assert rules(project.write({"karpenter-values.yaml": values}).scan()) == [SMALL]
    report = project.write({"karpenter-values.yaml": values + " replicas: 2\n"}).scan()
    assert (report.code, rules(report)) == (2, ["input/unreadable"])


@pytest.mark.parametrize("notes", ["", "NOTES:\nSee: the docs: here\n", "NOTES:\nTry:\n---\nkind: Example\n"])
@pytest.mark.parametrize("source", ["", "# Source: backup/templates/a.yaml\n"])
def test_every_release_in_joined_output_of_helm_is_judged(project, notes, source):
    releases = {"a": ACCOUNT, "b": STARVED, "c": STARVED.replace("backup-", "mail-")}
    text = "".join(f"NAME: {k}\nREVISION: 3\nHOOKS:\nMANIFEST:\n---\n{source}{v}\n{notes}" for k, v in releases.items())
    assert rules(project.scan("-", stdin=text)) == rules(project.write({"all.yaml": text}).scan()) == [SMALL, SMALL]
