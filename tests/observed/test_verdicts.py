"""What the evidence changes in findings, cures and the inventory. Each rule's own cases are in its file."""

import pytest
from exports import CRASH, OOM, event, krr, listed, pod, sizes, top
from harness import deployment
from repository import commit

OBSERVED = ("--observed", "pods", "--observed", "usage")
TIMEOUT = "probe failed: Get http://192.0.2.1:8081/healthz: context deadline exceeded (Client.Timeout exceeded)"
REFUSED = "probe failed: Get http://192.0.2.1:8081/healthz: dial tcp 192.0.2.1:8081: connect: connection refused"
GATEWAY = "docker.io/envoyproxy/gateway:v1.5.0"


def written(cpu, memory, limit):
    return f"resources:\n  requests:\n    cpu: {cpu}\n    memory: {memory}\n  limits:\n    memory: {limit}"


def cluster(project, size, usage=None, **keywords):
    files = {"app.yaml": deployment(written(*size)), "pods": listed(pod(resources=sizes(*size), **keywords))}
    return project.write(files | {"usage": usage or listed()})


def test_fix_doubles_the_limit_once_and_leaves_a_note_until_it_is_deployed(project):
    cluster(project, ("100m", "128Mi", "128Mi"), ended=OOM)
    assert project.scan(*OBSERVED).problems == ["resources/oom-killed app.yaml:18"]
    first, second = (project.run("fix", *OBSERVED) for _ in range(2))
    assert (first.code, second.code, first.out.splitlines()[-1]) == (0, 0, "Fixed 1 finding in 1 file; 0 left.")
    assert project.read("app.yaml") == deployment(written("100m", "128Mi", "256Mi"))
    assert project.scan(*OBSERVED).levels("resources/") == [("resources/running-differs", "note")]


def test_fix_sizes_from_usage_and_keeps_the_limit_above_the_request(project):
    cluster(project, ("100m", "64Mi", "512Mi"), top("300m", "480Mi"))
    assert project.run("fix", *OBSERVED).code == 0
    assert project.read("app.yaml") == deployment(written("380m", "608Mi", "960Mi"))


def test_a_limit_that_a_limit_range_out_of_view_sets_is_overridden(project):
    annotations = {"kubernetes.io/limit-ranger": "LimitRanger plugin set: memory limit for container manager"}
    running = pod(resources=sizes("100m", "128Mi", "256Mi"), ended=OOM, annotations=annotations)
    files = {"app.yaml": deployment("resources: {requests: {cpu: 100m, memory: 128Mi}}"), "pods": listed(running)}
    project.write(files).run("fix", "--observed", "pods")
    assert project.facts()["limits.memory"] == 512 * 2**20


@pytest.mark.parametrize(("usage", "is_a_sample"), [(top("200m", "200Mi"), True), (krr(0.2, 230.0 * 2**20), False)])
def test_missing_requests_stay_a_warning_and_get_a_size(project, usage, is_a_sample):
    (finding,) = project.write({"app.yaml": deployment(""), "usage": usage}).scan("--observed", "usage").findings
    assert (finding["rule"], finding["level"]) == ("resources/requests-missing", "warning")
    assert ("One sample is not a peak" in finding["message"]) is is_a_sample
    project.run("fix", "--observed", "usage")
    assert (project.facts()["requests.cpu"], project.facts()["requests.memory"]) == (0.25, 256 * 2**20)


SMALL = ("10m", "32Mi", "64Mi")


def test_a_comfortable_controller_is_spared_our_floors(project):
    cluster(project, SMALL, top("2m", "20Mi"))
    assert (len(project.scan().problems), project.scan(*OBSERVED).findings) == (2, [])


@pytest.mark.parametrize(
    "trouble", [{"ended": CRASH}, {"ended": CRASH | {"exitCode": 137}}, {"usage": top("14m", "50Mi")}]
)
def test_but_not_if_it_is_in_trouble_or_over_its_request(project, trouble):
    cluster(project, SMALL, **{"usage": top("2m", "20Mi"), **trouble})
    assert project.scan(*OBSERVED).problems == project.scan().problems


def test_nor_is_it_spared_a_floor_that_was_configured(project):
    cluster(project, SMALL, top("2m", "20Mi"))
    project.write({".opvitals.yaml": "version: 1\ncontrollers: [{match: backup-operator, floor: {cpu: 50m}}]"})
    assert project.scan(*OBSERVED).problems == ["resources/requests-too-small app.yaml:15"]


def test_an_eviction_shows_the_request_to_be_too_small(project):
    message = "The node was low on resource: memory. Container manager was using 150Mi, request is 128Mi, has larger."
    cluster(project, ("100m", "128Mi", "1Gi"), listed(event(message, reason="Evicted")))
    (finding,) = project.scan(*OBSERVED).findings
    assert (finding["rule"], finding["line"], "evicted" in finding["message"]) == (
        "resources/usage-above-request",
        16,
        True,
    )


PROBES = {name: {"httpGet": {"path": "/", "port": 8081}} for name in ("livenessProbe", "readinessProbe")}
AS_SHIPPED = """\
resources: {requests: {cpu: 100m, memory: 256Mi}}
livenessProbe: {httpGet: {path: /, port: 8081}}
readinessProbe: {httpGet: {path: /, port: 8081}}
"""


def probed(project, *messages, container=AS_SHIPPED):
    running = pod(image=GATEWAY, resources=sizes("100m", "256Mi"), **PROBES)
    files = {"app.yaml": deployment(container, GATEWAY), "export": listed(running, *map(event, messages))}
    findings = project.write(files).scan("--observed", "export").findings
    return [each["rule"] for each in findings if (each["level"], each["basis"]) == ("warning", "observed")]


@pytest.mark.parametrize(
    ("messages", "raised"),
    [
        ([f"Liveness {TIMEOUT}"], ["probes/liveness-timeout-tight"]),
        ([f"Liveness {TIMEOUT}", "Container manager failed liveness probe"], ["probes/liveness-timeout-tight"]),
        ([f"Readiness {TIMEOUT}"], ["probes/readiness-timeout-tight"]),
        ([f"Liveness {REFUSED}"], ["probes/startup-allowance-short"]),
        ([f"Readiness {REFUSED}"], []),
        (["Container manager failed liveness probe, will be restarted"], ["probes/kills-observed"]),
    ],
)
def test_a_failure_raises_the_finding_that_would_cure_it(project, messages, raised):
    assert probed(project, *messages) == raised


def test_failures_do_not_count_against_a_probe_that_has_since_been_relaxed(project):
    relaxed = AS_SHIPPED.replace("8081}}", "8081}, timeoutSeconds: 2}")
    assert probed(project, f"Liveness {TIMEOUT}", container=relaxed) == []


def test_a_configured_level_still_wins(project):
    project.write({".opvitals.yaml": "version: 1\nrules: {probes/readiness-timeout-tight: note}"})
    assert probed(project, f"Readiness {TIMEOUT}") == []


def test_a_change_is_judged_by_the_evidence_and_not_for_differing_from_it(project):
    commit(cluster(project, ("100m", "400Mi", "700Mi"), top("20m", "380Mi")))
    project.write({"app.yaml": deployment(written("200m", "400Mi", "700Mi"))})
    assert project.scan("--since", "HEAD", *OBSERVED).findings == []
    project.write({"app.yaml": deployment(written("100m", "400Mi", "420Mi"))})
    assert project.scan("--since", "HEAD", *OBSERVED).problems == ["resources/usage-near-limit app.yaml:18"]


def test_a_baseline_keeps_accepting_a_finding_as_the_evidence_moves(project):
    cluster(project, ("100m", "64Mi", "2Gi"), top("20m", "400Mi")).run("baseline", *OBSERVED)
    assert project.write({"usage": top("20m", "430Mi")}).scan(*OBSERVED).findings == []


def test_the_inventory_gives_usage_and_restarts(project):
    cluster(project, ("100m", "128Mi", "1Gi"), top("20m", "900Mi"), ended=OOM)
    assert "uses 20m and 900Mi; 1 pod, 5 restarts, last OOMKilled" in project.run("inventory", *OBSERVED).out
