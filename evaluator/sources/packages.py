"""Objects that make a package manager start a controller. policies/conventions.yaml lists their kinds."""

from collections.abc import Iterator

from ..knowledge.conventions import conventions
from ..kube.gap import Gap, Thing
from ..kube.images import split_image
from ..kube.index import Index
from ..kube.site import Site
from ..syntax.document import Location, Place
from ..syntax.templates import placeholder

_REMEDY = (
    "pipe its Deployment from the cluster into `opvitals scan -`, "
    "and configure `controllers: [{match: NAME, controller: false}]` to stop listing it"
)


def package_kinds() -> dict[str, str]:
    kinds: dict[str, str] = conventions()["packageKinds"]
    return kinds


def packages_in(index: Index) -> Iterator[Gap]:
    for key in package_kinds():
        group, _, kind = key.partition("/")
        for manifest in index.of_kind(kind):
            if manifest.group == group:
                name = package_name(key, manifest.node.get("spec", "package").text, manifest.name) or manifest.name
                yield package_gap(name, manifest.place.child("kind"), manifest.site, manifest.files)


def package_name(key: str, package: str, object_name: str) -> str:
    """Empty if a template or a variable gives it."""
    names = (split_image(package).repository.rpartition("/")[2], object_name and package_kinds()[key] + object_name)
    return next((name for name in names if name and not placeholder(name)), "")


def package_gap(name: str, place: Place | Location, site: Site, files: frozenset[str]) -> Gap:
    reason = "a package manager starts its controller, from manifests that are not in view"
    return Gap(reason, place, files, thing=Thing("package", name, site), remedy=_REMEDY)
