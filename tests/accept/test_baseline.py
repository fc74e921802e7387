"""What the baseline goes on accepting as a repository changes, and how it is written again."""

import os
import subprocess

import pytest
import yaml
from harness import COMMAND, crd, deployment, helm_release, karpenter

BASELINE = ".opvitals-baseline.yaml"
KARPENTER_CRDS = ["nodepools.karpenter.sh", "nodeclaims.karpenter.sh", "ec2nodeclasses.karpenter.k8s.aws"]


def starved(cpu="20m"):
    return deployment(f"resources: {{requests: {{cpu: {cpu}, memory: 1Gi}}}}")


def accepted_then(project, before, after):
    assert project.write(before).run("baseline").code == 0
    return project.write(after).scan()


def cainjector(values):
    return helm_release(f"values: {{cainjector: {values}}}", chart="cert-manager", version="v1.17.0")


def timings(renew):
    flags = f"[--leader-elect, --leader-elect-lease-duration=30s, --leader-elect-renew-deadline={renew}]"
    return deployment(f"resources: {{requests: {{cpu: 1, memory: 1Gi}}}}\nargs: {flags}")


STEPS = {
    "a first request": (deployment(""), starved()),
    "one request of two": (deployment(""), deployment("resources: {requests: {cpu: 20m}}")),
    "the second request": (deployment("resources: {requests: {memory: 1Gi}}"), starved()),
    "a first request in values": (cainjector("{}"), cainjector("{resources: {requests: {cpu: 20m, memory: 32Mi}}}")),
    "a longer renew deadline": (timings("4s"), timings("12s")),
}


@pytest.mark.parametrize("step", STEPS)
def test_a_step_towards_the_cure_is_accepted_and_the_step_back_is_not(project, step):
    worse, better = ({"a.yaml": text} for text in STEPS[step])
    report = accepted_then(project, worse, better)
    assert (report.code, report.findings, report.summary["suppressed"] > 0) == (0, [], True)
    assert accepted_then(project, better, worse).code == 1


def test_a_first_request_in_an_overlay_is_accepted(project):
    base = {"base/a.yaml": deployment(""), "base/kustomization.yaml": "resources: [a.yaml]"}
    overlay = {"resources": ["../base"], "patches": [{"path": "p.yaml"}]}
    after = {"prod/kustomization.yaml": overlay, "prod/p.yaml": starved()}
    assert accepted_then(project, base, after).problems == []


def test_a_first_request_does_not_excuse_a_cut_in_the_other(project):
    before, after = (deployment(f"resources: {{requests: {each}}}") for each in ("{memory: 1Gi}", "{cpu: 1, memory: 16Mi}"))  # fmt: skip
    assert accepted_then(project, {"a.yaml": before}, {"a.yaml": after}).code == 1


@pytest.mark.parametrize(
    ("version", "more", "code"), [("2.8.0", "", 0), ("2.9.0", "", 0), ("2.8.0", ", leaderElectionRenewDeadline: 6s", 1)]
)
def test_a_chart_that_gains_a_value_for_an_accepted_timing_blocks_only_a_worse_one(project, version, more, code):
    before = helm_release("values: {leaderElect: true}", "external-secrets", "2.6.0")
    after = helm_release(f"values: {{leaderElect: true{more}}}", "external-secrets", version)
    assert accepted_then(project, {"a.yaml": before}, {"a.yaml": after}).code == code


def test_a_level_that_the_configuration_raises_is_a_new_finding(project):
    config = "version: 1\nrules: {resources/requests-too-small: error}"
    assert accepted_then(project, {"a.yaml": starved()}, {".opvitals.yaml": config}).code == 1


@pytest.mark.parametrize(
    ("before", "after", "is_new"), [([0, 1], [0], True), ([0, 1], [0, 2], True), ([0, 1], [0, 1], False), ([0], [0, 1], False)]
)  # fmt: skip
def test_a_list_of_missing_crds_may_shrink_but_not_grow(project, before, after, is_new):
    def files(present):
        return {"a.yaml": karpenter("1.8.0"), "crds.yaml": [crd(KARPENTER_CRDS[index]) for index in present]}

    assert project.write(files(after)).scan().of("crd/missing")
    assert bool(accepted_then(project, files(before), files(after)).of("crd/missing")) == is_new


def commented(project, comment):
    """Three entries, each with its comment as `comment` puts it on the entry's text. Also the lines above them."""
    project.write({f"{name}.yaml": starved() for name in "abc"}).run("baseline")
    head, *entries = project.read(BASELINE).split("  - ")
    entries = {name: comment(f"  - {entry}", f"# about {name}") for name, entry in zip("abc", entries, strict=True)}
    project.write({BASELINE: head + "".join(entries.values())})
    return head, entries


COMMENTS = {
    "above": lambda entry, comment: f"  {comment}\n{entry}",
    "above, after a gap": lambda entry, comment: f"\n{comment}\n{comment} again\n{entry}",
    "on a line": lambda entry, comment: entry.replace("\n", f"  {comment}\n", 1),
    "after a tab": lambda entry, comment: entry.replace("\n", f"\t{comment}\n"),
    "below": lambda entry, comment: f"{entry}    {comment}\n",
}


@pytest.mark.parametrize("cured", "abc")
@pytest.mark.parametrize("where", COMMENTS)
def test_an_entry_that_goes_takes_only_its_own_comment(project, where, cured):
    head, entries = commented(project, COMMENTS[where])
    assert project.write({f"{cured}.yaml": starved(1)}).run("baseline").code == 0
    assert project.read(BASELINE) == head + "".join(text for name, text in entries.items() if name != cured)


@pytest.mark.parametrize("where", ["above", "above, after a gap", "on a line", "after a tab"])
def test_an_entry_that_changes_keeps_its_comment(project, where):
    head, entries = commented(project, COMMENTS[where])
    assert project.write({"b.yaml": starved("10m")}).run("baseline").code == 0
    assert project.read(BASELINE) == head + entries["a"] + entries["b"].replace("0.02", "0.01") + entries["c"]


def test_a_reason_follows_its_entry_to_the_milder_rule(project):
    project.write({"a.yaml": deployment("")}).run("baseline")
    text = project.read(BASELINE).replace("    level:", "    reason: a test cluster\n    level:")
    project.write({BASELINE: text, "a.yaml": starved()}).run("baseline")
    text = project.read(BASELINE)
    assert ("a test cluster" in text, "requests-too-small" in text, "requests-missing" in text) == (True, True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_baseline_saved_on_windows_stays_as_it_was_saved(project, encoding):
    project.write({"a.yaml": starved()}).run("baseline")
    text = project.read(BASELINE).replace("\n", "\r\n")
    assert project.write({BASELINE: text.encode(encoding), "a.yaml": starved("10m")}).run("baseline").code == 0
    assert (project.folder / BASELINE).read_bytes() == text.replace("0.02", "0.01").encode(encoding)


@pytest.mark.parametrize("path", ["zürich/a.yaml", "größe.yaml", "🚀/a.yaml"])
def test_a_baseline_is_the_same_in_every_locale(project, path):
    def in_c_locale(command):
        environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        return subprocess.run([*COMMAND, command], env=environment, capture_output=True).returncode

    project.write({path: starved()})
    assert (in_c_locale("baseline"), in_c_locale("scan"), project.scan().code) == (0, 0, 0)
    written = project.read(BASELINE)
    project.run("baseline")
    assert project.read(BASELINE) == written


@pytest.mark.parametrize("has_one", [False, True])
def test_a_baseline_that_does_not_fit_on_the_disk_leaves_things_as_they_were(project, has_one):
    resource = pytest.importorskip("resource")

    def contents():
        return {name: project.read(name) for name in os.listdir() if name != ".git"}

    if has_one:
        project.write({"a.yaml": starved()}).run("baseline")
    project.write({f"{name}.yaml": starved() for name in "abcdef"})
    before = contents()
    done = subprocess.run(
        [*COMMAND, "baseline"],
        capture_output=True,
        text=True,
        # Python would cut its own compiled files short under the limit.
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )
    assert (done.returncode, f"cannot write {BASELINE}" in done.stderr, contents()) == (2, True, before)


def test_a_baseline_with_its_list_on_the_next_line(project):
    project.write({BASELINE: "version: 1\nfindings:\n  []\n", "a.yaml": starved()}).run("baseline")
    assert project.run("scan").code == 0


def test_a_baseline_with_a_reason_in_a_block(project):
    project.write({"a.yaml": starved()}).run("baseline")
    text = project.read(BASELINE).replace(
        "    level:", "    reason: |\n      tiny, see #12\n      # and more\n\n      end\n    level:"
    )
    project.write({BASELINE: text, "a.yaml": starved("10m")}).run("baseline")
    new = project.read(BASELINE)
    assert (
        yaml.safe_load(new)["findings"][0]["reason"] == yaml.safe_load(text)["findings"][0]["reason"]
        and new.count("#12") == 1
    ), new


def test_a_comment_after_an_apostrophe(project):
    project.write({"a.yaml": starved()}).run("baseline")
    text = project.read(BASELINE).replace("    level:", "    reason: it's tiny # Ann's call\n    level:")
    project.write({BASELINE: text, "a.yaml": starved("10m")}).run("baseline")
    assert "Ann's call" in project.read(BASELINE)


def test_a_comment_below_a_changed_entry_stays_its_own(project):
    commented(project, COMMENTS["below"])
    project.write({"b.yaml": starved("10m")}).run("baseline")
    project.write({"a.yaml": starved(1)}).run("baseline")
    assert "about b" in project.read(BASELINE)


def test_a_baseline_with_anchors(project):
    project.write({"a.yaml": starved(), "b.yaml": starved()}).run("baseline")
    text = (
        project.read(BASELINE)
        .replace("path: a.yaml\n", "path: a.yaml\n    reason: &why tiny\n")
        .replace("path: b.yaml\n", "path: b.yaml\n    reason: *why\n")
    )
    assert project.write({BASELINE: text}).scan().code == 0
    project.write({"a.yaml": starved(1)}).run("baseline")
    assert project.run("scan").code == 0
