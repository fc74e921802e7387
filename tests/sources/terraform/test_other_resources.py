"""Remote modules and manifests, and Terraform that is broken or has nothing to do with Kubernetes."""

import subprocess
import sys

import pytest
import yaml
from harness import ROOT, application, deployment, karpenter_values
from terraforms import TOO_SMALL, release, sized, too_small

from opvitals.knowledge.catalogue import Catalogue

ORDINARY = """\
module "vpc" {
  source = "terraform-aws-modules/vpc/aws"
}
module "karpenter" {
  source = "terraform-aws-modules/eks/aws//modules/karpenter"
}
module "vault" {
  source = "Azure/avm-res-keyvault-vault/azurerm"
}
resource "aws_iam_role" "a" {
  name = var.name
}
"""


def module(source, body="", version=""):
    """`body` starts at line 4."""
    return f'module "a" {{\n  source = "{source}"\n  version = "{version}"\n{body}\n}}\n'


def addons(body, version="~> 1.16"):
    return {"main.tf": module("aws-ia/eks-blueprints-addons/aws", body, version)}


def unseen(project):
    return [each["reason"] for each in project.scan().data["undecided"] if each["rule"] == "input/unseen"]


@pytest.mark.parametrize(
    ("constraint", "chart"),
    [("~> 1.16", "0.37.0"), ("~> 1.15.0", "0.32.1"), ("1.16.3", "0.35.0"), (">= 1.0, < 1.5", "0.27.2"), ("2.0.0", "unknown")],
)  # fmt: skip
def test_an_addon_has_the_default_version_of_the_newest_module_that_is_admitted(project, constraint, chart):
    assert project.write(addons("enable_karpenter = true", constraint)).facts()["version"] == chart


def default_releases():
    listed = yaml.safe_load((ROOT / "policies/terraform-modules.yaml").read_text())["modules"]["eks-blueprints-addons"]
    known = {name: addon for name, addon in listed["addons"].items() if Catalogue().chart(addon["chart"])}
    return [(name, module) for name, addon in known.items() for module in addon["versions"]]


@pytest.mark.parametrize(("addon", "version"), default_releases())
def test_the_catalogue_has_each_default_version_of_its_charts(project, addon, version):
    (entry,) = project.write(addons(f"enable_{addon} = true", version)).scan().data["coverage"]
    assert entry["state"] == "checked", entry["reason"]


def test_an_addon_without_settings_is_reported_where_it_is_turned_on(project):
    assert project.write(addons("enable_karpenter = true")).scan().problems == ["resources/requests-missing main.tf:4"]


@pytest.mark.parametrize("body", ["enable_karpenter = false", "enable_karpenter = true\ncreate_kubernetes_resources = false", "karpenter = {}"])  # fmt: skip
def test_an_addon_that_is_off_deploys_nothing(project, body):
    report = project.write(addons(body)).scan("--strict")
    assert (report.code, report.summary["controllers"]) == (0, 0)


def test_an_addons_settings_out_of_view_hide_absence(project):
    report = project.write(addons("enable_karpenter = true\nkarpenter = var.karpenter")).scan()
    assert (report.problems, report.summary["controllers"]) == ([], 1)


@pytest.mark.parametrize(
    "files",
    [
        addons(f'helm_releases = {{ a = {{ chart = "karpenter", chart_version = "1.8.4", {sized()} }} }}'),
        addons(f'karpenter = {{ chart_version = "1.8.4", {sized()} }}\nenable_karpenter = true'),
        {"main.tf": module("aws-ia/eks-blueprints-addon/aws", f'{sized()}\nchart = "karpenter"')},
        {"main.tf": module("git::https://github.com/cloudposse/terraform-aws-helm-release.git?ref=0.10.1", f'{sized()}\nchart = "karpenter"')},
    ],
)  # fmt: skip
def test_a_known_module_is_judged_as_its_release(project, files):
    assert too_small(project.write(files)) == ["main.tf:4"]


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"main.tf": module("example/eks-cert-manager/aws")}, "may install the chart cert-manager"),
        ({"main.tf": module("git::https://user:secret@example.com/addon.git", 'chart = "shop"')}, "the module example.com/addon.git is"),
        ({"main.tf": module("example/kubernetes-addons/aws")}, "may install a chart"),
        ({"main.tf": 'resource "helm_release" "a" {\n  chart = var.chart\n}\n'}, "its chart is not known: var.chart"),
        ({"main.tf": 'resource "kubectl_manifest" "a" {\n  yaml_body = var.body\n}\n'}, "what it applies is not known"),
        ({"main.tf": 'resource "argocd_application" "a" {\n}\n'}, "argocd_application resource is not read"),
        ({"cdk.tf.json": '{"resource": {"helm_release": {"a": {"chart": "karpenter"}}}}'}, "JSON syntax"),
        ({"keda/terragrunt.hcl": 'terraform {\n  source = "git::https://example.com/modules.git//keda"\n}\n'}, "may install keda"),
    ],
)  # fmt: skip
def test_what_may_deploy_a_controller_is_never_silent(project, files, says):
    (reason,) = unseen(project.write(files))
    assert says in reason
    assert project.scan("--strict").code == 1


@pytest.mark.parametrize(
    ("call", "providers", "is_listed"),
    [
        (module("example/velero/aws"), ["aws"], False),
        (module("example/velero/aws"), ["aws", "helm"], True),
        (module("example/velero/aws"), [], True),
        (module("example/velero/aws", 'chart_version = "8.0.0"'), ["aws"], True),
        (module("example/eks-velero/aws"), ["aws"], True),
        (module("example/velero/kubernetes"), ["aws"], True),
        (module("github.com/example/velero/aws"), ["aws"], True),
    ],
)
def test_a_clouds_module_installs_nothing_without_a_provider_for_a_cluster(project, call, providers, is_listed):
    project.write({"main.tf": call, "providers.tf": "".join(f'provider "{name}" {{\n}}\n' for name in providers)})
    assert len(unseen(project)) == is_listed


@pytest.mark.parametrize(
    ("pod", "is_server_side", "is_listed"),
    [("{ nodeSelector = {} }", "true", False), ("{ nodeSelector = {} }", "false", True), ("var.pod", "true", True)],
)
def test_a_workload_that_is_only_amended_is_no_gap(project, pod, is_server_side, is_listed):
    text = f"""\
        resource "kubectl_manifest" "a" {{
          server_side_apply = {is_server_side}
          yaml_body = yamlencode({{
            apiVersion = "apps/v1"
            kind       = "DaemonSet"
            metadata   = {{ name = "aws-node" }}
            spec       = {{ template = {{ spec = {pod} }} }}
          }})
        }}
        """
    assert len(unseen(project.write({"main.tf": text}))) == is_listed


def test_an_application_in_a_template_leads_to_its_values(project):
    body = 'templatefile("app.yaml", { values = indent(8, yamlencode(yamldecode(file("nodes.yaml")))) })'
    project.write(
        {
            "main.tf": f'resource "kubectl_manifest" "a" {{\n  yaml_body = {body}\n}}\n',
            "app.yaml": application("values: |\n  ${values}"),
            "nodes.yaml": karpenter_values("100m"),
        }
    )
    assert too_small(project) == ["nodes.yaml:4"]
    assert project.scan().summary["controllers"] == 1


@pytest.mark.parametrize(
    "resource",
    [
        'resource "kubernetes_manifest" "a" {\n  manifest = yamldecode(file("a.yaml"))\n}\n',
        'data "kubectl_path_documents" "a" {\n  pattern = "./*.yaml"\n}\nresource "kubectl_manifest" "a" {\n  for_each = data.kubectl_path_documents.a.manifests\n  yaml_body = each.value\n}\n',
    ],
)
def test_a_plain_manifest_is_judged_once(project, resource):
    project.write({"main.tf": resource, "a.yaml": deployment("resources: {requests: {cpu: 1m, memory: 1Gi}}")})
    for arguments in ([], ["main.tf"]):
        report = project.scan(*arguments)
        assert (report.problems, report.summary["controllers"]) == ([f"{TOO_SMALL} a.yaml:13"], 1)


@pytest.mark.parametrize(("image", "problems"), [("public.ecr.aws/karpenter/controller:1.8.4", ["main.tf:13"]), ("shop:1", [])])  # fmt: skip
def test_the_kubernetes_providers_deployment_is_judged(project, image, problems):
    text = f"""\
        resource "kubernetes_deployment_v1" "a" {{
          metadata {{
            name = "a"
          }}
          spec {{
            template {{
              spec {{
                container {{
                  name  = "a"
                  image = "{image}"
                  resources {{
                    requests = {{
                      cpu    = "100m"
                      memory = "1Gi"
                    }}
                  }}
                }}
              }}
            }}
          }}
        }}
        """
    assert too_small(project.write({"main.tf": text})) == problems
    assert unseen(project) == []


def test_ordinary_terraform_is_counted_and_never_parsed(project):
    project.write({"main.tf": ORDINARY, "broken.tf": "resource {{{\n", "terraform.tfvars": 'name = "a"\n'})
    report = project.scan("--strict")
    assert (report.code, report.findings, report.summary["skipped"]) == (0, [], 3)
    program = "import sys; from opvitals.cli.main import main; main(['scan']); sys.exit('tree_sitter' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=False).returncode == 0


def test_a_syntax_error_counts_in_a_file_that_deploys_or_is_named(project):
    project.write({"main.tf": release(sized("local.cpu")), "locals.tf": 'locals {\n  cpu = = "1"\n}\n'})
    assert project.scan().code == 0
    assert TOO_SMALL in project.scan().undecided
    assert project.scan("locals.tf").code == 2
    report = project.write({"main.tf": release("values = = 1")}).scan()
    assert (report.code, report.problems) == (2, ["input/unreadable main.tf:7"])


def doubling(step):
    return "locals {\n" + "".join(f"  v{n} = {step.replace('X', f'local.v{n + 1}')}\n" for n in range(40)) + '  v40 = "x"\n}\n'  # fmt: skip


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("locals {\n  v0 = local.v1\n  v1 = [local.v0]\n}\n", "local.v0 refers to itself"),
        (doubling("[X, X]"), "grows past"),
        (doubling('"${X}${X}"'), "grows past"),
        ("locals {\n  v0 = " + "[" * 3000 + "]" * 3000 + "\n}\n", "nested too deeply"),
        ('locals {\n  v0 = 1\n}\nmodule "a" {\n  source = "./"\n}\n', "in a circle"),
        ('locals {\n  v0 = 1\n}\nresource "helm_release" "b" {\n  count = 1000000000\n}\n', "steps"),
    ],
    ids=["cycle", "lists", "strings", "nesting", "modules", "count"],
)
def test_cycles_and_blow_ups_are_refused(project, text, says):
    report = project.write({"main.tf": release(sized("local.v0")) + text}).scan()
    (finding,) = report.findings
    assert (report.code, finding["rule"]) == (2, "input/unreadable")
    assert says in finding["message"]


def test_no_file_outside_the_repository_is_read(project):
    (project.folder.parent / "outside.yaml").write_text(karpenter_values("100m"))
    report = project.write({"main.tf": release('values = [file("../outside.yaml")]')}).scan()
    assert report.problems == []
    assert "outside the repository" in str(report.data["undecided"])


def test_a_file_that_cannot_be_read_is_skipped_unless_it_is_named(project):
    project.write({"main.tf": ORDINARY})
    (project.folder / "providers.tf").symlink_to("../elsewhere/providers.tf")
    assert (project.scan("--strict").code, project.scan("providers.tf").code) == (0, 2)


def test_an_encrypted_tfvars_file_may_set_any_variable(project):
    main = release(sized("var.cpu")) + 'variable "cpu" {\n  default = "100m"\n}\n'
    report = project.write({"main.tf": main, "terraform.tfvars": b"\0GITCRYPT\0abc"}).scan()
    assert (report.code, TOO_SMALL in report.undecided) == (0, True)
