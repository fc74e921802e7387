"""The containers of a generic chart's workload. Each field keeps the place of its key in the values."""

from collections.abc import Callable

from ...tree.node import WRITTEN, Node, assembled, unseen
from ..expansion import NOT_MODELLED
from ..inlets import Inlets
from .blocks import Block, at, enabled_items, inherited, sealed_throughout
from .probes import PROBES, probe

_SHARED = "other containers share these defaults; set it on this container"
# Go prints a number from here on as 1e+06.
_EXPONENT = 1_000_000


def containers(block: Block, workload: str) -> list[Node]:
    layout = block.layout
    if layout.containers is not None:
        return [_of_many(block, key, own) for key, own in enabled_items(at(block.node, layout.containers))]
    main = _container(block, Node(workload, block.node.child("image").place), block.node.child)
    sidecars = [each for name in layout.sidecars for each in enabled_items(block.node.child(name))]
    return [main.with_child("ports", unseen(NOT_MODELLED)), *(_sidecar(*each) for each in sidecars)]


def init_containers(block: Block) -> list[Node]:
    """Only those that keep running."""
    listed = enabled_items(at(block.node, block.layout.init_containers))
    return [_of_many(block, key, own) for key, own in listed if own.child("restartPolicy").text == "Always"]


def _of_many(block: Block, key: str, own: Node) -> Node:
    layout = block.layout
    defaults, strategy = at(block.node, layout.container_defaults), at(block.node, layout.container_strategy)
    routes = (layout.containers, layout.init_containers)
    if defaults.is_map and sum(len(enabled_items(at(block.node, route))) for route in routes) > 1:
        defaults = sealed_throughout(defaults, _SHARED)
    name = own.child("nameOverride") if own.child("nameOverride").truthy else Node(key)
    return _container(block, name.at(own.place), lambda field: inherited(field, own, defaults, strategy))


def _container(block: Block, name: Node, field: Callable[[str], Node]) -> Node:
    fields, probes = {key: field(key) for key in block.layout.container_fields}, field("probes")
    fields |= {"name": name, "image": _image(field("image"))}
    fields |= {key: _words(field(key)) for key in ("command", "args")}
    fields |= {"env": _variables(field("env")), "envFrom": _sources(field("envFrom"), block)}
    fields |= {f"{kind}Probe": probe(probes.child(kind), block) for kind in PROBES}
    fields |= {key: unseen(NOT_MODELLED) for key in ("volumeMounts", "imagePullPolicy")}
    return assembled(fields)


def _sidecar(key: str, written: Node) -> Node:
    name = written.child("name") if written.child("name").truthy else Node(key, written.place)
    return written.with_child("name", name).with_child("env", _variables(written.child("env")))


def _image(image: Node) -> Node:
    if not image.is_map:
        return image
    repository, tag, digest = (image.child(key) for key in ("repository", "tag", "digest"))
    text = repository.text + (f":{tag.text}" if tag.text else "") + (f"@{digest.text}" if digest.text else "")
    place = tag.place if tag.present else repository.place
    return Node(text if repository.text else "", place, WRITTEN, repository.unknown or tag.unknown)


def _words(written: Node) -> Node:
    """A string is one word."""
    if not isinstance(written.raw, str) or not written.raw:
        return written
    return assembled([written], written.place).sealed("it is a string, and would have to become a list")


def _variables(env: Node) -> Node:
    if env.is_list:
        return env.with_parts([_variable(each.child("name"), each) for each in env.elements()])
    if env.misfit(dict):
        return env
    # A variable sees only those before it, and the chart puts those that depend on others last.
    ordered = sorted(env.items(), key=lambda item: (item[1].child("dependsOn").truthy, item[0]))
    inlets = Inlets()
    inlets.rest, inlets.extra, inlets.extra_is_map = env.rest, env, True
    inlets.parts = [unseen(env.rest, env.place)] if env.rest else []
    inlets.parts += [_variable(Node(name), value) for name, value in ordered]
    return inlets


def _variable(name: Node, written: Node) -> Node:
    value = written.child("value") if written.is_map else written
    if written.is_map and "value" not in written.names():
        source = written.child("valueFrom") if written.child("valueFrom").present else written
        return assembled({"name": name, "valueFrom": source})
    if isinstance(value.raw, int | float) and abs(value.raw) >= _EXPONENT:
        value = value.blurred("Helm prints so large a number with an exponent")
    return assembled({"name": name, "value": value})


def _sources(listed: Node, block: Block) -> Node:
    return listed.with_parts([_source(each, block) for each in listed.elements()]) if listed.is_list else listed


def _source(entry: Node, block: Block) -> Node:
    """The chart's own ConfigMaps are not read, and none of the same name elsewhere may stand in for one."""
    short, own = entry.child("configMap"), entry.get("configMapRef", "identifier")
    if short.text in at(block.values, block.layout.config_maps).names():
        own = short
    if own.truthy:
        return entry.with_child("configMapRef", assembled({"name": Node(f"{own.text} of the chart", own.place)}))
    return entry.with_child("configMapRef", assembled({"name": short})) if short.truthy else entry
