"""Over generated layouts, `fix` changes exactly the intended values. PyYAML's own loader is the judge."""

import random
import re

import pytest
import yaml
from harness import MEMORY_SIZES
from layouts import in_string, random_data, saved, yaml_text

HEAD = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec:\n  source:\n    chart: awx-operator\n    targetRevision: 3.2.1\n"
DEFAULTS = [
    "--health-probe-bind-address=:6789",
    "--metrics-bind-address=127.0.0.1:8080",
    "--leader-elect",
    "--leader-election-id=awx-operator",
]
TIMINGS = ["--leader-elect-lease-duration=60s", "--leader-elect-renew-deadline=40s"]
# What a user may have written for each key, and what it must become. None stands for an absent key.
CHOICES = {
    "resources": [
        (None, {"requests": {"cpu": "100m", "memory": "64Mi"}}),
        ({}, {"requests": {"cpu": "100m", "memory": "64Mi"}}),
        ({"requests": None}, None),
        ({"requests": {"cpu": "10m", "memory": "1Gi"}, "limits": {"memory": "2Gi"}}, {"requests": {"cpu": "100m", "memory": "1Gi"}, "limits": {"memory": "2Gi"}}),
        ({"requests": {"cpu": 1}}, {"requests": {"cpu": 1, "memory": "64Mi"}}),
        ({"requests": {"cpu": None, "memory": "32Mi"}, "limits": {"cpu": None}}, {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": None}}),
    ],
    "livenessProbe": [(None, {"timeoutSeconds": 5}), ({"timeoutSeconds": 1}, {"timeoutSeconds": 5}), ({"periodSeconds": 30}, {"periodSeconds": 30, "timeoutSeconds": 5})],
    "readinessProbe": [({}, {"timeoutSeconds": 5}), ({"timeoutSeconds": None}, {"timeoutSeconds": 5}), ({"timeoutSeconds": 9}, None)],
    "args": [
        (None, DEFAULTS + TIMINGS),
        (["--leader-elect"], ["--leader-elect", *TIMINGS]),
        ([], ["--leader-elect", *TIMINGS]),
        (["--leader-elect", "--leader-elect-lease-duration", "20s"], ["--leader-elect", "--leader-elect-lease-duration", "60s", TIMINGS[1]]),
    ],
}  # fmt: skip


def values(rng):
    chosen = {key: rng.choice(options) for key, options in rng.sample(sorted(CHOICES.items()), len(CHOICES))}
    noise, more = random_data(rng), random_data(rng, 2)
    before = {key: old for key, (old, _) in chosen.items() if old is not None}
    after = {key: old if new is None else new for key, (old, new) in chosen.items()}
    return [{**noise, "operator-controller-containers": {"awx-manager": each | more}} for each in (before, after)]


@pytest.mark.parametrize("seed", range(150))
def test_exactly_the_intended_values_change(project, seed):
    rng = random.Random(seed)
    before, after = values(rng)
    text, is_embedded = yaml_text(rng, before), rng.random() < 0.5
    if is_embedded:
        text = HEAD + "    helm:\n" + in_string(text, "      values", rng.choice([8, 10])) + "  project: default\n"
    text = saved(rng, text)
    run = project.write({"values.yaml": text.encode(), ".opvitals.yaml": MEMORY_SIZES}).run(
        "fix", "--chart", "awx-operator@3.2.1"
    )
    fixed = project.read("values.yaml")
    data = yaml.safe_load(fixed)
    assert (yaml.safe_load(data["spec"]["source"]["helm"]["values"]) if is_embedded else data) == after, run.out
    assert re.findall(r"# .*", fixed) == re.findall(r"# .*", text)
    assert fixed.count("\r\n") == (fixed.count("\n") if "\r" in text else 0)
    untouched = [
        line
        for line in text.splitlines()
        if not re.search("awx-|resources|requests|cpu|memory|Probe|Seconds|args|leader|20s", line)
    ]
    remaining = iter(fixed.splitlines())
    assert all(line in remaining for line in untouched)
    project.run("fix", "--chart", "awx-operator@3.2.1")
    assert project.read("values.yaml") == fixed
