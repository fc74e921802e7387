"""What is learned from charts of our own, against what real Helm renders from them."""

import os
import subprocess

import pytest
from harness import program
from idioms import IDIOMS

from opvitals.learn.comparison import by_name, differences


@pytest.mark.parametrize("name", IDIOMS)
def test_no_fact_is_wrong_and_only_the_hard_ones_are_unknown(project, name):
    helm, idiom = program("helm"), IDIOMS[name]
    learned = project.write(idiom.files).run("learn", "chart")
    assert learned.code == 0, learned.err
    for values in ({"clusterName": "a"}, *idiom.tried):
        project.write({"mine.yaml": values})
        render = subprocess.run(
            [helm, "template", "widget", "chart", "-f", "mine.yaml"], capture_output=True, text=True
        )
        assert render.returncode == 0, render.stderr
        predicted = by_name(project.inventory("mine.yaml", "--chart", "widget@1.0.0"))
        rendered = by_name(project.inventory("-", stdin=render.stdout)) if render.stdout.strip() else {}
        assert differences(predicted, rendered, forgives_unknown=True) == [], values
        unknown = [
            each
            for each in differences(predicted, rendered)
            if not each.partition(": ")[2].startswith(("election.", *idiom.unknown))
        ]
        assert unknown == [], values
    assert predicted or name == "a loop over components"


@pytest.mark.parametrize(
    "name", ["a subchart under an alias, and a library", "election through switches, lists and maps"]
)
def test_helm_3_learns_the_same_bytes_as_helm_4(project, monkeypatch, name):
    program("helm")
    helm3 = os.environ.get("OPVITALS_TEST_HELM3") or pytest.skip("needs the path of a Helm 3 in OPVITALS_TEST_HELM3")
    assert project.write(IDIOMS[name].files).run("learn", "chart", "--output", "four").code == 0
    monkeypatch.setenv("PATH", f"{os.path.dirname(helm3)}{os.pathsep}{os.environ['PATH']}")
    assert project.run("learn", "chart", "--output", "three").code == 0
    assert project.read("three/charts/widget.json") == project.read("four/charts/widget.json")
