"""Probes that cannot pass because of where they ask: the wrong port, or one that only the leader opens."""

import pytest
from harness import SIZED, deployment, helm_release

ASTRAY, LEADER, FIXED = "probes/port-not-served", "probes/readiness-needs-leader", "leader-election/timings-fixed"
FLAG = "args: ['--health-probe-bind-address=:8081']"
SOURCE, KUSTOMIZE = "ghcr.io/fluxcd/source-controller:v1.6.2", "ghcr.io/fluxcd/kustomize-controller:v1.6.1"


def asks(port, path="/healthz", kind="liveness", more=""):
    return f"{kind}Probe: {{httpGet: {{path: {path}, port: {port}{more}}}}}"


def found(report, rule):
    return [(each["level"], each["line"]) for each in report.of(rule)]


def scan(project, *lines, **options):
    """The first of the lines is line 13."""
    return project.write({"d.yaml": deployment("\n".join([*lines, SIZED]), **options)}).scan()


@pytest.mark.parametrize(
    ("setting", "level"),
    [
        (FLAG, "error"),
        ("args: [--health-probe-bind-address, '0.0.0.0:8081']", "error"),
        ("args: ['--health-probe-bind-address=:9440', '-health-probe-bind-address=[::]:8081']", "error"),
        ("args: ['--health-probe-addr=:8081']", "error"),
        ("command: [sh, -c, 'exec /manager --health-probe-bind-address=:8081']", "error"),
        ("env: [{name: BACKUP_HEALTH_PROBE_BIND_ADDRESS, value: ':8081'}]", "error"),
        ("env: [{name: PORT, value: '8081'}]\nargs: ['--health-probe-bind-address=$(PORT)']", "error"),
        (f"{FLAG}\nenv: [{{name: HEALTH_PROBE_BIND_ADDRESS, value: ':9440'}}]", "error"),
        ("args: ['--health-probe-bind-address=127.0.0.1:9440']", "error"),
        ("args: ['--health-addr=:8081']", "warning"),
        ("args: [--healthz-port=8081]", "warning"),
        ("args: [--health-probe-bind-address=0]", "warning"),
        ("args: ['--health-probe-bind-address=:8081', '--metrics-bind-address=:9440']", "warning"),
    ],
)
def test_the_setting_that_both_probes_miss_is_one_finding(project, setting, level):
    assert found(scan(project, setting, asks(9440), asks(9440, "/readyz", "readiness")), ASTRAY) == [(level, 13)]


@pytest.mark.parametrize(
    "lines",
    [
        [FLAG, asks(8081)],
        [FLAG, asks(8080, "/metrics")],
        [FLAG, asks(9443, more=", scheme: HTTPS")],
        [FLAG, "readinessProbe: {tcpSocket: {port: 9443}}"],
        [FLAG, asks("health"), "ports: [{name: health, containerPort: 8081}]"],
        ["args: ['--health-probe-bind-address=:8081', '--api-addr=:9000']", asks(9000)],
        ["args: [--health-probe-bind-address=0, '--metrics-bind-address=:8080']", asks(8080)],
        ["args: [--health-port=8081]", asks(8081), asks(9000, "/ready", "readiness")],
        ["args: [--agent-health-port=8081]", asks(9000)],
        [asks(9000)],
        [
            "args: ['--health-probe-bind-address=127.0.0.1:8081']",
            asks(8081, more=", host: 127.0.0.1"),
        ],
    ],
)
def test_a_probe_that_may_be_answered_is_left_alone(project, lines):
    report = scan(project, *lines)
    assert (found(report, ASTRAY), ASTRAY in report.undecided) == ([], False)


def test_a_sidecar_may_answer(project):
    sidecar = "        - {name: proxy, image: example.com/proxy:1, args: ['--listen=:9000']}\n"
    assert project.write({"d.yaml": deployment(f"{FLAG}\n{asks(9000)}") + sidecar}).scan().of(ASTRAY) == []


def test_the_one_probe_that_differs_is_blamed(project):
    assert found(scan(project, FLAG, asks(8081), asks(8082, "/readyz", "readiness")), ASTRAY) == [("error", 15)]


def test_a_port_is_known_beside_a_host_that_is_not(project):
    variable = "env: [{name: IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]"
    report = scan(project, "args: ['--health-probe-bind-address=$(IP):8081']", variable, asks(9440))
    assert found(report, ASTRAY) == [("error", 13)]


def test_a_profile_gives_the_default_and_the_named_ports_number_is_blamed(project):
    wrong, right = (f"ports: [{{name: healthz, containerPort: {port}}}]" for port in (8081, 9440))
    assert found(scan(project, asks("healthz"), wrong, image=KUSTOMIZE), ASTRAY) == [("error", 14)]
    assert found(scan(project, asks("healthz"), right, image=KUSTOMIZE), ASTRAY) == []


@pytest.mark.parametrize(("port", "levels"), [(9091, ["warning"]), (8082, [])])
def test_a_generated_configuration_file_says_where(project, port, levels):
    container = (
        f"args: [--config=manager.yaml]\n{asks(port)}\n"
        "volumeMounts: [{name: config, mountPath: /manager.yaml, subPath: manager.yaml}]"
    )
    files = {
        "kustomization.yaml": "resources: [d.yaml]\nconfigMapGenerator: [{name: settings, files: [manager.yaml]}]",
        "manager.yaml": "kind: ControllerManagerConfig\nhealth:\n  healthProbeBindAddress: :8082\n",
        "d.yaml": deployment(container) + "      volumes: [{name: config, configMap: {name: settings}}]\n",
    }
    findings = project.write(files).scan().of(ASTRAY)
    assert [(f["level"], f["path"], f["line"]) for f in findings] == [(level, "manager.yaml", 3) for level in levels]


FLUX, NGINX, KEDA = ("flux2", "2.16.0"), ("ingress-nginx", "4.12.0"), ("keda", "2.17.0")


@pytest.mark.parametrize(
    ("chart", "values", "fails"),
    [
        (FLUX, "helmController: {container: {additionalArgs: ['--health-addr=:9441']}}", True),
        (FLUX, "helmController: {container: {additionalArgs: ['--health-addr=localhost:9440']}}", True),
        (FLUX, "helmController: {container: {additionalArgs: ['--health-addr=:9440']}}", False),
        (NGINX, "controller: {extraArgs: {healthz-port: 10255}}", True),
        (NGINX, "controller: {livenessProbe: {httpGet: {port: 10255}}}", True),
        (NGINX, "controller: {livenessProbe: {httpGet: {port: 80}}}", False),
        (
            NGINX,
            "controller: {extraArgs: {healthz-port: 10255}, "
            "livenessProbe: {httpGet: {port: 10255}}, readinessProbe: {httpGet: {port: 10255}}}",
            False,
        ),
        (KEDA, "extraArgs: {keda: {health-probe-bind-address: ':9000'}}", True),
        (
            ("karpenter", "1.8.0"),
            "controller: {healthProbe: {port: 9000}, env: [{name: HEALTH_PROBE_PORT, value: '9000'}]}",
            False,
        ),
        (("karpenter", "1.8.0"), "controller: {env: [{name: HEALTH_PROBE_PORT, value: '9000'}]}", True),
    ],
)
def test_values_that_move_only_the_server_or_only_the_probe(project, chart, values, fails):
    report = project.write({"r.yaml": helm_release(f"values:\n  {values}", *chart)}).scan()
    assert found(report, ASTRAY) == [("error", 10)] * fails


@pytest.mark.parametrize(
    ("replicas", "strategy", "is_stuck"),
    [
        (1, "{}", True),
        (1, "{type: Recreate}", False),
        (1, "{rollingUpdate: {maxSurge: 0}}", False),
        (1, "{rollingUpdate: {maxUnavailable: 99%}}", True),
        (2, "{rollingUpdate: {maxUnavailable: 1}}", True),
        (2, "{rollingUpdate: {maxUnavailable: 100%}}", False),
        (0, "{}", False),
    ],
)
def test_a_rolling_update_must_be_allowed_to_stop_the_leader(project, replicas, strategy, is_stuck):
    text = deployment(f"args: [--enable-leader-election]\n{asks(9090, '/', 'readiness')}", SOURCE, replicas=replicas)
    findings = project.write({"d.yaml": f"{text}  strategy: {strategy}\n"}).scan().of(LEADER)
    assert any("never finishes" in each["message"] for each in findings) is is_stuck
    assert bool(findings) is (is_stuck or replicas > 1)


@pytest.mark.parametrize(
    "lines",
    [
        ["args: [--enable-leader-election]", asks(9440, "/readyz", "readiness")],
        ["args: [--enable-leader-election]"],
        [asks(9090, "/", "readiness")],
    ],
)
def test_a_standby_that_can_be_ready_is_no_finding(project, lines):
    assert scan(project, *lines, image=SOURCE, replicas=2).of(LEADER) == []


@pytest.mark.parametrize(("version", "fails"), [("0.9.8", True), ("0.9.9", False)])
def test_only_the_versions_that_wait_for_the_lease_fail(project, version, fails):
    lines = ["args: [certcontroller, --enable-leader-election]", asks(8081, "/readyz", "readiness")]
    image = f"ghcr.io/external-secrets/external-secrets:v{version}"
    assert bool(scan(project, *lines, image=image, replicas=2).of(LEADER)) is fails


@pytest.mark.parametrize(("replicas", "expected"), [(2, [("warning", 9)]), (1, [])])
def test_a_charts_own_probe_and_strategy_are_upstreams(project, replicas, expected):
    release = helm_release(f"values: {{replicaCount: {replicas}}}", "plugin-barman-cloud", "0.7.0")
    report = project.write({"r.yaml": release}).scan()
    assert found(report, LEADER) == expected
    assert "second replica" not in report.of(FIXED)[0]["cure"]


@pytest.mark.parametrize(
    ("name", "patched", "is_noted"),
    [
        ("controller-manager", "args: [--leader-elect]", True),
        ("controller-manager", SIZED, False),
        ("controller-manager", "args: [--leader-elect=false]", False),
        ("backup-operator", "args: [--leader-elect]", False),
    ],
)
def test_a_patch_on_a_remote_base_must_show_the_election_and_the_scaffold(project, name, patched, is_noted):
    base = "https://github.com/acme/backup/config/default?ref=v1.0.0"
    files = {
        "kustomization.yaml": f"resources: ['{base}']\npatches: [{{path: patch.yaml}}]",
        "patch.yaml": deployment(patched, name=name),
    }
    findings = project.write(files).scan().of(FIXED)
    assert [each["path"] for each in findings if "controller-runtime" in each["message"]] == ["patch.yaml"] * is_noted


@pytest.mark.parametrize(
    ("flags", "replicas", "names_options", "names_recreate"),
    [("--zap-devel", 1, True, True), ("--zap-devel", 2, True, False), ("--v=2", 1, False, False)],
)
def test_the_note_says_what_helps_under_controller_runtime(project, flags, replicas, names_options, names_recreate):
    (note,) = scan(project, f"args: [--leader-elect, {flags}]", replicas=replicas).of(FIXED)
    assert ("RenewDeadline" in note["cure"], "Recreate" in note["cure"]) == (names_options, names_recreate)


@pytest.mark.parametrize(("replicas", "count"), [(1, 0), (2, 1)])
def test_an_operators_deployment_has_upstreams_strategy(project, replicas, count):
    patch = {
        "target": {"name": "source-controller"},
        "patch": f"[{{op: add, path: /spec/replicas, value: {replicas}}}]",
    }
    instance = {
        "apiVersion": "fluxcd.controlplane.io/v1",
        "kind": "FluxInstance",
        "metadata": {"name": "flux"},
        "spec": {"distribution": {"version": "2.6.4"}, "kustomize": {"patches": [patch]}},
    }
    assert len(project.write({"flux.yaml": instance}).scan().of(LEADER)) == count


def test_election_that_a_chart_fixes_is_not_said_to_be_switchable(project):
    notes = project.write({"r.yaml": helm_release("", "kuadrant-operator", "1.3.0")}).scan().of(FIXED)
    assert {("RenewDeadline" in each["cure"], "Recreate" in each["cure"]) for each in notes} == {(True, False)}
