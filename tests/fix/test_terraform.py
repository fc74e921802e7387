"""`fix` in Terraform files, tfvars files and templates."""

import subprocess

import pytest
from harness import karpenter_values, program
from terraforms import heredoc, release, sized

ADDONS = 'module "a" {{\n  source = "aws-ia/eks-blueprints-addons/aws"\n\n  enable_karpenter = true\n{}}}\n'.format
TEMPLATE = release('values = [templatefile("values.tftpl", { on = var.on })]')
CASES = {
    "heredoc": {"main.tf": release(heredoc(karpenter_values("100m")))},
    "heredoc without requests": {"main.tf": release(heredoc("settings:\n  clusterName: ${var.name}"))},
    "heredoc with an empty key": {"main.tf": release(heredoc("controller:\n  resources: {}"))},
    "template that ends in a condition": {"main.tf": TEMPLATE, "values.tftpl": "replicas: 2\n%{ if on ~}\nlogLevel: debug\n%{ endif ~}\n"},
    "tfvars": {"main.tf": release(sized("var.cpu")), "terraform.tfvars": 'cpu  = "100m" # one\nname = "a"    # two\n'},
    "number": {"main.tf": release(sized("0.1"))},
    "set": {"main.tf": release('set {\n  name  = "controller.resources.requests.cpu"\n  value = "100m"\n}')},
    "no values": {"main.tf": release()},
    "object on one line": {"main.tf": release("values = [yamlencode({ replicas = 2 })]")},
    "empty object": {"main.tf": release("values = [yamlencode({ controller = {} })]")},
    "longer key": {"main.tf": release("values = [yamlencode({ controller = { resources = { requests = local.r } } })]"), "x.tf": 'locals {\n  r = {\n    cpu = "1" # enough\n  }\n}\n'},
    "add-on": {"main.tf": ADDONS("")},
    "two add-ons": {"main.tf": ADDONS("\n  enable_aws_load_balancer_controller = true\n")},
    "add-on with settings": {"main.tf": ADDONS('  karpenter = {\n    chart_version = "1.8.4"\n  }\n')},
    "Windows": {"main.tf": release(heredoc("replicas: 2")).replace("\n", "\r\n").encode()},
}  # fmt: skip


@pytest.mark.parametrize("files", CASES.values(), ids=CASES)
def test_fix_cures_it_and_keeps_the_format(project, files):
    check = [program("tofu"), "fmt", "-check", "-diff"]
    project.write(files)
    assert project.scan().of("resources/")
    assert subprocess.run(check, capture_output=True, check=False).returncode == 0
    project.run("fix")
    report = project.scan()
    assert (report.of("resources/"), report.of("input/")) == ([], [])
    assert not any(rule.startswith("resources/") for rule in report.undecided)
    formatted = subprocess.run(check, capture_output=True, text=True, check=False)
    assert formatted.returncode == 0, formatted.stdout


def test_only_the_literal_changes(project):
    text = release(heredoc(karpenter_values("${var.cpu}"))) + 'variable "cpu" {\n  default = "100m" # why\n}\n'
    assert project.write({"main.tf": text}).run("fix").code == 0
    assert project.read("main.tf") == text.replace("100m", "1")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (release(sized('"${local.n}m"')) + "locals {\n  n = 100\n}\n", "fix edits only literals"),
        (release(sized("1 / 10")), "fix edits only literals"),
        (release(sized("local.cpu")) + 'locals {\n  cpu = "100m"\n}\nresource "aws_ecs_task_definition" "a" {\n  cpu = local.cpu\n}\n', "aws_ecs_task_definition.a may use cpu too"),
        (release("values = [yamlencode(var.v)]") + 'variable "v" {\n  type = map(string)\n  default = { a = "b" }\n}\n', "has a type"),
        (release('values = [yamlencode(true ? { a = "b" } : {})]'), "must keep one type"),
        (release("values = []"), "values are not written out"),
    ],
)  # fmt: skip
def test_what_is_not_safe_is_left_with_the_reason(project, text, says):
    run = project.write({"main.tf": text}).run("fix")
    assert says in " ".join(run.out.split())
    assert project.read("main.tf") == text
