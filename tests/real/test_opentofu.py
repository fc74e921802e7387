"""Our evaluation of generated Terraform against real OpenTofu. OPVITALS_TEST_SEEDS sets the number of seeds."""

import json
import os
import random
import re
import subprocess
from functools import cache

import pytest
from harness import program
from terraform_configurations import NEVER_EMPTY, VAR_FILES, WORKSPACES, configuration
from terraform_expressions import FILLINGS, SURROUNDINGS, Generator

from opvitals.files.tree import Disk
from opvitals.hcl.configuration import installations
from opvitals.hcl.expressions import EVALUATED
from opvitals.hcl.module import Library
from opvitals.hcl.parse import parse_file
from opvitals.hcl.scope import Run, Scope
from opvitals.hcl.values import LIST, MAP, STRING, UNKNOWN, doubt_in, plain
from opvitals.hcl.worlds import Choices
from opvitals.syntax.document import Source
from opvitals.syntax.workspace import Workspace

SEEDS = range(int(os.environ.get("OPVITALS_TEST_SEEDS", "2")))
FAILED = "failed"


def planned(folder, *flags, workspace="default"):
    """OpenTofu's plan. It needs no provider and no network."""
    environment = {"HOME": str(folder), "TF_WORKSPACE": workspace}
    for command, *rest in (["get"], ["plan", "-input=false", "-out=plan", *flags], ["show", "-json", "plan"]):
        arguments = [program("tofu"), command, "-no-color", *rest]
        done = subprocess.run(arguments, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr[:3000]
    return json.loads(done.stdout)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def library_at(folder):
    return Library(Workspace(Disk(), [str(folder)], (), lambda message: None))


def attempt(case):
    """So that a case that fails is compared too, and does not stop the others."""
    return f'try([{case}], "{FAILED}")'


def our_values(folder, expressions):
    library = library_at(folder)
    for text in expressions:
        run, attribute = Run(library, str(folder), Choices({})), parse_file(Source("", f"a = {text}\n")).attributes["a"]
        scope = Scope(run, library.module(str(folder / "cases")), lambda name: None)
        yield scope.evaluator.evaluate(attribute.expression)


def their_values(folder, cases, fillings):
    """For each case, its value with each filling of the variables that we are not given."""
    listed, passed = ",\n".join(map(attempt, cases)), "".join(f"{name} = each.value.{name}\n" for name in fillings[0])
    files = {
        "cases/inputs.tf": "".join(f'variable "{name}" {{}}\n' for name in fillings[0]),
        "cases/cases.tf": f'output "all" {{\nvalue = jsonencode([\n{listed}\n])\n}}\n',
        "main.tf": f"""
            module "cases" {{
              source   = "./cases"
              for_each = {json.dumps(dict(enumerate(fillings)))}
              {passed}
            }}
            output "all" {{ value = values(module.cases)[*].all }}
        """,
    }
    write(folder, files)
    return zip(*map(json.loads, planned(folder)["planned_values"]["outputs"]["all"]["value"]), strict=True)


def generated(folder, seed, rounds, unknowns=0.0):
    generator = Generator(random.Random(seed), unknowns)
    cases = list(generator.cases(rounds))
    write(folder / "cases", SURROUNDINGS | generator.files)
    return cases


def admits(ours, theirs):
    """Whether all that we claim to know is true of their value."""
    if ours.kind == UNKNOWN:
        return not ours.options or any(admits(option, theirs) for option in ours.options)
    if ours.kind == STRING and ours.doubt:
        pattern = "".join("\0" if piece.doubt else re.escape(piece.text) for piece in ours.pieces)
        return isinstance(theirs, str) and bool(re.fullmatch(re.sub("\0+", ".*", pattern), theirs, re.DOTALL))
    if ours.kind == LIST:
        return isinstance(theirs, list) and admits_items(ours.data, theirs)
    if ours.kind == MAP:
        if not isinstance(theirs, dict) or (theirs.keys() - ours.data.keys() and not ours.doubt):
            return False
        return all(admits(each, theirs[key]) if key in theirs else each.is_spread for key, each in ours.data.items())
    return ours.data == theirs and isinstance(ours.data, bool) == isinstance(theirs, bool)


def admits_items(ours, theirs):
    """A row of spreads stands for any number of their items, in any order."""

    @cache
    def fits(mine, other):
        sure = next((at for at in range(mine, len(ours)) if not ours[at].is_spread), len(ours))
        if other == len(theirs):
            return sure == len(ours)
        if sure < len(ours) and admits(ours[sure], theirs[other]) and fits(sure + 1, other + 1):
            return True
        return any(admits(each, theirs[other]) for each in ours[mine:sure]) and fits(mine, other + 1)

    return fits(0, 0)


def assert_none(wrong):
    shortest = sorted(wrong, key=lambda each: len(each[0]))[:10]
    shown = [
        f"{case}\n  ours: {plain(ours)!r} {doubt_in(ours)}\n  theirs: {theirs!r}" for case, ours, theirs in shortest
    ]
    assert not shown, f"{len(wrong)} disagreements\n" + "\n".join(shown)


def test_every_function_is_generated():
    called = set(re.findall(r"(\w+)\(", "\n".join(Generator(random.Random(0)).cases(1))))
    # A provider's functions need that provider.
    assert {name for name in EVALUATED - called if not name.startswith("provider::")} == set()


@pytest.mark.parametrize("seed", SEEDS)
def test_expressions(tmp_path, seed):
    cases = generated(tmp_path, seed, rounds=5)
    theirs = [value for (value,) in their_values(tmp_path, cases, [{}])]
    ours = list(our_values(tmp_path, map(attempt, cases)))
    assert_none([row for row in zip(cases, ours, theirs, strict=True) if not admits(*row[1:])])
    assert sum(bool(doubt_in(each)) for each in ours) < len(cases) / 200
    assert theirs.count(FAILED) < len(cases) / 20


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_known_holds_whatever_the_unknown_inputs_are(tmp_path, seed):
    cases = generated(tmp_path, seed, rounds=2, unknowns=0.25)
    fillings = [{f"some_{kind}": values[number] for kind, values in FILLINGS.items()} for number in range(4)]
    theirs = their_values(tmp_path, cases, fillings)
    ours = list(our_values(tmp_path, (f"[{case}]" for case in cases)))
    rows = [(case, mine, each) for case, mine, values in zip(cases, ours, theirs, strict=True) for each in values]
    assert_none([row for row in rows if row[2] != FAILED and not admits(*row[1:])])
    # Of the cases with an unknown input, a good share must still tell something.
    open_cases = [value.data[0] for case, value in zip(cases, ours, strict=True) if "var.some_" in case]
    assert sum(each.kind != UNKNOWN for each in open_cases) > len(open_cases) / 3


class Releases:
    def enters(self, folder):
        return True

    def resources(self, module):
        return ((block, {"name", "chart", "version", "values", "set"}) for block in module.blocks("resource"))


def their_releases(folder, var_file, workspace):
    changes = planned(folder, f"-var-file={var_file}.tfvars", workspace=workspace).get("resource_changes", [])
    inputs = {each["address"]: each["change"]["after"]["input"] for each in changes}
    return {address.replace("terraform_data", "helm_release"): each for address, each in inputs.items()}


def as_the_provider_takes(release):
    """Its schema makes a string of each `set` value."""
    return release | {"set": [{"name": each["name"], "value": str(each["value"])} for each in release.get("set", [])]}


@pytest.mark.parametrize("seed", SEEDS)
def test_configurations(tmp_path, seed):
    """Each var-file in each workspace is one of our installations, and we have no other."""
    for side, files in zip(("ours", "theirs"), configuration(random.Random(seed)), strict=True):
        write(tmp_path / side, files)

    def canonical(releases):
        return json.dumps(
            {key: as_the_provider_takes(each) for key, each in releases.items()}, sort_keys=True, indent=1
        )

    found = installations(str(tmp_path / "ours"), library_at(tmp_path / "ours"), Releases())
    ours = [
        {each.address: plain(each.body) for each in instances if not each.is_switched_off} for _, instances in found
    ]
    theirs = [their_releases(tmp_path / "theirs", name, workspace) for name in VAR_FILES for workspace in WORKSPACES]
    assert "\n".join(sorted(set(map(canonical, ours)))) == "\n".join(sorted(set(map(canonical, theirs))))


def application(release):
    """Argo CD layers value files and parameters as the Helm provider does `values` and `set`."""
    names = [f"{release['name']}-{index}.yaml" for index in range(len(release["values"]))]
    helm = {"valueFiles": [f"$values/{name}" for name in names], "parameters": as_the_provider_takes(release)["set"]}
    chart = {"repoURL": "public.ecr.aws/karpenter", "chart": "karpenter", "targetRevision": release["version"]}
    sources = [chart | {"helm": helm}, {"repoURL": "https://example.com/repo", "ref": "values"}]
    spec = {"destination": {"name": release["name"]}, "sources": sources}
    document = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "a"}, "spec": spec}
    return {f"{release['name']}.yaml": json.dumps(document), **dict(zip(names, release["values"], strict=True))}


def sizes(project, folder):
    controllers = project.inventory(folder)["controllers"]
    names = ("version", "replicas", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory")
    assert not {name for each in controllers for name in each["unknown"]} & set(names)
    return {tuple((each | each["facts"]).get(name) for name in names) for each in controllers}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_inventory_shows_what_opentofu_would_install(project, tmp_path, seed):
    # The inventory also lists what a default switches off.
    ours, theirs = configuration(random.Random(seed), NEVER_EMPTY)
    write(tmp_path / "theirs", theirs)
    plans = [their_releases(tmp_path / "theirs", name, workspace) for name in VAR_FILES for workspace in WORKSPACES]
    releases = [each for plan in plans for each in plan.values()]
    for side, files in (
        ("terraform", [ours]),
        ("argo", [application(each | {"name": f"r{index}"}) for index, each in enumerate(releases)]),
    ):
        (tmp_path / side / ".git").mkdir(parents=True)
        write(tmp_path / side, {name: text for each in files for name, text in each.items()})
    expected = sizes(project, tmp_path / "argo")
    assert sizes(project, tmp_path / "terraform") == expected
    assert len(expected) > 1
