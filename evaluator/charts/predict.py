"""The workloads that a profiled chart would render from a release's values, without the chart on disk."""

from collections.abc import Iterator

from ..config import Config
from ..knowledge.catalogue import Catalogue
from ..knowledge.expression import Undecided, values_path
from ..knowledge.layout import Layout, Template, ValueSpec
from ..knowledge.profile import Component
from ..knowledge.signs import is_container_block
from ..knowledge.versions import Version
from ..kube.assumption import MIRRORED, NEWER, UNPINNED, Assumption
from ..kube.images import tag_in
from ..kube.manifest import Manifest
from ..kube.release import HELM, Release
from ..sources.kustomize.transforms import apply_to_output
from ..syntax.document import Place, nowhere
from ..tree.node import CHART, Node, assembled, rewritten
from .expansion import CONFIG, NOT_MODELLED, Expansion, Workload, predicted_manifest
from .identify import Bound, bind, chart_of, is_mirrored
from .inlets import inlets_of
from .leases import InChart
from .running import Override, installed_by, running_in, running_with
from .values import Values


def expand(release: Release, catalogue: Catalogue, config: Config) -> Expansion | None:
    if catalogue.chart(release.chart) and config.chart_of(release.place.path).partition("@")[0] == release.chart:
        release = release._replace(is_vouched_for=True)
    chart = chart_of(release, catalogue)
    bound = bind(release, chart) if chart else None
    return predict(bound) if bound else None


def predict(bound: Bound, always: bool = False) -> Expansion:
    """`always` includes the workloads and probes that are switched off."""
    variants = [list(workloads(bound, version, always)) for version in bound.versions]
    return Expansion(bound.release, bound, variants, list(_remarks(bound)), _hidden_switch(bound))


def _remarks(bound: Bound) -> Iterator[Assumption]:
    release, version = bound.release, bound.versions[-1]
    name = release.chart
    if bound.is_assumed:
        how = f"--chart {name}@VERSION names another" if release.deployer == HELM else "the release pins none"
        yield Assumption(f"Assumed version {version} of the chart {name}; {how}.", UNPINNED, name)
    elif version > bound.chart.newest:
        text = f"The chart {name} {version} is newer than its profile, and was judged as {bound.chart.newest}."
        yield Assumption(text, NEWER, f"{name} {version}")
    if is_mirrored(bound):
        text = f"The chart {name} from {release.repository.rpartition('@')[2]} was taken for a mirror of upstream's."
        yield Assumption(text, MIRRORED, name)


def _hidden_switch(bound: Bound) -> str:
    values = bound.values
    for template in bound.layout.templates:
        try:
            if template.condition:
                values.holds(template.condition)
        except Undecided as reason:
            if not values.likely(template.condition):
                return f"whether the values turn {template.name} on is not known: {reason}"
    parts = [part for part, condition in bound.layout.unlearned.items() if values.likely(condition)]
    return f"{' and '.join(parts)} could not be learned from the chart {bound.chart.name}" if parts else ""


def workloads(bound: Bound, version: Version, always: bool, only: Component | None = None) -> Iterator[Workload]:
    release, layout = bound.release, bound.chart.at(version)
    values = Values.of(release, layout.defaults, all_on=always)
    default = installed_by(bound, version)
    for template in bound.chart.in_order(layout.templates):
        if template.condition and not always and not values.likely(template.condition):
            continue
        component = bound.chart.component_of(template)
        if not component or (only and component is not only):
            continue
        repository, tag = template.image or component.images[0].replace("*", ""), values.read(template.tag)
        image = Node(f"{repository}:{tag_in(tag.text) or 'default'}", tag.place, CHART)
        name = values.read(template.container).text or template.key
        manifest = apply_to_output(release.steps, _manifest(release, values, template, name, image))
        container = next((c for c in manifest.containers if c.child("name").text == name), None) if manifest else None
        if not manifest or not container:
            continue
        if component.version_is_label:
            running, override = default, Override()
        elif container.child("image").text != image.text:
            running, override = running_in(manifest, container, component), Override(is_other_image=True)
        else:
            running, override = running_with(
                default, tag, values.read(template.digest), component, bool(template.image)
            )
        place = _block_about(container, release)
        label = "" if bound.chart.is_curated else _label(release, template, layout)
        in_chart = InChart(bound.chart, version, template, release)
        yield Workload(manifest, container, component, running, place, values.tree, override, label, in_chart)


def _manifest(release: Release, values: Values, template: Template, container_name: str, image: Node) -> Manifest:
    container = {key: values.read(spec) for key, spec in template.container_fields.items()}
    container |= {key: as_printed(probe) for key, probe in container.items() if key.endswith("Probe")}
    container["name"], container["image"], container["command"] = Node(container_name), image, Node()
    container["args"] = inlets_of(values, template.args, "flag")
    container["env"] = inlets_of(values, template.env, "name")
    container[CONFIG] = values.read(template.config)
    if template.ports is not None:
        container["ports"] = Node([{"name": name} for name in template.ports], None, CHART)
    containers = [assembled({}) for _ in range(template.position)] + [_partial(container)]
    pod = {key: values.read(spec) for key, spec in template.pod_fields.items()} | {"containers": assembled(containers)}
    body = _partial({"replicas": values.read(template.replicas), "template": _partial({"spec": _partial(pod)})})
    if template.unknown_if and values.likely(template.unknown_if):
        body = body.blurred("the values replace the workload in a way that is not modelled")
    name, others = _names(release, values.tree, template.name)
    metadata = _partial({"name": name, "namespace": Node(), "annotations": release.annotations})
    node = assembled({"metadata": metadata, "spec": body}, nowhere(), NOT_MODELLED)
    return predicted_manifest(node, values.read(template.kind).text or "Deployment", (name.text, *others), release)


def _partial(parts: dict[str, Node]) -> Node:
    return assembled(parts, None, NOT_MODELLED)


def as_printed(probe: Node) -> Node:
    """A template prints "5" without its quotes."""

    def is_quoted_number(data: object) -> bool:
        return isinstance(data, str) and data.isascii() and data.isdigit() and len(data) < 10

    if not any(is_quoted_number(field.raw) for _, field in probe.items()):
        return probe
    return rewritten(probe, is_quoted_number, lambda text: Node(int(text.raw), text.place, text.origin, text.unknown))


def _names(release: Release, values: Node, usual: str) -> tuple[Node, tuple[str, ...]]:
    """Charts derive names in many ways, so under another release name the name is only a likely one."""
    prefix = values.child("fullnameOverride").text or release.name
    if not values.child("nameOverride").truthy and (not prefix or (usual == prefix or usual.startswith(f"{prefix}-"))):
        return Node(usual), ()
    guesses = (f"{prefix}-{usual}", usual.replace(release.chart, prefix))
    return Node(usual, unknown="the chart derives it from the release's name"), guesses


def _label(release: Release, template: Template, layout: Layout) -> str:
    """The one that a reading by convention finds keeps that name, so that learning a chart keeps its fingerprints."""
    usual = (each for each in layout.templates if is_container_block(_first_path(each.container_fields["resources"])))
    return release.chart if template is next(usual, layout.templates[0]) else f"{release.chart} {template.key}"


def _first_path(spec: ValueSpec) -> tuple[str, ...] | None:
    """The path of the block that holds the first value which the spec reads."""
    while isinstance(spec, list | dict) and spec:
        spec = spec[0] if isinstance(spec, list) else spec.get("then") or spec.get("merge", [None])[-1]
    return values_path(spec)[:-1] if isinstance(spec, str) else None


def _block_about(container: Node, release: Release) -> Place:
    """The block of the values that is about this container, if the user wrote one."""
    resources, home = container.child("resources").place, release.home
    if resources and home.path and resources.document is home.document and len(resources.route) > len(home.route) + 1:
        return Place(resources.document, resources.route[:-1])
    return release.place
