"""A large CRD's schemas are built late, which must never change a verdict."""

import pytest
import yaml
from harness import crd

FIELDS = {f"field{number}": {"type": "string", "description": "Says what happens. " * 3} for number in range(150)}
LARGE = yaml.safe_dump(crd(spec={"type": "object", "properties": FIELDS}), sort_keys=False)
RESOURCE = "apiVersion: example.com/v1\nkind: Backup\nspec:\n  field149: a\n  other: b\n"


def test_its_schema_is_there_when_it_is_needed(project):
    assert project.write({"crd.yaml": LARGE, "r.yaml": RESOURCE}).scan().problems == [
        "crd/resource-field-unknown r.yaml:5"
    ]


def test_a_patch_reaches_into_its_schema(project):
    path = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/other"
    patch = {
        "target": {"name": "backups.example.com"},
        "patch": f"- {{op: add, path: {path}, value: {{type: string}}}}",
    }
    project.write(
        {
            "crd.yaml": LARGE,
            "r.yaml": RESOURCE,
            "kustomization.yaml": {"resources": ["crd.yaml", "r.yaml"], "patches": [patch]},
        }
    )
    assert project.scan().problems == []


@pytest.mark.parametrize("fault", ["field70: a: b", "field70: *nothing", "field70: 'open"])
def test_an_error_inside_a_schema_that_nothing_needs_is_still_reported(project, fault):
    assert project.write({"crd.yaml": LARGE.replace("field70:", f"{fault}\n{' ' * 14}x:")}).scan().code == 2


def test_an_error_that_only_building_finds_is_reported_when_it_is_built(project):
    report = project.write({"crd.yaml": LARGE.replace("type: string", "type: {[a]: b}", 1), "r.yaml": RESOURCE}).scan()
    assert report.code == 2
