"""One controller's facts, from its container and its profile."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...charts.running import Running
from ...config import Config
from ...knowledge.profile import Component, Spec, at_version, turning_points
from ...knowledge.versions import LOWEST, Version
from ...kube.units import CPU, MEMORY, parse_quantity
from ...syntax.document import Place
from ...tree.node import KUBERNETES, WRITTEN
from ..fact import ABSENT, Fact, Facts, Subject, agreed, fact_of
from .election import election_facts, election_flags
from .probes import probe_facts
from .resources import resource_facts
from .settings import Container


class Controller(NamedTuple):
    subject: Subject
    parts: dict[str, list[Facts]]
    """The facts of each of its quantities, probes and timings, by the kind of subject that they make."""
    container: Container
    component: Component | None
    running: Running

    @property
    def facts(self) -> Facts:
        return dict(self.subject.facts)

    def with_facts(self, facts: Facts) -> Controller:
        return self._replace(subject=self.subject._replace(facts={**self.subject.facts, **facts}))

    def subjects(self) -> Iterator[Subject]:
        yield self.subject
        for kind, parts in self.parts.items():
            for part in parts:
                label = next(iter(part.values())).value
                facts = {**self.subject.facts, **part}
                yield self.subject._replace(kind=kind, facts=facts, identity=f"{self.subject.identity} {label}")


def build(
    container: Container, component: Component | None, running: Running, place: Place, config: Config
) -> Controller:
    manifest = container.manifest
    spec = _spec(component, running.version)
    name = component.title if component else manifest.written_name or container.name
    names = (name, *manifest.names, f"{manifest.name}/{container.name}", container.repository)
    names += (component.profile.name, f"{component.profile.name}/{component.name}") if component else ()
    resources, quantities = resource_facts(container)
    probes, probe_parts = probe_facts(container)
    election, timings = _election(container, component, running)
    host_network = container.pod.child("hostNetwork")
    facts = {
        "name": Fact(name),
        "product": Fact(component and component.profile.name),
        "role": Fact(spec.get("role", "controller")),
        "version": Fact(running.version and str(running.version), running.place, unknown=running.doubt),
        "replicas": _replicas(container),
        "host_network": fact_of(host_network, host_network.raw is True),
        **_floor(spec.get("floor", {}), config.about(names).get("floor", {})),
        **resources,
        **probes,
        **election,
    }
    title = f"{name} {running.version}" if running.version and not running.doubt else name
    workload = manifest.kind if name == manifest.written_name else f"{manifest.kind} {manifest.written_name}".strip()
    subject = Subject(
        kind="controller",
        facts=facts,
        heading=title if manifest.modelled else f"{title} ({workload})",
        identity=f"{name} in values" if manifest.modelled else f"{manifest.written_name}/{container.name}",
        place=place,
        files=manifest.files,
        names=names,
        trees={"workload": manifest.node, "container": container.node},
        tuning=spec,
        annotations=manifest.node.get("metadata", "annotations"),
    )
    parts = {"quantity": quantities, "probe": probe_parts, "timing": timings}
    return Controller(subject, parts, container, component, running)


def _spec(component: Component | None, version: Version | None) -> Spec:
    if not component:
        return {}
    spec, oldest = at_version(component.spec, version), component.bound("oldest")
    is_older = version and oldest and version < oldest
    return {**spec, "election": "unknown"} if is_older and spec.get("election", "none") != "none" else spec


def _replicas(container: Container) -> Fact:
    if container.manifest.kind in ("DaemonSet", "Pod"):
        return ABSENT
    node = container.manifest.node.get("spec", "replicas")
    if not node.present:
        return fact_of(node, 1, origin=KUBERNETES)
    if node.text.isascii() and node.text.isdigit():
        return fact_of(node, int(node.text[:9]))
    return fact_of(node, None)._replace(unknown=node.unknown or "replicas is not a whole number")


def _floor(upstream: Spec, configured: Spec) -> Facts:
    sizes = {**upstream, **configured}
    facts = {f"floor.{unit}": Fact(parse_quantity(str(sizes.get(unit, ""))), unit=unit) for unit in (CPU, MEMORY)}
    return facts | {"floor.documented": Fact(bool(upstream) and not configured)}


def _election(container: Container, component: Component | None, running: Running) -> tuple[Facts, list[Facts]]:
    newest = component.bound("newest") if component else None
    is_exact = bool(running.version and newest and running.version <= newest and not running.doubt)
    facts, timings = election_facts(container, _spec(component, running.version), is_exact)
    if not component or not running.doubt or not running.could_be_older:
        return facts, timings
    oldest = component.bound("oldest") or LOWEST
    others = [_spec(component, point) for point in {oldest, *turning_points(component.spec)} if point >= oldest]
    if running.could_be_any:
        variants = [election_facts(container, spec, False)[0] for spec in others]
        return agreed([*variants, facts], running.doubt), []
    return _guarding_new_flags(facts, others, container.manifest.modelled), timings


def _guarding_new_flags(facts: Facts, others: list[Spec], modelled: bool) -> Facts:
    """An unknown flag stops a binary, so none is written on an assumed version unless every release has it."""
    how = "give the chart's version with --chart NAME@VERSION" if modelled else "pin the image to a release"
    everywhere = set.intersection(*map(election_flags, others))
    for name, fact in facts.items():
        if fact.slot and fact.origin != WRITTEN and fact.slot.name.startswith("-") and fact.slot.name not in everywhere:
            refusal = f"older releases do not have {fact.slot.name}; {how}"
            facts[name] = fact._replace(slot=fact.slot._replace(refusal=refusal))
    return facts
