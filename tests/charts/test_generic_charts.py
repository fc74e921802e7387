"""Controllers that are deployed through app-template."""

import pytest
import yaml
from harness import MEMORY_SIZES, block, crd, helm_release

KNOWN = "image: {repository: ghcr.io/external-secrets/external-secrets, tag: 'v2.9.0@sha256:0a1b'}"
SIZED = "resources: {requests: {cpu: 1, memory: 1Gi}}"
ELECTS = "args: [--enable-leader-election]"
WEB = "image: {repository: example.com/web, tag: 1.0.0}"
SERVICE = "service: {main: {controller: main, ports: {http: {port: 80}}}}"


def release(values, version="4.6.2", source="bjw-s", spec=""):
    """The values start at line 11."""
    text = helm_release(f"values:\n{block(values, 2)}{spec}", "app-template", version)
    text = text.replace("chart: app-template\n", f"chart: app-template\n      sourceRef: {{name: {source}}}\n")
    return text.replace("{name: app-template}", "{name: shop}")


def one(*container, workload="", rest="", key="app", **options):
    """The container's block is on line 14, and its own lines start at line 15."""
    lines = block("\n".join(container), 8)
    return release(
        f"controllers:\n  main:\n    containers:\n      {key}:\n{lines}{block(workload, 4)}{rest}", **options
    )


def gaps(project):
    return [each["reason"] for each in project.scan().data["undecided"] if each["rule"] == "input/unseen"]


def workload_in(project):
    return yaml.safe_load(project.read("a.yaml"))["spec"]["values"]["controllers"]["main"]


def test_a_known_image_is_judged_on_the_lines_of_the_values(project):
    project.write({"a.yaml": one(KNOWN, "resources:", "  requests: {cpu: 1m, memory: 1Gi}", workload="replicas: 2")})
    report, facts = project.scan(), project.facts()
    assert "resources/requests-too-small a.yaml:17" in report.problems
    assert report.of("leader-election/replicas-without-election")
    assert (facts["product"], facts["version"], facts["replicas"]) == ("external-secrets", "2.9.0", 2)


@pytest.mark.parametrize("version", ["2.6.0", "3.7.3", "5.1.0", "4.x", "${VERSION}"])
def test_an_ordinary_application_is_silent(project, version):
    project.write({"a.yaml": one(WEB, "env: {URL: '{{ .Release.Name }}'}", key="main", version=version)})
    report = project.scan("--strict")
    assert (report.code, report.findings, report.undecided) == (0, [], set())


@pytest.mark.parametrize(
    ("lines", "workload", "rest", "count"),
    [
        ([WEB, "args: --leader-elect"], "", "", 1),
        ([WEB, "env: {LEADER_ELECT: true}"], "", "", 1),
        ([WEB, "env: [{name: LEADER_ELECT, value: 'true'}]"], "", "", 1),
        ([WEB], "pod: {labels: {control-plane: controller-manager}}", "", 1),
        ([WEB.replace("web", "backup-operator")], "", "serviceAccount: {backups: {}}", 1),
        # The account that version 5 gives every release is no sign.
        ([WEB.replace("web", "wifi-controller")], "", "fullnameOverride: wifi-controller", 0),
        ([KNOWN, "enabled: false"], "", "", 0),
        ([KNOWN], "enabled: false", "", 0),
        ([KNOWN], "type: cronjob", "", 0),
        ([KNOWN], "type: statefulset", "", 1),
        ([WEB], f"initContainers: {{a: {{{KNOWN}}}}}", "", 0),
        ([WEB], f"initContainers: {{a: {{{KNOWN}, restartPolicy: Always}}}}", "", 1),
    ],
)
def test_what_counts_as_a_controller(project, lines, workload, rest, count):
    project.write({"a.yaml": one(*lines, workload=workload, rest=rest, version="5.1.0")})
    assert len(project.inventory()["controllers"]) == count


@pytest.mark.parametrize(("image", "told", "count"), [(WEB, "true", 1), (KNOWN, "false", 0)])
def test_the_configuration_may_name_the_release(project, image, told, count):
    project.write({"a.yaml": one(image, rest="fullnameOverride: other")})
    project.write({".opvitals.yaml": f"version: 1\ncontrollers: [{{match: shop, controller: {told}}}]"})
    assert len(project.inventory()["controllers"]) == count


@pytest.mark.parametrize(
    ("version", "probe", "rest", "timeout"),
    [
        ("4.6.2", "{spec: {timeoutSeconds: 5}}", SERVICE, None),
        ("4.6.2", "{enabled: true}", "", 1),
        ("4.6.2", "{enabled: true, custom: true}", "", None),
        ("4.1.1", "{enabled: true, spec: {timeoutSeconds: 5}}", "", None),
        ("4.1.1", "{enabled: true, spec: {timeoutSeconds: 5}}", SERVICE, 5),
        ("4.1.1", "{enabled: true, custom: true, spec: {timeoutSeconds: 5}}", "", 5),
        ("4.x", "{enabled: true, spec: {timeoutSeconds: 5}}", "", "unknown"),
        ("4.x", "{enabled: true, spec: {timeoutSeconds: 5}}", SERVICE, 5),
        ("2.6.0", "{spec: {timeoutSeconds: 5}}", "", 5),
        ("2.6.0", "{enabled: false}", "", None),
        ("2.6.0", "{}", "service: {main: {enabled: false}}", None),
        ("4.6.2", "{enabled: '${PROBES}'}", "", "unknown"),
    ],
)
def test_probes(project, version, probe, rest, timeout):
    project.write({"a.yaml": one(KNOWN, f"probes: {{liveness: {probe}}}", rest=rest, key="main", version=version)})
    assert project.facts().get("liveness.timeout") == timeout


@pytest.mark.parametrize(
    ("version", "own", "strategy", "sizes"),
    [
        ("3.4.0", "", "overwrite", (2, 3)),
        ("3.3.2", "", "overwrite", (None, None)),
        ("4.6.2", "resources: {requests: {cpu: 1}}", "overwrite", (1, None)),
        ("4.6.2", "resources: {requests: {cpu: 1}}", "merge", (1, 3)),
    ],
)
def test_default_container_options(project, version, own, strategy, sizes):
    defaults = "defaultContainerOptions: {resources: {requests: {cpu: 2}, limits: {cpu: 3}}}"
    workload = f"{defaults}\ndefaultContainerOptionsStrategy: {strategy}"
    project.write({"a.yaml": one(KNOWN, own, workload=workload, version=version)})
    facts = project.facts()
    assert (facts.get("requests.cpu"), facts.get("limits.cpu")) == sizes


def test_version_1_has_one_workload_at_the_top(project):
    project.write({"a.yaml": release(f"{KNOWN}\n{SIZED}\ncontroller: {{replicas: 3}}", "1.5.1")})
    facts = project.facts()
    assert (facts["replicas"], facts["requests.cpu"], facts["startup.failures"]) == (3, 1, 30)


@pytest.mark.parametrize("custom", ["true", "false"])
def test_fix_writes_the_keys_of_the_chart(project, custom):
    probes = f"probes:\n  liveness:\n    enabled: true\n    custom: {custom}\n    port: 80\n    spec:\n      periodSeconds: 10"
    project.write({"a.yaml": one(KNOWN, probes, workload="replicas: 2"), ".opvitals.yaml": MEMORY_SIZES})
    project.run("fix")
    container = workload_in(project)["containers"]["app"]
    assert container["probes"]["liveness"]["spec"]["timeoutSeconds"] > 1
    assert container["resources"]["requests"].keys() == {"cpu", "memory"}
    assert "--enable-leader-election" in container["args"]
    assert project.scan().problems == []


@pytest.mark.parametrize(
    ("env", "fixed"),
    [
        ("env: {DISABLE_LEADER_ELECTION: true}", {"DISABLE_LEADER_ELECTION": False}),
        ("env: {DISABLE_LEADER_ELECTION: {value: 'true'}}", {"DISABLE_LEADER_ELECTION": {"value": "false"}}),
        (
            "env: [{name: DISABLE_LEADER_ELECTION, value: 'true'}]",
            [{"name": "DISABLE_LEADER_ELECTION", "value": "false"}],
        ),
    ],
)
def test_fix_keeps_the_form_of_env(project, env, fixed):
    image = "image: {repository: public.ecr.aws/karpenter/controller, tag: 1.8.0}"
    project.write({"a.yaml": one(image, SIZED, env, workload="replicas: 2")})
    project.run("fix")
    assert workload_in(project)["containers"]["app"]["env"] == fixed


def test_a_new_variable_goes_into_the_map(project):
    image = "image: {repository: ghcr.io/kube-vip/kube-vip, tag: v0.8.0}"
    env = "env: {vip_arp: true, vip_leaseduration: 3, vip_renewdeadline: 2}"
    project.write({"a.yaml": one(image, SIZED, env)})
    project.run("fix")
    written = workload_in(project)["containers"]["app"]["env"]
    assert {"vip_renewdeadline": "10", "vip_retryperiod": "2"}.items() <= written.items()


def test_fix_leaves_defaults_that_an_application_shares(project):
    workload = f"  web: {{{WEB}}}\ndefaultContainerOptions:\n  resources: {{requests: {{cpu: 1m, memory: 1Gi}}}}"
    text = one(KNOWN, workload=workload)
    project.write({"a.yaml": text})
    assert "other containers share" in project.run("fix").out
    assert (project.read("a.yaml"), project.scan().problems) == (text, ["resources/requests-too-small a.yaml:18"])


def test_fix_adds_no_workload_to_a_layer_that_releases_share(project):
    def entry(name):
        return {"name": name, "chart": "bjw-s/app-template", "version": "4.6.2", "values": ["all.yaml", f"{name}.yaml"]}

    project.write({"helmfile.yaml": {"releases": [entry("a"), entry("b")]}, ".opvitals.yaml": MEMORY_SIZES})
    project.write({"all.yaml": "defaultPodOptions: {hostNetwork: true}\n"})
    project.write({"a.yaml": f"controllers:\n  a:\n    containers:\n      app:\n        {KNOWN}\n"})
    project.write({"b.yaml": f"controllers:\n  b:\n    containers:\n      app:\n        {WEB}\n"})
    project.run("fix")
    assert ("requests" in project.read("a.yaml"), "requests" in project.read("all.yaml")) == (True, False)


def test_a_post_renderer_is_applied(project):
    patch = "[{op: add, path: /spec/template/spec/containers/0/resources, value: {requests: {cpu: 3}}}]"
    spec = f"postRenderers: [{{kustomize: {{patches: [{{target: {{name: shop}}, patch: '{patch}'}}]}}}}]"
    project.write({"a.yaml": one(KNOWN, spec=spec)})
    assert project.facts()["requests.cpu"] == 3


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (one(WEB, version="6.0.0"), "the layout of the chart app-template 6.0.0 is not known"),
        (one(WEB, version="0.2.2"), "the layout of the chart app-template 0.2.2 is not known"),
        (one("image: {repository: '${IMAGE}', tag: 1}"), "the image of shop is not known"),
        (one(WEB, spec="valuesFrom: [{kind: Secret, name: more}]"), "the Secret more is never read"),
        (one(KNOWN, workload="type: ${TYPE}"), "it is substituted later"),
        (one(WEB, rest="rawResources: {a: {kind: Deployment}}"), "the raw resource a is not read"),
        (release("controllers: [a]"), "controllers is not a map"),
        (release(KNOWN, "1.5.1", source="ours"), "has no profile, and may hold a controller"),
    ],
    ids=lambda each: each[:30] if "\n" not in each else "",
)
def test_what_cannot_be_read_is_a_gap(project, text, reason):
    project.write({"a.yaml": text})
    (found,) = gaps(project)
    assert reason in found


def test_an_unseen_layer_hides_what_is_absent(project):
    project.write(
        {"a.yaml": one(KNOWN, "resources: {requests: {cpu: 2}}", spec="valuesFrom: [{kind: Secret, name: a}]")}
    )
    facts = project.facts()
    assert [facts[name] for name in ("requests.cpu", "requests.memory", "liveness.present")] == [
        2,
        "unknown",
        "unknown",
    ]


@pytest.mark.parametrize(
    ("source", "enabled"),
    [
        ("configMapRef: {name: env}", False),
        ("configMap: env", False),
        ("configMap: own", "unknown"),
        ("secret: a", "unknown"),
    ],
)
def test_variables_from_elsewhere(project, source, enabled):
    image = "image: {repository: public.ecr.aws/karpenter/controller, tag: 1.8.0}"
    data = {"DISABLE_LEADER_ELECTION": "true"}
    for name in ("env", "own"):
        project.write(
            {f"{name}.yaml": {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": data}}
        )
    project.write({"a.yaml": one(image, f"envFrom: [{{{source}}}]", rest="configMaps: {own: {data: {}}}")})
    assert project.facts()["election.enabled"] == enabled


def test_it_meets_the_crds_beside_it(project):
    old = crd("externalsecrets.external-secrets.io", "ExternalSecret", {"v1alpha1": True})
    project.write({"a.yaml": one(KNOWN, SIZED, ELECTS), "crd.yaml": old})
    assert project.scan().of("crd/version-not-served")


def test_an_image_newer_than_its_profile_is_said_to_be(project):
    project.write({"a.yaml": one(KNOWN.replace("v2.9.0", "v99.0.0"))})
    assert "99.0.0 is newer than its profile" in project.scan().remarks
