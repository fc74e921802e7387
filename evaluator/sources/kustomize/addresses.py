"""The address of a remote base, and what a person would call it. The forms are those of kustomize's repospec.go."""

from ...knowledge.conventions import matches
from ...namedtuples import NamedTuple
from ...patterns import regex

_START = regex(r"(?:git::)?(?:[a-z][\w+.-]*://)?(?:[^/@]*@)?(?:www\.)?([^/:]*)(?::[0-9]+(?=/))?[/:]?((?s:.*))")
_REVISION = regex(r"(?:^|&)(?:ref|version)=([^&]*)")
_ASSET = regex(r"([^/]+/[^/]+)/releases/(?:download/(.+)|(latest)/download)/([^/]+)")
_RAW = regex(r"([^/]+/[^/]+)/(?:refs/(?:tags|heads)/)?([^/]+)/(.+)")
_RAW_IN_A_FORGE = regex(r"(.+?/.+?)(?:/-)?/raw/(?:refs/(?:tags|heads)/)?([^/]+)/(.+)")
_MARKED_REPOSITORY = regex(r"(.*?_git/[^/]+|.+?(?=\.git(?:/|$)|//))(?:\.git)?(.*)")
_FILE_ENDINGS = (".yaml", ".yml", ".json")
_LONGEST = 2000


class Address(NamedTuple):
    host: str
    repository: str
    """Empty for a file that is in none."""
    path: str
    revision: str = ""
    is_asset: bool = False
    """Whether the path names a file that is attached to a release."""

    @property
    def is_file(self) -> bool:
        return self.path.endswith(_FILE_ENDINGS)

    @property
    def name(self) -> str:
        """The repository's, unless that only says that it is a collection."""
        owner, _, repository = self.repository.removesuffix("/").replace("/_git/", "/").rpartition("/")
        owner = owner.rpartition("/")[2]
        if repository and not matches("collection", repository):
            return f"{owner}-{repository}" if owner and matches("fillerFolder", repository) else repository
        domain = self.host.split(".")[-2:][0]
        return self._telling_folder() or "-".join(filter(None, (owner, repository))) or domain

    def _telling_folder(self) -> str:
        """The last of the first run of names that say something: `shop` for apps/retail/shop/overlays/east."""
        found = ""
        for segment in self.path.split("/"):
            stem = segment.rpartition(".")[0] if segment.endswith(_FILE_ENDINGS) else segment
            if stem and not matches("fillerFolder", stem):
                found = stem
            elif found:
                break
        return found

    @property
    def holds_no_workload(self) -> bool:
        """Only of a file, since a folder's kustomization may list anything."""
        *folders, file = self.path.split("/")
        if not self.is_file:
            return False
        stem = file.rpartition(".")[0]
        if matches("fileWithoutWorkload", stem):
            return True
        return any(matches("folderWithoutWorkload", each) for each in folders) and not matches("workloadFile", stem)


def parse_address(url: str) -> Address:
    location, _, query = url[:_LONGEST].strip().partition("?")
    start = _START.fullmatch(location)
    assert start
    host, rest = start[1].lower(), start[2].strip("/")
    if asset := _ASSET.fullmatch(rest):
        return Address(host, asset[1], asset[4], asset[2] or asset[3], is_asset=True)
    is_raw_host = host == "raw.githubusercontent.com"
    if raw := (_RAW if is_raw_host else _RAW_IN_A_FORGE).fullmatch(rest):
        return Address("github.com" if is_raw_host else host, raw[1], raw[3], raw[2])
    revision = found[1] if (found := _REVISION.search(query)) else ""
    if marked := _MARKED_REPOSITORY.fullmatch(rest):
        return Address(host, marked[1], marked[2].strip("/"), revision)
    if host != "github.com" and not revision and (query or rest.endswith(_FILE_ENDINGS) or "/" not in rest):
        return Address(host, "", rest)
    segments = rest.split("/")
    return Address(host, "/".join(segments[:2]), "/".join(segments[2:]), revision)


def in_repository(url: str, path: str, revision: str) -> Address:
    """A folder as Flux and Argo CD name it."""
    address = parse_address(f"{url.rstrip('/').removesuffix('.git')}.git") if url else Address("", "", "")
    return address._replace(path=path.removeprefix(".").strip("/"), revision=revision.removeprefix("refs/tags/"))
