"""Drives the command line, and builds the inputs that many tests share."""

import gc
import io
import json
import shutil
import sys
from pathlib import Path
from textwrap import dedent, indent
from typing import NamedTuple

import pytest
import yaml

from opvitals.cli.main import main
from opvitals.kube.manifest import manifests_in
from opvitals.syntax.file import load

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "opvitals"]
AWX = "quay.io/ansible/awx-operator:2.19.1"
SIZED = "resources: {requests: {cpu: 1, memory: 1Gi}}"
# Without these, `fix` knows no memory size to write.
MEMORY_SIZES = """\
version: 1
rules:
  resources/requests-*: {params: {memory: 64Mi}}
  resources/memory-limit-too-small: {params: {recommended: 256Mi}}
"""


def program(name):
    return shutil.which(name) or pytest.skip(f"needs the program {name}")


def shared_cases(pattern):
    """For parametrize. Without ../shared, one case that the `shared` fixture skips."""
    return sorted(path.relative_to(SHARED).as_posix() for path in SHARED.glob(pattern)) or ["absent"]


class Run(NamedTuple):
    code: int
    out: str
    err: str


class Report:
    def __init__(self, run):
        self.code = run.code
        self.data = json.loads(run.out)
        self.findings = self.data["findings"]
        self.summary = self.data["summary"]
        self.remarks = " ".join(self.data["remarks"])
        self.undecided = {each["rule"] for each in self.data["undecided"]}

    @property
    def problems(self):
        """Every error and warning, as `rule path:line`."""
        return sorted(f"{f['rule']} {f['path']}:{f['line']}" for f in self.findings if f["level"] != "note")

    @property
    def states(self):
        """The coverage, as `name state`."""
        return sorted(f"{each['name']} {each['state']}" for each in self.data["coverage"])

    def of(self, prefix):
        return [finding for finding in self.findings if finding["rule"].startswith(prefix)]

    def levels(self, prefix):
        return [(finding["rule"], finding["level"]) for finding in self.of(prefix)]


class Project:
    def __init__(self, folder, monkeypatch, capsys):
        self.folder = folder
        self._monkeypatch = monkeypatch
        self._capsys = capsys

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, str | bytes) else yaml.safe_dump(content, sort_keys=False)
            path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        return self

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def run(self, *arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        finally:
            gc.enable()
        return Run(code, *self._capsys.readouterr())

    def scan(self, *arguments, stdin=""):
        return Report(self.run("scan", "--format", "json", *arguments, stdin=stdin))

    def inventory(self, *arguments, stdin=""):
        run = self.run("inventory", "--format", "json", *arguments, stdin=stdin)
        assert run.code == 0, run.err
        return json.loads(run.out)

    def facts(self, *arguments):
        """Of the only controller; unknown ones read "unknown"."""
        (controller,) = self.inventory(*arguments)["controllers"]
        return controller["facts"] | dict.fromkeys(controller["unknown"], "unknown")


def block(text, depth):
    return indent(dedent(text).strip("\n") + "\n", " " * depth) if text else ""


def deployment(container=SIZED, image="example.com/backup-operator:1.4.0", name="backup-operator", replicas=1):
    """The container's own lines start at line 13."""
    return f"""\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
spec:
  replicas: {replicas}
  template:
    spec:
      serviceAccountName: {name}
      containers:
        - name: manager
          image: {image}
{block(container, 10)}"""


def karpenter(version):
    return deployment(image=f"public.ecr.aws/karpenter/controller:{version}", name="karpenter")


def karpenter_values(cpu):
    """The CPU request is on line 4."""
    return f"controller:\n  resources:\n    requests:\n      cpu: {cpu}\n      memory: 1Gi\n"


def helm_release(spec="", chart="karpenter", version="1.8.0"):
    """The version is on line 7, and `spec` starts at line 9."""
    return f"""\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {{name: {chart}}}
spec:
  chart:
    spec:
      version: "{version}"
      chart: {chart}
{block(spec, 2)}  upgrade: {{crds: CreateReplace}}
"""


def application(helm="", chart="karpenter", version="1.8.0", cluster="shop"):
    """The version is on line 9, and `helm` starts at line 11."""
    return f"""\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {{name: {chart}}}
spec:
  destination: {{name: {cluster}}}
  source:
    repoURL: public.ecr.aws/karpenter
    chart: {chart}
    targetRevision: {version}
    helm:
{block(helm, 6)}"""


def flux_kustomization(name, path, spec=""):
    """`spec` starts at line 7."""
    return f"""\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {{name: {name}}}
spec:
  path: {path}
  sourceRef: {{kind: GitRepository, name: flux-system}}
{block(spec, 2)}"""


def crd(name="backups.example.com", kind="Backup", versions=None, spec=None, stored=None, labels=None):
    """`versions` says whether each is served, and `spec` is the schema of the resource's spec."""
    plural, _, group = name.partition(".")
    spec = spec or {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    listed = [
        {
            "name": version,
            "served": served,
            "storage": not index,
            "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": json.loads(json.dumps(spec))}}},
        }
        for index, (version, served) in enumerate((versions or {"v1": True}).items())
    ]
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": name, **({"labels": labels} if labels else {})},
        "spec": {"group": group, "scope": "Cluster", "names": {"kind": kind, "plural": plural}, "versions": listed},
        **({"status": {"storedVersions": stored}} if stored else {}),
    }


def objects_in(path):
    """Upstream's files hold scalars that PyYAML's loaders refuse, so they are read with our own reader."""
    documents = load(str(path), path.read_bytes()).documents
    for document in documents:
        document.complete()
    return [manifest.node.raw for manifest in manifests_in(documents)]
