"""Bytes to text and back, without losing a byte."""

import codecs

from ..errors import Unreadable
from ..namedtuples import NamedTuple

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Encoding(NamedTuple):
    name: str = "utf-8"
    mark: bytes = b""

    @property
    def errors(self) -> str:
        # Legacy encodings agree with UTF-8 on everything that the rules read, so their other bytes are carried along.
        return "surrogateescape" if self.name == "utf-8" else "strict"

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.name, self.errors)


_PLAIN = Encoding()


def detect(data: bytes) -> Encoding:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return Encoding(name, mark)
    nuls = [byte == 0 for byte in data[:4]]
    if nuls == [False, True, False, True]:
        return Encoding("utf-16-le")
    if nuls == [True, False, True, False]:
        return Encoding("utf-16-be")
    return _PLAIN


def decode(data: bytes) -> tuple[str, Encoding]:
    if data.isascii() and 0 not in data:
        return data.decode("ascii"), _PLAIN
    encoding = detect(data)
    try:
        text = data[len(encoding.mark) :].decode(encoding.name, encoding.errors)
    except UnicodeDecodeError as error:
        raise Unreadable(f"it starts as {encoding.name.upper()} text but is not: {error.reason}") from None
    if "\0" in text:
        raise Unreadable("it holds binary data, or text in mixed encodings")
    return text, encoding
