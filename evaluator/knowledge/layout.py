"""What a profile knows about one version of a chart: what it does with its values."""

from collections.abc import Mapping
from typing import Any

from ..namedtuples import NamedTuple
from .versioned import Spec

ValueSpec = Any
"""A literal, a values path, or one of the forms that docs/profiles.md lists."""
_NO_FILE = {"unknown": "what the chart writes to its configuration file was not learned"}
_CONTAINER_FIELDS = ("resources", "envFrom", "livenessProbe", "readinessProbe", "startupProbe")
_POD_FIELDS = ("hostNetwork", "priorityClassName")


class Template(NamedTuple):
    """One controller's container, and the workload around it."""

    key: str
    component: str
    image: str
    """If it was learned, the default image and the words of its command line, which tell its component."""
    words: list[str]
    name: str
    container: ValueSpec
    position: int
    condition: str
    unknown_if: str
    kind: ValueSpec
    tag: ValueSpec
    digest: ValueSpec
    replicas: ValueSpec
    config: ValueSpec
    container_fields: Mapping[str, ValueSpec]
    pod_fields: Mapping[str, ValueSpec]
    ports: list[str] | None
    args: list[str | Spec]
    env: list[str | Spec]


class Shipping(NamedTuple):
    """How the chart brings its CRDs."""

    in_folder: bool
    switches: tuple[str, ...]
    upgraded_if: str
    unknown_if: str


class Layout(NamedTuple):
    defaults: Spec
    ignored: Mapping[str, str | bool]
    crds: Shipping | None
    templates: tuple[Template, ...]
    unlearned: Mapping[str, str]
    """Further parts of the chart, each with the condition under which it is installed."""


def layout_from(spec: Spec) -> Layout:
    return Layout(
        defaults=spec.get("defaults", {}),
        ignored=spec.get("ignored", {}),
        crds=_shipping(spec["crds"]) if spec.get("crds") else None,
        templates=tuple(
            _template(key, each) for key, each in spec.get("workloads", {}).items() if each and "name" in each
        ),
        unlearned=spec.get("unlearned", {}),
    )


def _shipping(spec: Spec) -> Shipping:
    return Shipping(
        in_folder=spec.get("ship") == "folder",
        switches=tuple(spec.get("switch") or ()),
        upgraded_if=spec.get("upgradedIf") or "",
        unknown_if=spec.get("unknownIf") or "",
    )


def _template(key: str, spec: Spec) -> Template:
    return Template(
        key=key,
        component=spec.get("component") or key,
        image=spec.get("image") or "",
        words=spec.get("words") or [],
        name=spec["name"],
        container=spec["container"],
        position=spec.get("position") or 0,
        condition=spec.get("if") or "",
        unknown_if=spec.get("unknownIf") or "",
        kind=spec.get("kind"),
        tag=spec.get("tag"),
        digest=spec.get("digest"),
        replicas=spec.get("replicas"),
        config=spec.get("config", _NO_FILE if "image" in spec else None),
        container_fields={name: spec.get(name) for name in _CONTAINER_FIELDS},
        pod_fields={name: spec.get(name) for name in _POD_FIELDS if name in spec or "image" in spec},
        ports=spec.get("ports"),
        args=spec.get("args") or [],
        env=spec.get("env") or [],
    )
