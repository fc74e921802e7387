"""Tells which chart a bare values file is for, by its name, its folder or its keys."""

import os
from functools import cache

from ...knowledge.catalogue import Catalogue
from ...knowledge.conventions import telling_name
from ...knowledge.profile import Chart
from ...tree.node import Node


def is_named_values(path: str) -> bool:
    folder, name = os.path.split(path)
    is_schema = name.endswith(".schema.json")
    return not is_schema and ("values" in name.lower() or os.path.basename(folder) == "values")


def name_hints(path: str) -> list[str]:
    """What the file's name and then the nearest telling folder's call it, such as `shop` for shop/prod/values.yaml."""
    folder, name = os.path.split(path)
    above = map(telling_name, (os.path.basename(folder), os.path.basename(os.path.dirname(folder))))
    return [telling_name(name), *list(filter(None, above))[:1]]


def chart_for(path: str, values: Node, catalogue: Catalogue) -> Chart | None:
    own, *folder = name_hints(path)
    for hint in (own, *folder):
        # Only the nearest name that says anything is proof by itself.
        is_proof = is_named_values(path) and (hint == own or not own)
        for chart in sorted(catalogue.charts_called(hint), key=lambda chart: -len(chart.name)):
            if (is_proof and chart.is_curated) or shares_keys(chart, values):
                return chart
    return by_signature(values, catalogue)


def shares_keys(chart: Chart, values: Node) -> bool:
    """Whether enough of the top-level keys are the chart's."""
    keys = values.names()
    if not chart.is_curated:
        # Namesakes share many keys, and nothing else tells them apart.
        strangers = set(keys) - {*chart.keys, *chart.names, "global", "fullnameOverride", "nameOverride"}
        return bool(keys) and len(strangers) <= len(keys) / 6
    known = {*chart.at(None).defaults, *chart.names}
    known |= {path.split(".")[0] for paths in chart.signature for path in paths}
    return bool(keys) and len(known.intersection(keys)) >= len(keys) / 2


def by_signature(values: Node, catalogue: Catalogue) -> Chart | None:
    @cache
    def has_key(path: str) -> bool:
        return values.get(*path.split(".")).present

    def score(chart: Chart) -> int:
        return sum(all(map(has_key, paths)) for paths in chart.signature)

    candidates = catalogue.charts_with(values.names(), has_key)
    ranked = sorted(((score(chart), chart) for chart in candidates), key=lambda pair: -pair[0])
    if not ranked or not ranked[0][0] or (len(ranked) > 1 and ranked[1][0] == ranked[0][0]):
        return None
    return ranked[0][1]
