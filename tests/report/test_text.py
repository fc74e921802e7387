"""The text report: its order, what it folds, and the values that it gives to paste."""

import os
import re
import subprocess

import pytest
import yaml
from harness import COMMAND, application, deployment, helm_release
from repository import commit

LOW = "resources: {requests: {cpu: 1m, memory: 1Gi}}"


def operators(container, number):
    names = (f"op{index}-operator" for index in range(number))
    return {f"{name}.yaml": deployment(container, f"example.com/{name}:1.0.0", name) for name in names}


def rule(severity, basis="threshold"):
    head = f"title: t\nseverity: {severity}\nsubject: controller\nwhen: name\nmessage: '{{name}} is odd.'\nhelp: h\n"
    return f"{head}basis: {basis}\n"


def labels(text):
    return re.findall(r"^ +(\S+):\d+:\d+: (\w+) (\S+)", text, re.M)


def test_errors_lead_whatever_their_file(project):
    project.write({"a.yaml": deployment(""), "z.yaml": deployment("resources: {requests: {cpu: lots, memory: 1Gi}}")})
    assert [label[:2] for label in labels(project.run("scan").out)] == [("z.yaml", "error"), ("a.yaml", "warning")]


def test_warnings_follow_the_strength_of_their_basis(project):
    bases = {"a": "threshold", "b": "proof", "c": "record"}
    project.write({f"p/rules/own/{name}.yaml": rule("warning", basis) for name, basis in bases.items()})
    out = project.write({"a.yaml": deployment()}).run("scan", "--policies", "p").out
    assert [label[2] for label in labels(out)] == ["own/b", "own/c", "own/a"]


def test_one_cause_is_explained_once_and_every_place_can_be_found(project):
    out = project.write(operators("", 3)).run("scan").out
    assert (out.count("requests no CPU"), out.count("Cure:")) == (1, 1)
    assert labels(out) == [(f"op{index}-operator.yaml", "warning", "resources/requests-missing") for index in range(3)]


def test_sixty_missing_requests_fit_on_two_screens(project, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    short = project.write(operators("", 60)).run("scan").out
    assert len(short.splitlines()) < 50
    assert "and 39 more in 39 files" in short
    assert len(set(re.findall(r"op\d+-operator.yaml:11:11", project.run("scan", "-v").out))) == 60


def test_no_error_is_ever_left_out(project):
    out = project.write(operators("resources: {requests: {cpu: lots, memory: 1Gi}}", 70)).run("scan").out
    assert len(labels(out)) == 70


def test_notes_fold_unless_they_are_all_there_is(project):
    project.write({"p/rules/own/odd.yaml": rule("note")} | operators("", 2))
    short, long = (project.run("scan", "--policies", "p", *more).out for more in ([], ["-v"]))
    assert "  note own/odd (2): op0-operator, op1-operator\n" in short
    assert ("is odd" in short, "is odd" in long) == (False, True)
    project.write(operators("resources: {requests: {cpu: 1, memory: 1Gi}}", 1))
    assert "op0-operator is odd." in project.run("scan", "--policies", "p", "op0-operator.yaml").out


@pytest.mark.parametrize(
    ("release", "folded", "whole"),
    [
        (lambda chart: helm_release("", chart, "99.0.0"), "Newer than their profiles", "is newer than its profile"),
        (lambda chart: helm_release("", chart, ""), "Judged at an assumed version", "Assumed version"),
        (
            lambda chart: application("", chart, "1.0.0").replace("public.ecr.aws/karpenter", "example.com/mirror"),
            "Taken for mirrors",
            "taken for a mirror",
        ),
    ],
)
def test_remarks_of_a_kind_are_one_line(project, release, folded, whole):
    project.write({f"{chart}.yaml": release(chart) for chart in ("karpenter", "external-secrets")})
    short, long = project.run("scan").out, project.run("scan", "-v").out
    assert re.search(rf"^{folded}.*: external-secrets.*, karpenter", short, re.M), short
    assert (short.count(whole), long.count(whole)) == (0, 2)


def test_many_gaps_fold_to_their_names_and_the_chief_remedy(project):
    files = {f"{index}/kustomization.yaml": f"resources: [https://example.com/x{index}.yaml]" for index in range(2)}
    files |= {f"b{index}/kustomization.yaml": f"resources: [gone{index}.yaml]" for index in range(6)}
    files |= {f"r{index}.yaml": helm_release("", f"mystery{index}") for index in range(9)}
    out = project.write(files).run("scan").out
    assert re.search(r"^Not checked \(17\): .*mystery0.*\n  To close 9 of these, fetch the chart", out, re.M), out


def pasted(project, out):
    """Does what the block's instruction says, and gives its verb."""
    (found,) = re.finditer(
        r"^  (Paste under|Paste above|Merge into) (\S+):(\d+)(?: \((.*)\))?:\n((?:.+\n)+)", out, re.M
    )
    verb, path, line, keys, block = found.groups()
    if verb == "Merge into":
        inner = whole = yaml.safe_load(project.read(path))
        for key in keys.split(".") if keys else ():
            inner = inner[key]
        merge(inner, yaml.safe_load(block))
        project.write({path: whole})
    else:
        lines, at = project.read(path).splitlines(keepends=True), int(line) - (verb == "Paste above")
        project.write({path: "".join([*lines[:at], block, *lines[at:]])})
    return verb


def merge(old, new):
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            merge(old[key], value)
        else:
            old[key] = value


def cert_manager(spec):
    return helm_release(spec, "cert-manager", "1.18.2")


@pytest.mark.parametrize(
    ("text", "arguments", "verb"),
    [
        (cert_manager(""), [], "Paste under"),
        (cert_manager("values:\n    replicaCount: 1"), [], "Paste under"),
        (cert_manager("values: {replicaCount: 1}"), [], "Merge into"),
        (cert_manager("values:\n  webhook:\n    replicaCount: 1\n  resources: {}"), [], "Merge into"),
        (helm_release("", "cloudnative-pg", "0.26.0"), [], "Paste under"),
        (application("values: |\n  replicas: 2"), [], "Paste above"),
        (application("valuesObject:\n  replicas: 2"), [], "Paste under"),
        ("# Ours\nreplicas: 2\n", ["--chart", "karpenter@1.8.0"], "Paste above"),
        ("resources:\n  requests: {cpu: 1m}\n  limits: {cpu: 5m}\n", ["--chart", "cert-manager@1.18.2"], "Merge into"),
    ],
)
def test_pasted_values_cure_all_but_the_memory_that_nobody_knows(project, text, arguments, verb):
    project.write({"a.yaml": text})
    assert pasted(project, project.run("scan", "-v", "a.yaml", *arguments).out) == verb
    left = project.scan("a.yaml", *arguments)
    cures = [each["cure"] for each in left.findings if each["cure"].startswith(("Set", "Add"))]
    assert [
        cure for cure in cures if not re.fullmatch(r"Set \S+\.memory to what it uses[^,]*, at least \w+\.", cure)
    ] == []
    assert (left.of("input/"), [each for each in left.findings if each["level"] == "error"]) == ([], [])


def test_a_block_invents_no_memory_size(project):
    pasted(project, project.write({"a.yaml": helm_release("", "kargo", "1.11.2")}).run("scan").out)
    values = yaml.safe_load(project.read("a.yaml"))["spec"]["values"]
    assert values["controller"]["resources"] == {"requests": {"cpu": "100m"}}
    assert "# memory: its peak use" in project.read("a.yaml")


@pytest.mark.parametrize(
    ("values", "key"),
    [
        ("additionalArgs: [--token=hidden]", "additionalArgs:"),
        ("other: &shared {}\n  resources: *shared", "resources:"),
    ],
)
def test_a_block_leaves_out_the_users_list_and_what_an_anchor_shares(project, values, key):
    out = (
        project.write({"a.yaml": helm_release(f"values:\n  {values}", "cloudnative-pg", "0.26.0")})
        .run("scan", "-v")
        .out
    )
    assert key not in out.partition("Values for")[2]
    assert "Cure: Add --leader-lease-duration" in out


@pytest.mark.parametrize("columns", [60, 120])
def test_on_a_terminal_it_has_colour_and_keeps_to_the_width(project, columns):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    project.write({"a.yaml": cert_manager("")} | operators(LOW, 3))
    reader, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (50, columns)) if hasattr(termios, "tcsetwinsize") else pytest.skip("needs 3.11")
    environment = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "NO_COLOR")}
    with subprocess.Popen([*COMMAND, "scan"], cwd=project.folder, stdout=terminal, env=environment | {"TERM": "xterm"}):
        out = ""
        while "skipped" not in out:
            out += os.read(reader, 4096).decode()
    os.close(reader)
    os.close(terminal)
    assert "\x1b[1;33mwarning\x1b[0m" in out
    lines = re.sub(r"\x1b\[[\d;]*m", "", out).splitlines()
    # A place and an address are never broken.
    assert [line for line in lines if len(line) > columns and not re.search(r"^ *\S+$|  note ", line)] == []


def test_a_change_is_told_without_the_rest_of_the_repository(project):
    commit(project, {"a.yaml": deployment(), "old.yaml": cert_manager(""), "u.yaml": helm_release("", "mystery")})
    quiet = project.run("scan", "--since", "HEAD").out
    assert re.fullmatch(r"The changes since HEAD bring no findings\. \d+ findings stand from before;.*\n", quiet)
    project.write({"a.yaml": deployment("")})
    out = project.run("scan", "--since", "HEAD").out
    assert "  backup-operator: CPU request 1 -> none; memory request 1Gi -> none\n" in out
    assert ("cert-manager" in out, "mystery" in out) == (False, False)


@pytest.mark.parametrize("edited", [helm_release("", "mystery", "2.0.0"), helm_release("values: {a: 1}", "mystery")])
def test_an_edit_to_an_unknown_chart_says_that_it_was_not_checked(project, edited):
    neighbour = "---\n" + helm_release("", "untouched")
    commit(project, {"u.yaml": helm_release("", "mystery") + neighbour})
    out = project.write({"u.yaml": edited + neighbour}).run("scan", "--since", "HEAD").out
    assert ("Not checked" in out, "mystery" in out, "untouched" in out) == (True, True, False)
