"""Which changes --since fails, and which it passes."""

import json

import pytest
from harness import ROOT, SIZED, crd, deployment, flux_kustomization, helm_release
from repository import change, commit

from opvitals.rules.cases import case_files
from opvitals.rules.load import load_folder
from opvitals.syntax.datafile import BUILT_IN


def sized(requests="cpu: 1, memory: 1Gi", limits="", **options):
    """The requests are on line 14, and the limits on line 15."""
    return deployment(f"resources:\n  requests: {{{requests}}}\n  limits: {{{limits}}}", **options)


def values(text, **options):
    return helm_release(f"values: {{{text}}}", **options)


def cluster(name, path="./base"):
    return {
        f"clusters/{name}/flux-system/sync.yaml": flux_kustomization("flux-system", f"./clusters/{name}"),
        f"clusters/{name}/apps.yaml": flux_kustomization("apps", path),
    }


def brought(report):
    return [(f["rule"], f["basis"], f["line"]) for f in report.findings if f["level"] != "note"]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (sized(), sized(""), ("resources/requests-missing", "change", 14)),
        (sized("cpu: 8m, memory: 1Gi"), sized("cpu: 5m, memory: 1Gi"), ("resources/requests-too-small", "change", 14)),
        (
            sized("cpu: 120m, memory: 1Gi"),
            sized("cpu: 80m, memory: 1Gi"),
            ("resources/requests-too-small", "change", 14),
        ),
        (sized(), sized("cpu: 50m, memory: 1Gi"), ("resources/requests-too-small", "change", 14)),
        (sized(limits="memory: 4Gi"), sized(limits="memory: 2Gi"), ("resources/sharp-cut", "change", 15)),
        (sized("cpu: 5m, memory: 1Gi"), sized("cpu: 5m, memory: 100Mi"), ("resources/sharp-cut", "change", 14)),
        (
            sized(limits="memory: 2Gi"),
            sized("cpu: 1, memory: 3Gi", "memory: 2Gi"),
            ("resources/request-above-limit", "proof", 15),
        ),
        (
            sized(limits="memory: 4Gi"),
            sized(limits="memory: 1Gi", name="renamed"),
            ("resources/sharp-cut", "change", 15),
        ),
        (
            sized("cpu: '${CPU}', memory: 100Mi"),
            sized("cpu: '${CPU}', memory: 60Mi"),
            ("resources/requests-too-small", "change", 14),
        ),
    ],
    ids=[
        "removed",
        "worse",
        "under",
        "once",
        "halved",
        "beside a standing one",
        "error",
        "renamed",
        "beside an unknown",
    ],
)
def test_harm_fails(project, before, after, expected):
    report = change(project, {"a.yaml": before}, {"a.yaml": after})
    assert (report.code, brought(report)) == (1, [expected])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (sized(""), sized("cpu: 5m, memory: 8Mi")),
        (sized(""), sized("memory: 1Gi")),
        (sized("", "memory: 1Gi"), sized("cpu: 5m, memory: 128Mi", "memory: 1Gi")),
        (sized("", "cpu: 2, memory: 2Gi"), sized("cpu: 200m, memory: 256Mi", "cpu: 2, memory: 2Gi")),
        (sized("cpu: 5m, memory: 1Gi"), sized("cpu: 8m, memory: 800Mi")),
        (sized(limits="cpu: 2, memory: 4Gi"), sized()),
        (sized(limits="memory: 4Gi"), sized(limits="memory: 2100Mi")),
        (sized(""), sized("", name="renamed")),
        (sized(""), sized("", image="mirror.example.org/backup-operator:2.0.0")),
        (sized("cpu: '${CPU}', memory: 1Gi"), sized("cpu: 5m, memory: 1Gi")),
        (sized("") + "\n  oops: [", sized("")),
        (sized("", name="backup", image="example.com/backup:1"), sized("", name="backup", image="example.com/backup:1") + "          args: [--leader-elect]\n"),
    ],
    ids=[
        "small requests", "one request", "requests beside a limit", "requests under limits", "raised", "no limits",
        "a lesser cut", "renamed", "another image", "now known", "mended", "now recognised",
    ],
)  # fmt: skip
def test_the_harmless_passes(project, before, after):
    report = change(project, {"a.yaml": before}, {"a.yaml": after})
    assert (report.code, report.problems) == (0, [])


@pytest.mark.parametrize(
    "rule", [each for each in load_folder(BUILT_IN)[0] if not each.before], ids=lambda rule: rule.id
)
def test_no_rule_blames_a_move(project, rule):
    files = case_files(rule, next(case for case in rule.cases if case["expect"] == "fail"))
    before = {f"old/{name}": text for name, text in files.items()}
    report = change(project, before, dict.fromkeys(before) | {f"new/er/{name}": text for name, text in files.items()})
    assert (report.code, report.findings) == (0, [])


def test_a_release_keeps_its_findings_under_another_name_namespace_and_cluster(project):
    release = helm_release()
    renamed = release.replace("{name: karpenter}", "{name: nodes, namespace: other}")
    before = cluster("one") | {"base/release.yaml": release}
    report = change(project, before, dict.fromkeys(before) | cluster("two", "./apps") | {"apps/nodes.yaml": renamed})
    assert (report.code, report.findings, report.data["change"]["standing"] > 0) == (0, [], True)


@pytest.mark.parametrize("path", ["./base", "./copy"])
def test_a_new_cluster_of_what_was_there_passes(project, path):
    after = cluster("two", path) | ({"copy/a.yaml": sized("")} if path == "./copy" else {})
    report = change(project, cluster("one") | {"base/a.yaml": sized("")}, after)
    assert (report.code, report.findings) == (0, [])


def test_one_cluster_is_not_excused_by_another(project):
    before = cluster("one", "./one") | cluster("two", "./two") | {"one/a.yaml": sized(""), "two/a.yaml": sized()}
    assert change(project, before, {"two/a.yaml": sized("")}).problems == ["resources/requests-missing two/a.yaml:14"]


def test_a_new_controller_answers_for_its_findings(project):
    report = change(project, {"a.yaml": sized("")}, {"b.yaml": sized("", name="other-operator")})
    assert report.problems == ["resources/requests-missing b.yaml:14"]


def test_deploying_what_lay_idle_counts(project):
    before = cluster("one") | {"base/kustomization.yaml": "resources: []", "idle/a.yaml": sized("")}
    report = change(project, before, {"base/kustomization.yaml": "resources: [../idle/a.yaml]"})
    assert report.problems == ["resources/requests-missing idle/a.yaml:14"]


def test_a_new_chart_with_untouched_probes_brings_notes(project):
    release = values("resources: {requests: {cpu: 200m, memory: 256Mi}}", chart="metrics-server", version="3.12.2")
    report = change(project, {}, {"a.yaml": release})
    assert (report.code, {f["level"] for f in report.findings}) == (0, {"note"})


def test_going_back_to_a_weak_default_is_a_warning(project):
    chart = {"chart": "metrics-server", "version": "3.12.2"}
    report = change(
        project, {"a.yaml": values("livenessProbe: {timeoutSeconds: 5}", **chart)}, {"a.yaml": values("", **chart)}
    )
    assert brought(report) == [("probes/liveness-timeout-tight", "change", 9)]
    assert project.scan().levels("probes/liveness") == [("probes/liveness-timeout-tight", "note")]


def test_turning_election_on_passes_with_the_timings_that_it_had(project):
    def files(is_on):
        arguments = f"args: [--leader-elect={is_on}, --leader-elect-renew-deadline=10s]"
        return {"a.yaml": deployment(f"{SIZED}\n{arguments}", replicas=2)}

    report = change(project, files("false"), files("true"))
    assert (report.findings, bool(project.scan().of("leader-election/renew-deadline-short"))) == ([], True)


def test_deleting_a_file_counts(project):
    files = {"kustomization.yaml": "resources: [a.yaml, b.yaml]", "a.yaml": sized(), "b.yaml": crd()}
    assert change(project, files, {"b.yaml": None}).problems == ["input/broken-reference kustomization.yaml:1"]


def test_deleting_the_crds_of_an_untouched_controller_counts(project):
    files = {path.name: path.read_text() for path in (ROOT / "examples/karpenter-crds/fixed").iterdir()}
    assert change(project, files, {"karpenter-crd.yaml": None}).levels("crd/") == [("crd/not-installed", "warning")]


def test_a_cut_in_a_patch_lands_in_the_patch(project):
    before = {
        "base/a.yaml": sized(),
        "base/kustomization.yaml": "resources: [a.yaml]",
        "prod/kustomization.yaml": "resources: [../base]",
    }
    after = {
        "prod/kustomization.yaml": "resources: [../base]\npatches: [{path: p.yaml}]",
        "prod/p.yaml": sized("cpu: 300m"),
    }
    assert change(project, before, after).problems == ["resources/sharp-cut prod/p.yaml:14"]


@pytest.mark.parametrize(
    "after",
    [
        {"a.yaml": sized("cpu: 300m, memory: 1Gi").replace("1Gi}", "1Gi} # opvitals: ignore[resources/sharp-cut]")},
        {
            "a.yaml": sized("cpu: 5m, memory: 1Gi").replace(
                "1Gi}", "1Gi} # opvitals: ignore[resources/requests-too-small]"
            )
        },
        {
            "a.yaml": sized("cpu: 300m, memory: 1Gi"),
            ".opvitals.yaml": "version: 1\nrules: {'*/sharp-cut': {params: {share: 0.2}}}",
        },
    ],
    ids=["the cut", "the size", "the share"],
)
def test_what_is_accepted_passes(project, after):
    report = change(project, {"a.yaml": sized()}, after)
    assert (report.code, report.of("resources/"), report.of("input/")) == (0, [], [])


def test_a_baseline_accepts_a_finding_until_it_gets_worse(project):
    commit(project, {"a.yaml": sized()})
    project.write({"a.yaml": sized("cpu: 8m, memory: 1Gi")}).run("baseline")
    assert project.scan("--since", "HEAD").code == 0
    assert change(project, {}, {"a.yaml": sized("cpu: 6m, memory: 1Gi")}).code == 1


def test_a_configured_level_wins(project):
    config = {".opvitals.yaml": "version: 1\nrules: {resources/requests-too-small: {severity: note}}"}
    report = change(project, {"a.yaml": sized()} | config, {"a.yaml": sized("cpu: 5m, memory: 1Gi")})
    assert (report.code, report.levels("resources/")) == (0, [("resources/requests-too-small", "note")])


def test_a_stricter_configuration_is_no_change(project):
    config = "version: 1\nrules: {resources/requests-too-small: {params: {cpu: 2}}}"
    report = change(project, {"a.yaml": sized()}, {".opvitals.yaml": config, "a.yaml": sized() + "# Edited.\n"})
    assert (report.code, report.findings, project.scan().code) == (0, [], 1)


def test_the_configuration_may_move_with_the_files(project):
    def layout(folder):
        config = f"version: 1\ncharts: [{{paths: [{folder}/*], chart: karpenter}}]"
        return {".opvitals.yaml": config, f"{folder}/x.yaml": "replicas: 3\n"}

    report = change(project, layout("old"), {"old/x.yaml": None} | layout("new"))
    assert (report.code, report.findings, project.scan().code) == (0, [], 1)


def test_a_broken_file_fails_only_the_change_that_touches_it(project):
    broken = sized() + "\n  oops: ["
    assert change(project, {"a.yaml": sized(), "b.yaml": broken}, {"a.yaml": sized() + "# Edited.\n"}).code == 0
    assert change(project, {}, {"b.yaml": None, "c.yaml": broken}).code == 0
    assert change(project, {}, {"c.yaml": broken.replace("1Gi", "1Mi")}).code == 2
    assert change(project, {}, {"a.yaml": broken}).code == 2


def test_a_line_that_is_written_into_a_broken_file_counts(project):
    report = change(project, {"a.yaml": sized() + "\n  oops: ["}, {"a.yaml": sized("cpu: 5m, memory: 1Gi")})
    assert report.problems == ["resources/requests-too-small a.yaml:14"]


def test_strict_fails_only_on_a_new_gap(project):
    unknown = {
        "a.yaml": helm_release(chart="mystery-operator"),
        "b.yaml": sized("cpu: '${CPU}', memory: 1Gi"),
        "c.yaml": sized(name="c-operator"),
    }
    moved = {"a.yaml": None, "b.yaml": None, "x/a.yaml": unknown["a.yaml"], "x/b.yaml": unknown["b.yaml"]}
    assert (change(project, unknown, moved, "--strict").code, project.scan("--strict").code) == (0, 1)
    assert change(project, {}, {"d.yaml": helm_release(chart="another-operator")}, "--strict").code == 1
    assert change(project, {}, {"c.yaml": sized("cpu: '${CPU}', memory: 1Gi", name="c-operator")}, "--strict").code == 1


def test_a_bump_leaves_a_standing_finding_as_it_was(project):
    def release(version):
        return {"a.yaml": helm_release(version=version).replace("  upgrade: {crds: CreateReplace}\n", "")}

    report = change(project, release("1.8.0"), release("1.8.1"))
    assert (report.code, report.findings, bool(project.scan().of("crd/not-upgraded"))) == (0, [], True)


def test_a_bump_is_not_blamed_for_a_workload_that_only_now_counts(project):
    before, after = ({"a.yaml": helm_release(chart="kargo", version=each)} for each in ("1.10.8", "1.11.0"))
    report = change(project, before, after)
    assert (report.problems, any("API server" in each["message"] for each in project.scan().findings)) == ([], True)


def test_sarif_keeps_every_result(project):
    before = {
        "a.yaml": sized("cpu: 8m, memory: 1Gi"),
        "b.yaml": sized("", name="b-operator"),
        "c.yaml": sized(name="c-operator"),
    }
    report = change(project, before, {"a.yaml": sized("cpu: 5m, memory: 1Gi"), "c.yaml": sized("", name="c-operator")})

    def results(*arguments):
        found = json.loads(project.run("scan", "--format", "sarif", *arguments).out)["runs"][0]["results"]
        return {each["partialFingerprints"]["opvitals/v1"]: each for each in found}

    marked = results("--since", "HEAD")
    assert marked.keys() == results().keys()
    states = {
        each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]: each["baselineState"]
        for each in marked.values()
        if each["ruleId"].startswith("resources/")
    }
    assert states == {"a.yaml": "updated", "b.yaml": "unchanged", "c.yaml": "new"}
    assert {f["path"] for f in report.findings} == {"a.yaml", "c.yaml"}
    assert all(
        "b.yaml" not in project.run("scan", "--since", "HEAD", "--format", form).out for form in ("github", "gitlab")
    )


def test_json_counts_what_stands_and_what_was_cured(project):
    before = {"a.yaml": sized(""), "b.yaml": sized("", name="b-operator")}
    about = change(project, before, {"a.yaml": sized()}).data["change"]
    assert (about["since"], about["files"], about["cured"], about["standing"]) == (
        "HEAD",
        ["a.yaml"],
        1,
        len(project.scan().findings),
    )
