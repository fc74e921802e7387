"""What a release wrote or read keeps working. Each folder beside this file is frozen: never edit one, add another."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml
from harness import ROOT, karpenter_values

import opvitals

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/names.json"))
# Sentences for people may be reworded, and counts of checks may be corrected.
FREE = {"message", "cure", "description", "reason", "remarks", "passed", "undecided", "unknown"}
FREE |= {"text", "markdown", "toolExecutionNotifications", "ruleIndex", "semanticVersion"}
# It follows the evidence for a rule's findings.
FREE |= {"precision"}


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, project):
    shutil.copytree(request.param / "repository", project.folder, dirs_exist_ok=True)
    return request.param


def keeps(new, old, key=""):
    """Whether `new` has everything that `old` has. It may have more keys and items."""
    if key in FREE:
        return type(new) is type(old)
    if isinstance(old, dict):
        return all(name in new and keeps(new[name], value, name) for name, value in old.items())
    if isinstance(old, list):
        return all(any(keeps(item, wanted) for item in new) for wanted in old)
    return new == old


def frozen(release, name):
    return (release / "reports" / f"{name}.out").read_text(encoding="utf-8")


def corrected(report):
    """The first release said of a kustomization that it is not about Kubernetes, and counted it as skipped."""
    if isinstance(report, dict) and "skipped" in report:
        for wrong in [each for each in report["skipped"] if each["path"].endswith("kustomization.yaml")]:
            report["skipped"].remove(wrong)
            report["summary"]["skipped"] -= 1
            report["summary"]["files"] += 1
    return report


@pytest.mark.parametrize("form", ["json", "sarif", "gitlab"])
def test_reports_keep_their_fields_and_fingerprints(project, release, form):
    run = project.run("scan", "--pedantic", "--format", form)
    assert run.code == 1, run.err
    assert keeps(json.loads(run.out), corrected(json.loads(frozen(release, form))))


def test_only_levels_differ_without_pedantic(project, release):
    old = json.loads(frozen(release, "json"))["findings"]
    report = project.scan()
    assert report.code == 1
    assert keeps(report.findings, [{key: value for key, value in each.items() if key != "level"} for each in old])
    levels = {each["fingerprint"]: each["level"] for each in report.findings}
    changes = {(each["level"], levels[each["fingerprint"]]) for each in old}
    assert {(was, now) for was, now in changes if was != now} == {("warning", "note")}


def test_undecided_checks_keep_their_fields(project, release):
    assert keeps(project.scan().data["undecided"], json.loads(frozen(release, "json"))["undecided"])


def test_workflow_commands_keep_their_form(project, release):
    def commands(text):
        return re.findall(r"^::\w+ .*?::", text, re.M)

    assert (
        commands(project.run("scan", "--pedantic", "--format", "github").out)
        == commands(frozen(release, "github"))
        != []
    )


def test_the_inventory_keeps_its_fields_and_facts(project, release):
    old = json.loads(frozen(release, "inventory"))
    # A fact that was unknown may have become known.
    for controller in old["controllers"]:
        controller["facts"] = {
            name: value for name, value in controller["facts"].items() if name not in controller["unknown"]
        }
        controller["unknown"] = {}
    assert keeps(project.inventory(), old)


@pytest.mark.parametrize("flags", [(), ("--pedantic",)])
def test_a_baseline_still_accepts_everything_and_is_written_back_unchanged(project, release, flags):
    project.write({".opvitals-baseline.yaml": frozen(release, "baseline")})
    assert project.scan(*flags).findings == []
    assert project.run("baseline", *flags).code == 0
    assert project.read(".opvitals-baseline.yaml") == frozen(release, "baseline")


def test_flags_rule_ids_parameters_and_fact_names_remain(project, release):
    names = json.loads((release / "names.json").read_text())
    for command, flags in names["flags"].items():
        assert set(flags) <= set(re.findall(r"--?[a-z][\w-]*", project.run(command, "--help").out))
    for rule, parameters in names["parameters"].items():
        page = project.run("explain", rule)
        assert (page.code, [name for name in parameters if f"{name}: " not in page.out]) == (0, [])
    for subject, facts in names["facts"].items():
        rule = {"title": "t", "severity": "note", "subject": subject, "message": "m", "help": "h"}
        project.write({f"all/rules/all/{subject}.yaml": rule | {"when": f"[{', '.join(facts)}]"}})
    run = project.run("scan", "prod", "--policies", "all")
    assert (run.code, run.err) == (1, "")


def test_hook_ids_and_the_python_name_remain():
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert {"opvitals", "opvitals-repo"} <= {hook["id"] for hook in hooks}
    assert re.fullmatch(r"\d+\.\d+\.\d+", opvitals.__version__)


TERRAFORM = """
resource "helm_release" "nodes" {
  name    = "nodes"
  chart   = "oci://public.ecr.aws/karpenter/karpenter"
  version = "1.8.4"
  values  = [file("karpenter-values.yaml")]
}
"""
CHART = {"version": "1.8.4", "releaseName": "nodes", "repo": "oci://public.ecr.aws/karpenter"}
GENERATOR = {"apiVersion": "builtin", "kind": "HelmChartInflationGenerator", "metadata": {"name": "nodes"}}
NEWER_FORMS = {
    "Terraform": {"main.tf": TERRAFORM},
    "Fleet": {"fleet.yaml": {"helm": CHART | {"chart": "karpenter", "valuesFiles": ["karpenter-values.yaml"]}}},
    "generator": {
        "kustomization.yaml": {"generators": ["g.yaml"]},
        "g.yaml": GENERATOR | CHART | {"name": "karpenter", "valuesFile": "karpenter-values.yaml"},
    },
}


@pytest.mark.parametrize("form", NEWER_FORMS)
def test_a_values_file_keeps_its_fingerprints_when_its_release_comes_into_view(project, form):
    """The first release read none of these forms, and judged the file by itself."""
    (alone,) = project.write({"karpenter-values.yaml": karpenter_values("50m")}).scan().of("resources/")
    (deployed,) = project.write(NEWER_FORMS[form]).scan().of("resources/")
    assert (deployed["subject"], deployed["fingerprint"]) == ("Karpenter 1.8.4", alone["fingerprint"])


BALANCER_VALUES = "resources: {requests: {cpu: 10m, memory: 200Mi}}\nclusterName: shop\nvpcId: x\n"
TEMPLATED_APPLICATION = {
    "app.yaml": """\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: balancer}
spec:
  destination: {name: shop}
  source:
    repoURL: https://aws.github.io/eks-charts
    chart: aws-load-balancer-controller
    targetRevision: 1.8.1
    helm:
      values: |
        ${values}
""",
    "values.yaml": BALANCER_VALUES,
    "main.tf": """
resource "kubectl_manifest" "balancer" {
  yaml_body = templatefile("app.yaml", { values = indent(8, file("values.yaml")) })
}
""",
}


def test_an_application_and_its_values_keep_their_fingerprints_when_terraform_joins_them(project):
    """The first release judged each file by itself, and gave these."""
    findings = project.write(TEMPLATED_APPLICATION).scan().findings
    assert {each["path"]: each["fingerprint"] for each in findings} == {
        "app.yaml": "3f8b273654ddbebca7e3ed8179ec8090",
        "values.yaml": "234b41f39bcef60b4dadf639d3fd2f83",
    }


def test_the_first_releases_baseline_accepts_such_an_application(project):
    entry = {"rule": "leader-election/timings-fixed", "path": "app.yaml", "level": "note"}
    entry |= {"subject": "AWS Load Balancer Controller in values balancer", "values": {"election.enabled": True}}
    project.write(TEMPLATED_APPLICATION | {".opvitals-baseline.yaml": {"version": 1, "findings": [entry]}})
    assert [each["path"] for each in project.scan().findings] == ["values.yaml"]


@pytest.mark.parametrize("reference", ["sizes.yaml.gotmpl", "size*.yaml.gotmpl"])
def test_each_file_of_a_helmfile_release_keeps_its_fingerprints(project, reference):
    """The first release followed probes.yaml, judged the template by itself, and gave these."""
    release = {"name": "balancer", "chart": "eks/aws-load-balancer-controller", "version": "1.8.1"}
    files = {"sizes.yaml.gotmpl": BALANCER_VALUES, "probes.yaml": "livenessProbe: {timeoutSeconds: 1}"}
    files["helmfile.yaml"] = {"releases": [release | {"values": [reference, "probes.yaml"]}]}
    assert {each["fingerprint"] for each in project.write(files).scan().findings} >= {
        "e2205ae82d2027e86ba80ccfc08cd109",
        "f7b5e85cb559e1f92e49e7e6c205ad9a",
        "26e8d0616a16899670cc954511556b24",
    }
