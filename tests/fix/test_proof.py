"""An edit is kept only if the next scan shows that it did what was meant, and nothing else."""

import subprocess

import pytest
import yaml
from harness import MEMORY_SIZES, application, block, deployment, helm_release, karpenter_values, program

CPU = "controller.resources.requests.cpu"
RESOURCES = "/spec/template/spec/containers/0/resources"
STARVED = deployment("resources: {requests: {cpu: 10m, memory: 1Gi}}")
SHOP = deployment(image="nginx:1.27", name="shop")
ONLY_MEMORY = "values: {controller: {resources: {requests: {memory: 2Gi}}}}\n"


def said(run):
    return " ".join(run.out.split())


def assert_left(project, files, why, *arguments):
    run = project.write(files).run("fix", *arguments)
    assert {name: project.read(name) for name in files} == files
    assert (run.code, "Fixed 0 findings in 0 files" in run.out) == (1, True)
    assert why in said(run)


def application_set(elements, cpu, header=""):
    template = application(f'valuesObject: {{controller: {{resources: {{requests: {{cpu: "{cpu}", memory: 2Gi}}}}}}}}')
    return (
        "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {name: nodes}\nspec:\n"
        f"{block(header, 2)}  generators:\n    - list:\n        elements: {elements}\n  template:\n"
        + block(template.split("\n", 2)[2], 4)
    )


def patched(patch, target="{kind: Deployment}", resources="[a.yaml]"):
    return f"resources: {resources}\npatches:\n  - target: {target}\n    patch: |\n{block(patch, 6)}"


def built_requests(folder="."):
    done = subprocess.run([program("kustomize"), "build", folder], capture_output=True, text=True, check=True)
    pods = {each["metadata"]["name"]: each["spec"]["template"]["spec"] for each in yaml.safe_load_all(done.stdout)}
    return {name: pod["containers"][0].get("resources", {}).get("requests") for name, pod in pods.items()}


TEXT_PLACES = {
    "argo cd parameter": application(
        f"valuesObject: {{controller: {{resources: {{requests: {{memory: 2Gi}}}}}}}}\nparameters:\n  - name: {CPU}\n    value: 250m"
    ),
    "argo cd forced string": application(
        f"valuesObject: {{controller: {{resources: {{requests: {{memory: 2Gi}}}}}}}}\nparameters: [{{name: {CPU}, value: 250m, forceString: true}}]"
    ),
    "list generator": application_set("[{size: 250m}]", "{{size}}"),
    "config map": helm_release(
        ONLY_MEMORY + f"valuesFrom: [{{kind: ConfigMap, name: sizes, valuesKey: cpu, targetPath: {CPU}}}]"
    )
    + "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: sizes}\ndata: {cpu: 250m}\n",
}


@pytest.mark.parametrize("place", TEXT_PLACES)
def test_a_whole_number_stays_a_string_where_only_strings_may_stand(project, place):
    run = project.write({"a.yaml": TEXT_PLACES[place]}).run("fix")
    assert (run.code, project.read("a.yaml")) == (0, TEXT_PLACES[place].replace("250m", '"1"'))


@pytest.mark.parametrize(
    ("elements", "cpu", "header"),
    [
        ('[{size: "250"}, {size: "3000"}]', "{{size}}m", ""),
        ('[{size: "250"}, {size: "3000"}]', "{{ .size }}m", "goTemplate: true"),
        ('[{whole: "0", part: "2"}, {whole: "3", part: "0"}]', "{{whole}}.{{part}}", ""),
    ],
)
def test_a_template_that_clusters_share_is_not_overwritten_for_one_of_them(project, elements, cpu, header):
    assert_left(project, {"a.yaml": application_set(elements, cpu, header)}, "Not edited: ")


def test_only_the_small_element_of_a_generator_is_raised(project):
    text = application_set("[{size: 250m}, {size: 3000m}]", "{{size}}")
    project.write({"a.yaml": text}).run("fix")
    assert project.read("a.yaml") == text.replace("250m", '"1"')


def test_a_shared_layer_is_not_given_a_request_that_lowers_another_release(project):
    releases = [{"name": "a", "values": ["common.yaml"]}, {"name": "b", "values": ["large.yaml", "common.yaml"]}]
    helmfile = {"releases": [each | {"chart": "aws/karpenter", "version": "1.8.0"} for each in releases]}
    common = "controller: {resources: {requests: {memory: 2Gi}}}\n"
    files = {"helmfile.yaml": yaml.safe_dump(helmfile), "common.yaml": common, "large.yaml": karpenter_values(3)}
    assert_left(project, files, "Not edited: the edit would ")


def limited_in_prod(base):
    """prod has a CPU limit of 2, which is also its request while the base has none."""
    limit = f"- {{op: add, path: {RESOURCES}/limits, value: {{cpu: 2}}}}"
    return {
        "base/a.yaml": base,
        "base/kustomization.yaml": "resources: [a.yaml]\n",
        "dev/kustomization.yaml": "resources: [../base]\n",
        "prod/kustomization.yaml": patched(limit, resources="[../base]"),
    }


@pytest.mark.parametrize("arguments", [[], ["base"], ["dev"]])
def test_a_base_is_not_given_a_request_that_lowers_an_overlay_in_view_or_not(project, arguments):
    files = limited_in_prod(deployment("resources: {}"))
    run = project.write(files | {".opvitals.yaml": MEMORY_SIZES}).run("fix", *arguments)
    assert (run.code, "cpu" in project.read("base/a.yaml")) == (1, False)
    assert "Not edited: the edit would " in run.out


def test_a_base_that_both_overlays_need_edited_still_lowers_neither(project):
    files = limited_in_prod(deployment("resources: {requests: {memory: 1Gi}}\nreadinessProbe: {timeoutSeconds: 1}"))
    run = project.write(files).run("fix")
    assert project.read("base/a.yaml") == files["base/a.yaml"].replace("timeoutSeconds: 1", "timeoutSeconds: 5")
    assert "the edit would lower requests.cpu" in said(run)


@pytest.mark.parametrize("path", ["", "/requests", "/requests/cpu"])
def test_a_removal_is_not_given_a_value(project, path):
    files = {"a.yaml": deployment(), "kustomization.yaml": patched(f"- {{op: remove, path: {RESOURCES}{path}}}")}
    assert_left(project, files | {".opvitals.yaml": MEMORY_SIZES}, "Not edited: ")


@pytest.mark.parametrize(
    ("path", "value"), [("/requests/cpu", "10m"), ("/requests", "{cpu: 10m, memory: 1Gi}"), ("", "{requests: {cpu: 10m, memory: 1Gi}}")]
)  # fmt: skip
def test_a_value_that_a_patch_tests_is_left(project, path, value):
    files = {
        "a.yaml": STARVED,
        "kustomization.yaml": patched(f"- {{op: test, path: {RESOURCES}{path}, value: {value}}}"),
    }
    assert_left(project, files, "Not edited: ")


def test_a_replacement_that_follows_a_test_is_raised(project):
    patch = f"- {{op: test, path: {RESOURCES}/requests/cpu, value: 10m}}\n- {{op: replace, path: {RESOURCES}/requests/cpu, value: 30m}}"
    assert project.write({"a.yaml": STARVED, "kustomization.yaml": patched(patch)}).run("fix").code == 0
    assert built_requests() == {"backup-operator": {"cpu": "100m", "memory": "1Gi"}}


SHARED_PATCHES = [
    f"- {{op: replace, path: {RESOURCES}/requests/cpu, value: 10m}}",
    "kind: Deployment\nmetadata: {name: any}\nspec: {template: {spec: {containers: [{name: manager, resources: {requests: {cpu: 10m}}}]}}}",
]


@pytest.mark.parametrize("patch", SHARED_PATCHES, ids=["operations", "strategic"])
@pytest.mark.parametrize("kind", ["Deployment", "StatefulSet", "DaemonSet", "Job"])
def test_a_patch_that_an_ordinary_workload_shares_is_left(project, patch, kind):
    files = {
        "a.yaml": deployment(),
        "b.yaml": SHOP.replace("Deployment", kind),
        "kustomization.yaml": patched(patch, '{name: ".*"}', "[a.yaml, b.yaml]"),
    }
    assert_left(project, files, f"the edit would change {kind} shop too")


def test_a_patch_that_two_starved_controllers_share_is_raised(project):
    other = deployment(image="example.com/dns-operator:2.0.0", name="dns-operator")
    files = {"a.yaml": f"{deployment()}---\n{other}", "kustomization.yaml": patched(SHARED_PATCHES[0])}
    assert project.write(files).run("fix").code == 0
    assert [each["cpu"] for each in built_requests().values()] == ["100m", "100m"]


def test_a_harmful_edit_does_not_hold_back_a_harmless_one_in_the_same_file(project):
    own = "  - target: {name: backup-operator}\n    patch: |\n      - {op: add, path: /spec/template/spec/containers/0/readinessProbe, value: {timeoutSeconds: 1}}\n"
    text = patched(SHARED_PATCHES[0]) + own
    run = project.write({"a.yaml": f"{deployment()}---\n{SHOP}", "kustomization.yaml": text}).run("fix")
    assert project.read("kustomization.yaml") == text.replace("timeoutSeconds: 1", "timeoutSeconds: 5")
    assert "Fixed 1 finding in 1 file; 1 left." in run.out


@pytest.mark.parametrize(
    "resources", ["{requests: {cpu: 1}}", "{requests: {cpu: 1, memory: 16Mi}}", "{requests: {cpu: 1, memory: 64Mi}, limits: {memory: 100Mi}}"]
)  # fmt: skip
def test_memory_is_sized_only_with_a_basis(project, resources):
    assert_left(project, {"a.yaml": deployment(f"resources: {resources}")}, "no size is known for this controller")
    assert project.write({".opvitals.yaml": MEMORY_SIZES}).run("fix").code == 0


@pytest.mark.parametrize(("chart", "version"), [("metallb", "0.15.2"), ("trust-manager", "v0.19.0")])
def test_a_chart_without_a_documented_size_gets_cpu_alone(project, chart, version):
    run = project.write({"a.yaml": helm_release(chart=chart, version=version)}).run("fix")
    assert ("cpu: 100m" in project.read("a.yaml"), "memory" in project.read("a.yaml")) == (True, False)
    assert (run.code, "partly fixed" in run.out, "kubectl top pod" in said(run)) == (1, True, True)


def test_a_floor_in_the_configuration_is_a_basis(project):
    config = {"version": 1, "controllers": [{"match": "backup-operator", "floor": {"memory": "300Mi"}}]}
    assert project.write({"a.yaml": deployment(""), ".opvitals.yaml": config}).run("fix").code == 0
    assert project.facts()["requests.memory"] == 300 * 2**20
