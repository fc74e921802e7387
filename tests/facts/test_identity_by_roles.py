import pytest
from harness import deployment

WATCHES = "{apiGroups: [''], resources: [pods, nodes], verbs: [get, list, watch]}"
WRITES = "{apiGroups: [apps], resources: [deployments], verbs: [patch]}"
STATUS = "{apiGroups: [example.com], resources: [widgets/status], verbs: [update]}"
LEASE = "{apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}"
EXEC = "{apiGroups: [''], resources: [pods, pods/exec], verbs: [create, delete]}"


def workload(name="tidy", account=None, namespace="ops"):
    text = deployment("", f"example.com/{name}:1", name).replace("- name: manager", "- name: app")
    text = text.replace("metadata:\n", f"metadata:\n  namespace: {namespace}\n")
    return text.replace(f"serviceAccountName: {name}", f"serviceAccountName: {account or name}")


def roles(*rules, account="tidy", kind="ClusterRole", role="granted"):
    return f"""\
apiVersion: rbac.authorization.k8s.io/v1
kind: {kind}
metadata: {{name: granted}}
rules: [{", ".join(rules)}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {kind}Binding
metadata: {{name: granted}}
roleRef: {{kind: {kind}, name: {role}}}
subjects: [{{kind: ServiceAccount, name: {account}, namespace: ops}}]
"""


def controllers(project, *documents):
    project.write({f"{number}.yaml": text for number, text in enumerate(documents)})
    return [each["name"] for each in project.inventory()["controllers"]]


@pytest.mark.parametrize(
    "granted",
    [
        [roles(WATCHES, WRITES)],
        [roles(WATCHES), roles(WRITES, kind="Role")],
        [roles(WATCHES, STATUS, EXEC)],
        [roles(LEASE, kind="Role")],
    ],
)
def test_roles_make_a_controller_whatever_its_name(project, granted):
    assert controllers(project, workload(), *granted) == ["tidy"]
    assert project.scan("--context", ".", "1.yaml").problems == ["resources/requests-missing 0.yaml:12"]


@pytest.mark.parametrize(
    "granted",
    [
        [roles(WATCHES)],
        [roles(WATCHES, WRITES, kind="Role")],
        [roles(WATCHES, "{apiGroups: [''], resources: [events], verbs: [create, patch]}")],
        [roles(WATCHES, "{apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: ['*']}")],
        [roles(WATCHES, "{apiGroups: [batch], resources: [jobs], verbs: [create]}")],
        [roles(WATCHES, WRITES.replace("verbs", "resourceNames: [tidy], verbs"))],
        [roles(WATCHES), roles("{apiGroups: [''], resources: [configmaps], verbs: [update]}", kind="Role")],
        [roles(WATCHES, EXEC)],
        [roles(LEASE.replace("create, update", "list, watch"))],
        [roles("{apiGroups: ['*'], resources: ['*'], verbs: ['*']}")],
        [roles(WATCHES, LEASE, "{apiGroups: ['*'], resources: [clusterrolebindings], verbs: ['*']}")],
        [roles(role="cluster-admin")],
        [roles(WATCHES, WRITES, account="other")],
    ],
)
def test_roles_that_any_program_may_have_are_no_sign(project, granted):
    assert controllers(project, workload(), *granted) == []


@pytest.mark.parametrize("name", ["kubernetes-dashboard", "gitlab-runner", "dex", "shop-web", "disk-exporter"])
def test_dashboards_and_pipelines_stay_quiet(project, name):
    assert controllers(project, workload(name), roles(WATCHES, WRITES, LEASE, account=name)) == []


@pytest.mark.parametrize(("rules", "found"), [([WATCHES, LEASE], []), ([WATCHES, WRITES], ["cluster-agent"])])
def test_an_agent_needs_more_than_a_lease(project, rules, found):
    assert controllers(project, workload("cluster-agent"), roles(*rules, account="cluster-agent")) == found


def test_the_lease_of_a_sidecar_is_not_the_applications(project):
    sidecar = "        - {name: helper, image: example.com/leader-elector:1}\n"
    assert controllers(project, workload() + sidecar, roles(LEASE)) == []


@pytest.mark.parametrize(
    "text",
    [
        workload(namespace="shop"),
        workload().replace("kind: Deployment", "kind: DaemonSet"),
        workload().replace("      containers:", "      automountServiceAccountToken: false\n      containers:"),
    ],
)
def test_roles_that_it_does_not_use_as_a_controller(project, text):
    assert controllers(project, text, roles(WATCHES, WRITES)) == []


@pytest.mark.parametrize(
    ("users", "found"),
    [(["shop", "cart"], []), (["tidy", "shop"], ["tidy"]), (["tidy", "tidy-operator"], ["tidy-operator"])],
)
def test_a_shared_account_only_speaks_for_its_owner(project, users, found):
    assert controllers(project, *(workload(name, "tidy") for name in users), roles(WATCHES, WRITES)) == found


def test_an_overlay_may_rename_and_move_it(project):
    account = "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: tidy, namespace: ops}\n"
    overlay = {"resources": ["0.yaml", "1.yaml", "2.yaml"], "namePrefix": "eu-", "namespace": "eu"}
    project.write({"kustomization.yaml": overlay})
    assert controllers(project, workload(), roles(WATCHES, WRITES), account) == ["tidy"]
