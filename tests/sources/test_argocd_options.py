import pytest
from harness import application, block, deployment, karpenter, karpenter_values

SMALL, MISSING, BROKEN = "resources/requests-too-small", "resources/requests-missing", "input/broken-reference"
WRAPPER = "name: nodes\ndependencies: [{name: karpenter, version: 1.8.0, repository: 'oci://a'}]"
CPU = "karpenter.controller.resources.requests.cpu"


def app(source, key="source"):
    head = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: nodes}\n"
    return f"{head}spec:\n  destination: {{name: shop, namespace: infra}}\n  {key}: {source}\n"


def wrapped(cpu):
    return "karpenter:\n" + block(karpenter_values(cpu), 2)


def chart(folder):
    return {f"{folder}/Chart.yaml": WRAPPER, f"{folder}/values.yaml": wrapped(2)}


@pytest.mark.parametrize(
    ("directory", "applied"),
    [
        ("{recurse: true}", ["a", "b", "c"]),
        ("{recurse: true, exclude: 'old/*'}", ["a"]),
        ("{recurse: true, exclude: '{a.yaml,*/c.yaml}'}", ["b"]),
        ("{recurse: true, include: 'old/*', exclude: '*/b.yaml'}", ["c"]),
        ("{}", ["a"]),
    ],
)
def test_directory_options_pick_the_files(project, directory, applied):
    for path in ("a", "old/b", "old/er/c"):
        project.write({f"live/{path}.yaml": deployment("resources: {}", name=f"{path[-1]}-operator")})
    report = project.write({"app.yaml": app(f"{{path: live, directory: {directory}}}")}).scan("app.yaml")
    assert sorted(finding["path"][-6] for finding in report.of(MISSING)) == applied


def test_an_excluded_file_installs_no_crds(project):
    controller = application("skipCrds: true\nvaluesObject:\n" + block(karpenter_values(2), 2))
    project.write({"live/nodes.yaml": controller, "live/schemas.yaml": application(chart="karpenter-crd")})
    assert project.write({"app.yaml": app("{path: live}")}).scan().problems == []
    project.write({"app.yaml": app("{path: live, directory: {exclude: schemas.yaml}}")})
    assert project.scan().problems == ["crd/not-installed live/nodes.yaml:11"]


@pytest.mark.parametrize(("written", "cpu"), [("{}", None), ("null", 2)])
def test_an_empty_values_object_replaces_the_string_but_a_null_does_not(project, written, cpu):
    helm = f"valuesObject: {written}\nvalues: |\n{block(karpenter_values(2), 2)}"
    assert project.write({"app.yaml": application(helm)}).facts()["requests.cpu"] == cpu


@pytest.mark.parametrize(
    ("written", "file"),
    [
        ("$ARGOCD_APP_NAME.yaml", "nodes.yaml"),
        ("in/$ARGOCD_APP_NAME.yaml", "in/nodes.yaml"),
        ("${ARGOCD_APP_NAMESPACE}/sizes.yaml", "infra/sizes.yaml"),
    ],
)
def test_argo_cds_variables_are_filled_into_value_files(project, written, file):
    project.write(chart("c") | {"app.yaml": app(f"{{path: c, helm: {{valueFiles: ['{written}']}}}}")})
    assert project.write({f"c/{file}": wrapped("300m")}).scan().problems == [f"{SMALL} c/{file}:5"]


def test_a_variable_that_only_argo_cd_knows_leaves_the_values_undecided(project):
    project.write(chart("c") | {"app.yaml": app("{path: c, helm: {valueFiles: [at-$ARGOCD_APP_REVISION.yaml]}}")})
    assert (project.scan().problems, project.facts()["requests.cpu"]) == ([], "unknown")


@pytest.mark.parametrize(
    ("ignores", "problem"), [("true", f"{SMALL} big/kustomization.yaml:3"), ("false", f"{BROKEN} app.yaml:6")]
)
def test_a_component_may_be_missing_only_if_that_is_allowed(project, ignores, problem):
    patch = "[{op: add, path: /spec/template/spec/containers/0/resources/requests/cpu, value: 300m}]"
    options = f"{{components: [../big, ../gone], ignoreMissingComponents: {ignores}}}"
    project.write(
        {
            "app.yaml": app(f"{{path: live, kustomize: {options}}}"),
            "live/kustomization.yaml": "resources: [d.yaml]",
            "live/d.yaml": karpenter("1.8.0"),
            "big/kustomization.yaml": f"kind: Component\npatches:\n  - {{target: {{kind: Deployment}}, patch: '{patch}'}}",
        }
    )
    assert project.scan().problems == [problem]


@pytest.mark.parametrize("missing", ["sizes/gone.yaml", "gone/sizes.yaml", "sizes/gone-*.yaml"])
def test_a_value_file_of_another_source_may_be_missing_only_if_that_is_allowed(project, missing):
    def cpu(ignores):
        helm = f"{{ignoreMissingValueFiles: {ignores}, valueFiles: [$git/sizes/all.yaml, $git/{missing}]}}"
        sources = f"[{{chart: karpenter, targetRevision: 1.8.0, helm: {helm}}}, {{repoURL: 'https://example.com/a', ref: git}}]"
        project.write({"app.yaml": app(sources, "sources"), "sizes/all.yaml": karpenter_values(2)})
        return project.facts()["requests.cpu"]

    assert (cpu("true"), cpu("false")) == (2, "unknown")


@pytest.mark.parametrize("path", [".", "./", "''"])
def test_a_chart_at_the_root_of_the_repository(project, path):
    source = f"{{path: {path}, helm: {{parameters: [{{name: {CPU}, value: 300m}}]}}}}"
    report = project.write(chart(".") | {"deploy/app.yaml": app(source)}).scan()
    assert (report.problems, report.summary["controllers"]) == ([f"{SMALL} deploy/app.yaml:6"], 1)


@pytest.mark.parametrize(
    ("overrides", "cpu"),
    [({"": 4}, 4), ({"-nodes": 5}, 5), ({"": 4, "-nodes": 5}, 5), ({"-other": 6}, 3)],
)
def test_an_override_file_in_the_folder_beats_the_application(project, overrides, cpu):
    helm = f"helm: {{parameters: [{{name: {CPU}, value: 'N'}}]}}"
    project.write(chart("c") | {"app.yaml": app(f"{{path: c, {helm.replace('N', '3')}}}")})
    project.write({f"c/.argocd-source{suffix}.yaml": helm.replace("N", str(n)) for suffix, n in overrides.items()})
    assert project.facts()["requests.cpu"] == cpu


def test_an_override_file_changes_a_kustomizations_image(project):
    project.write({"app.yaml": app("{path: live}"), "live/kustomization.yaml": "resources: [d.yaml]"})
    project.write({"live/.argocd-source-nodes.yaml": "kustomize: {images: ['example.com/backup-operator:2.1.0']}"})
    assert project.write({"live/d.yaml": deployment()}).facts()["version"] == "2.1.0"


@pytest.mark.parametrize("options", ["", ", directory: {recurse: true}"])
def test_the_crds_folder_of_a_chart_in_another_repository_brings_its_crds(project, options):
    stack = application("valuesObject: {crds: {enabled: false}}", "kube-prometheus-stack", "78.5.0")
    assert project.write({"stack.yaml": stack}).scan().levels("crd/") == [("crd/not-installed", "warning")]
    source = (
        "repoURL: 'https://github.com/prometheus-community/helm-charts.git', "
        "path: charts/kube-prometheus-stack/charts/crds/crds/, targetRevision: kube-prometheus-stack-78.5.0"
    )
    crds = app(f"{{{source}{options}}}") + "  syncPolicy: {syncOptions: [ServerSideApply=true]}\n"
    assert project.write({"crds.yaml": crds}).scan().levels("crd/") == []
