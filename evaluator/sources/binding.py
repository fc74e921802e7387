"""Tells which chart a bare values file is for, by its name, its folder or its keys."""

import os
import re

from ..knowledge.conventions import conventions
from ..knowledge.profile import Catalogue, Chart
from ..tree.node import Node


def is_named_values(path: str) -> bool:
    return "values" in os.path.basename(path).lower() or os.path.basename(os.path.dirname(path)) == "values"


def subject_words(name: str) -> list[str]:
    """The words of a file's or folder's name that may name a chart."""
    stem = re.sub(r"\.(ya?ml|json)$|[-_.]v?\d+(\.\d+)+", "", name.lower())
    return [word for word in re.split(r"[-_. ]+", stem) if word and word not in conventions()["fillerWords"]]


def name_hints(path: str) -> list[str]:
    """What the file's name and then the nearest telling folder's call it, such as `shop` for shop/prod/values.yaml."""
    folder, name = os.path.split(path)
    above = [os.path.basename(folder), os.path.basename(os.path.dirname(folder))]
    folders = ["-".join(words) for words in map(subject_words, above) if words]
    return ["-".join(subject_words(name)), *folders[:1]]


def chart_for(path: str, values: Node, catalogue: Catalogue) -> Chart | None:
    own, *folder = name_hints(path)
    for hint in (own, *folder):
        # Only the nearest name that says anything is proof by itself.
        is_proof = is_named_values(path) and (hint == own or not own)
        for profile in catalogue.mentioned_in(hint) if hint else []:
            for chart in sorted(profile.charts, key=lambda chart: -len(chart.name)):
                names = {"-".join(subject_words(name)) for name in (*chart.names, *chart.spec.get("nicknames", []))}
                if hint in names and (is_proof or _shares_keys(chart, values)):
                    return chart
    return by_signature(values, catalogue)


def _shares_keys(chart: Chart, values: Node) -> bool:
    known = {*chart.spec.get("defaults", {}), *chart.names}
    known |= {path.split(".")[0] for paths in chart.spec.get("signature", []) for path in paths}
    return 2 * len(known.intersection(values.names())) >= len(values.names()) > 0


def by_signature(values: Node, catalogue: Catalogue) -> Chart | None:
    def score(chart: Chart) -> int:
        signature = chart.spec.get("signature", [])
        return sum(all(values.get(*path.split(".")).present for path in paths) for paths in signature)

    ranked = sorted(((score(chart), chart) for chart in catalogue.charts_with(values.names())), key=lambda x: -x[0])
    if not ranked or not ranked[0][0] or (len(ranked) > 1 and ranked[1][0] == ranked[0][0]):
        return None
    return ranked[0][1]
