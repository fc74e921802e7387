"""Charts that run whatever image their values name: policies/generic-charts.yaml."""

import os
from functools import cache

from ..namedtuples import NamedTuple
from ..syntax import datafile
from .versioned import Spec, Versioned
from .versions import Range, in_range, parse_range

Route = tuple[str, ...]


class GenericLayout(NamedTuple):
    """Where some versions of the chart keep things. The file explains each field; None is a key that they lack."""

    workloads: Route | None
    pod_defaults: Route | None
    pod_strategy: Route | None
    raw_objects: Route | None
    services: Route | None
    config_maps: Route | None
    account: Route | None
    settings: Route | None
    pod: Route | None
    containers: Route | None
    init_containers: Route | None
    container_defaults: Route | None
    container_strategy: Route | None
    sidecars: list[str]
    kinds: dict[str, str]
    renames: list[str]
    orders: list[str]
    container_fields: list[str]
    pod_fields: list[str]
    probes_need_a_port: bool
    has_one_account: bool
    primary: str
    defaults: Spec


def _layout(spec: Spec) -> GenericLayout:
    def route(name: str) -> Route | None:
        return tuple(filter(None, spec[name].split("."))) if name in spec else None

    return GenericLayout(
        workloads=route("workloads"),
        pod_defaults=route("podDefaults"),
        pod_strategy=route("podStrategy"),
        raw_objects=route("rawObjects"),
        services=route("services"),
        config_maps=route("configMaps"),
        account=route("account"),
        settings=route("settings"),
        pod=route("pod"),
        containers=route("containers"),
        init_containers=route("initContainers"),
        container_defaults=route("containerDefaults"),
        container_strategy=route("containerStrategy"),
        sidecars=spec.get("sidecars", []),
        kinds=spec["kinds"],
        renames=spec["renames"],
        orders=spec["orders"],
        container_fields=spec["containerFields"],
        pod_fields=spec["podFields"],
        probes_need_a_port=spec.get("probesNeedAPort", False),
        has_one_account=spec.get("hasOneAccount", False),
        primary=spec.get("primary", ""),
        defaults=spec.get("defaults", {}),
    )


class GenericChart:
    def __init__(self, spec: Spec) -> None:
        self.publisher: str = spec["publisher"]
        self._modelled: str = spec["modelled"]
        self._history = Versioned(spec, _layout)

    def layouts(self, wanted: Range) -> list[GenericLayout]:
        """Those that a version in the range may have, the newest last."""
        modelled = parse_range(self._modelled)
        points = self._history.turning_points | wanted.edges() | (modelled.edges() if modelled else set())
        admitted = (point for point in sorted(points) if wanted.admits(point) and in_range(point, self._modelled))
        return [self._history.at(point) for point in admitted]


@cache
def _charts() -> dict[str, GenericChart]:
    data = datafile.read(os.path.join(datafile.BUILT_IN, "generic-charts.yaml")).data
    return {name: GenericChart(spec) for name, spec in data.items()}


def generic_chart(name: str) -> GenericChart | None:
    return _charts().get(name)
