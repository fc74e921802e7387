import pytest
import yaml
from harness import AWX, deployment

NO_ACCOUNT = ("      serviceAccountName: ", "      schedulerName: ")


def names(project, text):
    return [each["name"] for each in project.write({"a.yaml": text}).inventory()["controllers"]]


@pytest.mark.parametrize(
    "sign",
    [
        "args: [--leader-elect]",
        "command: [/app, -enable-leader-election]",
        "command: [sh, -c, 'exec /app --leader-elect --v=2']",
        "env: [{name: APP_LEADER_ELECTION, value: 'true'}]",
    ],
)
def test_election_settings_are_firm_evidence(project, sign):
    assert names(project, deployment(sign, "example.com/app:1", "app")) == ["app"]


def test_an_ordinary_application_gets_nothing(project):
    text = deployment(
        "resources: {limits: {cpu: 10m, memory: 1GB}}\nlivenessProbe: {tcpSocket: {port: x}}", "nginx", "shop"
    )
    run = project.write({"a.yaml": text}).run("scan")
    assert (run.code, run.out.splitlines()[0]) == (0, "Nothing to check: no controller was found.")


def test_a_telling_name_needs_a_second_sign(project):
    text = deployment("", "example.com/unifi:8", "unifi-controller")
    assert names(project, text) == ["unifi-controller"]
    assert names(project, text.replace(*NO_ACCOUNT)) == []
    assert names(project, text.replace(*NO_ACCOUNT) + "          env: [{name: WATCH_NAMESPACE}]\n") == [
        "unifi-controller"
    ]


def test_a_scaffold_label_picks_the_manager_and_not_its_proxy(project):
    data = yaml.safe_load(deployment("", "example.com/app:1", "app"))
    data["metadata"]["labels"] = {"control-plane": "controller-manager"}
    data["spec"]["template"]["spec"]["containers"].insert(
        0, {"name": "kube-rbac-proxy", "image": "a/kube-rbac-proxy:1"}
    )
    (finding,) = project.write({"a.yaml": data}).scan().findings
    assert project.read("a.yaml").splitlines()[finding["line"] - 1].strip() == "- name: manager"


@pytest.mark.parametrize(
    "repository", ["mirror.example.com:5000/ecr/karpenter/controller", "example.com/karpenter-controller"]
)
def test_a_profile_matches_under_any_mirror(project, repository):
    assert names(project, deployment(image=f"{repository}:1.8.0@sha256:abc")) == ["Karpenter"]


@pytest.mark.parametrize("kind", ["StatefulSet", "DaemonSet"])
def test_other_workloads(project, kind):
    assert names(project, deployment(image=AWX).replace("Deployment", kind)) == ["AWX operator"]


def test_configuration_forces_either_answer(project):
    entries = [{"match": "app", "controller": True}, {"match": "backup-*", "controller": False}]
    project.write({".opvitals.yaml": {"version": 1, "controllers": entries}})
    assert names(project, deployment(image="example.com/app:1", name="app") + "---\n" + deployment()) == ["app"]


@pytest.mark.parametrize(
    "variable",
    [
        "KAFKA_UNCLEAN_LEADER_ELECTION_ENABLE, value: 'false'",
        "TOKEN_RENEW_DEADLINE, value: 5s}, {name: DHCP_LEASE_DURATION, value: 12h",
    ],
)
def test_other_elections_and_deadlines_are_no_sign(project, variable):
    assert names(project, deployment(f"env: [{{name: {variable}}}]", "example.com/app:1", "app", replicas=3)) == []


def test_a_shared_account_is_no_second_sign(project):
    text = deployment("", "example.com/queue:1", "queue-controller")
    assert names(project, text.replace("serviceAccountName: queue-controller", "serviceAccountName: queue")) == []
