"""Turns a chart's folder in git into what upstream would have packaged."""

import posixpath
import re
from collections.abc import Callable, Container
from typing import Any

import yaml
from pathspec import GitIgnoreSpec

from opvitals.helm.package import Files

from .clone import Clone
from .entries import Entry, Steps
from .versions import order

# At the top of the chart or of a dependency. templates/tests/ stays, since it reads values and defines templates.
_NOT_RENDERED = re.compile(r"(charts/[^/]+/)*((ci|docs|tests)/|README[^/]*$|[^/]*\.md$)")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def is_rendered(path: str) -> bool:
    return not _NOT_RENDERED.match(path)


def metadata(content: bytes | None) -> dict[str, Any]:
    """Chart.yaml or Chart.lock, with every scalar as text; empty if it is missing or broken."""
    try:
        data = yaml.load(content or b"", _LOADER)
    except yaml.YAMLError:
        return {}
    return data if isinstance(data, dict) else {}


def dependencies(files: Files, name: str = "Chart.yaml") -> list[dict[str, Any]]:
    return metadata(files.get(name)).get("dependencies") or []


def has_dependency(files: Files, name: str) -> bool:
    package = re.compile(rf"charts/{re.escape(name)}-v?\d[^/]*\.tgz")
    return f"charts/{name}/Chart.yaml" in files or any(package.fullmatch(path) for path in files)


def under_charts(name: str, files: Files) -> Files:
    return {f"charts/{name}/{path}": content for path, content in files.items()}


def from_commit(clone: Clone, commit: str, folder: str, kept: Container[str], above: tuple[str, ...] = ()) -> Files:
    """With the file:// dependencies. `kept` are paths to read although .helmignore names them."""
    files = clone.folder(commit, folder, _wanted_by(clone.file(commit, f"{folder}/.helmignore") or b"", kept))
    for dependency in dependencies(files):
        name, address = dependency["name"], dependency.get("repository", "")
        if address.startswith("file://") and not has_dependency(files, name) and folder not in above:
            there = posixpath.normpath(posixpath.join(folder, address.removeprefix("file://")))
            files |= under_charts(name, from_commit(clone, commit, there, (), (*above, folder)))
    return files


def _wanted_by(helmignore: bytes, kept: Container[str]) -> Callable[[str], bool]:
    lines = (line.strip() for line in helmignore.decode(errors="replace").splitlines())
    ignored = GitIgnoreSpec.from_lines(lines)
    return lambda path: path in kept or (is_rendered(path) and not ignored.match_file(path))


def steps_for(entry: Entry, version: str) -> Steps:
    for limit in sorted(entry.steps_before, key=order):
        if order(version) < order(limit):
            return entry.steps_before[limit]
    return entry.steps


def released(files: Files, steps: Steps, version: str) -> Files:
    renamed = {new: files[old] for old, new in steps.rename.items() if old in files}
    files = {path: content for path, content in files.items() if path not in steps.rename} | renamed
    for path, replacements in steps.replace.items():
        for pattern, text in replacements.items():
            if path in files:
                filled = text.replace("{version}", version).encode()
                files[path] = re.sub(pattern.encode(), filled, files[path], flags=re.MULTILINE)
    for key, text in steps.stamp.items():
        line = f'{key}: "{text.replace("{version}", version)}"'.encode()
        stamped, count = re.subn(rf"(?m)^{key}:.*".encode(), line, files["Chart.yaml"])
        files["Chart.yaml"] = stamped if count else stamped.rstrip() + b"\n" + line + b"\n"
    return files
