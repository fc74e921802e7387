"""Controllers that an operator makes from a custom resource: FluxInstance, its chart, and ArgoCD."""

from textwrap import dedent

import pytest
from harness import block, flux_kustomization, helm_release

PATCH = """\
kustomize:
  patches:
    - target: {kind: Deployment, name: helm-controller}
      patch: |
        - op: replace
          path: /spec/template/spec/containers/0/resources/requests/cpu
          value: 1m
"""
DEFAULT = {f"Flux {name}-controller" for name in ("source", "kustomize", "helm", "notification")}


def flux_instance(spec=""):
    """`spec` starts at line 6."""
    return f"""\
apiVersion: fluxcd.controlplane.io/v1
kind: FluxInstance
metadata: {{name: flux, namespace: flux-system}}
spec:
  distribution: {{version: 2.7.0, registry: ghcr.io/fluxcd}}
{block(spec, 2)}"""


def argocd(spec="", name="shop"):
    """`spec` starts at line 6."""
    return f"apiVersion: argoproj.io/v1beta1\nkind: ArgoCD\nmetadata: {{name: {name}}}\nspec:\n  version: v3.1.0\n{block(spec, 2)}"


def by_name(project):
    return {each["facts"]["name"]: each for each in project.inventory(".")["controllers"]}


def about(report, rule, name):
    return [f"{each['path']}:{each['line']}" for each in report.of(rule) if name in each["message"]]


def test_a_flux_instance_has_known_resources_and_probes(project):
    found = by_name(project.write({"flux.yaml": flux_instance()}))
    assert found.keys() == DEFAULT
    helm = found["Flux helm-controller"]["facts"]
    assert (helm["version"], helm["requests.cpu"], helm["liveness.timeout"], helm["election.enabled"]) == (
        "2.7.0",
        0.1,
        1,
        True,
    )


def test_a_finding_lands_on_the_patch_and_fix_edits_it(project):
    report = project.write({"flux.yaml": flux_instance(PATCH)}).scan(".")
    assert about(report, "resources/requests-too-small", "helm-controller") == ["flux.yaml:12"]
    assert about(report, "resources/requests-too-small", "kustomize-controller") == []
    project.run("fix", ".")
    assert project.read("flux.yaml") == flux_instance(PATCH.replace("1m", "100m"))


def test_what_no_patch_sets_is_cured_by_one(project):
    report = project.write({"flux.yaml": flux_instance()}).scan(".")
    assert all("kustomize.patches" in each["cure"] for each in report.of("probes/liveness-timeout-tight"))
    assert len(report.of("probes/liveness-timeout-tight")) == 4


@pytest.mark.parametrize(
    ("size", "helm", "notification"), [("small", 512, 512), ("medium", 1024, 1024), ("large", 3072, 1024)]
)
def test_the_cluster_size_sets_resources(project, size, helm, notification):
    found = by_name(project.write({"flux.yaml": flux_instance(f"cluster: {{size: {size}}}")}))
    limits = [found[f"Flux {name}-controller"]["facts"]["limits.memory"] / 2**20 for name in ("helm", "notification")]
    assert limits == [helm, notification]


def test_a_shard_is_patched_by_its_first_name(project):
    spec = "components: [helm-controller, notification-controller]\nsharding: {shards: [one]}\n" + PATCH
    controllers = project.write({"flux.yaml": flux_instance(spec)}).inventory(".")["controllers"]
    assert sorted(each["facts"]["requests.cpu"] for each in controllers) == [0.001, 0.001, 0.1]


def test_a_component_that_we_do_not_know_is_undecided(project):
    report = project.write({"flux.yaml": flux_instance("components: [helm-controller, new-controller]")}).scan(".")
    assert "input/unseen" in report.undecided


def test_the_sync_path_is_followed_once_with_its_patches(project):
    spec = """
        sync: {kind: GitRepository, url: https://example.com/fleet, path: prod}
        kustomize:
          patches:
            - target: {kind: Kustomization}
              patch: '[{"op": "add", "path": "/spec/postBuild", "value": {"substitute": {"CPU": "1m"}}}]'
    """
    values = "values: {controller: {resources: {requests: {cpu: '${CPU}', memory: 1Gi}}}}"
    project.write({"prod/flux-system/flux.yaml": flux_instance(spec), "prod/nodes.yaml": helm_release(values)})
    report = project.scan(".")
    assert report.summary["controllers"] == 5
    assert about(report, "resources/requests-too-small", "Karpenter") == ["prod/flux-system/flux.yaml:10"]


def test_variables_reach_the_patches_of_an_instance(project):
    files = {"ks.yaml": flux_kustomization("flux", "./flux", "postBuild: {substitute: {CPU: 2m}}")}
    project.write(files | {"flux/flux.yaml": flux_instance(PATCH.replace("1m", "${CPU}"))})
    assert about(project.scan("."), "resources/requests-too-small", "helm-controller") == ["ks.yaml:7"]


def test_the_chart_is_judged_as_the_instance_that_it_makes(project):
    release = helm_release("values:\n  instance:\n" + block(PATCH, 4), chart="flux-instance", version="0.30.0")
    report = project.write({"hr.yaml": release}).scan(".")
    assert by_name(project).keys() == DEFAULT
    assert about(report, "resources/requests-too-small", "helm-controller") == ["hr.yaml:17"]


def test_values_out_of_view_make_the_charts_resources_unknown(project):
    project.write(
        {"hr.yaml": helm_release("valuesFrom: [{kind: Secret, name: s}]", chart="flux-instance", version="0.30.0")}
    )
    assert project.scan(".").problems == []
    assert "requests.cpu" in by_name(project)["Flux helm-controller"]["unknown"]


def test_the_operator_gives_argo_cd_no_resources(project):
    sized = "{resources: {requests: {cpu: 1, memory: 1Gi}}}"
    project.write({"a.yaml": argocd(f"server: {sized}\nrepo: {{remote: 'repo:8081'}}\ncontroller: {{}}")})
    report = project.scan(".")
    assert report.summary["controllers"] == 2
    assert report.problems == ["resources/requests-missing a.yaml:8"]


def test_argo_cds_optional_components_and_fixed_probes(project):
    spec = "controller: {enabled: false}\napplicationSet: {}\nnotifications: {enabled: true}"
    report = project.write({"a.yaml": argocd(spec)}).scan(".")
    assert {name for name in by_name(project) if "controller" in name} == {
        "Argo CD ApplicationSet controller",
        "Argo CD notifications controller",
    }
    assert {level for _, level in report.levels("probes/")} == {"note"}


def test_openshifts_own_instance_keeps_the_sizes_that_a_manifest_leaves_out(project):
    spec = dedent("""\
        controller:
          resources: {requests: {cpu: 5m}}
    """)
    report = project.write({"a.yaml": argocd(spec, name="openshift-gitops")}).scan(".")
    assert report.problems == ["resources/requests-too-small a.yaml:7"]
    assert by_name(project)["Argo CD application controller"]["facts"]["limits.memory"] == 2**31


@pytest.mark.parametrize(
    "spec", ["3", "[a]", "{components: 3, kustomize: {patches: [3, {patch: '['}]}, sync: {path: [a]}, controller: a}"]
)
@pytest.mark.parametrize("kind", ["fluxcd.controlplane.io/v1, kind: FluxInstance", "argoproj.io/v1beta1, kind: ArgoCD"])
def test_a_malformed_resource_is_undecided(project, kind, spec):
    assert project.write({"a.yaml": f"{{apiVersion: {kind}, metadata: {{name: a}}, spec: {spec}}}"}).scan(".").undecided


def test_each_overlay_of_one_instance_is_judged(project):
    patch = "patches: [{target: {kind: FluxInstance}, patch: '[{op: add, path: /spec/cluster, value: {size: %s}}]'}]"
    project.write(
        {
            "base/flux.yaml": flux_instance("components: [helm-controller]"),
            "base/kustomization.yaml": "resources: [flux.yaml]",
        }
    )
    project.write(
        {f"{size}/kustomization.yaml": f"resources: [../base]\n{patch % size}" for size in ("small", "large")}
    )
    project.write({"ks.yaml": "---\n".join(flux_kustomization(size, f"./{size}") for size in ("small", "large"))})
    assert sorted(each["facts"]["limits.cpu"] for each in project.inventory(".")["controllers"]) == [1, 3]
