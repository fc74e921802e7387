"""A profile's fingerprint table, from the CRD files at every release tag of a git checkout."""

import json
import re
import subprocess
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import cache
from itertools import pairwise
from typing import Any

from ..errors import UserError
from ..knowledge.fingerprints import api_versions, fingerprint
from ..knowledge.versions import LOWEST, Version, version
from ..kube.lastapplied import WORTH_MEASURING, annotations_size
from ..kube.manifest import manifests_in
from ..syntax.document import Source
from ..syntax.file import parse_despite_actions
from .fields import field_changes, remember_fields
from .memo import Memo

Row = dict[str, Any]


def git(checkout: str, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", "-C", checkout, *arguments], capture_output=True)
    except FileNotFoundError:
        raise UserError("git is not on the PATH") from None
    if done.returncode:
        raise UserError(f"{checkout}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode(errors="replace")


def release_tags(checkout: str, upstream: dict[str, Any]) -> dict[Version, str]:
    pattern = re.compile(upstream.get("tags", r"v?(\d+\.\d+\.\d+)"))
    tags = {version(match[1]): tag for tag in git(checkout, "tag").split() if (match := pattern.fullmatch(tag))}
    return {release: tags[release] for release in sorted(tags) if release >= version(upstream.get("since", LOWEST))}


def blobs(checkout: str, tag: str, patterns: list[str]) -> list[str]:
    """A later pattern's files win where two hold the same CRD. Links are left out."""
    folders = {pattern.partition("*")[0].rpartition("/")[0] or "." for pattern in patterns}
    entries = [line.split(None, 3) for line in git(checkout, "ls-tree", "-r", tag, "--", *folders).splitlines()]
    return [
        blob for each in patterns for mode, _, blob, path in entries if mode != "120000" and fnmatchcase(path, each)
    ]


@cache
def shapes_in(checkout: str, blob: str, memo: Memo) -> dict[str, Row]:
    source = Source(blob, git(checkout, "cat-file", "blob", blob))
    stream = parse_despite_actions(source)
    for error in stream.errors:
        raise UserError(f"{checkout}: blob {blob}, line {source.locate(error.offset).line}: {error.cause}")
    shapes = {}
    for document in stream.documents:
        document.complete()
    for manifest in manifests_in(stream.documents):
        if manifest.kind == "CustomResourceDefinition" and (versions := api_versions(manifest.node.child("spec").raw)):
            unserved = [name for name, (served, _) in versions.items() if not served]
            size = annotations_size(manifest.node.plain())
            schemas = {name: schema for name, (_, schema) in versions.items()}
            remember_fields(digest := fingerprint(schemas), schemas, memo)
            shapes[manifest.name] = {
                "hash": digest,
                "kind": manifest.node.get("spec", "names", "kind").text,
                "served": [name for name in versions if name not in unserved],
                **({"unserved": unserved} if unserved else {}),
                **({"bytes": round(size, -2)} if size > WORTH_MEASURING else {}),
            }
    return shapes


def table(checkout: str, crds: dict[str, Any], warn: Callable[[str], None]) -> tuple[list[str], dict[str, list[Row]]]:
    releases: list[str] = []
    runs: dict[str, list[Row]] = {}
    memo = Memo()
    for release, tag in release_tags(checkout, crds["upstream"]).items():
        shapes: dict[str, Row] = {}
        for blob in blobs(checkout, tag, crds["upstream"]["paths"]):
            shapes |= {
                name: row
                for name, row in shapes_in(checkout, blob, memo).items()
                if name.partition(".")[2] in crds["groups"]
            }
        if not shapes:
            warn(f"{tag}: no CRDs at the profile's paths; left out")
            continue
        for name, shape in shapes.items():
            rows = runs.setdefault(name, [])
            if rows and rows[-1] == {"first": rows[-1]["first"], "last": releases[-1], **shape}:
                rows[-1]["last"] = str(release)
            else:
                rows.append({"first": str(release), "last": str(release), **shape})
        releases.append(str(release))
    for old, new in (pair for rows in runs.values() for pair in pairwise(rows)):
        if fields := {key: paths for key, paths in field_changes(old, new, memo).items() if paths}:
            new["fields"] = fields
    return releases, runs


def table_file(releases: list[str], runs: dict[str, list[Row]]) -> bytes:
    """One row a line, so that a new release is a small diff."""
    blocks = [
        f'  "{name}": [\n   ' + ",\n   ".join(map(json.dumps, rows)) + "\n  ]" for name, rows in sorted(runs.items())
    ]
    return (f'{{\n "releases": {json.dumps(releases)},\n "crds": {{\n' + ",\n".join(blocks) + "\n }\n}\n").encode()
