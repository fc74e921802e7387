"""The CRDs that an operator's kustomization leaves out."""

import pytest
from harness import crd

RULE = "crd/not-listed"
RBAC = "rbac.authorization.k8s.io/v1"
BINDING = {"apiVersion": RBAC, "kind": "ClusterRoleBinding", "metadata": {"name": "manager"}}


def role(resources=("restores",), verbs=("list", "watch"), group="example.com"):
    rule = {"apiGroups": [group], "resources": list(resources), "verbs": list(verbs)}
    return {"apiVersion": RBAC, "kind": "ClusterRole", "metadata": {"name": "manager"}, "rules": [rule]}


OPERATOR = {
    "config/default/kustomization.yaml": {"namePrefix": "backup-", "resources": ["../crd", "../rbac"]},
    "config/crd/kustomization.yaml": {"resources": ["bases/backups.yaml"]},
    "config/crd/bases/backups.yaml": crd(),
    "config/crd/bases/restores.yaml": crd("restores.example.com", "Restore"),
    "config/rbac/kustomization.yaml": {"resources": ["role.yaml", "binding.yaml"]},
    "config/rbac/role.yaml": role(),
    "config/rbac/binding.yaml": BINDING | {"roleRef": {"kind": "ClusterRole", "name": "manager"}},
}


@pytest.mark.parametrize("folder", ["", "operators/backup/"])
def test_a_watched_crd_that_is_left_out_is_reported_once(project, folder):
    (finding,) = project.write({folder + name: each for name, each in OPERATOR.items()}).scan().of(RULE)
    assert (finding["path"], finding["level"]) == (f"{folder}config/crd/bases/restores.yaml", "warning")
    assert "Add bases/restores.yaml" in finding["cure"]


@pytest.mark.parametrize(
    "files",
    [
        {"config/crd/kustomization.yaml": "resources:\n- bases/backups.yaml\n# - bases/restores.yaml\n"},
        {"config/alpha/kustomization.yaml": {"resources": ["../crd/bases/restores.yaml"]}},
        {"config/rbac/role.yaml": role(resources=["*"])},
        {"config/rbac/role.yaml": role(verbs=["get"])},
        {"config/rbac/binding.yaml": BINDING | {"roleRef": {"kind": "ClusterRole", "name": "view"}}},
        {"config/crd/bases/restores.yaml": crd("restores.other.io"), "config/rbac/role.yaml": role(group="other.io")},
    ],
    ids=["commented", "overlay", "wildcard", "no-watch", "unbound", "another-projects"],
)
def test_one_that_may_be_left_out_on_purpose_is_not(project, files):
    assert project.write(OPERATOR | files).scan().of(RULE) == []
