"""OLM's Subscriptions and ClusterExtensions."""

import yaml
from harness import deployment

TINY = {"requests": {"cpu": "1m", "memory": "1Gi"}}


def subscription(package="backup", **spec):
    head = {"apiVersion": "operators.coreos.com/v1alpha1", "kind": "Subscription", "metadata": {"name": "wanted"}}
    return head | {"spec": {"name": package, **spec}}


def extension(package, version, **config):
    head = {"apiVersion": "olm.operatorframework.io/v1", "kind": "ClusterExtension", "metadata": {"name": "wanted"}}
    source = {"sourceType": "Catalog", "catalog": {"packageName": package, "version": version}}
    return head | {"spec": {"source": source, "config": {"inline": {"deploymentConfig": config}}}}


def bundle():
    deployments = [{"name": "backup-operator", "spec": yaml.safe_load(deployment())["spec"]}]
    head = {"apiVersion": "operators.coreos.com/v1alpha1", "kind": "ClusterServiceVersion"}
    return head | {"metadata": {"name": "backup.v1.4.0"}, "spec": {"install": {"spec": {"deployments": deployments}}}}


def test_without_a_config_it_is_unchecked(project):
    report = project.write({"s.yaml": subscription()}).scan("--strict")
    assert (report.code, report.findings, report.states) == (1, [], ["backup unchecked"])


def test_its_resources_replace_the_operators_own(project):
    project.write({"s.yaml": subscription(config={"resources": {"requests": {"memory": "1Gi"}}})})
    assert project.scan().problems == ["resources/requests-missing s.yaml:9"]
    assert project.scan().states == ["backup partial"]
    facts = project.facts()
    assert (facts["name"], facts["limits.memory"], facts["liveness.present"]) == ("backup", None, "unknown")


def test_its_variables_leave_the_resources_unknown(project):
    env = [{"name": "STRIMZI_LEADER_ELECTION_RENEW_DEADLINE_MS", "value": "3000"}]
    starting = "strimzi-cluster-operator.v0.45.0"
    project.write({"s.yaml": subscription("strimzi-kafka-operator", startingCSV=starting, config={"env": env})})
    facts = project.facts()
    assert (facts["product"], facts["version"], facts["requests.cpu"]) == ("strimzi", "unknown", "unknown")


def test_it_is_judged_in_the_bundle_beside_it(project):
    project.write({"s.yaml": subscription(config={"resources": TINY}), "csv.yaml": bundle()})
    report = project.scan()
    assert (report.problems, report.undecided & {"input/unseen"}) == (["resources/requests-too-small s.yaml:10"], set())
    assert project.facts()["liveness.present"] is False


def test_it_leaves_a_bundle_elsewhere_alone(project):
    project.write({"docs/s.yaml": subscription(config={"resources": TINY}), "olm/csv.yaml": bundle()})
    assert {each["facts"]["requests.cpu"] for each in project.inventory()["controllers"]} == {0.001, 1}


def test_an_extension_that_is_pinned_gives_its_version(project):
    facts = project.write({"e.yaml": extension("cloudnative-pg", "1.26.0", resources=TINY)}).facts()
    assert (facts["product"], facts["version"], facts["requests.cpu"]) == ("cloudnative-pg", "1.26.0", 0.001)
    assert (
        project.write({"e.yaml": extension("cloudnative-pg", "1.26.x", resources=TINY)}).facts()["version"] == "unknown"
    )
