"""The one boundary where failures become a message and an exit code."""

import gc
import io
import os
import sys
from importlib import import_module

from ..errors import UserError
from .arguments import parsers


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
        print(f"opvitals: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("OPVITALS_DEBUG"):
            raise
        print(f"opvitals: internal error: {error!r}. OPVITALS_DEBUG=1 shows where.", file=sys.stderr)
        return 2


def _run(argv: list[str]) -> int:
    top, commands = parsers()
    if not argv or argv[0] not in commands:
        top.parse_args(argv)
    # Lets paths and options come in any order, which subparsers do not.
    arguments = commands[argv[0]].parse_intermixed_args(argv[1:])
    # Each command imports only what it needs.
    code: int = import_module(f"{__package__}.{argv[0]}").run(arguments)
    return code
