"""Oddities of the built-in profiles that a user would meet."""

import pytest
import yaml
from harness import SIZED, crd, deployment, helm_release

KUBE_VIP = "ghcr.io/kube-vip/kube-vip:v1.0.3"


@pytest.mark.parametrize(
    ("chart", "version", "values", "cure"),
    [
        ("kyverno", "3.9.0", {}, "admissionController.container.extraArgs.leaderElectionRetryPeriod to 10s"),
        ("strimzi-kafka-operator", "1.2.0", {}, "STRIMZI_LEADER_ELECTION_RENEW_DEADLINE_MS=40000"),
        (
            "cloudnative-pg",
            "0.29.0",
            {},
            "Add --leader-lease-duration=60 and --leader-renew-deadline=40 to additionalArgs",
        ),
        ("external-secrets", "2.9.0", {"leaderElect": True}, "leaderElectionRenewDeadline to 40s"),
    ],
)
def test_the_cure_is_in_the_controllers_own_spelling(project, chart, version, values, cure):
    report = project.write({"v.yaml": values}).scan("v.yaml", "--chart", f"{chart}@{version}")
    assert cure in report.of("leader-election/renew-deadline-short")[0]["cure"]


def test_a_version_without_the_flags_is_not_offered_them(project):
    report = project.write({"v.yaml": "leaderElect: true"}).scan("v.yaml", "--chart", "external-secrets@2.7.0")
    assert {rule for rule, _ in report.levels("leader-election/")} == {"leader-election/timings-fixed"}


def test_a_holder_of_an_address_gets_a_short_lease_even_as_a_static_pod(project):
    spec = yaml.safe_load(deployment(f"{SIZED}\nenv: [{{name: vip_arp, value: 'true'}}]", KUBE_VIP))["spec"][
        "template"
    ]["spec"]
    assert project.write({"a.yaml": {"apiVersion": "v1", "kind": "Pod", "spec": spec}}).run("fix").code == 0
    assert [project.facts()[f"election.{name}"] for name in ("lease", "renew", "retry")] == [15, 10, 2]


def test_a_mode_that_may_not_elect_is_undecided(project):
    report = project.write(
        {"a.yaml": deployment(f"{SIZED}\nenv: [{{name: bgp_enable, value: 'true'}}]", KUBE_VIP)}
    ).scan()
    assert (report.findings, report.undecided) == ([], {"leader-election/renew-deadline-tiny"})


def test_the_period_cures_a_hang_where_the_chart_fixes_the_threshold(project):
    report = project.write({"v.yaml": "livenessProbe: {periodSeconds: 2}"}).scan(
        "v.yaml", "--chart", "strimzi-kafka-operator@1.2.0"
    )
    assert report.of("probes/hang")[0]["cure"] == "Set livenessProbe.periodSeconds to 15."


def test_a_rendered_probe_that_is_off_by_default_still_has_its_key(project):
    text = deployment("livenessProbe: {timeoutSeconds: 1}", "ghcr.io/external-secrets/external-secrets:v2.9.0")
    render = "# Source: external-secrets/templates/d.yaml\n" + text.replace("name: manager", "name: external-secrets")
    assert (
        "livenessProbe.spec.timeoutSeconds" in project.scan("-", stdin=render).of("probes/liveness-timeout")[0]["cure"]
    )


def test_a_sibling_projects_crds_are_not_the_products(project):
    release = helm_release("values: {crds: {install: false}}", "argo-cd", "9.2.2")
    project.write({"r.yaml": release, "c.yaml": crd("rollouts.argoproj.io", "Rollout")})
    assert project.scan().levels("crd/") == [("crd/not-installed", "warning")]
    url = "https://raw.githubusercontent.com/cert-manager/trust-manager/main/deploy/crds/trust.cert-manager.io_bundles.yaml"
    project.write({"m/kustomization.yaml": f"resources: [d.yaml, '{url}']"})
    project.write({"m/d.yaml": deployment(image="quay.io/jetstack/cert-manager-controller:v1.21.1")})
    assert project.scan("m").of("crd/") == []


def test_a_key_that_an_older_chart_reads_is_not_blamed_on_an_assumed_version(project):
    project.write({"argo-cd/values.yaml": "applicationSet: {replicaCount: 2}"})
    assert "leader-election/ignored-key" in project.scan().undecided
    assert project.scan("--chart", "argo-cd@10.1.1").of("leader-election/ignored-key")


def test_a_subcharts_component_does_not_take_its_parents_version(project):
    listed = project.write({"v.yaml": "{}"}).inventory("v.yaml", "--chart", "metallb@0.16.1")["controllers"]
    versions = {each["name"]: each["facts"]["version"] for each in listed}
    assert (versions.pop("MetalLB frr-k8s webhook"), set(versions.values())) == ("0.0.25", {"0.16.1"})


def test_a_render_gets_its_ignored_keys_whichever_components_it_has(project):
    render = "# Source: metallb/templates/d.yaml\n" + deployment(image="quay.io/metallb/controller:v0.16.1")
    report = project.write({"v.yaml": "replicaCount: 2"}).scan("-", "-f", "v.yaml", stdin=render)
    assert report.problems == ["leader-election/ignored-key v.yaml:1"]
