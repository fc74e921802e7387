import os

import pytest
from harness import program


@pytest.fixture(autouse=True)
def needs_helm():
    program("helm")


@pytest.fixture(params=["Helm 4", "Helm 3"])
def each_helm(request, tmp_path, monkeypatch):
    if request.param == "Helm 3":
        path = os.environ.get("OPVITALS_TEST_HELM3") or pytest.skip("needs the path of a Helm 3 in OPVITALS_TEST_HELM3")
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin" / "helm").symlink_to(os.path.abspath(path))
        monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
