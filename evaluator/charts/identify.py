"""Which chart, at which version, a release means."""

import re
from bisect import bisect_left
from functools import lru_cache

from ..knowledge.addresses import address_of, is_among
from ..knowledge.catalogue import Catalogue
from ..knowledge.conventions import conventions
from ..knowledge.layout import Layout
from ..knowledge.profile import Chart
from ..knowledge.versions import Version, parse_range, parse_version
from ..kube.release import ChartText, Release
from ..namedtuples import NamedTuple
from ..patterns import regex
from ..tree.node import WRITTEN
from .values import Values

IS_A_RANGE = "is a range"
_IMAGE_LINE = regex(r"(name|[iI]mage\w{0,20}|[rR]epository|[rR]egistry): *(?=([^,\n]{1,300}))")
_IMAGE_FIELD = regex(r"(image): *([^,\n]{1,300})")


class Bound(NamedTuple):
    """A release with the chart versions that it may mean."""

    release: Release
    chart: Chart
    versions: list[Version]
    """One, or those of a range at which the facts differ. The newest is last."""
    doubt: str = ""
    is_assumed: bool = False

    @property
    def layout(self) -> Layout:
        return self.chart.at(self.versions[-1])

    @property
    def values(self) -> Values:
        return Values.of(self.release, self.layout.defaults)

    @property
    def app_version(self) -> Version | None:
        """What the chart installs by default; None unless that is certain."""
        return None if self.doubt else self.chart.installs(self.versions[-1])


def chart_of(release: Release, catalogue: Catalogue) -> Chart | None:
    """The profiled chart of that name, unless where the release takes it from shows that it is another."""
    address, wanted = address_of(release.repository), exact_version(release)

    def fit(chart: Chart) -> tuple[bool, bool]:
        covers = not wanted or chart.oldest <= wanted <= chart.newest
        return covers, bool(wanted and wanted >= chart.oldest and address and is_among(address, chart.publishers))

    return max((chart for chart in catalogue.charts(release.chart) if _may_be(release, chart)), key=fit, default=None)


def _may_be(release: Release, chart: Chart) -> bool:
    if release.is_vouched_for:
        return True
    if release.on_disk:
        return _is_copy(release.on_disk, chart)
    # A chart that the user has learned has no publishers: it is theirs from wherever they take it.
    if chart.is_learned and not chart.publishers:
        return True
    if _is_from_another_publisher(release.repository, chart):
        return False
    # Many learned charts have everyday names, so an address that may be a mirror must serve a version that we know.
    address, version = address_of(release.repository), exact_version(release)
    is_sure = (
        chart.is_curated or not address or is_among(address, chart.publishers) or _is_called_a_mirror(address, chart)
    )
    return is_sure or not version or version in chart.releases


def _is_called_a_mirror(address: str, chart: Chart) -> bool:
    return _is_a_cache(address, chart) or any(word in address for word in conventions()["addresses"]["mirrorWords"])


def _is_a_cache(address: str, chart: Chart) -> bool:
    """A pull-through cache has upstream's address in its own."""
    return any(f"/{each}/" in f"{address}/" for each in chart.publishers)


@lru_cache(maxsize=64)
def _is_copy(text: ChartText, chart: Chart) -> bool:
    """A team's own chart is often named after the product whose resources it holds."""
    if not text.templates:
        return True
    if not chart.at(None).templates:
        return "CustomResourceDefinition" in text.templates
    if text.runs_nothing:
        return False
    images = (image for component in chart.profile.components.values() for image in component.images)
    learned = ["/".join(each.image.split("/")[-2:]) for each in chart.at(None).templates if each.image]
    lines = _IMAGE_LINE.findall(text.values) + _IMAGE_FIELD.findall(text.templates)
    # Some charts give an image's last part as `name`. Many give their own name that way, which shows nothing.
    named = " ".join(value for key, value in lines if key != "name" or value.strip("\"' }") not in chart.names)
    return any(_mentions(named, image) for image in (*images, *learned))


def _mentions(text: str, image: str) -> bool:
    """A chart may give the parts of an image's path one by one."""
    parts = (re.escape(part).replace(r"\*", r"[\w.-]*") for part in image.split("/"))
    return all(re.search(rf"(?<![\w.-]){part}(?![\w.-])", text) for part in parts)


def _is_from_another_publisher(repository: str, chart: Chart) -> bool:
    known, address = conventions()["addresses"], address_of(repository)
    if is_among(address, chart.publishers):
        return False
    if any(name in repository.lower() for name in known["repackagers"]):
        return not _is_a_cache(address, chart)
    if not chart.publishers or _is_called_a_mirror(address, chart):
        return False
    return f".{address.partition('/')[0]}".endswith(tuple(f".{host}" for host in known["public"]))


def is_mirrored(bound: Bound) -> bool:
    address = address_of(bound.release.repository)
    return bool(address and bound.chart.publishers and not is_among(address, bound.chart.publishers))


def bind(release: Release, chart: Chart) -> Bound | None:
    """None if the profile does not cover this version."""
    text = _version_text(release)
    if exact := exact_version(release):
        return _at_version(release, chart, exact) if exact >= chart.oldest else None
    wanted = parse_range("*" if release.version.unknown else text)
    if not wanted:
        return assumed(release, chart, _fitting_the_tag(release, chart))
    points = {chart.oldest, chart.newest, *wanted.edges(), *chart.history.turning_points, *(v for v, _ in chart.steps)}
    if not chart.steps:
        points.update(*(component.history.turning_points for component in chart.profile.components.values()))
    admitted = sorted(point for point in points if wanted.admits(point) and point >= chart.oldest)
    distinct = {_facts_key(chart, version): version for version in admitted}
    doubt = f"the chart's version is not known: {release.version.unknown or f'{text} {IS_A_RANGE}'}"
    return Bound(release, chart, sorted(distinct.values()), doubt) if admitted else None


def _version_text(release: Release) -> str:
    return release.version.text.rpartition("/")[2].partition("@")[0]


def exact_version(release: Release) -> Version | None:
    return parse_version(_version_text(release).removeprefix(f"{release.chart}-"))


def _at_version(release: Release, chart: Chart, version: Version) -> Bound:
    """Of a version between two that were learned, only what those agree on is known."""
    at = bisect_left(chart.releases, version)
    if at == len(chart.releases) or chart.releases[at] == version:
        return Bound(release, chart, [version])
    before, after = chart.releases[at - 1 : at + 1]
    is_alike = chart.at(before) == chart.at(after) and (
        not chart.steps or chart.installs(before) == chart.installs(after)
    )
    if is_alike:
        return Bound(release, chart, [version])
    return Bound(release, chart, [before, after], f"version {version} of the chart was not learned")


def assumed(release: Release, chart: Chart, version: Version) -> Bound:
    return Bound(release, chart, [version], "the chart's version is assumed", is_assumed=True)


def _facts_key(chart: Chart, version: Version) -> tuple[int, ...]:
    """Equal for two versions between which no fact changes."""

    def passed(points: set[Version], reached: Version | None) -> int:
        return len([point for point in points if reached and point <= reached])

    app = chart.installs(version)
    by_component = [passed(each.history.turning_points, app) for each in chart.profile.components.values()]
    return (passed(chart.history.turning_points, version), *by_component)


def _fitting_the_tag(release: Release, chart: Chart) -> Version:
    """The chart version that installs the image tag which the values write, or else the newest."""
    newest = chart.at(None)
    values = Values.of(release, newest.defaults)
    for template in newest.templates:
        tag, component = values.read(template.tag), chart.component_of(template)
        # Where the chart pins a tag, that image has version numbers of its own.
        is_the_products = (
            not template.image or not Values.of(release._replace(layers=()), newest.defaults).read(template.tag).truthy
        )
        if not component or component.version_is_label or not is_the_products:
            continue
        if tag.origin == WRITTEN and (app := parse_version(tag.text)):
            return chart.fitting(app)
    return chart.newest
