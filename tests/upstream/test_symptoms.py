"""How often `diagnose` names the cause of the incidents in ../shared, given the symptom and the broken files.

A case counts if it has a symptoms.log or a `symptom`, and some rule is about its cause, whether or not that rule fires on
its files. A `symptom` that is prose is replaced by what the program prints. The causes are model-labelled.
"""

import re

import yaml
from harness import program

CAUSES = {
    "000-karpenter-lease-values": ["resources/requests-missing"],
    "001-awx-deployment": ["probes/liveness-timeout-tight"],
    "002-karpenter-slow-handlers": ["resources/requests-too-small"],
    "003-karpenter-crds-helm": ["crd/not-upgraded", "crd/older-than-controller"],
    "cilium-terraform-missing-gateway-crd": ["crd/missing"],
    "cluster-registry-probe-port": ["probes/port-not-served"],
    "cozystack-reloader-startup": ["probes/startup-allowance-short", "resources/cpu-limit-throttles"],
    "envoy-gateway-flux-crds-not-upgraded": ["crd/not-upgraded"],
    "external-dns-endpointslices-rbac": ["upgrade/permission-missing"],
    "external-secrets-appset-crd-too-large": ["crd/too-large-to-apply"],
    "flux-unsupported-feature-gate": ["upgrade/argument-unknown"],
    "kube-prometheus-stack-downgraded-crds": ["crd/change-drops-api"],
    "kyverno-admission-default-memory": ["resources/memory-limit-too-small", "resources/oom-killed"],
    "rook-csi-rbac-moved-to-new-chart": ["upgrade/companion-missing"],
    "rook-group-snapshot-crds-too-new": ["crd/version-not-served"],
    "traefik-chart-old-api-group": ["crd/resource-group-not-served"],
    "traefik-renamed-values": ["upgrade/key-refused"],
    "tuppr-resources-before-crds": ["crd/resource-before-crd"],
    "vpa-lease-rbac-and-namespace": ["leader-election/lock-forbidden"],
}
# Each is the program's own wording, from its source or a public report, with the case's names in it.
PRINTED = {
    "cilium-terraform-missing-gateway-crd": (
        'level=error msg="Required GatewayAPI resources are not found, please refer to docs for installation instructions" '
        'error="customresourcedefinitions \\"backendtlspolicies.gateway.networking.k8s.io\\" not found"'
    ),
    "envoy-gateway-flux-crds-not-upgraded": 'no matches for kind "TLSRoute" in version "gateway.networking.k8s.io/v1"',
    "external-dns-endpointslices-rbac": "failed to sync *v1.EndpointSlice: context deadline exceeded with timeout 1m0s",
    "external-secrets-appset-crd-too-large": (
        'CustomResourceDefinition.apiextensions.k8s.io "secretstores.external-secrets.io" is invalid: '
        "metadata.annotations: Too long: may not be more than 262144 bytes"
    ),
    "flux-unsupported-feature-gate": "feature-gate 'DirectSourceFetch' not supported",
    "kube-prometheus-stack-downgraded-crds": ".spec.hostNetwork: field not declared in schema",
    "rook-csi-rbac-moved-to-new-chart": (
        'error looking up service account rook-ceph/rbd-ctrlplugin-sa: serviceaccount "rbd-ctrlplugin-sa" not found'
    ),
    "rook-group-snapshot-crds-too-new": (
        "failed to list *v1alpha1.VolumeGroupSnapshotClass: the server could not find the requested resource "
        "(get volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io)"
    ),
    "traefik-chart-old-api-group": (
        "The Kubernetes API could not find traefik.containo.us/Middleware for requested resource main/strip-prefix."
    ),
    "traefik-renamed-values": (
        "Error: values don't meet the specifications of the schema(s)\n"
        "- at '/ports/web': additional properties 'redirections' not allowed"
    ),
    "tuppr-resources-before-crds": (
        'TalosUpgrade/talos dry-run failed: no matches for kind "TalosUpgrade" in version "tuppr.home-operations.com/v1alpha1"'
    ),
}


def symptoms(shared):
    """By the case's folder, as it is written there."""
    found = {}
    for case in sorted(shared.resolve().glob("incidents/*/*/case.yaml")):
        log = case.with_name("symptoms.log")
        if text := log.read_text() if log.exists() else yaml.safe_load(case.read_text()).get("symptom"):
            found[case.parent] = text
    return found


def test_every_symptom_is_labelled(shared):
    assert {case.name for case in symptoms(shared)} == CAUSES.keys()


def test_the_share_of_causes_that_are_named(project, shared):
    """A cause is named as a finding, or else among the rules that fit. It is located if it is a finding."""
    program("helm")
    named, located = set(), set()
    for case, text in symptoms(shared).items():
        render = ["--render"] if any(case.glob("broken/**/templates/*")) else []
        out = project.run("diagnose", "-", case / "broken", *render, stdin=PRINTED.get(case.name, text)).out
        for rule in CAUSES.get(case.name, ()):
            if rule in out:
                named.add(case.name)
            if re.search(rf"(note|warning|error) {rule}\b", out):
                located.add(case.name)
    assert len(named) >= 0.85 * len(CAUSES), CAUSES.keys() - named
    assert len(located) >= 0.8 * len(CAUSES), CAUSES.keys() - located
