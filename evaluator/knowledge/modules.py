"""Terraform modules that are fetched from elsewhere: policies/terraform-modules.yaml."""

import os
import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax import datafile
from .catalogue import Catalogue
from .versions import Version, parse_range, version

_PATH = os.path.join(datafile.BUILT_IN, "terraform-modules.yaml")
_NOT_A_WORD = regex(r"[^a-z0-9]+")
_PESSIMISTIC = regex(r"~>\s*v?([0-9]+\.[0-9]+)(?![.0-9])")
_DECORATION = regex(r"^(?:git::|tfr://)?(?:\w+://|git@)?(?:registry\.(?:terraform\.io|opentofu\.org))?/?|\.git$")


class Addon(NamedTuple):
    argument: str
    """The map of its settings."""
    switch: str
    chart: str
    name: str
    namespace: str
    repository: str
    versions: Mapping[str, str]
    """The chart's default version, by the version of the module that brought it."""
    sets: Mapping[str, str | None]
    """What the module sets itself. None if it works that out."""

    def version_in(self, module: Version | None) -> str:
        reached = [chart for since, chart in self.versions.items() if module and version(since) <= module]
        return reached[-1] if reached else ""


class KnownModule(NamedTuple):
    arguments: Mapping[str, str]
    """Its name for each argument of helm_release."""
    switches: tuple[str, ...]
    addons: list[Addon]
    releases: str
    """A map of further releases."""
    versions: list[Version]

    def newest_admitted(self, constraint: str) -> Version | None:
        """No lock file holds a module's version, so `init` takes the newest."""
        # To Terraform, ~> 1.16 admits 1.17.
        wanted = parse_range(_PESSIMISTIC.sub(r"^\1", constraint) or "*")
        return max(filter(wanted.admits, self.versions), default=None) if wanted else None


@cache
def _listed() -> dict[str, Any]:
    """Without the descriptions, which are most of the file and seldom needed."""
    data: dict[str, Any] = datafile.read(_PATH, before=b"\nmodules:").data
    return data


@cache
def _known(name: str) -> KnownModule:
    entry = datafile.read(_PATH).data["modules"][name]
    addons = [
        Addon(
            argument=key,
            switch=each.get("switch", f"enable_{key}"),
            chart=each["chart"],
            name=each.get("name", each["chart"]),
            namespace=each.get("namespace", each["chart"]),
            repository=each["repository"],
            versions=each["versions"],
            sets=each.get("set", {}),
        )
        for key, each in entry.get("addons", {}).items()
    ]
    versions = [version(each) for each in entry.get("versions", ())]
    return KnownModule(entry["arguments"], tuple(entry["switches"]), addons, entry.get("releases", ""), versions)


def _address(source: str) -> str:
    return _DECORATION.sub("", source.lower().partition("?")[0]).replace("github.com:", "github.com/")


def _words(source: str) -> str:
    return f"-{_NOT_A_WORD.sub('-', source.lower().partition('?')[0])}-"


def _has(sign: str, words: str) -> bool:
    return bool(re.search(_listed()[sign], words))


class RemoteModules:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    @cached_property
    def _charts(self) -> dict[str, str]:
        """By each name that a module may use, the longest first."""
        names = {name: name for name in self._catalogue.chart_names()} | _listed()["aliases"]
        return {name: names[name] for name in sorted(names, key=lambda name: (-len(name), name))}

    def known(self, source: str) -> KnownModule | None:
        name = _listed()["sources"].get(_address(source))
        return _known(name) if name else None

    def may_deploy(self, source: str, label: str) -> bool:
        """`label` is what its caller names it."""
        words = _words(source)
        is_installer = _has("installers", words) and not _has("inert", words)
        return is_installer or _address(source) in _listed()["sources"] or bool(self.chart_in(source, label))

    def stays_in_the_cloud(self, source: str, providers: set[str]) -> bool:
        """Whether it is written for a cloud, and `providers`, which its root module configures, reach no cluster."""
        words, parts = _words(source), _address(source).partition("//")[0].split("/")
        is_for_a_cloud = len(parts) == 3 and "." not in parts[0] and parts[2] in _listed()["cloudProviders"]
        if not is_for_a_cloud or _has("kubernetes", words) or _has("installers", words):
            return False
        return bool(providers) and providers.isdisjoint(_listed()["clusterProviders"])

    def chart_in(self, source: str, label: str) -> str:
        """The known chart that its address or its label names."""
        words, label = _words(source), label.replace("_", "-")
        named = (name for name in self._charts if name in words or name == label)
        for name in () if _has("inert", words) else named:
            is_telling = name not in _listed()["everyday"] or _has("kubernetes", words)
            if is_telling and (f"-{name}-" in words or name == label):
                return self._charts[name]
        return ""
