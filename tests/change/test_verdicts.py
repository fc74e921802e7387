"""Which changes --since fails, and which it passes."""

from harness import deployment
from repository import change


def test_a_new_finding_fails(project):
    report = change(project, {"a.yaml": deployment()}, {"a.yaml": deployment("")})
    assert (report.code, report.problems) == (1, ["resources/requests-missing a.yaml:11"])


def test_a_move_passes(project):
    report = change(project, {"a.yaml": deployment("")}, {"a.yaml": None, "b/c.yaml": deployment("")})
    assert (report.code, report.findings) == (0, [])
