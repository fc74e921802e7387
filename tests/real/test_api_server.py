"""Our verdicts beside those of a real API server."""

import json
import random
import re

import pytest
import yaml
from controlplane import CRDS, until
from harness import crd, deployment, karpenter, objects_in

from opvitals.knowledge.fingerprints import api_versions, fingerprint
from opvitals.kube.units import parse_quantity

pytestmark = pytest.mark.xdist_group("control plane")
DEPLOYMENTS = "/apis/apps/v1/namespaces/default/deployments?dryRun=All"
NODE_CLAIM = {
    "apiVersion": "karpenter.sh/v1",
    "kind": "NodeClaim",
    "metadata": {"name": "a"},
    "spec": {
        "nodeClassRef": {"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": "default"},
        "requirements": [{"key": "karpenter.k8s.aws/ec2nodeclass", "operator": "In", "values": ["default"]}],
    },
}


def crds_in(path):
    """Without their conversion webhooks, which the server would otherwise try to call."""
    found = [each for each in objects_in(path) if each["kind"] == "CustomResourceDefinition"]
    return [
        each | {"spec": {key: value for key, value in each["spec"].items() if key != "conversion"}} for each in found
    ]


@pytest.mark.parametrize(
    ("release", "is_rejected"), [("1.0.0", True), ("1.0.8", True), ("1.0.9", False), ("1.1.0", False)]
)
def test_karpenter_1_1_gets_an_error_exactly_where_its_node_claim_is_rejected(
    project, shared, server, release, is_rejected
):
    server.install(crds_in(shared / "corpus/karpenter" / release / "crds.yaml"))
    _, answer = server.call("POST", "/apis/karpenter.sh/v1/nodeclaims?dryRun=All", NODE_CLAIM)
    report = project.write({"k.yaml": karpenter("1.1.0"), "export.json": server.export()}).scan()
    assert ("is restricted" in answer.get("message", ""), answer["kind"] == "Status") == (is_rejected, is_rejected)
    assert (("crd/older-than-controller", "error") in report.levels("crd/")) is is_rejected


@pytest.mark.parametrize("migrated", [False, True])
def test_stored_versions(project, server, migrated):
    server.install([crd(versions={"v1beta1": True}), crd(versions={"v1": True, "v1beta1": True})])
    if migrated:
        patch = {"status": {"storedVersions": ["v1"]}}
        assert (
            server.call("PATCH", f"{CRDS}/backups.example.com/status", patch, "application/merge-patch+json")[0] == 200
        )
    report = project.write({"export.json": server.export(), "crd.yaml": crd()}).scan()
    assert (server.apply(crd())[0], report.problems) == (
        (200, []) if migrated else (422, ["crd/stored-version-dropped crd.yaml:4"])
    )


@pytest.mark.parametrize(("version", "status"), [("v1", 201), ("v1beta1", 404), ("v2", 404)])
def test_unserved_versions(project, server, version, status):
    server.install([crd(versions={"v1": True, "v1beta1": False})])
    resource = {"apiVersion": f"example.com/{version}", "kind": "Backup", "metadata": {"name": "a"}}
    report = project.write({"export.json": server.export(), "r.yaml": resource}).scan()
    assert server.call("POST", f"/apis/example.com/{version}/backups?dryRun=All", resource)[0] == status
    assert report.problems == ["crd/resource-version-not-served r.yaml:1"] * (status == 404)


def random_schema(rng, depth=0):
    kind = rng.choice(
        ["object", "object", "open", "embedded", "map", "any map", "array", "open array", "string"][: 9 if depth else 3]
    )
    if depth > 3 or kind == "string":
        return {"type": "string"}
    keeps = {"x-kubernetes-preserve-unknown-fields": True} if kind.startswith("open") else {}
    if kind.endswith("array"):
        return {"type": "array", "items": random_schema(rng, depth + 1)} | keeps
    if kind.endswith("map"):
        return {"type": "object", "additionalProperties": True if kind == "any map" else random_schema(rng, depth + 1)}
    embedded = {"x-kubernetes-embedded-resource": True} if kind == "embedded" else {}
    return (
        {"type": "object", "properties": {key: random_schema(rng, depth + 1) for key in "abc"[: rng.randint(1, 3)]}}
        | keeps
        | embedded
    )


def random_value(rng, schema):
    if not isinstance(schema, dict):
        return rng.choice(["x", {"deep": "x"}, [{"deep": "x"}]])
    if schema["type"] != "object":
        return "x" if schema["type"] == "string" else [random_value(rng, schema["items"])]
    value = {key: random_value(rng, child) for key, child in schema.get("properties", {}).items() if rng.random() < 0.8}
    if "additionalProperties" in schema or rng.random() < 0.3:
        value["z"] = random_value(rng, schema.get("additionalProperties"))
    is_embedded = "x-kubernetes-embedded-resource" in schema
    return value | ({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}} if is_embedded else {})


def test_unknown_fields_of_generated_resources(project, server):
    rng = random.Random(0)
    schemas = [random_schema(rng) for _ in range(25)]
    crds = [crd(f"k{index}s.example.com", f"K{index}", spec=schema) for index, schema in enumerate(schemas)]
    for each in crds:
        server.apply(each)
    server.install(crds)
    project.write({"export.json": server.export()})
    rejected = 0
    for index, schema in [*enumerate(schemas)] * 4:
        resource = {
            "apiVersion": "example.com/v1",
            "kind": f"K{index}",
            "metadata": {"name": "a"},
            "spec": random_value(rng, schema),
        }
        status, answer = server.call(
            "POST", f"/apis/example.com/v1/k{index}s?dryRun=All&fieldValidation=Strict", resource
        )
        theirs = set(re.findall(r'unknown field "([^"]+)"', answer.get("message", "")))
        findings = project.write({"r.yaml": resource}).scan().findings
        assert {re.search(r"sets (\S+),", finding["message"])[1] for finding in findings} == theirs, (schema, resource)
        assert status == (400 if theirs else 201), answer
        rejected += bool(theirs)
    assert 20 < rejected < 80


def hashes(crds):
    return {
        each["metadata"]["name"]: fingerprint({k: v[1] for k, v in api_versions(each["spec"]).items()}) for each in crds
    }


def test_a_fingerprint_survives_what_the_server_drops_and_rounds(server):
    number = {
        "type": "integer",
        "minimum": 0,
        "maximum": 2**63 - 1,
        "multipleOf": 2.0,
        "exclusiveMinimum": False,
        "minLength": 0,
    }
    text = {
        "type": "string",
        "description": "",
        "format": "",
        "pattern": "",
        "nullable": False,
        "enum": [],
        "default": None,
    }
    rules = {"x-kubernetes-validations": [{"rule": "has(self.a)", "message": ""}], "required": [], "allOf": []}
    applied = crd(
        spec={
            "type": "object",
            "properties": {"a": number, "b": text | {"readOnly": True}, "c": {"type": "object", "properties": {}}},
        }
        | rules
    )
    status, answer = server.call("POST", CRDS, applied)
    assert status == 201, answer
    assert hashes(json.loads(server.export())["items"]) == hashes([applied]) != hashes([crd()])


@pytest.mark.parametrize(
    "source",
    [
        "karpenter/1.14.1/crds.yaml",
        "awx-operator/2.19.1/crds.yaml",
        "aws-load-balancer-controller/3.5.0/rendered.yaml",
        "strimzi/1.2.0/rendered.yaml",
    ],
)
def test_upstreams_fingerprints_survive_a_round_trip(shared, server, source):
    crds = crds_in(shared / "corpus" / source)
    assert {server.apply(each)[0] for each in crds} == {201}
    until(lambda: len(json.loads(server.export())["items"]) == len(crds), "the CRDs")
    assert hashes(json.loads(server.export())["items"]) == hashes(crds)


QUANTITIES = [
    *(
        "0.5",
        ".5",
        "500m",
        "1000m",
        "1000M",
        "1024Mi",
        "1.5Gi",
        "0.1Gi",
        "1k",
        "1Ki",
        "1M",
        "1Mi",
        "1G",
        "1Gi",
        "1E",
        "1Ei",
    ),
    *(
        "1048576",
        "0",
        "1e3",
        "1E3",
        "1e+3",
        "1e-3",
        "1e30",
        "+1",
        "5.",
        "007",
        "0.0001",
        "100n",
        "100u",
        "1.5m",
        "512m",
    ),
    *(" 1Gi", "1Gi ", "Gi", "m", ".", "+", "-0", "8Ei", "100Ei", "1K", "1ki", "1mi", "1gi", "1g", "1GI", "1GB", "1MB"),
    *("1GiB", "1 Gi", "1e", "1e1.5", "1e3m", "1,5", "1_000", "0x10", "", True, "-1"),
]


def workload(container):
    data = yaml.safe_load(deployment(""))
    data["spec"]["selector"] = {"matchLabels": {"a": "b"}}
    data["spec"]["template"]["metadata"] = {"labels": {"a": "b"}}
    data["spec"]["template"]["spec"]["containers"][0] |= container
    return data


@pytest.mark.parametrize("quantity", QUANTITIES)
def test_quantities(project, running, quantity):
    data = workload({"resources": {"requests": {"memory": quantity}}})
    status, answer = running.call("POST", DEPLOYMENTS, data)
    assert bool(project.write({"a.json": json.dumps(data)}).scan().of("resources/quantity-invalid")) is (status != 201)
    if status == 201:
        stored = answer["spec"]["template"]["spec"]["containers"][0]["resources"]["requests"]["memory"]
        assert parse_quantity(stored) == parse_quantity(quantity)
        # The server holds the same value: it takes ours as a limit, and nothing a thousandth less.
        thousandths = round(parse_quantity(quantity) * 1000)
        for limit, expected in [(thousandths, 201), (thousandths - 1, 422)]:
            resources = {"requests": {"memory": quantity}, "limits": {"memory": f"{limit}m"}}
            assert running.call("POST", DEPLOYMENTS, workload({"resources": resources}))[0] == expected


@pytest.mark.parametrize("timeout", [None, 0, 7, -1, 1.5, "5", 2**31])
def test_probe_timeouts(project, running, timeout):
    data = workload({"livenessProbe": {"tcpSocket": {"port": 1}, "timeoutSeconds": timeout}})
    status, answer = running.call("POST", DEPLOYMENTS, data)
    assert bool(project.write({"a.json": json.dumps(data)}).scan().of("probes/value-invalid")) is (status != 201)
    if status == 201:
        assert (
            project.facts()["liveness.timeout"]
            == answer["spec"]["template"]["spec"]["containers"][0]["livenessProbe"]["timeoutSeconds"]
        )
