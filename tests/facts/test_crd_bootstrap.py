"""A chart of CRDs that only starts a cluster is overwritten by the release that a deployer keeps up."""

import pytest
from harness import flux_kustomization, helm_release

HELMFILE = "releases:\n- {name: crds, chart: oci://public.ecr.aws/karpenter/karpenter-crd, version: 1.0.8}\n"


@pytest.mark.parametrize(
    ("folder", "policy", "is_skew"),
    [("bootstrap", "CreateReplace", False), ("bootstrap", "Create", True), ("crds", "CreateReplace", True)],
)
def test_a_bootstraps_crds_give_way_to_those_that_flux_replaces(project, folder, policy, is_skew):
    release = helm_release(version="1.1.0").replace("CreateReplace", policy)
    files = {"sync.yaml": flux_kustomization("apps", "./apps"), "apps/release.yaml": release}
    report = project.write(files | {f"{folder}/helmfile.yaml": HELMFILE}).scan()
    assert bool(report.of("crd/older-than-controller")) == is_skew
