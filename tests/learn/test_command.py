"""`opvitals learn` as a user meets it, and scans with what it wrote."""

import io
import json
import shutil
import subprocess
import tarfile

import pytest
import yaml
from harness import COMMAND, MEMORY_SIZES, crd, deployment, helm_release, program
from idioms import IDIOMS, RESOURCES, SMALL, chart, when, workload

NESTED = chart({"manager": {"resources": {}}}, workload("resources: {{ toJson .Values.manager.resources }}"))
ROLE = "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {name: widget}\nrules: [%s]\n"


@pytest.fixture(autouse=True)
def helm():
    return program("helm")


def learn(project, files, *arguments):
    """Leaves only the knowledge behind."""
    folders = sorted({name.partition("/")[0] for name in files})
    run = project.write(files).run("learn", *folders, *arguments)
    for folder in folders:
        shutil.rmtree(folder)
    return run


def history(project):
    return json.loads(project.read(".opvitals/releases/widget.json"))["releases"]


def test_a_learned_package_is_judged_and_fixed_without_the_chart_or_helm(project, helm, monkeypatch):
    subprocess.run([helm, "package", "chart"], cwd=project.write(NESTED).folder, check=True, capture_output=True)
    shutil.rmtree("chart")
    run = project.run("learn", "widget-1.0.0.tgz")
    assert (run.code, "Learning widget 1.0.0" in run.err) == (0, True)
    assert "resources        manager.resources" in run.out
    assert ".opvitals/charts/widget.json" in run.out
    monkeypatch.setenv("PATH", "")
    project.write({"apps/r.yaml": helm_release("values: {a: 1}", "widget", "1.0.0"), ".opvitals.yaml": MEMORY_SIZES})
    (finding,) = project.scan().findings
    assert (finding["rule"], finding["path"]) == ("resources/requests-missing", "apps/r.yaml")
    assert "manager.resources.requests.cpu" in finding["cure"]
    monkeypatch.chdir("apps")
    assert project.run("fix").code == 0
    assert project.scan().findings == []


def test_learning_twice_gives_the_same_bytes(project):
    project.write(IDIOMS["joint conditions"].files)
    written = []
    for seed in ("1", "2"):
        subprocess.run(["env", f"PYTHONHASHSEED={seed}", *COMMAND, "learn", "chart"], check=True, capture_output=True)
        written.append([project.read(f".opvitals/{kind}/widget.json") for kind in ("charts", "releases")])
    assert written[0] == written[1]
    assert str(project.folder) not in "".join(written[0])


def test_its_image_is_recognised_in_plain_manifests_but_not_on_every_node(project):
    learn(project, chart(template=workload(image="example.com/acme/gadget")))
    text = deployment("", "mirror.local/acme/gadget:1.0.0", "gadget")
    assert project.write({"a.yaml": text}).scan().of("resources/requests-missing")
    assert project.write({"a.yaml": text.replace("Deployment", "DaemonSet")}).scan().findings == []


def daemon_set(*arguments, **named):
    return workload(*arguments, **named).replace("kind: Deployment", "kind: DaemonSet")


def test_a_daemon_set_is_a_node_agent_unless_it_elects(project):
    files = {
        "templates/node.yaml": daemon_set(name="widget-node"),
        "templates/vip.yaml": daemon_set("args: [--leader-elect]", name="widget-vip", image="example.com/acme/vip"),
    }
    learn(project, chart(files=files))
    found = project.write({"v.yaml": "{}"}).inventory("v.yaml", "--chart", "widget")["controllers"]
    assert [each["name"] for each in found] == ["widget operator", "widget vip"]


@pytest.mark.parametrize("in_one_template", [True, False])
def test_a_controller_that_the_values_make_a_daemon_set_is_still_judged(project, in_one_template):
    if in_one_template:
        template, files = workload().replace("kind: Deployment", "kind: {{ .Values.kind }}"), {}
    else:
        template = when('eq .Values.kind "Deployment"', workload())
        files = {"templates/daemonset.yaml": when('eq .Values.kind "DaemonSet"', daemon_set())}
    learn(project, chart({"kind": "Deployment"}, template, files=files))
    facts = project.write({"v.yaml": {"kind": "DaemonSet", "resources": SMALL}}).facts("v.yaml", "--chart", "widget")
    assert (facts["name"], facts["requests.cpu"], facts["replicas"]) == ("widget", 0.01, None)


def test_an_image_that_anyone_uses_is_not_recognised(project):
    learn(project, chart(template=workload(image="python")))
    assert project.write({"a.yaml": deployment("", "python:3.12.0", "shop")}).scan().findings == []


def test_sidecars_and_user_interfaces_get_nothing(project):
    proxy = "- {name: kube-rbac-proxy, image: 'example.com/kube-rbac-proxy:1.0.0'}"
    files = {"templates/ui.yaml": workload("", name="widget-ui", image="example.com/acme/ui").replace("manager", "ui")}
    run = learn(project, chart(template=workload(rest=proxy), files=files))
    assert run.out.count("not a controller") == 2
    assert project.write({"v.yaml": "{}"}).facts("v.yaml", "--chart", "widget")["name"] == "widget"


def test_each_version_has_its_own_facts_and_one_between_them_only_what_they_share(project):
    new = {name.replace("chart/", "new/"): text for name, text in NESTED.items()}
    new["new/Chart.yaml"] = {**NESTED["chart/Chart.yaml"], "version": "2.0.0"}
    learn(project, new | chart({"resources": SMALL}, folder="old"))
    project.write({"v.yaml": {"manager": {"resources": {"requests": {"cpu": 1}}}}})
    cpus = [
        project.facts("v.yaml", "--chart", f"widget@{number}")["requests.cpu"] for number in ("1.0.0", "1.5.0", "2.0.0")
    ]
    assert cpus == [0.01, "unknown", 1]


def test_learning_a_further_version_keeps_the_earlier_ones(project):
    versions = [
        chart({"resources": {"requests": {"cpu": cpu}}}, version=f"{cpu}.0.0", folder=f"v{cpu}") for cpu in (1, 2, 3)
    ]
    learn(project, versions[0] | versions[1] | versions[2], "--output", "together")
    for files in (versions[2], versions[0], versions[1]):
        learn(project, files)
    for kind in ("charts", "releases"):
        assert project.read(f".opvitals/{kind}/widget.json") == project.read(f"together/{kind}/widget.json")


def test_a_key_that_the_chart_does_not_read_is_named(project):
    learn(project, NESTED)
    (finding,) = (
        project.write({"v.yaml": {"resources": SMALL}})
        .scan("v.yaml", "--chart", "widget@1.0.0")
        .of("resources/ignored")
    )
    assert "manager.resources" in finding["cure"]


def test_a_copy_from_git_shows_neither_an_unread_key_nor_that_there_are_no_crds(project):
    run = learn(project, NESTED | {"chart/Chart.yaml": {**NESTED["chart/Chart.yaml"], "version": "0.0.0"}})
    assert "No CRDs were found in this copy" in run.out
    assert (
        project.write({"v.yaml": {"resources": SMALL}})
        .scan("v.yaml", "--chart", "widget@0.0.0")
        .of("resources/ignored")
        == []
    )


def test_a_chart_whose_deployment_is_generated_at_release_is_not_a_pass(project):
    run = learn(project, chart(template="# Filled in by the release."))
    assert "no Deployment, StatefulSet or DaemonSet" in run.out
    assert "input/unseen" in project.write({"r.yaml": helm_release("", "widget", "1.0.0")}).scan().undecided


@pytest.mark.parametrize(("values", "is_gap"), [({"size": 1}, False), ({"image": "example.com/widget"}, True)])
def test_a_chart_of_custom_resources_runs_nothing_unless_it_names_an_image(project, values, is_gap):
    learn(project, chart(values, "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}"))
    report = project.write({"r.yaml": helm_release("", "widget", "1.0.0")}).scan()
    assert ("input/unseen" in report.undecided) == is_gap


def test_a_workload_that_shares_its_template_with_crds_is_learned(project):
    learn(project, chart(template=f"{when('.Values.crds', yaml.safe_dump(crd()))}---\n{workload()}"))
    assert project.write({"v.yaml": {"resources": SMALL}}).facts("v.yaml", "--chart", "widget")["requests.cpu"] == 0.01


def test_resources_that_a_chart_fixes_are_not_set_by_the_usual_key(project):
    learn(project, chart(template=workload("resources: {requests: {cpu: 200m, memory: 200Mi}}")))
    assert project.write({"v.yaml": {"resources": SMALL}}).scan("v.yaml", "--chart", "widget").of("resources/ignored")


def test_a_users_chart_stands_beside_a_built_in_one_of_its_name(project):
    learn(project, chart({"resources": SMALL}, name="reloader", version="40.0.0"))
    names = [
        project.write({"r.yaml": helm_release("", "reloader", number)}).facts()["name"]
        for number in ("40.0.0", "2.2.16")
    ]
    assert names == ["reloader", "Reloader"]


def test_learning_keeps_the_fingerprints_of_findings(project):
    values = "values: {resources: {limits: {memory: 16Mi}, requests: {cpu: 1}}}"
    project.write({"r.yaml": helm_release(values, "widget-operator", "1.0.0")})

    def fingerprints():
        results = json.loads(project.run("scan", "r.yaml", "--format", "sarif").out)["runs"][0]["results"]
        return [result["partialFingerprints"] for result in results]

    before = fingerprints()
    learn(project, chart(name="widget-operator"))
    assert before == fingerprints() != []


def test_a_variable_in_a_deciding_value_is_unknown(project):
    learn(project, IDIOMS["joint conditions"].files)
    assert (
        project.write({"v.yaml": "ha: {enabled: '${HA}'}"}).facts("v.yaml", "--chart", "widget@1.0.0")["replicas"]
        == "unknown"
    )


@pytest.mark.parametrize(("values", "is_open"), [({}, False), ({"agent": {"enabled": True}}, True)])
def test_a_missing_dependency_is_a_gap_where_it_is_on(project, values, is_open):
    needs = {
        "dependencies": [
            {"name": "agent", "version": "1.0.0", "repository": "https://example.com", "condition": "agent.enabled"}
        ]
    }
    run = learn(project, chart({"agent": {"enabled": False}}, about=needs))
    assert (run.code, "helm dependency build" in run.out) == (0, True)
    assert (
        "input/unseen" in project.write({"v.yaml": values}).scan("v.yaml", "--chart", "widget@1.0.0").undecided
    ) == is_open


def test_a_value_with_a_format_is_asked_for_by_name(project):
    check = when('not (regexMatch "^[0-9]{6}$" .Values.account.id)', '{{- fail "six digits, please" }}')
    files = chart({"account": {"id": ""}}, check + workload())
    run = learn(project, files)
    assert (run.code, "Give account.id in a file, with -f" in run.err) == (2, True)
    assert not (project.folder / ".opvitals").exists()
    assert learn(project.write({"v.yaml": "account: {id: '123456'}"}), files, "-f", "v.yaml").code == 0
    assert "123456" not in project.read(".opvitals/charts/widget.json")


def test_crds_in_a_folder_are_not_upgraded_and_a_switch_turns_templated_ones_off(project):
    learn(project, chart({"resources": SMALL}, files={"crds/a.yaml": crd()}))
    release = helm_release("values: {bring: false}", "widget", "1.0.0").replace("CreateReplace", "Skip")
    assert project.write({"r.yaml": release}).scan().levels("crd/") == [("crd/not-upgraded", "warning")]
    learn(project, chart({"bring": True}, files={"templates/crd.yaml": when(".Values.bring", yaml.safe_dump(crd()))}))
    assert project.scan().levels("crd/") == [("crd/not-installed", "warning")]


def test_the_history_holds_what_each_release_changes(project):
    def release(number, fields, verbs, values, template, about=None, files=None):
        schema = {"type": "object", "properties": {field: {"type": "string"} for field in fields}}
        own = {
            "crds/a.yaml": crd(spec=schema),
            "templates/role.yaml": ROLE % f"{{apiGroups: [''], resources: [pods], verbs: [{verbs}]}}",
        }
        return chart(
            values, workload(template), version=number, folder=f"v{number}", about=about, files=own | (files or {})
        )

    used = RESOURCES + "\nargs: [--a={{ .Values.retired }}, --b={{ .Values.hidden }}, --c={{ .Values.banned }}]"
    old = {"retired": "x", "hidden": "x", "idle": "x", "banned": "x"}
    strict = {"values.schema.json": json.dumps({"properties": {"banned": False}})}
    gateway = {"crds/b.yaml": crd("gateways.gateway.networking.k8s.io", "Gateway")}
    learn(
        project,
        release("1.0.0", ["a"], "get", old, used)
        | release("1.0.1", ["a"], "get", old, used)
        | release(
            "2.0.0",
            ["b"],
            "get, watch",
            {"new": 1},
            "args: [--b={{ .Values.hidden }}]",
            {"kubeVersion": ">=1.99.0"},
            strict | gateway,
        ),
    )
    first, patch, last = history(project).values()
    assert (first["crds"]["backups.example.com"]["storage"], first["grants"]) == ("v1", {"/pods": "get"})
    assert patch == {"from": "a folder"}
    assert last["fields"] == {"backups.example.com": {"added": ["v1.spec.b"], "removed": ["v1.spec.a"]}}
    assert (last["grants"], last["kubeVersion"]) == ({"/pods": "watch"}, ">=1.99.0")
    assert last["retired"] == {"banned": "refused", "retired": "inert"}
    assert last["crds"]["gateways.gateway.networking.k8s.io"]["bundledFrom"] == "gateway-api"


def test_a_profile_adds_election_to_a_learned_chart(project):
    learn(project, IDIOMS["election through switches, lists and maps"].files)
    election = {
        "default": False,
        "switch": {"flag": "--leader-elect"},
        "fatal": True,
        "lease": {"default": "90s"},
        "retry": {"default": "2s"},
    }
    election["renew"] = {"default": "10s", "flag": "--leader-elect-renew-deadline"}
    profile = {
        "title": "Widget",
        "components": {"operator": {"images": ["acme/widget-operator"], "election": election}},
    }
    project.write({".opvitals/profiles/widget.yaml": profile, "v.yaml": "leaderElection: {enabled: true}"})
    (finding,) = project.scan("v.yaml", "--chart", "widget@1.0.0").of("leader-election/renew-deadline-short")
    assert "leaderElection.renewDeadline to 40s" in finding["cure"]


def test_compare_shows_where_knowledge_and_helm_differ(project):
    learn(project, chart({"resources": SMALL}))
    assert project.write(chart({"resources": SMALL})).run("learn", "chart", "--compare")[:2] == (
        0,
        "widget 1.0.0: 1 controller, 0 differences\n",
    )
    run = project.write(chart({"resources": {"requests": {"cpu": "1", "memory": "32Mi"}}})).run(
        "learn", "chart", "--compare"
    )
    assert (run.code, "requests.cpu is 0.01 from the values, 1 rendered" in run.out) == (1, True)


def test_compare_forgives_a_timing_that_is_not_passed_and_needs_a_known_chart(project):
    files = chart({}, workload("args: [--leader-elect]"))
    run = project.write(files).run("learn", "chart", "--compare")
    assert (run.code, "learn it first" in run.err) == (2, True)
    assert project.run("learn", "chart").code == 0
    assert project.run("learn", "chart", "--compare")[:2] == (0, "widget 1.0.0: 1 controller, 0 differences\n")


@pytest.mark.parametrize(("first", "name"), [("log-shipper", "widget"), ("kube-rbac-proxy", "thing")])
def test_the_main_container_need_not_be_the_first(project, first, name):
    sidecar = f"- {{name: {first}, image: example.com/other/{first}:1.0.0}}\n        - name: app"
    template = workload(name=name, image="example.com/acme/widget").replace("- name: manager", sidecar)
    out = learn(project, chart({"resources": {}}, template)).out
    assert f"{name}, container app: a controller" in out
    assert f"{name}, container {first}: not a controller" in out


def test_without_a_preset_the_cure_names_the_block(project):
    learn(project, IDIOMS["presets and custom probes"].files)
    report = project.write({"v.yaml": "resourcesPreset: none"}).scan("v.yaml", "--chart", "widget@1.0.0")
    (finding,) = report.of("resources/requests-missing")
    assert finding["cure"].startswith("Set resources.requests.cpu")


def test_the_summary_names_what_chooses_between_fixed_values(project):
    template = workload(spec="replicas: {{ if .Values.ha }}3{{ else }}1{{ end }}")
    assert "replicas         chosen by ha" in learn(project, chart({"ha": False}, template)).out


def test_a_library_chart_is_refused_as_such(project):
    run = learn(project, chart(about={"type": "library"}))
    assert (run.code, "it is a library chart" in run.err) == (2, True)


def test_a_fingerprint_table_comes_from_the_tags_of_a_checkout(project):
    git = [program("git"), "-C", "upstream", "-c", "user.name=t", "-c", "user.email=t@example.com"]
    for tag, served in (("v1.0.0", "v1beta1"), ("v1.1.0", "v1")):
        project.write({"upstream/crds/a.yaml": crd(versions={served: True})})
        for command in (["init", "-q"], ["add", "."], ["commit", "-qm", tag], ["tag", tag]):
            subprocess.run([*git, *command], check=True)
    shutil.move("upstream", project.folder.parent)
    crds = {"groups": ["example.com"], "upstream": {"paths": ["crds/*.yaml"]}}
    project.write(
        {"own/profiles/backup.yaml": {"title": "Backup", "components": {"a": {"images": ["a/b"]}}, "crds": crds}}
    )
    assert project.run("learn", "../upstream", "--fingerprints", "own/profiles/backup.yaml").code == 0
    rows = json.loads(project.read("own/fingerprints/backup.json"))["crds"]["backups.example.com"]
    assert [(row["first"], row["served"]) for row in rows] == [("1.0.0", ["v1beta1"]), ("1.1.0", ["v1"])]


def package_with(name):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo(name))
    return data.getvalue()


@pytest.mark.parametrize(
    ("files", "argument", "cause"),
    [
        ({}, "repo/widget", "helm pull"),
        ({"a.tgz": "text"}, "a.tgz", "not a chart package"),
        ({"a.tgz": package_with("widget/../../../x")}, "a.tgz", "leads out of the package"),
        ({"chart/values.yaml": "{}"}, "chart", "no Chart.yaml"),
        (chart(name="../x"), "chart", "no valid name"),
        (chart() | {"chart/values.yaml": "a: 1\nb: [\n"}, "chart", "values.yaml:2"),
        (chart(template="{{ if }}"), "chart", "deployment.yaml:1"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(project, files, argument, cause):
    run = project.write(files).run("learn", argument)
    assert (run.code, argument in run.err, cause in run.err) == (2, True, True), run.err
    assert not (project.folder / ".opvitals").exists()


def test_without_helm_it_says_so(project, monkeypatch):
    monkeypatch.setenv("PATH", "")
    run = project.write(chart()).run("learn", "chart")
    assert (run.code, "Helm is not on the PATH" in run.err) == (2, True)


def test_an_edited_file_is_refused_but_a_formatted_one_is_not(project):
    learn(project, chart({"resources": SMALL}))
    path = ".opvitals/charts/widget.json"
    text = json.dumps(json.loads(project.read(path)), indent=4, sort_keys=True)
    assert project.write({path: text}).run("scan").code == 0
    run = project.write({path: text.replace("10m", "90m")}).run("scan")
    project.write({path: text})
    assert (run.code, f"{path}:1: it was edited" in run.err) == (2, True)


def test_fix_cures_each_of_several_controllers(project):
    main = workload("resources: {{ toJson .Values.controller.resources }}")
    other = workload(
        "resources: {{ toJson .Values.audit.resources }}", name="audit-controller", image="example.com/acme/audit"
    )
    learn(project, chart({"controller": {}, "audit": {}}, main, files={"templates/audit.yaml": other}))
    project.write(
        {"r.yaml": helm_release("values: {controller: {a: 1}}", "widget", "1.0.0"), ".opvitals.yaml": MEMORY_SIZES}
    )
    assert len(project.scan().of("resources/requests-missing")) == 2
    assert (project.run("fix").code, project.scan().findings) == (0, [])


def test_a_size_that_the_chart_works_out_is_not_called_fixed(project):
    learn(
        project,
        chart(
            {"megabytes": 16, "cpu": 1},
            workload("resources: {requests: {cpu: {{ .Values.cpu }} }, limits: {memory: {{ .Values.megabytes }}Mi} }"),
        ),
    )
    (finding,) = project.write({"v.yaml": "{}"}).scan("v.yaml", "--chart", "widget@1.0.0").of("resources/memory-limit")
    assert "has no value" not in finding["cure"]
    assert "works it out from megabytes" in project.run("fix", "v.yaml", "--chart", "widget@1.0.0").out


def test_an_emoji_in_a_chart_is_no_obstacle(project):
    assert learn(project, chart({"a": "\U0001f680"}, about={"description": "\U0001f680"})).code == 0
