"""Generated layouts of roles are built by kustomize and applied, and a real API server says who may hold the lock."""

import random
import subprocess
from collections import Counter

import pytest
import yaml
from controlplane import control_plane, until
from harness import program

pytestmark = pytest.mark.xdist_group("control plane")
RULE = "leader-election/lock-forbidden"
RBAC = "rbac.authorization.k8s.io"
NAMESPACES = ("home", "away", "kube-system")
VERBS = ["get", "create", "update"]
LAYOUTS = 120


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("control-plane")) as running:
        for name in ("home", "away"):
            running.call("POST", "/api/v1/namespaces", {"metadata": {"name": name}})
        until(lambda: running.call("GET", "/api/v1/namespaces/kube-system")[0] == 200, "kube-system")
        yield running


def mostly(dice, usual, *others):
    return usual if dice.random() < 0.85 else dice.choice(others)


def lease_rules(dice):
    def rule(verbs, names):
        groups = mostly(dice, ["coordination.k8s.io"], ["*"], ["", "coordination.k8s.io"], [""])
        limit = {"resourceNames": names} if names else {}
        return {"apiGroups": groups, "resources": mostly(dice, ["leases"], ["*"]), "verbs": verbs, **limit}

    if dice.random() < 0.5:
        return [rule(mostly(dice, VERBS, ["*"], VERBS[:2], VERBS[1:]), mostly(dice, [], ["lock"]))]
    return [rule(["create"], []), rule(["get", "update"], mostly(dice, ["lock"], ["other"], ["*"], ["other", "lock"]))]


def grant(dice, name, account):
    """A role and its binding."""
    binding_kind, role_kind = dice.choice([("", ""), ("", ""), ("", "Cluster"), ("Cluster", "Cluster")])
    namespace = mostly(dice, "home", "away", "kube-system")
    subject = mostly(
        dice,
        {"kind": "ServiceAccount", "name": account, "namespace": mostly(dice, "home", "away")},
        {"kind": "ServiceAccount", "name": account} | ({"namespace": "home"} if binding_kind else {}),
        {"kind": "User", "apiGroup": RBAC, "name": f"system:serviceaccount:{dice.choice(NAMESPACES)}:{account}"},
    )
    of_role = {"name": name} | ({} if role_kind else {"namespace": mostly(dice, namespace, "away")})
    yield {"apiVersion": f"{RBAC}/v1", "kind": f"{role_kind}Role", "metadata": of_role, "rules": lease_rules(dice)}
    yield {
        "apiVersion": f"{RBAC}/v1",
        "kind": f"{binding_kind}RoleBinding",
        "metadata": {"name": name} | ({} if binding_kind else {"namespace": namespace}),
        "roleRef": {"apiGroup": RBAC, "kind": f"{role_kind}Role", "name": name},
        "subjects": [subject],
    }


def layout(seed):
    """The files, and the lock's namespace unless that is the pod's."""
    dice, account = random.Random(seed), f"operator-{seed}"
    namespace = dice.choice([None, None, None, "home", "kube-system"])
    arguments = ["--leader-elect", "--leader-election-id=lock", "--leader-elect-resource-lock=leases"]
    container = {
        "name": "manager",
        "image": "example.com/operator:1.0.0",
        "args": [*arguments, f"--leader-election-namespace={namespace or '$(POD_NAMESPACE)'}"],
        "env": [{"name": "POD_NAMESPACE", "valueFrom": {"fieldRef": {"fieldPath": "metadata.namespace"}}}],
    }
    metadata = {"name": account, "namespace": "home"}
    pod = {"spec": {"serviceAccountName": account, "containers": [container]}}
    objects = [
        {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": dict(metadata)},
        {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": dict(metadata), "spec": {"template": pod}},
        *(each for index in range(dice.choice([1, 1, 2])) for each in grant(dice, f"{account}-{index}", account)),
    ]
    changes = dice.choice(
        [{}, {}, {"namespace": "away"}, {"namePrefix": "a-"}, {"namespace": "away", "nameSuffix": "-z"}]
    )
    return {
        "all.yaml": yaml.safe_dump_all(objects),
        "kustomization.yaml": {"resources": ["all.yaml"], **changes},
    }, namespace


def apply_roles(server, objects):
    for each in (each for each in objects if "Role" in each["kind"]):
        scope = "" if each["kind"].startswith("Cluster") else f"/namespaces/{each['metadata']['namespace']}"
        status, answer = server.call("POST", f"/apis/{RBAC}/v1{scope}/{each['kind'].lower()}s", each)
        assert status == 201, answer


def is_allowed(server, user, **attributes):
    review = {"spec": {"user": user, "resourceAttributes": {"group": "coordination.k8s.io", **attributes}}}
    return server.call("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review)[1]["status"]["allowed"]


def wait_for_the_authorizer(server):
    """Its caches follow each kind in order, so it has seen everything once it has seen one more of each."""
    for kind, scope in (("Role", "/namespaces/home"), ("ClusterRole", "")):
        rules = [{"apiGroups": ["*"], "resources": ["leases"], "verbs": ["get"]}]
        binding = {"roleRef": {"kind": kind, "name": "last"}, "subjects": [{"kind": "User", "name": kind}]}
        for plural, body in ((f"{kind}s", {"rules": rules}), (f"{kind}Bindings", binding)):
            server.call("POST", f"/apis/{RBAC}/v1{scope}/{plural.lower()}", {"metadata": {"name": "last"}, **body})
        until(lambda user=kind: is_allowed(server, user, resource="leases", verb="get", namespace="home"), kind)


def denied_verbs(server, workload, namespace):
    own, account = workload["metadata"]["namespace"], workload["spec"]["template"]["spec"]["serviceAccountName"]
    user, lease = f"system:serviceaccount:{own}:{account}", {"resource": "leases", "namespace": namespace or own}
    # A request to create carries its name only in the body, which the authorizer never sees.
    names = {"get": "lock", "create": "", "update": "lock"}
    return [verb for verb in VERBS if not is_allowed(server, user, verb=verb, name=names[verb], **lease)]


def test_the_lock_is_reported_exactly_where_the_server_forbids_it(project, server):
    built = {}
    for seed in range(LAYOUTS):
        files, namespace = layout(seed)
        project.write({f"{seed}/{name}": content for name, content in files.items()})
        output = subprocess.run([program("kustomize"), "build", str(seed)], capture_output=True, check=True).stdout
        objects = list(yaml.safe_load_all(output))
        apply_roles(server, objects)
        built[str(seed)] = next(each for each in objects if each["kind"] == "Deployment"), namespace
    wait_for_the_authorizer(server)

    report = project.scan()
    failed = {each["path"].partition("/")[0] for each in report.of(RULE)}
    undecided = {each["path"].partition("/")[0] for each in report.data["undecided"] if each["rule"] == RULE}
    denied = {seed for seed, (workload, namespace) in built.items() if denied_verbs(server, workload, namespace)}
    assert sorted(failed - denied) == [], "reported, but allowed"
    assert sorted(denied - failed - undecided) == [], "forbidden, but passed"
    outcomes = Counter("undecided" if seed in undecided else seed in failed for seed in built)
    assert min(outcomes[True], outcomes[False]) > LAYOUTS / 4 and outcomes["undecided"] < LAYOUTS / 10, outcomes
