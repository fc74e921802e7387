import pytest
from harness import application, block, deployment, helm_release

MISSING, ABOVE, NULL = "resources/requests-missing", "resources/request-above-limit", "resources/limit-null"
REQUESTS = "requests: {cpu: 1, memory: 3Gi}"
KEDA_WRAPPER = (
    "name: scaling\ndependencies: [{name: keda, version: 2.17.0, repository: 'https://kedacore.github.io/charts'}]"
)


def limit_range(namespace, entry="type: Container, defaultRequest: {cpu: 2, memory: 2Gi}"):
    return f"apiVersion: v1\nkind: LimitRange\nmetadata: {{name: a, namespace: {namespace}}}\nspec: {{limits: [{{{entry}}}]}}"


def keda_values(limits):
    """The chart limits memory to 1000Mi."""
    return f"resources: {{operator: {{{REQUESTS}, limits: {limits}}}}}"


def verdict(report, rule):
    return "reported" if report.of(rule) else "undecided" if rule in report.undecided else "passed"


@pytest.mark.parametrize(
    "release",
    [
        helm_release().replace("{name: karpenter}", "{name: karpenter, namespace: infra}"),
        helm_release("targetNamespace: infra"),
        application().replace("{name: shop}", "{name: in-cluster, namespace: infra}"),
    ],
    ids=["Flux", "targetNamespace", "Argo CD"],
)
def test_a_limit_range_reaches_a_release_in_its_namespace(project, release):
    assert project.write({"r.yaml": release, "l.yaml": limit_range("shop")}).scan().of(MISSING)
    assert project.write({"l.yaml": limit_range("infra", "type: Pod, max: {cpu: 9}")}).scan().of(MISSING)
    assert project.write({"l.yaml": limit_range("infra")}).scan().of(MISSING) == []


@pytest.mark.parametrize(
    ("limits", "is_reported"),
    [("{cpu: null}", True), ("{memory: ~}", True), ("{memory: }", True), ("null", False), ("{}", False)],
)
def test_a_null_limit_in_a_manifest(project, limits, is_reported):
    project.write({"d.yaml": deployment(f"resources: {{{REQUESTS}, limits: {limits}}}")})
    assert project.scan().problems == [f"{NULL} d.yaml:13"] * is_reported


def test_a_null_limit_in_values_is_rendered_unless_it_deletes_a_default(project):
    values = f"controller: {{resources: {{{REQUESTS}, limits: {{cpu: null}}}}}}"
    project.write({"karpenter-values.yaml": values, "keda-values.yaml": keda_values("{cpu: null, memory: 3Gi}")})
    assert [finding["path"] for finding in project.scan().of(NULL)] == ["karpenter-values.yaml"]
    project.write({"a.yaml": application(f"valuesObject: {{{values}}}")})
    assert verdict(project.scan("a.yaml"), NULL) == "undecided"


@pytest.mark.parametrize(
    ("pod", "container", "problems"),
    [
        ("{requests: {cpu: 4, memory: 4Gi}}", "{limits: {cpu: 2, memory: 2Gi}}", []),
        ("{requests: {cpu: 4, memory: 4Gi}}", "{}", []),
        ("{limits: {cpu: 4, memory: 4Gi}}", "{}", []),
        ("{requests: {cpu: 4}}", "{}", [MISSING]),
        ("{requests: {cpu: 4, memory: 4Gi}, limits: {cpu: 2}}", "{}", [ABOVE]),
        ("{limits: {cpu: 2, memory: 2Gi}}", f"{{{REQUESTS}}}", [ABOVE]),
    ],
)
def test_a_pods_resources_count_where_the_container_has_none(project, pod, container, problems):
    report = project.write({"d.yaml": deployment(f"resources: {container}") + f"      resources: {pod}\n"}).scan()
    assert [problem.split()[0] for problem in report.problems] == problems


@pytest.mark.parametrize(
    ("file", "inline", "expected"),
    [
        ("{}", keda_values("null"), "reported"),
        ("{}", keda_values("{memory: null}"), "reported"),
        (keda_values("{memory: 4Gi}"), keda_values("{memory: null}"), "reported"),
        (keda_values("null"), "", "passed"),
        ("{}", keda_values("{memory: 4Gi}"), "passed"),
    ],
)
def test_a_null_in_kustomizes_inline_values_never_reaches_helm(project, file, inline, expected):
    entry = f"name: keda, repo: 'https://kedacore.github.io/charts', version: 2.17.0, valuesInline: {{{inline}}}"
    entry += ", valuesFile: v.yaml" if file != "{}" else ""
    project.write({"kustomization.yaml": f"helmCharts: [{{{entry}}}]", "v.yaml": file})
    assert verdict(project.scan(), ABOVE) == expected


@pytest.mark.parametrize(
    ("own", "overlay", "expected"),
    [
        ("{}", "{}", "reported"),
        ("null", "{}", "undecided"),
        ("{memory: null}", "{}", "undecided"),
        ("{}", "{memory: null}", "passed"),
        ("null", "{memory: 4Gi}", "passed"),
    ],
)
def test_a_null_in_a_wrappers_own_values_depends_on_helms_version(project, own, overlay, expected):
    project.write({"Chart.yaml": KEDA_WRAPPER, "values.yaml": "keda:\n" + block(keda_values(own), 2)})
    project.write({} if overlay == "{}" else {"values-prod.yaml": "keda:\n" + block(keda_values(overlay), 2)})
    assert verdict(project.scan(), ABOVE) == expected
