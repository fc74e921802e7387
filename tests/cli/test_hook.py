"""The hook reports what the whole scan reports for the changed file, and its cache never changes a result."""

import json
import os
import shutil
from pathlib import Path

import pytest
import yaml
from harness import ROOT, SIZED, application, crd, deployment, helm_release, karpenter_values
from hook_check import differences, files_for_the_hook

from opvitals.syntax import memory, workspace

STARVED = "resources: {requests: {cpu: 10m, memory: 1Gi}}"
PATCH = deployment(STARVED).replace("          image: example.com/backup-operator:1.4.0\n", "")
BASE = {"base/kustomization.yaml": "resources: [operator.yaml]", "base/operator.yaml": deployment()}
COMPONENT = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches: [{path: small.yaml}]"
APPLICATION_SET = """
    apiVersion: argoproj.io/v1alpha1
    kind: ApplicationSet
    metadata: {name: nodes}
    spec:
      generators: [{list: {elements: [{region: north}, {region: south}]}}]
      template:
        metadata: {name: "nodes-{{region}}"}
        spec:
          sources:
            - {ref: sizes, repoURL: https://example.com/fleet.git}
            - repoURL: public.ecr.aws/karpenter
              chart: karpenter
              targetRevision: 1.8.0
              helm: {valueFiles: ["$sizes/regions/{{region}}.yaml"]}
"""
LIMIT_RANGE = """
    apiVersion: v1
    kind: LimitRange
    metadata: {name: defaults}
    spec: {limits: [{type: Container, defaultRequest: {cpu: 1, memory: 1Gi}}]}
"""
# In each, nothing in the changed file says what it is for. The first name is that file.
LAYOUTS = {
    "an overlay's patch": {
        "live/small.yaml": PATCH,
        "live/kustomization.yaml": "resources: [../base]\npatches: [{path: small.yaml}]",
        **BASE,
    },
    "a component's patch": {
        "parts/thrift/small.yaml": PATCH,
        "parts/thrift/kustomization.yaml": COMPONENT,
        "live/kustomization.yaml": "resources: [../base]\ncomponents: [../parts/thrift]",
        **BASE,
    },
    "a templated path": {
        "regions/south.yaml": karpenter_values("50m"),
        "regions/north.yaml": karpenter_values(1),
        "sets/nodes.yaml": APPLICATION_SET,
    },
    "values at the root": {
        "sizes.yaml": karpenter_values("50m"),
        "apps/nodes.yaml": application("valueFiles: [$v/sizes.yaml]").replace(
            "  source:\n    repoURL", "  sources:\n  - {ref: v, repoURL: https://example.com/a.git}\n  - repoURL"
        ),
    },
    "a generated ConfigMap": {
        "nodes/sizes.yaml": karpenter_values("50m"),
        "nodes/release.yaml": helm_release("valuesFrom: [{kind: ConfigMap, name: sizes}]"),
        "nodes/kustomization.yaml": "resources: [release.yaml]\n"
        "configMapGenerator: [{name: sizes, files: [values.yaml=sizes.yaml]}]",
    },
}
FIXTURES = [*ROOT.glob("examples/*/broken"), *ROOT.glob("examples/*/fixed"), *ROOT.glob("tests/promises/*/repository")]


def hook(project, name):
    return project.scan("--context", ".", name)


def cache_files():
    return list(Path(os.environ["XDG_CACHE_HOME"]).glob("opvitals/*"))


@pytest.fixture
def always_saves(monkeypatch):
    monkeypatch.setattr(memory, "_WORTH_SAVING", 0)


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_a_changed_file_is_judged_as_what_it_is_part_of(project, files):
    changed = next(iter(files))
    (finding,) = hook(project.write(files), changed).of("resources/requests-too-small")
    assert finding["path"] == changed


def test_a_limit_range_that_did_not_change_is_still_read(project):
    project.write({"team/operator.yaml": deployment("")})
    assert hook(project, "team/operator.yaml").of("resources/requests-missing")
    project.write({"team/defaults.yaml": LIMIT_RANGE})
    assert hook(project, "team/operator.yaml").of("resources/") == []


@pytest.mark.parametrize("folder", FIXTURES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_the_stored_fixtures(project, folder, monkeypatch):
    shutil.copytree(folder, project.folder, dirs_exist_ok=True)
    names = files_for_the_hook(project)
    assert names and differences(project, names, monkeypatch) == []


@pytest.mark.parametrize("name", ["helmfile.yaml.gotmpl", "a/Chart.lock", "Kustomization", "a.YML", "a/b.json"])
def test_the_hook_is_handed_every_kind_of_file_that_a_scan_reads(project, name):
    assert files_for_the_hook(project.write({name: "", "README.md": "", "yarn.lock": ""})) == [name]


def test_a_warm_run_parses_only_what_changed_and_sees_the_change(project, always_saves, monkeypatch):
    files = LAYOUTS["an overlay's patch"]
    assert hook(project.write(files), "base/operator.yaml").of("resources/requests-too-small")
    parsed, load = [], workspace.load
    monkeypatch.setattr(workspace, "load", lambda path, *rest, **more: parsed.append(path) or load(path, *rest, **more))
    project.write({"live/small.yaml": PATCH.replace("10m", "1.0")})
    assert hook(project, "base/operator.yaml").of("resources/requests-too-small") == []
    assert parsed == [str(project.folder / "live/small.yaml")]


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data.replace(b"10m", b"900"), lambda _: b""])
def test_a_damaged_cache_changes_nothing(project, always_saves, damage):
    before = hook(project.write(LAYOUTS["an overlay's patch"]), "live/small.yaml").data
    (file,) = cache_files()
    file.write_bytes(damage(file.read_bytes()))
    assert hook(project, "live/small.yaml").data == before


def test_secrets_stay_out_of_the_cache(project, always_saves):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {password: hunter2}\n"
    hook(project.write({"a.yaml": f"{deployment(SIZED)}---\n{secret}"}), "a.yaml")
    (file,) = cache_files()
    assert b"backup-operator" in file.read_bytes() and b"hunter2" not in file.read_bytes()


def test_the_cache_can_be_switched_off(project, always_saves, monkeypatch):
    monkeypatch.setenv("OPVITALS_NO_CACHE", "1")
    hook(project.write({"a.yaml": deployment()}), "a.yaml")
    assert cache_files() == []


def with_lock_from_a_config_map(name):
    settings = f"---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}}}\ndata: {{LEADER_ELECTION_ID: one}}\n"
    return (
        deployment(f"args: [--leader-elect]\nenvFrom: [{{configMapRef: {{name: {name}}}}}]", f"a/{name}:1", name)
        + settings
    )


def with_lock_in_a_flag(name, flag="--leader-election-id"):
    return deployment(f"args: [--leader-elect, {flag}=one]", f"a/{name}:1", name)


def with_lock_in_a_dotted_flag(name):
    return with_lock_in_a_flag(name, "--leader.election.id")


@pytest.mark.parametrize("written", [with_lock_in_a_flag, with_lock_in_a_dotted_flag, with_lock_from_a_config_map])
def test_a_rival_for_the_lock_is_found_in_a_file_that_did_not_change(project, written):
    rival = written("shop-operator").split("---\n")
    files = {
        "ours.yaml": with_lock_in_a_flag("backup-operator"),
        **{f"rival{n}.yaml": text for n, text in enumerate(rival)},
    }
    project.write({"kustomization.yaml": {"resources": list(files)}, **files})
    found = project.scan("--context", ".", "ours.yaml").of("leader-election/lock-shared")
    assert [finding["path"] for finding in found] == ["ours.yaml", f"rival{len(rival) - 1}.yaml"]


def test_a_crd_stays_with_the_nearer_operator_though_that_did_not_change(project):
    def labels(version):
        return {"app.kubernetes.io/name": "backup", "app.kubernetes.io/version": version}

    def operator(version):
        workload = yaml.safe_load(deployment())
        workload["metadata"]["labels"] = labels(version)
        return workload

    project.write({"new/operator.yaml": operator("2.0.0"), "old/crd.yaml": crd(labels=labels("1.0.0"))})
    assert project.scan("--context", ".", "new/operator.yaml").of("crd/")
    project.write({"old/operator.yaml": operator("1.0.0")})
    assert project.scan("--context", ".", "new/operator.yaml").of("crd/") == []


def test_a_remote_base_is_covered_only_for_the_overlay_that_changed(project):
    patches = [{"patch": deployment(STARVED, name="backup-controller-manager")}]
    project.write({"base/kustomization.yaml": {"resources": ["https://example.com/team/backup/config?ref=v1"]}})
    project.write({"north/kustomization.yaml": {"resources": ["../base"], "patches": patches}})
    project.write({"south/kustomization.yaml": {"resources": ["../base"], "patches": patches}})
    run = project.run("scan", "--format", "json", "--context", ".", "north/kustomization.yaml")
    assert [entry["state"] for entry in json.loads(run.out)["coverage"]] == ["partial"]
