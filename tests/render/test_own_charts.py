"""A finding lands on the line that causes it, and its cure names a key that the chart reads."""

import json

import pytest
from harness import MEMORY_SIZES, SIZED, crd
from localcharts import AMPLE, SMALL, chart, only, template

PROBE = "livenessProbe:\n  httpGet: {path: /healthz, port: 8081}\n  initialDelaySeconds: 60\n"
HELPER = '{{- define "sizes" }}{{ toYaml .block.sizes }}{{ end }}'
HELPER += '{{- define "own.sizes" }}{{ toYaml .Values.a.amounts }}{{ end }}'
# The container's lines, values.yaml, and the key that the cure must name.
IDIOMS = {
    "an empty block": (
        "resources: {{- toYaml .Values.a.resources | nindent 12 }}",
        "a: {resources: {}}",
        "a.resources",
    ),
    "a key that is absent": (
        "{{- with .Values.sizing }}\nresources: {{- toYaml . | nindent 12 }}\n{{- end }}",
        "resources: {}",
        "sizing",
    ),
    "with": (
        "{{- with .Values.a }}\nresources: {{- toYaml .resources | nindent 12 }}\n{{- end }}",
        "a: {b: c}",
        "a.resources",
    ),
    "a variable and index": (
        '{{- $m := index .Values "the-manager" }}\nresources: {{ toJson $m.resources }}',
        "the-manager: {}",
        "the-manager.resources",
    ),
    "range": (
        "{{- range .Values.parts }}\nresources: {{ toJson .resources }}\n{{- end }}",
        "parts: {main: {a: b}}",
        "parts.main.resources",
    ),
    "a helper with a computed name": (
        'resources: {{- include (printf "%s.sizes" "own") . | nindent 12 }}',
        "a: {b: c}",
        "a.amounts",
    ),
    "merge": (
        "resources:\n{{- range $key, $value := merge (dict) .Values.a.amounts }}\n  {{ $key }}: {{ toJson $value }}\n{{- end }}",
        "a: {amounts: {}}",
        "a.amounts",
    ),
    "a helper": ('resources: {{- include "sizes" (dict "block" .Values.a) | nindent 12 }}', "a: {b: c}", "a.sizes"),
    "the fall-back that is in use": (
        "resources: {{ toJson (.Values.a.resources | default .Values.resources) }}",
        "a: {resources: {}}\nresources: {requests: {memory: 1Gi}}",
        "resources",
    ),
}


@pytest.mark.parametrize(("container", "values", "key"), IDIOMS.values(), ids=IDIOMS)
def test_the_cure_names_the_key_that_acts_and_fix_writes_it(project, container, values, key):
    files = chart(container=container, values=f"{values}\n") | {"chart/templates/_helpers.tpl": HELPER}
    project.write(files | {".opvitals.yaml": f"{MEMORY_SIZES}render: true\n"})
    where, cure = only(project.scan(), "resources/requests-missing")
    assert where.startswith("chart/values.yaml:")
    assert cure.startswith(f"Set {key}.requests.cpu to 100m")
    assert project.run("fix").code == 0
    assert project.scan().findings == []
    assert project.read("chart/templates/deployment.yaml") == files["chart/templates/deployment.yaml"]


def test_each_overlay_is_rendered_over_the_charts_values(project, each_helm):
    project.write(chart(values=f"manager:\n  resources: {AMPLE}\n"))
    project.write(
        {"chart/values-prod.yaml": "team: a\n", "chart/values-dev.yaml": f"manager:\n\n  resources: {SMALL}\n"}
    )
    report = project.scan("--render")
    assert report.problems == ["resources/requests-too-small chart/values-dev.yaml:3"]
    assert report.summary["controllers"] == 2
    assert "input/unseen" not in report.undecided


def test_values_that_are_passed_with_f(project):
    project.write(chart() | {"mine.yaml": f"manager:\n  resources: {SMALL}\n"})
    report = project.scan("--render", "chart", "-f", "mine.yaml")
    assert (report.problems, report.summary["controllers"]) == (["resources/requests-too-small mine.yaml:2"], 1)
    assert project.run("fix", "--render", "chart", "-f", "mine.yaml").code == 0
    assert "cpu: 100m" in project.read("mine.yaml")


def test_equal_values_are_told_apart(project):
    container = f"{SIZED}\n{PROBE}  timeoutSeconds: {{{{ .Values.patience }}}}"
    values = "replicas: 1\ntimeoutSeconds: 1\npatience: 1\n"
    project.write(chart(container=container, values=values, replicas="{{ .Values.replicas }}"))
    assert only(project.scan("--render"), "probes/") == ("chart/values.yaml:3", "Set patience to 5.")


def test_a_default_in_the_template_is_cured_in_the_values(project):
    project.write(chart(container=f"{SIZED}\n{PROBE}  timeoutSeconds: {{{{ .Values.probeTimeout | default 1 }}}}"))
    assert only(project.scan("--render"), "probes/") == ("chart/values.yaml:1", "Set probeTimeout to 5.")


def test_what_is_hard_coded_is_reported_in_the_template_and_never_edited(project, each_helm):
    sidecar = "        - name: proxy\n          image: example.com/proxy:1\n{{- if true }}\n"
    probe = f"{SIZED}\n{PROBE}  timeoutSeconds: 1\n"
    head, _, manager = template(probe).partition("        - name: manager\n")
    text = f"{head}{sidecar}{manager.partition(chr(10))[2]}{{{{- end }}}}\n        - name: manager\n{manager}"
    project.write(chart(values="livenessProbe: {timeoutSeconds: 1}\n") | {"chart/templates/deployment.yaml": text})
    (finding,) = project.scan("--render").findings
    assert (finding["path"], finding["line"]) == ("chart/templates/deployment.yaml", text.count("\n"))
    assert (finding["level"], finding["cure"]) == (
        "warning",
        "Edit the template: set livenessProbe.timeoutSeconds to 5.",
    )
    run = project.run("fix", "--render")
    assert (run.code, project.read("chart/templates/deployment.yaml")) == (1, text)
    assert "fix never edits a chart's templates" in run.out


def test_a_value_that_would_replace_the_whole_probe_is_no_cure(project):
    custom = "{{- if .Values.customLivenessProbe }}\nlivenessProbe: {{ toJson .Values.customLivenessProbe }}\n"
    project.write(
        chart(container=f"{SIZED}\n{custom}{{{{- else }}}}\n{PROBE}{{{{- end }}}}", values="customLivenessProbe: {}")
    )
    where, cure = only(project.scan("--render"), "probes/")
    assert (where, cure.partition(":")[0]) == ("chart/templates/deployment.yaml:17", "Edit the template")


def test_a_comment_in_a_template_accepts_a_finding(project):
    project.write(chart(container=f"{{{{- /* x */}}}}\nresources: {SMALL} # opvitals: ignore[resources] measured"))
    report = project.scan("--render")
    assert (report.findings, report.summary["suppressed"]) == ([], 1)


ARGUMENTS = {
    "values of their own": (
        "args:\n  - --leader-elect\n  - --leader-elect-renew-deadline={{ .Values.renew }}\n"
        "  - --leader-elect-lease-duration={{ .Values.lease }}\n  - --leader-elect-retry-period=5s",
        "lease: 15s\nrenew: 10s\n",
        "Set lease to 60s and renew to 40s.",
    ),
    "a list": (
        "args: {{ toJson .Values.flags }}",
        "flags:\n- --leader-elect-renew-deadline=10s\n- --leader-elect-lease-duration=15s\n"
        "- --leader-elect-retry-period=5s\n- --leader-elect\n",
        "Set --leader-elect-lease-duration=60s and --leader-elect-renew-deadline=40s.",
    ),
}


@pytest.mark.parametrize(("container", "values", "cure"), ARGUMENTS.values(), ids=ARGUMENTS)
def test_election_timings(project, container, values, cure):
    project.write(chart(container=f"{SIZED}\n{container}", values=values))
    assert only(project.scan("--render"), "leader-election/") == ("chart/values.yaml:2", cure)
    project.run("fix", "--render")
    assert project.facts("--render")["election.renew"] == 40


def test_a_flag_is_added_through_the_charts_list_or_its_switch(project):
    arguments = "args:\n  - --v=2\n{{- if .Values.leaderElect }}\n  - --enable-leader-election\n{{- end }}\n"
    arguments += "{{- range .Values.moreArgs }}\n  - {{ . }}\n{{- end }}"
    image = "ghcr.io/fluxcd/helm-controller:v1.3.0"
    project.write(chart(container=f"{SIZED}\n{arguments}", values="leaderElect: false\n", image=image, replicas="2"))
    assert only(project.scan("--render"), "leader-election/")[1] == "In chart/values.yaml, set leaderElect to true."
    project.write({"chart/values.yaml": "leaderElect: true\nmoreArgs: [--leader-election-renew-deadline=3s]\n"})
    assert only(project.scan("--render"), "leader-election/renew-deadline-tiny")[0] == "chart/values.yaml:2"


def test_rendered_objects_are_ordinary_objects(project):
    rbac = """\
        {apiVersion: v1, kind: ServiceAccount, metadata: {name: widget-operator}}
        ---
        apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        metadata:
          name: {{ .Release.Name }}
        rules:
          - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get]}
        ---
        apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: {name: lock}
        roleRef: {kind: Role, name: "{{ .Release.Name }}"}
        subjects: [{kind: ServiceAccount, name: widget-operator}]
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: settings}
        data:
          LEADER_ELECT_RENEW_DEADLINE: {{ .Values.renew }}
        """
    container = f"{SIZED}\nargs: [--leader-elect]\nenvFrom: [{{configMapRef: {{name: settings}}}}]"
    project.write(chart(container=container, values="team: a\nrenew: 2s\n") | {"chart/templates/more.yaml": rbac})
    report = project.scan("--render")
    assert only(report, "leader-election/lock-forbidden")[0] == "chart/templates/more.yaml:8"
    assert only(report, "leader-election/renew-deadline")[0] == "chart/values.yaml:2"


def test_a_template_without_actions_and_a_crds_folder_count_once(project):
    plain = template(f"resources: {SMALL}").replace("{{ .Release.Name }}", "widget-operator")
    project.write(chart() | {"chart/templates/deployment.yaml": plain, "chart/crds/backups.yaml": crd()})
    report = project.scan("--render")
    assert report.summary["controllers"] == 1
    assert report.problems == ["resources/requests-too-small chart/templates/deployment.yaml:13"]
    assert only(report, "crd/not-upgraded")


def test_reports_point_at_real_files_and_hold_no_rendered_text(project):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  a: {{ .Values.password }}\n---\n"
    container = "resources: {requests: {memory: 1Gi}} # {{ .Values.password }} {{ randAlpha 9 }}"
    project.write(
        chart(values="password: hunter22\n") | {"chart/templates/deployment.yaml": secret + template(container)}
    )
    first, second = (project.run("scan", "--render", "--format", "sarif").out for _ in range(2))
    (result,) = json.loads(first)["runs"][0]["results"]
    location = result["locations"][0]["physicalLocation"]
    assert (location["artifactLocation"]["uri"], location["region"]["startLine"]) == (
        "chart/templates/deployment.yaml",
        19,
    )
    assert first == second
    assert "hunter22" not in first + project.run("scan", "--render", "-v").out


def test_every_command_that_scans_renders(project):
    project.write(chart() | {"crash.log": "E0101 leader election lost\n"})
    assert project.facts("--render")["chart"] == "widget-operator"
    assert "manager.resources" in project.run("diagnose", "crash.log", ".", "--render").out
    assert project.run("baseline", "--render").code == 0
    assert project.scan("--render").findings == []


@pytest.mark.parametrize("changed", ["templates/deployment.yaml", "templates/_helpers.tpl", "Chart.yaml"])
def test_the_hook_reports_what_a_changed_template_causes(project, changed):
    project.write(chart() | {"chart/templates/_helpers.tpl": HELPER, ".opvitals.yaml": "version: 1\nrender: true\n"})
    assert project.scan("--context", ".", f"chart/{changed}").problems == [
        "resources/requests-missing chart/values.yaml:2"
    ]


def test_a_template_that_is_named_alone_is_rendered_with_its_chart(project):
    report = project.write(chart()).scan("--render", "chart/templates/deployment.yaml")
    assert report.problems == ["resources/requests-missing chart/values.yaml:2"]


@pytest.mark.parametrize(
    ("address", "values"),
    [(":{{ .Values.healthPort }}", "healthPort: 8082"), ("{{ .Values.probeAddr }}", "probeAddr: :8082")],
)
def test_a_health_server_that_the_probe_misses_is_reported_on_its_value(project, address, values):
    container = f'args: ["--health-probe-bind-address={address}"]\n{PROBE}'
    report = project.write(chart(container=container, values=f"team: shop\n{values}\n")).scan("--render")
    assert only(report, "probes/port-not-served")[0] == "chart/values.yaml:2"
