"""What the lines of a log say about whose they are."""

import re
from collections.abc import Iterable

from ..kube.images import split_image
from ..namedtuples import NamedTuple

WEBHOOK, POD, ACCOUNT, LOCK, PACKAGE = "webhook", "pod", "service account", "lock", "Go package"

_NAME = r"[a-z0-9][\w.-]{0,252}"
_WEBHOOK = re.compile(rf'failed calling (?:admission )?webhook "({_NAME})"|conversion webhook for ({_NAME})')
_SERVICE = re.compile(rf'https://([a-z0-9-]+)\.([a-z0-9-]+)\.svc\b|service "({_NAME})"')
# As in `kubectl describe`, events and `logs --prefix`, a failing row of `get pods`, `get pod -o yaml`, and stern.
_POD = re.compile(
    rf"^Name: +({_NAME})|(?:^\[?|\s)pod/({_NAME})"
    rf"|^(?:\S+ +)?({_NAME}) +\d+/\d+ +(?:OOMKilled|CrashLoopBackOff|Error)\b"
    rf"|^  name: ({_NAME}-[a-z0-9]{{5}})\r?$|^({_NAME}-[b-z2-9]{{8,10}}-[b-z2-9]{{5}}) [a-z]"
)
_IMAGE = re.compile(r"^ +Image: +(\S+)")
_NAMESPACE = re.compile(r"^Namespace: +(\S+)")
# Only what it was denied: a controller's log may name other accounts too.
_ACCOUNT = re.compile(rf'User "system:serviceaccount:({_NAME}):({_NAME})" cannot')
# client-go's messages, in its plain and its structured form, and the address of the Lease.
_LOCK = re.compile(
    rf'(?:(?:leader|acquired?|renew) lease|resource lock) +({_NAME})/({_NAME})|\block"?[=:] ?"({_NAME})/({_NAME})"'
    rf"|/namespaces/({_NAME})/leases/({_NAME})"
)
_LEASE = re.compile(rf'leases\.coordination\.k8s\.io "({_NAME})" is forbidden')
_PACKAGE = re.compile(r"(?<!://)(?<!vendor/)((?:git(?:hub|lab)\.com/[\w.-]+|sigs\.k8s\.io)/[\w-]+)([\w/-]{0,200})(@v)?")
_MOST = 50


class Clue(NamedTuple):
    kind: str
    name: str
    namespace: str = ""
    service: str = ""
    """Of a webhook."""
    images: tuple[str, ...] = ()
    """Of a pod."""

    def __str__(self) -> str:
        is_placed = self.namespace and self.kind in (ACCOUNT, LOCK)
        return f"the {self.kind} {self.namespace}/{self.name}" if is_placed else f"the {self.kind} {self.name}"


def clues_in(lines: Iterable[str]) -> list[Clue]:
    """The surest kinds first."""
    lines = list(lines)
    kinds = (_pods(lines), _accounts(lines), _locks(lines), _packages(lines))
    return [clue for clues in kinds for clue in list(dict.fromkeys(clues))[:_MOST]]


def webhook_in(line: str) -> Clue | None:
    """Whoever logs that a webhook failed, the fault is with what serves it."""
    webhook, service = _WEBHOOK.search(line), _SERVICE.search(line)
    if not webhook and not (service and "no endpoints available" in line):
        return None
    name, namespace = (service[1] or service[3], service[2] or "") if service else ("", "")
    return Clue(WEBHOOK, _parts(webhook)[0] if webhook else name, namespace, name)


def _parts(match: re.Match[str]) -> list[str]:
    return [part.rstrip(".") for part in match.groups() if part]


def _found(pattern: re.Pattern[str], lines: list[str], *signs: str) -> list[list[str]]:
    """A line without any of the signs is spared the pattern."""
    likely = filter(re.compile("|".join(signs)).search, lines)
    return [_parts(match) for match in map(pattern.search, likely) if match]


def _pods(lines: list[str]) -> list[Clue]:
    names = dict.fromkeys(name for (name,) in _found(_POD, lines))
    if len(names) != 1:
        return [Clue(POD, name) for name in names]
    images = tuple(split_image(image).repository for (image,) in _found(_IMAGE, lines, "Image:"))
    namespace = next((name for (name,) in _found(_NAMESPACE, lines, "Namespace:")), "")
    return [Clue(POD, name, namespace, images=images) for name in names]


def _accounts(lines: list[str]) -> list[Clue]:
    return [Clue(ACCOUNT, name, namespace) for namespace, name in _found(_ACCOUNT, lines, "serviceaccount")]


def _locks(lines: list[str]) -> list[Clue]:
    placed = [Clue(LOCK, name, namespace) for namespace, name in _found(_LOCK, lines, "lease", "lock")]
    return placed or [Clue(LOCK, name) for (name,) in _found(_LEASE, lines, "leases")]


def _packages(lines: list[str]) -> list[Clue]:
    """Go writes a version into the paths of a program's dependencies, and none into its own."""
    paths = [found for line in lines for found in _PACKAGE.findall(line)]
    dependencies = {module for module, _, version in paths if version}
    return [Clue(PACKAGE, module + rest) for module, rest, _ in paths if module not in dependencies]
