import pytest
from harness import block, karpenter_values

SMALL = "resources/requests-too-small"
CHART = "chart: karpenter, targetRevision: 1.8.0"
FROM_PARAMETER = "valuesObject: {controller: {resources: {requests: {cpu: '{{ .cpu }}', memory: 1Gi}}}}"
POOLS = "list: {elements: [{pool: gpu, cpu: 2}, {pool: spot, cpu: 300m}, {cpu: 3}]}"
WRAPPER = "name: nodes\ndependencies: [{name: karpenter, version: 1.8.0, repository: 'oci://a'}]"


def application_set(generator, source=f"source: {{{CHART}, helm: {{{FROM_PARAMETER}}}}}"):
    head = "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {name: fleet}\n"
    return f"{head}spec:\n  generators:\n    - {{{generator}}}\n  template:\n    spec:\n      {source}\n"


def with_value_files(generator, *paths):
    files = ", ".join(f"'$fleet/{path}'" for path in paths)
    sources = (
        f"sources: [{{repoURL: 'https://example.com/fleet', ref: fleet}}, {{{CHART}, helm: {{valueFiles: [{files}]}}}}]"
    )
    return application_set(generator, sources)


def cpus(project):
    return sorted(each["facts"]["requests.cpu"] for each in project.inventory()["controllers"])


@pytest.mark.parametrize(
    ("selector", "kept"),
    [
        ("{}", [0.3, 2, 3]),
        ("{matchLabels: {pool: gpu}}", [2]),
        ("{matchExpressions: [{key: pool, operator: In, values: [gpu, spot]}]}", [0.3, 2]),
        ("{matchExpressions: [{key: pool, operator: NotIn, values: [spot]}]}", [2, 3]),
        ("{matchExpressions: [{key: pool, operator: DoesNotExist}]}", [3]),
    ],
)
def test_a_selector_drops_elements(project, selector, kept):
    assert cpus(project.write({"s.yaml": application_set(f"{POOLS}, selector: {selector}")})) == kept


@pytest.mark.parametrize(
    "generator",
    [
        "matrix: {generators: [{clusters: {}}, {POOLS, selector: {matchLabels: {pool: gpu}}}]}",
        "matrix: {generators: [{list: {elements: [{zone: a}]}}, {POOLS}]}, selector: {matchLabels: {pool: gpu}}",
    ],
)
def test_a_selector_in_or_on_a_matrix(project, generator):
    assert cpus(project.write({"s.yaml": application_set(generator.replace("POOLS", POOLS))})) == [2]


@pytest.mark.parametrize(
    ("helm", "cpu"),
    [
        ("{}", 2),
        ("{releaseName: nodes}", 2),
        ("{parameters: [{name: controller.resources.requests.cpu, value: '{{ .cpu }}00m'}]}", 0.2),
        ("{valuesObject: {replicas: 3}}", None),
    ],
)
def test_a_generators_template_wins_where_it_is_not_empty(project, helm, cpu):
    generator = f"list: {{elements: [{{cpu: 2}}], template: {{spec: {{source: {{chart: '', helm: {helm}}}}}}}}}"
    assert project.write({"s.yaml": application_set(generator)}).facts()["requests.cpu"] == cpu


def test_a_generators_template_does_not_reach_the_next_generator(project):
    own = "template: {spec: {source: {targetRevision: 1.7.1}}}"
    generators = f"list: {{elements: [{{cpu: 2}}], {own}}}}}\n    - {{list: {{elements: [{{cpu: 3}}]}}"
    controllers = project.write({"s.yaml": application_set(generators)}).inventory()["controllers"]
    assert {c["facts"]["version"]: c["facts"]["requests.cpu"] for c in controllers} == {"1.7.1": 2, "1.8.0": 3}


@pytest.mark.parametrize(
    "path",
    [
        "sites/{{name}}/karpenter.yaml",
        "sites/{{ .metadata.labels.site }}/karpenter.yaml",
        'sites/{{ index .metadata.labels "site" }}/karpenter.yaml',
        "sites/{{ .name | lower }}/karpenter.yaml",
    ],
)
def test_each_clusters_file_is_a_layer_over_the_shared_one(project, path):
    project.write({"s.yaml": with_value_files("clusters: {}", "all.yaml", path), "all.yaml": karpenter_values(2)})
    project.write({"sites/oslo/karpenter.yaml": "replicas: 3", "sites/lima/karpenter.yaml": karpenter_values("300m")})
    assert (project.scan().problems, cpus(project)) == ([f"{SMALL} sites/lima/karpenter.yaml:4"], [0.3, 2])


def test_paths_with_the_same_parameter_name_the_same_cluster(project):
    project.write({"s.yaml": with_value_files("clusters: {}", "a/{{name}}/values.yaml", "b/{{name}}/values.yaml")})
    project.write({"a/oslo/values.yaml": karpenter_values("300m"), "b/oslo/values.yaml": karpenter_values(2)})
    project.write({"a/lima/values.yaml": karpenter_values(3), "b/lima/values.yaml": "replicas: 3"})
    assert cpus(project) == [2, 3]


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("{{path}}", "{{path.basename}}"),
        ("{{ .path.path }}", "{{ index .path.segments 1 }}"),
        ("{{path}}", "{{path[1]}}"),
    ],
)
def test_a_git_generator_yields_the_folders_that_are_not_excluded(project, folder, name):
    source = f"source: {{path: '{folder}', helm: {{valueFiles: ['/sizes/{name}.yaml']}}}}"
    for pool, cpu in [("gpu", 2), ("spot", "300m")]:
        project.write({f"pools/{pool}/Chart.yaml": WRAPPER, f"pools/{pool}/values.yaml": "karpenter: {replicas: 3}"})
        project.write({f"sizes/{pool}.yaml": "karpenter:\n" + block(karpenter_values(cpu), 2)})
    project.write({"s.yaml": application_set("git: {directories: [{path: 'pools/*'}]}", source)})
    assert project.scan().problems == [f"{SMALL} sizes/spot.yaml:5"]
    excluding = "git: {directories: [{path: pools/spot, exclude: true}, {path: 'pools/*'}]}"
    report = project.write({"s.yaml": application_set(excluding, source)}).scan("s.yaml")
    assert (report.problems, report.summary["controllers"]) == ([], 1)


@pytest.mark.parametrize("pattern", ["sites/*/site.json", "sites/**/site.json"])
def test_a_git_generator_takes_parameters_from_files(project, pattern):
    project.write({"sites/oslo/site.json": '{"cpu": "2"}', "sites/lima/site.json": '{\n"cpu": "300m"}'})
    project.write({"s.yaml": application_set(f"git: {{files: [{{path: '{pattern}'}}]}}")})
    assert (project.scan().problems, cpus(project)) == ([f"{SMALL} sites/lima/site.json:2"], [0.3, 2])


@pytest.mark.parametrize(("is_optional", "known"), [("true", True), ("false", False)])
def test_an_optional_path_that_no_file_fits_hides_nothing(project, is_optional, known):
    text = with_value_files("clusters: {}", "{{base}}default/values.yaml", "{{base}}clusters/{{name}}/values.yaml")
    project.write({"s.yaml": text.replace("helm: {", f"helm: {{ignoreMissingValueFiles: {is_optional}, ")})
    project.write({"default/values.yaml": karpenter_values(2)})
    assert project.facts(".")["requests.cpu"] == (2 if known else "unknown")


def test_two_stars_in_a_directory_pattern_do_not_reach_deeper(project):
    project.write({"s.yaml": application_set("git: {directories: [{path: 'pools/**'}]}", "source: {path: '{{path}}'}")})
    project.write({"pools/gpu/Chart.yaml": WRAPPER, "pools/gpu/charts/extra/Chart.yaml": "name: extra"})
    assert project.scan("s.yaml").summary["controllers"] == 1
