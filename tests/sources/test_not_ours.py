"""Files that are not deployed as they stand neither block a scan nor get findings."""

import pytest
from harness import crd, deployment, karpenter_values

SMALL = "resources/requests-too-small"
UNKNOWN = "crd/resource-field-unknown"
STARVED = deployment("resources: {requests: {cpu: 5m, memory: 1Gi}}")
CRD = crd(spec={"type": "object", "properties": {"copies": {"type": "integer"}}})
SPEC = "/spec/versions/0/schema/openAPIV3Schema/properties/spec"
BACKUP = "apiVersion: example.com/v1\nkind: Backup\nmetadata: {name: nightly}\nspec:\n  "


def skipped(report):
    return {each["path"]: each["reason"] for each in report.data["skipped"]}


@pytest.mark.parametrize(
    "content",
    [
        b"\0GITCRYPT\0\x93\xfe\x07\0",
        b"$ANSIBLE_VAULT;1.1;AES256\n3361\n",
        b"age-encryption.org/v1\n-> X25519 a\n--- b\n\0\x93",
        b"Salted__\x93\0\xfe",
    ],
)
def test_an_encrypted_file_is_skipped_but_other_binary_data_is_refused(project, content):
    report = project.write({"tokens.yaml": content}).scan("--strict")
    assert (report.code, skipped(report)) == (0, {"tokens.yaml": "encrypted"})
    assert project.write({"tokens.yaml": b"x\1\0" + content}).scan().code == 2


def test_encrypted_values_are_undecided(project):
    report = project.write({"karpenter-values.yaml": b"\0GITCRYPT\0\x93"}).scan()
    assert (report.code, report.undecided) == (0, {"input/unseen"})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mkdocs.yml", "site_name: Shop\nnav:\n  - Home: index.md\n - About: about.md\n"),
        ("compose.yaml", "services:\n\tweb:\n\t\timage: nginx\n"),
        ("application.yml", "info:\n  version: @project.version@\n"),
        ("pipeline.yaml", "steps:\n  - run: echo a: b\n"),
    ],
)
def test_broken_yaml_blocks_only_if_it_may_be_about_kubernetes(project, name, text):
    report = project.write({name: text}).scan("--strict")
    assert (report.code, list(skipped(report))) == (0, [name])
    assert project.write({name: f"apiVersion: v1\n{text}"}).scan().code == 2


def test_a_broken_file_that_is_deployed_blocks_whatever_it_holds(project):
    assert project.write({"a.yaml": "one:\n  two: 1\n three: 2\n"}).scan().code == 0
    assert project.write({"kustomization.yaml": "resources: [a.yaml]"}).scan().code == 2


@pytest.mark.parametrize(
    "value",
    [
        '"{{ "{{" }} .Alert {{ "}}" }}"',
        '"{{`{{workflow.name}}`}}" {{/* Argo */}}',
        '"{{ printf "{{ %s }}" .Values.a }}"',
        '\'{{ .Values.a | replace "\'" "" }}\'',
    ],
)
def test_a_template_with_quotes_and_braces_in_its_actions_is_skipped(project, value):
    text = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: %s\n"
    project.write({"shop/Chart.yaml": "name: shop\nversion: 1.0.0", "shop/templates/a.yaml": text % value})
    report = project.scan("--strict")
    assert (report.code, skipped(report)) == (0, {"shop/templates/a.yaml": "a template"})
    assert project.write({"a.yaml": text % '"one"two"'}).scan().problems == ["input/unreadable a.yaml:5"]


@pytest.mark.parametrize(
    "logic",
    [
        "%{ if spot }\nreplicas: 3\n%{ endif }\n",
        "tolerations:\n  %{~ for key in taints ~}\n  - key: ${key}\n  %{~ endfor ~}\n",
        "${yamlencode(extra)}\n",
        'logLevel: ${debug ? "debug" : "info"}\n',
        "<% if @ha %>\nreplicas: 3\n<% end %>\n",
    ],
)
def test_values_with_another_tools_logic_are_undecided_and_not_refused(project, logic):
    assert project.write({"karpenter-values.yaml": karpenter_values(1)}).scan().undecided.isdisjoint({"input/unseen"})
    report = project.write({"karpenter-values.yaml": karpenter_values(1) + logic}).scan()
    assert (report.code, "input/unseen" in report.undecided) == (0, True)


@pytest.mark.parametrize(
    "name", ["e2e/01-assert.yaml", "e2e/assert-ready.yaml", "e2e/02-errors.yaml", "e2e/backup-assert.yml"]
)
def test_an_assertion_is_not_a_resource(project, name):
    project.write({"crd.yaml": CRD, name: BACKUP + "(copies > `1`): true"})
    assert project.scan().problems == []
    assert project.write({"nightly.yaml": BACKUP + "copys: 2"}).scan().problems == [f"{UNKNOWN} nightly.yaml:5"]


@pytest.mark.parametrize("key", ["(length(targets))", "~.(targets)"])
def test_an_expression_is_no_field_whatever_the_file_is_called(project, key):
    assert project.write({"crd.yaml": CRD, "e2e/ready.yaml": f"{BACKUP}{key}: 2"}).scan().problems == []
    assert project.write({"e2e/ready.yaml": f"{BACKUP}targets: 2"}).scan().problems == [f"{UNKNOWN} e2e/ready.yaml:5"]


def test_an_assertion_about_a_workload_is_not_a_controller(project):
    assert project.write({"e2e/01-assert.yaml": deployment("")}).scan("--strict").code == 0
    assert project.write({"e2e/01-install.yaml": deployment("")}).scan().code == 1


@pytest.mark.parametrize(
    "patch",
    [
        {"op": "add", "path": f"{SPEC}/properties/bucket", "value": {"type": "string"}},
        {"op": "add", "path": f"{SPEC}/x-kubernetes-preserve-unknown-fields", "value": True},
        {"op": "move", "from": f"{SPEC}/properties/copies", "path": f"{SPEC}/properties/bucket"},
    ],
)
def test_a_resource_is_held_to_its_crd_as_patched(project, patch):
    project.write({"config/crd/b.yaml": CRD, "config/samples/b.yaml": BACKUP + "bucket: cold"})
    assert project.scan().problems == [f"{UNKNOWN} config/samples/b.yaml:5"]
    kustomization = "resources: [b.yaml]\npatches: [{path: p.yaml, target: {kind: CustomResourceDefinition}}]"
    assert (
        project.write({"config/crd/kustomization.yaml": kustomization, "config/crd/p.yaml": [patch]}).scan().problems
        == []
    )


def test_a_field_whose_schema_a_patch_removes_may_hold_anything(project):
    loose = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    spec = {**loose, "properties": {"store": {"type": "object", "properties": {"bucket": {"type": "string"}}}}}
    project.write({"config/crd/b.yaml": crd(spec=spec), "config/samples/b.yaml": BACKUP + "store: {region: north}"})
    assert project.scan().problems == [f"{UNKNOWN} config/samples/b.yaml:5"]
    patch = f"[{{op: remove, path: {SPEC}/properties/store}}]"
    kustomization = {"resources": ["b.yaml"], "patches": [{"patch": patch, "target": {"name": "backups.example.com"}}]}
    assert project.write({"config/crd/kustomization.yaml": kustomization}).scan().problems == []


@pytest.mark.parametrize("root", ["", "operators/backup/"])
@pytest.mark.parametrize("copy", ["dist/install.yaml", "bundle/manifests/all.yaml"])
def test_a_generated_copy_is_reported_only_once_it_drifts(project, root, copy):
    source, copy = f"{root}config/manager/manager.yaml", root + copy
    project.write({source: STARVED, copy: STARVED.replace("name: backup", "name: acme-backup")})
    assert project.scan().problems == [f"{SMALL} {source}:13"]
    assert project.scan(copy).problems == [f"{SMALL} {copy}:13"]
    project.write({copy: STARVED.replace("5m", "6m")})
    assert project.scan().problems == sorted([f"{SMALL} {source}:13", f"{SMALL} {copy}:13"])


def test_broken_test_data_is_skipped_unless_it_is_named(project):
    project.write({"pkg/testdata/invalid.yaml": "apiVersion: v1\nkind: [Pod\n"})
    assert [each["reason"] for each in project.scan().data["skipped"]] == [
        "test data or a sample that is not valid YAML"
    ]
    assert (project.scan().code, project.scan("pkg/testdata/invalid.yaml").code) == (0, 2)


@pytest.mark.parametrize(
    ("folder", "token", "code"),
    [("stack-examples", "<REDACTED: TOKEN>", 0), ("stack-examples", "a: b", 2), ("prod", "<REDACTED: TOKEN>", 2)],
)
def test_an_example_may_have_a_blank_that_is_not_valid_yaml(project, folder, token, code):
    secret = f"apiVersion: v1\nkind: Secret\nmetadata: {{name: git}}\nstringData:\n  token: {token}\n"
    assert project.write({f"{folder}/git.yaml": secret}).scan().code == code
    assert project.scan(f"{folder}/git.yaml").code == 2


def test_a_template_with_actions_inside_an_actions_string_is_no_error(project):
    lines = ["apiVersion: example.com/v1", "kind: Plugin", "spec:", "  version: {{ .Tag }}"]
    lines += ['  {{addLink "https://example.com/{{ .Tag }}/tool.tgz" .Tag }}', "  bin: tool"]
    report = project.write({".plugin.yaml": "\n".join(lines)}).scan()
    assert (report.code, report.findings) == (0, [])


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("doc/examples/a.yaml", "{label_name}: {label_values}"),
        ("apps/a.yaml", "targets: [vault.${DOMAIN}:8200]"),
        ("apps/a.yaml", "<EXTRA_ANNOTATIONS>"),
    ],
)
def test_a_blank_that_is_filled_in_later_is_no_syntax_error(project, path, line):
    project.write({path: f"apiVersion: v1\nkind: ConfigMap\ndata:\n  a: b\n  {line}\n  c: d\n"})
    project.write({"b.yaml": {"apiVersion": "v1", "kind": "ConfigMap"}})
    assert project.scan().code == 0


def test_helms_output_is_a_template_only_if_it_is_wrapped_in_one(project):
    render = "---\n# Source: shop/templates/account.yaml\napiVersion: v1\nkind: ServiceAccount\nmetadata: {name: a}\n"
    assert project.write({"a.yaml": f"{{{{ if .Shop }}}}\n{render}{{{{ end }}}}\n"}).scan().code == 0
    assert project.write({"a.yaml": f"{render}{{{{ end }}}}\n"}).scan().code == 2


@pytest.mark.parametrize("folder", ["test_files", "test_data", "testfiles", "test_fixtures"])
def test_folders_of_test_data_have_many_spellings(project, folder):
    assert project.write({f"pkg/{folder}/invalid.yaml": "apiVersion: v1\nkind: [Pod\n"}).scan().code == 0


SERVICE = "apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec:\n  externalIPs:\n  - VALUE\n  clusterIP: VALUE\n"


@pytest.mark.parametrize("value", ["@ADDRESS@", "@@ADDRESS@@", "%HOST%.%ZONE%", "%%ADDRESS%%", "{IP_PREFIX}.16"])
def test_a_token_for_a_script_makes_a_template_and_spares_the_other_documents(project, value):
    report = project.write({"a.yaml": f"{SERVICE.replace('VALUE', value)}---\n{STARVED}"}).scan()
    assert (report.code, len(report.of(SMALL))) == (1, 1)
    assert [each["reason"] for each in report.data["undecided"]] == ["it is a template, which is not rendered"]


@pytest.mark.parametrize("value", ["@team", "%ADDRESS", "@ADDRESS%", "{a: b}.16"])
def test_what_only_resembles_a_token_is_a_syntax_error(project, value):
    assert project.write({"a.yaml": SERVICE.replace("VALUE", value)}).scan().code == 2


def test_a_diff_with_the_name_of_a_manifest_is_skipped(project):
    diff = (
        "diff --git a/a.yaml b/a.yaml\n--- a/a.yaml\n+++ b/a.yaml\n@@ -1,2 +1,3 @@ metadata:\n spec:\n+  replicas: 2\n"
    )
    assert project.write({"patches/replicas.yaml": diff}).scan().code == 0
    assert [each["reason"] for each in project.scan("patches/replicas.yaml").data["undecided"]] == [
        "it is a diff, so it was not checked"
    ]
