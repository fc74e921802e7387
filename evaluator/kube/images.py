"""Container image references."""

import re

from ..namedtuples import NamedTuple


class Image(NamedTuple):
    repository: str
    tag: str
    digest: str


def split_image(image: str) -> Image:
    name, _, digest = image.partition("@")
    if "${" in name and (variable := re.search(r":(\$\{[^/]*)$", name)):
        return Image(name[: variable.start()], variable[1], digest)
    repository, colon, tag = name.rpartition(":")
    return Image(repository, tag, digest) if colon and "/" not in tag else Image(name, "", digest)


def tag_in(text: str) -> str:
    """Of a value that holds a tag, perhaps with a digest, or a whole image."""
    return split_image(text).tag if "/" in text else text.partition("@")[0]
