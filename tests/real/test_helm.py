"""Our layering of values, and our reading of scalars, against real Helm on a chart of our own."""

import json
import random
import subprocess

import pytest
import yaml
from harness import program

from opvitals.learn.comparison import by_name, differences
from opvitals.syntax.scalars import resolve

DEFAULTS = {
    "replicas": 2,
    "resources": {"requests": {"cpu": "200m", "memory": "100Mi"}, "limits": {"memory": "4Gi"}},
    "probe": {"timeoutSeconds": 2, "periodSeconds": 7},
    "args": ["--leader-elect"],
    "flags": {"renew": "20s"},
    "global": {"delay": 11},
}
TEMPLATE = """
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: demo}
    spec:
      replicas: {{ .Values.replicas }}
      template:
        spec:
          containers:
            - name: manager
              image: example.com/demo:1.0.0
              args:
                {{- range .Values.args }}
                - {{ . }}
                {{- end }}
                {{- range $key, $value := .Values.flags }}
                {{- if $value }}
                - --{{ $key }}={{ $value }}
                {{- end }}
                {{- end }}
              resources: {{ toJson .Values.resources }}
              livenessProbe: {{ toJson .Values.probe }}
              readinessProbe:
                initialDelaySeconds: {{ (.Values.global).delay }}
"""
TIMINGS = {
    "lease": {"default": "90s", "flag": "--lease"},
    "renew": {"default": "10s", "flag": "--renew"},
    "retry": {"default": "2s"},
}
WORKLOAD = {
    "name": "demo",
    "container": "manager",
    "replicas": ".replicas",
    "resources": ".resources",
    "livenessProbe": ".probe",
    "readinessProbe": {"initialDelaySeconds": ".global.delay"},
    "args": [{"list": ".args"}, {"map": ".flags", "empty": "omit"}],
}
PROFILE = {
    "title": "Demo",
    "components": {
        "manager": {"images": ["demo"], "election": {"default": False, "switch": {"flag": "--leader-elect"}, **TIMINGS}}
    },
    "charts": {
        "demo": {"oldest": "1.0.0", "newest": "1.0.0", "defaults": DEFAULTS, "workloads": {"manager": WORKLOAD}}
    },
}
SHAPE = {
    "replicas": [1, 3],
    "resources": {
        "requests": {"cpu": [1, "300m", 0.5], "memory": ["1Gi", "64Mi"]},
        "limits": {"cpu": [2], "memory": ["2Gi"]},
    },
    "probe": {"timeoutSeconds": [0, 5], "periodSeconds": [3, 30], "failureThreshold": [2, 9]},
    "args": [[], ["--lease=70s"], ["--leader-elect", "--renew=30s"]],
    "flags": {"lease": ["80s", ""], "renew": ["15s", "25s"]},
}


def chart(folder):
    return {
        f"{folder}/Chart.yaml": {"apiVersion": "v2", "name": "demo", "version": "1.0.0"},
        f"{folder}/values.yaml": DEFAULTS,
        f"{folder}/templates/d.yaml": TEMPLATE,
        "policies/profiles/demo.yaml": PROFILE,
    }


def layer(rng, shape=SHAPE, nulls=0.15):
    if not isinstance(shape, dict):
        return rng.choice(shape)
    return {
        key: None if rng.random() < nulls else layer(rng, inner, nulls)
        for key, inner in shape.items()
        if rng.random() < 0.6
    }


def helm(*arguments):
    return subprocess.run(
        [program("helm"), "template", "demo", *arguments], check=True, capture_output=True, text=True
    ).stdout


def assert_same(project, ours, rendered):
    predicted = by_name(project.inventory(*ours, "--policies", "policies"))
    assert list(predicted) == ["Demo"]
    assert differences(predicted, by_name(project.inventory("-", "--policies", "policies", stdin=rendered))) == []


@pytest.mark.parametrize("seed", range(40))
def test_layers(project, seed):
    rng = random.Random(seed)
    layers = {f"{index}.yaml": layer(rng) for index in range(rng.randint(1, 3))}
    flags = [word for name in layers for word in ("-f", name)]
    assert_same(project.write(chart("demo") | layers), ["--chart", "demo@1.0.0", *flags], helm("demo", *flags))


@pytest.mark.parametrize("seed", range(15))
def test_an_umbrella_with_an_alias_and_globals(project, seed):
    rng = random.Random(seed)
    dependency = {"name": "demo", "version": "1.0.0", "alias": "inner", "repository": "oci://example.com"}
    project.write(
        chart("top/charts/demo")
        | {
            "top/Chart.yaml": {"apiVersion": "v2", "name": "top", "version": "0.1.0", "dependencies": [dependency]},
            "top/values.yaml": {"inner": layer(rng, nulls=0), **layer(rng, {"global": {"delay": [21]}}, 0)},
            "top/values-prod.yaml": {"inner": layer(rng, SHAPE | {"global": {"delay": [31]}}, 0)},
        }
    )
    assert_same(project, ["top/values-prod.yaml"], helm("top", "-f", "top/values-prod.yaml"))


@pytest.mark.parametrize("seed", range(10))
def test_argo_cd_parameters_as_set_flags(project, seed):
    rng = random.Random(seed)
    choices = {
        "replicas": "4",
        "resources.requests.cpu": "250m",
        "probe.timeoutSeconds": "null",
        "args": "{--lease=75s}",
        "flags.renew": "12s",
    }
    chosen, values = rng.sample(sorted(choices.items()), 3), layer(rng, nulls=0)
    helm_spec = {"valuesObject": values, "parameters": [{"name": name, "value": value} for name, value in chosen]}
    source = {"chart": "demo", "targetRevision": "1.0.0", "helm": helm_spec}
    application = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "spec": {"source": source}}
    project.write(chart("demo") | {"v.yaml": values, "app.yaml": application})
    assert_same(
        project, ["app.yaml"], helm("demo", "-f", "v.yaml", *(f"--set={name}={value}" for name, value in chosen))
    )


def test_generated_scalars_are_read_as_helm_reads_them(project):
    rng = random.Random(0)
    pieces = [
        "0",
        "1",
        "7",
        "8",
        "10",
        "0x",
        "0o",
        "0b",
        "0X",
        "_",
        ".",
        "e",
        "E",
        "-",
        "+",
        ":",
        "f",
        "m",
        "Mi",
        "99999999999",
    ]
    words = [
        "y",
        "Y",
        "n",
        "yes",
        "No",
        "NO",
        "nO",
        "on",
        "Off",
        "true",
        "tRUE",
        "~",
        "null",
        "Null",
        "=",
        "2024-01-01",
        "1:30",
    ]
    generated = {"".join(rng.choices(pieces, k=rng.randint(1, 5))) for _ in range(6000)}
    scalars = words + sorted(text for text in generated if text != "-" and not text.endswith(":"))
    project.write(
        {
            "demo/Chart.yaml": {"apiVersion": "v2", "name": "demo", "version": "1.0.0"},
            "demo/templates/v.yaml": "values: {{ toJson .Values.all | quote }}",
            "demo/values.yaml": "all:\n" + "".join(f"  - {text}\n" for text in scalars),
        }
    )
    theirs = json.loads(yaml.safe_load(helm("demo"))["values"], parse_int=float)
    ours = [float(value) if type(value) is int else value for value in map(resolve, scalars)]
    assert [
        (text, a, b) for text, a, b in zip(scalars, ours, theirs, strict=True) if (type(a), a) != (type(b), b)
    ] == []
