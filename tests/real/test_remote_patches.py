"""What we claim to know of a patched remote base, against real kustomize fetching it from a local server."""

import random
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import yaml
from harness import deployment, program

NAME = "backup-operator"
FIRST = "/spec/template/spec/containers/0"
BASE = """
    args: [--leader-elect]
    env: [{name: RENEW_DEADLINE, value: 11s}]
    resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 2, memory: 2Gi}}
    livenessProbe: {tcpSocket: {port: 80}, timeoutSeconds: 7}
"""
COMPARED = ("requests.", "limits.cpu", "limits.memory", "liveness.timeout", "liveness.period", "election.lease")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "install.yaml").write_text(deployment(BASE))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/install.yaml"
        server.shutdown()


def patch(rng):
    number = rng.randrange(20, 900)
    fields = [
        {"resources": {"requests": {"cpu": f"{number}m"}}},
        {"resources": {"limits": {"memory": f"{number}Gi", "cpu": None}}},
        {"livenessProbe": {"periodSeconds": number}},
        {"env": [{"name": "LEASE_DURATION", "value": f"{number}s"}]},
    ]
    operations = [
        {"op": "replace", "path": f"{FIRST}/resources", "value": {"limits": {"memory": f"{number}Gi"}}},
        {"op": "add", "path": f"{FIRST}/livenessProbe/timeoutSeconds", "value": number},
        {"op": "add", "path": f"{FIRST}/args/-", "value": f"--leader-elect-lease-duration={number}s"},
    ]
    if rng.random() < 0.5:
        return {"patch": yaml.safe_dump([rng.choice(operations)]), "target": {"kind": "Deployment", "name": NAME}}
    spec = {"template": {"spec": {"containers": [{"name": "manager", **rng.choice(fields)}]}}}
    body = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": NAME}, "spec": spec}
    return {"patch": yaml.safe_dump(body)}


@pytest.mark.parametrize("seed", range(25))
def test_what_is_known_equals_the_build(project, address, seed):
    rng = random.Random(seed)
    project.write({"base/kustomization.yaml": {"resources": [address], "patches": [patch(rng), patch(rng)]}})
    project.write({"top/kustomization.yaml": {"resources": ["../base"], "patches": [patch(rng), patch(rng)]}})
    built = subprocess.run([program("kustomize"), "build", "top"], capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    (real,) = project.inventory("-", stdin=built.stdout)["controllers"]
    ours = {name: fact for name, fact in project.facts().items() if name.startswith(COMPARED) and fact != "unknown"}
    assert ours and ours == {name: real["facts"][name] for name in ours}
