import json
import os
import signal
import subprocess
import sys

import pytest
from harness import AWX, COMMAND, ROOT, deployment, karpenter

from opvitals.cli import progress

WARNING = deployment("resources: {}")
LOST = "E0203 leaderelection.go:285] failed to renew lease awx/awx-operator: timed out\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")


@pytest.mark.parametrize(("level", "code"), [("error", 0), ("warning", 1), ("note", 1), ("never", 0)])
def test_fail_on(project, level, code):
    assert project.write({"a.yaml": WARNING}).run("scan", "--fail-on", level).code == code


def test_output_goes_to_the_file_and_text_to_the_terminal(project):
    run = project.write({"a.yaml": WARNING}).run("scan", "--format", "sarif", "--output", "out.sarif")
    assert "requests-missing" in run.out
    assert json.loads(project.read("out.sarif"))["version"] == "2.1.0"


@pytest.mark.parametrize("target", ["no/such/folder.sarif", "a.yaml"])
def test_an_output_that_cannot_or_must_not_be_written_is_exit_2(project, target):
    run = project.write({"a.yaml": WARNING}).run("scan", "--output", target)
    assert (run.code, target in run.err, project.read("a.yaml")) == (2, True, WARNING)


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ("scna",),
        ("scan", "--chart", "a@b"),
        ("scan", "--stdin-name", "a"),
        ("scan", "--context", "gone"),
        ("scan", "--config", "gone"),
        ("scan", "--baseline", "gone"),
        ("scan", "--policies", "gone"),
        ("explain", "probes/nothing"),
        ("diagnose", "gone.log"),
    ],
)
def test_bad_usage_is_exit_2_with_nothing_on_standard_output(project, arguments):
    run = project.run(*arguments)
    assert (run.code, run.out, bool(run.err)) == (2, "", True)


def test_options_and_paths_mix(project):
    project.write({"a.yaml": WARNING, "b.yaml": WARNING})
    assert project.scan("a.yaml", "--strict", "b.yaml").summary["files"] == 2


def test_version(project):
    assert project.run("--version").out.startswith("opvitals 0.")


def test_explain(project):
    page = project.run("explain", "liveness-timeout-tight").out
    assert all(
        part in page
        for part in ("minimum: 3", "-             timeoutSeconds: 1", "+             timeoutSeconds: 5", "https://")
    )
    assert all(line.startswith("probes/") for line in project.run("explain", "probes").out.splitlines())


def test_diagnose_without_files_gives_likely_causes_and_blind_spots(project):
    run = project.run("diagnose", "-", stdin=LOST)
    assert all(
        part in run.out for part in ("Likely causes", "leader-election/renew-deadline-short", "slow or unreachable API")
    )


def test_diagnose_keeps_to_the_controller_that_the_log_names(project):
    project.write({"awx.yaml": deployment("args: [--leader-elect]", AWX), "k.yaml": karpenter("1.8.0")})
    run = project.run("diagnose", "-", ".", stdin=LOST)
    assert (run.code, "awx.yaml:13" in run.out, "k.yaml" in run.out) == (1, True, False)


def test_diagnose_says_when_nothing_fits(project):
    assert project.run("diagnose", "-", stdin="all is well")[:2] == (0, "No known symptom is in this log.\n")
    assert (
        "Nothing in the files explains it"
        in project.write({"a.yaml": deployment()}).run("diagnose", "-", ".", stdin=LOST).out
    )


@posix_only
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_unless_no_color(project, no_color, coloured):
    reader, writer = os.openpty()
    project.write({"a.yaml": WARNING})
    subprocess.run([*COMMAND, "scan"], stdout=writer, env={**os.environ, "NO_COLOR": no_color, "TERM": "xterm"})
    assert (b"\x1b[" in os.read(reader, 4096)) is coloured


@posix_only
def test_a_long_scan_shows_progress_on_a_terminal(monkeypatch):
    reader, writer = os.openpty()
    monkeypatch.setattr(progress, "DELAY", 0.01)
    with open(writer, "w") as terminal:
        monkeypatch.setattr(sys, "stderr", terminal)
        with progress.progress_line() as tell:
            tell("reading file 7")
            assert any(b"opvitals: reading file 7" in os.read(reader, 4096) for _ in range(3))


@posix_only
def test_a_closed_pipe_ends_quietly(project):
    reader, writer = os.pipe()
    os.close(reader)
    project.write({"a.yaml": WARNING})
    done = subprocess.run([*COMMAND, "scan"], stdout=writer, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_ctrl_c_ends_quietly(project):
    def default_interrupt():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "scan", "-"], preexec_fn=default_interrupt, **pipes) as process:
        # More than a pipe holds, so the write returns only once the scan is reading.
        process.stdin.write(b"# x\n" * 100_000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


AUDITED = """
import sys
seen = []
watched = ("socket.", "subprocess.", "os.system", "os.exec", "os.fork", "os.posix_spawn", "os.spawn", "urllib.")
sys.addaudithook(lambda event, _: event.startswith(watched) and seen.append(event))
from opvitals.cli.main import main
code = main(sys.argv[1:])
during_scan = list(seen)
import socket
socket.socket().close()
print(code, during_scan, seen, file=sys.stderr)
"""


def test_a_scan_opens_no_socket_and_starts_no_process(project):
    project.write(
        {
            "kustomization.yaml": "resources: ['https://example.com/a']",
            ".opvitals.yaml": "version: 1",
            ".gitignore": "a",
        }
    )
    arguments = ["scan", ".", ROOT / "examples", "--policies", ROOT / "examples/own-policies", "--format", "sarif"]
    done = subprocess.run([sys.executable, "-c", AUDITED, *arguments], capture_output=True, text=True)
    assert done.stderr == "1 [] ['socket.__new__']\n"


@pytest.mark.parametrize("story", sorted(path.parent.name for path in ROOT.glob("examples/*/broken")))
def test_each_example_fails_broken_and_passes_fixed(project, story):
    assert [project.scan(ROOT / "examples" / story / side).code for side in ("broken", "fixed")] == [1, 0]


def test_diagnose_does_not_blame_another_product(project):
    project.write({"awx.yaml": deployment("resources: {limits: {memory: 64Mi}}", AWX), "k.yaml": karpenter("1.8.0")})
    run = project.run("diagnose", "-", ".", stdin="Name: karpenter-6d9f-x2x\n    Reason: OOMKilled\n")
    assert (run.code, "Nothing in the files explains it" in run.out) == (0, True)
