"""Values of a chart that has no profile. Only what they write counts; what they leave out is unknown."""

from collections.abc import Iterator

from ..config import Config
from ..errors import suggest
from ..knowledge.catalogue import Catalogue
from ..knowledge.profile import Chart
from ..knowledge.signs import (
    NO_DEFAULTS,
    POD_FIELDS,
    blocks_with_pods,
    container_blocks,
    election_settings,
    first_of,
    is_controller_chart,
)
from ..kube.assumption import UNPROFILED, Assumption
from ..kube.manifest import Manifest
from ..kube.release import Release
from ..sources.kustomize import transforms
from ..syntax.document import nowhere
from ..tree.node import Node, assembled, unseen
from .expansion import CONFIG, Expansion, Workload, predicted_manifest
from .identify import chart_of
from .predict import as_printed
from .running import Running

_ONLY_WRITTEN = "so only what its values write was judged."


def expand(release: Release, catalogue: Catalogue, config: Config) -> Expansion | None:
    """None unless it is evidently a controller's chart."""
    if release.on_disk and release.on_disk.runs_nothing:
        return None
    namesake = None if release.on_disk and release.on_disk.templates else catalogue.chart(release.chart)
    is_certain = release.is_vouched_for or bool(namesake and _is_the_product(release, namesake, catalogue))
    is_certain = is_certain or bool(config.about([release.chart, release.name]).is_controller)
    if not is_certain and not is_controller_chart(release.chart, release.values()):
        return None
    remarks = []
    if namesake:
        text = f"No profile covers the chart {_full_name(release)}, {_ONLY_WRITTEN}"
        remarks.append(Assumption(text, UNPROFILED, release.chart))
    elif release.is_vouched_for:
        nearest = suggest(release.chart, catalogue.chart_names())
        text = f"The chart {release.chart} has no profile, {_ONLY_WRITTEN}{nearest}"
        remarks.append(Assumption(text, UNPROFILED, release.chart))
    found = list(workloads(release))
    return Expansion(release, None, [found], remarks) if found else None


def _is_the_product(release: Release, namesake: Chart, catalogue: Catalogue) -> bool:
    """An older version of a known chart is, and so is anyone's chart with a name that only that product has."""
    return bool(namesake.at(None).templates) and (namesake.is_curated or chart_of(release, catalogue) is not None)


def _full_name(release: Release) -> str:
    return f"{release.chart} {edition(release)}".strip()


def edition(release: Release) -> str:
    """Enough to tell it from a profiled chart of the same name, and without the credentials of its address."""
    source = release.repository.rpartition("@")[2]
    return " ".join(filter(None, (release.version.text, source and f"from {source}")))


def workloads(release: Release) -> Iterator[Workload]:
    values = release.values(unseen(NO_DEFAULTS))
    blocks = [(route, block) for route, block in container_blocks(values) if block.child("enabled").raw is not False]
    with_pods = blocks_with_pods(values)
    running = Running(None, release.version.place, "the chart has no profile")
    for index, (route, block) in enumerate(with_pods or blocks[-1:]):
        # Replicas and election are written beside the container's block or above it.
        holders = [values.get(*route[:depth]) for depth in range(len(route), -1, -1)]
        if not index:
            holders += [other for _, other in blocks]
        name = " ".join([release.chart or "the chart", *(route[-1:] if len(with_pods) > 1 else [])])
        container = _container(release, block, election_settings([block] if index else holders))
        manifest = _after_post_renderers(release, _manifest(release, name, container, first_of(holders, "replicas")))
        if manifest:
            yield Workload(manifest, manifest.containers[0], None, running, release.place, release.values())


def _container(release: Release, block: Node, election: Node) -> Node:
    fields = {field: _switched_on(block.child(field)).blurred(_unread(release, field)) for field in POD_FIELDS}
    fields |= {key: as_printed(probe) for key, probe in fields.items() if key.endswith("Probe")}
    fields |= {"name": Node("controller"), "args": first_of([block], "args"), "command": Node()}
    fields |= {"env": _variables(first_of([block], "env")), CONFIG: election}
    return _partial(fields)


def _manifest(release: Release, name: str, container: Node, replicas: Node) -> Manifest:
    pod = _partial({"containers": assembled([container])})
    spec = _partial({"replicas": replicas, "template": _partial({"spec": pod})})
    metadata = {"name": Node(name, unknown=NO_DEFAULTS), "namespace": Node(), "annotations": release.annotations}
    node = assembled({"metadata": _partial(metadata), "spec": spec}, nowhere())
    return predicted_manifest(node, "Deployment", (name,), release)


def _partial(parts: dict[str, Node]) -> Node:
    return assembled(parts, None, NO_DEFAULTS)


def _unread(release: Release, key: str) -> str:
    templates = release.on_disk.templates if release.on_disk else ""
    return "no template of the chart reads it" if templates and f".{key}" not in templates else ""


def _after_post_renderers(release: Release, manifest: Manifest) -> Manifest | None:
    """The container's real name is not known, so no patch can be matched to it."""

    def pod(each: Manifest) -> object:
        return each.pod.child("containers").plain(), each.node.child("spec").unknown

    patched = transforms.apply_to_output(release.steps, manifest) if release.steps else None
    if not patched or pod(patched) == pod(manifest):
        return manifest
    return transforms.apply_to_output([transforms.unmodelled("a post-renderer may change it")], manifest)


def _switched_on(setting: Node) -> Node:
    return Node() if setting.child("enabled").raw is False else setting


def _variables(env: Node) -> Node:
    if not env.is_map:
        return env
    return assembled([assembled({"name": Node(name), "value": value}) for name, value in env.items()])
