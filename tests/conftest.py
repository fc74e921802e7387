import os

import pytest
from harness import SHARED, Project
from hook_check import differences, files_for_the_hook


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    """An empty repository as the working directory."""
    folder = tmp_path / "repo"
    (folder / ".git").mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("OPVITALS_DEBUG", "1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("COLUMNS", raising=False)
    project = Project(folder, monkeypatch, capsys)
    yield project
    # Whatever the test was about, its files are one more layout in which the hook must agree with the whole scan.
    monkeypatch.chdir(folder)
    if len(names := files_for_the_hook(project)) > 1:
        found = differences(project, names, monkeypatch)
        assert not found, "\n".join(found)


@pytest.fixture
def shared():
    if not (SHARED / "corpus").is_dir():
        pytest.skip("needs upstream's charts and the incident cases in ../shared")
    return SHARED


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("OPVITALS_FAIL_ON_SKIP"):
        report.outcome, report.longrepr = "failed", f"skipped where everything must run: {report.longrepr}"
    return report
