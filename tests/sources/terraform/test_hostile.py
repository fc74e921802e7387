"""Hostile Terraform gives a result or a refusal under a memory cap, and files as Windows saves them are read."""

import json
import subprocess
import sys

import pytest
from harness import COMMAND, deployment
from hostile import HOSTILE_TERRAFORM, capped
from terraforms import heredoc, release, too_small

VALUES = "controller:\n  resources:\n    requests:\n      cpu: ${cpu}\n      memory: 1Gi\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's FIFOs and memory limits")
@pytest.mark.parametrize("name", HOSTILE_TERRAFORM)
def test_the_file_beside_it_is_still_judged(project, tmp_path, name):
    make, says = HOSTILE_TERRAFORM[name]
    folder = tmp_path / "hostile"
    (folder / ".git").mkdir(parents=True)
    (folder / "good.yaml").write_text(deployment("resources: {}"))
    (tmp_path / "outside.yaml").write_text("replicas: 1\n")
    make(folder / "bad.tf")
    command = [*COMMAND, "scan", "--format", "json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, preexec_fn=capped, timeout=300)
    report = json.loads(done.stdout)
    refusals = [each["message"] for each in report["findings"] if each["rule"] == "input/unreadable"]
    states = [f"{each['state']} {each['reason']}" for each in report["coverage"] if each["path"].endswith("bad.tf")]
    assert any(says in each for each in refusals or states)
    assert done.returncode == (2 if refusals else 1)
    assert any(each["path"] == "good.yaml" for each in report["findings"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("values", "where"),
    [
        (heredoc(VALUES.replace("${cpu}", "100m")), "main.tf:11"),
        ('values = [templatefile("values.tftpl", { cpu = "100m" })]', "main.tf:7"),
    ],
)
def test_encodings_and_line_ends(project, encoding, ending, values, where):
    files = {"main.tf": release(values) + "# é\n", "values.tftpl": VALUES}
    project.write({name: text.replace("\n", ending).encode(encoding) for name, text in files.items()})
    assert too_small(project) == [where]


def test_a_release_in_a_file_that_is_not_text_does_not_pass(project):
    project.write({"main.tf": "# a\0\n" + release(), "other.tf": "# \0"})
    assert project.scan().problems == ["input/unreadable main.tf:1"]
