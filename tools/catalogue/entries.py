"""Reads policies/catalogue.yaml, whose header explains the keys."""

from pathlib import Path
from typing import Any, NamedTuple

import yaml

from opvitals.errors import UserError, suggest

CATALOGUE = Path(__file__).resolve().parents[2] / "policies" / "catalogue.yaml"
_STEP_KEYS = ("rename", "stamp", "replace")
_KEYS = (
    *("product", "title", "publishers", "aliases", "values", "standIns", "helper"),
    *("repository", "folders", "tags", "commits", "packages", "since", "before", *_STEP_KEYS),
)


class Packages(NamedTuple):
    """Where upstream keeps its packages in git."""

    repository: str
    branch: str
    folder: str


class Steps(NamedTuple):
    """What upstream does to the chart's folder when it releases."""

    rename: dict[str, str]
    stamp: dict[str, str]
    replace: dict[str, dict[str, str]]


class Entry(NamedTuple):
    chart: str
    product: str
    title: str
    publishers: tuple[str, ...]
    aliases: tuple[str, ...]
    repository: str
    values: dict[str, Any]
    stand_ins: dict[str, str]
    folders: tuple[str, ...]
    tags: tuple[str, ...]
    commits: bool
    packages: Packages | None
    since: str
    """The oldest version; empty if `since_date` decides."""
    since_date: str
    steps: Steps
    steps_before: dict[str, Steps]
    helpers: "dict[str, Entry]"
    """The charts that are put under charts/ when this one depends on them."""


def load(path: Path = CATALOGUE) -> list[Entry]:
    """Without the helper charts. Raises UserError."""
    data = yaml.safe_load(path.read_text(encoding="utf-8"))
    charts: dict[str, dict[str, Any]] = data["charts"]
    for chart, fields in charts.items():
        if problem := _problem(fields):
            raise UserError(f"{path}: {chart}: {problem}")
    date = str(data["since"])
    helpers = {chart: _entry(chart, fields, date, {}) for chart, fields in charts.items() if fields.get("helper")}
    return [_entry(chart, fields, date, helpers) for chart, fields in charts.items() if chart not in helpers]


def _problem(fields: dict[str, Any]) -> str:
    for key in fields:
        if key not in _KEYS:
            return f"unknown key {key}.{suggest(key, _KEYS)}"
    for key in ("repository",) if fields.get("helper") else ("product", "title", "repository"):
        if key not in fields:
            return f"{key} is missing."
    is_in_a_folder = "tags" in fields or "commits" in fields
    if not is_in_a_folder and "packages" not in fields:
        return "it needs tags, commits or packages."
    if is_in_a_folder and "folders" not in fields:
        return "folders is missing."
    return ""


def _entry(chart: str, fields: dict[str, Any], since_date: str, helpers: dict[str, Entry]) -> Entry:
    packages = None
    if "packages" in fields:
        packages = Packages(
            **{"repository": fields["repository"], "branch": "HEAD", "folder": "", **fields["packages"]}
        )
    return Entry(
        chart=chart,
        product=fields.get("product", ""),
        title=fields.get("title", ""),
        publishers=tuple(fields.get("publishers", ())),
        aliases=tuple(fields.get("aliases", ())),
        repository=fields["repository"],
        values=fields.get("values", {}),
        stand_ins=fields.get("standIns", {}),
        folders=tuple(fields.get("folders", ())),
        tags=tuple(fields.get("tags", ())),
        commits=fields.get("commits", False),
        packages=packages,
        since=fields.get("since", ""),
        since_date=since_date,
        steps=_steps(fields),
        steps_before={version: _steps(fields | older) for version, older in fields.get("before", {}).items()},
        helpers=helpers,
    )


def _steps(fields: dict[str, Any]) -> Steps:
    return Steps(*(fields.get(key, {}) for key in _STEP_KEYS))
