"""Cures where a chart's defaults, a deployer's values and patches all have a say."""

import pytest
from harness import SIZED
from localcharts import SMALL, chart, helm_release, only

TIMED = f"""\
{SIZED}
args:
  - --leader-elect
  - --leader-elect-lease-duration={{{{ .Values.election.lease }}}}
  - --leader-elect-renew-deadline={{{{ .Values.election.renew }}}}"""
DEFAULTS = "election: {lease: 15s, renew: 10s}\n"
BOTH = "Set election.lease to 60s and election.renew to 40s."


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("chart/values-prod.yaml", "election: {lease: 20s}\n"),
        ("release.yaml", helm_release("values: {election: {renew: 8s}}")),
    ],
    ids=["an overlay's lease", "a deployer's renew deadline"],
)
def test_timings_are_raised_together_where_one_of_them_is_overridden(project, path, text):
    project.write(chart(container=TIMED, values=DEFAULTS) | {path: text})
    where, cure = only(project.scan("--render"), "leader-election/")
    assert (where.partition(":")[0], cure) == (path, BOTH)
    assert project.run("fix", "--render").code == 0
    assert project.read("chart/values.yaml") == DEFAULTS
    assert project.facts("--render")["election.renew"] == 40


def test_a_cure_in_two_files_says_which_value_is_in_which(project):
    project.write(chart(container=TIMED, values=DEFAULTS) | {"a.yaml": "election: {lease: 20s}"})
    report = project.write({"b.yaml": "election: {renew: 8s}"}).scan(
        "--render", "chart", "-f", "a.yaml", "-f", "b.yaml"
    )
    assert only(report, "leader-election/") == (
        "b.yaml:1",
        "Set election.renew to 40s. In a.yaml, set election.lease to 60s.",
    )


def test_a_patch_finds_an_object_by_the_namespace_that_helm_wrote(project):
    entry = "helmGlobals: {chartHome: .}\nhelmCharts: [{name: chart, releaseName: widgets, namespace: tools}]\n"
    patch = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: widgets}\n"
    patch += f"spec: {{template: {{spec: {{containers: [{{name: manager, resources: {SMALL}}}]}}}}}}"
    project.write(chart() | {"kustomization.yaml": f"{entry}patches: [{{path: small.yaml}}]", "small.yaml": patch})
    assert project.scan("--render").problems == ["resources/requests-too-small small.yaml:4"]


def test_a_post_renderer_that_aims_at_a_namespace_misses_an_object_without_one(project):
    patch = f"{{op: add, path: /spec/template/spec/containers/0/resources, value: {SMALL}}}"
    spec = f"postRenderers: [{{kustomize: {{patches: [{{target: {{namespace: tools}}, patch: '[{patch}]'}}]}}}}]"
    report = project.write(chart() | {"release.yaml": helm_release(spec)}).scan("--render")
    assert report.problems == ["resources/requests-missing chart/values.yaml:2"]


def test_a_value_that_a_json_patch_sets_is_named_in_words(project):
    patch = "{op: replace, path: /spec/template/spec/containers/0/resources/requests/cpu, value: 5m}"
    spec = f"postRenderers:\n- kustomize:\n    patches:\n    - target: {{name: widgets}}\n      patch: |\n        - {patch}"
    project.write(chart(container=SIZED) | {"release.yaml": helm_release(spec)})
    assert only(project.scan("--render"), "resources/") == ("release.yaml:12", "Set the patch's value to 100m.")
