import pytest
import yaml
from harness import application, crd, deployment, helm_release, karpenter

OLD_FORM = """
    apiVersion: apiextensions.k8s.io/v1beta1
    kind: CustomResourceDefinition
    metadata: {name: backups.example.com}
    spec:
      group: example.com
      version: v1alpha1
      names: {kind: Backup, plural: backups}
      validation: {openAPIV3Schema: {properties: {spec: {properties: {a: {type: string}}}}}}
"""
NAMES = {
    "nodepools.karpenter.sh": "NodePool",
    "nodeclaims.karpenter.sh": "NodeClaim",
    "ec2nodeclasses.karpenter.k8s.aws": "E",
}


def export(names):
    return {"apiVersion": "v1", "kind": "List", "items": [crd(name, NAMES[name], stored=["v1"]) for name in names]}


def test_a_schema_that_matches_no_release_is_undecided(project):
    report = project.write({"k.yaml": karpenter("1.8.0"), "crds.yaml": export(NAMES)}).scan()
    assert report.of("crd/") == []
    assert "crd/older-than-controller" in report.undecided


def test_a_missing_crd_names_both_sides_and_links_the_export(project):
    project.write({"k.yaml": karpenter("1.8.0"), "far/away/crds.yaml": export(list(NAMES)[:2])})
    (finding,) = project.scan("k.yaml", "--installed", "far/away/crds.yaml").of("crd/")
    assert (finding["rule"], finding["line"], finding["related"][0]["path"]) == (
        "crd/missing",
        12,
        "far/away/crds.yaml",
    )
    assert "Karpenter 1.8.0 needs ec2nodeclasses" in finding["message"]


def test_a_partial_export_says_nothing_about_other_products(project):
    project.write({"k.yaml": karpenter("1.8.0"), "crds.yaml": crd(stored=["v1"])})
    assert project.scan("k.yaml", "--installed", "crds.yaml").of("crd/") == []


@pytest.mark.parametrize("text", ["", "apiVersion: v1\nkind: List\nitems: []\n"])
def test_an_export_without_crds_is_exit_2(project, text):
    report = project.write({"k.yaml": karpenter("1.8.0"), "e.yaml": text}).scan("k.yaml", "--installed", "e.yaml")
    assert (report.code, report.problems) == (2, ["input/unreadable e.yaml:1"])


def test_the_v1beta1_form_is_read_and_keeps_unknown_fields(project):
    resource = "apiVersion: example.com/v1alpha1\nkind: Backup\nspec: {b: 1}\n"
    assert project.write({"crd.yaml": OLD_FORM, "r.yaml": resource}).scan().problems == []
    assert project.write({"r.yaml": resource.replace("v1alpha1", "v1")}).scan().problems == [
        "crd/resource-version-not-served r.yaml:1"
    ]


@pytest.mark.parametrize(
    ("crds", "expected"),
    [
        ("1.3.0", [("crd/older-than-controller", "warning")]),
        ("1.4.2", []),
        ("1.5.0", [("crd/newer-than-controller", "note")]),
    ],
)
def test_version_labels_of_an_operator_without_a_profile(project, crds, expected):
    workload = yaml.safe_load(deployment())
    workload["metadata"]["labels"] = labels = {"app.kubernetes.io/name": "backup", "app.kubernetes.io/version": "1.4.0"}
    project.write({"d.yaml": workload, "c.yaml": crd(labels={**labels, "app.kubernetes.io/version": crds})})
    assert project.scan().levels("crd/") == expected


def test_a_version_newer_than_the_profile_is_not_called_skew(project):
    report = project.write(
        {"k.yaml": karpenter("1.99.0"), "c.yaml": helm_release(chart="karpenter-crd", version="1.14.1")}
    ).scan()
    assert report.of("crd/") == []
    assert "Karpenter 1.99.0 is newer than its profile" in report.remarks


def test_an_assumed_version_never_yields_skew(project):
    project.write(
        {"karpenter-values.yaml": "replicas: 2", "c.yaml": helm_release(chart="karpenter-crd", version="1.0.8")}
    )
    assert project.scan().of("crd/") == []
    assert project.scan("--chart", "karpenter@1.1.0").levels("crd/") == [("crd/older-than-controller", "error")]


def test_plain_helm_gets_a_note_with_the_export_command(project):
    (finding,) = project.write({"karpenter-values.yaml": "replicas: 2"}).scan().of("crd/")
    assert (finding["rule"], finding["level"]) == ("crd/not-upgraded", "note")
    assert "kubectl get crd" in finding["cure"]


def test_a_version_in_an_address(project):
    source = (
        "{repoURL: 'https://github.com/aws/karpenter-provider-aws.git', path: pkg/apis/crds, targetRevision: v1.0.8}"
    )
    crds = f"apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec:\n  source: {source}\n"
    project.write({"k.yaml": application("skipCrds: true", version="1.1.0"), "c.yaml": crds})
    assert project.scan().levels("crd/") == [("crd/older-than-controller", "error")]


def test_crds_that_are_managed_elsewhere(project):
    project.write(
        {
            "k.yaml": application("skipCrds: true"),
            ".opvitals.yaml": {"version": 1, "crdsManagedElsewhere": ["karpenter"]},
        }
    )
    assert project.scan().of("crd/") == []


def test_a_declared_crd_that_a_deployer_applies_is_expected_to_be_newer(project):
    project.write({"crd.yaml": crd(versions={"v1": True, "v2": True}), "export.yaml": crd(stored=["v1"])})
    assert project.scan().problems == ["crd/not-applied crd.yaml:4"]
    assert project.write({"kustomization.yaml": "resources: [crd.yaml]"}).scan().problems == []


def test_the_crds_folder_of_a_chart_without_a_profile_is_compared_with_the_export(project):
    declared = yaml.safe_dump(crd(versions={"v1": True, "v2": True}))
    render = f"# Source: b/crds/c.yaml\n{declared}---\n# Source: b/templates/d.yaml\n{deployment()}"
    assert project.write({"r.yaml": render}).scan().levels("crd/") == [("crd/not-upgraded", "note")]
    assert project.write({"e.yaml": crd(stored=["v1"])}).scan().levels("crd/") == [("crd/not-applied", "warning")]


def test_a_stale_crd_chart_counts_beside_a_chart_that_applies_its_own(project):
    project.write(
        {"k.yaml": helm_release(version="1.1.0"), "c.yaml": helm_release(chart="karpenter-crd", version="1.0.8")}
    )
    assert project.scan().levels("crd/") == [("crd/older-than-controller", "error")]


def test_a_resource_beside_a_range_is_not_judged_by_another_clusters_crds(project):
    project.write({"staging/k.yaml": helm_release(version="1.8.0"), "prod/k.yaml": helm_release(version="0.37.x")})
    report = project.write({"prod/n.yaml": "apiVersion: karpenter.sh/v1beta1\nkind: NodePool"}).scan()
    assert report.of("crd/") == []
    assert "crd/resource-version-not-served" in report.undecided


def test_the_crd_switch_of_a_chart_without_a_profile(project):
    project.write({"backup-operator/values.yaml": "installCRDs: false"})
    assert project.scan().problems == ["crd/not-installed backup-operator/values.yaml:1"]
    assert "crd/not-installed" in project.write({"c.yaml": crd("copies.example.com")}).scan().undecided
    report = project.write({"c.yaml": crd()}).scan()
    assert (report.problems, "crd/not-installed" in report.undecided) == ([], False)
    assert project.scan("backup-operator/values.yaml", "--context", ".").problems == []


def test_the_inventory_does_not_call_hidden_crds_off(project):
    project.write({"k.yaml": helm_release("valuesFrom: [{kind: Secret, name: s}]", "keda", "2.17.2")})
    assert {each["crds"] for each in project.inventory()["controllers"]} == {"?"}


def test_an_old_crd_in_an_operators_tests_counts_only_for_its_own_folder(project):
    resource = {"apiVersion": "example.com/v2", "kind": "Backup", "metadata": {"name": "nightly"}}
    project.write({"tests/upgrade/old.yaml": crd(), "tests/upgrade/r.yaml": resource, "tests/smoke/r.yaml": resource})
    assert len(project.scan().problems) == 2
    project.write({"config/crd/new.yaml": crd(versions={"v2": True})})
    assert project.scan().problems == ["crd/resource-version-not-served tests/upgrade/r.yaml:1"]


@pytest.mark.parametrize(("form", "key"), [(helm_release, "values:"), (application, "valuesObject:")])
def test_values_with_nothing_under_them_keep_the_charts_defaults(project, form, key):
    def said(values):
        report = project.write({"r.yaml": form(values, "cloudnative-pg", "0.23.0")}).scan()
        return sorted((each["rule"], each["message"]) for each in report.findings)

    assert said(f"{key}\n  # monitoring: {{}}") == said(f"{key} {{}}")
    assert "crd/not-installed" not in dict(said(key))


@pytest.mark.parametrize(
    ("name", "line", "is_reported"),
    [
        ("up.sh", "kubectl apply -f https://example.com/$VERSION/cert-manager.crds.yaml", False),
        ("deploy.py", 'url = f"https://example.com/{version}/cert-manager.crds.yaml"', False),
        ("up.sh", "kubectl apply -f https://example.com/other.crds.yaml", True),
        ("up.sh", "helm install cert-manager --repo https://example.com --set crds.enabled=false", True),
    ],
)
def test_a_script_with_the_address_of_the_crds_may_install_them(project, name, line, is_reported):
    release = helm_release("values: {crds: {enabled: false}}", "cert-manager", "v1.16.2")
    report = project.write({"r.yaml": release, name: line}).scan()
    assert bool(report.of("crd/not-installed")) is is_reported
    assert ("crd/not-installed" in report.undecided) is not is_reported


@pytest.mark.parametrize(("version", "is_reported"), [("1.8.0", False), ("1.7.0", True)])
def test_a_second_release_that_is_no_older_may_upgrade_the_crds(project, version, is_reported):
    skipping = helm_release().replace("{name: ", "{name: second-").replace("CreateReplace", "Skip")
    report = project.write({"r.yaml": f"{skipping}---\n{helm_release(version=version)}"}).scan()
    assert bool(report.of("crd/not-upgraded")) is is_reported


@pytest.mark.parametrize(("folder", "is_reported"), [("cert-manager/rendered", False), ("other", True)])
def test_crds_below_a_values_file_may_go_with_its_render(project, folder, is_reported):
    files = {
        "cert-manager/values.yaml": "installCRDs: false\n",
        f"{folder}/kustomization.yaml": "resources: [crds.yaml, controller.yaml]",
        f"{folder}/crds.yaml": crd("certificates.cert-manager.io", "Certificate"),
        f"{folder}/controller.yaml": deployment(image="quay.io/jetstack/cert-manager-controller:v1.16.2"),
    }
    report = project.write(files).scan()
    assert bool(report.of("crd/not-installed")) is is_reported
    assert ("crd/not-installed" in report.undecided) is not is_reported
