"""A CRD in view, however it is known. `written.py` and `named.py` have its two forms."""

from ...charts.identify import Bound
from ...knowledge.profile import Profile
from ...knowledge.versions import Version
from ...kube.manifest import Manifest
from ...kube.release import Release
from ...kube.site import Located, Site
from ...sources.argocd.application import ARGO_CD
from ...syntax.document import Place

# The states of a CRD.
INSTALLED = "installed"
"""Exported from a cluster."""
APPLIED = "applied"
"""Declared, and its deployer applies it on every upgrade."""
PLAIN = "plain"
"""Declared in a file that nothing in view deploys."""
FOLDER = "folder"
"""Declared in a chart's crds/ folder, which an upgrade leaves alone."""

EVERY = "*"
"""The name that stands for all CRDs of a release that no table lists."""


class Crd:
    name: str
    kind = ""
    served: tuple[str, ...] = ()
    versions: tuple[str, ...] = ()
    manifest: Manifest | None = None
    bound: Bound | None = None
    """The release whose chart is known to bring it."""
    size = 0
    """As a table gives it, in bytes of JSON."""
    sync_options = ""
    """The annotation for Argo CD that its chart gives it by default."""
    remote: Manifest | None = None
    """The address that it is fetched from."""
    bundled_from = ""
    """The project that it belongs to, if the chart of another brings it."""
    doubt = ""
    """Why its release is not known."""
    channel = ""
    """Empty for the usual one."""
    moving = ""
    """The branch that it is taken from."""

    def __init__(self, profile: Profile | None, state: str, source: str, place: Place, holder: Located) -> None:
        self.profile = profile
        self.state = state
        self.source = source
        """Where it is, in words."""
        self.place = place
        self.site: Site = holder.site
        self.files: frozenset[str] = holder.files

    @property
    def group(self) -> str:
        return self.name.partition(".")[2]

    @property
    def release(self) -> Release | None:
        if self.bound:
            return self.bound.release
        return self.manifest.release if self.manifest else None

    @property
    def described(self) -> str:
        """Its source, with the release and the channel unless that names them."""
        release = str(self.releases[0]) if len(self.releases) == 1 and not self.bound else ""
        more = " ".join(each for each in (release, self.channel) if each not in self.source)
        return f"{self.source} ({more})" if more else self.source

    @property
    def is_reconciled(self) -> bool:
        """Whether a deployer in the cluster keeps putting it back. Helm writes it only when its release changes."""
        if self.release and self.release.deployer != "kustomize":
            return self.release.deployer == ARGO_CD
        is_from_a_git_source = bool(self.remote and self.remote.node.child("revision").present)
        return self.state == APPLIED and (bool(self.site.deployer) or is_from_a_git_source)

    @property
    def hash(self) -> str:
        raise NotImplementedError

    @property
    def releases(self) -> list[Version]:
        """Those that it may be from; none if that is not known."""
        raise NotImplementedError


def is_from_templates(manifest: Manifest) -> bool:
    """Whether Helm rendered it from a chart's templates/, and not from its crds/."""
    return "/templates/" in manifest.place.document.helm_source
