import pytest
from harness import AWX, SIZED, deployment

RBAC = """
apiVersion: v1
kind: ServiceAccount
metadata: {name: backup-operator}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: b}
roleRef: {kind: ClusterRole, name: all}
subjects: [{kind: ServiceAccount, name: backup-operator}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: all}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {part: "yes"}}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: part, labels: {part: "yes"}}
rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, update], resourceNames: [lock]}
---
"""


@pytest.mark.parametrize(
    ("settings", "renew"),
    [
        ("args: [--leader-election-renew-deadline=1m30s]", 90),
        ("args: [--leader-elect-renew-deadline, 12s]", 12),
        ("command: [/app, --renew-deadline=5s, --renew-deadline=25s]", 25),
        ("env: [{name: LEADER_ELECTION_RENEW_DEADLINE_MS, value: '2500'}]", 2.5),
        ("env: [{name: vip_renewdeadline, value: '3'}]", 3),
        ("args: ['--leader-elect-renew-deadline=$(R)']\nenv: [{name: R, value: 7s}]", 7),
        ("env: [{name: RENEW_DEADLINE, valueFrom: {secretKeyRef: {name: a, key: b}}}]", "unknown"),
    ],
)
def test_common_spellings(project, settings, renew):
    assert project.write({"a.yaml": deployment(settings)}).facts()["election.renew"] == renew


def test_no_flag_is_proposed_to_an_unknown_binary(project):
    text = deployment(f"{SIZED}\nargs: [--leader-elect, --leader-elect-renew-deadline=10s]")
    (finding,) = project.write({"a.yaml": text}).scan().findings
    assert (finding["level"], "--" in finding["cure"]) == ("warning", False)
    assert "the lease" in finding["cure"]


@pytest.mark.parametrize(
    ("lease", "renew", "retry", "outage", "failover"),
    [(15, 10, 2, 8, 23.8), (60, 40, 5, 35, 82), (137, 107, 26, 104, 251.4)],
)
def test_budgets(project, lease, renew, retry, outage, failover):
    flags = f"--lease-duration={lease}s, --renew-deadline={renew}s, --leader-elect-retry-period={retry}s"
    facts = project.write({"a.yaml": deployment(f"args: [{flags}]")}).facts()
    assert (facts["election.outage"], facts["election.failover"]) == (outage, pytest.approx(failover))


def test_a_profiled_switch_has_its_default_and_its_aliases(project):
    assert project.write({"a.yaml": deployment(image=AWX)}).facts()["election.enabled"] is False
    assert (
        project.write({"a.yaml": deployment("args: [--enable-leader-election]", AWX)}).facts()["election.enabled"]
        is True
    )


def test_a_variable_from_a_config_map_in_view(project):
    text = deployment("envFrom: [{configMapRef: {name: settings}}]", "public.ecr.aws/karpenter/controller:1.8.0")
    assert project.write({"a.yaml": text}).facts()["election.enabled"] == "unknown"
    settings = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {DISABLE_LEADER_ELECTION: 'true'}"
    assert project.write({"b.yaml": settings}).facts()["election.enabled"] is False


def test_the_lock_follows_aggregation_and_allows_resource_names(project):
    workload = deployment(f"{SIZED}\nargs: [--leader-elect]")
    assert project.write({"a.yaml": RBAC + workload}).scan().problems == []
    unlabelled = RBAC.replace(', labels: {part: "yes"}', "")
    assert project.write({"a.yaml": unlabelled + workload}).scan().levels("leader-election/lock") == [
        ("leader-election/lock-forbidden", "error")
    ]


def test_a_config_map_lock_is_accepted_unless_the_binary_uses_a_lease(project):
    rbac = RBAC.replace("coordination.k8s.io", "''").replace("leases", "configmaps")
    assert project.write({"a.yaml": rbac + deployment(f"{SIZED}\nargs: [--leader-elect]")}).scan().problems == []
    karpenter = deployment(image="public.ecr.aws/karpenter/controller:1.8.0")
    assert project.write({"a.yaml": rbac + karpenter}).scan().of("leader-election/lock-forbidden")


def test_timings_in_a_mounted_configuration_file(project):
    workload = deployment(
        f"{SIZED}\nargs: [--config=/etc/app/c.yaml]\nvolumeMounts: [{{name: c, mountPath: /etc/app}}]"
    )
    settings = (
        "c.yaml: |\n    leaderElection:\n      leaderElect: true\n      leaseDuration: 10s\n      renewDeadline: 25s\n"
    )
    project.write({"a.yaml": workload + "      volumes: [{name: c, configMap: {name: c}}]\n"})
    project.write({"c.yaml": f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: c}}\ndata:\n  {settings}"})
    assert project.scan().problems == ["leader-election/timings-refused c.yaml:8"]
