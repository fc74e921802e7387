"""CRDs that are too large for Argo CD's client-side apply."""

import json

import pytest
import yaml
from harness import helm_release, program
from largecrds import RULE, SYNC_OPTIONS, application, large_crd
from repository import change

SERVER_SIDE = "ServerSideApply=true"
ANNOTATED = {SYNC_OPTIONS: SERVER_SIDE}
CHART = {"apiVersion": "v2", "name": "backups", "version": "1.0.0"}
REPOSITORIES = {
    "external-secrets": "https://charts.external-secrets.io",
    "argo-cd": "https://argoproj.github.io/argo-helm",
    "keda": "https://kedacore.github.io/charts",
    "kube-prometheus-stack": "https://prometheus-community.github.io/helm-charts",
}
UPSTREAM = "https://raw.githubusercontent.com/argoproj/argo-cd"


def chart(name="external-secrets", version="0.19.0", **helm):
    return {"repoURL": REPOSITORIES[name], "chart": name, "targetRevision": version, "helm": helm}


def verdict(project, files, *arguments):
    report = project.write(files).scan(*arguments)
    return "undecided" if RULE in report.undecided else " ".join(level for _, level in report.levels(RULE))


@pytest.mark.parametrize(
    ("options", "own", "expected"),
    [
        (None, None, "error"),
        (["ServerSideApply=false", "Prune=${PRUNE}"], None, "error"),
        (["ServerSideApply=True"], None, "error"),
        ([SERVER_SIDE], None, ""),
        (["Replace=true"], None, ""),
        (None, f"Prune=false, {SERVER_SIDE}", ""),
        (None, "Replace=true", ""),
        ([SERVER_SIDE], "ServerSideApply=false", "error"),
        (["${OPTION}"], None, "undecided"),
        (None, "${OPTION}", "undecided"),
    ],
)
def test_the_options_of_the_application_and_of_the_crd(project, options, own, expected):
    crd = large_crd(annotations=own and {SYNC_OPTIONS: own})
    assert verdict(project, {"app.yaml": application(options=options), "operator/crd.yaml": crd}) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (chart(), "error"),
        (chart(version="0.17.0"), ""),
        (chart(version="99.0.0"), "undecided"),
        (chart(valuesObject={"installCRDs": False}), ""),
        (chart(valuesObject={"crds": {"annotations": ANNOTATED}}), ""),
        (chart(valuesObject={"crds": {"createSecretStore": False, "createClusterSecretStore": False}}), ""),
        (chart(valuesObject={"crds": {"createClusterSecretStore": False}}), "error"),
        (chart(valuesObject={"serviceAccount": {"annotations": ANNOTATED}}), "error"),
        (chart(valueFiles=["$elsewhere/values.yaml"]), "undecided"),
        (chart("keda", "2.17.0", valuesObject={"additionalAnnotations": ANNOTATED}), "undecided"),
        (chart("kube-prometheus-stack", "70.0.0", valuesObject={"crds": {"annotations": ANNOTATED}}), "error"),
        (chart("kube-prometheus-stack", "70.0.0", skipCrds=True), ""),
        # From 9.4.12 the chart annotates its CRDs itself.
        (chart("argo-cd", "9.4.5"), "error"),
        (chart("argo-cd", "9.5.12"), ""),
    ],
)
def test_a_chart_is_judged_by_its_table_and_values(project, source, expected):
    assert verdict(project, {"app.yaml": application(source)}) == expected


INFLATED = {"name": "external-secrets", "repo": REPOSITORIES["external-secrets"], "version": "0.19.0"}
EVERY_CRD = {"kind": "CustomResourceDefinition"}
ADDING = [{"op": "add", "path": "/metadata/annotations/argocd.argoproj.io~1sync-options", "value": SERVER_SIDE}]
DELETING = {"$patch": "delete", "apiVersion": "apiextensions.k8s.io/v1", **EVERY_CRD, "metadata": {"name": "any"}}


@pytest.mark.parametrize(
    "base",
    [
        {"resources": ["crd.yaml"]},
        {"helmCharts": [INFLATED]},
        {"resources": [f"{UPSTREAM}/v3.3.0/manifests/install.yaml"]},
    ],
)
@pytest.mark.parametrize(
    ("cure", "expected"),
    [
        ({}, "error"),
        ({"commonAnnotations": ANNOTATED}, ""),
        ({"patches": [{"target": EVERY_CRD, "patch": json.dumps(ADDING)}]}, ""),
        ({"patches": [{"target": EVERY_CRD, "path": "patch.yaml"}]}, ""),
        ({"patches": [{"target": {"kind": "Service"}, "patch": json.dumps(ADDING)}]}, "error"),
    ],
)
def test_kustomize_can_annotate_or_delete_it(project, base, cure, expected):
    files = {"operator/crd.yaml": large_crd(annotations={"a": "b"}), "operator/patch.yaml": DELETING}
    assert verdict(project, files | {"app.yaml": application(), "operator/kustomization.yaml": base | cure}) == expected


@pytest.mark.parametrize(
    "url",
    [
        f"{UPSTREAM}/v2.10.0/manifests/install.yaml",
        f"{UPSTREAM}/v3.3.0/manifests/namespace-install.yaml",
        f"{UPSTREAM}/v3.3.0/manifests/crds/appproject-crd.yaml",
        "https://github.com/prometheus-operator/prometheus-operator/releases/download/v0.80.0/stripped-down-crds.yaml",
    ],
)
def test_an_address_without_the_large_crd(project, url):
    assert verdict(project, {"app.yaml": application(), "operator/kustomization.yaml": {"resources": [url]}}) == ""


def test_a_chart_on_disk_brings_its_crds_folder(project):
    files = {"operator/Chart.yaml": CHART, "operator/crds/crd.yaml": large_crd(), "app.yaml": application()}
    assert verdict(project, files) == "error"
    assert verdict(project, {"app.yaml": application({"path": "operator", "helm": {"skipCrds": True}})}) == ""


def test_a_kustomization_wins_over_a_chart_in_its_folder(project):
    files = {"operator/Chart.yaml": CHART, "operator/kustomization.yaml": {"resources": ["rendered/crd.yaml"]}}
    assert verdict(project, files | {"operator/rendered/crd.yaml": large_crd(), "app.yaml": application()}) == "error"


def test_a_render(project):
    program("helm")
    files = {"operator/Chart.yaml": CHART, "operator/templates/crd.yaml": large_crd(text="{{ .Release.Name }}")}
    assert verdict(project, files | {"app.yaml": application()}, "--render") == "error"


def test_what_flux_applies_is_not_argo_cds(project):
    release = helm_release("", "external-secrets", "0.19.0")
    assert verdict(project, {"app.yaml": application(), "operator/release.yaml": release}) == ""


def test_an_application_set_has_one_finding_for_the_application_and_no_edit(project):
    template = application({"repoURL": REPOSITORIES["keda"], "chart": "keda", "targetRevision": "{{version}}"})
    spec = {"generators": [{"list": {"elements": [{"version": "2.17.0"}]}}], "template": template}
    assert verdict(project, {"set.yaml": template | {"kind": "ApplicationSet", "spec": spec}}) == "error"
    project.run("fix")
    assert SERVER_SIDE not in project.read("set.yaml")


def test_an_application_that_terraform_makes(project):
    text = f'resource "kubernetes_manifest" "a" {{\n  manifest = {json.dumps(application(chart()))}\n}}\n'
    assert verdict(project, {"main.tf": text}) == "error"


@pytest.mark.parametrize(
    ("before", "kept"), [(None, []), (["Prune=false"], ["Prune=false"]), (["ServerSideApply=false"], [])]
)
def test_fix_turns_on_server_side_apply(project, before, kept):
    project.write({"app.yaml": application(options=before), "operator/crd.yaml": large_crd()}).run("fix")
    assert yaml.safe_load(project.read("app.yaml"))["spec"]["syncPolicy"]["syncOptions"] == [*kept, SERVER_SIDE]


@pytest.mark.parametrize(("old", "blocks"), [("0.17.0", True), ("0.19.0", False)])
def test_only_a_bump_over_the_limit_blocks(project, old, blocks):
    before, after = ({"app.yaml": application(chart(version=each))} for each in (old, "0.19.2"))
    assert change(project, before, after).levels(RULE) == [(RULE, "error")] * blocks
