"""The version of a container's own image, and the releases of a chart that run it."""

from ...charts.identify import exact_version
from ...charts.values import Values
from ...knowledge.profile import Chart, Component
from ...knowledge.versions import Version, parse_version
from ...kube.images import split_image, tag_in
from ...tree.node import CHART, Node
from ..controller.build import Controller
from ..fact import Fact


def image_version(controller: Controller) -> Fact:
    """A Version, or None if it is not certain. A label may give the product's version, but never the image's."""
    image, running = controller.container.node.child("image"), controller.running
    if controller.component and controller.component.version_is_label:
        return Fact(None if image.unknown else parse_version(split_image(image.text).tag), image.place)
    return Fact(None if running.doubt else running.version, running.place)


def shipped_by(chart: Chart, release: Version, component: Component) -> Version | None:
    """The version of the component's image that the chart runs by default."""
    layout = chart.at(release)
    template = next((each for each in layout.templates if chart.component_of(each) is component), None)
    if not template:
        return None
    tag = Values(Node(layout.defaults, None, CHART), layout.defaults).read(template.tag)
    if tag.truthy:
        return parse_version(tag_in(tag.text))
    return None if tag.unknown or component.has_own_versions else chart.installs(release)


def release_running(chart: Chart, component: Component, image: Version) -> Version | None:
    """The last that runs this image, or the nearest one. A chart often gets a permission some releases too late."""
    releases = [each for each in chart.table.versions if chart.oldest <= each <= chart.newest]
    shipped = {each: own for each in releases if (own := shipped_by(chart, each, component))}
    same_series = [each for each in shipped.values() if each.series == image.series]
    newest = max(shipped.values(), default=None)
    if same_series:
        nearest = max((each for each in same_series if each <= image), default=min(same_series))
    elif newest and newest < image and newest.major == image.major:
        nearest = newest
    else:
        return None
    return max(each for each in shipped if shipped[each] == nearest)


def chart_running(component: Component) -> Chart | None:
    """The product's chart that has this component, and a table."""
    charts = component.profile.charts
    return next((each for each in charts if shipped_by(each, each.newest, component) and each.table.versions), None)


def pinned_chart(controller: Controller) -> tuple[Chart, Version] | None:
    """The known chart that it is predicted or rendered from."""
    release = controller.any_release
    version = exact_version(release) if release else None
    if not release or not version or not controller.component:
        return None
    charts = [controller.bound.chart] if controller.bound else controller.component.profile.charts
    return next(((each, version) for each in charts if release.chart in each.names and version >= each.oldest), None)


def release_installing(chart: Chart, product: Version) -> Version | None:
    """The chart's release that stands for the manifests of this version of the product."""
    apps = {
        each: app for each in chart.table.versions if (app := chart.installs(each)) and app.series == product.series
    }
    return max((each for each in apps if apps[each] <= product), default=min(apps, default=None))
