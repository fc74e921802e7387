"""What an input form provides. forms.py lists the forms."""

from collections.abc import Callable, Iterable, Mapping

from ..knowledge.catalogue import Catalogue
from ..kube.index import Index
from ..kube.manifest import Manifest
from ..kube.release import Release
from ..kube.site import Site
from ..namedtuples import NamedTuple
from ..syntax.file import File
from .kustomize.build import Kustomize
from .reader import Reader
from .request import Selection

Kind = tuple[str, str]
"""An API group and a kind."""


class Applied(NamedTuple):
    """Further objects that one object brings into a cluster."""

    site: Site
    manifests: Callable[[], list[Manifest]]
    folder: str = ""
    """Where they are, if they are in other files."""


class Evaluated(NamedTuple):
    """What files in another language than YAML deploy."""

    manifests: list[Manifest]
    releases: list[Release]
    consumed: set[str]
    """The templates and data that they read, which say nothing by themselves."""


Evaluates = Callable[[list[str], Selection, Reader, Catalogue], Evaluated]
Applies = Callable[[Manifest, Kustomize], Iterable[Applied]]
Completes = Callable[[list[Manifest], Reader], list[Manifest]]
Declares = Callable[[Manifest, Index, Reader], Iterable[Release]]
Starts = Callable[[str, Reader], list[Manifest]]
Reads = Callable[[File, Reader], Iterable[Release]]


class Source(NamedTuple):
    """The members are used in this order, and a form fills only those that it needs."""

    suffixes: tuple[str, ...] = ()
    """The endings of its files, besides those of YAML and JSON."""
    evaluates: Evaluates | None = None
    """For files in another language. It is given all the paths."""
    starts: Mapping[str, Starts] = {}
    """By a file's name: for files that hold no objects, and stand for some."""
    applies: Mapping[Kind, Applies] = {}
    """For objects that bring more objects."""
    completes: Completes | None = None
    """For what can only be worked out once all objects are known."""
    declares: Mapping[Kind, Declares] = {}
    """For objects that are Helm releases."""
    reads: Reads | None = None
    """For releases in files that hold no objects."""
