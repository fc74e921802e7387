"""Each incident in ../shared that was a lack of memory, with an export of our own writing that shows the kill."""

import pytest
from exports import KILLS, listed

from opvitals.kube.units import parse_quantity

# The line that the finding is on. For a chart's default, it is the block that the limit goes into.
LINES = {
    "cases/crossplane-rbac-manager-memory": "memory: 512Mi",
    "cases/flux-operator-memory": "memory: 256Mi",
    "cases/infra-operator-scaffold-memory": "memory: 128Mi",
    "wider/flux-source-controller-memory": "memory: 1Gi",
    "wider/kyverno-admission-default-memory": "admissionController:",
    "wider/openshift-gitops-controller-memory": "spec:",
}


@pytest.mark.parametrize("case", LINES)
def test_the_kill_is_a_warning_on_the_limit_and_fix_raises_it(project, shared, case):
    broken, running = shared / "incidents" / case / "broken", KILLS[case.partition("/")[2]]
    project.write({str(path.relative_to(broken)): path.read_bytes() for path in broken.rglob("*") if path.is_file()})
    (finding,) = project.write({"export": listed(running)}).scan("--observed", "export").of("resources/oom-killed")
    line = project.read(finding["path"]).splitlines()[finding["line"] - 1]
    assert (finding["level"], finding["basis"], line.strip()) == ("warning", "observed", LINES[case])
    project.run("fix", "--observed", "export")
    controllers = project.inventory("--observed", "export")["controllers"]
    (facts,) = [each["facts"] for each in controllers if each["facts"].get("observed.oom")]
    killed_at = parse_quantity(running["spec"]["containers"][0]["resources"]["limits"]["memory"])
    assert facts["limits.memory"] == 2 * killed_at
