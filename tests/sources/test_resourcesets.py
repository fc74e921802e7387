"""ResourceSets, and the variables of postBuild."""

import pytest
from harness import block, flux_kustomization, helm_release

SMALL = "resources/requests-too-small"


def release(cpu, more=""):
    return helm_release(
        f"values:\n  controller:\n    resources:\n      requests:\n        memory: 1Gi\n        cpu: {cpu}\n{more}"
    )


def resource_set(head, resource="", template=""):
    """`head` is line 5."""
    body = (
        f"  resources:\n    - {block(resource, 6).lstrip()}"
        if resource
        else f"  resourcesTemplate: |\n{block(template, 4)}"
    )
    return f"apiVersion: fluxcd.controlplane.io/v1\nkind: ResourceSet\nmetadata: {{name: node-pools}}\nspec:\n  {head}\n{body}"


def small(report):
    return [f"{each['path']}:{each['line']}" for each in report.of(SMALL)]


@pytest.mark.parametrize("form", ["resource", "template"])
def test_each_input_makes_its_objects_and_fix_edits_the_input(project, form):
    text = release("<< inputs.cpu | quote >>").replace("{name: karpenter}", "\n  name: k-<< inputs.id >>")
    project.write({"rs.yaml": resource_set("inputs: [{id: a, cpu: 1m}, {id: b, cpu: '2'}]", **{form: text})})
    report = project.scan(".")
    assert (report.summary["controllers"], small(report)) == (2, ["rs.yaml:5"])
    project.run("fix", ".")
    assert "cpu: 1m" not in project.read("rs.yaml")
    assert small(project.scan(".")) == []


def test_of_two_objects_with_one_name_the_first_is_kept(project):
    project.write({"rs.yaml": resource_set("inputs: [{cpu: '2'}, {cpu: 1m}]", release("<< inputs.cpu >>"))})
    assert project.facts(".")["requests.cpu"] == 2


def test_permuted_inputs_lie_under_the_name_of_the_set(project):
    head = "inputs: [{cpu: '2'}]\n  inputStrategy: {name: Permute}"
    assert (
        project.write({"rs.yaml": resource_set(head, release("<< inputs.node_pools.cpu >>"))}).facts(".")[
            "requests.cpu"
        ]
        == 2
    )


@pytest.mark.parametrize(
    ("head", "cpu"), [("inputsFrom: [{name: p}]", "<< inputs.cpu >>"), ("inputs: [{n: 1}]", "<< mul inputs.n 2 >>m")]
)
def test_what_cannot_be_filled_is_unknown(project, head, cpu):
    facts = project.write({"rs.yaml": resource_set(head, release(cpu))}).facts(".")
    assert (facts["requests.cpu"], facts["requests.memory"]) == ("unknown", 2**30)


@pytest.mark.parametrize(
    ("head", "cpu"),
    [("inputs: [{env: prod}]", 2), ("inputs: [{env: dev}]", 0.001), ("inputsFrom: [{name: p}]", "unknown")],
)
def test_a_condition_picks_its_branch(project, head, cpu):
    branches = '<<- if eq inputs.env "prod" >>\n          cpu: 2\n          <<- else >>\n          cpu: 1m\n          <<- end >>'
    facts = project.write({"rs.yaml": resource_set(head, template=release("X").replace("cpu: X", branches))}).facts(".")
    assert (facts["requests.cpu"], facts["version"]) == (cpu, "1.8.0")


@pytest.mark.parametrize(("head", "count"), [("inputs: [{use: false}]", 0), ("inputsFrom: [{name: p}]", 1)])
def test_a_condition_around_a_whole_object(project, head, count):
    project.write({"rs.yaml": resource_set(head, template=f"<<- if inputs.use >>\n---\n{release('1m')}<<- end >>\n")})
    assert len(small(project.scan("."))) == count


def test_a_block_that_an_action_writes_is_not_missing(project):
    text = helm_release("values:\n  controller:\n    <<- inputs.more | toYaml | nindent 6 >>")
    project.write({"rs.yaml": resource_set("inputs: [{more: {a: b}}]", template=text)})
    assert project.facts(".")["requests.cpu"] == "unknown"


@pytest.mark.parametrize("template", ["<< inputs.all | toYaml >>", "a: [", "apiVersion: v1\nkind: << inputs.kind >>"])
def test_a_template_that_cannot_be_read_is_undecided(project, template):
    assert project.write({"rs.yaml": resource_set("inputsFrom: [{name: p}]", template=template)}).scan(
        "."
    ).undecided == {"input/unseen"}


def test_a_kustomization_of_a_set_is_followed(project):
    inner = flux_kustomization(
        "nodes", "./apps/<< inputs.app >>", "postBuild:\n  substitute:\n    CPU: << inputs.cpu >>"
    )
    project.write(
        {"rs.yaml": resource_set("inputs: [{app: nodes, cpu: 1m}]", inner), "apps/nodes/hr.yaml": release("${CPU}")}
    )
    assert small(project.scan(".")) == ["rs.yaml:5"]


def test_variables_are_filled_into_a_path_and_a_block_of_values(project):
    project.write(
        {
            "ks.yaml": flux_kustomization("top", "./top", "postBuild: {substitute: {ENV: prod}}"),
            "top/ks.yaml": flux_kustomization("apps", "./apps/${ENV}", "postBuild: {substitute: {CPU: 1m}}"),
            "apps/prod/hr.yaml": helm_release("valuesFrom: [{kind: ConfigMap, name: v}]"),
            "apps/prod/cm.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: v}\ndata:\n  values.yaml: |\n    controller:\n      resources:\n        requests:\n          cpu: ${CPU}\n          memory: 1Gi\n",
        }
    )
    assert small(project.scan(".")) == ["top/ks.yaml:7"]


@pytest.mark.parametrize(("key", "cpu"), [("TOKEN", 2), ("CPU", "unknown")])
def test_a_secret_in_view_hides_only_its_own_variables(project, key, cpu):
    project.write(
        {
            "ks.yaml": flux_kustomization(
                "apps", "./apps", "postBuild: {substituteFrom: [{kind: ConfigMap, name: v}, {kind: Secret, name: v}]}"
            ),
            "cm.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: v}, data: {CPU: '2'}}",
            "secret.yaml": f"{{apiVersion: v1, kind: Secret, metadata: {{name: v}}, stringData: {{{key}: 1m}}}}",
            "apps/hr.yaml": release("${CPU}"),
        }
    )
    assert project.facts(".")["requests.cpu"] == cpu
