"""Tells an export by its content, and reads it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..errors import Unreadable, UserError
from ..files import limits
from ..files.decode import decode
from ..files.paths import shown
from ..files.tree import read_at_most
from .events import of_event
from .joining import joined
from .objects import objects_in
from .pods import of_pod
from .recommendations import is_krr_report, of_autoscaler, of_krr_report
from .records import Cluster, Pod, Record
from .samples import is_table, of_pod_metrics, of_table

_READERS: dict[str, Callable[[Any], Iterable[Record]]] = {
    "Pod": of_pod,
    "Event": of_event,
    "PodMetrics": of_pod_metrics,
    "VerticalPodAutoscaler": of_autoscaler,
}
_COMMANDS = (
    "kubectl get pods -A -o json",
    "kubectl get events -A -o json",
    "kubectl top pods -A --containers",
    "kubectl get vpa -A -o json",
    "krr simple -f json --fileoutput FILE",
)
# What kubectl writes to standard error, which 2>&1 saves too.
_NOTICES = re.compile(r"\A(?:(?:Warning: |[WIE][0-9]{4} [0-9:.]+ )[^\n]*\n)+")


def read_cluster(name: str, paths: tuple[str, ...]) -> Cluster:
    return Cluster(name, paths, joined([record for path in paths for record in _read(path)]))


def _read(path: str) -> list[Record]:
    text = ""
    try:
        text = decode(read_at_most(path, limits.EXPORT_BYTES))[0]
        text = _NOTICES.sub(lambda notices: "\n" * notices[0].count("\n"), text)
        return [each._replace(export=path) if isinstance(each, Pod) else each for each in _records(text)]
    except Unreadable as error:
        line = text.count("\n", 0, error.offset) + 1
        commands = ", ".join(f"`{each}`" for each in _COMMANDS)
        raise UserError(f"{shown(path)}:{line}: {error.cause}. --observed takes the output of {commands}") from None


def _records(text: str) -> Iterator[Record]:
    if not text or text.isspace():
        raise Unreadable("it is empty, so the command that wrote it may have failed")
    if is_table(text):
        yield from of_table(text)
        return
    is_ours = has_others = False
    for kind, data in objects_in(text):
        reader = of_krr_report if is_krr_report(data) else _READERS.get(kind)
        # A manifest has no status. `kubectl get all` lists other kinds beside the pods.
        if reader and not (kind == "Pod" and "status" not in data):
            is_ours = True
            yield from reader(data)
        else:
            has_others = True
    # A list without items is what a quiet cluster gives for its events.
    if not is_ours and (has_others or "items" not in text):
        raise Unreadable("it holds no pods, events, usage or recommendations from a cluster")
