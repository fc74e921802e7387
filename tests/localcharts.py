"""Charts of our own writing, for the tests of --render."""

import io
import tarfile
from textwrap import dedent

from harness import block

RESOURCES = "resources: {{- toYaml .Values.manager.resources | nindent 12 }}"
SMALL = "{requests: {cpu: 5m, memory: 1Gi}}"
AMPLE = "{requests: {cpu: 1, memory: 1Gi}}"


def template(container=RESOURCES, replicas="1", image="example.com/widget-operator:1.0.0"):
    """The container's own lines start at line 13."""
    return f"""\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{{{ .Release.Name }}}}
spec:
  replicas: {replicas}
  template:
    spec:
      serviceAccountName: widget-operator
      containers:
        - name: manager
          image: {image}
{block(container, 10)}"""


def chart(
    folder="chart", container=RESOURCES, values="manager:\n  resources: {}\n", extra="", name="widget-operator", **more
):
    return {
        f"{folder}/Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n{dedent(extra)}",
        f"{folder}/values.yaml": values,
        f"{folder}/templates/deployment.yaml": template(container, **more),
    }


def umbrella(repository="https://charts.example.com", entry="", values="team: shop\n", name="widget-operator"):
    """The dependency's name is on line 5."""
    listed = f"dependencies:\n  - name: {name}\n    version: 1.0.0\n    repository: {repository}\n{block(entry, 4)}"
    return {"shop/Chart.yaml": f"apiVersion: v2\nname: shop\nversion: 1.0.0\n{listed}", "shop/values.yaml": values}


def package(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def application(path="chart", helm="", name="widgets"):
    """`helm` starts at line 10."""
    return f"""\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {{name: {name}}}
spec:
  destination: {{name: in-cluster, namespace: tools}}
  source:
    repoURL: https://git.example.com/shop.git
    path: {path}
{"    helm:" if helm else ""}
{block(helm, 6)}"""


def helm_release(spec="", path="./chart"):
    """`spec` starts at line 7."""
    return f"""\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {{name: widgets, namespace: tools}}
spec:
  chart:
    spec: {{chart: {path}, sourceRef: {{kind: GitRepository, name: flux-system}}}}
{block(spec, 2)}"""


def only(report, rule):
    (finding,) = report.of(rule)
    return f"{finding['path']}:{finding['line']}", finding["cure"]
