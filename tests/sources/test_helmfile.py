import pytest
from harness import block, karpenter_values

SMALL, MISSING = "resources/requests-too-small", "resources/requests-missing"
CPU = "controller.resources.requests.cpu"


def helmfile(release, top=""):
    """The release's own lines start at line 5."""
    return f"releases:\n  - name: nodes\n    chart: eks/karpenter\n    version: 1.8.0\n{block(release, 4)}{top}\n"


@pytest.mark.parametrize(
    ("top", "is_judged"),
    [
        ("values: [{pools: {enabled: true}}]", True),
        ("values: [{pools: {enabled: false}}]", False),
        ("environments: {eu: {values: [off.yaml]}}", False),
        ("environments: {eu: {values: [off.yaml]}, us: {values: [{pools: {enabled: true}}]}}", True),
        ("values: [off.yaml]\nenvironments: {eu: {values: [{pools: {enabled: true}}]}}", True),
        ("environments: {eu: {values: [off.yaml, more.yaml.gotmpl]}}", True),
        ("values: [off.yaml]\nbases: [environments.yaml]", True),
    ],
)
def test_a_release_is_judged_unless_its_condition_is_off_everywhere(project, top, is_judged):
    project.write({"helmfile.yaml": helmfile("condition: pools.enabled", top), "off.yaml": "pools: {enabled: false}"})
    assert bool(project.scan().of(MISSING)) is is_judged


@pytest.mark.parametrize(
    ("own", "top", "is_allowed"),
    [
        ("", "", False),
        ("missingFileHandler: Info", "", True),
        ("", "missingFileHandler: Debug", True),
        ("missingFileHandler: Error", "missingFileHandler: Warn", False),
    ],
)
def test_a_values_file_may_be_missing_only_if_the_handler_allows_it(project, own, top, is_allowed):
    project.write({"helmfile.yaml": helmfile(f"values: [sizes.yaml, gone.yaml]\n{own}", top)})
    problem = f"{SMALL} sizes.yaml:4" if is_allowed else "input/broken-reference helmfile.yaml:5"
    assert project.write({"sizes.yaml": karpenter_values("300m")}).scan().problems == [problem]


def test_a_handler_and_values_come_through_an_anchor(project):
    template = "templates:\n  usual: &usual\n    missingFileHandler: Warn\n    values: [sizes.yaml, gone.yaml]\n"
    project.write({"helmfile.yaml": template + helmfile("<<: *usual"), "sizes.yaml": karpenter_values("300m")})
    assert project.scan().problems == [f"{SMALL} sizes.yaml:4"]


@pytest.mark.parametrize(
    ("release", "cpu"),
    [
        (f"setString: [{{name: {CPU}, value: '3'}}]", 3),
        (f"setString: [{{name: {CPU}, value: '3'}}]\nset: [{{name: {CPU}, value: 4}}]", 3),
        (f"set: [{{name: {CPU}, value: null}}]", "unknown"),
        (f"setString: [{{name: {CPU}, file: cores.txt}}]", "unknown"),
    ],
)
def test_set_string_beats_set_and_values(project, release, cpu):
    project.write({"helmfile.yaml": helmfile(f"values: [sizes.yaml]\n{release}"), "sizes.yaml": karpenter_values(2)})
    assert project.facts()["requests.cpu"] == cpu


@pytest.mark.parametrize(
    "path",
    [
        "sites/{{ .Environment.Name }}/karpenter.yaml",
        '"sites/{{ .Values.site }}/karpenter.yaml"',
        'sites/{{ requiredEnv "SITE" }}/karpenter.yaml',
        "sites/{{`{{ .Environment.Name }}`}}/karpenter.yaml",
    ],
)
def test_each_file_that_a_templated_path_names_is_a_layer(project, path):
    project.write(
        {"helmfile.yaml.gotmpl": helmfile(f"values:\n  - all.yaml\n  - {path}"), "all.yaml": karpenter_values(2)}
    )
    project.write({"sites/oslo/karpenter.yaml": "replicas: 3", "sites/lima/karpenter.yaml": karpenter_values("300m")})
    report = project.scan()
    assert (report.problems, report.summary["controllers"]) == ([f"{SMALL} sites/lima/karpenter.yaml:4"], 2)


def test_a_path_is_filled_with_the_releases_own_name(project):
    project.write({"helmfile.yaml.gotmpl": helmfile("values:\n  - sizes/{{`{{ .Release.Name }}`}}.yaml")})
    project.write({"sizes/nodes.yaml": karpenter_values(3), "sizes/other.yaml": karpenter_values(4)})
    assert project.facts()["requests.cpu"] == 3
