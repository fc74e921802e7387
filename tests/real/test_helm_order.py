"""Whether Helm can install a chart that holds a CRD and its resource, beside our verdict."""

import json
import os
import subprocess

import pytest
import yaml
from controlplane import TOKEN, control_plane
from harness import crd, program

pytestmark = pytest.mark.xdist_group("control plane")
CHART = "apiVersion: v2\nname: {}\nversion: 1.0.0\n"
BACKUP = "apiVersion: example.com/v1\nkind: Backup\nmetadata:\n  name: {{ .Release.Name }}\n"
HOOK = "  annotations: {{helm.sh/hook: {}}}\n"
GUARDED = '{{- if .Capabilities.APIVersions.Has "example.com/v1" }}\n' + BACKUP + "{{- end }}\n"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("control-plane")
    with control_plane(folder) as server:
        cluster = {
            "server": f"https://127.0.0.1:{server.port}",
            "certificate-authority": str(folder / "certs/apiserver.crt"),
        }
        config = {
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "test", "user": {"token": TOKEN}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        (folder / "kubeconfig").write_text(json.dumps(config))
        yield server, folder / "kubeconfig"


@pytest.mark.parametrize(
    ("crd_folder", "crd_hook", "resource", "is_refused"),
    [
        ("templates", "", BACKUP, True),
        ("charts/inner/templates", "", BACKUP, True),
        ("templates", "pre-install", BACKUP, True),
        ("templates", "", BACKUP + HOOK.format("pre-install"), True),
        ("templates", "", BACKUP + HOOK.format("post-install"), False),
        ("templates", "", GUARDED, False),
        ("crds", "", BACKUP, False),
        ("charts/inner/crds", "", BACKUP, False),
    ],
)
def test_a_first_install(project, running, tmp_path_factory, crd_folder, crd_hook, resource, is_refused):
    server, kubeconfig = running
    server.clear()
    definition = crd()
    definition["metadata"]["annotations"] = {"helm.sh/hook": crd_hook} if crd_hook else {}
    project.write(
        {
            "helmfile.yaml": "releases:\n- {name: backups, chart: ./chart}\n",
            "chart/Chart.yaml": CHART.format("backups"),
            "chart/charts/inner/Chart.yaml": CHART.format("inner"),
            f"chart/{crd_folder}/crd.yaml": yaml.safe_dump(definition),
            "chart/templates/backup.yaml": resource,
        }
    )
    # Nothing of the user's may point Helm at another cluster.
    home = tmp_path_factory.mktemp("home")
    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    command = [program("helm"), "install", home.name, "./chart", "--kubeconfig", kubeconfig, "--wait"]
    run = subprocess.run(command, cwd=project.folder, env=environment, capture_output=True, text=True, timeout=120)
    assert (run.returncode != 0, "no matches for kind" in run.stderr) == (is_refused, is_refused), run.stderr
    findings = project.scan("--render").of("crd/resource-before-crd")
    assert [each["level"] for each in findings] == (["warning"] if is_refused else [])
