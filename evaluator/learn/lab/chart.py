"""A chart with its subcharts, as the learner needs it."""

import json
import posixpath
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

from ...errors import Unreadable
from ...files.decode import decode
from ...helm.actions import Body, named_in, parsed
from ...helm.package import Files, templates_in, unpacked
from ...helm.references import References
from ...knowledge.versions import parse_version
from ...namedtuples import NamedTuple
from ...syntax.document import Source
from ...syntax.scalars import as_text
from ...syntax.stream import parse
from .changes import Path, merged, value_at, with_value

_MAX_DEPTH = 5


class Switch(NamedTuple):
    """What turns a dependency on: the first condition that is true or false, or else its tags."""

    conditions: tuple[Path, ...]
    tags: tuple[Path, ...]

    def is_on(self, values: dict[str, Any]) -> bool:
        for path in self.conditions:
            if isinstance(condition := value_at(values, path), bool):
                return condition
        tags = [value_at(values, path) for path in self.tags]
        return True in tags or False not in tags


class Missing(NamedTuple):
    name: str
    version: str
    repository: str
    switch: Switch


class Part(NamedTuple):
    """The chart itself, or one of its subcharts."""

    route: Path
    """Where its values are."""
    folder: str
    """Empty, or with a slash at its end."""
    name: str
    """What Helm puts before the paths of its templates."""
    metadata: dict[str, Any]
    switches: tuple[Switch, ...] = ()

    @property
    def app_version(self) -> str:
        return str(parse_version(as_text(self.metadata.get("appVersion"))) or "")


class TemplateFile(NamedTuple):
    part: Part
    path: str
    """Within its part."""
    text: str

    @property
    def name(self) -> str:
        return f"{self.part.name}/{self.path}"

    @property
    def is_partial(self) -> bool:
        return posixpath.basename(self.path).startswith("_")


class Chart:
    """Raises Unreadable."""

    def __init__(self, files: Files) -> None:
        self.files = unpacked(files)
        if "Chart.yaml" not in self.files:
            raise Unreadable("it has no Chart.yaml, so it is not a chart")
        metadata = self._data("Chart.yaml")
        self.name, written = as_text(metadata.get("name")), as_text(metadata.get("version"))
        if not self.name or self.name.startswith(".") or not all(c.isalnum() or c in "._-" for c in self.name):
            raise Unreadable("its Chart.yaml gives no valid name")
        if not (version := parse_version(written)):
            raise Unreadable(f"the version in its Chart.yaml, {written or 'none'}, is not of the form 1.2.3")
        self.version = version
        self.has_placeholder_version = version <= (0, 0, 1) or "-" in written
        self.parts: list[Part] = []
        self.missing: dict[Path, Missing] = {}
        """The dependencies that are not there, by the place of their values."""
        self._present: dict[str, list[dict[str, Any]]] = {}
        self.defaults: dict[str, Any] = self._add(Part((), "", self.name, metadata))
        self.templates = [
            TemplateFile(part, *each) for part in self.parts for each in templates_in(self.files, part.folder).items()
        ]

    def _data(self, path: str) -> dict[str, Any]:
        try:
            return _yaml_map(self.files.get(path, b""))
        except Unreadable as error:
            raise Unreadable(f"{path}{error.cause}") from None

    def _add(self, part: Part) -> dict[str, Any]:
        """Gives its default values, with those of its subcharts."""
        self.parts.append(part)
        values = self._data(f"{part.folder}values.yaml")
        folders = self._subchart_folders(part.folder) if len(part.route) < _MAX_DEPTH else {}
        listed = part.metadata.get("dependencies") or self._data(f"{part.folder}requirements.yaml").get("dependencies")
        declared = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
        declared += [{"name": name} for name in folders if all(each.get("name") != name for each in declared)]
        present = self._present[part.folder] = []
        for dependency in declared:
            name = as_text(dependency.get("name"))
            key = as_text(dependency.get("alias")) or name
            if name not in folders:
                wanted, repository = (as_text(dependency.get(field)) for field in ("version", "repository"))
                self.missing[(*part.route, key)] = Missing(name, wanted, repository, _switch(dependency, part.route))
                continue
            metadata = self._data(f"{folders[name]}Chart.yaml")
            present.append({**dependency, "version": as_text(metadata.get("version"))})
            switches = (*part.switches, _switch(dependency, part.route))
            inner = self._add(Part((*part.route, key), folders[name], f"{part.name}/charts/{key}", metadata, switches))
            values = with_value(values, (key,), merged(inner, values.get(key) or {}))
        return values

    def _subchart_folders(self, folder: str) -> dict[str, str]:
        depth = folder.count("/") + 2
        paths = (path for path in self.files if path.startswith(f"{folder}charts/") and path.count("/") == depth)
        charts = (path for path in paths if path.endswith("/Chart.yaml"))
        return {as_text(self._data(path).get("name")): path.removesuffix("Chart.yaml") for path in charts}

    @cached_property
    def _named(self) -> dict[str, Body]:
        return named_in(each.text for each in self.templates)

    def references(self, templates: Iterable[TemplateFile]) -> References:
        """What turns a subchart on counts as a condition of its templates."""
        found = References(self._named, self._blocks_in)
        for template in templates:
            found.read(template.name, parsed(template.text).main, template.part.route)
            for switch in template.part.switches:
                found.paths.update((*switch.conditions, *switch.tags))
                found.conditions.add(frozenset((*switch.conditions, *switch.tags)))
        return found

    def _blocks_in(self, path: Path) -> list[str]:
        default = value_at(self.defaults, path)
        return [key for key in default if isinstance(default[key], dict)] if isinstance(default, dict) else []

    @property
    def missing_names(self) -> str:
        return ", ".join(each.name for each in self.missing.values())

    def crd_files(self, part: Part) -> list[str]:
        suffixes = (".yaml", ".yml", ".json")
        return [path for path in self.files if path.startswith(f"{part.folder}crds/") and path.endswith(suffixes)]

    def descriptions(self, with_switches: bool) -> Files:
        """Each Chart.yaml, without the missing dependencies and without a demand on the cluster's version."""
        dropped = () if with_switches else ("condition", "tags")
        files = {}
        for part in self.parts:
            listed = [{k: v for k, v in each.items() if k not in dropped} for each in self._present[part.folder]]
            metadata = {**part.metadata, "apiVersion": "v2", "dependencies": listed, "kubeVersion": ""}
            files[f"{part.folder}Chart.yaml"] = as_file(metadata)
        return files


def as_file(data: dict[str, Any]) -> bytes:
    """Helm reads it as YAML, which has no escapes for the halves of an emoji."""
    return json.dumps(data, ensure_ascii=False).encode(errors="replace")


def _switch(dependency: dict[str, Any], parent: Path) -> Switch:
    conditions = (each.strip() for each in as_text(dependency.get("condition")).split(","))
    tags = dependency.get("tags")
    return Switch(
        tuple((*parent, *each.split(".")) for each in conditions if each),
        tuple(("tags", as_text(tag)) for tag in (tags if isinstance(tags, list) else ())),
    )


@lru_cache(maxsize=64)
def _yaml_map(content: bytes) -> dict[str, Any]:
    source = Source("", *decode(content))
    stream = parse(source)
    for error in stream.errors:
        raise Unreadable(f":{source.locate(error.offset).line}: {error.cause}")
    data: dict[str, Any] = {}
    for document in stream.documents:
        if not isinstance(document.data, dict):
            raise Unreadable(" does not hold a map")
        data = merged(data, document.data)
    return data
