"""A generic chart's probe: either its `spec` as written, or one that the chart builds around the timings in it."""

from ...tree.node import Node, assembled, unseen
from .blocks import Block, at, enabled_items

PROBES = ("liveness", "readiness", "startup")
_TIMINGS = ("initialDelaySeconds", "periodSeconds", "timeoutSeconds", "failureThreshold")
_BORROWED = "the workload has no Service port, and some versions of the chart then take that of another Service"
_HANDLERS = {"HTTP": "httpGet", "HTTPS": "httpGet", "GRPC": "grpc", "COMMAND": "exec"}


def probe(written: Node, block: Block) -> Node:
    switch, spec = written.child("enabled"), written.child("spec")
    if switch.unknown or not switch.truthy:
        return unseen(switch.unknown, switch.place)
    if written.child("custom").truthy:
        return spec
    services = at(block.values, block.layout.services)
    ports = _service_ports(services, block.key)
    if block.layout.probes_need_a_port and not ports:
        borrowed = _BORROWED if enabled_items(services) else ""
        return unseen(services.unknown or services.rest or borrowed, switch.place)
    fields = {name: _timing(spec.child(name)) for name in _TIMINGS}
    kind = written.child("type").text or ("COMMAND" if written.child("command").truthy else "")
    fields[_HANDLERS.get(kind, "tcpSocket")] = assembled({"port": _port(written.child("port"), ports)})
    return assembled(fields, spec.place)


def _timing(value: Node) -> Node:
    is_converted = value.present and type(value.raw) is not int
    return value.blurred("the chart's versions convert it to a number in different ways" if is_converted else "")


def _service_ports(services: Node, workload: str) -> list[Node]:
    own = (each for _, each in enabled_items(services) if each.child("controller").text in (workload, ""))
    return [port for service in own for _, port in enabled_items(service.child("ports"))]


def _port(written: Node, ports: list[Node]) -> Node:
    """Only a port that is given by its name matters to a rule."""
    if written.truthy or written.unknown:
        return written
    targets = [port.child("targetPort") for port in ports]
    if len(targets) == 1:
        return targets[0]
    is_named = any(isinstance(target.raw, str) for target in targets)
    return unseen("it is that of the workload's primary Service") if is_named else Node()
