"""Charts of our own writing, one for each way in which real charts use their values."""

from textwrap import dedent
from typing import NamedTuple

import yaml
from harness import block

SMALL = {"requests": {"cpu": "10m", "memory": "32Mi"}}
LARGE = {"requests": {"cpu": "2"}, "limits": {"memory": "4Gi"}}
RESOURCES = "resources: {{ toJson .Values.resources }}"


def workload(container=RESOURCES, spec="", name="widget-operator", image="example.com/acme/widget-operator", rest=""):
    return f"""\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
spec:
{block(spec, 2)}  template:
    spec:
      containers:
        - name: manager
          image: "{image}:{{{{ .Values.tag | default .Chart.AppVersion }}}}"
{block(container, 10)}{block(rest, 8)}"""


def chart(values=None, template=None, name="widget", version="1.0.0", folder="chart", about=None, files=None):
    description = {"apiVersion": "v2", "name": name, "version": version, "appVersion": "2.0.0", **(about or {})}
    own = {"Chart.yaml": description, "values.yaml": yaml.safe_dump(values or {})}
    own |= {"templates/deployment.yaml": workload() if template is None else template} | (files or {})
    return {f"{folder}/{path}": content for path, content in own.items()}


class Idiom(NamedTuple):
    files: dict
    tried: list
    """Values files for which no fact may be wrong."""
    unknown: tuple = ()
    """The starts of the facts that may be unknown."""


def when(condition, text):
    return f"{{{{- if {condition} }}}}\n{dedent(text)}\n{{{{- end }}}}\n"


IDIOMS = {
    "blocks and replicas": Idiom(
        chart(
            {"manager": {"resources": SMALL, "livenessProbe": {"tcpSocket": {"port": 80}}}, "count": 1},
            workload(
                """
                {{- with .Values.manager }}
                resources: {{- toYaml .resources | nindent 12 }}
                {{- with .livenessProbe }}
                livenessProbe: {{- toYaml . | nindent 12 }}
                {{- end }}
                {{- end }}
                """,
                "replicas: {{ .Values.count }}",
            ),
        ),
        [
            {"manager": {"resources": LARGE, "livenessProbe": {"timeoutSeconds": 9}}, "count": 3, "tag": "v2.1.0"},
            {"manager": {"resources": {"requests": {"cpu": None}}, "livenessProbe": None}, "count": 0},
        ],
    ),
    "fields with fallbacks, and fixed ones": Idiom(
        chart(
            {"probe": {"enabled": True}, "cpuRequest": "50m"},
            workload("""
                resources: {requests: {cpu: {{ .Values.cpuRequest }}, memory: 64Mi}}
                {{- if .Values.probe.enabled }}
                livenessProbe: {tcpSocket: {port: 80}, periodSeconds: 20, timeoutSeconds: {{ .Values.probe.timeout | default 2 }} }
                {{- end }}
                """),
        ),
        [{"probe": {"timeout": 7, "periodSeconds": 1}, "cpuRequest": "1"}, {"probe": {"enabled": False}}],
    ),
    "the first block that is set": Idiom(
        chart(
            {"global": {"resources": SMALL}, "resources": {}},
            workload("resources: {{ toJson (.Values.resources | default .Values.global.resources) }}"),
        ),
        [{"resources": LARGE}, {"global": {"resources": LARGE}}, {"global": {"resources": None}}],
    ),
    "merged blocks": Idiom(
        chart(
            {"common": {"resources": SMALL}, "resources": {}},
            workload(
                "resources: {{ toJson (mergeOverwrite (dict) (deepCopy (.Values.common.resources | default dict)) (.Values.resources | default dict)) }}"
            ),
        ),
        [{"resources": LARGE}, {"common": {"resources": LARGE}, "resources": {"requests": {"cpu": "3"}}}],
    ),
    "a named template that is given a dict": Idiom(
        chart(
            {"parts": {"main": {}}},
            workload('{{- include "sized" (dict "part" .Values.parts.main "root" $) | nindent 10 }}'),
            files={
                "templates/_helpers.tpl": '{{- define "sized" }}{{ $p := .part }}resources: {{ toJson $p.resources }}{{ end }}'
            },
        ),
        [{"parts": {"main": {"resources": LARGE}}}],
    ),
    "election through switches, lists and maps": Idiom(
        chart(
            {"leaderElection": {"enabled": False, "renewDeadline": ""}, "extraArgs": [], "flags": {}, "replicas": 1},
            workload(
                """
                args:
                  - --verbose
                  {{- if or .Values.leaderElection.enabled (gt (int .Values.replicas) 1) }}
                  - --leader-elect
                  {{- with .Values.leaderElection.renewDeadline }}
                  - --leader-elect-renew-deadline={{ . }}
                  {{- end }}
                  {{- end }}
                  {{- range $key, $value := .Values.flags }}
                  - --{{ $key }}={{ $value }}
                  {{- end }}
                  {{- range .Values.extraArgs }}
                  - {{ . }}
                  {{- end }}
                """,
                "replicas: {{ .Values.replicas }}",
            ),
        ),
        [
            {"leaderElection": {"enabled": True, "renewDeadline": "33s"}},
            {"replicas": 2, "flags": {"leader-elect-renew-deadline": "44s"}},
            {"replicas": 2, "extraArgs": ["--leader-elect=false"]},
        ],
        ("election.",),
    ),
    "flags from a map of camel-case keys": Idiom(
        chart(
            {"args": {"leaderElect": True}},
            workload(
                "args:\n{{- range $key, $value := .Values.args }}\n- --{{ kebabcase $key }}={{ $value }}\n{{- end }}"
            ),
        ),
        [{"args": {"verbose": True}}, {"args": {"leaderElect": False}}, {"args": {"leaderElectRenewDeadline": "30s"}}],
    ),
    "joint conditions": Idiom(
        chart(
            {"ha": {"enabled": False, "replicas": 3}, "dev": False, "audit": {"a": False, "b": False}},
            workload(
                spec="replicas: {{ if and .Values.ha.enabled (not .Values.dev) }}{{ .Values.ha.replicas }}{{ else }}1{{ end }}"
            ),
            files={
                "templates/audit.yaml": when(
                    "and .Values.audit.a .Values.audit.b",
                    workload(name="audit-controller", image="example.com/acme/audit"),
                )
            },
        ),
        [
            {"ha": {"enabled": True}},
            {"ha": {"enabled": True}, "dev": True},
            {"audit": {"a": True}},
            {"audit": {"a": True, "b": True}},
        ],
    ),
    "a comparison through a variable": Idiom(
        chart(
            {"provider": {"name": "aws"}},
            '{{- $provider := include "provider" . }}\n'
            + workload(
                rest=when(
                    'eq $provider "webhook"',
                    "- name: dns-controller\n  image: example.com/acme/dns:1.0.0\n  resources: {{ toJson .Values.provider.resources }}",
                )
            ),
            files={"templates/_helpers.tpl": '{{- define "provider" }}{{ .Values.provider.name }}{{ end }}'},
        ),
        [{"provider": {"name": "webhook", "resources": SMALL}}, {"provider": {"name": "other"}}],
    ),
    "presets and custom probes": Idiom(
        chart(
            {
                "resources": {},
                "resourcesPreset": "nano",
                "customLivenessProbe": {},
                "livenessProbe": {"enabled": True, "timeoutSeconds": 5},
            },
            workload("""
                {{- if .Values.resources }}
                resources: {{ toJson .Values.resources }}
                {{- else if ne .Values.resourcesPreset "none" }}
                {{- $presets := dict "nano" (dict "requests" (dict "cpu" "100m")) "large" (dict "requests" (dict "cpu" "1")) }}
                resources: {{ index $presets .Values.resourcesPreset | required "no such preset" | toJson }}
                {{- end }}
                {{- if .Values.customLivenessProbe }}
                livenessProbe: {{ toJson .Values.customLivenessProbe }}
                {{- else if .Values.livenessProbe.enabled }}
                livenessProbe: {{ toJson (omit .Values.livenessProbe "enabled") }}
                {{- end }}
                """),
        ),
        [
            {"resourcesPreset": "large"},
            {"resourcesPreset": "none"},
            {"customLivenessProbe": {"periodSeconds": 3}},
            {"livenessProbe": {"enabled": False}},
        ],
    ),
    "rewritten values": Idiom(
        chart(
            {"_defaults": {"resources": SMALL, "profile": ""}},
            files={
                "templates/zzz.yaml": """
                    {{- $all := deepCopy .Values._defaults }}
                    {{- if eq (toString .Values.profile) "big" }}{{ $_ := set $all "resources" (dict "requests" (dict "cpu" "9")) }}{{ end }}
                    {{- $_ := set $ "Values" (mergeOverwrite $all (omit .Values "_defaults")) }}
                    """,
                "templates/zzy.yaml": "{{- $_ := mustMergeOverwrite $.Values (.Values.pilot | default dict) }}",
            },
        ),
        [{"resources": LARGE}, {"pilot": {"resources": LARGE}}, {"profile": "big"}],
        ("",),
    ),
    "tpl": Idiom(
        chart({"resources": SMALL, "size": "3"}, workload("resources: {{ tpl (toJson .Values.resources) . }}")),
        [{"resources": LARGE}, {"resources": {"requests": {"cpu": "{{ .Values.size }}"}}}],
        ("requests.cpu",),
    ),
    "a subchart under an alias, and a library": Idiom(
        chart(
            {"edge": {"enabled": False, "resources": SMALL}},
            workload('{{- include "lib.resources" .Values | nindent 10 }}'),
            about={
                "dependencies": [
                    {"name": "gate", "alias": "edge", "version": "1.0.0", "condition": "edge.enabled"},
                    {"name": "lib", "version": "1.0.0"},
                ]
            },
        )
        | chart(
            {"resources": {"limits": {"cpu": "1"}}},
            workload(
                spec="replicas: {{ .Values.global.replicas | default 1 }}",
                name="gate-controller",
                image="example.com/acme/gate",
            ),
            name="gate",
            folder="chart/charts/gate",
            about={"appVersion": "7.0.0"},
        )
        | {
            "chart/charts/lib/Chart.yaml": {"apiVersion": "v2", "name": "lib", "version": "1.0.0", "type": "library"},
            "chart/charts/lib/templates/_lib.tpl": '{{- define "lib.resources" }}resources: {{ toJson .resources }}{{ end }}',
        },
        [
            {"resources": LARGE},
            {"edge": {"enabled": True}, "global": {"replicas": 4}},
            {"edge": {"enabled": True, "resources": LARGE, "tag": "7.1.0"}},
        ],
    ),
    "a required value, and a refused combination": Idiom(
        chart(
            {"clusterName": "", "replicas": 1, "leaderElect": False},
            when(
                "and (gt (int .Values.replicas) 1) (not .Values.leaderElect)",
                '{{- fail "several replicas need leaderElect" }}',
            )
            + workload(
                RESOURCES
                + '\nargs: [--cluster={{ required "set clusterName" .Values.clusterName }}, --leader-elect={{ .Values.leaderElect }}]',
                "replicas: {{ .Values.replicas }}",
            ),
        ),
        [{"clusterName": "a", "resources": LARGE}, {"clusterName": "a", "replicas": 3, "leaderElect": True}],
        ("election.lease", "election.renew", "election.retry", "election.outage", "election.failover"),
    ),
    "arithmetic": Idiom(
        chart(
            {"shards": 2, "seconds": 4},
            workload(
                "livenessProbe: {timeoutSeconds: {{ mul .Values.seconds 2 }} }", "replicas: {{ add1 .Values.shards }}"
            ),
        ),
        [{"shards": 5, "seconds": 9}, {"shards": 1}],
        ("replicas", "liveness.", "startup.allowance"),
    ),
    "blocks under odd keys": Idiom(
        chart(
            {"sizing": {}, "health": {}},
            workload(
                "resources: {{ toJson .Values.sizing }}\n"
                + when(".Values.health", "livenessProbe: {{ toJson .Values.health }}")
            ),
        ),
        [{"sizing": LARGE}, {"health": {"tcpSocket": {"port": 80}, "timeoutSeconds": 4}}],
    ),
    "requests and limits apart": Idiom(
        chart(
            {"manager": {"requests": {"cpu": "10m"}}, "most": {"cpu": "1"}},
            workload(
                "resources: {requests: {{ toJson .Values.manager.requests }}, limits: {{ toJson .Values.most }} }"
            ),
        ),
        [{"manager": {"requests": {"memory": "1Gi"}}}, {"most": {"cpu": None, "memory": "2Gi"}}],
    ),
    "sizes under odd keys, one with its unit in the template": Idiom(
        chart(
            {"cores": "100m", "ram": 128},
            workload("resources: {requests: {cpu: {{ .Values.cores }} }, limits: {memory: {{ .Values.ram }}Mi} }"),
        ),
        [{"cores": "2"}, {"cores": "3", "ram": 512}],
        ("limits.memory", "requests.memory"),
    ),
    "a map that is spliced into the container": Idiom(
        chart(
            {"checks": {"livenessProbe": {"periodSeconds": 5}}}, workload("{{- toYaml .Values.checks | nindent 10 }}")
        ),
        [{"checks": {"livenessProbe": {"timeoutSeconds": 5}, "startupProbe": {"failureThreshold": 30}}}],
    ),
    "a loop over probes": Idiom(
        chart(
            {"probes": {"liveness": {"timeoutSeconds": 2}}},
            workload("{{- range $kind, $probe := .Values.probes }}\n{{ $kind }}Probe: {{ toJson $probe }}\n{{- end }}"),
        ),
        [{"probes": {"liveness": {"timeoutSeconds": 5}, "startup": {"failureThreshold": 30}}}],
        ("startup.", "readiness."),
    ),
    "a probe that is off by default": Idiom(
        chart(
            {"startupProbe": {"enabled": False, "failureThreshold": 9}},
            workload(
                when(".Values.startupProbe.enabled", 'startupProbe: {{ omit .Values.startupProbe "enabled" | toJson }}')
            ),
        ),
        [{"startupProbe": {"enabled": True}}, {"startupProbe": {"enabled": True, "failureThreshold": 30}}],
    ),
    "dig": Idiom(
        chart(
            {},
            workload(
                'resources: {{ dig "a" "resources" (dict) .Values.AsMap | toJson }}',
                'replicas: {{ dig "a" "replicas" 2 .Values.AsMap }}',
            ),
        ),
        [{"a": {"resources": LARGE, "replicas": 3}}, {"a": {"replicas": 0}}],
    ),
    "hasKey": Idiom(
        chart(
            {"a": {}},
            workload(
                'resources: {{ if hasKey .Values.a "resources" }}{{ toJson .Values.a.resources }}{{ else }}{requests: {cpu: 5m} }{{ end }}'
            ),
        ),
        [{"a": {"resources": LARGE}}, {"a": {"resources": {}}}],
    ),
    "a name and an image that may be emptied": Idiom(
        chart(
            {"enabled": True, "part": "operator", "registry": "example.com", "resources": SMALL},
            when(
                ".Values.enabled",
                workload(
                    name="widget{{ if .Values.part }}-{{ .Values.part }}{{ end }}",
                    image="{{ if .Values.registry }}{{ .Values.registry }}/{{ end }}acme/widget-operator",
                ),
            ),
        ),
        [{"enabled": False}, {"resources": LARGE}],
    ),
    "a loop over components": Idiom(
        chart(
            {"components": {"alpha": {"enabled": True, "resources": SMALL}, "beta": {"enabled": False}}},
            "{{- range $name, $part := .Values.components }}{{ if $part.enabled }}\n---\n"
            + workload(
                "resources: {{ toJson $part.resources }}",
                name="{{ $name }}-controller",
                image="example.com/acme/{{ $name }}",
            ).replace(".Values.tag | default .Chart", "$.Chart")
            + "{{- end }}{{ end }}",
        ),
        [
            {"components": {"beta": {"enabled": True, "resources": LARGE}}},
            {"components": {"alpha": {"enabled": False}}},
        ],
    ),
}
