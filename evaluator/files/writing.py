"""Writes a file whole or not at all."""

import contextlib
import os
import stat
from collections.abc import Iterator, Mapping

from ..errors import UserError
from .paths import shown


def write_atomically(path: str, data: bytes, replacing: bytes | None = None) -> None:
    """Keeps the file's mode and owner, and a link to it. With `replacing`, only if it still has that content."""
    real = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(real), f".opvitals-{os.urandom(8).hex()}")
    try:
        old = _replaceable(path, replacing) if os.path.exists(real) else None
        mode = stat.S_IMODE(old.st_mode) if old else 0o666
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            with contextlib.suppress(OSError, AttributeError):
                os.chown(temporary, old.st_uid, old.st_gid)
            os.chmod(temporary, mode)
        os.replace(temporary, real)
    except OSError as error:
        raise _failure(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(temporary)


def write_beneath(path: str, data: bytes) -> None:
    """The same, making the folders on the way."""
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    except OSError as error:
        raise _failure(path, error) from None
    write_atomically(path, data)


def _replaceable(path: str, expected: bytes | None) -> os.stat_result:
    status = os.stat(path)
    if not status.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) or not os.access(path, os.W_OK):
        raise UserError(f"{shown(path)} is read-only, and was left as it is")
    if expected is not None:
        with open(path, "rb") as file:
            if file.read() != expected:
                raise UserError(f"{shown(path)} changed while it was being fixed, and was left as it is")
    return status


def write_in_place(path: str, data: bytes) -> None:
    """For a report, whose target may be a device or a pipe."""
    try:
        with open(path, "wb") as file:
            file.write(data)
    except OSError as error:
        raise _failure(path, error) from None


@contextlib.contextmanager
def scratch_folder(files: Mapping[str, str | bytes]) -> Iterator[str]:
    """A temporary folder with these contents, by relative path."""
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            os.makedirs(os.path.dirname(os.path.join(folder, name)), exist_ok=True)
            with open(os.path.join(folder, name), "wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
        yield folder


def _failure(path: str, error: OSError) -> UserError:
    return UserError(f"cannot write {shown(path)}: {str(error.strerror).lower()}")
