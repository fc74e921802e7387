"""What the table of a learned chart says of a resource, beside a real API server that holds the chart's CRDs."""

import re
import shutil

import pytest
from harness import crd, helm_release, program
from localcharts import chart

pytestmark = pytest.mark.xdist_group("control plane")
TEXT = {"type": "string"}
ANYTHING = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}


def block(**fields):
    return {"type": "object", "properties": fields}


def list_of(**fields):
    return {"type": "array", "items": block(**fields)}


def map_of(**fields):
    return {"type": "object", "additionalProperties": block(**fields)}


# `back` goes and returns. `typed` gets a schema, `loosened` loses its own, and `pools` has free keys.
SPECS = {
    "1.0.0": block(
        old=TEXT, back=TEXT, jobs=list_of(a=TEXT), typed=ANYTHING, loosened=block(a=TEXT), pools=map_of(a=TEXT)
    ),
    "1.1.0": block(
        old=TEXT, jobs=list_of(a=TEXT, b=TEXT), typed=block(a=TEXT), loosened=ANYTHING, pools=map_of(a=TEXT)
    ),
    "2.0.0": block(
        new=block(a=TEXT),
        back=TEXT,
        jobs=list_of(b=TEXT),
        typed=block(a=TEXT, b=TEXT),
        loosened=ANYTHING,
        pools=map_of(a=TEXT, b=TEXT),
    ),
}
RELEASES = {
    "1.0.0": [crd("widgets.old.example.com", "Widget", {"v1": True}, SPECS["1.0.0"])],
    "1.1.0": [crd("widgets.old.example.com", "Widget", {"v1": True, "v2": True}, SPECS["1.1.0"])],
    "2.0.0": [crd("widgets.old.example.com", "Widget", {"v1": True, "v2": False}, SPECS["2.0.0"])],
    "3.0.0": [crd("widgets.new.example.com", "Widget", {"v1": True}, SPECS["2.0.0"])],
}
# Only one release's schema lists `metadata`, which the server keeps in all of them.
RELEASES["2.0.0"][0]["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["metadata"] = {"type": "object"}
EVERYTHING = {
    "old": "x",
    "new": {"a": "x"},
    "back": "x",
    "jobs": [{"a": "x"}, {"b": "x"}],
    "typed": {"a": "x", "b": "x"},
    "loosened": {"a": "x"},
    "pools": {"b": {"a": "x"}},
}


def learn(project):
    program("helm")
    for number, crds in RELEASES.items():
        files = chart(number, image=f"example.com/widget-operator:{number}")
        files[f"{number}/Chart.yaml"] = (
            f"apiVersion: v2\nname: widget-operator\nversion: {number}\nappVersion: {number}\n"
        )
        project.write(files | {f"{number}/crds/{index}.yaml": each for index, each in enumerate(crds)})
    assert project.run("learn", *RELEASES).code == 0
    for number in RELEASES:
        shutil.rmtree(number)


@pytest.mark.parametrize("release", RELEASES)
def test_versions_groups_and_fields(project, server, release):
    learn(project)
    server.install(RELEASES[release])
    project.write({"release.yaml": helm_release("", "widget-operator", release)})

    def verdicts(api_version, spec):
        widget = {"apiVersion": api_version, "kind": "Widget", "metadata": {"name": "a"}, "spec": spec}
        status, answer = server.call("POST", f"/apis/{api_version}/widgets?dryRun=All&fieldValidation=Strict", widget)
        return status, answer, project.write({"widget.yaml": widget}).scan().of("crd/")

    for api_version in ("old.example.com/v1", "old.example.com/v2", "new.example.com/v1"):
        status, _, findings = verdicts(api_version, {})
        is_in_the_group = api_version.startswith(RELEASES[release][0]["spec"]["group"])
        rule = "crd/resource-version-not-served" if is_in_the_group else "crd/resource-group-not-served"
        assert (status, [finding["rule"] for finding in findings]) in ((201, []), (404, [rule]))

    if release != "3.0.0":
        _, answer, findings = verdicts("old.example.com/v1", EVERYTHING)
        theirs = set(re.findall(r'unknown field "([^"]+)"', answer["message"]))
        ours = {re.search(r"sets (\S+),", finding["message"])[1] for finding in findings}
        assert ours == theirs != set()
