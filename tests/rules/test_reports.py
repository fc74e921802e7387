import json

import pytest
from harness import ROOT

from opvitals.facts import vocabulary
from opvitals.knowledge.catalogue import Catalogue
from opvitals.knowledge.reports import UNITS, report_from
from opvitals.knowledge.versions import version

REPORT = {"url": "https://example.com/1", "setting": "limits.memory", "failed": "128Mi", "what": "OOM-killed"}


def profile_with(report):
    return f"title: W\ncomponents:\n  manager:\n    images: [acme/w]\n    reports:\n      - {json.dumps(report)}\n"


def test_each_setting_is_a_fact_with_that_unit():
    schema = json.loads((ROOT / "policies/schemas/profile.json").read_text())
    assert schema["$defs"]["report"]["properties"]["setting"]["enum"] == list(UNITS)
    assert {name: vocabulary.terms("controller")[name].unit for name in UNITS} == UNITS


def test_built_in_reports_have_a_failure_below_their_cure_and_are_cited_once():
    components = [each for profile in Catalogue().all() for each in profile.components.values() if each.reports]
    assert components
    for component in components:
        assert len({(each.url, each.setting) for each in component.reports}) == len(component.reports)
        for report in component.reports:
            assert 0 < report.failed < (report.cured or float("inf")), report.url


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"setting": "limits.disk"}, "is not one of"),
        ({"failed": "128MB"}, "128MB is not a quantity"),
        ({"setting": "election.renew", "failed": 10}, "10 is not a duration"),
        ({"cured": "0.125Gi"}, "cured must be more than failed"),
        ({"holdsFor": "old"}, "not a range of versions"),
        ({"outsized": True}, "needs its scale"),
        ({"url": "issue 12"}, "starts with https://"),
    ],
)
def test_a_mistake_in_a_report_is_an_error_with_its_line(project, change, says):
    assert project.write({"p/profiles/w.yaml": profile_with(REPORT)}).run("test", "p").code == 0
    run = project.write({"p/profiles/w.yaml": profile_with(REPORT | change)}).run("scan", "--policies", "p")
    assert run.code == 2
    assert run.err.startswith("opvitals: p/profiles/w.yaml:6: ")
    assert says in run.err


def test_a_report_about_some_versions_says_nothing_of_others():
    releases = [version("1.9.0"), version("1.10.0"), None]
    assert list(map(report_from(REPORT | {"holdsFor": "<1.10.0"}).holds_at, releases)) == [True, False, False]
    assert all(map(report_from(REPORT).holds_at, releases))
