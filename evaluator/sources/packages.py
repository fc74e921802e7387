"""Objects that make a package manager start a controller. policies/conventions.yaml lists their kinds."""

from collections.abc import Iterator

from ..knowledge.conventions import conventions
from ..kube.gap import PACKAGE, Gap, Thing
from ..kube.images import split_image
from ..kube.index import Index
from ..kube.manifest import POD, PUBLISHED, Manifest
from ..kube.site import Site
from ..syntax.document import Location, Place
from ..syntax.templates import placeholder
from .kustomize.outlines import outline, partly_known
from .reader import Reader
from .source import Source

_NOT_IN_VIEW = "a package manager starts its controller, from manifests that are not in view"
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
                yield package_gap(name, group, manifest.place.child("kind"), manifest.site, manifest.files)


def _with_runtimes(manifests: list[Manifest], reader: Reader) -> list[Manifest]:
    kind = conventions()["packageRuntime"]["kind"]
    return [*manifests, *(workload for each in manifests if each.kind == kind for workload in _runtime(each))]


def _runtime(config: Manifest) -> Iterator[Manifest]:
    """An outline of the Deployments that it configures, if it gives their controller resources."""
    known = conventions()["packageRuntime"]
    for container in config.node.get(*known["deployment"], *POD, "containers").elements():
        name, resources = container.child("name"), container.child("resources")
        if config.group == known["group"] and name.text == known["container"] and resources.truthy:
            metadata = {key: config.node.get("metadata", key) for key in ("name", "annotations")}
            containers = [partly_known({"name": name, "resources": resources}, _NOT_IN_VIEW)]
            made = outline(Thing(PACKAGE, config.name), config.place, "Deployment", metadata, containers, _NOT_IN_VIEW)
            made = made.with_node(made.node.with_child(PUBLISHED, name))
            yield made.via(config.files).deployed(config.site, config.applier)


def package_name(key: str, package: str, object_name: str) -> str:
    """Empty if a template or a variable gives it."""
    names = (split_image(package).repository.rpartition("/")[2], object_name and package_kinds()[key] + object_name)
    return next((name for name in names if name and not placeholder(name)), "")


def package_gap(name: str, group: str, place: Place | Location, site: Site, files: frozenset[str]) -> Gap:
    reason = f"the package manager of {group} starts its controller, from manifests that are not in view"
    return Gap(reason, place, files, thing=Thing(PACKAGE, name, site), remedy=_REMEDY)


SOURCE = Source(completes=_with_runtimes)
