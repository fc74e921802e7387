"""The exports of our own writing, stored by a real API server and written out again by the real kubectl."""

import pytest
import yaml
from controlplane import control_plane
from exports import CRASH, IMAGE, KILLS, OOM, event, listed, pod, sizes
from harness import ROOT, deployment

from opvitals.observed.exports import read_cluster

pytestmark = pytest.mark.xdist_group("control plane")
STRICT = "?fieldValidation=Strict"
PROBE = {"httpGet": {"path": "/healthz", "port": 8081}}
SETTINGS = {"env": [{"name": "GREETING", "value": "one\n\n  two: 2\n"}], "args": ["--leader-elect"]}
PODS = [
    pod(resources=sizes("100m", "128Mi", "1024Mi"), ended=OOM, livenessProbe=PROBE, **SETTINGS),
    pod("shop", ended=CRASH, owner="StatefulSet"),
    *KILLS.values(),
    *yaml.safe_load((ROOT / "examples/cert-manager-oom/pods.yaml").read_text())["items"],
]
EVENTS = [
    event("Liveness probe failed: Get http://192.0.2.1:8081/healthz: context deadline exceeded"),
    event("Container manager failed liveness probe, will be restarted", 2, "Killing"),
    event("The node was low on resource: memory. Container manager was using 500Mi, request is 128Mi.", 1, "Evicted"),
]


def create(server, plural, item):
    namespace = item["metadata"]["namespace"]
    server.call("POST", "/api/v1/namespaces", {"metadata": {"name": namespace}})
    path = f"/api/v1/namespaces/{namespace}/{plural}"
    status, answer = server.call("POST", path + STRICT, item)
    assert status == 201, answer
    if "status" in item:
        stored = answer | {"status": answer["status"] | item["status"]}
        status, answer = server.call("PUT", f"{path}/{item['metadata']['name']}/status{STRICT}", stored)
        assert status == 200, answer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("control-plane")) as server:
        for each in PODS:
            create(server, "pods", each)
        for each in EVENTS:
            about = each["involvedObject"] | {"apiVersion": "v1"}
            create(server, "events", each | {"involvedObject": about})
        yield server


def read(project, *names):
    containers = read_cluster("", tuple(str(project.folder / name) for name in names)).containers
    pods = {
        (each.title, instance.ending, *sorted(instance.resources.items()))
        for each in containers
        for _, instance in each.pods
    }
    return pods, {record for each in containers for record in (*each.failures, *each.uses)}


@pytest.mark.parametrize("events", ["events", "events.events.k8s.io"])
@pytest.mark.parametrize("form", ["json", "yaml"])
def test_kubectls_exports_say_what_ours_say(project, server, form, events):
    exports = {"pods": server.kubectl("get", "pods", "-A", "-o", form, "--show-managed-fields")}
    exports["events"] = server.kubectl("get", events, "-A", "-o", form)
    project.write({**exports, "ours": listed(*PODS, *EVENTS)})
    assert read(project, "pods", "events") == read(project, "ours")
    container = "resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 1Gi}}\n"
    project.write({"app.yaml": deployment(container + "livenessProbe: {httpGet: {path: /healthz, port: 8081}}")})
    findings = project.scan("--observed", "pods", "--observed", "events").findings
    assert sorted(each["rule"] for each in findings if each["basis"] == "observed") == [
        "probes/liveness-timeout-tight",
        "resources/oom-killed",
        "resources/usage-above-request",
    ]


def test_a_limit_that_a_limit_range_gave_is_told_from_one_that_was_removed(project, server):
    defaults = {"limits": [{"type": "Container", "default": {"memory": "256Mi"}}]}
    create(server, "limitranges", {"metadata": {"name": "small", "namespace": "ranged"}, "spec": defaults})
    create(server, "pods", pod(namespace="ranged", image=IMAGE, resources=sizes("100m", "128Mi"), ended=OOM))
    project.write({"export": server.kubectl("get", "pods", "-n", "ranged", "-o", "json")})
    server.call("DELETE", "/api/v1/namespaces/ranged/pods")
    project.write({"app.yaml": deployment("resources: {requests: {cpu: 100m, memory: 128Mi}}")})
    assert project.scan("--observed", "export").problems == ["resources/oom-killed app.yaml:13"]
