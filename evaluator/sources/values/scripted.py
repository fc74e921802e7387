"""The releases of published charts that a shell script makes from values files in its folder or below."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...errors import Unreadable
from ...files.paths import ancestors, is_within, joined
from ...files.tree import entries_of
from ...kube.release import IN_A_SCRIPT, CrdPolicy, Release, files_of, home_of, split_reference
from ...kube.site import Site
from ...patterns import regex
from ...syntax.document import Document, Location, Place, Route
from ...syntax.file import SCRIPTS
from ...syntax.templates import placeholder
from ...syntax.workspace import Workspace
from ...tree.node import Node
from ...tree.setvalues import parse_path, set_layers, split_assignments, typed
from ..reader import Reader

if TYPE_CHECKING:
    from .commands import Command

# As in "$(dirname "$0")/values.yaml" or "$SCRIPT_DIR/values.yaml".
_OWN_FOLDER = regex(r"^\$\{(?:OUTPUT|(?:SCRIPT|BASE|CURRENT|THIS)?_?DIR|HERE)\}/")


class _Line(Document):
    """A command. Whatever it sets is reported at its start."""

    def span_at(self, route: Route) -> None:
        return None

    def locate(self, route: Route) -> Location:
        return self.source.locate(self.start)


def scripted_releases(paths: list[str], reader: Reader) -> Iterator[Release]:
    """`paths` are the values files that nothing else accounts for."""
    workspace, wanted = reader.workspace, set(paths)
    for script in _scripts_around(paths, workspace):
        try:
            source = workspace.text(script)
        except Unreadable:
            continue
        if "helm " not in source.text:
            continue
        from .commands import commands_in

        for command in commands_in(source.text):
            files = [_file(each, script, reader) for each in command.options.get("--values", ())]
            if all(files) and not wanted.isdisjoint(files) and _is_plain(command, script, reader):
                workspace.adopt(script, is_template=False)
                line = _Line(source, 0, command.offset, command.offset, None)
                yield _release(command, files, Place(line, refusal=IN_A_SCRIPT), reader)


def _scripts_around(paths: list[str], workspace: Workspace) -> Iterator[str]:
    folders: set[str] = set()
    for folder, path in {os.path.dirname(path): path for path in paths}.items():
        top = workspace.bounds.root_of(path)
        folders.update(each for each in ancestors(folder) if is_within(each, top))
    for folder in sorted(folders):
        names = (name for name in entries_of(workspace.tree, folder) if name.endswith(SCRIPTS))
        yield from (os.path.join(folder, name) for name in names)


def _file(text: str, script: str, reader: Reader) -> str:
    """Empty if it is not here. A script is run from its own folder or from the repository's root."""
    for folder in (os.path.dirname(script), reader.workspace.bounds.root_of(script)):
        path = reader.if_readable(joined(folder, _OWN_FOLDER.sub("", text)))
        if path and reader.workspace.is_file(path):
            return path
    return ""


def _is_plain(command: "Command", script: str, reader: Reader) -> bool:
    """Whether it names a published chart, and the keys that it sets."""
    chart, pairs = command.chart, (*command.options.get("--set", ()), *command.options.get("--set-string", ()))
    if "$" in chart or any("$" in key for each in pairs for key, _ in split_assignments(each)):
        return False
    if chart.startswith("oci://") or command.option("--repo"):
        return True
    is_here = reader.if_readable(joined(os.path.dirname(script), chart)) or reader.from_root(chart, script)
    return chart.count("/") == 1 and chart[0].isalnum() and not is_here


def _assigned(key: str, text: str, command: Place) -> Node:
    """Its route is the key, for cures to name. A null has none, since it may stand for a whole block of keys."""
    route = None if text.lower() == "null" else parse_path(key)
    return Node(text, command._replace(route=tuple(route or ())))


def _release(command: "Command", files: list[str], place: Place, reader: Reader) -> Release:
    layers = [layer for path in files for layer in reader.layers(path, Node(path, place))]
    home = home_of(layers, Node(), place)
    # Helm applies --set before --set-string, wherever they stand.
    for flag in ("--set", "--set-string"):
        pairs = (pair for each in command.options.get(flag, ()) for pair in split_assignments(each))
        values = [(key, _assigned(key, text, place)) for key, text in pairs]
        layers += set_layers([(key, typed(each) if flag == "--set" else each) for key, each in values], layers)
    repository, chart, version = split_reference(command.chart)
    return Release(
        chart=chart,
        version=Node(version or command.option("--version") or None, place),
        layers=tuple(layers),
        home=home,
        place=place,
        site=Site(place.path, place.path, destination=command.option("--kube-context")),
        files=files_of(layers) | {place.path, *files},
        name="" if placeholder(command.name) else command.name,
        namespace=command.option("--namespace"),
        repository=command.option("--repo") or repository,
        crds=CrdPolicy(installs=Node(False, place)) if command.option("--skip-crds") == "true" else CrdPolicy(),
        checks_schema=command.option("--skip-schema-validation") != "true",
        adopts_files=True,
        is_conditional=command.is_conditional or bool(placeholder(command.option("--namespace"))),
    )
