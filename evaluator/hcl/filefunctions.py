"""The functions that look at files."""

from ..syntax.document import Source
from .surroundings import Surroundings
from .values import (
    COLLECTION,
    HOLE,
    Failure,
    Mark,
    Piece,
    Value,
    listed,
    scalar,
    string,
    text_of,
)

FILE_FUNCTIONS = {"abspath": 1, "file": 1, "fileexists": 1, "fileset": 2, "templatefile": 2}
"""How many arguments each takes."""


def vague_path(name: str, arguments: list[Value], around: Surroundings, is_tried: bool) -> Value | None:
    """The argument that leaves open which files a call means. `is_tried` holds within try(). Raises Failure."""
    if len(arguments) != FILE_FUNCTIONS[name]:
        raise Failure(f"{name}() takes {FILE_FUNCTIONS[name]} arguments")
    for path in arguments if name == "fileset" else arguments[:1]:
        if path.is_vague:
            _choose_file(path, around, may_be_missing=is_tried or name == "fileexists")
            return path
    return None


def _choose_file(path: Value, around: Surroundings, may_be_missing: bool) -> None:
    """A path with one unknown input is a choice among the files that exist."""
    holes = [piece for piece in path.pieces if piece.doubt]
    if len(holes) != 1 or not holes[0].name or holes[0].text != HOLE:
        return
    before, _, after = path.data.partition(HOLE)
    folder, _, start = before.rpartition("/")
    if start or after:
        found = around.matching(folder or ".", f"{start}*{after}")
        keys = [each.removeprefix(start).removesuffix(after) for each in found]
        around.choices.among(path._replace(name=holes[0].name), keys, may_be_missing)


def call_on_files(name: str, arguments: list[Value], mark: Mark, around: Surroundings) -> Value:
    """Any of them but templatefile(), which needs an Evaluator. Raises Failure."""
    path = text_of(arguments[0])
    if name == "abspath":
        return scalar(around.absolute(path), mark)
    if name == "fileexists":
        return scalar(around.exists(path), mark)
    if name == "fileset":
        found = around.matching(path, text_of(arguments[1]))
        return listed((scalar(each, mark) for each in sorted(found)), mark)._replace(is_set=True, typing=COLLECTION)
    return whole_file(around.read(path))


def whole_file(source: Source) -> Value:
    mark = Mark(source, 0, len(source.text))
    return string([Piece(source.text, mark, 0)], mark)
