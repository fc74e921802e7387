"""A Helm release, whichever tool deploys it."""

from collections.abc import Iterable
from functools import lru_cache

from ..namedtuples import NamedTuple
from ..patterns import regex
from ..syntax.document import Place
from ..tree.layers import merge
from ..tree.node import CHART, Node, assembled
from .manifest import Manifest, Step
from .site import Site

HELM = "Helm"
TERRAFORM = "Terraform"
_NOTHING = Node()
_KIND = regex(r"\nkind: *(\S+)")
_INCLUDE = regex(r"\n\{\{-? *(?:include|template|tpl|toYaml) ")
_BEFORE_VERSION = regex(r"-(?=v?\d)")
_MAY_DEPLOY = regex(r"Application|Kustomization|\{\{")
_MAY_RUN = regex(r"Deployment|StatefulSet|DaemonSet|Rollout|Pod\b|Application|Helm|Kustomization|Subscription|\{\{")
IN_A_SCRIPT = "it is part of a script"
"""Why a value that --set gives is never edited."""


class CrdPolicy(NamedTuple):
    """What a deployer does with a chart's crds/ folder. The defaults are plain Helm's."""

    installs: Node = Node(True, None, CHART)
    upgrades: Node = Node(False, None, CHART)
    setting: Node = _NOTHING
    """The deployer's own key for upgrading them."""
    maybe_elsewhere: str = ""
    """Why something that is not in view may install them."""


class ChartText(NamedTuple):
    """The text of a chart that is on disk. It is searched, never rendered."""

    templates: str
    """Each file starts with a line break."""
    values: str
    settled: int = 0
    """The number of its workloads that were judged in full from their text."""

    @property
    def kinds(self) -> list[str]:
        """As each is written, with any quotes."""
        return _kinds_in(self.templates)

    @property
    def runs_something(self) -> bool:
        return sum(bool(_MAY_RUN.search(kind)) for kind in self.kinds) > self.settled

    @property
    def deploys_others(self) -> bool:
        return any(_MAY_DEPLOY.search(kind) for kind in self.kinds)

    @property
    def runs_nothing(self) -> bool:
        """Whether all that it makes are objects such as Secrets and custom resources."""
        return bool(self.kinds) and not self.runs_something and not _INCLUDE.search(self.templates)


@lru_cache(maxsize=64)
def _kinds_in(templates: str) -> list[str]:
    """A chart with CRDs has megabytes of templates, and each of its releases asks."""
    return _KIND.findall(templates)


class Release(NamedTuple):
    chart: str
    version: Node
    layers: tuple[Node, ...]
    """From lowest to highest, without the chart's defaults."""
    home: Place
    """Where a value that no layer sets would be written."""
    place: Place
    site: Site
    files: frozenset[str]
    deployer: str = HELM
    name: str = ""
    namespace: str = ""
    repository: str = ""
    """Where the chart comes from: an address, or only the name that the files give that."""
    folder: str = ""
    """The chart's folder, if it is on disk."""
    download: str = ""
    """The folder or package in which a copy of a published chart is kept."""
    subchart: tuple[str, ...] = ()
    """The keys that lead to it from the chart that is deployed."""
    replaces_values: bool = False
    """Whether the layers take the place of the values.yaml in that folder."""
    on_disk: ChartText | None = None
    crds: CrdPolicy = CrdPolicy()
    checks_schema: bool = True
    """False if the deployer is told to pass over the chart's values.schema.json."""
    steps: tuple[Step, ...] = ()
    """Post-renderers."""
    annotations: Node = _NOTHING
    possible_layers: tuple[Node, ...] = ()
    """Beneath the layers: what other files set that may be passed with them, all of it unknown."""
    is_vouched_for: bool = False
    """Whether the user or a render says that this is a controller's chart."""
    adopts_files: bool = False
    """Whether its values files keep the fingerprints that they have by themselves, without the release's name.

    This is for forms that the first opvitals did not follow, so that its alerts and baselines still match.
    """
    named_in: frozenset[str] = frozenset()
    """The values files that it did follow."""
    declared_by: Manifest | None = None
    """The object that it is, or is a source of."""
    around: str = ""
    """For a subchart: the templates of the charts on disk that hold it."""
    is_conditional: bool = False
    """Whether only some environments may install it."""

    def values(self, defaults: Node = _NOTHING) -> Node:
        return merge((*self.possible_layers, *self.layers), defaults, self.home)


def home_of(layers: list[Node], inline: Node, fallback: Place) -> Place:
    """The highest layer that can be edited; if there is none, the inline values that would be added."""
    editable = [layer.place for layer in (*layers, inline) if layer.is_map and layer.place and not layer.unknown]
    return editable[-1] if editable else inline.place or fallback


def without_null_layers(release: Release) -> Release:
    """A `values:` with nothing under it sets nothing. Only a null within the values deletes a default."""
    return release._replace(layers=tuple(each for each in release.layers if each.raw is not None or each.unknown))


def files_of(layers: Iterable[Node]) -> frozenset[str]:
    return frozenset(layer.place.path for layer in layers if layer.place)


def switch(value: bool, source: Node) -> Node:
    """A yes or no that follows from `source`, with its place."""
    return Node(value, source.place, source.origin if source.present else CHART, source.unknown)


def nested(parent: Release, key: str) -> Release:
    """The release as a subchart sees it: the block under its name, and `global`."""
    shared = [assembled({"global": layer.child("global")}) for layer in parent.layers if layer.child("global").present]
    layers = (*(layer.child(key) for layer in parent.layers), *shared)
    possible = tuple(layer.child(key) for layer in parent.possible_layers)
    home, subchart = parent.home.child(key), (*parent.subchart, key)
    return parent._replace(layers=layers, possible_layers=possible, home=home, subchart=subchart, download="")


def split_reference(reference: str) -> tuple[str, str, str]:
    """`oci://host/path/name:1.2.3`, `repo/name` or `.../name-1.2.3.tgz` as repository, name and version."""
    repository, _, name = reference.strip().rstrip("/").partition("@")[0].rpartition("/")
    if name.endswith(".tgz"):
        stem = name.removesuffix(".tgz")
        dash = _BEFORE_VERSION.search(stem)
        return (repository, stem[: dash.start()], stem[dash.end() :]) if dash else (repository, stem, "")
    name, _, version = name.partition(":")
    return repository, name, version
