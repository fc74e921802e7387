"""Whether a container's probes ask where its health server listens."""

from collections.abc import Iterator

from ...knowledge.binary import Binary
from ...knowledge.conventions import conventions, matches, pattern
from ...kube.probes import PROBE_KINDS
from ...namedtuples import NamedTuple
from ...tree.node import BINARY, WRITTEN, Node
from ..fact import Fact, Facts
from .container import Container, Setting, held
from .listeners import Address, Target, address_in, is_loopback, listening, mentions, target_of
from .settings import config_file, read_written, written_settings

_HANDLERS = ("httpGet", "tcpSocket")


class Server(NamedTuple):
    setting: Setting
    address: Address
    is_dedicated: bool
    """Whether it is known to be the only listener that answers health checks."""
    default: Address | None = None
    also_on: tuple[int, ...] = ()


def health_facts(container: Container, binary: Binary, values: Node | None = None) -> Facts:
    """`values` are those of the chart from which the container is predicted. Its templates' ports are not seen."""
    targets = [target for kind in PROBE_KINDS if (target := target_of(container, kind))]
    if not targets:
        return {}
    setting = listening(container, binary.health, binary) if binary.health else _by_convention(container)
    if setting is None:
        return {}
    is_written = setting.node.origin == WRITTEN
    if not (server := _server(setting, binary)):
        return _undecided(setting.unknown, setting.node) if setting.unknown and is_written else {}
    seen = [target for target in targets if target.number is not None]
    if astray := _astray(container, server, seen):
        doubt = _doubt(container, server, astray[0], values)
        return _undecided(doubt, astray[0].port) if doubt else _fault(container, server, astray, seen)
    if seen:
        reason = next((each.port.unknown for each in targets if each.port.present and each.port.unknown), "")
        return _undecided(reason, setting.node) if reason else {"health.fault": Fact()}
    if not is_written:
        return {}
    if values is not None and server.default:
        return _moved_under_a_chart(server, targets[0], values)
    reason = next((each.port.unknown for each in targets if each.port.unknown), "")
    return _undecided(reason, setting.node) if reason else {}


def _undecided(reason: str, node: Node) -> Facts:
    return {"health.fault": Fact(None, node.place, unknown=reason)}


def _by_convention(container: Container) -> Setting | None:
    """A flag wins over a variable, and that over the file."""
    for kind, name in reversed(list(written_settings(container))):
        if matches("healthAddress", name) or (kind == "env" and matches("healthVariable", name)):
            setting = read_written(container, kind, name)
            if setting.text or setting.unknown:
                return setting
    for key in conventions()["healthKeys"]:
        if (value := config_file(container).get(*key.split("."))).present:
            return held(key, value, "")
    return None


def _server(setting: Setting, binary: Binary) -> Server | None:
    address = None if setting.node.unknown else address_in(setting.text)
    if not address:
        return None
    if binary.health:
        return Server(setting, address, True, address_in(binary.health.default), binary.health.also_on)
    return Server(setting, address, matches("dedicatedHealthAddress", setting.name))


def _astray(container: Container, server: Server, targets: list[Target]) -> list[Target]:
    """The probes that are meant for the health server and cannot reach it."""
    has_reached = any(target.number == server.address.port for target in targets)
    found = []
    for target in targets:
        host = target.handler.child("host")
        if host.unknown or (host.text and not is_loopback(host.text)):
            continue
        if target.number == server.address.port:
            is_astray = is_loopback(server.address.host) and not host.text
        else:
            may_have_a_second = has_reached and not server.is_dedicated
            is_astray = _asks_for_health(target) and not may_have_a_second and not _is_served(container, server, target)
        if is_astray and not _is_a_sidecars(container, target):
            found.append(target)
    return found


def _asks_for_health(target: Target) -> bool:
    if not target.is_http:
        return matches("healthPortName", target.port_name)
    is_plain = target.handler.child("scheme").text != "HTTPS"
    return is_plain and bool(pattern("healthPath").search(target.handler.child("path").text))


def _is_served(container: Container, server: Server, target: Target) -> bool:
    """Whether another of the program's listeners is on the probe's port, and may answer it."""
    port = target.number or 0
    if port in server.also_on:
        return True
    names = [name for name, data in _other_settings(container, server.setting) if mentions(data, port)]
    if server.is_dedicated and server.address.port and target.is_http:
        # A metrics server answers a health path with 404.
        return any(not matches("metricsListener", name) for name in names)
    is_declared_for_more = bool(target.port_name) and not matches("healthPortName", target.port_name)
    return bool(names) or (is_declared_for_more and not server.is_dedicated)


def _other_settings(container: Container, own: Setting) -> Iterator[tuple[str, object]]:
    for kind, name in written_settings(container):
        is_overridden = kind == "env" and matches("healthVariable", name)
        if name.lstrip("-") != own.name.lstrip("-") and not is_overridden and not _is_expanded(container, name):
            yield name, read_written(container, kind, name).text
    yield from ((key, value.plain()) for key, value in config_file(container).items())


def _is_expanded(container: Container, variable: str) -> bool:
    """Such a variable counts as the flag that it fills."""
    return any(f"$({variable})" in word.text for word in container.words)


def _is_a_sidecars(container: Container, target: Target) -> bool:
    started_first = container.pod.child("initContainers").elements()
    lasting = [each for each in started_first if each.child("restartPolicy").text == "Always"]
    others = [each for each in (*container.manifest.containers, *lasting) if each.child("name").text != container.name]
    return any(mentions(each.plain(), target.number or 0) for each in others)


def _doubt(container: Container, server: Server, target: Target, values: Node | None) -> str:
    if server.setting.node.origin != BINARY:
        return "" if values is not None else container.hidden_arguments
    if values is not None and mentions(values.plain(), target.number or 0, skipping=_HANDLERS):
        return "another value holds the probe's port, and may move the health server there"
    return server.setting.unknown


def _fault(container: Container, server: Server, astray: list[Target], targets: list[Target]) -> Facts:
    first, setting = astray[0], server.setting
    fault = _kind_of_fault(server.address, first.number)
    # The line to edit is that of the one that differs from the rest, or that the user wrote.
    is_the_odd_one = any(each.number == server.address.port for each in targets)
    blames_probe = (
        fault == "port" and first.port.origin == WRITTEN and (is_the_odd_one or setting.node.origin != WRITTEN)
    )
    blamed = first.port if blames_probe or not setting.node.place else setting.node
    kinds = [each.kind for each in astray if each.number == first.number]
    return _described(server, fault, blamed, kinds) | {
        "health.asked": Fact(first.number, first.port.place),
        "health.certain": Fact(_is_certain(container, server, first)),
    }


def _kind_of_fault(address: Address, asked: int | None) -> str:
    if not address.port:
        return "off"
    return "loopback" if asked == address.port else "port"


def _is_certain(container: Container, server: Server, target: Target) -> bool:
    """Of a program without a profile we know only the spelling of its setting."""
    if server.default or target.number == server.address.port:
        return True
    # In controller-runtime a flag's default, which only the code shows, wins over the file.
    may_be_overridden = server.setting.name in conventions()["healthKeys"]
    is_shared = any(mentions(data, target.number or 0) for _, data in _other_settings(container, server.setting))
    return server.is_dedicated and bool(server.address.port) and not may_be_overridden and not is_shared


def _moved_under_a_chart(server: Server, target: Target, values: Node) -> Facts:
    """The template aims the probe, and it cannot know a port that only an extra argument or variable holds."""
    address, node = server.address, server.setting.node
    is_moved = server.default is not None and address.port != server.default.port
    if address.port and is_moved and mentions(values.plain(), address.port) > 1:
        return _undecided("another value holds the same port, and may move the probe there", node)
    if not is_moved and not is_loopback(address.host):
        return {}
    if not is_moved and target.handler.child("host").present:
        return {}
    fault = _kind_of_fault(address, None if is_moved else address.port)
    return _described(server, fault, node, [target.kind]) | {"health.certain": Fact(True)}


def _described(server: Server, fault: str, blamed: Node, kinds: list[str]) -> Facts:
    setting = server.setting
    return {
        "health.fault": Fact(fault, blamed.place, blamed.origin),
        "health.setting": Fact(setting.name),
        "health.address": Fact(setting.text, setting.node.place, setting.node.origin),
        "health.probes": Fact(kinds),
    }
