"""Gives each controller the facts that its cluster's exports show."""

from collections import defaultdict
from collections.abc import Sequence

from ...config import Config
from ...kube.gap import Gap
from ...observed.records import Cluster, Observed
from ...sources.collect import Found
from ..controller.build import Controller
from ..controller.identity import Identifier
from ..fact import Fact, Facts
from .matching import match
from .sizes import running_facts, usage_facts
from .strangers import strangers
from .troubles import trouble_facts

_MOST_NAMES = 5


class Join:
    def __init__(
        self, controllers: list[Controller], clusters: Sequence[Cluster], found: Found, config: Config
    ) -> None:
        """`controllers` are all that are in view, since any of them may be the one that runs."""
        self._found = found
        self._seen: dict[int, list[Observed]] = defaultdict(list)
        self._doubts: dict[int, str] = {}
        self._expected: set[int] = set()
        self._unclaimed: list[tuple[Cluster, list[Observed]]] = []
        for cluster in clusters:
            members = [each for each in controllers if _may_be_in(cluster.name, each, config)]
            matches = match(members, cluster.containers, self._is_deployed)
            for key, observed in matches.observed.items():
                self._seen[key].append(observed)
            self._doubts |= matches.doubts
            self._expected.update(id(each) for each in members if self._is_deployed(each))
            self._unclaimed.append((cluster, matches.unclaimed))

    def _is_deployed(self, controller: Controller) -> bool:
        site = controller.container.manifest.site
        return not site.is_switched_off and site.anchor not in self._found.reach.undeployed

    def with_facts(self, controller: Controller) -> Controller:
        if seen := self._seen.get(id(controller)):
            return controller.with_facts(_facts(controller, seen))
        if doubt := self._doubts.get(id(controller)):
            return controller.with_facts({"observed.oom": Fact(unknown=doubt)})
        return controller

    def remarks(self, controllers: list[Controller]) -> list[str]:
        """Silence about a controller must not look like good health."""
        matched = {_name(each) for each in controllers if id(each) in self._seen or id(each) in self._doubts}
        missed = sorted({_name(each) for each in controllers if id(each) in self._expected} - matched)
        if not missed:
            return []
        names = ", ".join(missed[:_MOST_NAMES])
        more = f" and {len(missed) - _MOST_NAMES} more" if len(missed) > _MOST_NAMES else ""
        return [f"Not found in the exports, and judged by the files alone: {names}{more}."]

    def strangers(self, identifier: Identifier) -> list[Gap]:
        return [gap for each, rest in self._unclaimed for gap in strangers(each, rest, self._found, identifier)]


def _name(controller: Controller) -> str:
    return str(controller.subject.facts["name"].value)


def _may_be_in(cluster: str, controller: Controller, config: Config) -> bool:
    manifest = controller.container.manifest
    return not cluster or cluster in config.clusters_of(manifest.files, manifest.site.anchor)


def _facts(controller: Controller, seen: list[Observed]) -> Facts:
    written = controller.subject.facts
    facts = {"observed.workload": Fact(seen[0].title)} | trouble_facts(seen, written)
    facts |= usage_facts(seen, facts.get("observed.oom_limit", Fact()).value)
    is_guessed = bool(controller.release and not controller.bound and not controller.container.repository)
    return facts | running_facts(seen, written, is_guessed)
