import pytest
from harness import karpenter_values

CHART = "apiVersion: v2\nname: nodes\nversion: 1.0.0\ndependencies: [{name: karpenter, version: 1.8.0, repository: 'oci://public.ecr.aws/karpenter'}]\n"
OTHER = "karpenter: {settings: {clusterName: shop}}\n"


def sized(cpu):
    return f"karpenter: {{controller: {{resources: {{requests: {{cpu: {cpu}, memory: 1Gi}}}}}}}}\n"


def declare(project, *entries):
    return project.write({".opvitals.yaml": {"version": 1, "valuesLayers": list(entries)}})


def requests(project, *arguments):
    return sorted(each["facts"]["requests.cpu"] for each in project.inventory(*arguments)["controllers"])


def resource_problems(project):
    return [each for each in project.scan().problems if each.startswith("resources/")]


@pytest.mark.parametrize("sibling", ["values-large.yaml", "sizes/large.yaml"])
def test_undeclared_layers_are_not_blamed_for_what_a_sibling_sets(project, sibling):
    project.write({"nodes/Chart.yaml": CHART, "nodes/values-aws.yaml": OTHER})
    assert resource_problems(project) == ["resources/requests-missing nodes/values-aws.yaml:1"]
    assert resource_problems(project.write({f"nodes/{sibling}": sized(1)})) == []


def test_the_last_layer_wins_and_missing_ones_are_skipped(project):
    for chart in ("a", "b"):
        project.write({f"charts/{chart}/Chart.yaml": CHART, f"charts/{chart}/values.yaml": OTHER})
        project.write({f"charts/{chart}/values-small.yaml": sized("5m"), f"charts/{chart}/values-own.yaml": ""})
    project.write({"charts/a/values-large.yaml": sized(2)})
    declare(project, {"folders": ["charts/*"], "files": ["values-small.yaml", "values-large.yaml", "values-own.yaml"]})
    assert requests(project) == [0.005, 2]
    assert resource_problems(project) == ["resources/requests-too-small charts/b/values-small.yaml:1"]
    assert requests(project, "charts/a/values-small.yaml") == [2]


def test_a_variable_makes_a_stack_for_each_value(project):
    project.write({"nodes/Chart.yaml": CHART, "nodes/values-first.yaml": sized(1), "nodes/values-eu.yaml": sized(2)})
    project.write({"nodes/values-us.yaml": OTHER, "nodes/values-asia.yaml": OTHER, "sites/us/nodes.yaml": sized(3)})
    files = ["./values-first.yaml", "values-$SITE.yaml", "../sites/${SITE}/nodes.yaml"]
    assert requests(declare(project, {"folders": ["nodes"], "files": files})) == [1, 2, 3]


def test_combinations_that_no_file_is_written_for_make_no_stack(project):
    project.write({"karpenter/first.yaml": karpenter_values("5m")})
    project.write({"karpenter/prod/eu.yaml": karpenter_values(2), "karpenter/dev/us.yaml": karpenter_values(1)})
    assert requests(declare(project, {"files": ["karpenter/first.yaml", "karpenter/$ENV/$REGION.yaml"]})) == [1, 2]


def test_a_wildcard_passes_every_file_in_order_and_entries_add_stacks(project):
    project.write({f"karpenter/{cpu}.yaml": karpenter_values(cpu) for cpu in (1, 2, 3)})
    declare(project, {"files": ["karpenter/*.yaml"]}, {"files": ["karpenter/3.yaml", "karpenter/1.yaml"]})
    assert requests(project) == [1, 3]


def test_a_file_in_no_stack_is_not_blamed_for_what_a_stack_sets(project):
    project.write({"nodes/Chart.yaml": CHART, "nodes/values-large.yaml": sized(1), "nodes/values-aws.yaml": OTHER})
    assert resource_problems(declare(project, {"folders": ["nodes"], "files": ["values-large.yaml"]})) == []


def test_fix_writes_in_the_highest_layer_that_is_not_empty(project):
    project.write({"nodes/Chart.yaml": CHART, "nodes/a.yaml": OTHER, "nodes/b.yaml": OTHER, "nodes/c.yaml": ""})
    declare(project, {"folders": ["nodes"], "files": ["a.yaml", "b.yaml", "c.yaml"]}).run("fix")
    assert (project.read("nodes/a.yaml"), requests(project)) == (OTHER, [1])


@pytest.mark.parametrize(
    ("entry", "error"),
    [
        ({"folders": ["node"], "files": ["values.yaml"]}, ":3: no folder in the repository matches"),
        ({"files": ["values.yaml"]}, ":3: none of `files` exists; they start at the configuration's folder"),
        ({"files": ["../values.yaml"]}, ":3: none of `files` exists"),
        ({"files": ["/nodes/values.yaml"]}, "Give a relative path"),
        ({"files": []}, ":3: valuesLayers[0].files"),
        ({"file": ["values.yaml"]}, "Did you mean files?"),
        ({"files": ["many/$A.yaml", "many/$B.yaml", "many/$C.yaml"]}, "more than 1,000 stacks"),
    ],
)
def test_a_mistake_is_refused_with_its_line(project, entry, error):
    project.write({"nodes/values.yaml": OTHER} | {f"many/{number}.yaml": OTHER for number in range(11)})
    run = declare(project, entry).run("scan")
    assert run.code == 2
    assert error in run.err
