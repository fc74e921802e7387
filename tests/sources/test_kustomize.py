import os

import pytest
import yaml
from harness import SIZED, block, deployment, karpenter_values

MISSING = "resources/requests-missing"
BASE = {"base/kustomization.yaml": "resources: [d.yaml]", "base/d.yaml": deployment("resources: {}")}


def overlay(name, extra="", patch=None):
    files = {f"{name}/kustomization.yaml": f"resources: [../base]\n{extra}"}
    return files | ({f"{name}/patch.yaml": deployment(patch)} if patch else {})


def test_a_base_is_judged_as_its_overlays_leave_it_and_a_patch_never_alone(project):
    project.write(BASE | overlay("prod", "patches: [{path: patch.yaml}]", SIZED))
    assert project.scan().problems == project.scan("prod/patch.yaml").problems == []
    project.write(overlay("prod", "patches: [{path: patch.yaml}]", "resources: {limits: {cpu: 100m, memory: 1Gi}}"))
    assert project.scan().problems == ["resources/cpu-limit-throttles prod/patch.yaml:13"]


@pytest.mark.parametrize(
    ("pattern", "is_patched"),
    [("(a|NAME)", True), ("NAME|a", True), ("(a|NAME-b)", False), ("(a|b)|NAME", True), ("(a|b)NAME", False)],
)
def test_a_target_may_list_several_names(project, pattern, is_patched):
    name = yaml.safe_load(deployment())["metadata"]["name"]
    patches = f"patches: [{{path: patch.yaml, target: {{name: '{pattern.replace('NAME', name)}'}}}}]"
    problems = project.write(BASE | overlay("prod", patches, SIZED)).scan().problems
    assert problems == ([] if is_patched else [f"{MISSING} base/d.yaml:13"])


def test_a_base_shared_by_ten_clusters_gives_one_finding(project):
    project.write(BASE)
    for number in range(10):
        project.write(overlay(f"cluster-{number}", f"namePrefix: c{number}-\nnamespace: n{number}"))
    assert project.scan().problems == project.scan("cluster-3").problems == [f"{MISSING} base/d.yaml:13"]


@pytest.mark.parametrize(
    "extra",
    [
        "transformers: ['apiVersion: example.com/v1\n\n  kind: Plugin']",
        "components: ['https://example.com/sizes']",
        "replacements: [{targets: [{select: {kind: Deployment}, fieldPaths: ['spec.template.spec.containers.0.resources']}]}]",
    ],
)
def test_what_is_not_modelled_makes_its_facts_unknown(project, extra):
    report = project.write(BASE | overlay("prod", extra)).scan()
    assert report.problems == []
    assert MISSING in report.undecided


def test_a_helm_chart_entry_with_a_patch_on_its_output(project):
    kustomization = """
        helmCharts:
          - {name: karpenter, repo: "oci://a", version: 1.8.0, valuesFile: v.yaml, includeCRDs: true}
        replicas: [{name: karpenter, count: 3}]
    """
    project.write({"kustomization.yaml": kustomization, "v.yaml": karpenter_values("100m")})
    assert project.scan().problems == ["resources/requests-too-small v.yaml:4"]
    assert project.facts()["replicas"] == 3


@pytest.mark.parametrize(
    ("entry", "says"),
    [
        ("gone.yaml", "does not exist"),
        ("../../outside.yaml", "outside the repository"),
        ("link.yaml", "outside"),
        (".", "itself"),
    ],
)
def test_a_bad_reference_is_reported_at_its_line(project, entry, says):
    (project.folder.parent / "outside.yaml").write_text(deployment("resources: {}"))
    project.write({"app/kustomization.yaml": f"resources:\n{block(f'- {entry}', 2)}"})
    os.symlink("../../outside.yaml", project.folder / "app/link.yaml")
    report = project.scan("app/kustomization.yaml")
    assert report.problems == ["input/broken-reference app/kustomization.yaml:2"]
    assert says in report.findings[0]["message"]
    assert report.summary["undecided"] == 1


def test_a_cycle_of_two_is_reported_and_the_rest_judged(project):
    project.write(
        BASE | {"a/kustomization.yaml": "resources: [../b, ../base]", "b/kustomization.yaml": "resources: [../a]"}
    )
    assert project.scan().problems == ["input/broken-reference b/kustomization.yaml:1", f"{MISSING} base/d.yaml:13"]


def test_a_missing_patch_leaves_the_workload_undecided(project):
    report = project.write(BASE | overlay("prod", "patches: [{path: gone.yaml}]")).scan()
    assert report.problems == ["input/broken-reference prod/kustomization.yaml:2"]
    assert MISSING in report.undecided
