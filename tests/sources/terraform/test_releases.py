"""helm_release, and the expressions and modules that feed it."""

import pytest
from harness import karpenter_values
from terraforms import TOO_SMALL, heredoc, release, sized, too_small

MISSING = "resources/requests-missing"


def test_a_finding_has_the_line_and_column_of_the_heredoc(project):
    project.write({"main.tf": "# Größe\n" + release(heredoc(karpenter_values("100m")))})
    (finding,) = project.scan().of(TOO_SMALL)
    assert (finding["line"], finding["column"]) == (12, 11)


@pytest.mark.parametrize(
    ("files", "where"),
    [
        ({"x.tf": 'variable "cpu" {\n  default = "100m"\n}\n'}, "x.tf:2"),
        ({"x.tf": 'variable "cpu" { default = "2" }\n', "terraform.tfvars": '#\ncpu = "100m"\n'}, "terraform.tfvars:2"),
        ({"x.tf": 'variable "cpu" {}\n', "terraform.tfvars": 'cpu = "2"\n', "a.auto.tfvars.json": '{\n"cpu": "100m"}'}, "a.auto.tfvars.json:2"),
        ({"x.tf": 'variable "cpu" {}\n', "envs/prod.tfvars": 'cpu = "2"\n', "envs/test.tfvars": 'cpu = "100m"\n'}, "envs/test.tfvars:1"),
        ({"x.tf": 'variable "cpu" { default = "2" }\n', "override.tf": 'variable "cpu" {\n  default = "100m"\n}\n'}, "override.tf:2"),
        ({"x.tf": 'variable "cpu" { default = "2" }\n', "x.tofu": 'variable "cpu" { default = "100m" }\n'}, "x.tofu:1"),
    ],
)  # fmt: skip
def test_a_variable_is_reported_where_it_gets_its_value(project, files, where):
    project.write({"main.tf": release(heredoc(karpenter_values("${var.cpu}"))), **files})
    assert too_small(project) == [where]


def test_a_variable_without_a_value_hides_only_its_own_key(project):
    values = "settings:\n  clusterName: ${var.name}-eks\n" + karpenter_values("${var.cpu}")
    project.write({"main.tf": release(heredoc(values)) + 'variable "cpu" {}\n'})
    facts = project.facts()
    assert (facts["requests.cpu"], facts["requests.memory"]) == ("unknown", 2**30)


@pytest.mark.parametrize(
    "body",
    [
        "values = var.values",
        "values = [var.values]",
        "values = [yamlencode({ controller = var.controller })]",
        "values = [yamlencode(merge(var.more, { replicas = 2 }))]",
        'values = [file("absent.yaml")]',
        "set = var.set",
        'set = [{ name = "controller.${var.key}", value = "1" }]',
        'dynamic "set" {\n for_each = var.set\n content {\n name = set.key\n value = set.value\n }\n }',
        heredoc("replicas: 2\n${var.more}"),
        heredoc("controller:\n  env: []\n  ${indent(2, var.more)}"),
        heredoc("%{ if var.big ~}\n" + karpenter_values(4) + "%{ endif ~}"),
        "reuse_values = true",
    ],
)
def test_what_is_out_of_view_hides_absence(project, body):
    report = project.write({"main.tf": release(body)}).scan()
    assert report.of("resources/") == []
    assert MISSING in report.undecided


@pytest.mark.parametrize(
    "body",
    [
        "",
        'values = [var.metrics ? yamlencode({ serviceMonitor = { enabled = true } }) : ""]',
        'values = concat([""], var.metrics ? [yamlencode({ logLevel = "debug" })] : [])',
        'set = [{ name = "podLabels.${var.key}", value = "1" }]',
        'dynamic "set" {\n for_each = var.debug ? [1] : []\n content {\n name = "logLevel"\n value = "debug"\n }\n }',
        heredoc("settings:\n  clusterName: a\n  ${indent(2, var.more)}\nreplicas: 2"),
    ],
)
def test_what_cannot_reach_the_requests_does_not_hide_them(project, body):
    (finding,) = project.write({"main.tf": release(body)}).scan().of(MISSING)
    assert finding["level"] == "error"
    assert "Fargate" in finding["message"]


def test_set_wins_over_values_and_set_sensitive_over_set(project):
    entry = '{} {{\n  name = "controller.resources.requests.cpu"\n  value = "{}"\n}}\n'.format
    body = entry("set_sensitive", 3) + entry("set", 2) + 'values = [file("karpenter-values.yaml")]'
    project.write({"main.tf": release(body), "karpenter-values.yaml": karpenter_values("100m")})
    assert project.facts()["requests.cpu"] == 3


def test_a_values_file_is_judged_with_the_releases_version(project):
    files = {"main.tf": release("values = [data.local_file.v.content]", version="1.1.0"), "karpenter-values.yaml": karpenter_values(1)}  # fmt: skip
    files["data.tf"] = 'data "local_file" "v" {\n  filename = "${path.module}/karpenter-values.yaml"\n}\n'
    assert project.write(files).facts()["version"] == "1.1.0"


@pytest.mark.parametrize("name", ["values.yaml.tftpl", "values.tpl", "karpenter-values.yaml"])
def test_a_template_is_judged_as_it_is_filled_in(project, name):
    template = '%{ for key in keys ~}\n${key}: "${upper("x")}"\n%{ endfor ~}\n' + karpenter_values("100m")
    project.write({"main.tf": release(f'values = [templatefile("{name}", {{ keys = ["a", "b"] }})]'), name: template})
    report = project.scan()
    assert report.problems == [f"{TOO_SMALL} {name}:7"]
    assert report.undecided == set()
    assert project.scan("--context", ".", name).problems == report.problems


def test_the_hook_says_nothing_of_a_template_that_terraform_does_not_use(project):
    project.write({"main.tf": release(sized('"1"')), "init.sh.tpl": "echo: ${a}: b\n# opvitals: ignore[probes]\n"})
    report = project.scan("--context", ".", "--strict", "init.sh.tpl")
    assert (report.code, report.findings) == (0, [])


def test_each_workspace_is_an_installation(project):
    sizes = 'locals {\n  sizes = {\n    a = "100m"\n    b = "1"\n    c = "200m"\n  }\n  name = trimprefix(terraform.workspace, "x-")\n}\n'
    project.write({"main.tf": release(sized("local.sizes[local.name]")), "locals.tf": sizes})
    assert too_small(project) == ["locals.tf:3", "locals.tf:5"]


def test_a_condition_on_the_workspace_is_judged_both_ways(project):
    project.write({"main.tf": release(sized('terraform.workspace == "prod" ? "1" : "100m"'))})
    assert too_small(project) == ["main.tf:7"]
    assert project.scan().summary["controllers"] == 2


def test_a_path_with_the_workspace_in_it_is_each_file_that_fits(project):
    files = {"values/prod.yaml": karpenter_values(1), "values/test.yaml": karpenter_values("100m")}
    project.write({"main.tf": release('values = [file("values/${terraform.workspace}.yaml")]'), **files})
    assert too_small(project) == ["values/test.yaml:4"]


@pytest.mark.parametrize("repetition", ["count = 3", 'for_each = toset(["a", "b"])', "count = var.unknown"])
def test_identical_instances_are_one_controller(project, repetition):
    report = project.write({"main.tf": release(f"{sized()}\n{repetition}")}).scan()
    assert (report.problems, report.summary["controllers"]) == ([f"{TOO_SMALL} main.tf:7"], 1)


def test_each_entry_of_for_each_is_judged(project):
    project.write({"main.tf": release(sized("each.value") + '\nfor_each = {\n a = "1"\n b = "100m"\n}')})
    assert too_small(project) == ["main.tf:10"]


@pytest.mark.parametrize("files", [{"x.tf": "locals {\n  on = false\n}\n"}, {"x.tf": 'locals {\n  on = var.on\n}\nvariable "on" {}\n', "terraform.tfvars": "on = false\n"}])  # fmt: skip
def test_a_count_of_zero_deploys_nothing(project, files):
    report = project.write({"main.tf": release("count = local.on ? 1 : 0"), **files}).scan("--strict")
    assert (report.code, report.findings, report.summary["controllers"]) == (0, [], 0)


MODULE = release(sized("var.cpu")) + 'variable "cpu" {\n  default = "100m"\n}\n'


def test_a_module_is_judged_as_its_callers_leave_it(project):
    call = 'module "{}" {{\n  source = "../modules/nodes"\n  cpu    = "{}"\n}}\n'.format
    project.write({"modules/nodes/main.tf": MODULE, "a/main.tf": call("a", 1), "b/main.tf": call("b", "200m")})
    assert too_small(project) == ["b/main.tf:3"]
    assert too_small(project, "a") == []


def test_a_module_that_only_a_comment_calls_is_judged_with_its_defaults(project):
    project.write({"nodes/main.tf": MODULE, "main.tf": '# module "a" {\n#   source = "./nodes"\n# }\n'})
    assert too_small(project) == ["nodes/main.tf:10"]


def test_a_modules_output_is_followed(project):
    files = {
        "sizes/main.tf": 'output "cpu" {\n  value = "100m"\n}\n',
        "x.tf": 'module "s" {\n  source = "./sizes"\n}\n',
    }
    project.write({"main.tf": release(sized("module.s.cpu")), **files})
    assert too_small(project) == ["sizes/main.tf:2"]


def test_an_empty_default_hides_absence_only_where_a_caller_is_expected(project):
    project.write({"main.tf": release("values = var.values") + 'variable "values" {\n  default = []\n}\n'})
    assert MISSING in project.scan().undecided
    assert project.write({"providers.tf": 'provider "helm" {\n}\n'}).scan().of(MISSING)


def test_what_a_reusable_module_writes_is_judged_beneath_an_empty_default(project):
    body = sized().replace("values = [", "values = concat([") + ", var.more)"
    project.write({"main.tf": release(body) + 'variable "more" {\n  default = []\n}\n'})
    assert too_small(project) == ["main.tf:7"]


def test_a_terragrunt_unit_gives_a_module_its_inputs(project):
    unit = 'terraform {{\n  source = "{}"\n}}\nlocals {{\n  cpu = "{}"\n}}\ninputs = {{\n  cpu = local.cpu\n}}\n'.format
    project.write(
        {
            "modules/nodes/main.tf": MODULE,
            "live/prod/nodes/terragrunt.hcl": unit("../../../modules//nodes", 1),
            "live/test/nodes/terragrunt.hcl": unit("${get_repo_root()}/modules/nodes", "200m"),
        }
    )
    assert too_small(project) == ["live/test/nodes/terragrunt.hcl:5"]


def test_a_chart_on_disk_leads_to_its_dependencies(project):
    chart = "apiVersion: v2\nname: nodes\nversion: 1.0.0\ndependencies:\n  - {name: karpenter, version: 1.8.4, repository: oci://public.ecr.aws/karpenter}\n"
    main = 'resource "helm_release" "a" {\n  chart = "${path.module}/nodes"\n  set = [{ name = "karpenter.controller.resources.requests.cpu", value = "100m" }, { name = "karpenter.controller.resources.requests.memory", value = "1Gi" }]\n}\n'
    project.write({"main.tf": main, "nodes/Chart.yaml": chart})
    assert too_small(project) == ["main.tf:3"]


def test_old_crds_are_reported_at_their_charts_version(project):
    project.write({"main.tf": release(sized('"1"'), version="1.1.0"), "crds.tf": release(chart="karpenter-crd", version="1.0.6")})  # fmt: skip
    assert project.scan().problems == ["crd/older-than-controller crds.tf:5"]


def test_a_manifest_out_of_view_may_be_the_crds(project):
    project.write({"main.tf": release(sized('"1"') + "\nskip_crds = true")})
    assert project.scan().problems == ["crd/not-installed main.tf:8"]
    project.write({"crds.tf": 'resource "kubectl_manifest" "crds" {\n  yaml_body = data.http.crds.response_body\n}\n'})
    assert project.scan().problems == []
    assert "crd/not-installed" in project.scan().undecided


@pytest.mark.parametrize(
    "text",
    [
        release(sized() + " # opvitals: ignore[resources]"),
        release("// opvitals: ignore[resources] measured\n" + sized()),
        release(heredoc(karpenter_values("100m # opvitals: ignore[resources]"))),
        "# opvitals: ignore[resources]\n" + release(f"values = [<<EOT\n{karpenter_values('100m')}EOT\n]"),
    ],
)
def test_a_comment_accepts_a_finding(project, text):
    report = project.write({"main.tf": text}).scan()
    assert (report.problems, report.of("input/"), report.summary["suppressed"]) == ([], [], 1)


def test_what_is_switched_off_by_default_is_undeployed_and_gets_notes(project):
    project.write({"main.tf": release("count = var.on ? 1 : 0") + 'variable "on" {\n  default = false\n}\n'})
    report = project.scan("--strict")
    assert (report.code, report.levels(MISSING)) == (0, [(MISSING, "note")])
    assert [(each["name"], each["state"]) for each in report.data["coverage"]] == [("karpenter", "undeployed")]
    assert project.write({"terraform.tfvars": "on = true\n"}).scan().levels(MISSING) == [(MISSING, "error")]


def test_the_coverage_names_each_workspace(project):
    project.write({"main.tf": release(sized('{ prod = "2", test = "1" }[terraform.workspace]'))})
    assert [(each["cluster"], each["state"]) for each in project.scan().data["coverage"]] == [("prod", "checked"), ("test", "checked")]  # fmt: skip


def test_the_template_providers_data_source_is_filled_in(project):
    data = 'data "template_file" "a" {\n  template = file("a.tpl")\n  vars = {\n    cpu = "100m"\n  }\n}\n'
    files = {"main.tf": release("values = [data.template_file.a.rendered]"), "data.tf": data}
    assert too_small(project.write({**files, "a.tpl": karpenter_values("${cpu}")})) == ["data.tf:4"]


def test_a_list_of_releases_that_terraform_reads_is_no_helmfile(project):
    listing = "releases:\n  - {name: karpenter, chart: karpenter, version: 1.8.4}\n"
    main = release(sized(), version="${yamldecode(file(local.file)).releases[0].version}")
    report = project.write({"main.tf": main + 'locals {\n  file = "charts.yaml"\n}\n', "charts.yaml": listing}).scan()
    assert (report.problems, report.summary["controllers"]) == ([f"{TOO_SMALL} main.tf:7"], 1)


def test_a_values_file_that_is_changed_out_of_view_is_not_judged_by_itself(project):
    main = release('values = [replace(file("karpenter-values.yaml"), var.old, var.new)]')
    report = project.write({"main.tf": main, "karpenter-values.yaml": "replicas: 2\n"}).scan()
    assert (report.problems, report.summary["controllers"]) == ([], 1)
