"""Charts that need a second chart from some version on."""

import pytest
from harness import application, helm_release
from repository import change, commit

RULE = "upgrade/companion-missing"
ROOK = {"apps/rook.yaml": helm_release(chart="rook-ceph", version="v1.20.1")}
CALICO = {
    "apps/calico.yaml": application(chart="tigera-operator", version="v3.32.0").replace(
        "public.ecr.aws/karpenter", "https://docs.tigera.io/calico/charts"
    )
}
MANIFESTS = "https://raw.githubusercontent.com/projectcalico/calico/v3.32.0/manifests"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (ROOK, {"drivers.yaml": helm_release(chart="ceph-csi-drivers", version="1.0.1")}),
        (ROOK, {"apps/rook.yaml": helm_release("values: {csi: {installCsiOperator: false}}", "rook-ceph", "v1.20.1")}),
        (ROOK, {".opvitals.yaml": {"version": 1, "crdsManagedElsewhere": ["ceph-csi-drivers"]}}),
        (CALICO, {"crds.yaml": application(chart="crd.projectcalico.org.v1", version="v3.32.0")}),
        (CALICO, {"crds/kustomization.yaml": {"resources": [f"{MANIFESTS}/operator-crds.yaml"]}}),
        (CALICO, {"up.sh": f"kubectl create -f {MANIFESTS}/v1_crd_projectcalico_org.yaml"}),
    ],
)
def test_whatever_does_the_second_charts_job_ends_the_finding(project, first, second):
    assert project.write(first).scan().levels(RULE) == [(RULE, "warning")]
    assert project.write(second).scan().of(RULE) == []


def test_a_part_of_a_repository_is_undecided(project):
    commit(project, ROOK)
    report = project.scan("apps")
    assert (report.of(RULE), RULE in report.undecided) == ([], True)


def test_a_bump_brings_the_finding(project):
    before = {"apps/rook.yaml": helm_release(chart="rook-ceph", version="v1.19.6")}
    assert change(project, before, ROOK).levels(RULE) == [(RULE, "warning")]


def test_a_values_file_by_itself_is_not_judged(project):
    project.write({"values.yaml": {"enableDiscoveryDaemon": True}})
    report = project.scan("--chart", "rook-ceph@1.20.1")
    assert (report.of(RULE), RULE in report.undecided) == ([], False)
