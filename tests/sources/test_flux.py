import pytest
from harness import block, flux_kustomization, helm_release, karpenter_values

SMALL = "resources/requests-too-small"
FROM = "valuesFrom: [{kind: ConfigMap, name: sizes}]"


def values(cpu):
    return "values:\n" + block(karpenter_values(cpu), 2)


def config_map(data):
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: sizes}}\ndata:\n{block(data, 2)}"


def test_inline_values(project):
    assert project.write({"r.yaml": helm_release(values("100m"))}).scan().problems == [f"{SMALL} r.yaml:13"]


def test_a_finding_lands_inside_a_config_map_string_unless_inline_values_win(project):
    project.write(
        {"r.yaml": helm_release(FROM), "c.yaml": config_map("values.yaml: |\n" + block(karpenter_values("100m"), 2))}
    )
    assert project.scan().problems == [f"{SMALL} c.yaml:9"]
    assert project.write({"r.yaml": helm_release(f"{FROM}\n{values(1)}")}).scan().problems == []


def test_a_generated_config_map(project):
    kustomization = "resources: [r.yaml]\nconfigMapGenerator: [{name: sizes, files: [values.yaml=sizes.yaml]}]"
    project.write(
        {"r.yaml": helm_release(FROM), "kustomization.yaml": kustomization, "sizes.yaml": karpenter_values("100m")}
    )
    assert project.scan().problems == [f"{SMALL} sizes.yaml:4"]


def test_a_target_path_beats_inline_values(project):
    source = (
        "valuesFrom: [{kind: ConfigMap, name: sizes, valuesKey: cpu, targetPath: controller.resources.requests.cpu}]"
    )
    project.write({"r.yaml": helm_release(f"{source}\n{values(1)}"), "c.yaml": config_map("cpu: 100m")})
    assert project.scan().problems == [f"{SMALL} c.yaml:5"]


@pytest.mark.parametrize("kind", ["Secret", "ConfigMap"])
def test_an_unseen_layer_hides_absence_but_not_what_is_written_above_it(project, kind):
    source = FROM.replace("ConfigMap", kind)
    report = project.write({"r.yaml": helm_release(source)}).scan()
    assert (report.code, report.problems) == (0, [])
    assert "resources/requests-missing" in report.undecided
    assert project.scan("--strict").code == 1
    assert project.write({"r.yaml": helm_release(f"{source}\n{values('100m')}")}).scan().problems == [
        f"{SMALL} r.yaml:14"
    ]


def test_a_variable_makes_exactly_that_fact_unknown(project):
    facts = project.write({"r.yaml": helm_release(values("${CPU:=1}"))}).facts()
    assert (facts["requests.cpu"], facts["requests.memory"]) == ("unknown", 2**30)


@pytest.mark.parametrize(
    "source",
    [
        "kind: OCIRepository\nspec: {url: 'oci://public.ecr.aws/karpenter/karpenter', ref: {tag: 1.7.1}}",
        "kind: HelmChart\nspec: {chart: karpenter, version: 1.7.1}",
    ],
)
def test_a_chart_reference(project, source):
    release = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: nodes}\nspec:\n"
    release += f"  chartRef: {{name: nodes, {source.splitlines()[0]}}}\n"
    project.write(
        {"r.yaml": release, "s.yaml": f"apiVersion: source.toolkit.fluxcd.io/v1\nmetadata: {{name: nodes}}\n{source}"}
    )
    assert project.facts()["version"] == "1.7.1"


def test_a_range_is_decided_where_its_facts_agree(project):
    facts = project.write({"r.yaml": helm_release(version=">=0.29.0 <0.31.0")}).facts()
    assert (facts["readiness.delay"], facts["readiness.timeout"], facts["version"]) == ("unknown", 30, "unknown")
    assert project.write({"r.yaml": helm_release(version="1.x")}).facts()["readiness.delay"] == 5


def test_a_post_renderer_cures_what_the_chart_cannot_set(project):
    patch = """
        postRenderers:
          - kustomize:
              patches:
                - target: {kind: Deployment}
                  patch: |
                    - {op: add, path: /spec/template/spec/containers/1/livenessProbe/timeoutSeconds, value: 2}
    """
    project.write({"r.yaml": helm_release(patch, "awx-operator", "2.19.1")})
    (finding,) = project.scan().of("probes/liveness")
    assert (finding["line"], finding["level"], "above upstream's default" in finding["message"]) == (14, "note", True)
    assert (
        project.write({"r.yaml": project.read("r.yaml").replace("value: 2", "value: 5")}).scan().of("probes/liveness")
        == []
    )


def test_a_repackaged_chart_does_not_get_upstreams_defaults(project):
    release = helm_release().replace("chart: karpenter", "chart: karpenter\n      sourceRef: {name: bitnami}")
    assert project.write({"r.yaml": release}).scan().findings == []


NESTED_PATCH = """
    patches:
      - target: {kind: Kustomization, labelSelector: "skip notin (yes)"}
        patch: |
          kind: Kustomization
          spec:
            patches:
              - target: {kind: HelmRelease}
                patch: |
                  kind: HelmRelease
                  spec:
                    upgrade: {crds: CreateReplace}
"""


def test_patches_reach_a_release_through_nested_kustomizations(project):
    release = helm_release(values(1)).replace("{crds: CreateReplace}", "{}")
    project.write({"apps/ks.yaml": flux_kustomization("nodes", "./nodes"), "nodes/r.yaml": release})
    assert project.scan().problems == ["crd/not-upgraded nodes/r.yaml:15"]
    project.write({"cluster/ks.yaml": flux_kustomization("apps", "./apps", NESTED_PATCH)})
    assert project.scan().problems == project.scan("nodes/r.yaml", "--context", ".").problems == []


def test_a_bootstrap_that_manages_its_own_folder_is_no_cycle(project):
    project.write(
        {
            "clusters/a/flux-system/kustomization.yaml": "resources: [sync.yaml]",
            "clusters/a/flux-system/sync.yaml": flux_kustomization("flux-system", "./clusters/a"),
            "clusters/a/apps.yaml": flux_kustomization("apps", "./apps"),
            "apps/r.yaml": helm_release(values("100m")),
        }
    )
    report = project.scan()
    assert (report.problems, report.summary["controllers"]) == ([f"{SMALL} apps/r.yaml:13"], 1)


@pytest.mark.parametrize("path", ["../outside", "./link"])
def test_a_path_that_leaves_the_repository_is_reported_and_not_read(project, path):
    (project.folder.parent / "outside").mkdir()
    (project.folder.parent / "outside/r.yaml").write_text(helm_release())
    (project.folder / "link").symlink_to("../outside")
    report = project.write({"k.yaml": flux_kustomization("a", path)}).scan()
    assert (report.problems, report.summary["controllers"]) == (["input/broken-reference k.yaml:5"], 0)
