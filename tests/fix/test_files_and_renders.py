"""Which files `fix` and `--output` may write, and what `fix` says of the rest."""

import os
import subprocess

import pytest
from harness import deployment, karpenter_values, program

STARVED = deployment("resources: {requests: {cpu: 10m, memory: 1Gi}}")
FIXED = STARVED.replace("10m", "100m")


def git_apply(patch):
    subprocess.run([program("git"), "apply", "-"], input=patch.encode(), check=True)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_patch_that_cannot_apply_comes_with_a_warning(project, encoding):
    run = project.write({"a.yaml": f"\ufeff{STARVED}".encode(encoding)}).run("fix", "--diff")
    assert (run.code, "cpu: 100m" in run.out) == (1, True)
    assert "a.yaml is in " in run.err and "run fix without --diff" in run.err


@pytest.mark.parametrize(("mark", "line_end"), [("\ufeff", "\n"), ("", "\r\n"), ("\ufeff", "\r\n")])
def test_a_patch_for_a_windows_file_applies(project, mark, line_end):
    def saved(cpu):
        return mark + karpenter_values(cpu).replace("\n", line_end)

    run = project.write({"karpenter-values.yaml": saved("250m").encode()}).run("fix", "--diff")
    git_apply(run.out)
    assert (project.read("karpenter-values.yaml"), "only for reading" in run.err) == (saved(1), False)


@pytest.mark.parametrize("is_patch", [False, True])
@pytest.mark.parametrize(
    "links", [{"a.yaml": "real/b.yaml"}, {"a.yaml": "z.yaml", "z.yaml": "real/b.yaml"}, {"live": "real"}]
)
def test_a_file_that_links_also_reach_is_edited_once(project, links, is_patch):
    project.write({"real/b.yaml": STARVED})
    for name, target in links.items():
        os.symlink(target, name)
    if is_patch:
        git_apply(project.run("fix", "--diff").out)
    else:
        assert "Fixed 1 finding in 1 file; 0 left." in project.run("fix").out
    assert (project.read("real/b.yaml"), all(map(os.path.islink, links))) == (FIXED, True)


@pytest.mark.parametrize(
    "source",
    ["https://example.com/backup/templates/d.yaml", "the vendor's guide", "docs/install.md", "git@example.com:ops/templates/d.yaml"],
)  # fmt: skip
def test_a_note_on_where_a_file_came_from_does_not_make_it_a_render(project, source):
    assert project.write({"a.yaml": f"# Source: {source}\n{STARVED}"}).run("fix").code == 0
    assert project.read("a.yaml") == f"# Source: {source}\n{FIXED}"


@pytest.mark.parametrize("chart", ["backup", "platform/charts/backup"])
@pytest.mark.parametrize(("options", "summary"), [([], "Fixed"), (["--diff"], "Would fix")])
def test_a_render_of_an_unknown_chart_has_its_findings_listed_as_left(project, chart, options, summary):
    project.write({"values.yaml": "size: small\n"})
    render = f"---\n# Source: {chart}/templates/d.yaml\n{STARVED}"
    run = project.run("fix", "-", "-f", "values.yaml", *options, stdin=render)
    assert (run.code, project.read("values.yaml")) == (1, "size: small\n")
    assert "resources/requests-too-small" in run.out + run.err
    assert f"{summary} 0 findings in 0 files; 1 left." in run.out + run.err


@pytest.mark.parametrize("target", [".opvitals.yaml", "./sub/../.opvitals.yaml", "link.txt", ".opvitals-baseline.yaml", "sub/sizes.txt"])  # fmt: skip
def test_a_report_overwrites_nothing_that_the_scan_read(project, target):
    kustomization = {"resources": ["../a.yaml"], "patches": [{"path": "sizes.txt"}]}
    project.write({"a.yaml": STARVED, "sub/sizes.txt": STARVED, "sub/kustomization.yaml": kustomization})
    project.write({".opvitals.yaml": "version: 1\n"}).run("baseline")
    os.symlink(".opvitals.yaml", "link.txt")
    before, run = project.read(target), project.run("scan", "--output", target)
    assert (run.code, "is one of the inputs" in run.err, project.read(target)) == (2, True, before)


def test_a_report_overwrites_an_earlier_report(project):
    project.write({"a.yaml": STARVED})
    assert [project.run("scan", "--format", "json", "--output", "out.json").code for _ in range(2)] == [1, 1]


@pytest.mark.parametrize("note", ["|+\n  kept\n\n", "|\n  kept", ">\n  kept"])
def test_an_edit_that_would_change_the_text_above_it_is_not_made(project, note):
    """Lines added after these would change the line breaks that they end with."""
    text = f"settings: {{clusterName: a}}\nnote: {note}"
    run = project.write({"values.yaml": text}).run("fix")
    assert (project.read("values.yaml"), run.code) == (text, 1)
    assert "its layout cannot be edited safely" in run.out
