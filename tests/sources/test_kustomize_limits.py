import pytest
from harness import deployment, flux_kustomization


def doubling(key, levels):
    """Each level of `resources` or `components` includes the one below twice."""
    kind = "Component" if key == "components" else "Kustomization"
    files = {"0/kustomization.yaml": {"kind": kind, "resources": ["d.yaml"] if key == "resources" else []}}
    for level in range(1, levels + 1):
        files[f"{level}/kustomization.yaml"] = {"kind": kind, key: ["a", "b"]}
        for side in "ab":
            entry = {"kind": kind, key: [f"../../{level - 1}"], "nameSuffix": f"-{side}"}
            files[f"{level}/{side}/kustomization.yaml"] = entry
    if key == "resources":
        return files | {"0/d.yaml": deployment(), "top/kustomization.yaml": {key: [f"../{levels}"]}}
    return files | {
        "top/d.yaml": deployment(),
        "top/kustomization.yaml": {"resources": ["d.yaml"], key: [f"../{levels}"]},
    }


@pytest.mark.parametrize(("key", "controllers"), [("resources", 8), ("components", 1)])
def test_a_few_doublings_are_built(project, key, controllers):
    report = project.write(doubling(key, 3)).scan()
    assert (report.problems, report.summary["controllers"]) == ([], controllers)


@pytest.mark.parametrize(
    ("key", "says"), [("resources", "one object over 1,000 times"), ("components", "over 1,000 components")]
)
@pytest.mark.parametrize("deployer", [{}, {"ks.yaml": flux_kustomization("a", "./top", "targetNamespace: a")}])
def test_many_doublings_end_with_a_warning_that_says_why(project, deployer, key, says):
    report = project.write(doubling(key, 22) | deployer).scan()
    assert (report.code, set(report.levels("input/"))) == (1, {("input/broken-reference", "warning")})
    assert all(says in finding["message"] for finding in report.of("input/"))


@pytest.mark.parametrize("key", ["resources", "components"])
def test_the_rest_of_the_repository_is_still_judged(project, key):
    project.write(doubling(key, 22) | {"other.yaml": deployment("resources: {}", name="mail-operator")})
    assert "resources/requests-missing other.yaml:13" in project.scan().problems


def test_doublings_past_the_deepest_level_end_too(project):
    report = project.write(doubling("resources", 40)).scan("top")
    assert [finding["message"] for finding in report.of("input/") if "nested too deeply" in finding["message"]]
