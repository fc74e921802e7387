"""Where a program listens, and where a probe asks."""

import re
from collections.abc import Iterator
from typing import Any

from ...knowledge.binary import Binary, Listener
from ...namedtuples import NamedTuple
from ...patterns import regex
from ...tree.node import BINARY, Node
from .container import Container, Setting
from .settings import read

_ADDRESS = regex(r"(?:(\[[0-9a-fA-F:]*\]|[\w.-]*):)?([0-9]{1,5})")
_LOOPBACK = regex(r"localhost|127\.[0-9.]+|\[?::1\]?")


class Address(NamedTuple):
    host: str
    port: int
    """0 if it is switched off, or left to chance."""


class Target(NamedTuple):
    kind: str
    handler: Node
    """Its httpGet or tcpSocket."""
    is_http: bool
    port: Node
    """Where the number is written: in the probe, or for a named port in the container's list."""
    port_name: str

    @property
    def number(self) -> int | None:
        address = address_in(self.port.text)
        return address.port if address and not self.port.unknown else None


def address_in(text: str | None) -> Address | None:
    """From `host:port`, `:port` or a bare port."""
    match = _ADDRESS.fullmatch(text or "")
    return Address(match[1] or "", int(match[2])) if match else None


def is_loopback(host: str) -> bool:
    return bool(_LOOPBACK.fullmatch(host))


def listening(container: Container, listener: Listener, binary: Binary) -> Setting:
    """The setting in force, or else the binary's default."""
    setting = read(container, listener.spelling, binary)
    if setting.text is None:
        return setting._replace(text=listener.default, node=Node(None, None, BINARY))
    return setting


def target_of(container: Container, kind: str) -> Target | None:
    """None if there is no such probe, or if it asks no port."""
    probe = container.node.child(f"{kind}Probe")
    if not probe.truthy or probe.child("exec").present or probe.child("grpc").present:
        return None
    is_http = not probe.child("tcpSocket").present
    handler = probe.child("httpGet" if is_http else "tcpSocket")
    port = handler.child("port")
    declared = container.node.child("ports").elements()
    if port.text and not port.text.isdigit() and not port.unknown:
        named = next((each for each in declared if each.child("name").text == port.text), Node())
        return Target(kind, handler, is_http, named.child("containerPort"), port.text)
    names = (each.child("name").text for each in declared if each.child("containerPort").text == port.text)
    return Target(kind, handler, is_http, port, next(names, "") if port.text else "")


def mentions(data: Any, port: int, skipping: tuple[str, ...] = ()) -> int:
    """How many of the scalars in some data hold this port."""
    number = re.compile(rf"(?<![\w.]){port}(?![\w.])")
    return sum(bool(number.search(str(scalar))) for scalar in _scalars(data, skipping))


def _scalars(data: Any, skipping: tuple[str, ...]) -> Iterator[Any]:
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key not in skipping]
    if isinstance(data, list):
        for item in data:
            yield from _scalars(item, skipping)
    else:
        yield data
