"""Settings count wherever Kubernetes takes them from, and a rule applies only where it has something to read."""

import json

import pytest
import yaml
from harness import SIZED, crd, deployment, helm_release

SMALL = "resources/requests-too-small"
ABOVE = "resources/request-above-limit"
REPLICAS = "leader-election/replicas-without-election"
STARVED = deployment("resources: {requests: {cpu: 5m, memory: 1Gi}}")


def limit_range(entry, namespace="ops"):
    return f"apiVersion: v1\nkind: LimitRange\nmetadata: {{name: a, namespace: {namespace}}}\nspec: {{limits: [{{type: Container, {entry}}}]}}"


@pytest.mark.parametrize("entry", ["default: {cpu: 900m}", "default: {memory: 900Mi}", "max: {memory: 900Mi}"])
def test_a_limit_ranges_default_under_the_request_counts_in_its_namespace(project, entry):
    project.write({"d.yaml": deployment().replace("metadata:", "metadata:\n  namespace: ops")})
    assert project.write({"l.yaml": limit_range(entry)}).scan().levels(ABOVE) == [(ABOVE, "error")]
    assert project.write({"l.yaml": limit_range(entry, "shop")}).scan().problems == []


def test_a_written_limit_replaces_the_default(project):
    text = deployment("resources: {requests: {cpu: 1, memory: 1Gi}, limits: {memory: 1Gi}}")
    project.write({"d.yaml": text.replace("metadata:", "metadata:\n  namespace: ops")})
    assert project.write({"l.yaml": limit_range("default: {memory: 900Mi}")}).scan().of(ABOVE) == []
    assert project.write({"l.yaml": limit_range("default: {cpu: 900m}")}).scan().of(ABOVE)


@pytest.mark.parametrize("kind", ["Deployment", "StatefulSet", "DaemonSet"])
@pytest.mark.parametrize("image", ["registry.k8s.io/sig-storage/csi-attacher:v4.8.0", "example.com/lock:1.0.0"])
def test_a_native_sidecar_is_judged_but_not_a_container_that_runs_once(project, kind, image):
    arguments = "--leader-election, --leader-election-lease-duration=30s, --leader-election-renew-deadline=45s"
    text = deployment(image="example.com/disks:2.0.0", name="disks").replace("Deployment", kind)
    text += (
        f"      initContainers:\n        - name: attacher\n          image: {image}\n          args: [{arguments}]\n"
    )
    assert project.write({"d.yaml": text}).scan().of("leader-election/") == []
    report = project.write({"d.yaml": text + "          restartPolicy: Always\n"}).scan()
    assert report.of("leader-election/timings-refused")


@pytest.mark.parametrize(
    ("target", "other"),
    [
        ("name: '.*mail.*|.*dns.*|.*up-op.*'", "name: '.*mail.*|.*dns.*|.*web.*'"),
        ("name: '(mail|backup)-[a-z]+'", "name: 'mail|backup'"),
        (r"name: '^\w+-operator$'", r"name: '^\d+-operator$'"),
        ("name: '[[:alpha:]]+-operator'", "name: '[[:digit:]]+-operator'"),
        ("kind: 'StatefulSet|Deployment'", "kind: Deploy"),
    ],
)
def test_a_patchs_target_is_a_regular_expression_over_the_whole_name(project, target, other):
    patch = "[{op: add, path: /spec/template/spec/containers/0/resources/requests/cpu, value: 5m}]"
    text = f"resources: [d.yaml]\npatches:\n- patch: '{patch}'\n  target:\n    "
    project.write({"d.yaml": deployment(), "kustomization.yaml": text + target})
    assert project.scan().problems == [f"{SMALL} kustomization.yaml:3"]
    assert project.write({"kustomization.yaml": text + other}).scan("--strict").code == 0


@pytest.mark.parametrize(
    "values",
    [
        "config: {gatewayAPI: {enabled: true}}",
        "config: {enableGatewayAPI: true}",
        "extraArgs: [--enable-gateway-api=true]",
    ],
)
def test_every_switch_for_the_gateway_api_needs_its_version(project, values):
    release = helm_release(f"values: {{{values}}}", "cert-manager", "v1.21.0")
    project.write({"crd.yaml": crd("httproutes.gateway.networking.k8s.io", "HTTPRoute", {"v1beta1": True})})
    assert project.write({"r.yaml": release}).scan().of("crd/version-not-served")
    assert project.write({"r.yaml": release.replace("true", "false")}).scan().of("crd/version-not-served") == []


@pytest.mark.parametrize(
    "rule", ["older-than-controller", "newer-than-controller", "missing", "version-not-served", "mixed-releases"]
)
def test_a_rule_about_crds_does_not_pass_with_none_in_view(project, rule):
    text = deployment(image="ghcr.io/kedacore/keda:2.17.0", name="keda-operator")
    report = project.write({"d.yaml": text, ".opvitals.yaml": f"version: 1\nselect: [crd/{rule}]"}).scan()
    assert (report.summary["controllers"], report.summary["passed"]) == (1, 0)
    labels = {"app.kubernetes.io/version": "2.17.0"}
    for kind in ("ScaledObject", "ScaledJob"):
        project.write({f"{kind}.yaml": crd(f"{kind.lower()}s.keda.sh", kind, {"v1alpha1": True}, labels=labels)})
    summary = project.scan().summary
    assert summary["passed"] + summary["findings"] > 0


@pytest.mark.parametrize(
    ("image", "name", "old", "profiled"),
    [
        ("public.ecr.aws/karpenter/controller", "nodepools.karpenter.sh", "v0.16.3", "1.8.0"),
        ("ghcr.io/kedacore/keda", "scaledobjects.keda.sh", "2.0.0", "2.17.0"),
    ],
)
def test_a_release_older_than_its_profile_is_not_held_to_later_crds(project, image, name, old, profiled):
    project.write({"crd.yaml": crd(name, "Thing", {"v1alpha0": True})})
    assert project.write({"d.yaml": deployment(image=f"{image}:{profiled}")}).scan().of("crd/version-not-served")
    report = project.write({"d.yaml": deployment(image=f"{image}:{old}")}).scan()
    assert (report.of("crd/"), "crd/version-not-served" in report.undecided) == ([], True)


def test_flux_is_dated_by_its_label(project):
    text = deployment(image="ghcr.io/fluxcd/source-controller:v1.5.0", name="source-controller")
    text = text.replace("metadata:", "metadata:\n  labels: {app.kubernetes.io/version: RELEASE}")
    project.write({"crd.yaml": crd("gitrepositories.source.toolkit.fluxcd.io", "GitRepository", {"v1beta1": True})})
    assert project.write({"d.yaml": text.replace("RELEASE", "v2.5.0")}).scan().of("crd/version-not-served")
    report = project.write({"d.yaml": text.replace("RELEASE", "v0.24.0").replace("v1.5.0", "v0.19.0")}).scan()
    assert (report.of("crd/"), "crd/version-not-served" in report.undecided) == ([], True)


@pytest.mark.parametrize("kind", ["Validating", "Mutating"])
def test_an_admission_webhook_may_run_replicas_without_election(project, kind):
    text = deployment(f"args: [--leader-elect=false]\n{SIZED}", "example.com/tagger:1.0.0", "tagger", replicas=2)
    service = "apiVersion: v1\nkind: Service\nmetadata: {name: hooks}\nspec: {selector: {app: %s}}"
    hooks = f"apiVersion: admissionregistration.k8s.io/v1\nkind: {kind}WebhookConfiguration\nmetadata: {{name: a}}\n"
    project.write(
        {
            "d.yaml": text.replace("  template:\n", "  template:\n    metadata: {labels: {app: tagger}}\n"),
            "w.yaml": hooks
            + "webhooks: [{name: a.example.com, clientConfig: {service: {name: hooks, namespace: default}}}]",
        }
    )
    assert project.write({"s.yaml": service % "tagger"}).scan().problems == []
    assert project.write({"s.yaml": service % "another"}).scan().levels(REPLICAS) == [(REPLICAS, "warning")]


def test_an_operator_that_also_serves_a_webhook_still_needs_election(project):
    text = deployment(f"args: [--leader-elect=false]\n{SIZED}", replicas=2)
    service = "apiVersion: v1\nkind: Service\nmetadata: {name: hooks}\nspec: {selector: {app: backup}}"
    hooks = "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingWebhookConfiguration\nmetadata: {name: a}\n"
    project.write(
        {
            "d.yaml": text.replace("  template:\n", "  template:\n    metadata: {labels: {app: backup}}\n"),
            "w.yaml": hooks
            + "webhooks: [{name: a.example.com, clientConfig: {service: {name: hooks, namespace: default}}}]",
            "s.yaml": service,
        }
    )
    assert project.scan().of(REPLICAS)


@pytest.mark.parametrize("rule", ["probes/hang-tolerance-short", "probes/startup-allowance-short", SMALL])
@pytest.mark.parametrize("params", ["", "params: {limit: 3}", "params: {minimum: low, cpu: low, without_probe: [1]}"])
def test_the_inventory_survives_a_replaced_rule(project, rule, params):
    own = f"title: Ours\nseverity: warning\nsubject: controller\nwhen: replicas == `1`\nmessage: Alone.\nhelp: Add one.\n{params}"
    project.write(
        {"d.yaml": deployment(f"livenessProbe: {{tcpSocket: {{port: 80}}}}\n{SIZED}"), f"own/rules/{rule}.yaml": own}
    )
    assert [each["message"] for each in project.scan("d.yaml", "--policies", "own").of(rule)] == ["Alone."]
    run = project.run("inventory", "d.yaml", "--policies", "own")
    assert (run.code, "backup-operator" in run.out) == (0, True)


@pytest.mark.parametrize(
    "separators", [(",", "\n:"), ("\n,", "\r\n\t:\n"), (",", " " * 1100 + ":")], ids=["next line", "own line", "far"]
)
@pytest.mark.parametrize("name", ["d.json", "d.yaml"])
def test_json_may_have_any_space_before_a_colon(project, separators, name):
    text = json.dumps(yaml.safe_load(STARVED), separators=separators)
    (finding,) = project.write({name: text}).scan().findings
    assert finding["rule"] == SMALL
    assert text.split("\n")[finding["line"] - 1][finding["column"] - 1 :].startswith(('"cpu"', '"5m"'))
