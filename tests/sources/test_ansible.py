import pytest
from harness import karpenter_values

CPU, MEMORY = "controller.resources.requests.cpu", "controller.resources.requests.memory"


def tasks(*set_values):
    """The items start at line 6."""
    items = "".join(f"      - {{{item}}}\n" for item in set_values)
    options = "    chart_ref: eks/karpenter\n    chart_version: 1.8.0\n    values_files: [sizes.yaml]\n"
    return {
        "tasks.yaml": f"- kubernetes.core.helm:\n{options}    set_values:\n{items}",
        "sizes.yaml": karpenter_values(2),
    }


@pytest.mark.parametrize(
    ("items", "cpu", "gibibytes"),
    [
        ([f"value: '{CPU}=3,{MEMORY}=4Gi'"], 3, 4),
        ([f"value: 'zones={{a,b}},{CPU}=3'"], 3, 1),
        ([f"value: 'note=a\\,{CPU}=3'"], 2, 1),
        ([f"value: {CPU}=null"], None, 1),
        (["""value_type: json, value: 'controller.resources.requests={"cpu": 3, "memory": "4Gi"}'"""], 3, 4),
        ([f"""value_type: json, value: '{CPU}=3,{MEMORY}="4Gi"'"""], 3, 4),
        ([f"value_type: string, value: {CPU}=3", f"value: {CPU}=4", f"value_type: json, value: {CPU}=5"], 3, 1),
        ([f"value_type: file, value: {CPU}=cores.txt"], "unknown", 1),
        ([f"value: '{CPU}={{{{ cores }}}},{MEMORY}=4Gi'"], "unknown", 4),
    ],
)
def test_set_values_are_read_as_helms_flags(project, items, cpu, gibibytes):
    facts = project.write(tasks(*items)).facts()
    assert (facts["requests.cpu"], facts["requests.memory"]) == (cpu, gibibytes * 2**30)


def test_an_item_that_is_all_template_may_set_anything(project):
    assert project.write(tasks("value: '{{ extra }}'")).facts()["requests.cpu"] == "unknown"


@pytest.mark.parametrize("item", [f"value: {CPU}=300m", f"""value_type: json, value: '{CPU}="300m"'"""])
def test_a_finding_in_set_values_keeps_its_level(project, item):
    (finding,) = project.write(tasks(item)).scan().of("resources/")
    assert (finding["level"], finding["path"], finding["line"]) == ("warning", "tasks.yaml", 6)
    assert finding["cure"].endswith("requests.cpu to 1.")
