"""Replaces a file whole or not at all."""

import contextlib
import os
import stat
import tempfile

from ..errors import UserError
from ..syntax.datafile import shown


def write_atomically(path: str, data: bytes, replacing: bytes | None = None) -> None:
    """Keeps the file's mode and owner, and a link to it. With `replacing`, only if it still has that content."""
    real, temporary = os.path.realpath(path), ""
    try:
        if not os.path.exists(real):
            with open(real, "xb") as new:
                new.write(data)
            return
        status = os.stat(real)
        if not status.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) or not os.access(real, os.W_OK):
            raise UserError(f"{shown(path)} is read-only, and was left as it is")
        with open(real, "rb") as old:
            if replacing is not None and old.read() != replacing:
                raise UserError(f"{shown(path)} changed while it was being fixed, and was left as it is")
        descriptor, temporary = tempfile.mkstemp(dir=os.path.dirname(real), prefix=".opvitals-")
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        with contextlib.suppress(OSError, AttributeError):
            os.chown(temporary, status.st_uid, status.st_gid)
        os.chmod(temporary, stat.S_IMODE(status.st_mode))
        os.replace(temporary, real)
    except OSError as error:
        raise UserError(f"cannot write {shown(path)}: {str(error.strerror).lower()}") from None
    finally:
        if temporary and os.path.exists(temporary):
            os.unlink(temporary)
