"""Renders the whole chart as a user would, which shows that it installs and that the bench tells the truth."""

import json
import re
from functools import cached_property
from typing import Any

from ...helm.package import Files
from ...helm.run import HelmFailure, HelmUnavailable, template
from .bench import KUBE_VERSION
from .changes import Changes, Path, as_values, combined, leaves, value_at
from .chart import Chart, as_file

_MOST_GUESSES = 8
_STAND_IN = "example"


class Whole:
    def __init__(self, chart: Chart, given: dict[str, Any]) -> None:
        self._chart = chart
        self._given: Changes = dict(leaves(given))

    @cached_property
    def _files(self) -> Files:
        chart = self._chart
        crds = {path for part in chart.parts for path in chart.crd_files(part)}
        # CRDs only cost time, unless a template reads them.
        left_out = set() if any(".Files" in each.text for each in chart.templates if "crd" in each.text) else crds
        left_out |= {each.part.folder + each.path for each in chart.templates if _is_only_a_schema(each.text)}
        files = {path: data for path, data in chart.files.items() if path not in left_out}
        files = {path: data for path, data in files.items() if not path.endswith((".lock", "requirements.yaml"))}
        if chart.missing:
            # A parent often names a dependency's Service through one of its templates.
            names = sorted(chart.references([each for each in chart.templates if not each.is_partial]).undefined)
            stubs = (f"{{{{ define {json.dumps(name)} }}}}{_STAND_IN}{{{{ end }}}}" for name in names)
            files["templates/_opvitals-stubs.tpl"] = "".join(stubs).encode()
        return files | chart.descriptions(with_switches=True)

    def render(self, changes: Changes, with_schema: bool = False, release: tuple[str, str] | None = None) -> str:
        """`release` is a name and a namespace. Raises HelmFailure."""
        files = {path: data for path, data in self._files.items() if with_schema or not path.endswith(".schema.json")}
        values = as_file(as_values(changes))
        name, namespace = release or (self._chart.name.lower(), "default")
        return template(files, name, [values], (*KUBE_VERSION, f"--namespace={namespace}"))

    def if_it_renders(self, changes: Changes, with_schema: bool = False) -> str | None:
        try:
            return self.render(changes, with_schema)
        except HelmUnavailable:
            raise
        except HelmFailure:
            return None

    def check(self) -> None:
        """Raises HelmFailure, with the value to give."""
        _ = self._first_render

    @property
    def base(self) -> Changes:
        """The given values, and a stand-in for each that the chart insists on. Raises HelmFailure."""
        return self._first_render[0]

    @property
    def default_render(self) -> str:
        return self._first_render[1]

    @cached_property
    def _first_render(self) -> tuple[Changes, str]:
        changes = self._given
        guessed: list[Path] = []
        while True:
            try:
                return changes, self.render(changes)
            except HelmUnavailable:
                raise
            except HelmFailure as failure:
                blamed = self._blamed(str(failure))
                fresh = [path for path in blamed if path not in changes]
                if not fresh or len(guessed) == _MOST_GUESSES:
                    raise HelmFailure(self._advice(str(failure), blamed or guessed[-1:])) from None
                guessed.append(fresh[0])
                changes = combined(changes, {fresh[0]: _STAND_IN})

    def _blamed(self, error: str) -> list[Path]:
        """The empty values that the error names, or else that the template reads where it failed."""
        chart = self._chart
        paths = sorted(chart.references([each for each in chart.templates if not each.is_partial]).paths)
        empty = [path for path in paths if value_at(chart.defaults, path) in (None, "")]
        empty = [path for path in empty if not any(other[: len(path)] == path != other for other in paths)]
        texts = [re.sub(r"\S*templates/\S+", "", error)]
        for name, number in re.findall(r"([\w./-]+/templates/[\w./-]+):(\d+)", error)[::-1]:
            lines = next((each.text.splitlines() for each in chart.templates if each.name == name), [])
            texts += lines[max(int(number) - 3, 0) : int(number)][::-1]
        found = (path for text in texts for path in sorted(empty, key=len, reverse=True) if _names(text, path))
        return list(dict.fromkeys(found))[:1]

    def _advice(self, error: str, blamed: list[Path]) -> str:
        what = ".".join(blamed[0]) if blamed else "the values that it needs"
        missing = self._chart.missing_names
        fetch = f" It also lacks the dependencies {missing}; run `helm dependency build`." if missing else ""
        return f"it does not render: {error.rstrip('.')}. Give {what} in a file, with -f.{fetch}"


def _is_only_a_schema(text: str) -> bool:
    return (
        len(text) > 20_000
        and "openAPIV3Schema" in text
        and "define " not in text
        and "containers:\n      - " not in text
    )


def _names(text: str, path: Path) -> bool:
    return bool(re.search(rf"(?:Values\.|(?<![\w.])){re.escape('.'.join(path))}(?!\w|\.\w)", text))
