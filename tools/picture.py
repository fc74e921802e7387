"""Draws a real run of opvitals in a terminal, as the SVG that the README shows."""

import os
import pty
import re
import subprocess
import sys
from html import escape
from pathlib import Path

COMMAND = "opvitals scan examples/karpenter-crds/broken examples/keda-terraform/broken"
COLUMNS = 104
_CELL, _LINE, _MARGIN = 8, 18, 16
_BOLD = 'font-weight="bold"'
# By the escape codes in report/style.py.
_LOOKS = {
    "1": f'{_BOLD} fill="#f0f6fc"',
    "2": 'fill="#8b949e"',
    "1;31": f'{_BOLD} fill="#ff7b72"',
    "1;33": f'{_BOLD} fill="#e3b341"',
    "1;36": f'{_BOLD} fill="#56d4dd"',
    "32": 'fill="#56d364"',
}


def _run_in_a_terminal(root: Path) -> str:
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment |= {"COLUMNS": str(COLUMNS), "TERM": "xterm"}
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", *COMMAND.split()]
    with subprocess.Popen(command, cwd=root, env=environment, stdout=terminal, stderr=subprocess.DEVNULL):
        os.close(terminal)
        output = b""
        while chunk := _read(screen):
            output += chunk
    os.close(screen)
    return output.decode()


def _read(screen: int) -> bytes:
    try:
        return os.read(screen, 65536)
    except OSError:  # How Linux says that the program has ended.
        return b""


def _painted(match: re.Match[str]) -> str:
    return "\n".join(f"<tspan {_LOOKS[match[1]]}>{line}</tspan>" for line in match[2].splitlines())


def picture(root: Path) -> str:
    screen = escape(f"\x1b[32m$\x1b[0m {COMMAND}\n{_run_in_a_terminal(root)}", quote=False)
    lines = re.sub(r"(?s)\x1b\[([\d;]+)m(.*?)\x1b\[0m", _painted, screen).splitlines()
    width, height = COLUMNS * _CELL + 2 * _MARGIN, len(lines) * _LINE + 2 * _MARGIN
    rows = [
        f'<text x="{_MARGIN}" y="{_MARGIN + number * _LINE - 5}" xml:space="preserve">{line}</text>'
        for number, line in enumerate(lines, 1)
        if line
    ]
    size = f'width="{width}" height="{height}"'
    font = 'font-family="Menlo,Consolas,\'DejaVu Sans Mono\',monospace" font-size="13" fill="#c9d1d9"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" {font}>'
    return "\n".join([opening, f'<rect {size} rx="8" fill="#0d1117"/>', *rows, "</svg>\n"])
