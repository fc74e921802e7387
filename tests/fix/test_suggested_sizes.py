"""The sizes that cures and `fix` take from upstream where no export shows one."""

import pytest
from exports import OOM, listed, pod, top
from harness import deployment, helm_release

from opvitals.knowledge.catalogue import Catalogue

MI = 2**20
SUGGESTED = "cpu: 250m, memory: 200Mi, memoryLimit: 512Mi"
HOW = "For a size, save `kubectl top pods -A --containers` and pass it to --observed."


def files(resources, suggested=SUGGESTED, component="manager"):
    profile = f"""
        title: Backup operator
        components:
          manager: {{images: [backup-operator]}}
        suggests:
          {component}: {{{suggested}, in: its README}}
    """
    return {".opvitals/profiles/backup.yaml": profile, "app.yaml": deployment(f"resources: {{{resources}}}")}


def fixed(project, *arguments):
    """The CPU request, the memory request in Mi and the memory limit in Mi."""
    project.run("fix", *arguments)
    facts = project.facts()
    return facts["requests.cpu"], *(facts[name] and facts[name] / MI for name in ("requests.memory", "limits.memory"))


@pytest.mark.parametrize(
    ("resources", "sizes", "says"),
    [
        ("", (0.25, 200, None), "250m CPU and 200Mi of memory"),
        ("requests: {cpu: 150m}", (0.15, 200, None), "200Mi of memory"),
        ("requests: {memory: 80Mi}", (0.25, 80, None), "250m CPU"),
        ("requests: {memory: 1Gi}", (0.25, 1024, None), "250m CPU"),
        ("limits: {memory: 160Mi}", (0.25, 160, 160), "250m CPU"),
        ("requests: {cpu: 5m, memory: 16Mi}", (0.1, 200, None), "200Mi of memory"),
        ("requests: {cpu: 1, memory: 16Mi}, limits: {memory: 160Mi}", (1, 200, 200), "200Mi of memory"),
        ("requests: {cpu: 1, memory: 64Mi}, limits: {memory: 128Mi}", (1, 64, 512), "a limit of 512Mi"),
    ],
)
def test_only_what_is_at_fault_takes_the_suggested_size(project, resources, sizes, says):
    (finding,) = project.write(files(resources)).scan().of("resources/")
    assert f"Upstream suggests {says} in its README." in finding["message"]
    assert HOW not in finding["cure"]
    assert fixed(project) == sizes
    assert project.scan().of("resources/") == []


def test_a_suggestion_makes_no_finding(project):
    project.write(files("requests: {cpu: 100m, memory: 64Mi}, limits: {memory: 192Mi}"))
    assert project.scan().of("resources/") == []


def test_a_missing_request_gets_no_less_than_the_floor(project):
    (finding,) = project.write(files("", "cpu: 10m, memory: 32Mi")).scan().of("resources/")
    assert "suggests 32Mi of memory in its README. The cure raises that to our floor." in finding["message"]
    assert fixed(project) == (0.1, 64, None)


@pytest.mark.parametrize(
    ("resources", "suggested", "sizes"),
    [
        ("", "cpu: 100m", (0.1, None, None)),
        ("", "memoryLimit: 1Gi", (0.1, None, None)),
        ("requests: {memory: 32Mi}", "memory: 32Mi", (0.1, 32, None)),
        ("requests: {cpu: 1, memory: 16Mi}", "memory: 32Mi", (1, 16, None)),
        ("requests: {cpu: 1, memory: 64Mi}, limits: {memory: 128Mi}", "memoryLimit: 200Mi", (1, 64, 128)),
    ],
)
def test_without_a_useful_suggestion_the_cure_says_how_to_measure(project, resources, suggested, sizes):
    (finding,) = project.write(files(resources, suggested)).scan().of("resources/")
    assert "suggests" not in finding["message"]
    assert finding["cure"].endswith(HOW)
    assert fixed(project) == sizes


@pytest.mark.parametrize(
    "config",
    [
        "rules: {resources/requests-missing: {params: {cpu: 120m, memory: 96Mi}}}",
        "controllers: [{match: backup, floor: {cpu: 120m, memory: 96Mi}}]",
    ],
)
def test_the_users_own_figure_comes_first(project, config):
    project.write(files("") | {".opvitals.yaml": f"version: 1\n{config}"})
    assert fixed(project) == (0.12, 96, None)


def test_evidence_comes_first(project):
    (finding,) = project.write(files("") | {"usage": top("20m", "100Mi")}).scan("--observed", "usage").of("resources/")
    assert "suggests" not in finding["message"]
    assert fixed(project, "--observed", "usage") == (0.1, 128, None)


def test_after_a_kill_no_memory_size_is_taken_from_upstream(project):
    project.write(files("") | {"pods": listed(pod(resources={}, ended=OOM))})
    assert fixed(project, "--observed", "pods") == (0.25, None, None)


def test_a_learned_component_is_sized_in_its_values(project):
    project.write({"r.yaml": helm_release("values: {replicas: 1}", "kube-state-metrics", "6.1.0")})
    assert fixed(project) == (0.1, 250, None)


def test_mistakes_in_a_suggestion_are_pointed_out(project):
    run = project.write(files("", "memory: 200MB")).run("scan")
    assert (run.code, "backup.yaml:5: " in run.err) == (2, True)
    run = project.write(files("", component="manger")).run("test")
    assert "there is no component manger" in run.out + run.err


def test_built_in_suggestions_have_a_component_a_source_and_no_limit_that_was_seen_to_fail():
    profiles = [each for each in Catalogue().all() if "suggests" in each.document.data]
    assert profiles
    for profile in profiles:
        assert any("suggested sizes" in source for source in profile.document.data["sources"]), profile.name
        learned = {name: each for chart in profile.charts for name, each in chart.components.items()}
        for name in profile.document.data["suggests"]:
            component = (learned | profile.components)[name]
            kills = [each for each in component.reports if each.setting == "limits.memory" and not each.is_outsized]
            if limit := component.suggestion.memory_limit:
                assert limit >= component.suggestion.memory
                assert all(limit > each.failed for each in kills), component.title
