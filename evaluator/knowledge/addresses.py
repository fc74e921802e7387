"""Where a chart comes from."""

import re
from collections.abc import Sequence


def address_of(repository: str) -> str:
    """As profiles write one. Empty for a bare name, which says nothing."""
    address = re.sub(r"^[a-z+]+://|^git@|\.git/?$|/$", "", repository.lower()).replace(":", "/")
    return address if "." in address.partition("/")[0] else ""


def is_among(address: str, publishers: Sequence[str]) -> bool:
    if any(f"{each}/".startswith(f"{address}/") or address.startswith(f"{each}/") for each in publishers):
        return True
    # Only an account on GitHub can publish under its name in GitHub's registry and pages.
    account = "" if address.startswith("github.com/") else _github_account(address)
    return bool(account) and account in map(_github_account, publishers)


def _github_account(address: str) -> str:
    host, _, path = address.partition("/")
    if host in ("github.com", "ghcr.io"):
        return path.partition("/")[0]
    return host.removesuffix(".github.io") if host.endswith(".github.io") else ""
