"""Each gets exit 2 under a memory cap, while the file beside it is still judged. benchmarks/ times them."""

import json
import os
import subprocess
import sys

import pytest
from harness import COMMAND, deployment
from hostile import HOSTILE, capped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's FIFOs and memory limits")


@pytest.mark.parametrize("name", HOSTILE)
def test_refused(project, name):
    make, cause = HOSTILE[name]
    project.write({"good.yaml": deployment("resources: {}")})
    make(project.folder / "bad.yaml")
    done = subprocess.run([*COMMAND, "scan", "--format", "json"], capture_output=True, preexec_fn=capped, timeout=300)
    bad, good = json.loads(done.stdout)["findings"]
    assert (done.returncode, bad["rule"], bad["path"]) == (2, "input/unreadable", "bad.yaml")
    assert cause in bad["message"]
    assert good["rule"] == "resources/requests-missing"


def test_a_loop_of_folder_links_is_not_followed(project):
    project.write({"a/good.yaml": deployment()})
    os.symlink("..", project.folder / "a/loop")
    assert project.scan().summary["files"] == 1


def test_a_link_out_of_the_repository_is_not_read(project):
    (project.folder.parent / "outside.yaml").write_text(deployment("resources: {}"))
    os.symlink("../outside.yaml", project.folder / "link.yaml")
    assert project.scan().problems == ["input/unreadable link.yaml:1"]


def test_a_file_cannot_send_escapes_to_the_terminal(project):
    project.write({"a.yaml": deployment('resources: {requests: {cpu: "\\e[2J", memory: 1Gi}}')})
    out = project.run("scan").out
    assert "quantity-invalid" in out
    assert "\x1b" not in out


def test_a_secret_is_never_printed(project):
    secret = "apiVersion: v1\nkind: Secret\nstringData:\n  password: hunter2: x\n"
    workload = json.dumps({"apiVersion": "v1", "kind": "Secret", "data": {"password": "hunter2"}})
    project.write(
        {
            "broken.yaml": secret,
            "one-line.yaml": f"{{apiVersion: v1, kind: List, items: [{workload}, "
            "{apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: {containers: [{name: m, image: awx-operator}]}}}}]}",
        }
    )
    run = project.run("scan", "-v")
    assert run.code == 2
    assert "requests-missing" in run.out
    assert "hunter2" not in run.out + run.err
