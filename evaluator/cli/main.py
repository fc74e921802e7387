"""The one boundary where failures become a message and an exit code."""

import contextlib
import gc
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

from ..errors import UserError
from ..report.style import printable
from .arguments import parse


def main(argv: list[str] | None = None) -> int:
    # A scan builds millions of small objects and frees almost none; collecting would triple its time.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        code = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return code
    except UserError as error:
        return _fail(str(error))
    except BrokenPipeError:
        return 141
    except OSError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("OPVITALS_DEBUG"):
            raise
        return _fail(f"internal error: {error!r}. OPVITALS_DEBUG=1 shows where.")


def _fail(message: str) -> int:
    print(f"opvitals: {printable(message)}", file=sys.stderr)
    return 2


def console() -> NoReturn:
    """Freeing a scan's objects one by one at exit would add a tenth to its time."""
    code = main()
    with contextlib.suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(code)


def _run(argv: list[str]) -> int:
    arguments = parse(argv)
    # Each command imports only what it needs.
    code: int = import_module(f"{__package__}.{argv[0]}").run(arguments)
    return code
