import pytest
from harness import ROOT, application, deployment, helm_release, karpenter_values

STARVED = deployment("resources: {requests: {cpu: 10m, memory: 1Gi}}")


def karpenter_in(cluster, cpu):
    values = "".join(f"  {line}\n" for line in karpenter_values(cpu).splitlines())
    return application(f"valuesObject:\n{values}", cluster=cluster)


def rows(run):
    return [line.split() for line in run.out.partition("\n\nCPU, MEMORY")[0].splitlines()[1:] if line[:1].strip()]


def test_identical_installations_are_one_row_that_names_its_clusters(project):
    sizes = {"east": 1, "west": 1, "lab": "100m"}
    project.write({f"{cluster}.yaml": karpenter_in(cluster, cpu) for cluster, cpu in sizes.items()})
    run = project.run("inventory")
    assert [(row[2], " ".join(row[9:])) for row in rows(run)] == [("1", "east, west"), ("100m!", "lab")]
    assert "  east.yaml:8 and 1 more\n" in run.out
    assert [each["clusters"] for each in project.inventory()["controllers"]] == [["east"], ["lab"], ["west"]]


def test_the_weakest_of_a_cluster_comes_first(project):
    project.write({"a.yaml": deployment(name="able-operator"), "b.yaml": STARVED})
    assert [row[0] for row in rows(project.run("inventory"))] == ["backup-operator", "able-operator"]


def test_a_row_gives_each_margin(project):
    (row,) = rows(project.run("inventory", ROOT / "examples/karpenter-crds/broken"))
    assert row == ["Karpenter", "1.1.0", "1", "1Gi", "8s!", "90s", "50s", "24s", "older", "shop"]


@pytest.mark.parametrize("columns", [80, 100, None])
def test_long_names_paths_and_many_clusters_fit(project, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns or ""))
    folder = "/".join(["a-rather-long-folder"] * 6)
    clusters = [f"production-region-{number}" for number in range(9)]
    project.write({f"{folder}/{cluster}.yaml": karpenter_in(cluster, 1) for cluster in clusters})
    project.write({f"{folder}/own.yaml": deployment(name=f"{'very-' * 9}long-operator")})
    out = project.write({f"{folder}/other.yaml": helm_release(chart="mystery")}).run("inventory").out
    assert max(map(len, out.splitlines())) <= (columns or 100)
    assert [cluster for cluster in clusters if cluster not in out] == []


def test_what_could_not_be_checked_is_listed_with_its_remedy(project):
    out = " ".join(project.write({"r.yaml": helm_release(chart="mystery")}).run("inventory").out.split())
    assert "mystery r.yaml:4:1 To close this, fetch the chart" in out
    assert "opvitals learn mystery-*.tgz" in out
    assert [each["state"] for each in project.inventory()["coverage"]] == ["unchecked"]
