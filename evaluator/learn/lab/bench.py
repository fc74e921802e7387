"""Renders some templates with hundreds of different values in one run of Helm.

Helm's start-up would be most of each render. So the templates become partials in a copy of the chart, and one generated
template includes them once for each set of values.
"""

import json
import posixpath
import re
from base64 import b64decode
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...helm.actions import ACTION, parsed
from ...helm.run import HelmFailure, HelmUnavailable, template
from ...namedtuples import NamedTuple
from .changes import Changes, Path, as_values, merged, value_at
from .chart import Chart, TemplateFile

KUBE_VERSION = ("--kube-version", "1.33.0")
"""Fixed, so that every Helm learns the same."""
RELEASE: Path = ("(release)",)
"""As a change: fields of .Release that are to differ."""
_DRIVER = "templates/opvitals-experiments.yaml"
_REFUSED = "opvitals-refused"
# Helm loads no file above 5 MB.
_MOST_BYTES = 3_000_000
_AFTER_AN_ERROR = 100
_STRING = r'"(?:\\.|[^"\\])*"'
_DISARMED = re.compile(
    rf"(?P<checksum>include\s+(?=\(print[^()]*Template\.BasePath))|(?<![\w.$])(?P<required>required\s+{_STRING})"
    rf"|{_STRING}|`[^`]*`|(?<![\w.$])(?P<fail>fail)\b|(?<=\.Values)(?P<map>\.AsMap)\b"
)
# The bench's values are a plain map already.
_INSTEAD = {"checksum": 'and "" ', "required": f'default "{_REFUSED}"', "fail": f'print "{_REFUSED}"', "map": ""}
_NIL = re.compile(r"<no value>|%!s\(<nil>\)|<nil>")
_REWRITES_VALUES = re.compile(r'set\s+[$.]\s+"Values"|[mM]erge(?:Overwrite)?\s+\$?\.Values\s')


class Render(NamedTuple):
    text: str = ""
    is_refused: bool = False
    """The chart's own checks turned the values down."""
    error: str = ""

    @property
    def is_sound(self) -> bool:
        return not self.is_refused and not self.error


def preludes(chart: Chart, first: TemplateFile) -> list[TemplateFile]:
    """The templates that rewrite the values for those after them, in Helm's order."""
    others = (each for each in chart.templates if each.part is first.part and each != first and not each.is_partial)
    short = (each for each in others if len(each.text) < 20_000 and "containers:" not in each.text)
    found = (each for each in short if _REWRITES_VALUES.search(each.text))
    return sorted(found, key=lambda each: each.path, reverse=True)


def rewritten_defaults(chart: Chart) -> dict[str, Any]:
    """Some charts keep their defaults elsewhere, and a template puts them in place."""
    dump = TemplateFile(chart.parts[0], "templates/opvitals-values.yaml", "{{ toJson .Values }}")
    if not preludes(chart, dump):
        return chart.defaults
    (render,) = Bench(chart, [dump]).render([{}])
    text = render.text.removesuffix("\n---\n").rpartition("\n---\n")[2]
    defaults: dict[str, Any] = merged(json.loads(text), chart.defaults) if text.startswith("{") else chart.defaults
    return defaults


class Bench:
    def __init__(self, chart: Chart, templates: Sequence[TemplateFile]) -> None:
        """The templates are of one part."""
        self._chart = chart
        self._part = templates[0].part
        self._templates = [*preludes(chart, templates[0]), *templates]
        reached = chart.references(self._templates).texts
        # A value that goes through tpl may include any named template.
        uses_tpl = any("tpl " in text for text in reached.values())
        defining = [each for each in chart.templates if "define " in each.text]
        needed = (e for e in defining if uses_tpl or parsed(e.text).named.keys() & reached)
        self._files = chart.descriptions(with_switches=False)
        for each in (*needed, *self._templates):
            self._files[each.part.folder + _as_partial(each.path)] = _disarmed(each.text).encode()
        if any(".Files" in text for text in reached.values()):
            self._files |= {path: data for path, data in chart.files.items() if _is_data_file(path, self._part.folder)}

    def render(self, experiments: Sequence[Changes]) -> list[Render]:
        """Raises HelmFailure if the chart cannot be rendered with any values."""
        lines = [self._line(changes) for changes in experiments]
        renders: list[Render] = []
        while lines:
            count = max(1, min(len(lines), _MOST_BYTES // max(map(len, lines))))
            renders += self._run(lines[:count])
            lines = lines[count:]
        return renders

    def _line(self, changes: Changes) -> str:
        """The line of the driver that includes the templates with these values, and prints the result in base64."""
        values = merged(self._chart.defaults, as_values(changes))
        release = values.pop(RELEASE[0], None)
        if not all(switch.is_on(values) for switch in self._part.switches):
            return '- ""'
        own = value_at(values, self._part.route) or {}
        if self._part.route:
            own = {**own, "global": merged(own.get("global") or {}, values.get("global") or {})}
        scope = "$"
        for key in self._part.route:
            scope = f"(index {scope}.Subcharts {_quoted(key)})"
        fields = {key: f"{scope}.{key}" for key in ("Chart", "Files", "Release", "Capabilities", "Subcharts")}
        if release:
            fields["Release"] = f"(merge (fromJson {_quoted(json.dumps(release))}) {scope}.Release)"
        inherited = " ".join(f'"{key}" {source}' for key, source in fields.items())
        place = (
            f'(dict "Name" {_quoted(self._templates[-1].name)} "BasePath" {_quoted(f"{self._part.name}/templates")})'
        )
        context = f'dict "Values" (fromJson {_quoted(json.dumps(own))}) "Template" {place} {inherited}'
        includes = (f'(include {_quoted(_as_partial(each.name))} $c) "\\n---\\n"' for each in self._templates)
        return f"- {{{{ $c := {context} }}}}{{{{ print {' '.join(includes)} | b64enc | quote }}}}"

    def _run(self, lines: list[str]) -> list[Render]:
        """Helm stops at the first error and names its line, so each error costs one more run."""
        errors: dict[int, str] = {}
        texts: dict[int, str] = {}
        # The lines before an error. They render, but Helm printed nothing, so they are run together at the end.
        sound: list[int] = []
        untried = list(range(len(lines)))
        size = len(lines)
        while untried or sound:
            tried = untried[:size] or sound
            try:
                texts |= zip(tried, self._texts([lines[index] for index in tried]), strict=True)
                if not untried:
                    break
                untried, size = untried[size:], size * 4
            except HelmUnavailable:
                raise
            except HelmFailure as failure:
                if not (match := re.search(rf"{_DRIVER}:(\d+)", str(failure))) or not untried:
                    raise
                # Helm counts from 1, and the driver's first line is its heading.
                at = int(match[1]) - 2
                errors[tried[at]] = str(failure)
                # Errors come in groups, and Helm parses every line before it meets the next.
                sound, untried, size = sound + tried[:at], untried[at + 1 :], _AFTER_AN_ERROR
        return [_render(texts.get(index, ""), errors.get(index, "")) for index in range(len(lines))]

    def _texts(self, lines: list[str]) -> list[str]:
        driver = "\n".join(["renders:", *lines]).encode()
        output = template(self._files | {_DRIVER: driver}, self._chart.name.lower(), flags=KUBE_VERSION)
        return [b64decode(line[3:-1]).decode(errors="replace") for line in output.splitlines() if line[:3] == '- "']


def _render(text: str, error: str) -> Render:
    return Render(is_refused=True) if _REFUSED in text else Render(_NIL.sub("", text), error=error)


def _quoted(text: Any) -> str:
    return json.dumps(text)


def _as_partial(path: str) -> str:
    folder, name = posixpath.split(path)
    return f"{folder}/_{name}"


def _is_data_file(path: str, folder: str) -> bool:
    parts = path.removeprefix(folder).split("/")
    if not path.startswith(folder) or parts[0] == "charts":
        return False
    is_helms = parts[-1] in ("Chart.yaml", "Chart.lock", "values.yaml", "values.schema.json", ".helmignore")
    return not is_helms and "templates" not in parts and not parts[-1].startswith("requirements.")


@lru_cache(maxsize=256)
def _disarmed(text: str) -> str:
    """A refusal is printed, since a failure would end the whole run. Other files' checksums are left out."""

    def word(match: re.Match[str]) -> str:
        return _INSTEAD.get(match.lastgroup or "", match[0])

    return ACTION.sub(lambda action: _DISARMED.sub(word, action[0]) if action[1] else action[0], text)
