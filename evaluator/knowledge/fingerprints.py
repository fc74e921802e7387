"""Tells which releases a CRD is from, by a hash that is equal for upstream's file, a render and an export."""

import json
import os
from typing import Any

from ..errors import Unreadable, UserError
from ..files.paths import shown
from ..files.tree import MISSING, Disk
from ..namedtuples import NamedTuple
from .releases import Crds, Shipped
from .versioned import Spec
from .versions import Version, version

# What the API server keeps. It drops unknown keywords, and the first group when empty or false.
_KEPT_IF_SET = {
    *("type", "format", "pattern", "required", "enum", "nullable", "uniqueItems"),
    *("exclusiveMinimum", "exclusiveMaximum"),
    *("x-kubernetes-embedded-resource", "x-kubernetes-int-or-string", "x-kubernetes-preserve-unknown-fields"),
    *("x-kubernetes-list-map-keys", "x-kubernetes-list-type", "x-kubernetes-map-type"),
}
_BOUNDS = {
    *("minimum", "maximum", "multipleOf", "minLength", "maxLength"),
    *("minItems", "maxItems", "minProperties", "maxProperties"),
}
_SCHEMAS = {"items", "additionalProperties", "not"}
_SCHEMA_LISTS = {"allOf", "anyOf", "oneOf"}


def fingerprint(schemas: dict[str, Any]) -> str:
    """Of a CRD's schema for each API version. Descriptions and messages do not count; CEL rules do."""
    from hashlib import sha256

    canonical = {name: _canonical(schema) for name, schema in schemas.items()}
    return sha256(json.dumps(canonical, sort_keys=True).encode()).hexdigest()[:12]


def _canonical(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    kept: dict[str, Any] = {}
    for key, value in schema.items():
        if key == "properties" and isinstance(value, dict) and value:
            kept[key] = {name: _canonical(child) for name, child in value.items()}
        elif (key in _KEPT_IF_SET and value) or (key == "default" and value is not None):
            kept[key] = value
        elif key in _BOUNDS and isinstance(value, int | float):
            kept[key] = float(value)
        elif key in _SCHEMAS and value is not None:
            kept[key] = _canonical(value)
        elif key in _SCHEMA_LISTS and isinstance(value, list) and value:
            kept[key] = [_canonical(child) for child in value]
        elif key == "x-kubernetes-validations" and isinstance(value, list) and value:
            kept[key] = [" ".join(str(rule.get("rule")).split()) for rule in value if isinstance(rule, dict)]
    return kept


def api_versions(spec: Any) -> dict[str, tuple[bool, Any]]:
    """Whether a CRD serves each API version, and its schema. Reads the v1 and the v1beta1 form."""
    if not isinstance(spec, dict):
        return {}
    listed = spec.get("versions") or [{"name": spec.get("version"), "served": True}]
    found = {}
    for entry in listed if isinstance(listed, list) else []:
        if isinstance(entry, dict) and isinstance(entry.get("name"), str):
            holder = entry.get("schema") or spec.get("validation")
            schema = holder.get("openAPIV3Schema") if isinstance(holder, dict) else None
            found[entry["name"]] = (entry.get("served") is True, schema)
    return found


class Shape(NamedTuple):
    """One CRD as a run of releases ships it."""

    first: Version
    last: Version
    crd: Shipped
    fields: Spec | None = None
    """Those that its first release adds and removes."""


class Table(NamedTuple):
    releases: list[Version]
    crds: dict[str, list[Shape]]

    def shipped(self, release: Version) -> Crds:
        """The CRDs of a release; none if the table does not cover it."""
        if release not in self.releases:
            # An untagged or later patch release has the CRDs of the patch before it.
            earlier = [known for known in self.releases if known.series == release.series and known < release]
            release = max(earlier, default=release)
        return {name: s.crd for name, shapes in self.crds.items() for s in shapes if s.first <= release <= s.last}

    def field_changes(self, crd: str) -> list[tuple[Version, Spec]]:
        return [(shape.first, shape.fields) for shape in self.crds.get(crd, []) if shape.fields]

    def releases_with(self, name: str, digest: str) -> list[Version]:
        shapes = [shape for shape in self.crds.get(name, []) if shape.crd.hash == digest]
        return [release for release in self.releases if any(s.first <= release <= s.last for s in shapes)]


def table_path(profile: str, channel: str = "") -> str:
    folder, name = os.path.split(profile)
    parts = filter(None, (os.path.splitext(name)[0], channel, "json"))
    return os.path.join(os.path.dirname(folder), "fingerprints", ".".join(parts))


def load_table(path: str) -> Table:
    disk = Disk()
    if disk.kind(path) == MISSING:
        return Table([], {})
    try:
        data = json.loads(disk.read(path))
        crds = {name: [_shape(row) for row in rows] for name, rows in data["crds"].items()}
        return Table([version(release) for release in data["releases"]], crds)
    except (Unreadable, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(f"{shown(path)}: not a fingerprint table ({error}); generate it again") from None


def _shape(row: dict[str, Any]) -> Shape:
    served, unserved = tuple(row["served"]), tuple(row.get("unserved", ()))
    crd = Shipped(row["kind"], served, unserved, row["hash"], size=row.get("bytes", 0))
    return Shape(version(row["first"]), version(row["last"]), crd, row.get("fields"))
