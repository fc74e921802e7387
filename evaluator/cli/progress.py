"""One line on a terminal's standard error, once a scan has taken a second."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

DELAY = 1.0
_INTERVAL = 0.2


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Gives the function that a scan tells its current step."""
    if not sys.stderr.isatty():
        yield lambda step: None
        return
    # A thread, since one large document keeps the scan from calling back for seconds.
    from threading import Event, Thread

    steps, done = deque(["starting"], maxlen=1), Event()

    def show() -> None:
        width, pause, elapsed = 0, DELAY, 0.0
        while not done.wait(pause):
            elapsed, pause = elapsed + pause, _INTERVAL
            line = f"opvitals: {steps[0]} ({elapsed:.0f} s)"
            print(f"\r{line:<{width}}", end="", file=sys.stderr, flush=True)
            width = len(line)
        if width:
            print(f"\r{'':<{width}}\r", end="", file=sys.stderr, flush=True)

    thread = Thread(target=show, daemon=True)
    thread.start()
    try:
        yield steps.append
    finally:
        done.set()
        thread.join()
