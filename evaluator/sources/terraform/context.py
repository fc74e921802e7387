"""One instance of a resource or a module, and where what it deploys goes."""

import os

from ...hcl.configuration import Instance
from ...hcl.module import Library
from ...hcl.values import Value, doubt_in
from ...kube.gap import Gap, Thing
from ...kube.site import Site
from ...namedtuples import NamedTuple
from ...syntax.document import Place, Route
from ...syntax.file import is_terraform
from ..kustomize.build import FILE_NAMES
from ..reader import Reader
from ..source import Evaluated
from ..values.binding import is_named_values
from .written import Written


class Context(NamedTuple):
    instance: Instance
    site: Site
    folder: str
    """That of the root module, where relative paths start."""
    library: Library
    reader: Reader
    evaluated: Evaluated

    def place(self, value: Value, route: Route = ()) -> Place:
        """The value, as what is found at a route of keys."""
        return Place(Written(value, route, self), route)

    def switched_off(self) -> "Context":
        return self._replace(site=self.site._replace(is_switched_off=True))

    def claim(self, value: Value) -> None:
        """The files that wrote a value are judged as part of it, and not by themselves."""
        referrer = self.place(self.instance.body)
        for path in self.instance.files:
            if is_terraform(path):
                self.reader.refer(path, referrer)
                self.reader.understood.add(path)
        # An unknown result keeps no trace of the values file that it was made from.
        lost = {path for path in self.instance.files if is_named_values(path)} if doubt_in(value) else set()
        for path in sorted(_paths_in(value) | lost):
            is_template = path in self.library.templates
            self.reader.workspace.adopt(path, is_template)
            if is_template:
                self.reader.understood.add(path)
            if is_template or not self._stands_alone(path):
                self.reader.claim(path, referrer)
                self.evaluated.consumed.add(path)

    def _stands_alone(self, path: str) -> bool:
        """Terraform may take a version from a file that deploys something of its own."""
        name = os.path.basename(path)
        return name in (*FILE_NAMES, "Chart.yaml") or "helmfile" in name or bool(self.reader.objects_in(path))

    def unchecked(self, kind: str, name: str, reason: str, remedy: str = "") -> None:
        thing, place = Thing(kind, name, self.site), self.place(self.instance.body).locate()
        self.reader.gaps[Gap(reason, place, self.instance.files, thing=thing, remedy=remedy)] = None


def _paths_in(value: Value) -> set[str]:
    marks = (value.mark, *(piece.mark for piece in value.pieces))
    paths = {mark.source.path for mark in marks if mark}
    return paths.union(*map(_paths_in, (*value.children(), *value.options)))
