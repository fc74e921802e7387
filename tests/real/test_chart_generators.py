"""Each way to give kustomize a HelmChartInflationGenerator, against real kustomize and Helm."""

import subprocess

import pytest
import yaml
from harness import deployment, program

TEMPLATE = deployment("resources: {{ toJson .Values.resources }}")
CHART = {
    "app/vendor/backup-operator/Chart.yaml": {"apiVersion": "v2", "name": "backup-operator", "version": "1.0.0"},
    "app/vendor/backup-operator/values.yaml": {"resources": {"requests": {"cpu": 1, "memory": "1Gi"}}},
    "app/vendor/backup-operator/templates/deployment.yaml": TEMPLATE,
    "app/small.yaml": {"resources": {"requests": {"cpu": "7m"}, "limits": {"memory": "3Gi"}}},
}
INLINE = {"resources": {"limits": {"memory": "2Gi"}}}
GENERATOR = {
    "apiVersion": "builtin",
    "kind": "HelmChartInflationGenerator",
    "metadata": {"name": "chart"},
    "name": "backup-operator",
    "releaseName": "backup",
    "chartHome": "vendor",
    "valuesFile": "small.yaml",
    "valuesInline": INLINE,
}
OLD = {"chartName": "backup-operator", "releaseName": "backup", "chartHome": "vendor", "values": "small.yaml"}
FORMS = {
    "file": {"app/kustomization.yaml": {"generators": ["in/chart.yaml"]}, "app/in/chart.yaml": GENERATOR},
    "inline": {"app/kustomization.yaml": {"generators": [yaml.safe_dump(GENERATOR)]}},
    "kustomization": {
        "app/kustomization.yaml": {"generators": ["in"]},
        "app/in/kustomization.yaml": {"resources": ["chart.yaml"]},
        "app/in/chart.yaml": GENERATOR,
    },
    "old field": {"app/kustomization.yaml": {"helmChartInflationGenerator": [OLD | {"valuesLocal": INLINE}]}},
}


def sizes(inventory):
    (controller,) = inventory["controllers"]
    return [controller["facts"][name] for name in ("requests.cpu", "requests.memory", "limits.memory")]


@pytest.mark.parametrize("form", FORMS)
def test_our_view_equals_the_build(project, form):
    project.write(CHART | FORMS[form])
    command = [program("kustomize"), "build", "--enable-helm", "--helm-command", program("helm"), "app"]
    built = subprocess.run(command, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    assert sizes(project.inventory()) == sizes(project.inventory("-", stdin=built.stdout)) == [0.007, 2**30, 2**31]
