"""Which version of its binary a container runs, from its image or from its chart."""

from typing import NamedTuple

from ..facts.controller.settings import Container
from ..facts.fact import Fact, Facts
from ..knowledge.profile import Component
from ..knowledge.versions import Version, parse_version
from ..syntax.document import Place
from ..syntax.templates import placeholder
from ..tree.node import CHART, WRITTEN
from .identify import Bound
from .predict import Modelled


class Running(NamedTuple):
    version: Version | None
    place: Place | None
    doubt: str = ""
    """Why `version` is only assumed, or not known."""
    could_be_any: bool = False
    """Otherwise a version that is not known is taken to be the newest."""
    could_be_older: bool = True
    """False if the doubt is only about how new it is."""


def running_in(container: Container, component: Component | None) -> Running:
    node, text = container.node.child("image"), container.tag
    if component and component.spec.get("versionFrom") == "label":
        node = container.manifest.label("app.kubernetes.io/version")
        text = node.text
    if version := parse_version(text):
        return Running(version, node.place)
    hidden = placeholder(text) or (node.unknown if not text else "")
    return Running(None, node.place, f"the version is not known: {hidden or 'nothing names a release'}", bool(hidden))


def running_from_chart(
    bound: Bound, version: Version, workload: Modelled, container: Container, component: Component
) -> tuple[Running, Facts]:
    """What the chart at `version` runs with these values, and the facts about an overridden image."""
    app, tag, digest = bound.chart.installs(version), workload.tag, workload.digest
    place = bound.release.version.place if bound.release.version.present else None
    doubt = bound.doubt or ("" if app else "the chart is newer than its profile")
    default = Running(app, place, doubt, could_be_older=bound.is_assumed)
    if "versionFrom" in component.spec:
        return default, {}
    if container.node.child("image").text != workload.image.text:
        return running_in(container, component), {"image.overridden": Fact(True)}
    if tag.unknown and (tag.present or not app):
        return Running(None, tag.place, f"the image tag is not known: {tag.unknown}", could_be_any=True), {}
    if tag.truthy and tag.origin != CHART:
        return _overridden(workload, default)
    if not tag.truthy and digest.truthy and digest.origin == WRITTEN:
        return Running(None, digest.place, "a digest names no release"), {}
    if component.has_own_versions:
        own = parse_version(tag.text)
        return Running(own, place, doubt if own else "the profile does not say which version the chart installs"), {}
    return default, {}


def _overridden(workload: Modelled, default: Running) -> tuple[Running, Facts]:
    tag, digest = workload.tag, workload.digest
    written = parse_version(tag.text)
    facts = {"image.overridden": Fact(True), "image.tag": Fact(tag.text, tag.place, WRITTEN)}
    if digest.truthy and digest.origin == CHART:
        is_stale = written != default.version
        facts["image.stale_digest"] = Fact(is_stale, digest.place, unknown=default.doubt or digest.unknown)
        if is_stale and not default.doubt:
            return default, facts | {"image.overridden": Fact(False)}
    return Running(written, tag.place, "" if written else f"the image tag {tag.text} names no release"), facts
