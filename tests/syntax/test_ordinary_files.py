"""Files as people and their tools really save them give the findings of a clean one."""

import json

import pytest
import yaml
from harness import deployment

CLEAN = deployment("resources:\n  requests:\n    memory: 1Gi\n    cpu: 10m")
SMALL = "resources/requests-too-small"
HELM_HEADER = "NAME: backup\nLAST DEPLOYED: Mon Jan  5 10:00:00 2026\nSTATUS: pending-install\n"
RENDER = f"---\n# Source: backup/templates/deployment.yaml\n{CLEAN}"
NOTES = "\nNOTES:\nThanks! Run: kubectl get pods\n  * one: two: three\nkind: Broken\n"

FORMS = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "powershell": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": f"# café \u2013 équipe\n{CLEAN}".encode("cp1252"),
    "shift-jis": f"# 設定ファイル\n{CLEAN}".encode("shift_jis"),
    "astral and line separators": f"note: 'é😀\u2028 x'\n{CLEAN}".encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "empty documents": f"---\n---\n# nothing\n---\n{CLEAN}---\n...\n".encode(),
    "directive": f"%YAML 1.1\n---\n{CLEAN}".encode(),
    "bom in a later document": f"a: 1\n---\n\ufeff{CLEAN}".encode(),
    "tags and a bare equals sign": f"a: !vault x\nb: [=, <<, 2024-13-45, 0x_]\nc: !Sub {{a: 1}}\n{CLEAN}".encode(),
    "anchor": CLEAN.replace("requests:", "requests: &sizes").encode(),
    "oci preamble": f"Pulled: example.com/backup:1.0.0\nDigest: sha256:abc\n{RENDER}".encode(),
    "helm warnings": f"WARNING: config is group-readable: x: y\nwalk.go:74: found link: a\n{RENDER}".encode(),
    "helm dry run": f"{HELM_HEADER}HOOKS:\nMANIFEST:\n{RENDER}{NOTES}".encode(),
    "helm get all": f"{HELM_HEADER}COMPUTED VALUES:\nkind: x\n\nHOOKS:\nMANIFEST:\n{RENDER}{NOTES}".encode(),
    "list": yaml.safe_dump({"apiVersion": "v1", "kind": "List", "items": [yaml.safe_load(CLEAN)]}).encode(),
    "json": json.dumps({"note": "😀", **yaml.safe_load(CLEAN)}, indent="\t").encode(),
    "concatenated json": ('{"a": 1}\n' + json.dumps(yaml.safe_load(CLEAN))).encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("piped", [False, True])
def test_the_finding_is_on_the_same_text(project, form, piped):
    data = FORMS[form]
    report = project.scan("-", stdin=data) if piped else project.write({"a.yaml": data}).scan()
    (finding,) = report.findings
    encoding = {"powershell": "utf-16", "utf-16 without a mark": "utf-16-be", "utf-32": "utf-32"}.get(form, "utf-8-sig")
    line = data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n").split("\n")[finding["line"] - 1]
    assert (finding["rule"], report.code) == (SMALL, 1)
    assert line[finding["column"] - 1 : finding["endColumn"] - 1].replace('"', "") == "cpu: 10m"


@pytest.mark.parametrize("name", ["a.yml", "A.YAML", "équipe 1/opérateur.yaml"])
def test_file_names(project, name):
    assert project.write({name: CLEAN}).scan().problems == [f"{SMALL} {name}:16"]


def test_a_merged_value_is_reported_where_it_is_written(project):
    text = "small: &small\n  cpu: 10m\n" + deployment("resources:\n  requests:\n    <<: *small\n    memory: 1Gi")
    assert project.write({"a.yaml": text}).scan().problems == [f"{SMALL} a.yaml:2"]


def test_a_merge_as_yq_writes_it(project):
    text = deployment("resources:\n  requests:\n    !!merge <<: {cpu: 10m}\n    memory: 1Gi")
    assert project.write({"a.yaml": text}).scan().problems == [f"{SMALL} a.yaml:15"]


def test_a_later_merge_overrides_as_in_kubectl(project):
    text = deployment("resources:\n  requests: {memory: 1Gi, cpu: 1, <<: {cpu: 10m}}")
    assert project.write({"a.yaml": text}).facts()["requests.cpu"] == 0.01


def test_the_last_duplicate_key_wins_with_a_note(project):
    report = project.write({"a.yaml": CLEAN + "              cpu: 20m\n"}).scan()
    assert [(f["rule"], f["line"]) for f in report.findings] == [(SMALL, 17), ("input/duplicate-key", 17)]


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("empty.yaml", "", "empty"),
        ("comments.yaml", "# nothing yet\n", "empty"),
        ("t.yaml", "{{- if .Values.on }}\nkind: Deployment\n{{- end }}\n", "a template"),
        ("t.yaml", "kind: Deployment\nspec:\n  replicas: {{ .Values.replicas }}\n", "a template"),
        ("t.yaml", "a:\n  {{- if x }}\n  b: 1\n  {{- else }}\n  - c\n  {{- end }}\n", "a template"),
        ("t.yaml", "{% for x in y %}\n- {{ x }}\n{% endfor %}\n", "a template"),
        ("ci.yaml", "on: push\njobs: {a: {steps: [{run: '${{ x }}'}]}}\n", "not about Kubernetes"),
        ("tsconfig.json", '{\n  // strict\n  "a": 1,\n  /* b */ "b": {"c": 1} x\n}', "not about Kubernetes"),
    ],
)
def test_skipped_files_are_counted_and_never_block(project, name, text, reason):
    report = project.write({name: text}).scan(name)
    assert (report.code, report.data["skipped"]) == (0, [{"path": name, "reason": reason}])


def test_a_syntax_error_leaves_the_other_documents_and_files_judged(project):
    report = project.write({"a.yaml": f"a: 'open\n---\n{CLEAN}", "b.yaml": CLEAN}).scan()
    assert report.code == 2
    assert report.problems == ["input/unreadable a.yaml:1", f"{SMALL} a.yaml:18", f"{SMALL} b.yaml:16"]


def test_braces_in_a_string_do_not_excuse_a_syntax_error(project):
    text = "kind: PrometheusRule\nsummary: |\n  {{ $labels.pod }} is down\nspec:\n  a: 1\n b: 2\n"
    assert project.write({"a.yaml": text}).scan().problems == ["input/unreadable a.yaml:6"]


@pytest.mark.parametrize(
    "stdin",
    ["", "\n", "Pulled: a/b:1\nDigest: sha256:abc\n", "Error: execution error: clusterName is required\n", "oops"],
)
def test_the_pipe_of_a_failed_helm_is_exit_2(project, stdin):
    assert project.scan("-", stdin=stdin).code == 2


def test_a_missing_path_is_exit_2_and_the_rest_is_judged(project):
    report = project.write({"a.yaml": CLEAN}).scan("a.yaml", "gone.yaml")
    assert (report.code, report.problems) == (2, ["input/unreadable gone.yaml:1", f"{SMALL} a.yaml:16"])


def test_folders_honour_gitignore(project):
    files = dict.fromkeys(("out/a.yaml", "app/a.gen.yaml", "app/keep.gen.yaml", "app/local.yaml"), CLEAN)
    project.write({**files, ".gitignore": "out/\n*.gen.yaml\n", "app/.gitignore": "!keep.gen.yaml\n/local.yaml\n"})
    assert project.scan().problems == project.scan("app").problems == [f"{SMALL} app/keep.gen.yaml:16"]
    assert project.scan("out").problems == [f"{SMALL} out/a.yaml:16"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("  name:", "\tname:", 1), "a tab"),
        (CLEAN.replace("apiVersion: ", "apiVersion:\xa0"), "no-break space"),
        (f"```yaml\n{CLEAN}```\n", "Markdown code fence"),
    ],
)
def test_what_pasting_leaves_behind_is_named(project, text, cause):
    assert cause in project.scan("-", stdin=text).findings[0]["message"]


@pytest.mark.parametrize("kind", ["deployment", "DEPLOYMENT.", "\uff24eployment"])
def test_a_misspelt_kind_is_undecided_and_no_pass(project, kind):
    (doubt,) = project.scan("-", stdin=CLEAN.replace("Deployment", kind)).data["undecided"]
    assert (doubt["line"], doubt["reason"].endswith("did you mean Deployment?")) == (2, True)
