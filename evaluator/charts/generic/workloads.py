"""The workloads that a generic chart would render."""

from collections.abc import Iterator

from ...knowledge.generic import GenericLayout
from ...kube.manifest import POD, Manifest
from ...kube.release import Release
from ...sources.kustomize import transforms
from ...syntax.document import Place
from ...tree.node import Node, assembled
from ..expansion import NOT_MODELLED, predicted_manifest
from .blocks import Block, at, enabled_items, inherited, workload_blocks
from .containers import containers, init_containers

_DEPENDS = "it depends on the chart's version, which is not known"


def kind_of(block: Block) -> str:
    """Empty for what does not keep running."""
    kinds = block.layout.kinds
    return kinds.get(block.settings.child("type").text or next(iter(kinds)), "")


def manifests(release: Release, blocks: list[Block], older_layouts: list[GenericLayout]) -> Iterator[Manifest]:
    """What an older layout reads in another way is unknown."""
    older = [block for layout in older_layouts for block in workload_blocks(release, layout)]
    for block in filter(kind_of, blocks):
        name = _name(release, block, is_alone=len(blocks) == 1)
        listed = containers(block, name.text)
        for twin in (each for each in older if each.key == block.key):
            listed = _agreed(listed, containers(twin, name.text))
        node = _workload(release, block, name, listed)
        manifest = _after_post_renderers(
            release, block, predicted_manifest(node, kind_of(block), (name.text,), release)
        )
        if manifest:
            yield manifest


def _agreed(listed: list[Node], others: list[Node]) -> list[Node]:
    twins = {each.child("name").text: each for each in others}
    agreed = []
    for container in listed:
        twin = twins.get(container.child("name").text, container)
        for key, field in list(container.items()):
            if field.plain() != twin.child(key).plain():
                container = container.with_child(key, field.blurred(_DEPENDS))
        agreed.append(container)
    return agreed


def _name(release: Release, block: Block, is_alone: bool) -> Node:
    values, key = block.values, block.key
    full = values.get("global", "fullnameOverride").text or values.child("fullnameOverride").text
    name = full or release.name or key or release.chart
    if not is_alone and key not in (block.layout.primary, name):
        name = f"{name}-{key}"
    renames = [block.settings.child(each) for each in block.layout.renames]
    renames += [value for each, value in values.child("global").items() if "name" in each.lower() and not full]
    is_plain = is_alone and (full or release.name) and not any(each.truthy for each in renames)
    return Node(name, unknown="" if is_plain else "the chart derives it from the release's name")


def _workload(release: Release, block: Block, name: Node, listed: list[Node]) -> Node:
    layout, own = block.layout, at(block.node, block.layout.pod)
    defaults, strategy = at(block.values, layout.pod_defaults), at(block.values, layout.pod_strategy)

    def option(key: str) -> Node:
        return inherited(key, own, defaults, strategy)

    pod = {key: option(key) for key in layout.pod_fields}
    pod |= {"containers": assembled(listed), "initContainers": assembled(init_containers(block))}
    pod["serviceAccountName"] = _account(block, name.text)
    marks = {key: _some_of(option(key)) for key in ("labels", "annotations")}
    template = _partial({"metadata": _partial(marks), "spec": _partial(pod)})
    spec = _partial({"replicas": block.settings.child("replicas"), "template": template})
    labels = _some_of(block.settings.child("labels"))
    metadata = _partial({"name": name, "namespace": Node(), "labels": labels, "annotations": release.annotations})
    return assembled({"metadata": metadata, "spec": spec}, _place_of(block, release), NOT_MODELLED)


def _place_of(block: Block, release: Release) -> Place:
    return block.node.place if block.key and block.node.place else release.place


def _account(block: Block, workload: str) -> Node:
    """Only one that the values ask for. The one that every release gets says nothing about what it runs."""
    chosen, declared = block.settings.child("serviceAccount"), at(block.values, block.layout.account)
    if chosen.child("name").truthy:
        return chosen.child("name")
    if block.layout.has_one_account:
        likely = declared.child("name").text or (workload if declared.child("create").truthy else "")
    else:
        likely = next((key for key, _ in enabled_items(declared)), "") if len(enabled_items(declared)) == 1 else ""
    return Node(workload if chosen.child("identifier").truthy else likely, unknown=NOT_MODELLED)


def _some_of(written: Node) -> Node:
    """The chart adds labels and annotations of its own."""
    return _partial(dict(written.items()))


def _partial(parts: dict[str, Node]) -> Node:
    return assembled(parts, None, NOT_MODELLED)


def _after_post_renderers(release: Release, block: Block, manifest: Manifest) -> Manifest | None:
    patched = transforms.apply_to_output(release.steps, manifest) if release.steps else manifest
    written = [each for _, each in enabled_items(at(block.node, block.layout.containers))]
    is_reordered = len(written) > 1 and any(each.child(key).truthy for each in written for key in block.layout.orders)
    if not patched or not is_reordered or patched.body.get(*POD).plain() == manifest.body.get(*POD).plain():
        return patched
    # A patch may pick its container by position.
    return transforms.apply_to_output([transforms.unmodelled("a post-renderer may change it")], manifest)
