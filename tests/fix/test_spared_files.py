import pytest
import yaml
from harness import deployment

SOURCE = "config/manager/manager.yaml"
STARVED = deployment("resources: {requests: {cpu: 5m, memory: 1Gi}}")
BUILT = STARVED.replace("name: backup", "name: acme-backup")
SMALL = "resources/requests-too-small"


def csv(text):
    spec = yaml.safe_load(text)["spec"]
    install = {"spec": {"deployments": [{"name": "acme-backup-operator", "spec": spec}]}}
    return {
        "apiVersion": "operators.coreos.com/v1alpha1",
        "kind": "ClusterServiceVersion",
        "spec": {"install": install},
    }


def said(run):
    return " ".join(run.out.split())


@pytest.mark.parametrize(
    "copy",
    [
        {"dist/install.yaml": BUILT},
        {"manifests/operator.yaml": BUILT},
        {"install.yaml": BUILT},
        {"bundle/openshift/manifests/csv.yaml": csv(STARVED)},
        {
            "dist/chart/values.yaml": "controllerManager: {container: {resources: {requests: {cpu: 5m}}}}",
            "dist/chart/Chart.yaml": "{apiVersion: v2, name: backup-operator, version: 1.0.0}",
        },
    ],
)
def test_a_copy_folds_into_its_source_and_fix_leaves_it(project, copy):
    path = next(iter(copy))
    report = project.write({SOURCE: STARVED, **copy}).scan()
    assert report.problems == [f"{SMALL} {SOURCE}:13"]
    assert f"{path} is a generated copy" in report.remarks
    before = project.read(path)
    for _ in range(2):
        assert "Not edited: it is generated from config/" in said(project.run("fix"))
        assert project.read(path) == before
    assert "5m" not in project.read(SOURCE)


def test_the_bundles_of_past_releases_are_left_out(project):
    old = csv(STARVED.replace("5m", "1m").replace("name: manager", "name: operator"))
    project.write({SOURCE: STARVED, "deploy/olm-catalog/backup/0.1.0/csv.yaml": old})
    assert project.scan().problems == [f"{SMALL} {SOURCE}:13"]


@pytest.mark.parametrize("path", ["pkg/testdata/a.yaml", "test/e2e/a.yaml"])
def test_fix_leaves_test_data_unless_it_runs_there(project, monkeypatch, path):
    project.write({SOURCE: deployment(), path: STARVED})
    assert "Not edited: it is test data" in said(project.run("fix"))
    assert project.read(path) == STARVED
    monkeypatch.chdir((project.folder / path).parent)
    assert project.run("fix").code == 0
    assert project.read(path) != STARVED


@pytest.mark.parametrize(
    "files",
    [
        {"test/a.yaml": STARVED},
        {"bundle/a.yaml": STARVED},
        {"config/test/a.yaml": STARVED, SOURCE: deployment()},
        {"clusters/prod/a.yaml": BUILT, SOURCE: STARVED},
        {"deploy/a.yaml": STARVED.replace("backup", "restore"), SOURCE: STARVED},
    ],
)
def test_what_only_looks_like_a_copy_or_a_test_is_edited(project, files):
    assert project.write(files).run("fix").code == 0
    assert "5m" not in project.read(next(iter(files)))
