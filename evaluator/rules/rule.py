"""A rule, as its file describes it. docs/writing-rules.md gives the format."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ..files.paths import is_within
from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax import datafile
from ..syntax.document import Document

LEVELS = ("note", "warning", "error")
OBSERVED = "observed"
BASES = ("proof", OBSERVED, "change", "upstream", "record", "threshold", "default")
"""What a finding may rest on, the strongest first."""
PLACEHOLDER = regex(r"\{([A-Za-z_][\w.-]*)(?::(\w+))?\}")


class Choice(NamedTuple):
    """A piece of a message, or a candidate for the primary location, with the condition under which it counts."""

    text: str
    when: str = ""


class Weighed(NamedTuple):
    """A setting whose evidence decides the finding's basis."""

    fact: str
    when: str = ""
    against: Sequence[str] = ()
    """The parameters and floors that it is under."""
    warn_if: str = ""
    """When a value that the user chose is a warning on the rule's word alone."""
    seen: str = ""
    """The fact that, if an export gives it, quotes this setting failing."""


class Symptom(NamedTuple):
    """Patterns for the lines of a log."""

    line: str
    unless: str = ""
    """If any line has this, the other means nothing."""


def choices(written: Any, key: str) -> list[Choice]:
    items = written if isinstance(written, list) else [written] if written else []
    return [Choice(item) if isinstance(item, str) else Choice(item[key], item.get("when", "")) for item in items]


class Rule:
    def __init__(self, document: Document) -> None:
        data = document.data
        folder, name = os.path.split(document.source.path)
        self.document = document
        self.id = f"{os.path.basename(folder)}/{os.path.splitext(name)[0]}"
        self.title: str = data["title"]
        self.severity: str = data["severity"]
        self.subject: str = data["subject"]
        self.params: dict[str, Any] = dict(data.get("params", {}))
        self.let: dict[str, str] = data.get("let", {})
        self.when: str = data["when"]
        self.levels: dict[str, str] = {level: data[f"{level}_when"] for level in LEVELS if f"{level}_when" in data}
        usual = "proof" if is_within(folder, datafile.BUILT_IN) else "threshold"
        self.weighs = [Weighed(**each) for each in data.get("weighs", [])]
        self.basis = [*choices(data.get("basis"), "name"), Choice("threshold" if self.weighs else usual)]
        """The first that holds counts, unless a setting is weighed."""
        self.fix: dict[str, str] = data.get("fix", {})
        self.measures: list[str] = data.get("measures", [])
        self.higher_is_worse: list[str] = data.get("higher_is_worse", [])
        self.guessed: dict[str, str] = data.get("guessed", {})
        self.improves_on: list[str] = data.get("improves_on", [])
        self.superseded_by: list[str] = data.get("superseded_by", [])
        self.superseders: list[Rule] = []
        """Those rules, once the pack is loaded."""
        self.configured: set[str] = set()
        """The parameters that the configuration has set."""
        self.has_configured_level = False
        self.cannot_see: str = data.get("cannot_see", "")
        self.references: list[str] = data.get("references", [])

    @cached_property
    def at(self) -> list[Choice]:
        return choices(self.document.data.get("at"), "fact")

    @cached_property
    def message(self) -> list[Choice]:
        return choices(self.document.data["message"], "text")

    @cached_property
    def cure(self) -> list[Choice]:
        return choices(self.document.data.get("cure"), "text")

    @cached_property
    def symptoms(self) -> list[Symptom]:
        written = self.document.data.get("symptoms", [])
        return [Symptom(each) if isinstance(each, str) else Symptom(**each) for each in written]

    @property
    def help(self) -> str:
        return " ".join(self.document.data["help"].split())

    @property
    def usual_basis(self) -> str:
        return next(choice.text for choice in self.basis if not choice.when)

    @cached_property
    def _whole(self) -> dict[str, Any]:
        """A scan reads a built-in rule only as far as its example."""
        data: dict[str, Any] = datafile.read(self.document.source.path).data
        return data

    @property
    def cases(self) -> list[dict[str, Any]]:
        return list(self._whole.get("cases", []))

    @property
    def before(self) -> list[str]:
        """The edit that makes the example into the old revision."""
        return list(self._whole.get("before", []))

    @property
    def example(self) -> dict[str, str]:
        """By file name."""
        example = self._whole.get("example", {})
        return {"example.yaml": example} if isinstance(example, str) else example
