"""What --since says of a chart or an image whose version changes."""

import shutil

import pytest
from harness import application, crd, helm_release, karpenter, program
from idioms import RESOURCES, chart, workload
from repository import change

FLUX = helm_release(version="VERSION").replace("  upgrade: {crds: CreateReplace}\n", "")
HELMFILE = "releases:\n- {name: karpenter, chart: oci://public.ecr.aws/karpenter/karpenter, version: VERSION}\n"
TERRAFORM = """
resource "helm_release" "karpenter" {
  name       = "karpenter"
  repository = "oci://public.ecr.aws/karpenter"
  chart      = "karpenter"
  version    = "VERSION"
}
"""
SKIPPING = application("skipCrds: true", version="VERSION")
LEFT = "crd/left-behind"


def bump(project, files, old, new, added=None):
    before, after = ({name: text.replace("VERSION", each) for name, text in files.items()} for each in (old, new))
    return change(project, before, after | (added or {}))


def remarks(report):
    return " ".join(report.data["change"]["remarks"])


def learn(project, *folders):
    assert project.run("learn", *folders).code == 0
    for folder in folders:
        shutil.rmtree(folder)


def resource(api_version, kind, spec="{}"):
    return f"apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: main}}\nspec: {spec}\n"


@pytest.mark.parametrize(
    ("name", "text", "line", "cure"),
    [
        ("a.yaml", FLUX, 7, "Set spec.upgrade.crds to CreateReplace."),
        ("a.yaml", SKIPPING, 9, "Change helm.skipCrds so that this release installs them."),
        ("helmfile.yaml", HELMFILE, 2, "Upgrade them first, with the chart karpenter-crd"),
        ("main.tf", TERRAFORM, 5, "Upgrade them first, with the chart karpenter-crd"),
    ],
    ids=["flux", "argo", "helmfile", "terraform"],
)
def test_a_known_break_is_an_error_with_the_deployers_cure(project, name, text, line, cure):
    report = bump(project, {name: text}, "1.0.8", "1.1.0")
    assert (report.code, report.problems) == (1, [f"{LEFT} {name}:{line}"])
    (finding,) = report.of(LEFT)
    assert (finding["level"], finding["cure"].startswith(cure)) == ("error", True)


@pytest.mark.parametrize(("old", "new", "levels"), [("1.1.1", "1.1.2", []), ("1.7.0", "1.8.0", [(LEFT, "note")])])
def test_a_routine_bump_passes_though_nothing_upgrades_the_crds(project, old, new, levels):
    report = bump(project, {"a.yaml": FLUX}, old, new)
    assert (report.code, report.levels("crd/")) == (0, levels)


@pytest.mark.parametrize(
    "added",
    [
        {"a.yaml": application(version="1.1.0")},
        {"crds.yaml": application(chart="karpenter-crd", version="1.1.0")},
        {".opvitals.yaml": "version: 1\ncrdsManagedElsewhere: [karpenter]\n"},
    ],
    ids=["applied", "crd chart", "configuration"],
)
def test_each_cure_lets_the_bump_pass(project, added):
    assert bump(project, {"a.yaml": SKIPPING}, "1.0.8", "1.1.0", added).of("crd/") == []


def test_a_crd_chart_that_stays_behind_is_one_finding(project):
    files = {"a.yaml": SKIPPING, "crds.yaml": application(chart="karpenter-crd", version="1.0.8")}
    assert bump(project, files, "1.0.8", "1.1.0").levels("crd/") == [("crd/older-than-controller", "error")]


def test_a_crd_chart_that_merely_differs_may_follow_later(project):
    files = {"a.yaml": SKIPPING, "crds.yaml": application(chart="karpenter-crd", version="1.7.0")}
    assert bump(project, files, "1.7.0", "1.8.0").levels("crd/") == [("crd/older-than-controller", "note")]
    assert project.scan("--since", "HEAD", "--pedantic").code == project.scan().code == 1


def test_an_image_that_is_bumped_without_its_crd_files(project):
    names = ("nodepools.karpenter.sh", "nodeclaims.karpenter.sh", "ec2nodeclasses.karpenter.k8s.aws")
    head = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
    spec = "spec: {versions: [{name: v1beta1, served: true}]}\n"
    files = {f"{name}.yaml": f"{head}metadata: {{name: {name}}}\n{spec}" for name in names}
    report = bump(project, files | {"a.yaml": karpenter("VERSION")}, "0.37.0", "1.0.0")
    assert report.levels("crd/") == [("crd/version-not-served", "error")]


def test_a_helmfile_that_only_starts_what_flux_takes_over_is_quiet(project):
    files = {"bootstrap/helmfile.yaml": HELMFILE, "apps/a.yaml": helm_release(version="VERSION")}
    assert bump(project, files, "1.0.8", "1.1.0").of("crd/") == []


@pytest.mark.parametrize(("policy", "code"), [("", 0), ("  upgrade: {crds: Skip}\n", 1)])
def test_flux_creates_a_new_crd_unless_it_skips_them(project, policy, code):
    report = bump(project, {"a.yaml": FLUX + policy}, "0.31.0", "0.32.0")
    assert (report.code, len(report.of(LEFT))) == (code, code)


def test_a_resource_that_uses_a_new_field_makes_it_a_warning(project):
    pool = resource("karpenter.sh/v1", "NodePool", "{replicas: 2}")
    (finding,) = bump(project, {"a.yaml": FLUX}, "1.7.0", "1.8.0", {"pool.yaml": pool}).of(LEFT)
    assert (finding["level"], "spec.replicas of NodePool main" in finding["message"]) == ("warning", True)


@pytest.mark.parametrize(
    ("spec", "levels"),
    [
        ("{replicas: 2}", [("crd/change-drops-api", "warning"), ("crd/resource-field-unknown", "warning")]),
        ("{weight: 2}", [("crd/change-drops-api", "note")]),
    ],
)
def test_a_downgrade_blocks_if_it_drops_a_field_in_use(project, spec, levels):
    files = {"a.yaml": helm_release(version="VERSION"), "pool.yaml": resource("karpenter.sh/v1", "NodePool", spec)}
    assert bump(project, files, "1.8.0", "1.7.0").levels("crd/") == levels


def test_a_resource_of_another_cluster_does_not_count(project):
    files = {
        "clusters/a/a.yaml": helm_release(version="VERSION"),
        "clusters/b/a.yaml": helm_release(version="1.8.0"),
        "clusters/b/pool.yaml": resource("karpenter.sh/v1", "NodePool", "{replicas: 2}"),
    }
    assert bump(project, files, "1.8.0", "1.7.0").levels("crd/") == [("crd/change-drops-api", "note")]


def test_a_watched_kind_whose_stored_version_moves_is_a_warning(project):
    release = FLUX.replace("karpenter", "gateway-helm")
    (finding,) = bump(project, {"a.yaml": release}, "1.5.9", "1.6.0").of(LEFT)
    assert (finding["level"], "tlsroutes.gateway.networking.k8s.io in v1alpha3" in finding["message"]) == (
        "warning",
        True,
    )


def test_crd_files_in_view_are_not_left_behind(project):
    files = {"a.yaml": FLUX.replace("karpenter", "kuberay-operator")}
    assert bump(project, files, "1.0.0", "1.4.2").levels(LEFT) == [(LEFT, "note")]
    assert bump(project, files, "1.0.0", "1.4.2", {"b.yaml": crd("rayclusters.ray.io", "RayCluster")}).of(LEFT) == []


@pytest.mark.parametrize(("old", "new"), [("1.0.8", "9.0.0"), ("0.1.0", "1.1.0"), ("1.0.8", ">=1.1.0")])
def test_a_version_outside_the_tables_yields_no_claim(project, old, new):
    report = bump(project, {"a.yaml": FLUX}, old, new)
    assert (report.of(LEFT), "is not known" in remarks(report)) == ([], ">" not in new)


def test_crds_and_api_versions_that_come_and_go_are_remarks(project):
    report = bump(project, {"a.yaml": helm_release(version="VERSION")}, "1.0.9", "1.7.0")
    assert report.of("crd/") == []
    assert "New CRDs: nodeoverlays.karpenter.sh." in remarks(report)
    assert "no longer serve: ec2nodeclasses.karpenter.k8s.aws in v1beta1" in remarks(report)


@pytest.mark.parametrize(("values", "is_said"), [("", True), ("values: {resources: {limits: {memory: 1Gi}}}", False)])
def test_a_weaker_default_is_a_remark_unless_the_values_replace_it(project, values, is_said):
    program("helm")
    for number, memory in (("1.0.0", "1Gi"), ("2.0.0", "768Mi")):
        defaults = {"resources": {"requests": {"cpu": 1, "memory": "512Mi"}, "limits": {"memory": memory}}}
        project.write(chart(defaults, workload(RESOURCES), version=number, folder=number))
    learn(project, "1.0.0", "2.0.0")
    report = bump(project, {"a.yaml": helm_release(values, "widget", "VERSION")}, "1.0.0", "2.0.0")
    assert (report.code, "the memory limit from 1Gi to 768Mi" in remarks(report)) == (0, is_said)


def test_the_tables_of_a_chart_that_the_user_has_learned_count(project):
    program("helm")
    strict = {"values.schema.json": '{"properties": {"banned": false}}'}
    uses = RESOURCES + "\nargs: [--a={{ .Values.retired }}, --c={{ .Values.banned.a }}]"
    old = chart(
        {"retired": "x", "banned": {"a": "x"}},
        workload(uses),
        version="1.0.0",
        folder="v1",
        files={"crds/a.yaml": crd()},
    )
    new = chart({"new": 1}, workload(RESOURCES), version="2.0.0", folder="v2", files=strict | {"crds/a.yaml": crd()})
    learn(project.write(old | new), "v1", "v2")
    release = helm_release("values: {retired: a, banned: {other: b}}", "widget", "VERSION")
    report = bump(project, {"a.yaml": release}, "1.0.0", "2.0.0")
    assert sorted(report.levels("upgrade/")) == [("upgrade/key-refused", "error"), ("upgrade/key-retired", "note")]

    table = ".opvitals/releases/widget.json"
    run = project.write({table: project.read(table).replace("inert", "refused")}).run("scan", "--since", "HEAD")
    assert (run.code, f"{table}:1: it was edited" in run.err) == (2, True)
