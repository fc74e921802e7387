"""What real kustomize and real Helm build from generated repositories is no worse after `fix` than before it."""

import math
import random
import re
import shutil
import subprocess
from fractions import Fraction

import pytest
import yaml
from harness import MEMORY_SIZES
from repositories import ELECTIONS, PROBES, SIZES, helm_values, kustomize_tree

PROBE_DEFAULTS = {"timeoutSeconds": 1, "periodSeconds": 10, "failureThreshold": 3, "initialDelaySeconds": 0}


def quantity(value):
    number, unit = re.fullmatch(r"([\d.]+(?:e\+?\d+)?)(\D*)", str(value)).groups()
    return Fraction(number) * {"": 1, "m": Fraction(1, 1000), "M": 10**6, "G": 10**9, "Mi": 2**20, "Gi": 2**30}[unit]


def duration(text):
    assert re.fullmatch(r"([\d.]+(ms|s|m|h))+", text)
    units = {"ms": Fraction(1, 1000), "s": 1, "m": 60, "h": 3600}
    return sum(Fraction(number) * units[unit] for number, unit in re.findall(r"([\d.]+)(ms|s|m|h)", text))


def effective(container):
    """With the defaults of Kubernetes and of the binary. No limit is an endless one."""
    values = {}
    requests, limits = ((container.get("resources") or {}).get(kind) or {} for kind in SIZES)
    for name in ("cpu", "memory"):
        values[f"request {name}"] = quantity(requests.get(name, limits.get(name, 0)))
        values[f"limit {name}"] = quantity(limits[name]) if name in limits else math.inf
    for probe in filter(container.get, PROBES):
        values |= {f"{probe} {key}": container[probe].get(key) or usual for key, usual in PROBE_DEFAULTS.items()}
    _, prefix, defaults = ELECTIONS.get(container["image"], ("", "", {}))
    for name, usual in defaults.items():
        given = re.findall(rf"{prefix}{name}[= ](\S+)", " ".join(container.get("args") or []))
        values[name] = duration(given[-1]) if given else usual
    return values


def refusals(container):
    """What the API server or client-go would not take."""
    values = effective(container)
    found = {name for name in ("cpu", "memory") if values[f"request {name}"] > values[f"limit {name}"]}
    found |= {probe for probe in filter(container.get, PROBES) if "tcpSocket" not in container[probe]}
    if "lease-duration" in values:
        retry = values.get("retry-period", 2)
        found |= set() if values["lease-duration"] > values["renew-deadline"] > retry * Fraction(6, 5) else {"election"}
    return found


def built(commands):
    containers = {}
    for index, command in enumerate(commands):
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        for each in yaml.safe_load_all(done.stdout):
            (containers[index, each["metadata"]["name"]],) = each["spec"]["template"]["spec"]["containers"]
    return containers


def around_fix(project, generate, seed):
    rng = random.Random(seed)
    files, options, commands = generate(rng, project.folder.parent / "chart")
    project.write(files | rng.choice([{}, {".opvitals.yaml": MEMORY_SIZES}]))
    before, run = built(commands), project.run("fix", *options)
    assert run.code in (0, 1), run.err
    return before, built(commands)


CASES = [(generator, seed) for generator in (kustomize_tree, helm_values) for seed in (*range(40), 134, 363)]


@pytest.mark.parametrize(("generate", "seed"), CASES)
def test_nothing_is_lowered_or_broken_and_the_ordinary_workload_stays(project, generate, seed):
    before, after = around_fix(project, generate, seed)
    assert after.keys() == before.keys()
    for key in before:
        old, new = effective(before[key]), effective(after[key])
        assert {name: (old[name], new.get(name)) for name in old if new.get(name, -1) < old[name]} == {}, key
        assert refusals(after[key]) <= refusals(before[key]), key
        assert key[1] != "web" or after[key] == before[key]


@pytest.mark.parametrize("generate", [kustomize_tree, helm_values])
def test_most_seeds_give_fix_something_to_change(project, generate):
    changed = 0
    for seed in range(6):
        before, after = around_fix(project, generate, seed)
        changed += before != after
        for path in project.folder.iterdir():
            if path.name != ".git":
                shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert changed >= 4
