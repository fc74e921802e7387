"""The reader of the catalogue's releases, on a small repository."""

import os
import subprocess
from pathlib import Path

import pytest
import yaml
from catalogue.entries import load
from catalogue.releases import releases

from opvitals.errors import UserError

DEPLOYMENT = 'kind: Deployment\napiVersion: apps/v1\nmetadata: {name: demo}\nimage: "demo:{{ .Values.tag }}"\n'
TAGGED = {"folders": ["chart"], "tags": ["demo-{version}"]}


class Upstream:
    def __init__(self, folder: Path):
        self.folder = folder
        self.path = folder / "acme+demo"
        self.path.mkdir()
        self.git("init", "-b", "main")

    def git(self, *arguments, date="2025-01-01"):
        dates = {"GIT_COMMITTER_DATE": f"{date}T12:00:00Z", "GIT_AUTHOR_DATE": f"{date}T12:00:00Z"}
        command = ["git", "-C", self.path, "-c", "user.name=a", "-c", "user.email=a@example.com", *arguments]
        done = subprocess.run(command, env=os.environ | dates, check=True, capture_output=True, text=True)
        return done.stdout.strip()

    def commit(self, files, tag=None, date="2025-01-01"):
        for name, text in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text)
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "change", date=date)
        if tag:
            self.git("tag", "-a", "-m", tag, tag, date=date)
        return self.git("rev-parse", "HEAD")

    def package(self, destination):
        subprocess.run(["helm", "package", self.path / "chart", "-d", destination], check=True, capture_output=True)

    def releases(self, helpers=None, **fields):
        entry = {"product": "demo", "title": "Demo", "repository": "acme/demo", **fields}
        path = self.folder / "catalogue.yaml"
        path.write_text(yaml.safe_dump({"since": "2023-12-25", "charts": {"demo": entry, **(helpers or {})}}))
        (only,) = load(path)
        return releases(only, self.folder)


@pytest.fixture
def upstream(tmp_path):
    return Upstream(tmp_path)


def chart(version, folder="chart", name="demo", more=""):
    return {
        f"{folder}/Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: {version}\n{more}",
        f"{folder}/values.yaml": f"tag: {version}\n",
        f"{folder}/templates/deployment.yaml": DEPLOYMENT,
    }


def test_stable_tags_are_releases_in_the_order_of_their_versions(upstream):
    for version in ("1.10.0", "1.9.0", "2.0.0-rc.1"):
        upstream.commit(chart(version), f"demo-{version}")
    upstream.commit(chart("3.0.0"), "other-3.0.0")
    found = upstream.releases(**TAGGED)
    assert [(each.version, each.origin, each.is_package) for each in found] == [
        ("1.9.0", "acme/demo demo-1.9.0:chart", False),
        ("1.10.0", "acme/demo demo-1.10.0:chart", False),
    ]
    assert [each.files()["values.yaml"] for each in found] == [b"tag: 1.9.0\n", b"tag: 1.10.0\n"]


def test_the_first_commit_with_a_version_releases_it_wherever_the_chart_lived(upstream):
    first = upstream.commit(chart("1.0.0", "old"))
    upstream.commit(chart("1.0.0", "old", more="description: later\n"))
    upstream.git("mv", "old", "new")
    second = upstream.commit(chart("1.1.0", "new"))
    found = upstream.releases(folders=["new", "old"], commits=True)
    assert [each.origin for each in found] == [f"acme/demo@{first[:12]}:old", f"acme/demo@{second[:12]}:new"]


def test_history_starts_with_the_last_release_before_the_date_and_has_no_gap(upstream):
    dates = {"1.0.0": "2023-01-01", "1.1.0": "2023-02-01", "2.0.0": "2023-03-01", "2.1.0": "2023-12-24"}
    for version, date in (dates | {"2.2.0": "2023-12-25"}).items():
        upstream.commit(chart(version), f"demo-{version}", date)
    assert [each.version for each in upstream.releases(**TAGGED)] == ["2.1.0", "2.2.0"]
    assert [each.version for each in upstream.releases(**TAGGED, since="2.0.0")] == ["2.0.0", "2.1.0", "2.2.0"]
    upstream.commit(chart("1.1.1"), "demo-1.1.1", "2024-02-01")
    assert [each.version for each in upstream.releases(**TAGGED)] == ["1.1.1", "2.0.0", "2.1.0", "2.2.0"]


def test_links_are_followed_and_what_is_not_rendered_is_left_out(upstream):
    extras = ("README.md", "ci/a.yaml", "docs/a.txt", "tests/a.yaml", "hack/a.sh", "templates/tests/pod.yaml")
    upstream.commit(chart("1.0.0") | {f"chart/{name}": "" for name in extras} | {"config/crds/a.yaml": "kind: A\n"})
    links = {"crds": "../config/crds", "a.yaml": "crds/a.yaml", "out": "../../x", "loop": "loop", "self": "."}
    for name, target in links.items():
        (upstream.path / "chart" / name).symlink_to(target)
    upstream.commit({"chart/.helmignore": "hack/\n"}, "demo-1.0.0")
    files = upstream.releases(**TAGGED)[0].files()
    assert list(files) == [
        *(".helmignore", "Chart.yaml", "a.yaml", "crds/a.yaml"),
        *("templates/deployment.yaml", "templates/tests/pod.yaml", "values.yaml"),
    ]
    assert files["a.yaml"] == files["crds/a.yaml"] == b"kind: A\n"


def test_a_file_that_the_clone_lacks_is_skipped(upstream):
    upstream.commit(chart("1.0.0") | {"chart/crds/large.yaml": "large"}, "demo-1.0.0")
    blob = upstream.git("rev-parse", "HEAD:chart/crds/large.yaml")
    (upstream.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert list(upstream.releases(**TAGGED)[0].files()) == ["Chart.yaml", "templates/deployment.yaml", "values.yaml"]


def test_placeholders_become_what_upstream_publishes(upstream):
    source = {
        "chart/.helmignore": "*.template.yaml\n",
        "chart/Chart.template.yaml": "name: demo\nversion: 0.0.0-dev\n",
        "chart/values.yaml": "tag: latest\n",
    }
    upstream.commit(source, "demo-1.0.0")
    upstream.commit(source, "demo-2.0.0")
    old, new = upstream.releases(
        **TAGGED,
        rename={"Chart.template.yaml": "Chart.yaml"},
        stamp={"version": "{version}", "appVersion": "v{version}"},
        replace={"values.yaml": {"latest$": "{version}"}},
        before={"2.0.0": {"replace": {"values.yaml": {"latest$": "v{version}"}}}},
    )
    assert list(new.files()) == [".helmignore", "Chart.yaml", "values.yaml"]
    assert yaml.safe_load(new.files()["Chart.yaml"]) == {"name": "demo", "version": "2.0.0", "appVersion": "v2.0.0"}
    assert (old.files()["values.yaml"], new.files()["values.yaml"]) == (b"tag: v1.0.0\n", b"tag: 2.0.0\n")


def test_a_package_wins_over_a_tag_but_a_pointer_to_one_does_not(upstream):
    for version in ("1.0.0", "1.1.0", "1.2.0"):
        upstream.commit(chart(version), f"demo-{version}")
    upstream.commit(chart("1.0.0") | {"chart/values.yaml": "from: branch\n"})
    upstream.git("switch", "-c", "gh-pages")
    upstream.package(upstream.path / "docs")
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 4000\n"
    upstream.commit({"docs/demo-1.2.0.tgz": pointer})
    upstream.git("switch", "main")
    upstream.commit(chart("1.1.0") | {"chart/values.yaml": "from: folder\n"})
    upstream.package(upstream.folder)
    found = upstream.releases(**TAGGED, packages={"branch": "gh-pages", "folder": "docs"})
    assert [(each.origin, each.is_package, each.files()["values.yaml"]) for each in found] == [
        ("package demo-1.0.0.tgz", True, b"from: branch\n"),
        ("package demo-1.1.0.tgz", True, b"from: folder\n"),
        ("acme/demo demo-1.2.0:chart", False, b"tag: 1.2.0\n"),
    ]


@pytest.mark.parametrize(("lock", "taken"), [("0.3.0", "0.3.0"), ("0.2.0", "0.3.1")])
def test_local_and_helper_dependencies_are_included_and_others_stay_missing(upstream, lock, taken):
    for version, date in {"0.3.0": "2024-01-01", "0.3.1": "2024-02-01", "0.4.0": "2024-03-01"}.items():
        upstream.commit(chart(version, "common", "common"), f"common-{version}", date)
    needs = """dependencies:
      - {name: near, repository: "file://../beside", version: 1.0.0}
      - {name: common, repository: "oci://example.com", version: 0.3.*}
      - {name: database, repository: "oci://example.com", version: 1.0.0}"""
    locked = {"chart/Chart.lock": f"dependencies: [{{name: common, version: {lock}}}]"}
    upstream.commit(chart("1.0.0", more=needs) | chart("1.0.0", "beside", "near") | locked, "demo-1.0.0")
    upstream.commit(chart("0.3.2", "common", "common"), "common-0.3.2", "2025-06-01")
    helper = {"helper": True, "repository": "acme/demo", "folders": ["common"], "tags": ["common-{version}"]}
    files = upstream.releases({"common": helper}, **TAGGED)[0].files()
    assert {path.split("/")[1] for path in files if path.startswith("charts/")} == {"common", "near"}
    assert files["charts/common/values.yaml"] == f"tag: {taken}\n".encode()
    assert b"name: database" in files["Chart.yaml"]


def test_a_broken_package_is_named(upstream):
    (upstream.folder / "demo-1.0.0.tgz").write_text("not a package")
    with pytest.raises(UserError, match=r"package demo-1\.0\.0\.tgz: it is not a chart package"):
        upstream.releases(**TAGGED)[0].files()


def test_a_misspelt_key_is_named(upstream):
    with pytest.raises(UserError, match=r"catalogue\.yaml: demo: unknown key tag\. Did you mean tags\?"):
        upstream.releases(folders=["chart"], tag=["v{version}"])


def test_the_catalogue_loads_and_an_empty_folder_holds_no_release(tmp_path):
    entries = load()
    assert len(entries) >= 80
    assert [entry.chart for entry in entries if releases(entry, tmp_path)] == []
    for address in (address for entry in entries for address in entry.publishers):
        assert address == address.lower().rstrip("/") and "://" not in address
