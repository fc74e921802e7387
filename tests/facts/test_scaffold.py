"""When a controller without a profile is said to be built on controller-runtime."""

import pytest
from harness import deployment

SCAFFOLDED = "config/manager/manager.yaml"


@pytest.mark.parametrize(
    ("path", "name", "container", "arguments", "is_told"),
    [
        ("a.yaml", "controller-manager", "manager", "[--leader-elect, '--v=${LEVEL}']", True),
        ("a.yaml", "controller-manager", "manager", "[--leader-elect, --v, '${LEVEL}']", True),
        ("a.yaml", "controller-manager", "manager", "[--leader-elect, --v=2, '${MORE}']", False),
        (SCAFFOLDED, "controller-manager", "backups", "[--leader-elect]", True),
        (SCAFFOLDED, "cloud-controller-manager", "backups", "[--leader-elect]", False),
        ("a.yaml", "controller-manager", "backups", "[--leader-elect]", False),
    ],
)
def test_the_note_names_the_library_only_where_the_files_show_it(project, path, name, container, arguments, is_told):
    text = deployment(f"args: {arguments}", name=name).replace("name: manager", f"name: {container}")
    notes = project.write({path: text}).scan().of("leader-election/timings-fixed")
    assert any("controller-runtime" in each["message"] for each in notes) == is_told
