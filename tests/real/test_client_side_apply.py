"""Our verdict on a CRD's size beside what kubectl and a real API server do with it."""

import json
import shutil
import subprocess

import pytest
from controlplane import TOKEN, control_plane
from harness import program
from largecrds import RULE, application, large_crd
from localcharts import chart

from opvitals.kube.lastapplied import LIMIT, annotations_size

pytestmark = pytest.mark.xdist_group("control plane")


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    folder, binary = tmp_path_factory.mktemp("control-plane"), program("kubectl")
    with control_plane(folder) as server:
        options = [f"--server=https://127.0.0.1:{server.port}", f"--token={TOKEN}"]
        options.append(f"--certificate-authority={folder / 'certs/apiserver.crt'}")

        def run(*arguments):
            command = [binary, *options, *arguments, "--dry-run=server", "--validate=false"]
            return subprocess.run(command, env={"HOME": str(folder)}, capture_output=True, text=True)

        yield run


@pytest.mark.parametrize("over", [0, 1])
@pytest.mark.parametrize(
    ("text", "annotations"), [("", None), ('a <b> & "c"\n\\ é ✓ \u2028 😀' * 50, {"example.com/note": "<ü>" * 100})]
)
def test_the_error_starts_at_the_byte_where_the_server_refuses(project, kubectl, over, text, annotations):
    padding = LIMIT - annotations_size(large_crd(0, text + ".", annotations)) + over
    crd = large_crd(padding, text + ".", annotations)
    project.write({"app.yaml": application(), "operator/crd.json": json.dumps(crd, ensure_ascii=False)})
    applied = kubectl("apply", "-f", "operator/crd.json")
    assert (applied.returncode, "annotations: Too long" in applied.stderr) == (over, bool(over)), applied.stderr
    assert project.scan().levels(RULE) == [(RULE, "error")] * over
    assert kubectl("apply", "--server-side", "-f", "operator/crd.json").returncode == 0


@pytest.mark.parametrize(
    ("over", "text", "verdict"),
    [
        (-6000, ".", "pass"),
        (-1, ".", "undecided"),
        (1, ".", "undecided"),
        pytest.param(1, "a && b <= c " * 200, "undecided", id="with the signs of many CEL rules"),
        (2000, ".", "error"),
    ],
)
def test_a_learned_charts_table_decides_only_what_the_server_confirms(project, kubectl, over, text, verdict):
    program("helm")
    crd = large_crd(LIMIT - annotations_size(large_crd(0, text)) + over, text)
    files = chart("chart") | {"chart/crds/backups.yaml": crd}
    files["chart/Chart.yaml"] = "apiVersion: v2\nname: backup-operator\nversion: 1.0.0\nappVersion: 1.0.0\n"
    assert project.write(files).run("learn", "chart").code == 0
    applied = kubectl("apply", "-f", "chart/crds/backups.yaml")
    assert ("annotations: Too long" in applied.stderr, applied.returncode) == (over > 0, int(over > 0)), applied.stderr

    shutil.rmtree("chart")
    source = {"repoURL": "https://charts.example.com", "chart": "backup-operator", "targetRevision": "1.0.0"}
    report = project.write({"app.yaml": application(source)}).scan()
    assert report.levels(RULE) == [(RULE, "error")] * (verdict == "error")
    assert (RULE in report.undecided) == (verdict == "undecided")


@pytest.mark.parametrize(
    ("option", "command"), [("ServerSideApply=true", ["apply", "--server-side"]), ("Replace=true", ["create"])]
)
def test_the_cures_work(project, kubectl, option, command):
    project.write({"app.yaml": application(options=[option]), "operator/crd.yaml": large_crd()})
    assert kubectl(*command, "-f", "operator/crd.yaml").returncode == 0
    assert project.scan().of(RULE) == []
