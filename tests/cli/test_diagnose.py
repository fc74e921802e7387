import pytest
from harness import deployment

LOST = "leader election lost"
STARVED = "resources: {limits: {cpu: 1, memory: 48Mi}}"


def described(pod, image="example.com/app:1.0.0"):
    return f"Name:   {pod}\nContainers:\n  main:\n    Image:  {image}\n    Last State:  Terminated\n      Reason:  OOMKilled\n"


@pytest.mark.parametrize("before", [0, 1590, 1990, 3590, 50_000])
def test_a_symptom_is_found_anywhere_in_a_long_line(project, before):
    run = project.run("diagnose", "-", stdin=f"starting\n{'.' * before}{LOST}{'.' * 5000}\n")
    assert f"line 2: {LOST}" in run.out
    assert max(map(len, run.out.splitlines())) < 400


def test_a_log_that_is_too_long_is_searched_from_its_end_and_says_so(project):
    filler = f"{'.' * 99}\n" * 21_000
    late, early = (project.run("diagnose", "-", stdin=log).out for log in (filler + LOST, LOST + filler))
    assert f"line 21001: {LOST}" in late
    assert ("No known symptom" in early, "too long" in early) == (True, True)
    assert "too long" not in project.run("diagnose", "-", stdin=LOST).out


@pytest.mark.parametrize(
    ("log", "is_blamed"),
    [
        (described("backup-operator-5f6d7-abcde"), True),
        (described("renamed-5f6d7-abcde", "example.com/backup-operator:1.4.0"), True),
        (described("mail-operator-5f6d7-abcde"), False),
        (described("mail-operator-5f6d7-abcde") + "Annotations:  watched-by: backup-operator\n", False),
        (described("backup-5f6d7-abcde"), False),
        ("2m  Warning  OOMKilled  pod/backup-operator-5f6d7-abcde", True),
        ("2m  Warning  OOMKilled  pod/mail-operator-5f6d7-abcde", False),
        ("Reason: OOMKilled", True),
    ],
)
def test_a_finding_explains_only_a_log_that_may_be_its_controllers(project, log, is_blamed):
    run = project.write({"d.yaml": deployment(STARVED)}).run("diagnose", "-", ".", stdin=log)
    assert (run.code, "d.yaml:13" in run.out, "OOMKilled" in run.out) == (int(is_blamed), is_blamed, True)


def test_a_pod_that_is_not_in_view_is_named(project):
    run = project.write({"d.yaml": deployment(STARVED)}).run("diagnose", "-", ".", stdin=described("mail-0"))
    assert "about mail-0, which is no controller in view" in run.out


@pytest.mark.parametrize(("pod", "is_blamed"), [("helm-controller", False), ("source-controller", True)])
def test_one_component_is_not_blamed_for_another_of_its_product(project, pod, is_blamed):
    project.write({"source.yaml": deployment(STARVED, "ghcr.io/fluxcd/source-controller:v1.6.0", "source-controller")})
    run = project.run("diagnose", "-", ".", stdin=described(f"{pod}-5f6d7-abcde", f"ghcr.io/fluxcd/{pod}:v1.6.0"))
    assert ("source.yaml" in run.out) is is_blamed
