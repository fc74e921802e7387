import pytest
from harness import crd, deployment, flux_kustomization, helm_release
from repository import change

STARVED = deployment("")
FLUX = {
    "clusters/prod/apps.yaml": flux_kustomization("apps", "./apps"),
    "apps/kustomization.yaml": "resources: [live.yaml]",
    "apps/live.yaml": deployment(name="live-operator"),
    "apps/old.yaml": STARVED,
}
WARNING = ["resources/requests-missing apps/old.yaml:11"]


def argo_application(name, path):
    source = {"repoURL": "https://example.com/platform.git", "path": path}
    spec = {"source": source, "destination": {"name": "in-cluster"}}
    return {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": name}, "spec": spec}


def test_what_no_cluster_reaches_gets_notes(project):
    report = project.write(FLUX).scan()
    assert report.states == ["backup-operator undeployed", "live-operator checked"]
    assert (report.code, report.levels("resources/")) == (0, [("resources/requests-missing", "note")])
    assert "No cluster in view deploys it." in report.of("resources/")[0]["message"]
    assert "Deployed by no cluster in view" in project.run("scan").out


def test_an_undeployed_gap_does_not_fail_a_strict_run(project):
    project.write(FLUX | {"apps/live.yaml": deployment("", "shop:1", "shop"), "apps/old.yaml": helm_release(chart="x")})
    report = project.scan("--strict")
    assert (report.code, report.states) == (0, ["shop application", "x undeployed"])


def test_a_base_that_one_cluster_uses_keeps_its_warning(project):
    overlay = "resources: [../base]"
    files = {"base/kustomization.yaml": "resources: [d.yaml]", "base/d.yaml": STARVED}
    files |= {"apps/kustomization.yaml": overlay, "retired/kustomization.yaml": overlay}
    report = project.write(files | {"clusters/prod/apps.yaml": FLUX["clusters/prod/apps.yaml"]}).scan()
    assert report.problems == ["resources/requests-missing base/d.yaml:11"]
    assert report.states == ["backup-operator checked", "backup-operator undeployed"]


@pytest.mark.parametrize(
    "doubt",
    [
        {"clusters/prod/more.yaml": flux_kustomization("more", "./${TEAM}")},
        {"clusters/prod/more.yaml": flux_kustomization("more", "./deploy").replace("flux-system", "other")},
        {"apps/kustomization.yaml": "resources: [live.yaml, 'https://example.com/more.yaml']"},
        {"apps/kustomization.yaml": "resources: [live.yaml, more.yaml]", "apps/more.yaml": "kind: A\n{{ if .a }}\n"},
        {".opvitals.yaml": {"version": 1, "clusters": {"edge": {"paths": ["apps/old.yaml"]}}}},
        {".opvitals.yaml": {"version": 1, "rules": {"resources/requests-missing": "warning"}}},
    ],
    ids=["variable", "other source", "remote base", "template", "configured cluster", "configured level"],
)
def test_the_warning_stands_if_something_may_deploy_it(project, doubt):
    assert project.write(FLUX | doubt).scan().problems == WARNING


@pytest.mark.parametrize(
    ("path", "is_retired"), [("archive/a/d.yaml", True), ("a.disabled/d.yaml", True), ("apps/archive/d.yaml", False)]
)
def test_a_folder_that_says_it_is_retired_outweighs_doubt(project, path, is_retired):
    doubt = {"clusters/prod/more.yaml": flux_kustomization("more", "./${TEAM}")}
    problems = project.write(FLUX | doubt | {path: STARVED}).scan().problems
    assert any(path in each for each in problems) != is_retired


@pytest.mark.parametrize(("listed", "level"), [("", "note"), (", backup.yaml", "error")])
def test_a_resource_is_undeployed_although_its_crd_is_deployed(project, listed, level):
    files = {"apps/kustomization.yaml": f"resources: [live.yaml, crd.yaml{listed}]", "apps/crd.yaml": crd()}
    files["apps/backup.yaml"] = {"apiVersion": "example.com/v9", "kind": "Backup", "metadata": {"name": "a"}}
    assert project.write(FLUX | files).scan().levels("crd/") == [("crd/resource-version-not-served", level)]


def test_a_change_that_deploys_such_a_resource_is_blamed(project):
    files = {"apps/kustomization.yaml": "resources: [live.yaml, crd.yaml]", "apps/crd.yaml": crd()}
    files["apps/backup.yaml"] = {"apiVersion": "example.com/v9", "kind": "Backup", "metadata": {"name": "a"}}
    report = change(project, FLUX | files, {"apps/kustomization.yaml": "resources: [live.yaml, crd.yaml, backup.yaml]"})
    assert report.levels("crd/") == [("crd/resource-version-not-served", "error")]


def test_a_scan_of_some_folders_cannot_tell(project):
    assert project.write(FLUX).scan("clusters", "apps").problems == WARNING


@pytest.mark.parametrize(
    "files",
    [
        {"bootstrap/d.yaml": STARVED},
        {"clusters/prod/d.yaml": STARVED},
        {"helm/karpenter-values.yaml": "controller: {resources: {}}"},
        {"helmfile.yaml": "releases: [{name: k, chart: oci://public.ecr.aws/karpenter/karpenter, version: 1.8.0}]"},
    ],
)
def test_what_has_another_way_into_a_cluster_is_deployed(project, files):
    (problem,) = project.write(FLUX | files).scan().problems
    assert problem.startswith(f"resources/requests-missing {next(iter(files))}")


def test_one_application_does_not_speak_for_a_repository_but_an_app_of_apps_does(project):
    files = {key: text for key, text in FLUX.items() if key.startswith("apps/")}
    assert project.write(files | {"argo/apps.yaml": argo_application("apps", "apps")}).scan().problems == WARNING
    assert project.write({"root.yaml": argo_application("root", "argo")}).scan().problems == []


def test_the_chart_of_a_flux_instance_names_the_cluster(project):
    files = {key.replace("clusters/prod", "root"): text for key, text in FLUX.items()}
    assert project.write(files).scan().problems == WARNING
    instance = helm_release("values: {instance: {sync: {path: ./root}}}", "flux-instance", "0.49.0")
    assert "backup-operator undeployed" in project.write({"root/flux.yaml": instance}).scan().states


def test_a_broken_reference_in_scaffolding_is_a_note_until_something_uses_it(project):
    project.write({"hack/templates/shop/kustomization.yaml": "resources: [../base]"})
    assert project.scan().levels("input/") == [("input/broken-reference", "note")]
    assert project.scan("--pedantic").code == 1
    assert project.write({"prod/kustomization.yaml": "resources: [../hack/templates/shop]"}).scan().code == 1


def test_a_missing_file_that_git_ignores_is_undecided_until_flux_needs_it(project):
    project.write({"base/kustomization.yaml": "resources: [all.yaml]", "prod/kustomization.yaml": "bases: [../base]"})
    broken = [("input/broken-reference", "warning")]
    assert project.scan().levels("input/") == broken
    report = project.write({".gitignore": "base/**/all.yaml\n"}).scan()
    assert (report.levels("input/"), report.undecided) == ([], {"input/unseen"})
    assert project.write({"sync.yaml": flux_kustomization("prod", "./prod")}).scan().levels("input/") == broken


def test_a_broken_reference_in_an_archive_is_a_note_until_something_uses_it(project):
    project.write({".archive/shop/kustomization.yaml": "resources: [../base]"})
    assert project.scan().levels("input/") == [("input/broken-reference", "note")]
    assert project.write({"prod/kustomization.yaml": "resources: [../.archive/shop]"}).scan().code == 1


def test_a_missing_base_that_operator_sdk_generates_is_undecided(project):
    files = {"config/manifests/kustomization.yaml": "resources: [bases/backup.clusterserviceversion.yaml]"}
    report = project.write(files).scan()
    assert (report.levels("input/"), report.undecided) == ([], {"input/unseen"})
