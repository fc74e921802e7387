"""What brings a CRD, and what stands between that and a resource."""

from collections.abc import Iterator

from ....kube.manifest import Manifest
from ....kube.release import Release
from ....kube.site import Site
from ....namedtuples import NamedTuple
from ....syntax.document import Place

# The values of the fact `obstacle`.
DRY_RUN = "dry-run"
DEPENDENCY = "dependency"
WAVE = "wave"
TEMPLATES = "templates"
PLAN = "plan"
RACE = "race"
"""The only one that another attempt can overcome."""


class Provider(NamedTuple):
    """Something that brings a CRD."""

    source: str
    """What it is, in words."""
    place: Place
    site: Site
    files: frozenset[str]
    release: Release | None = None
    written: Manifest | None = None
    """The CRD itself, if it is in view."""
    in_templates: bool = False
    is_guessed: bool = False
    """Whether only its name ties it to the CRD."""
    doubt: str = ""
    product: str = ""

    @property
    def carrier(self) -> Manifest | None:
        """The object that has to be applied for the CRD to come."""
        return self.release.declared_by if self.release else self.written


class Obstacle(NamedTuple):
    kind: str
    deployer: str
    unit: str
    """What applies the resource, in words."""
    crd_unit: str = ""
    """What the resource has to come after, by name."""
    link: Place | None = None
    """The dependency that points the wrong way."""
    files: frozenset[str] = frozenset()
    is_deployer_assumed: bool = False


def owner_of(manifest: Manifest) -> Manifest | None:
    """The object that applies it, or that declares the release that renders it."""
    return manifest.applier or (manifest.release.declared_by if manifest.release else None)


def lineage(manifest: Manifest | None) -> Iterator[Manifest]:
    """The object, its owner, and so on."""
    while manifest:
        yield manifest
        manifest = owner_of(manifest)
