"""Each kind of export, as the tools write it and as shells save it."""

import json

import pytest
import yaml
from exports import OOM, autoscaler, event, krr, listed, pod, pod_name, sizes, top
from harness import deployment

MI = 2**20
FILES = {"app.yaml": deployment("resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 1Gi}}")}
KILLED = pod(resources=sizes("100m", "128Mi", "1Gi"), ended=OOM)
OTHER = pod("shop", image="example.com/shop:1", name="shop", env=[{"name": "A", "value": "one\n\ntwo\n"}], args=["b"])
AS_YAML = yaml.safe_dump(json.loads(listed(OTHER, KILLED)))
BARE = {key: value for key, value in KILLED.items() if key not in ("kind", "apiVersion")}
FORMS = {
    "kubectl's JSON": listed(OTHER, KILLED),
    "kubectl's YAML": AS_YAML,
    "YAML with an indented list": AS_YAML.replace("\n  ", "\n    ").replace("\n- ", "\n  - "),
    "one pod": json.dumps(KILLED),
    "documents": yaml.safe_dump_all([OTHER, KILLED]),
    "jq's stream": f"{json.dumps(OTHER)}\n{json.dumps(KILLED)}\n",
    "jq's array": json.dumps([OTHER, KILLED]),
    "the API's own list": json.dumps({"kind": "PodList", "metadata": {"resourceVersion": "1"}, "items": [BARE]}),
    "appended JSON": listed(event("Pulled")) + "\n" + listed(KILLED),
    "appended YAML": yaml.safe_dump(json.loads(listed(event("Pulled")))) + AS_YAML,
    "get all": listed({"apiVersion": "v1", "kind": "Service"}, KILLED),
    "with standard error": "Warning: this version is deprecated\n" + listed(KILLED),
}
SAVED = {
    "as it is": lambda text: text.encode(),
    "Windows PowerShell's >": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Out-File -Encoding utf8": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
}


def facts_with(project, content):
    return project.write({**FILES, "export": content}).facts("--observed", "export")


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("form", FORMS)
def test_pods(project, form, saved):
    facts = facts_with(project, SAVED[saved](FORMS[form]))
    assert (facts["observed.oom_limit"], facts["observed.restarts"]) == (1024 * MI, 5)


METRICS = {
    "kind": "PodMetrics",
    "metadata": {"name": pod_name(), "namespace": "backup"},
    "containers": [{"name": "manager", "usage": {"cpu": "249000001n", "memory": "409600Ki"}}],
}
USAGE = {
    "top": top("250m", "400Mi"),
    "top in one namespace": f"POD NAME CPU(cores) MEMORY(bytes)\n{pod_name()} manager 250m 400Mi\n",
    "top without headers": top("250m", "400Mi").partition("\n")[2],
    "top with swap and a sum": top("250m", "400Mi  0Mi") + "      ________  ________\n      250m  400Mi  0Mi\n",
    "several samples": top("250m", "90Mi") + top("3m", "400Mi"),
    "PodMetrics": listed(METRICS),
    "VPA": listed(autoscaler({"cpu": "100m", "memory": "100Mi"}, uncappedTarget={"cpu": "287m", "memory": "460Mi"})),
    "KRR": krr(0.25, 460.0 * MI),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("form", USAGE)
def test_usage(project, form, saved):
    facts = facts_with(project, SAVED[saved](USAGE[form]))
    assert (facts["observed.cpu"], facts["observed.memory"]) == (0.25, 400 * MI)
    assert facts["observed.history"] is (form in ("VPA", "KRR"))


@pytest.mark.parametrize(
    "content",
    [
        listed(autoscaler({"cpu": "25m", "memory": "262144k"})),
        listed(autoscaler({"cpu": "15m", "memory": "104857600"}, lowerBound={"cpu": "15m", "memory": "104857600"})),
        krr(0.01, 100.0 * MI),
        krr("?", "?", info="Not enough data"),
    ],
)
def test_a_recommenders_minimum_is_no_measurement(project, content):
    assert not {"observed.cpu", "observed.memory"} & facts_with(project, content).keys()


def test_krr_reports_a_kill(project):
    assert (
        facts_with(project, krr(0.1, 1280.0 * MI, "OOMKill detected", 1024.0 * MI))["observed.oom_limit"] == 1024 * MI
    )


def test_an_event_counts_once_whichever_group_and_file_it_is_in(project):
    core = event("Liveness probe failed: Get http://192.0.2.1/healthz: context deadline exceeded")
    newer = {"apiVersion": "events.k8s.io/v1", "kind": "Event", "metadata": core["metadata"]}
    newer |= {"regarding": core["involvedObject"], "note": core["message"], "series": {"count": 6}}
    for content in (listed(newer), listed(core, newer)):
        assert facts_with(project, content)["observed.liveness_slow"] == "its liveness probe timed out 6 times"


@pytest.mark.parametrize("content", [listed(), "apiVersion: v1\nitems: []\nkind: List\n"])
def test_a_list_without_items_shows_nothing_and_says_so(project, content):
    report = project.write({**FILES, "export": content}).scan("--observed", "export")
    assert (report.code, "Not found in the exports" in report.remarks) == (0, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "export:1: it is empty"),
        (FILES["app.yaml"], "export:1: it holds no pods"),
        ("apiVersion: v1\nkind: Pod\nspec: {}\n", "export:1: it holds no pods"),
        ("NAME   READY   STATUS\nshop-0   1/1   Running\n", "export:1: it holds no pods"),
        ("error: Metrics API not available\n", "export:1: it holds no pods"),
        ("NAME  CPU(cores)  MEMORY(bytes)\nshop-0  1m  4Mi\n", "export:1: this table of `kubectl top` does not list"),
        (top("1m", "4Mi") + "backup shop\n", "export:3: this is not a row"),
        (listed(KILLED)[:500], "its JSON is cut off"),
        ("items:\n- kind: Pod\n  status: {}\n- a: [\n", "it is not valid YAML"),
        ('{"items": [' + "[" * 100_000, "too deep"),
        (b"\x00\x01\x02\x03\x04", "export:1: it holds binary data"),
    ],
)
def test_anything_else_is_refused_with_the_commands(project, content, cause):
    run = project.write({**FILES, "export": content}).run("scan", "--observed", "export")
    assert (run.code, cause in run.err, "kubectl get pods -A -o json" in run.err) == (2, True, True), run.err


def test_a_missing_export_is_refused(project):
    run = project.write(FILES).run("scan", "--observed", "gone.json")
    assert (run.code, "gone.json:1: no such file" in run.err) == (2, True)


def test_fields_of_any_shape_do_not_crash(project):
    def damaged(data):
        for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
            for value in (None, 7, "text", [1], {"a": 1}, *damaged(data[key])):
                copy = data.copy()
                copy[key] = value
                yield copy

    objects = [KILLED, METRICS, event("Liveness probe failed"), autoscaler({"cpu": 1}), json.loads(krr(1, 1))]
    content = listed(KILLED, *(each for sound in objects for each in damaged(sound)))
    assert project.write({**FILES, "export": content}).run("scan", "--observed", "export").code in (0, 1)


@pytest.mark.parametrize("command", ["scan -v", "scan --format json", "scan --format sarif", "inventory", "fix --diff"])
def test_nothing_of_a_pods_variables_arguments_or_messages_is_printed(project, command):
    secrets = {"env": [{"name": "TOKEN", "value": "hunter2"}], "args": ["--password=hunter2"], "command": ["hunter2"]}
    pods = [pod(resources=sizes(limit="1Gi"), ended=OOM | {"message": "hunter2"}, **secrets)]
    pods.append(pod("other-operator", image="example.com/other-operator:1", **secrets))
    bare = pod("bare-operator", image="example.com/bare-operator:1", **secrets)
    del bare["metadata"]["ownerReferences"]
    probe = "livenessProbe: {exec: {command: [check]}}\nresources: {limits: {memory: 1Gi}}"
    files = {"app.yaml": deployment(probe), "pods.json": listed(*pods, bare)}
    files["events.json"] = listed(event('Liveness probe failed: command "check hunter2" timed out'))
    run = project.write(files).run(*command.split(), "--observed", "pods.json", "--observed", "events.json")
    assert run.code in (0, 1)
    assert run.out
    assert "hunter2" not in run.out + run.err
    project.write({"pods.json": "{}", "events.json": "{}"})


def test_a_report_never_replaces_an_export(project):
    run = project.write({**FILES, "export": listed(KILLED)}).run("scan", "--observed", "export", "--output", "export")
    assert (run.code, project.read("export")) == (2, listed(KILLED))
