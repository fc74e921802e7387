"""Terraform modules that are fetched from elsewhere: policies/terraform-modules.yaml."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple

from ..patterns import regex
from ..syntax import datafile
from .catalogue import Catalogue
from .versions import Version, parse_range, version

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
    data: dict[str, Any] = datafile.read(
        os.path.join(datafile.BUILT_IN, "terraform-modules.yaml"), before=b"\nmodules:"
    ).data
    return data


@cache
def _known(name: str) -> KnownModule:
    entry = datafile.read(os.path.join(datafile.BUILT_IN, "terraform-modules.yaml")).data["modules"][name]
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


def _words(text: str) -> str:
    return f"-{_NOT_A_WORD.sub('-', text.lower())}-"


class RemoteModules:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._signs: dict[str, bool] = {}

    @cached_property
    def _charts(self) -> list[str]:
        return sorted({*self._catalogue.chart_names(), *_listed()["aliases"]}, key=lambda name: (-len(name), name))

    def known(self, source: str) -> KnownModule | None:
        name = _listed()["sources"].get(_address(source))
        return _known(name) if name else None

    def may_deploy(self, source: str, labels: Iterable[str]) -> bool:
        """`labels` are what its callers name it."""
        if source not in self._signs:
            is_known = _address(source) in _listed()["sources"]
            self._signs[source] = (
                is_known
                or bool(re.search(_listed()["installers"], _words(source)) and not self._is_inert(source))
                or bool(self.chart_in(source, ()))
            )
        return self._signs[source] or bool(self._labelled(source, labels))

    def chart_in(self, source: str, labels: Iterable[str]) -> str:
        """The known chart that its address or its label names."""
        words = _words(source.partition("?")[0])
        if self._is_inert(source):
            return ""
        named = (name for name in self._charts if f"-{name}-" in words and self._is_telling(name, words))
        name = next(named, "") or self._labelled(source, labels)
        return str(_listed()["aliases"].get(name, name))

    def _labelled(self, source: str, labels: Iterable[str]) -> str:
        names = (label.replace("_", "-") for label in labels)
        name = next((name for name in names if name in self._charts and self._is_telling(name, _words(source))), "")
        return name if name and not self._is_inert(source) else ""

    def _is_telling(self, chart: str, words: str) -> bool:
        return chart not in _listed()["everyday"] or bool(re.search(_listed()["kubernetes"], words))

    def _is_inert(self, source: str) -> bool:
        return bool(re.search(_listed()["inert"], _words(source.partition("?")[0])))
