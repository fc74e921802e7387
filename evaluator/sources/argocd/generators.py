"""The parameters that an ApplicationSet's generators give. The rules are those of applicationset/generators."""

import os
import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from ...files.paths import joined, relative_to
from ...kube.selectors import satisfies
from ...namedtuples import NamedTuple
from ...patterns import regex
from ...syntax.templates import placeholder
from ...tree.node import Node, assembled, rewritten
from ..reader import Reader

_PARAMETER = regex(r"\{\{-?\s*(?:\.?([\w.\[\]-]+)|index \.path\.segments (\d+))\s*-?\}\}")
_MOST_COMBINATIONS = 10_000
_BUILT = "it is put together from an ApplicationSet's parameters"


class Parameters(NamedTuple):
    """Those of one Application."""

    values: dict[str, Node]
    files: frozenset[str] = frozenset()
    is_complete: bool = True
    """False if the generator gives further ones, from the cluster or from another repository."""


def parameters_of(generator: Node, outer: dict[str, Node], reader: Reader) -> list[Parameters]:
    """`outer` holds what the first generator of a matrix gave."""
    kind = next((name for name in generator.names() if name != "selector"), "")
    found = _generated(kind, generator.child(kind), outer, reader)
    selector = generator.child("selector")
    return [each for each in found if not selector.truthy or satisfies(_labels(each), selector) is not False]


def _labels(parameters: Parameters) -> Node:
    return assembled(parameters.values, None, "" if parameters.is_complete else "the generator may give it")


def _generated(kind: str, spec: Node, outer: dict[str, Node], reader: Reader) -> list[Parameters]:
    if kind == "list" and spec.child("elements").is_list and not spec.child("elementsYaml").present:
        return [Parameters(_flattened(filled(element, outer))) for element in spec.child("elements").elements()]
    if kind == "matrix":
        return _matrix(spec.child("generators"), reader)
    if kind == "merge":
        return _merge(spec.child("generators").elements(), reader)
    found = _git(filled(spec, outer), reader) if kind == "git" else []
    return [_with_values(each, spec, outer) for each in found or [Parameters({}, is_complete=False)]]


def _with_values(parameters: Parameters, spec: Node, outer: dict[str, Node]) -> Parameters:
    own = _flattened(filled(spec.child("values"), outer | parameters.values), "values.")
    return parameters._replace(values=parameters.values | own)


def _matrix(generators: Node, reader: Reader) -> list[Parameters]:
    found = []
    for one in parameters_of(generators.child(0), {}, reader):
        for other in parameters_of(generators.child(1), one.values, reader):
            is_complete = one.is_complete and other.is_complete
            found.append(Parameters(one.values | other.values, one.files | other.files, is_complete))
        if len(found) > _MOST_COMBINATIONS:
            return [Parameters({}, is_complete=False)]
    return found


def _merge(generators: list[Node], reader: Reader) -> list[Parameters]:
    """Which elements an override meets is not worked out, so what it sets otherwise is unknown."""
    base, *overrides = [parameters_of(each, {}, reader) for each in generators] or [[]]
    texts: dict[str, set[str]] = {}
    for parameters in (each for override in overrides for each in override):
        for key, value in parameters.values.items():
            texts.setdefault(key, set()).add(value.text)
    return [
        Parameters({k: v for k, v in one.values.items() if texts.get(k, {v.text}) == {v.text}}, one.files, False)
        for one in base
    ]


def _git(spec: Node, reader: Reader) -> list[Parameters]:
    """Nothing, unless its patterns match something in this repository."""
    prefix = f"{spec.child('pathParamPrefix').text}.".lstrip(".")
    for root in reader.roots_for(spec.place.path) if spec.place else ():
        found = []
        for folder in _matching(spec.child("directories"), root, partial(_folders, reader)):
            if not os.path.basename(folder).startswith("."):
                found.append(Parameters(_path_parameters(relative_to(folder, root), prefix, spec)))
        for file in filter(
            reader.workspace.is_file, _matching(spec.child("files"), root, partial(_listed_by_git, reader))
        ):
            about = _path_parameters(relative_to(os.path.dirname(file), root), prefix, spec, os.path.basename(file))
            found += [Parameters(_flattened(each) | about, frozenset([file])) for each in _entries(file, spec, reader)]
        if found:
            return found
    return []


def _folders(reader: Reader, root: str, pattern: str) -> list[str]:
    """To Go's path.Match, two stars are one."""
    return list(filter(reader.is_folder, reader.workspace.walker.glob(root, pattern.replace("**", "*"))))


def _listed_by_git(reader: Reader, root: str, pattern: str) -> list[str]:
    """By default Argo CD asks `git ls-files`, for which a star matches slashes too."""
    walker = reader.workspace.walker
    top = reader.if_readable(joined(root, os.path.dirname(re.split(r"[*?[]", pattern)[0]).lstrip("/")))
    files = walker.walk(top).files if top and reader.is_folder(top) else []
    return walker.glob(root, pattern) + [file for file in files if fnmatchcase(relative_to(file, root), pattern)]


def _matching(patterns: Node, root: str, find: Callable[[str, str], list[str]]) -> list[str]:
    """An exclusion wins, wherever it stands."""
    included: dict[str, None] = {}
    excluded: set[str] = set()
    for entry in patterns.elements():
        pattern = entry.child("path")
        # A bare star matches in every repository, so it does not show that this one is meant.
        is_telling = not pattern.unknown and pattern.text.strip("*/")
        matches = find(root, pattern.text) if is_telling else []
        if entry.child("exclude").truthy:
            excluded.update(matches)
        else:
            included |= dict.fromkeys(matches)
    return [path for path in included if path not in excluded]


def _entries(file: str, spec: Node, reader: Reader) -> list[Node]:
    """The file is not claimed, as it may be a values file or a chart's too."""
    reader.refer(file, spec.place)
    documents = reader.peek(file)
    return (documents[0].elements() or documents[:1]) if documents else [Node()]


def _path_parameters(folder: str, prefix: str, spec: Node, file: str = "") -> dict[str, Node]:
    """Under the names that both kinds of template use."""
    texts = {"path": folder, "path.path": folder}
    texts |= {f"path[{index}]": segment for index, segment in enumerate(folder.split("/"))}
    for key, name in (("basename", folder.rpartition("/")[2]), ("filename", file)):
        if name:
            texts |= {f"path.{key}": name, f"path.{key}Normalized": re.sub(r"[^-a-z0-9.]", "-", name.lower())}
    place = spec.sealed("it is a path that the generator found").place
    return {prefix + key: Node(text, place) for key, text in texts.items()}


def _flattened(element: Node, prefix: str = "") -> dict[str, Node]:
    found = {}
    for key, value in element.items():
        found.update(_flattened(value, f"{prefix}{key}.") if value.is_map else {prefix + key: value})
    return found


def filled(template: Node, parameters: dict[str, Node]) -> Node:
    def value_of(match: re.Match[str]) -> Node | None:
        return parameters.get(match[1] or f"path[{match[2]}]")

    def text_of(match: re.Match[str]) -> str:
        value = value_of(match)
        return match[0] if value is None or value.is_list else value.text

    def fill(string: Node) -> Node:
        if string.unknown != placeholder(string.text):
            return string
        whole = _PARAMETER.fullmatch(string.text)
        if whole and (value := value_of(whole)) and not value.is_list:
            is_editable = value.place and not value.place.refusal
            return value.as_string() if is_editable else value.at(string.sealed(_BUILT).place)
        return Node(_PARAMETER.sub(text_of, string.text), string.sealed(_BUILT).place, string.origin)

    return rewritten(template, _has_parameters, fill) if parameters else template


def _has_parameters(data: Any) -> bool:
    """A filled-in block of YAML would no longer line up with its file, so its parameters stay unknown."""
    return type(data) is str and "{{" in data and "\n" not in data
