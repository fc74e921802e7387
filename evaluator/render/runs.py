"""Runs Helm for one release, with its own values or with some of them changed."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from hashlib import sha256
from itertools import pairwise
from typing import Any

from ..helm.package import Files
from ..helm.run import HelmFailure, HelmUnavailable, template
from ..namedtuples import NamedTuple
from ..syntax.document import Document, Route, Source
from ..syntax.stream import parse

Runs = dict[str, str | HelmFailure]
"""What Helm has answered, by a digest of all that it was given."""
# Helm's own default differs from one build to the next.
_KUBERNETES = "1.34.0"
_ALWAYS = (f"--kube-version={_KUBERNETES}", "--skip-tests")
_MOST_RUNS = 24


class Change(NamedTuple):
    route: Route
    value: Any


class Runner:
    def __init__(self, files: Files, name: str, flags: list[str], layers: list[Any], merged: Any, runs: Runs) -> None:
        """`layers` are the values that Helm is given, and `merged` is what they and the defaults come to."""
        self._files = files
        self._name = name
        self._flags = flags
        self._layers = layers
        self._merged = merged
        self._runs = runs
        self._digest = sha256(repr([(path, sha256(data).digest()) for path, data in files.items()]).encode()).digest()

    def varied(self, files: Files | None = None, flags: Sequence[str] = (), changes: Sequence[Change] = ()) -> Runner:
        layers = [*self._layers, _layer(changes, self._merged)] if changes else self._layers
        return Runner(files or self._files, self._name, [*self._flags, *flags], layers, self._merged, self._runs)

    def without(self, unwanted: re.Pattern[str], contents: frozenset[bytes] = frozenset()) -> Runner:
        """Without the files that have such a path or such a content."""
        files = self._files.items()
        return self.varied({path: data for path, data in files if not unwanted.search(path) and data not in contents})

    def render(self, changes: Sequence[Change] = ()) -> list[Document]:
        """Raises HelmFailure."""
        layers = [*self._layers, _layer(changes, self._merged)] if changes else self._layers
        values = [json.dumps(each, ensure_ascii=False, default=str).encode(errors="replace") for each in layers]
        key = sha256(repr((self._digest, self._name, self._flags, values)).encode()).hexdigest()
        if key not in self._runs:
            try:
                self._runs[key] = template(self._files, self._name, values, [*self._flags, *_ALWAYS])
            except HelmFailure as failure:
                self._runs[key] = failure
        if isinstance(answer := self._runs[key], HelmFailure):
            raise answer
        stream = parse(Source("", answer))
        if stream.errors:
            raise HelmFailure("what it renders is not YAML that can be read")
        return stream.documents

    def trials(self, changes: list[Change]) -> Iterator[list[Document]]:
        """All the changes in one render. If the chart refuses that, in as few as it accepts."""
        pending = [changes] if changes else []
        for _ in range(_MOST_RUNS):
            if not pending:
                return
            group = pending.pop()
            try:
                yield self.render(group)
            except HelmUnavailable:
                return
            except HelmFailure as failure:
                pending += _split(group, str(failure)) if len(group) > 1 else []


def _split(changes: list[Change], complaint: str) -> list[list[Change]]:
    """The suspects first. Those that Helm's complaint names are likelier than any half."""
    words = set(re.findall(r"[\w-]+", complaint))
    scores = [len(words.intersection(map(str, change.route))) for change in changes]
    suspects = [change for change, score in zip(changes, scores, strict=True) if score == max(scores)]
    if len(suspects) > len(changes) // 2:
        suspects = changes[: len(changes) // 2]
    return [suspects, [change for change in changes if change not in suspects]]


def _layer(changes: Sequence[Change], merged: Any) -> dict[str, Any]:
    """A list replaces the one beneath it, so a change inside one repeats the rest."""
    layer: dict[str, Any] = {}
    for route, value in changes:
        here: Any = layer
        there = merged
        for key, following in pairwise(route):
            there = _item(there, key)
            expected = list if isinstance(following, int) else dict
            if not isinstance(_item(here, key), expected):
                here[key] = deepcopy(there) if expected is list and isinstance(there, list) else expected()
            here = here[key]
        if isinstance(here, list) and route[-1] == len(here):
            here.append(value)
        else:
            here[route[-1]] = value
    return layer


def _item(data: Any, key: str | int) -> Any:
    if isinstance(data, list):
        return data[key] if isinstance(key, int) and key < len(data) else None
    return data.get(key) if isinstance(data, dict) else None
