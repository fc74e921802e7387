"""Shows which faults opvitals, trivy and kubeconform each report. A peer that is not on PATH is left out.

usage: python benchmarks/faults.py SCHEMAS
SCHEMAS is kubeconform's -schema-location, on disk.
A program sees a fault if it has a complaint that the cure takes away.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from timing import HERE, OPVITALS, PEERS

HEALTHY = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: karpenter, namespace: karpenter}
spec:
  selector: {matchLabels: {app: karpenter}}
  template:
    metadata: {labels: {app: karpenter}}
    spec:
      serviceAccountName: karpenter
      containers:
        - name: controller
          image: public.ecr.aws/karpenter/controller:1.8.0
          resources: {requests: {cpu: "1", memory: 1Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: backup-operator, namespace: backup}
spec:
  selector: {matchLabels: {app: backup}}
  template:
    metadata: {labels: {app: backup}}
    spec:
      serviceAccountName: backup
      containers:
        - name: manager
          image: example.com/backup-operator:1.4.0
          args: [--leader-elect, --leader-elect-lease-duration=60s, --leader-elect-renew-deadline=40s]
          resources: {requests: {cpu: 200m, memory: 256Mi}}
          ports: [{name: health, containerPort: 8081}]
          livenessProbe: {httpGet: {path: /healthz, port: health}, initialDelaySeconds: 60, timeoutSeconds: 5}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: backup, namespace: backup}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: election, namespace: backup}
rules: [{apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: election, namespace: backup}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: election}
subjects: [{kind: ServiceAccount, name: backup, namespace: backup}]
"""
EDITS = {
    "A field of the wrong type": ("containerPort: 8081", "containerPort: [8081]"),
    "No requests": ("{requests: {cpu: 200m, memory: 256Mi}}", "{}"),
    "A request under what upstream documents": ('cpu: "1"', "cpu: 250m"),
    "A liveness probe that allows one second": ("timeoutSeconds: 5", "timeoutSeconds: 1"),
    "A renew deadline above the lease": ("renew-deadline=40s", "renew-deadline=90s"),
    "A role that cannot create the lease": ("get, create, update", "get, update"),
}
EXAMPLES = {
    "A Helm value that the chart ignores": "keda-terraform",
    "CRDs older than their controller": "karpenter-crds",
}


def report(*command: str | Path) -> dict:
    return json.loads(subprocess.run(command, capture_output=True).stdout)


def of_opvitals(folder: Path) -> list[str]:
    findings = report(OPVITALS, "scan", folder, "--format", "json")["findings"]
    return [each["rule"] for each in findings if each["level"] != "note"]


def of_trivy(folder: Path) -> list[str]:
    results = report("trivy", *PEERS["trivy"], "--format", "json", folder).get("Results", [])
    return [each["ID"] for result in results for each in result.get("Misconfigurations", [])]


def of_kubeconform(folder: Path) -> list[str]:
    options = ("-strict", "-ignore-missing-schemas", "-schema-location", sys.argv[1], "-output", "json")
    return [each["status"] for each in report("kubeconform", *options, folder)["resources"]]


def pairs(scratch: Path) -> dict[str, Path]:
    """By the fault, a folder that holds broken/ and fixed/."""
    found = {}
    for number, (fault, (good, bad)) in enumerate(EDITS.items()):
        found[fault] = scratch / str(number)
        for side, text in (("broken", HEALTHY.replace(good, bad)), ("fixed", HEALTHY)):
            (found[fault] / side).mkdir(parents=True)
            (found[fault] / side / "all.yaml").write_text(text)
    return found | {fault: HERE.parent / "examples" / name for fault, name in EXAMPLES.items()}


def verdict(complaints: Callable[[Path], list[str]], pair: Path) -> str:
    broken, fixed = complaints(pair / "broken"), complaints(pair / "fixed")
    return ", ".join(sorted({each for each in broken if broken.count(each) > fixed.count(each)})) or "no"


def main() -> None:
    peers = {"trivy": of_trivy, "kubeconform": of_kubeconform}
    programs = {"opvitals": of_opvitals} | {name: each for name, each in peers.items() if shutil.which(name)}
    print(f"| Fault | {' | '.join(programs)} |\n|{'---|' * (len(programs) + 1)}")
    with tempfile.TemporaryDirectory() as scratch:
        for fault, pair in pairs(Path(scratch)).items():
            print(f"| {fault} | {' | '.join(verdict(each, pair) for each in programs.values())} |", flush=True)


if __name__ == "__main__":
    main()
