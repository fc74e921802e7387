"""One controller's facts, from its container and its profile."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from ...charts.identify import Bound
from ...charts.running import Running
from ...config import Config
from ...knowledge.binary import Binary
from ...knowledge.profile import Component
from ...knowledge.versions import LOWEST
from ...kube.probes import PROBE_KINDS
from ...kube.release import Release
from ...kube.units import CPU, MEMORY, parse_quantity
from ...namedtuples import NamedTuple
from ...sources.operated import OPERATOR
from ...syntax.document import Place, nowhere
from ...tree.node import KUBERNETES, WRITTEN
from ..fact import NOT_APPLICABLE, Fact, Facts, Subject, agreed, alias_in, fact_of
from .container import Container
from .election import ElectionFacts, election_facts
from .health import health_facts
from .identity import is_only_a_webhook
from .probes import each_probe, probe_facts
from .resources import resource_facts
from .scaffold import scaffold_facts
from .standby import standby_facts


class Controller(NamedTuple):
    subject: Subject
    parts: dict[str, list[Facts]]
    """The facts of each of its quantities, probes and timings, by the kind of subject that they make."""
    container: Container
    component: Component | None
    running: Running
    release: Release | None = None
    """The release that it is predicted from."""
    rendered_by: Release | None = None
    """The release in whose output it was found."""
    is_copy: bool = False
    """Whether it is generated from the project's config/, and no longer agrees with that."""
    bound: Bound | None = None
    """The chart that it is predicted from, if that has a profile."""

    @property
    def facts(self) -> Facts:
        return dict(self.subject.facts)

    @property
    def declared_release(self) -> Release | None:
        """The one in the files that it is predicted from, or that --render made it from."""
        return self.release or self.container.manifest.release

    @property
    def any_release(self) -> Release | None:
        """That, or else the one that Helm's comments in a render tell of."""
        return self.declared_release or self.rendered_by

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
    container: Container,
    component: Component | None,
    running: Running,
    place: Place,
    config: Config,
    release: Release | None = None,
) -> Controller:
    manifest = container.manifest
    binary = component.at(running.version) if component else Binary()
    name = component.title if component else manifest.written_name or container.name
    names = (name, *manifest.names, f"{manifest.name}/{container.name}", container.repository)
    names += (component.profile.name, f"{component.profile.name}/{component.name}") if component else ()
    names += (manifest.release.chart, manifest.release.name) if manifest.release else ()
    resources, quantities = resource_facts(container, _deployer(container, release))
    probes = probe_facts(container)
    election, timings = _election(container, component, running, release)
    is_server = not component and election["election.enabled"].value is False and is_only_a_webhook(container)
    host_network = container.pod.child("hostNetwork")
    facts = {
        "name": Fact(name),
        "product": Fact(component and component.profile.name),
        "role": Fact("server" if is_server else binary.role),
        "version": Fact(running.version and str(running.version), running.place, unknown=running.doubt),
        "replicas": _replicas(container),
        "host_network": fact_of(host_network, host_network.raw is True),
    }
    if manifest.site.deployer == OPERATOR:
        facts["operated"] = Fact(True)
    facts |= _floor(binary.floor, config.about(names).floor) | resources | probes | election
    if component and component.suggestion:
        facts |= {f"upstream.{key}": Fact(value) for key, value in component.suggestion._asdict().items()}
    facts |= standby_facts(container, binary, facts["replicas"])
    if not binary.election:
        facts |= scaffold_facts(container, election)
    if not release:
        facts |= health_facts(container, binary)
    title = f"{name} {running.version}" if running.version and not running.doubt else name
    workload = manifest.kind if name == manifest.written_name else f"{manifest.kind} {manifest.written_name}".strip()
    subject = Subject(
        kind="controller",
        facts=facts,
        heading=title if release else f"{title} ({workload})",
        identity=f"{manifest.written_name}/{container.name}",
        place=place,
        files=manifest.files | container.consulted,
        names=(*names, release.chart, release.name) if release else names,
        trees={"workload": manifest.node, "container": container.node},
        tuning=binary.tuning,
        annotations=manifest.node.get("metadata", "annotations"),
        setting=partial(_setting, container),
        is_switched_off=manifest.site.is_switched_off,
        owner=container,
    )
    if release:
        subject = in_values(subject, name, release)
    parts = {"quantity": quantities, "probe": each_probe(container, probes), "timing": timings}
    return Controller(subject, parts, container, component, running, release)


def family_of(name: str) -> str:
    """The same for the facts that are worked out together."""
    first = name.partition(".")[0]
    return "resources" if first in ("requests", "limits") else "probes" if first in PROBE_KINDS else first


def facts_of(
    family: str, container: Container, component: Component | None, running: Running, release: Release | None = None
) -> Facts:
    """As build() without a configuration has them."""
    if family == "resources":
        return resource_facts(container, _deployer(container, release))[0]
    if family == "probes":
        return probe_facts(container)
    if family == "election":
        return _election(container, component, running, release).controller
    return build(container, component, running, nowhere(), Config(), release).facts


def _deployer(container: Container, release: Release | None) -> str:
    return release.deployer if release else container.manifest.site.deployer


def in_values(subject: Subject, name: str, release: Release) -> Subject:
    """With the identity of a controller that is known only from a release's values."""
    unnamed = f"{name} in values"
    named = f"{unnamed} {release.name}".strip()
    return subject._replace(identity=named, alias=alias_in(release, named, unnamed))


def _setting(container: Container, reader: str, name: str) -> Fact:
    setting = container.flag(name) if reader == "flag()" else container.variable(name)
    return Fact(setting.text, setting.node.place, setting.node.origin, setting.unknown)


def _replicas(container: Container) -> Fact:
    if container.manifest.kind in ("DaemonSet", "Pod"):
        return NOT_APPLICABLE
    node = container.manifest.node.get("spec", "replicas")
    if not node.present:
        return fact_of(node, 1, origin=KUBERNETES)
    if node.text.isascii() and node.text.isdigit():
        return fact_of(node, int(node.text[:9]))
    return fact_of(node, None)._replace(unknown=node.unknown or "replicas is not a whole number")


def _floor(upstream: Mapping[str, Any], configured: Mapping[str, Any]) -> Facts:
    sizes = {**upstream, **configured}
    facts = {f"floor.{unit}": Fact(parse_quantity(str(sizes.get(unit, "")))) for unit in (CPU, MEMORY)}
    facts |= {f"floor.{unit}": facts[f"floor.{unit}"]._replace(origin=WRITTEN) for unit in configured}
    return facts | {"floor.documented": Fact(bool(upstream) and not configured)}


def _election(
    container: Container, component: Component | None, running: Running, release: Release | None
) -> ElectionFacts:
    if not component:
        return election_facts(container, Binary(), is_exact=False)
    is_covered = bool(running.version and component.newest and running.version <= component.newest)
    found = election_facts(container, component.at(running.version), is_exact=is_covered and not running.doubt)
    if not running.doubt or not running.could_be_older:
        return found
    oldest = component.oldest or LOWEST
    others = [component.at(point) for point in {oldest, *component.history.turning_points} if point >= oldest]
    if running.could_be_any:
        variants = [election_facts(container, binary, is_exact=False).controller for binary in others]
        return ElectionFacts(agreed([*variants, found.controller], running.doubt), [])
    by_chart = release and not container.has_own_image
    how = "give the chart's version with --chart NAME@VERSION" if by_chart else "pin the image to a release"
    return found._replace(controller=_guarding_new_flags(found.controller, others, how))


def _guarding_new_flags(facts: Facts, others: list[Binary], how: str) -> Facts:
    """An unknown flag stops a binary, so none is written on an assumed version unless every release has it."""
    everywhere = set.intersection(*(binary.election.flags if binary.election else set() for binary in others))
    for name, fact in facts.items():
        if fact.slot and fact.origin != WRITTEN and fact.slot.name.startswith("-") and fact.slot.name not in everywhere:
            caveat = f"older releases do not have {fact.slot.name}; {how}"
            facts[name] = fact._replace(slot=fact.slot._replace(caveat=caveat))
    return facts
