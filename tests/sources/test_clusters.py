"""Which CRDs a controller is paired with, and what --context reports."""

import pytest
from harness import application, flux_kustomization, helm_release, karpenter, karpenter_values

OLDER = "crd/older-than-controller"


def crd_chart(version):
    return helm_release(chart="karpenter-crd", version=version)


def skew(report):
    return [f"{each['rule']} {each['path']}" for each in report.of("crd/")]


def test_staging_on_a_newer_release_than_production_is_no_skew(project):
    for name, version in (("staging", "1.1.0"), ("production", "1.0.8")):
        project.write({f"{name}/app/k.yaml": karpenter(version), f"{name}/crds/c.yaml": crd_chart(version)})
    assert skew(project.scan()) == []
    assert skew(project.write({"staging/crds/c.yaml": crd_chart("1.0.8")}).scan()) == [f"{OLDER} staging/app/k.yaml"]


def test_another_clusters_crds_are_not_borrowed(project):
    project.write(
        {"staging/k.yaml": karpenter("1.1.0"), "prod/k.yaml": karpenter("1.0.8"), "prod/c.yaml": crd_chart("1.0.8")}
    )
    assert skew(project.scan()) == []


def test_candidates_that_disagree_leave_it_undecided(project):
    report = project.write(
        {"app/k.yaml": karpenter("1.1.0"), "a/c.yaml": crd_chart("1.0.8"), "b/c.yaml": crd_chart("1.1.0")}
    ).scan()
    assert skew(report) == []
    assert OLDER in report.undecided


def test_argo_cd_destinations_keep_clusters_apart(project):
    for cluster, version in (("a", "1.1.0"), ("b", "1.0.8")):
        project.write({f"{cluster}.yaml": application("skipCrds: true", version=version, cluster=cluster)})
        project.write({f"{cluster}-crds.yaml": application(chart="karpenter-crd", version="1.0.8", cluster=cluster)})
    assert skew(project.scan()) == [f"{OLDER} a.yaml"]


def test_flux_roots_keep_clusters_apart_whatever_the_folders(project):
    for cluster, version in (("a", "1.1.0"), ("b", "1.0.8")):
        paths = (f"./apps/{cluster}", f"./crds/{cluster}")
        project.write(
            {f"clusters/{cluster}/{n}.yaml": flux_kustomization(f"k{n}", path) for n, path in enumerate(paths)}
        )
        project.write({f"apps/{cluster}/k.yaml": karpenter(version), f"crds/{cluster}/c.yaml": crd_chart(version)})
    assert skew(project.scan()) == []
    assert skew(project.write({"crds/a/c.yaml": crd_chart("1.0.8")}).scan()) == [f"{OLDER} apps/a/k.yaml"]


def test_configured_clusters_decide_and_a_base_belongs_to_each(project):
    config = {"version": 1, "clusters": {name: {"paths": ["base/", f"{name}/"]} for name in "ab"}}
    project.write({"base/k.yaml": karpenter("1.1.0"), "a/c.yaml": crd_chart("1.0.8"), "b/c.yaml": crd_chart("1.1.0")})
    (finding,) = project.write({".opvitals.yaml": config}).scan().of("crd/")
    assert (finding["rule"], finding["related"][0]["path"]) == (OLDER, "a/c.yaml")


@pytest.mark.parametrize("changed", ["apps/nodes/k.yaml", "infra/crds/c.yaml"])
def test_a_changed_file_is_checked_against_the_unchanged_one(project, changed):
    project.write({"apps/nodes/k.yaml": karpenter("1.1.0"), "infra/crds/c.yaml": crd_chart("1.0.8")})
    assert skew(project.scan(changed)) == []
    assert skew(project.scan(changed, "--context", ".")) == [f"{OLDER} apps/nodes/k.yaml"]


def test_context_reports_nothing_of_its_own_and_its_broken_files_do_not_fail(project):
    other = {"b/karpenter.yaml": helm_release(), "b/broken.yaml": "chart: karpenter\n a: [", "a/bad.yaml": "a: ["}
    report = project.write({"a/k.yaml": karpenter("1.8.0"), **other}).scan("a/k.yaml", "--context", ".")
    assert (report.code, report.problems, report.summary["files"]) == (0, [], 1)


def test_a_changed_values_file_is_judged_through_its_release(project):
    kustomization = (
        "resources: [../releases/r.yaml]\nconfigMapGenerator: [{name: v, files: [values.yaml=../sizes/eu.yaml]}]"
    )
    release = helm_release("valuesFrom: [{kind: ConfigMap, name: v}]")
    project.write(
        {"releases/r.yaml": release, "eu/kustomization.yaml": kustomization, "sizes/eu.yaml": karpenter_values("100m")}
    )
    assert project.scan("sizes/eu.yaml").problems == []
    assert project.scan("sizes/eu.yaml", "--context", ".").problems == ["resources/requests-too-small sizes/eu.yaml:4"]


def test_flux_roots_in_subfolders_of_one_cluster_meet(project):
    release = helm_release("install: {crds: Skip}").replace("CreateReplace", "Skip")
    project.write({"clusters/a/nodes/k.yaml": flux_kustomization("k", "./nodes"), "nodes/k.yaml": release})
    project.write({"clusters/b/crds.yaml": flux_kustomization("c", "./crds"), "crds/c.yaml": crd_chart("1.8.0")})
    assert skew(project.scan()) == ["crd/not-installed nodes/k.yaml"]
    assert skew(project.write({"clusters/a/crds.yaml": flux_kustomization("c", "./crds")}).scan()) == []


@pytest.mark.parametrize(("tag", "expected"), [("v1.1.0", []), ("v1.0.8", [f"{OLDER} app/k.yaml"])])
def test_context_finds_crds_that_flux_takes_from_upstreams_repository(project, tag, expected):
    source = "apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: upstream}\n"
    source += f"spec: {{url: 'https://github.com/aws/karpenter-provider-aws', ref: {{tag: {tag}}}}}"
    project.write({"app/k.yaml": application("skipCrds: true", version="1.1.0"), "sources/s.yaml": source})
    project.write({"infra/c.yaml": flux_kustomization("c", "./pkg/apis/crds").replace("flux-system", "upstream")})
    assert skew(project.scan()) == skew(project.scan("app/k.yaml", "--context", ".")) == expected
