import pytest
from harness import deployment

APPLICATION = """
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: backup}
spec:
  source: {repoURL: https://example.com/a.git, path: backup, plugin: PLUGIN}
"""


@pytest.mark.parametrize(
    ("plugin", "is_judged"),
    [
        ("{name: kustomize-build-with-helm}", True),
        ("{name: kustomize-build-with-helm, env: [{name: OVERLAY, value: prod}]}", False),
        ("{name: kustomize-envsubst}", False),
        ("{}", False),
    ],
)
def test_only_a_plugin_that_plainly_runs_kustomize_leaves_the_files_to_be_judged(project, plugin, is_judged):
    files = {"backup/kustomization.yaml": "resources: [d.yaml]", "backup/d.yaml": deployment("")}
    report = project.write(files | {"app.yaml": APPLICATION.replace("PLUGIN", plugin)}).scan()
    assert (bool(report.of("resources/requests-missing")), "resources/requests-missing" in report.undecided) == (
        is_judged,
        not is_judged,
    )
