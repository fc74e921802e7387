"""Releases that a chart's templates declare, without --render."""

import pytest
from harness import program

CHART = {"apps/Chart.yaml": "{apiVersion: v2, name: apps, version: 0.1.0}"}
HEAD = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata:\n  name: {{ .Release.Name }}\n{{- if true }}\nspec:\n{{- end }}\n  source:\n"


def listed(report):
    return [each["line"] for each in report.data["undecided"] if "in a chart's template" in each["reason"]]


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("chart: karpenter", 1),
        ("chart: {{ .Values.nodes.chart | quote }}", 1),
        ('chart: {{ .Values.other | default "keda" }}', 1),
        ('{{- include "source" (dict "chart" "karpenter") | nindent 4 }}', 1),
        ("chart: {{ $app.chart }}", 1),
        ("chart: {{ .Chart.Name }}-{{ .Chart.Version }}", 0),
    ],
)
def test_a_release_whose_chart_can_be_read_is_listed(project, line, count):
    project.write(
        CHART | {"apps/values.yaml": "nodes: {chart: karpenter}", "apps/templates/a.yaml": f"{HEAD}    {line}\n"}
    )
    assert listed(project.scan(".")) == [9] * count


def test_it_is_not_listed_once_it_is_rendered(project):
    program("helm")
    project.write(CHART | {"apps/templates/a.yaml": f"{HEAD}    chart: karpenter\n    targetRevision: 1.8.0\n"})
    report = project.scan("--render", ".")
    assert (listed(report), report.summary["controllers"]) == ([], 1)
