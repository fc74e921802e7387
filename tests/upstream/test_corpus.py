"""Against upstream's own charts, renders and CRDs, read in place from ../shared."""

import json
import re
import shutil
from collections import Counter
from itertools import count

import pytest
from exports import listed, pod
from harness import MEMORY_SIZES, karpenter, objects_in, shared_cases

from opvitals.learn.comparison import by_name, differences

# Where a corpus folder's name is not its chart's version.
CHARTS = {"prometheus-operator/0.85.0": "kube-prometheus-stack@77.1.1"}
CRD = "CustomResourceDefinition"


def chart_of(shared, case):
    _, product, folder, _ = case.split("/")
    newest = (shared / "parity" / product / "chart.txt").read_text().strip()
    is_own_version = (shared / "corpus" / product / newest.partition("@")[2].lstrip("v")).exists()
    if case.startswith("corpus") and is_own_version:
        return f"{newest.partition('@')[0]}@{folder}"
    return CHARTS.get(f"{product}/{folder}", newest)


@pytest.mark.parametrize("case", shared_cases("parity/*/*/values.yaml") + shared_cases("corpus/*/*/values.yaml"))
def test_values_give_what_their_render_gives(project, shared, case):
    predicted = by_name(project.inventory(shared / case, "--chart", chart_of(shared, case)))
    rendered = by_name(project.inventory((shared / case).with_name("rendered.yaml")))
    # The corpus was rendered without the charts' remote dependencies.
    predicted.pop("kube-state-metrics", None)
    assert predicted
    assert differences(predicted, rendered) == []


def pods_of(rendered):
    """A pod of each workload, whose containers have each restarted a number of times that no other has."""
    restarts = count(1)
    for workload in objects_in(rendered):
        if workload["kind"] in ("Deployment", "StatefulSet", "DaemonSet"):
            made, template = pod(workload["metadata"]["name"]), workload["spec"]["template"]
            made["metadata"] |= {
                "labels": template["metadata"]["labels"],
                "namespace": workload["metadata"].get("namespace"),
            }
            statuses = [
                {"name": each["name"], "restartCount": next(restarts)} for each in template["spec"]["containers"]
            ]
            yield made | {"spec": template["spec"], "status": {"containerStatuses": statuses}}


@pytest.mark.parametrize("case", shared_cases("parity/*/*/values.yaml") + shared_cases("corpus/*/*/values.yaml"))
def test_values_are_matched_to_the_pods_of_their_render(project, shared, case):
    render = (shared / case).with_name("rendered.yaml")
    project.write({"export": listed(*pods_of(render))})
    predicted, rendered = (
        {
            each["name"]: each["facts"].get("observed.restarts")
            for each in project.inventory(*source, "--observed", "export")["controllers"]
        }
        for source in ([shared / case, "--chart", chart_of(shared, case)], [render])
    )
    predicted.pop("kube-state-metrics", None)
    assert predicted == rendered
    assert None not in predicted.values()


@pytest.mark.parametrize("case", shared_cases("corpus/*/*/values.yaml"))
def test_default_values_are_bound_by_their_keys_and_have_no_ignored_key(project, shared, case):
    shutil.copy(shared / case, "values.yaml")
    chart = chart_of(shared, case)
    assert {each["facts"]["chart"] for each in project.inventory()["controllers"]} == {chart.partition("@")[0]}
    assert [f for f in project.scan("--chart", chart).findings if f["rule"].endswith("ignored-key")] == []


@pytest.mark.parametrize("case", shared_cases("corpus/*/*/rendered.yaml"))
def test_default_renders_get_few_findings_and_no_needless_error(project, shared, case):
    report = project.scan(shared / case)
    assert report.code in (0, 1)
    assert {f["rule"] for f in report.findings if f["level"] == "error"} <= {"resources/requests-missing"}
    assert max(Counter(f["subject"] for f in report.findings if f["level"] != "note").values(), default=0) <= 4
    assert not [rule for rule in report.undecided if rule.startswith("crd/")]


@pytest.mark.parametrize("case", shared_cases("corpus/karpenter/*/rendered.yaml"))
def test_karpenter_is_never_told_to_tune_its_lease_or_probes(project, shared, case):
    report = project.scan(shared / case)
    (note,) = report.of("leader-election/") + report.of("probes/")
    assert note["level"] == "note"
    assert "no setting for that" in note["message"]
    assert "--" not in note["cure"]


@pytest.mark.parametrize("case", shared_cases("corpus/awx-operator/*/rendered.yaml"))
def test_the_awx_proxy_gets_nothing(project, shared, case):
    (controller,) = project.inventory(shared / case)["controllers"]
    assert (controller["name"], controller["facts"]["requests.cpu"]) == ("AWX operator", 0.05)


@pytest.mark.parametrize(
    ("crds", "levels"),
    [
        ("karpenter/1.0.0/crds.yaml", ["error"]),
        ("karpenter/1.0.8/crds.yaml", ["error"]),
        ("karpenter/1.0.8/crd-chart-rendered.yaml", ["error"]),
        ("cluster-dump/karpenter-1.0.8-crds.yaml", ["error"]),
        ("karpenter/1.0.9/crds.yaml", ["warning"]),
        ("cluster-dump/karpenter-1.0.9-crds.yaml", ["warning"]),
        ("karpenter/1.1.0/crds.yaml", []),
        ("karpenter/1.1.0/crd-chart-rendered.yaml", []),
        ("cluster-dump/karpenter-1.1.0-crds.yaml", []),
    ],
)
@pytest.mark.parametrize("rendered", [False, True])
def test_karpenter_1_1_with_each_set_of_crds(project, shared, crds, levels, rendered):
    text = (shared / "corpus/karpenter/1.1.0/rendered.yaml").read_text() if rendered else karpenter("1.1.0")
    report = project.write({"k.yaml": text}).scan("k.yaml", shared / "corpus" / crds)
    assert report.levels("crd/") == [("crd/older-than-controller", level) for level in levels]
    assert report.undecided == set()


@pytest.mark.parametrize("product", ["cert-manager", "external-secrets", "keda", "prometheus-operator"])
def test_a_new_controller_with_old_and_with_matching_crds(project, shared, product):
    old, new = (objects_in(path) for path in sorted(shared.glob(f"corpus/{product}/*/rendered.yaml")))
    project.write({"controller.json": json.dumps([each for each in new if each["kind"] == "Deployment"])})
    for objects, rules in ((old, ["crd/older-than-controller"]), (new, [])):
        project.write({"crds.json": json.dumps([each for each in objects if each["kind"] == CRD])})
        report = project.scan("controller.json", "--installed", "crds.json")
        assert [finding["rule"] for finding in report.of("crd/")] == rules
        assert not [rule for rule in report.undecided if rule.startswith("crd/")]


@pytest.mark.parametrize("case", shared_cases("parity/*/starved/values.yaml") + shared_cases("corpus/*/*/values.yaml"))
def test_fix_cures_what_it_can_and_changes_no_other_line(project, shared, case):
    before, chart = (shared / case).read_text(), ("--chart", chart_of(shared, case))
    project.write({"values.yaml": before.encode(), ".opvitals.yaml": MEMORY_SIZES}).run("fix", *chart)
    assert [problem for problem in project.scan(*chart).problems if not problem.startswith("crd/not-installed")] == []
    # Every line is still there, in order; only the value of a setting that a rule reads may differ.
    settings = r"(cpu|memory|enable|containers|resources|Seconds|Threshold|Args|args|[eE]nvs?|(?i:lease|renew|retry|elect)[\w-]*|value)[:=].*?( +#.*)?$"
    remaining = (re.sub(settings, r"\1\2", line) for line in project.read("values.yaml").splitlines())
    assert [line for line in before.splitlines() if re.sub(settings, r"\1\2", line) not in remaining][:1] == []
