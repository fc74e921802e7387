import pytest
from harness import block, deployment, flux_kustomization, helm_release, karpenter, karpenter_values

SMALL, MISSING, BROKEN = "resources/requests-too-small", "resources/requests-missing", "input/broken-reference"
CPU = "controller.resources.requests.cpu"


def values(cpu):
    return "values:\n" + block(karpenter_values(cpu), 2)


def config_map(name, data):
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": data}


def applying(spec=""):
    return {"ks.yaml": flux_kustomization("live", "./live", spec)}


@pytest.mark.parametrize(
    ("ignores", "problem"), [("true", f"{SMALL} live/r.yaml:13"), ("false", f"{BROKEN} ks.yaml:7")]
)
@pytest.mark.parametrize("own", [{}, {"live/kustomization.yaml": "resources: [r.yaml]"}])
def test_a_component_may_be_missing_only_if_that_is_allowed(project, own, ignores, problem):
    project.write(own | applying(f"components: [../gone]\nignoreMissingComponents: {ignores}"))
    assert project.write({"live/r.yaml": helm_release(values("300m"))}).scan().problems == [problem]


@pytest.mark.parametrize(
    ("own", "replicas"),
    [
        ("replicas: [{name: backup-operator, count: 3}]", 3),
        ("patchesJson6902: [PATCH]", 3),
        ("patches: [PATCH]", 5),
    ],
)
def test_patches_join_the_folders_kustomization_and_run_in_its_order(project, own, replicas):
    patch = "{target: {name: backup-operator}, patch: '[{op: add, path: /spec/replicas, value: N}]'}"
    own = own.replace("PATCH", patch.replace("N", "3"))
    project.write({"live/kustomization.yaml": f"resources: [d.yaml]\n{own}", "live/d.yaml": deployment()})
    assert project.write(applying(f"patches: [{patch.replace('N', '5')}]")).facts()["replicas"] == replicas


@pytest.mark.parametrize(
    ("written", "post_build", "cpu"),
    [
        ("${CORES}", "substitute: {CORES: 300m}", 0.3),
        ("${CORES}00m", "substitute: {CORES: '4'}", 0.4),
        ("${CORES:=2}", "substitute: {OTHER: a}", 2),
        ("${CORES:-2}", "substitute: {CORES: ''}", 2),
        ("${CORES:=2}", "substituteFrom: [{kind: ConfigMap, name: site}]", 6),
        ("${CORES}", "substituteFrom: [{kind: ConfigMap, name: site}], substitute: {CORES: '3'}", 3),
        ("${CORES}", "substituteFrom: [{kind: Secret, name: a}, {kind: ConfigMap, name: site}]", 6),
        ("${CORES}", "substituteFrom: [{kind: ConfigMap, name: site}, {kind: Secret, name: a}]", "unknown"),
        ("${CORES:=2}", "substituteFrom: [{kind: ConfigMap, name: gone}]", "unknown"),
        ("$${CORES}", "substitute: {CORES: '3'}", "unknown"),
    ],
)
def test_variables_are_substituted(project, written, post_build, cpu):
    project.write(applying(f"postBuild: {{{post_build}}}") | {"site.yaml": config_map("site", {"CORES": "6"})})
    assert project.write({"live/r.yaml": helm_release(values(written))}).facts()["requests.cpu"] == cpu


def test_a_finding_lands_on_the_variable_unless_the_object_opts_out(project):
    release = helm_release(values("${CORES}"))
    project.write(applying("postBuild:\n  substitute:\n    CORES: 300m") | {"live/r.yaml": release})
    assert project.scan().problems == [f"{SMALL} ks.yaml:9"]
    opted_out = "{annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}, name:"
    assert project.write({"live/r.yaml": release.replace("{name:", opted_out)}).scan().of(SMALL) == []


def test_variables_do_not_reach_what_a_nested_kustomization_applies(project):
    project.write(applying("postBuild: {substitute: {CORES: '3'}}") | {"pool/r.yaml": helm_release(values("${CORES}"))})
    assert project.write({"live/ks.yaml": flux_kustomization("pool", "./pool")}).facts()["requests.cpu"] == "unknown"
    passed_on = flux_kustomization("pool", "./pool", "postBuild: {substitute: {CORES: '${CORES}'}}")
    assert project.write({"live/ks.yaml": passed_on}).facts()["requests.cpu"] == 3


@pytest.mark.parametrize(("install", "is_reported"), [("{skipCRDs: true}", False), ("{crds: Skip}", True)])
def test_only_the_crds_policy_skips_crds(project, install, is_reported):
    release = helm_release(f"install: {install}\n{values(2)}").replace("{crds: CreateReplace}", "{}")
    assert bool(project.write({"r.yaml": release}).scan().of("crd/not-installed")) is is_reported


@pytest.mark.parametrize(
    ("ignore", "is_applied"),
    [
        ({}, True),
        ({".sourceignore": "/live/retired/"}, False),
        ({".sourceignore": "draft-*"}, False),
        ({"live/.sourceignore": "retired"}, False),
        ({".sourceignore": "/*\n!/live/"}, True),
        ({"other/.sourceignore": "retired"}, True),
    ],
)
def test_what_sourceignore_hides_is_not_judged(project, ignore, is_applied):
    project.write(applying() | ignore | {"live/d.yaml": karpenter("1.8.0")})
    report = project.write({"live/retired/draft-1.yaml": deployment("resources: {}")}).scan()
    assert report.problems == [f"{MISSING} live/retired/draft-1.yaml:13"] * is_applied


@pytest.mark.parametrize(("order", "cpu"), [(("one", "all"), 2), (("all", "one"), 3), (("one", "all", "one"), 3)])
def test_a_target_path_takes_its_turn_among_the_references(project, order, cpu):
    entries = {"one": f"valuesKey: cores, targetPath: {CPU}", "all": "valuesKey: all"}
    listed = ", ".join(f"{{kind: ConfigMap, name: sizes, {entries[each]}}}" for each in order)
    project.write({"c.yaml": config_map("sizes", {"cores": "3", "all": karpenter_values(2)})})
    assert project.write({"r.yaml": helm_release(f"valuesFrom: [{listed}]")}).facts()["requests.cpu"] == cpu


@pytest.mark.parametrize(
    ("files", "cpu"),
    [
        ("[nodes/values.yaml, sites/oslo/values.yaml]", 3),
        ("[./sites/oslo/values.yaml, ./nodes/values.yaml]", 2),
        ("[sites/lima/values.yaml]", None),
        ("[nodes/values.yaml, gone/values.yaml]", "unknown"),
        ("[nodes/values.yaml, gone/values.yaml], ignoreMissingValuesFiles: true", 2),
    ],
)
def test_values_files_are_paths_in_the_source_and_replace_the_charts_own(project, files, cpu):
    chart = f"{{chart: nodes, sourceRef: {{kind: GitRepository, name: flux-system}}, valuesFiles: {files}}}"
    project.write(
        {
            "r.yaml": f"apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {{name: a}}\nspec: {{chart: {{spec: {chart}}}}}",
            "nodes/Chart.yaml": "name: nodes\ndependencies: [{name: karpenter, version: 1.8.0, repository: 'oci://a'}]",
            "nodes/values.yaml": "karpenter:\n" + block(karpenter_values(2), 2),
            "sites/oslo/values.yaml": "karpenter:\n" + block(karpenter_values(3), 2),
            "sites/lima/values.yaml": "karpenter: {replicas: 3}",
        }
    )
    assert project.facts("r.yaml")["requests.cpu"] == cpu
