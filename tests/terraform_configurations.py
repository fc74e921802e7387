"""Random root modules that install Karpenter: with helm_release for us, and with terraform_data for OpenTofu."""

import json

WORKSPACES = ("staging", "production")
VAR_FILES = ("east", "west")
# From the lowest precedence to the highest.
_TFVARS = ("terraform.tfvars", "terraform.tfvars.json", "a.auto.tfvars", "b.auto.tfvars.json", "c.auto.tfvars")
_VARIABLES = {
    "cpu": ("string", ["100m", "750m", 2, 0.5]),
    "megabytes": ("number", [128, "512", 2048]),
    "enabled": ("bool", [True, "true", False]),
    "teams": ("set(string)", [["red"], ["blue", "red", "blue"], []]),
    "sizing": (
        'object({ cpu = optional(string, "300m"), limits = optional(object({ memory = optional(string, "3Gi") }), {}) })',
        [{}, {"cpu": 1}, {"cpu": None, "limits": {"memory": "5Gi"}}],
    ),
    "extra": ("map(string)", [{}, {"replicas": 3}, {"controller.resources.limits.cpu": 4, "replicas": 1}]),
}
_CPUS = ['"250m"', "1", "var.cpu", "var.sizing.cpu", "local.cpu", 'var.enabled ? 3 : "400m"', "module.sizes.cpu"]
_MEMORIES = ['"1Gi"', '"${var.megabytes}Mi"', 'format("%dMi", var.megabytes * 2)', "local.memory"]
_SHARED = """
locals {
  cpu    = try(var.extra["controller.resources.limits.cpu"], var.cpu)
  memory = { staging = "640Mi", production = "${var.megabytes + 64}Mi" }[terraform.workspace]
  base   = { replicas = terraform.workspace == "production" ? 3 : 2 }
}
module "sizes" {
  source = "%s/sizes"
  cores  = var.megabytes / 1024
  floor  = null
}
"""
_SIZES = """
variable "cores" { type = number }
variable "floor" {
  default  = 200
  nullable = false
}
output "cpu" { value = "${max(var.floor, ceil(var.cores * 1000))}m" }
"""
_TEMPLATE = """\
controller:
  resources:
%{ for kind, sizes in resources ~}
    ${kind}:
    %{~ for name, size in sizes ~}

      ${name}: ${size}
    %{~ endfor ~}

%{ endfor ~}
%{ if many }replicas: 4%{ endif }
"""
# Each with what tells its instances apart.
NEVER_EMPTY = [
    ("", '"one"'),
    ('count = "2"', "count.index"),
    ("for_each = { for name, size in { a = 1, b = var.megabytes } : name => size if size < 1000 }", "each.key"),
]
_REPETITIONS = [
    *NEVER_EMPTY,
    ("count = var.enabled ? 2 : 0", "count.index"),
    ("count = length(var.teams)", "sort(var.teams)[count.index]"),
    ("for_each = var.teams", "each.value"),
]


def configuration(rng, repetitions=_REPETITIONS):
    """Our files and OpenTofu's. Each release has a name of its own."""
    files = {
        "sizes/main.tf": _SIZES,
        "values.tftpl": _TEMPLATE,
        "plain.yaml": "controller: {resources: {requests: {cpu: 600m, memory: 700Mi}}}\n",
        "sizes/main_override.tf": f'variable "floor" {{ default = {rng.choice([150, 900])} }}\n',
    }
    for name in (*_TFVARS, *(f"{each}.tfvars" for each in VAR_FILES)):
        given = {key: rng.choice(choices) for key, (_, choices) in _VARIABLES.items() if rng.random() < 0.3}
        lines = "".join(f"{key} = {json.dumps(value)}\n" for key, value in given.items())
        files[name] = json.dumps(given) if name.endswith(".json") else lines
    ours, theirs = dict(files), dict(files)
    for folder, top, callee in (("", ".", "./outer"), ("outer/", "..", "./inner"), ("outer/inner/", "../..", "")):
        common = _variables(rng) + _SHARED % top + (_call(rng, repetitions, callee) if callee else "")
        pairs = [_release(rng, repetitions, f"r{number}", top) for number in range(3)]
        ours[f"{folder}main.tf"] = common + "".join(release for release, _ in pairs)
        theirs[f"{folder}main.tf"] = common + "".join(data for _, data in pairs)
    return ours, theirs


def _variables(rng):
    blocks = (
        f'variable "{name}" {{\n  type = {constraint}\n  default = {json.dumps(rng.choice(choices))}\n}}\n'
        for name, (constraint, choices) in _VARIABLES.items()
    )
    return 'variable "prefix" { default = "k" }\n' + "".join(blocks)


def _call(rng, repetitions, source):
    repetition, key = rng.choice(repetitions)
    arguments = {
        name: rng.choice([f"var.{name}", json.dumps(rng.choice(each[1]))]) for name, each in _VARIABLES.items()
    }
    lines = "".join(f"  {name} = {value}\n" for name, value in arguments.items() if rng.random() < 0.7)
    return f'module "below" {{\n  source = "{source}"\n  {repetition}\n  prefix = "${{var.prefix}}-${{{key}}}"\n{lines}}}\n'


def _values(rng, top):
    cpu, memory = rng.choice(_CPUS), rng.choice(_MEMORIES)
    resources = f"{{ requests = {{ cpu = {cpu}, memory = {memory} }}, limits = var.sizing.limits }}"
    return rng.choice(
        [
            f'file("${{path.module}}/{top}/plain.yaml")',
            f'templatefile("${{path.module}}/{top}/values.tftpl", {{ resources = {resources}, many = var.enabled }})',
            f"yamlencode(merge(local.base, {{ controller = {{ resources = {resources} }} }}))",
            f"jsonencode({{ controller = {{ resources = {{ requests = {{ cpu = {cpu} }} }} }} }})",
            f"<<-EOT\n    controller:\n      resources:\n        requests:\n          memory: ${{{memory}}}\n  EOT\n",
            f"<<EOT\ncontroller:\n  resources:\n    ${{indent(4, yamlencode({resources}))}}\nEOT\n",
            'var.enabled ? yamlencode(local.base) : ""',
        ]
    )


def _release(rng, repetitions, label, top):
    repetition, key = rng.choice(repetitions)
    version = rng.choice(['"1.8.4"', 'var.enabled ? "1.8.0" : "1.5.0"', 'join(".", [1, 6, 0])'])
    arguments = f"""
  name    = "${{var.prefix}}-{label}-${{{key}}}"
  chart   = "oci://public.ecr.aws/karpenter/karpenter"
  version = {version}
  values  = [{", ".join(_values(rng, top) for _ in range(rng.randint(0, 3)))}]
"""
    sets = {"controller.resources.requests.cpu": _CPUS, "controller.resources.requests.memory": _MEMORIES}
    entries = [f'name = "{name}"\nvalue = {rng.choice(each)}' for name, each in sets.items() if rng.random() < 0.4]
    items = ", ".join(f"{{\n{each}\n}}" for each in entries)
    as_list = f"set = concat([{items}], [for key, value in var.extra : {{ name = key, value = value }}])\n"
    iterator = rng.choice(["set", "entry"])
    # terraform_data has no nested blocks, so OpenTofu is always given the list.
    as_blocks = "".join(f"set {{\n{each}\n}}\n" for each in entries) + (
        f'dynamic "set" {{\nfor_each = var.extra\n{"" if iterator == "set" else "iterator = entry"}\n'
        f"content {{\nname = {iterator}.key\nvalue = {iterator}.value\n}}\n}}\n"
    )
    return (
        f'resource "helm_release" "{label}" {{\n  {repetition}{arguments}{rng.choice([as_list, as_blocks])}}}\n',
        f'resource "terraform_data" "{label}" {{\n  {repetition}\n  input = {{{arguments}{as_list}}}\n}}\n',
    )
