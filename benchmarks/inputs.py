"""Generated inputs for the benchmark. `scale` is 1 for the full size."""

import json
import os
from pathlib import Path

import yaml

Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
PROFILED = (
    "public.ecr.aws/karpenter/controller:1.8.0",
    "quay.io/ansible/awx-operator:2.19.1",
    "quay.io/jetstack/cert-manager-controller:v1.18.2",
    "ghcr.io/kedacore/keda:2.17.2",
)
# Every third CRD has a name whose release can only be told by fingerprinting its schema, about as in real charts.
FINGERPRINTED = [
    *(f"{plural}.karpenter.sh" for plural in ("nodepools", "nodeclaims", "nodeoverlays")),
    *(f"{plural}.awx.ansible.com" for plural in ("awxs", "awxbackups", "awxrestores", "awxmeshingresses")),
    *(f"{plural}.postgresql.cnpg.io" for plural in ("clusters", "backups", "poolers", "databases", "publications")),
]


def deployment(number: int, is_controller: bool) -> str:
    """About 1.6 kB. Every other controller is a profiled one, and each has findings."""
    name = f"team-{number}-{'operator' if is_controller else 'shop'}"
    is_profiled = is_controller and number % 20 == 0
    image = PROFILED[number // 20 % len(PROFILED)] if is_profiled else f"registry.example.com/{name}:1.{number}.0"
    variables = "".join(f"            - name: SETTING_{n}\n              value: value-{number}-{n}\n" for n in range(5))
    return f"""---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
  namespace: team-{number}
  labels:
    app.kubernetes.io/name: {name}
    app.kubernetes.io/part-of: platform
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: {name}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: {name}
    spec:
      serviceAccountName: {name}
      securityContext:
        runAsNonRoot: true
      containers:
        - name: main
          image: {image}
          args:
            - {"--leader-elect" if is_controller else "--serve"}
            - --port=8080
          env:
{variables}          ports:
            - name: http
              containerPort: 8080
          resources:
            requests:
              cpu: 50m
              memory: 128Mi
            limits:
              memory: 512Mi
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            initialDelaySeconds: 15
            periodSeconds: 20
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            timeoutSeconds: 5
"""


def _schema(depth: int) -> dict[str, object]:
    about = "Says what the controller does with this field, and when it takes effect.\nIt is optional.\n"
    if not depth:
        return {"description": about * 2, "type": "string", "maxLength": 253}
    properties = {f"field{n}": _schema(depth - 1) for n in range(5)}
    return {"description": about, "type": "object", "required": ["field0"], "properties": properties}


def _crd_body() -> str:
    class Plain(Dumper):  # type: ignore[misc, valid-type]
        pass

    Plain.add_representer(str, lambda d, s: d.represent_scalar("tag:yaml.org,2002:str", s, "|" if "\n" in s else None))
    versions = [{"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": _schema(4)}}]
    return "".join(f"  {line}\n" for line in yaml.dump({"versions": versions}, Dumper=Plain).splitlines())


def one_deployment(folder: Path, scale: float) -> str:
    (folder / "deployment.yaml").write_text(deployment(20, True))
    return "deployment.yaml"


def rendered_charts(folder: Path, scale: float) -> str:
    body, parts = _crd_body(), []
    for number in range(round(10e6 * scale / len(body))):
        name = f"things{number}.example.com" if number % 3 else FINGERPRINTED[number // 3]
        plural, _, group = name.partition(".")
        source = f"---\n# Source: chart-{number % 8}/templates/all.yaml\n"
        parts.append(
            f"{source}apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
            f"metadata:\n  name: {plural}.{group}\nspec:\n  group: {group}\n  names: {{kind: Thing{number}}}\n{body}"
        )
        parts.append(deployment(number * 10, True).replace("---\n", source))
    (folder / "rendered.yaml").write_text("".join(parts))
    return "rendered.yaml"


def deployments(folder: Path, scale: float) -> str:
    (folder / "all.yaml").write_text("".join(deployment(n, n % 10 == 0) for n in range(round(10_000 * scale))))
    return "all.yaml"


def _release(name: str, chart: str, version: str) -> str:
    return f"""apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: {name}
spec:
  chart:
    spec:
      chart: {chart}
      version: {version}
      sourceRef: {{kind: HelmRepository, name: charts}}
  values:
    replicas: 2
"""


def repository(folder: Path, scale: float) -> str:
    """A Flux repository of five files to an app. The changed file's CRDs are pinned in another folder."""
    flux = (
        "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {{name: {0}}}\n"
        "spec:\n  path: ./{0}\n  sourceRef: {{kind: GitRepository, name: flux-system}}\n"
    )
    files = {
        ".gitignore": "*.tmp\n*.key\n.venv/\n/build/\n*.decrypted.yaml\nkubeconfig\n",
        "clusters/prod/apps.yaml": flux.format("apps"),
        "clusters/prod/crds.yaml": flux.format("crds"),
        "crds/nodes.yaml": _release("karpenter-crd", "karpenter-crd", "1.0.8"),
    }
    teams: dict[str, list[str]] = {}
    for number in range(round(1000 * scale)):
        team, name = f"team-{number // 25}", f"app-{number}"
        teams.setdefault(team, []).append(name)
        app = {
            "kustomization.yaml": "resources: [deployment.yaml, helmrelease.yaml, service.yaml, config.yaml]\n",
            "deployment.yaml": deployment(number * 10 + 10 * (number % 2 == 0), number % 10 == 0),
            "helmrelease.yaml": _release(name, *(("redis", "20.1.0") if number else ("karpenter", "1.1.0"))),
            "service.yaml": f"apiVersion: v1\nkind: Service\nmetadata:\n  name: {name}\nspec:\n  type: NodePort\n",
            "config.yaml": f"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\ndata:\n  mode: production\n",
        }
        files |= {f"apps/{team}/{name}/{file}": text for file, text in app.items()}
    for parent, names in {"apps": list(teams), **{f"apps/{team}": names for team, names in teams.items()}}.items():
        files[f"{parent}/kustomization.yaml"] = "resources:\n" + "".join(f"  - {name}\n" for name in names)
    for name, text in files.items():
        os.makedirs((folder / name).parent, exist_ok=True)
        (folder / name).write_text(text)
    return "apps/team-0/app-0/helmrelease.yaml"


def _pod(number: int) -> dict:
    """One of ten replicas, with what the API server and the kubelet add. A tenth are controllers."""
    workload = yaml.load(deployment(number // 10, number // 10 % 10 == 0), yaml.CSafeLoader)
    metadata, spec = workload["metadata"], workload["spec"]["template"]["spec"]
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": f"{metadata['name']}-6f7d9c8b5", "controller": True}
    metadata |= {"name": f"{owner['name']}-x{number:04}", "ownerReferences": [owner], "uid": f"{number:036}"}
    metadata["annotations"] = {f"example.com/checksum-{each}": f"{number:064}" for each in range(4)}
    sources = [{"configMap": {"name": f"files-{each}", "items": [{"key": "a", "path": "a"}]}} for each in range(3)]
    spec["volumes"] = [{"name": f"volume-{each}", "projected": {"sources": sources}} for each in range(2)]
    spec["tolerations"] = [{"effect": "NoExecute", "key": key, "operator": "Exists"} for key in ("a", "b")]
    container, moment = spec["containers"][0], "2026-01-01T00:00:00Z"
    container["volumeMounts"] = [{"name": f"volume-{each}", "mountPath": f"/mnt/{each}"} for each in range(2)]
    ended = {"containerID": f"containerd://{number:064}", "exitCode": 137, "finishedAt": moment, "reason": "OOMKilled"}
    state = {"name": "main", "image": container["image"], "imageID": f"sha256:{number:064}", "restartCount": 3}
    state |= {"lastState": {"terminated": ended}, "state": {"running": {"startedAt": moment}}, "ready": True}
    conditions = [{"type": f"Type{each}", "status": "True", "lastTransitionTime": moment} for each in range(5)]
    status = {"conditions": conditions, "containerStatuses": [state], "phase": "Running", "podIP": "192.0.2.1"}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec, "status": status}


def _export(folder: Path, scale: float, write) -> str:
    """With the Deployments of those pods."""
    count = int(10_000 * scale)
    (folder / "deployments.yaml").write_text("".join(deployment(n, n % 10 == 0) for n in range(count // 10)))
    pods = {"apiVersion": "v1", "items": [_pod(number) for number in range(count)], "kind": "List"}
    (folder / "export").write_text(write(pods))
    return "export"


def pods_as_json(folder: Path, scale: float) -> str:
    return _export(folder, scale, lambda pods: json.dumps(pods, indent=4))


def pods_as_yaml(folder: Path, scale: float) -> str:
    return _export(folder, scale, lambda pods: yaml.dump(json.loads(json.dumps(pods)), Dumper=Dumper))
