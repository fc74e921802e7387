"""Ten ways to write a Helm release in Terraform, each broken and mended."""

import pytest
from harness import SHARED, shared_cases


@pytest.mark.parametrize("form", shared_cases("terraform/*/broken"))
def test_the_finding_is_on_the_marked_line(project, shared, form):
    broken = SHARED / form
    marked = [
        (path.name, number)
        for path in broken.rglob("*.*")
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if "# <- here" in line
    ]
    assert problems(project.scan(broken)) == marked
    assert problems(project.scan(broken.parent / "fixed")) == []


def problems(report):
    findings = report.of("resources/") + report.of("crd/")
    return [(each["path"].rpartition("/")[2], each["line"]) for each in findings if each["level"] != "note"]
