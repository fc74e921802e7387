"""How --since reads the old revision."""

import os
import shutil

import pytest
from harness import deployment, karpenter_values, program
from repository import change, commit, git

GOOD, BAD = deployment(), deployment("")
OTHER = deployment("", name="other-operator", image="example.com/other-operator:1")
MISSING = "resources/requests-missing"


def since(project, ref, *arguments):
    return project.scan(f"--since={ref}", *arguments)


def clone(project, monkeypatch, *options):
    git(project.folder, "config", "uploadpack.allowFilter", "true")
    git(project.folder.parent, "clone", "-q", *options, project.folder.as_uri(), "clone")
    monkeypatch.chdir(project.folder.parent / "clone")
    return project.folder.parent / "clone"


def snapshot(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def test_nothing_is_written_and_nothing_of_the_repository_is_run(project):
    commit(
        project,
        {"a.yaml": GOOD, "b.yaml": OTHER, "c.yaml": "a: 1", ".gitattributes": "* filter=mark", ".gitignore": "x.yaml"},
    )
    for key in ("filter.mark.clean", "filter.mark.smudge", "core.fsmonitor"):
        git(project.folder, "config", key, "touch ran; cat")
    project.write({"a.yaml": BAD, "b.yaml": OTHER, "x.yaml": "a: 1"})
    (project.folder / "c.yaml").unlink()
    before = snapshot(project.folder)
    assert since(project, "HEAD").code == project.scan("--pre-commit").code == 1
    assert snapshot(project.folder) == before


@pytest.mark.parametrize(
    "ref", ["nothing", "", "--output=x", "-h", "HEAD~2", "HEAD..HEAD", "@{upstream}", "HEAD:a.yaml", "0" * 40]
)
def test_an_unknown_revision_is_an_error(project, ref):
    commit(project, {"a.yaml": GOOD})
    run = project.run("scan", f"--since={ref}")
    assert (run.code, run.out, "no such revision" in run.err, "git fetch" in run.err) == (2, "", True, True)


def test_without_a_repository_or_with_a_pipe(project, monkeypatch):
    assert "standard input" in project.run("scan", "--since", "HEAD", "-", stdin=GOOD).err
    assert "not a git repository" in project.run("scan", "--since", "HEAD").err
    shutil.rmtree(project.folder / ".git")
    assert "needs one git repository" in project.run("scan", "--since", "HEAD").err


def test_a_first_commit_has_an_empty_parent(project):
    git(project.folder, "init", "-q")
    assert since(project.write({"a.yaml": BAD}), "HEAD").code == 1
    commit(project)
    assert [since(project, ref).code for ref in ("HEAD", "HEAD^", "HEAD~1")] == [0, 1, 1]


def test_a_shallow_clone_is_told_the_cure(project, monkeypatch):
    first = commit(project, {"a.yaml": GOOD})
    second = commit(project)
    commit(project, {"a.yaml": BAD})
    folder = clone(project, monkeypatch, "--depth=1")
    git(folder, "fetch", "-q", "--depth=1", "origin", first)
    for ref in ("HEAD~1", first):
        run = project.run("scan", "--since", ref)
        assert (run.code, "--unshallow" in run.err) == (2, True)
    git(folder, "fetch", "-q", "--depth=1", "origin", second)
    assert since(project, second).code == 1


def test_a_partial_clone_fetches_nothing(project, monkeypatch):
    commit(project, {"a.yaml": GOOD})
    commit(project, {"a.yaml": BAD})
    folder = clone(project, monkeypatch, "--filter=blob:none")
    before = snapshot(folder)
    run = project.run("scan", "--since", "HEAD~1")
    assert (run.code, "partial clone lacks the old content of a.yaml" in run.err, snapshot(folder)) == (2, True, before)


def test_a_partial_clone_may_lack_deleted_data(project, monkeypatch):
    change(project, {"a.yaml": GOOD, "data.json": "[]"}, {"data.json": None})
    commit(project)
    clone(project, monkeypatch, "--filter=blob:none")
    run = project.run("scan", "--since", "HEAD~1")
    assert (run.code, "data.json was deleted and is not in this clone" in run.err) == (0, True)


def test_a_sparse_checkout_deletes_nothing(project, monkeypatch):
    commit(project, {"one/kustomization.yaml": "resources: [../two/a.yaml]", "two/a.yaml": GOOD, "one/x.yaml": "a: 1"})
    git(project.folder, "sparse-checkout", "set", "one")
    assert since(project.write({"one/x.yaml": "a: 2"}), "HEAD").findings == []


def diverge(project):
    """main gains a finding and raises a size, while the branch does nothing."""
    commit(project, {"a.yaml": GOOD})
    git(project.folder, "branch", "topic")
    commit(project, {"a.yaml": GOOD.replace("1Gi", "4Gi"), "b.yaml": OTHER})
    git(project.folder, "switch", "-q", "topic")
    commit(project, {"notes.txt": "Nothing."})


def test_a_branch_is_compared_from_where_it_left(project):
    diverge(project)
    assert since(project, "main").findings == []


def test_a_merge_brings_only_what_no_parent_had(project):
    diverge(project)
    git(project.folder, "merge", "-q", "--no-commit", "main")
    assert (since(project, "HEAD").findings, since(project, "main").findings) == ([], [])
    assert since(project.write({"a.yaml": BAD}), "HEAD").problems == [f"{MISSING} a.yaml:11"]


def test_untracked_files_count_except_in_the_hook(project, monkeypatch):
    first = commit(project, {"a.yaml": GOOD})
    project.write({"new/b.yaml": OTHER})
    assert (since(project, "HEAD").code, project.scan("--pre-commit").code) == (1, 0)
    git(project.folder, "add", "-A")
    assert project.scan("--pre-commit").code == 1
    commit(project)
    assert project.scan("--pre-commit").code == 0
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", first)
    assert project.scan("--pre-commit").code == 1


def test_an_ignored_file_is_on_both_sides_unless_it_is_added(project):
    files = {".gitignore": "local/", "kustomization.yaml": "resources: [local/a.yaml]", "local/a.yaml": BAD}
    assert change(project, files, {"kustomization.yaml": "resources: [local/a.yaml] # Edited."}).code == 0
    git(project.folder, "add", "-f", "local/a.yaml")
    assert since(project, "HEAD").code == 1


def test_other_line_ends_are_no_change(project):
    assert (
        change(project, {"a.yaml": BAD}, {"a.yaml": BAD.replace("\n", "\r\n").encode()}).data["change"]["files"] == []
    )


def test_paths_and_the_working_directory_narrow_the_report(project, monkeypatch):
    commit(project, {"one/a.yaml": GOOD, "two/b.yaml": OTHER})
    project.write({"one/a.yaml": BAD})
    git(project.folder, "mv", "two", "three")
    assert [
        since(project, "HEAD", *each).code for each in (["one"], ["three"], ["two"], ["--context", ".", "three/b.yaml"])
    ] == [1, 0, 0, 0]
    assert since(project, "HEAD", "three").data["change"]["cured"] == 0
    assert since(project, "HEAD", "four").code == 2
    monkeypatch.chdir(project.folder / "one")
    assert since(project, "HEAD").problems == [f"{MISSING} a.yaml:11"]
    monkeypatch.chdir(project.folder.parent)
    assert since(project, "HEAD", "repo").code == 1


def test_values_that_are_given_by_name(project):
    report = change(
        project,
        {"v.yaml": karpenter_values(4)},
        {"v.yaml": karpenter_values(2)},
        "--chart",
        "karpenter",
        "-f",
        "v.yaml",
    )
    assert report.problems == ["resources/sharp-cut v.yaml:4"]
    moved = {"v.yaml": None, "w.yaml": karpenter_values("5m")}
    assert change(project, {"v.yaml": moved["w.yaml"]}, moved, "--chart", "karpenter", "-f", "w.yaml").findings == []


def test_links_are_followed_as_they_were(project):
    project.write({"good.txt": GOOD, "bad.txt": BAD})
    os.symlink("good.txt", project.folder / "a.yaml")
    os.symlink("loop", project.folder / "loop")
    commit(project)
    (project.folder / "a.yaml").unlink()
    os.symlink("bad.txt", project.folder / "a.yaml")
    assert since(project, "HEAD").problems == [f"{MISSING} a.yaml:11"]


def test_a_linked_worktree(project, monkeypatch):
    commit(project, {"a.yaml": GOOD})
    other = project.folder.parent / "other"
    git(project.folder, "worktree", "add", "-q", other)
    (other / "a.yaml").write_text(BAD)
    monkeypatch.chdir(other)
    assert since(project, "HEAD").code == 1


def test_a_submodule_is_read_at_its_old_commit(project):
    inner = project.folder / "inner"
    project.write({"inner/a.yaml": GOOD, "inner/b.yaml": OTHER})
    for arguments in (("init", "-q"), ("add", "-A"), ("commit", "-qm", "First")):
        git(inner, *arguments)
    commit(project)
    project.write({"inner/a.yaml": BAD})
    git(inner, "commit", "-qam", "Second")
    assert since(project, "HEAD").problems == [f"{MISSING} inner/a.yaml:11"]


def test_both_revisions_are_rendered(project):
    program("helm")
    chart = {
        "chart/Chart.yaml": "apiVersion: v2\nname: backup-operator\nversion: 1.0.0",
        "chart/templates/a.yaml": deployment("resources: {{ toJson .Values.sizes }}"),
        "chart/values.yaml": "sizes:\n  requests: {cpu: 1, memory: 1Gi}",
    }
    report = change(project, chart, {"chart/values.yaml": "sizes:\n  requests: {cpu: 1, memory: 256Mi}"}, "--render")
    assert report.problems == ["resources/sharp-cut chart/values.yaml:2"]
