"""The manifests and OLM packages that products publish: policies/published-manifests.yaml."""

import os
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax import datafile
from .versioned import Spec
from .versions import Version, in_range, parse_version, version

_IN_A_NAME = regex(r"[0-9]+\.[0-9]+\.[0-9]+[\w-]*")


class PublishedWorkload(NamedTuple):
    name: str
    kind: str
    container: str
    containers_before: list[str]
    image: str
    is_tagged: bool
    """Whether the image's tag is the manifest's version."""
    program: str
    resources: dict[str, Any] | None
    """None if they are not known for this version."""


class Publication(NamedTuple):
    name: str
    version: str
    """Empty if the address names no release."""
    has_crds: bool | None
    """None if only its address can tell."""
    workloads: list[PublishedWorkload]


class Package(NamedTuple):
    """What an OLM package runs."""

    image: str
    program: str


@cache
def _data() -> dict[str, Any]:
    data: dict[str, Any] = datafile.read(os.path.join(datafile.BUILT_IN, "published-manifests.yaml")).data
    return data


@cache
def _by_repository() -> dict[str, tuple[str, Spec]]:
    products = _data()["products"].items()
    return {each.lower(): (name, product) for name, product in products for each in product["repositories"]}


@cache
def published_containers() -> frozenset[tuple[str, str]]:
    """The names of each workload and of its container."""
    workloads = (each for product in _data()["products"].values() for each in product.get("workloads", {}).items())
    return frozenset((name, spec.get("container", name)) for name, spec in workloads)


def package_called(name: str) -> Package | None:
    spec = _data()["packages"].get(name)
    return Package(spec["image"], spec.get("program", "")) if spec else None


def publication_at(repository: str, path: str, revision: str, is_asset: bool) -> Publication | None:
    """For a repository at GitHub. None for a release that is older than what was verified."""
    name, product = _by_repository().get(repository.lower(), ("", {"manifests": []}))
    for manifest in product["manifests"]:
        if any(fnmatchcase(path, each) for each in manifest.get("assets" if is_asset else "paths", ())):
            named = _IN_A_NAME.search(path) if manifest.get("versionInPath") else None
            tag = named[0] if named else revision.removeprefix(product.get("tagPrefix", ""))
            return _publication(name, product, manifest, tag)
    return None


def _publication(name: str, product: Spec, manifest: Spec, tag: str) -> Publication | None:
    release = parse_version(tag)
    names = manifest["workloads"] if "workloads" in manifest else product["workloads"]
    if names and release and release < version(product["oldest"]):
        return None
    # A pre-release need not have the manifest of the release whose number it bears.
    is_verified = release and release <= version(product.get("newest")) and tag.removeprefix("v") == str(release)
    workloads = []
    for each in names:
        spec = product["workloads"][each]
        # A branch is taken to have the workloads of the newest release.
        if in_range(release or version(product.get("newest")), spec.get("versions", "*")):
            workloads.append(_workload(each, spec, manifest.get("tagged", True), release if is_verified else None))
    return Publication(name, str(release or ""), manifest.get("crds", True) if names else None, workloads)


def _workload(name: str, spec: Spec, is_tagged: bool, verified: Version | None) -> PublishedWorkload:
    fitting = (each for wanted, each in spec.get("resources", {}).items() if verified and in_range(verified, wanted))
    return PublishedWorkload(
        name=name,
        kind=spec.get("kind", "Deployment"),
        container=spec.get("container", name),
        containers_before=spec.get("after", []),
        image=spec["image"],
        is_tagged=is_tagged,
        program=spec.get("program", ""),
        resources=next(fitting, None),
    )
