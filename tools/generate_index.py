"""Writes policies/index.json, which says what each built-in profile can be found by.

usage: python tools/generate_index.py
"""

import json
import sys
from pathlib import Path

from opvitals.knowledge.catalogue import INDEX, PROFILES, Entry, entry_of
from opvitals.knowledge.profile import Profile
from opvitals.syntax import datafile


def entries(folder: Path) -> dict[str, Entry]:
    profiles = [Profile(datafile.read(str(path), "profile")) for path in sorted(folder.glob("*.yaml"))]
    return {profile.name: entry_of(profile) for profile in profiles}


def clashes(found: dict[str, Entry]) -> list[str]:
    """An image or a chart that two profiles claim would make the choice between them arbitrary."""
    owners: dict[str, str] = {}
    claims = [(f"the image {image}", name) for name, entry in found.items() for image in entry.images]
    claims += [(f"the chart {chart}", name) for name, entry in found.items() for chart in entry.charts]
    return [f"{what} is in {owners[what]} and {name}" for what, name in claims if owners.setdefault(what, name) != name]


def text(found: dict[str, Entry]) -> str:
    blocks = []
    for name, entry in found.items():
        fields = ",\n".join(f'  "{field}": {json.dumps(values)}' for field, values in entry._asdict().items())
        blocks.append(f' "{name}": {{\n{fields}\n }}')
    return "{\n" + ",\n".join(blocks) + "\n}\n"


if __name__ == "__main__":
    built_in = entries(Path(PROFILES))
    if problems := clashes(built_in):
        sys.exit("\n".join(problems))
    Path(INDEX).write_text(text(built_in), encoding="utf-8")
