"""What each finding rests on, and the level that follows."""

import json
import shutil

import pytest
import yaml
from harness import SIZED, crd, deployment, helm_release

from opvitals.kube.units import parse_quantity
from opvitals.rules.rule import LEVELS

TIMEOUT = "probes/liveness-timeout-tight"
IMAGE = "example.com/acme/widget-operator"
SHIPPED = {
    "resources": {"requests": {"cpu": "20m", "memory": "32Mi"}, "limits": {"cpu": "100m", "memory": "100Mi"}},
    "livenessProbe": {"tcpSocket": {"port": 80}, "timeoutSeconds": 2, "periodSeconds": 5, "initialDelaySeconds": 5},
}


def profile(reports=(), later=None):
    """`later` is what the defaults became in version 2.3.0 of the chart."""
    workload = {"name": "widgets", "container": "manager", "resources": ".resources", "livenessProbe": ".livenessProbe"}
    chart = {"oldest": "1.0.0", "newest": "3.0.0", "defaults": later or SHIPPED, "workloads": {"manager": workload}}
    chart["versions"] = {"<2.3.0": {"defaults": json.loads(json.dumps(SHIPPED))}}
    component = {"images": ["acme/widget-operator"], "reports": list(reports)}
    data = {"title": "Widgets", "components": {"manager": component}, "charts": {"widgets": chart}}
    return {".opvitals/profiles/widgets.yaml": data}


def with_value(container, path, value):
    changed = node = json.loads(json.dumps(container))
    *keys, last = path.split(".")
    for key in keys:
        node = node.setdefault(key, {})
    node[last] = value
    return changed


def in_values(changes, version="1.4.0"):
    return {"release.yaml": helm_release(f"values: {json.dumps(changes)}", "widgets", version)}


def in_manifest(container, image=f"{IMAGE}:1.4.0"):
    return deployment(yaml.safe_dump(container), image, "widget-operator")


def bundle(container):
    schema = {"type": "object", "properties": {f"field{number}": {"type": "string"} for number in range(300)}}
    return f"{yaml.safe_dump(crd(spec=schema))}---\n{in_manifest(container, 'example.com/other-operator:1.0.0')}"


def patched(path, value):
    operation = {"op": "add", "path": f"/spec/template/spec/containers/0/{path.replace('.', '/')}", "value": value}
    patches = [{"target": {"kind": "Deployment"}, "patch": json.dumps([operation])}]
    return {"install.yaml": bundle(SHIPPED), "kustomization.yaml": {"resources": ["install.yaml"], "patches": patches}}


def rendered(path, value):
    return {"a.yaml": f"---\n# Source: widgets/templates/a.yaml\n{in_manifest(with_value(SHIPPED, path, value))}"}


FORMS = {
    "values": lambda path, value: in_values(with_value({}, path, value)),
    "render": rendered,
    "manifest": lambda path, value: {"a.yaml": in_manifest(with_value(SHIPPED, path, value))},
    "patched bundle": patched,
    "own": lambda path, value: {"a.yaml": in_manifest(with_value(SHIPPED, path, value), "example.com/my-operator:1")},
}


def verdict(project, rule=TIMEOUT, *flags):
    (finding,) = project.scan(*flags).of(rule)
    return finding["level"], finding["basis"], finding["message"]


def report(setting, failed, **more):
    return {"url": "https://example.com/7", "setting": setting, "failed": failed, "what": "restarted", **more}


def test_untouched_defaults_are_notes_until_pedantic(project):
    found = project.write(profile() | in_values({})).scan()
    assert (found.code, {(each["level"], each["basis"]) for each in found.findings}) == (0, {("note", "default")})
    pedantic = project.scan("--pedantic")
    assert (pedantic.code, pedantic.findings) == (1, [each | {"level": "warning"} for each in found.findings])
    assert project.write({".opvitals.yaml": "version: 1\npedantic: true\n"}).scan().findings == pedantic.findings


@pytest.mark.parametrize("form", [name for name in FORMS if name != "own"])
def test_only_a_value_below_upstreams_default_is_the_users(project, form):
    def at(size):
        project.write(profile() | FORMS[form]("resources.limits.memory", size))
        return verdict(project, "resources/memory-limit-too-small")

    assert [at(size)[:2] for size in ("100Mi", "128Mi")] == [("note", "default")] * 2
    level, basis, message = at("64Mi")
    assert (level, basis) == ("warning", "threshold")
    assert message.endswith("The threshold is ours; upstream's default is 100Mi.")


def test_a_published_bundle_is_upstreams_but_a_piped_build_is_not(project):
    assert verdict(project.write({"install.yaml": bundle(SHIPPED)}))[:2] == ("note", "default")
    assert project.scan("-", stdin=bundle(SHIPPED)).levels(TIMEOUT) == [(TIMEOUT, "warning")]


def test_kubernetes_default_in_the_users_own_workload_is_a_warning(project):
    project.write({"a.yaml": deployment(f"{SIZED}\nlivenessProbe: {{tcpSocket: {{port: 80}}}}")})
    assert verdict(project)[:2] == ("warning", "threshold")


def test_what_an_operator_makes_is_upstreams(project):
    instance = {"apiVersion": "fluxcd.controlplane.io/v1", "kind": "FluxInstance", "metadata": {"name": "flux"}}
    found = project.write({"a.yaml": instance | {"spec": {"distribution": {"version": "2.7.0"}}}}).scan()
    assert {each["basis"] for each in found.of("probes/readiness")} == {"default"}


def test_a_default_that_was_raised_since_is_a_warning_that_says_when(project):
    project.write(profile(later=with_value(SHIPPED, "livenessProbe.timeoutSeconds", 5)) | in_values({}))
    level, basis, message = verdict(project)
    assert (level, basis) == ("warning", "upstream")
    assert message.endswith("Upstream raised this default to 5 s in version 2.3.0 of the chart widgets.")


@pytest.mark.parametrize(
    ("more", "expected", "says"),
    [
        ({"cured": "5s"}, ("warning", "record"), "fail at 2 s: restarted, cured by 5 s (https://example.com/7)."),
        (
            {"outsized": True, "scale": "900 nodes"},
            ("note", "default"),
            "outsized cluster at 2 s: restarted (900 nodes;",
        ),
        ({"holdsFor": "<1.4.0"}, ("note", "default"), "and the threshold is ours."),
        ({"failed": "1s"}, ("note", "default"), "and the threshold is ours."),
    ],
)
def test_a_report_counts_at_its_value_version_and_scale(project, more, expected, says):
    level, basis, message = verdict(project.write(profile([report("liveness.timeout", "2s") | more]) | in_values({})))
    assert ((level, basis), says in message) == (expected, True)


@pytest.mark.parametrize(
    ("setting", "rule", "level"),
    [
        (f"rules: {{{TIMEOUT}: warning}}", TIMEOUT, "warning"),
        ("rules: {probes: error}", TIMEOUT, "error"),
        (f"rules: {{{TIMEOUT}: {{params: {{minimum: 4}}}}}}", TIMEOUT, "warning"),
        (f"rules: {{{TIMEOUT}: {{params: {{recommended: 9}}}}}}", TIMEOUT, "note"),
        ("controllers: [{match: widgets, floor: {cpu: 80m}}]", "resources/requests-too-small", "warning"),
        ("rules: {resources/requests-too-small: {params: {memory: 48Mi}}}", "resources/requests-too-small", "warning"),
    ],
)
def test_a_configured_level_or_threshold_wins(project, setting, rule, level):
    project.write(profile() | in_values({}) | {".opvitals.yaml": f"version: 1\n{setting}\n"})
    assert verdict(project, rule)[0] == level


def test_a_baseline_does_not_depend_on_the_evidence(project):
    assert project.write(profile() | in_values({})).run("baseline").code == 0
    assert project.scan("--pedantic").findings == []
    assert project.write(profile([report("liveness.timeout", "2s")])).scan().findings == []
    assert verdict(project.write(in_values({"livenessProbe": {"timeoutSeconds": 1}})))[0] == "warning"


def test_fix_cures_notes_and_fails_only_on_what_is_earned(project):
    project.write(profile() | in_values({}))
    assert [project.run("fix", "--diff", *flags).code for flags in ((), ("--pedantic",))] == [0, 1]
    assert (project.run("fix").code, project.scan().of("probes/")) == (0, [])


def test_sarifs_precision_follows_the_basis(project):
    project.write(
        profile([report("liveness.timeout", "2s")]) | in_values({}) | FORMS["own"]("livenessProbe.timeoutSeconds", 1)
    )
    (run,) = json.loads(project.run("scan", "--format", "sarif").out)["runs"]
    results = {tuple(each["properties"].values()) for each in run["results"]}
    assert results == {("record", "high"), ("threshold", "medium"), ("default", "low")}
    rules = {each["id"]: each["properties"]["precision"] for each in run["tool"]["driver"]["rules"]}
    assert [rules[each] for each in (TIMEOUT, "probes/hang-tolerance-short", "crd/missing")] == [
        "high",
        "medium",
        "very-high",
    ]


RULE = {"title": "t", "severity": "warning", "subject": "controller", "message": "m", "help": "h"}
RULE["when"] = "liveness.timeout < `9`"


def test_an_own_rule_is_lowered_only_if_it_asks_to_be(project):
    project.write(profile() | in_values({}) | {".opvitals/rules/own/a.yaml": RULE})
    assert verdict(project, "own/a") == ("warning", "threshold", "m")
    project.write({".opvitals/rules/own/a.yaml": RULE | {"weighs": [{"fact": "liveness.timeout"}]}})
    assert verdict(project, "own/a")[:2] == ("note", "default")


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ({"basis": "hunch"}, "is not one of"),
        ({"basis": [{"name": "proof", "when": "livenes.timeout"}]}, "has no fact livenes.timeout"),
        ({"weighs": [{"fact": "liveness.timeot"}]}, "has no fact liveness.timeot"),
        ({"weighs": [{"fact": "name"}]}, "holds a number"),
        ({"weighs": [{"fact": "replicas", "against": ["params.least"]}]}, "has no fact params.least"),
        ({"weighs": [{"fact": "replicas", "warn_if": "replicas < 'two'"}]}, "compares a number with a string"),
    ],
)
def test_a_mistake_in_a_basis_is_refused_with_its_line(project, more, says):
    run = project.write({".opvitals/rules/own/a.yaml": RULE | more}).run("scan")
    assert (run.code, "own/a.yaml:" in run.err, says in run.err) == (2, True, True), run.err


LADDERS = {
    "resources.requests.cpu": ["1m", "10m", "15m", "20m", "50m", "60m", "100m"],
    "resources.requests.memory": ["8Mi", "16Mi", "24Mi", "32Mi", "48Mi", "64Mi"],
    "resources.limits.cpu": ["50m", "100m", "120m", "150m", "200m"],
    "resources.limits.memory": ["64Mi", "100Mi", "110Mi", "128Mi", "256Mi"],
    "livenessProbe.timeoutSeconds": [1, 2, 3, 5],
    "livenessProbe.periodSeconds": [1, 4, 5, 6, 10, 20],
    "livenessProbe.failureThreshold": [1, 2, 3, 4, 9],
    "livenessProbe.initialDelaySeconds": [0, 5, 10, 20, 21],
}
EVIDENCE = {
    "none": profile(),
    "mixed": profile(
        [report("requests.cpu", "50m"), report("limits.memory", "1Gi", outsized=True, scale="900 nodes")],
        later=with_value(with_value(SHIPPED, "resources.limits.cpu", "150m"), "livenessProbe.initialDelaySeconds", 10),
    ),
}


@pytest.mark.parametrize("evidence", EVIDENCE)
@pytest.mark.parametrize("form", FORMS)
def test_raising_a_value_never_raises_a_level(project, form, evidence):
    """Each rung of each ladder is a folder of its own, so one scan judges them all."""
    project.write(EVIDENCE[evidence])
    rungs = [(path, value) for path, values in LADDERS.items() for value in values]
    for number, (path, value) in enumerate(rungs):
        project.write({f"{number}/{name}": content for name, content in FORMS[form](path, value).items()})
    levels = [{} for _ in rungs]
    for each in project.scan().findings:
        levels[int(each["path"].split("/")[0])][each["rule"]] = LEVELS.index(each["level"])
    # The hook's check would scan again for each of these files.
    for number in range(1, len(rungs)):
        shutil.rmtree(project.folder / str(number))
    falls = 0
    for (path, low), (other, high), before, after in zip(rungs, rungs[1:], levels, levels[1:], strict=False):
        if path == other:
            assert parse_quantity(str(low)) < parse_quantity(str(high))
            assert [rule for rule, level in after.items() if level > before.get(rule, -1)] == [], (path, low, high)
            falls += after != before
    assert falls >= len(LADDERS)
