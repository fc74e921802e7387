"""Writes policies/index.json, which says what each built-in product can be found by.

usage: python tools/generate_index.py
"""

import json
import sys
from pathlib import Path

from opvitals.knowledge.catalogue import INDEX, built_in_profile
from opvitals.knowledge.index import Entry, entry_of
from opvitals.knowledge.learned import CHARTS
from opvitals.syntax.datafile import BUILT_IN


def entries() -> dict[str, Entry]:
    charts: dict[str, list[str]] = {path.stem: [] for path in Path(BUILT_IN, "profiles").glob("*.yaml")}
    for path in sorted(Path(BUILT_IN, CHARTS).glob("*.json")):
        charts.setdefault(json.loads(path.read_bytes())["product"], []).append(path.stem)
    found = {name: entry_of(built_in_profile(name, charts[name], lambda *container: None)) for name in sorted(charts)}
    return {name: _without_borrowed_images(name, found) for name in found}


def _without_borrowed_images(name: str, found: dict[str, Entry]) -> Entry:
    """An image that several products run stands for the one that it is named after, or for none."""

    def is_its_own(image: str) -> bool:
        is_shared = any(image in entry.learned_images for other, entry in found.items() if other != name)
        return not is_shared or image.rpartition("/")[2] == name

    return found[name]._replace(learned_images=list(filter(is_its_own, found[name].learned_images)))


def clashes(found: dict[str, Entry]) -> list[str]:
    """An image or a chart that two profiles claim would make the choice between them arbitrary."""
    owners: dict[str, str] = {}
    claims = [(f"the image {image}", name) for name, entry in found.items() for image in entry.images]
    claims += [(f"the chart {chart}", name) for name, entry in found.items() for chart in entry.charts]
    return [f"{what} is in {owners[what]} and {name}" for what, name in claims if owners.setdefault(what, name) != name]


def text(found: dict[str, Entry]) -> str:
    blocks = []
    for name, entry in found.items():
        fields = ",\n".join(f'  "{field}": {json.dumps(values)}' for field, values in entry._asdict().items() if values)
        blocks.append(f' "{name}": {{\n{fields}\n }}')
    return "{\n" + ",\n".join(blocks) + "\n}\n"


def main() -> None:
    built_in = entries()
    if problems := clashes(built_in):
        sys.exit("\n".join(problems))
    Path(INDEX).write_text(text(built_in), encoding="utf-8")


if __name__ == "__main__":
    main()
