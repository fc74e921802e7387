"""Installations: each product's controller joined to the CRDs that it will meet."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...config import Config
from ...knowledge.profile import Profile, Spec, at_version
from ...knowledge.versions import parse_version
from ...kube.manifest import Scope
from ...kube.nearness import SAME_FOLDER, closeness
from ..controller.build import Controller
from ..controller.election import is_on
from ..fact import Fact, Facts, Subject
from .delivery import Delivery
from .inventory import FOLDER, INSTALLED, Crd
from .pairing import Met, Pairing
from .skew import skew_facts
from .unprofiled import folder_facts, owners


class Deployed(NamedTuple):
    """A controller, and how its chart delivers CRDs."""

    controller: Controller
    delivery: Delivery

    @property
    def scope(self) -> Scope:
        return self.controller.container.manifest.scope

    @property
    def files(self) -> frozenset[str]:
        return self.controller.subject.files


class Installations:
    def __init__(self, crds: list[Crd], pairing: Pairing, config: Config) -> None:
        self._pairing = pairing
        self._config = config
        self._by_profile: dict[Profile | None, list[Crd]] = defaultdict(list)
        self._by_name: dict[str, list[Crd]] = defaultdict(list)
        self._by_owner: dict[str, list[Crd]] = defaultdict(list)
        for crd in crds:
            self._by_profile[crd.profile].append(crd)
            self._by_name[crd.name].append(crd)
            if crd.manifest and not crd.profile:
                for owner in owners(crd.manifest):
                    self._by_owner[owner].append(crd)
        self.judged: set[Crd] = set()
        """The CRDs that a profiled controller was compared with."""

    def subjects(self, deployed: list[Deployed]) -> Iterator[Subject]:
        products: dict[object, list[Deployed]] = defaultdict(list)
        for each in deployed:
            component = each.controller.component
            if component and component.profile.crds:
                products[component.profile].append(each)
            elif not component and self._by_owner and not each.controller.container.manifest.modelled:
                products[frozenset(owners(each.controller.container.manifest))].append(each)
        for members in products.values():
            leaders = _leaders(members)
            for each in leaders:
                rivals = [other.scope for other in leaders if other is not each]
                yield from (self._subject(each, cluster, rivals) for cluster in self._pairing.clusters(each))
        yield from self._without_controller()

    def _subject(self, deployed: Deployed, cluster: str, rivals: list[Scope]) -> Subject:
        controller, delivery = deployed
        profile = controller.component.profile if controller.component else None
        running, doubt, version = controller.running.version, controller.running.doubt, controller.facts["version"]
        manifest = controller.container.manifest
        if profile:
            candidates = self._by_profile[profile]
        else:
            owned = [crd for owner in owners(manifest) for crd in self._by_owner[owner]]
            exported = (other for crd in owned for other in self._by_name[crd.name] if other.state == INSTALLED)
            candidates = list(dict.fromkeys([*owned, *exported]))
            label = manifest.label("app.kubernetes.io/version")
            running, doubt = parse_version(label.text), ""
            version = Fact(running and str(running), label.place if running else version.place)
        met = self._pairing.met(deployed.scope, cluster, candidates, delivery.crds, rivals)
        if profile:
            self.judged.update(met.crds.values())
            self.judged.update(crd for crd in candidates if crd.state == FOLDER and crd.scope == deployed.scope)
        spec = at_version(profile.crds, running) if profile else {}
        is_own = bool(met.crds) and all(crd in delivery.crds for crd in met.crds.values())
        # A chart's own CRDs fit its own image, whichever version that is.
        is_settled = is_own and not controller.subject.facts.get("image.overridden", Fact()).value
        if not profile:
            met = met._replace(crds={name: crd for name, crd in met.crds.items() if crd.releases})
        facts = {
            **{
                name: fact for name, fact in controller.facts.items() if name.startswith(("image.", "chart", "product"))
            },
            **({} if profile else folder_facts(deployed.scope, candidates)),
            **delivery.facts,
            **({} if is_settled else skew_facts(met, running, doubt, profile, spec)),
            **self._used(controller, spec, deployed.scope, cluster, doubt),
            **_moving(met, running is not None and not doubt),
            "name": Fact(profile.title if profile else manifest.written_name),
            "version": version,
            "crds.own": Fact(is_own),
            "crds.exported": Fact(met.exported),
            "crds.elsewhere": Fact(met.declared or self._config.manages_crds_elsewhere(controller.subject.names)),
            "crds.upgrade_with": Fact(spec.get("upgradeWith")),
        }
        files = deployed.files.union(*(crd.files for crd in met.crds.values()))
        files |= {fact.place.path for name, fact in facts.items() if name == "crds.foreign" and fact.place}
        identity = " in ".join(filter(None, (controller.subject.identity, cluster)))
        return controller.subject._replace(kind="installation", facts=facts, files=files, identity=identity)

    def _used(self, controller: Controller, spec: Spec, scope: Scope, cluster: str, doubt: str) -> Facts:
        """Other projects' CRDs, which it reads when they are present."""
        lacking: list[tuple[Crd, str]] = []
        for name, wanted in spec.get("uses", {}).items():
            met = self._pairing.met(scope, cluster, self._by_name.get(name, []))
            doubt = doubt or met.doubt
            lacking += [(crd, wanted) for crd in met.crds.values() if wanted not in crd.served]
        if not lacking:
            return {}
        if "usesIf" in spec:
            setting = controller.container.read(spec["usesIf"], dict(controller.subject.tuning), is_switch=True)
            switch = is_on(setting, False)
            if not switch.value and not switch.unknown:
                return {}
            doubt = doubt or switch.unknown
        text = [f"{crd.name} in {wanted}" for crd, wanted in lacking]
        return {
            "crds.foreign": Fact(text, lacking[0][0].place, unknown=doubt),
            "crds.foreign_source": Fact(lacking[0][0].source),
        }

    def _without_controller(self) -> Iterator[Subject]:
        """A set of CRDs can be at odds with itself."""
        for profile, crds in self._by_profile.items():
            remaining = [crd for crd in crds if profile and crd not in self.judged]
            while remaining and profile:
                first = remaining[0]
                together = [
                    c for c in remaining if c.state == first.state and closeness(first.scope, c.scope) >= SAME_FOLDER
                ]
                remaining = [crd for crd in remaining if crd not in together]
                met = self._pairing.met(first.scope, "", together)
                facts = {"name": Fact(profile.title), **skew_facts(met, None, "", profile, {})}
                files = frozenset().union(*(crd.files for crd in together))
                heading = f"CRDs of {profile.title}"
                yield Subject("installation", facts, heading, heading, first.place, files, (profile.name,))


def _leaders(members: list[Deployed]) -> list[Deployed]:
    """One controller speaks for each deployment of a product: the first that its profile lists."""

    def rank(each: Deployed) -> int:
        component = each.controller.component
        return component.profile.components.index(component) if component else 0

    leaders: dict[object, Deployed] = {}
    for each in sorted(members, key=rank):
        manifest = each.controller.container.manifest
        component = each.controller.component
        is_needy = not component or component.name in component.profile.crds.get("neededBy", [component.name])
        if is_needy and each.controller.subject.facts["role"].value == "controller":
            together = id(each.delivery) if manifest.modelled else each.controller.running.version
            leaders.setdefault((each.scope, together), each)
    return list(leaders.values())


def _moving(met: Met, is_pinned: bool) -> Facts:
    crd = next((crd for crd in met.crds.values() if crd.moving), None)
    return {"crds.moving": Fact(crd.moving, crd.place)} if crd and is_pinned else {}
