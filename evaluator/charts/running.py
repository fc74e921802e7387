"""Which version of its binary a container runs, from its image or from its chart."""

from ..knowledge.profile import Component
from ..knowledge.versions import Version, parse_version
from ..kube.images import split_image, tag_in
from ..kube.manifest import Manifest
from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax.document import Place
from ..syntax.templates import placeholder
from ..tree.node import CHART, WRITTEN, Node
from .identify import Bound

_UNRELEASED = regex(r"(?i)-(dev|devel|snapshot|local)$")


class Running(NamedTuple):
    version: Version | None
    place: Place | None
    doubt: str = ""
    """Why `version` is only assumed, or not known."""
    could_be_any: bool = False
    """Otherwise a version that is not known is taken to be the newest."""
    could_be_older: bool = True
    """False if the doubt is only about how new it is."""


class Override(NamedTuple):
    """What a release does to its chart's image."""

    is_other_image: bool = False
    tag: Node | None = None
    """If the values set one."""
    is_stale: Node | None = None
    """Whether the chart's own digest stays beside a tag of another release, at the place of that digest."""


def _release_in(tag: str) -> Version | None:
    """The number of a developer's build is often a placeholder, such as 1.0.0-dev."""
    return None if _UNRELEASED.search(tag) else parse_version(tag)


def running_in(manifest: Manifest, container: Node, component: Component | None) -> Running:
    node = container.child("image")
    text = split_image(node.text).tag
    if component and component.version_is_label:
        node = manifest.label("app.kubernetes.io/version")
        text = node.text
    if version := _release_in(text):
        return Running(version, node.place)
    hidden = placeholder(text) or (node.unknown if not text else "")
    return Running(None, node.place, f"the version is not known: {hidden or 'nothing names a release'}", bool(hidden))


def installed_by(bound: Bound, version: Version) -> Running:
    """What the chart at `version` runs by default."""
    app, written = bound.chart.installs(version), bound.release.version
    doubt = bound.doubt or ("" if app else _why_no_version(bound, version))
    return Running(app, written.place if written.present else None, doubt, could_be_older=bound.is_assumed)


def _why_no_version(bound: Bound, version: Version) -> str:
    return "the chart is newer than its profile" if version > bound.chart.newest else "the chart names no version"


def running_with(
    default: Running, tag: Node, digest: Node, component: Component, is_learned: bool
) -> tuple[Running, Override]:
    """What it runs with these values for the tag and the digest. A learned chart knows each image's default tag."""
    if tag.unknown and (tag.present or not default.version):
        return Running(None, tag.place, f"the image tag is not known: {tag.unknown}", could_be_any=True), Override()
    if tag.truthy and tag.origin != CHART:
        return _retagged(default, tag, digest)
    if digest.truthy and digest.origin == WRITTEN:
        return Running(None, digest.place, "a digest names no release"), Override()
    if is_learned and not tag.truthy:
        return default, Override()
    if component.has_own_versions or is_learned:
        own = parse_version(tag_in(tag.text))
        doubt = default.doubt if own else "the profile does not say which version the chart installs"
        return Running(own, default.place, doubt), Override()
    return default, Override()


def _retagged(default: Running, tag: Node, digest: Node) -> tuple[Running, Override]:
    written, is_stale = _release_in(tag_in(tag.text)), None
    if digest.truthy and digest.origin == CHART:
        is_stale = Node(written != default.version, digest.place, unknown=default.doubt or digest.unknown)
        if is_stale.raw and not default.doubt:
            return default, Override(is_other_image=False, tag=tag, is_stale=is_stale)
    doubt = "" if written else f"the image tag {tag.text} names no release"
    return Running(written, tag.place, doubt), Override(is_other_image=True, tag=tag, is_stale=is_stale)
