"""Hostile files, and how long each takes to be refused under a 1 GB memory cap.

usage: python benchmarks/hostile.py
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

Maker = Callable[[Path], object]


def _text(make: Callable[[], str]) -> Maker:
    return lambda path: path.write_text(make())


def _bomb(line: str) -> str:
    return "a0: &a0 {x: 1}\n" + "".join(line.format(n=n, refs=", ".join([f"*a{n - 1}"] * 9)) for n in range(1, 30))


def _sparse(path: Path) -> None:
    with path.open("wb") as file:
        file.truncate(4 * 2**30)


HOSTILE: dict[str, tuple[Maker, str]] = {
    "alias bomb": (_text(lambda: _bomb("a{n}: &a{n} [{refs}]\n")), "aliases expand"),
    "merge bomb": (_text(lambda: _bomb("a{n}: &a{n} {{<<: [{refs}], k{n}: [{refs}]}}\n")), "aliases expand"),
    "recursive alias": (_text(lambda: "a: &a [*a]\n"), "inside its own anchor"),
    "nested aliases": (
        _text(lambda: "a0: &a0 x\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 999))),
        "deep",
    ),
    "deep flow nesting": (_text(lambda: "[" * 100_000), "nest"),
    "deep block nesting": (_text(lambda: "- " * 100_000), "deep"),
    "deep JSON": (_text(lambda: '{"a":' * 100_000 + "1" + "}" * 100_000), "deep"),
    "huge scalar": (_text(lambda: "a: " + "x" * 100_000_000), "longer than"),
    "huge block scalar": (_text(lambda: "a: |\n" + f"  {'x' * 97}\n" * 1_000_000), "longer than"),
    "huge number": (_text(lambda: "a: " + "9" * 100_000), "digits"),
    "huge JSON number": (_text(lambda: '{"a": ' + "9" * 100_000 + "}"), "digits"),
    "endless list": (_text(lambda: "[" + "1," * 20_000_000 + "1]"), "items"),
    "endless JSON list": (_text(lambda: '{"a": [' + "{}," * 30_000_000 + "1]}"), "brackets"),
    "endless documents": (_text(lambda: "---\na\n" * 5_000_000), "documents"),
    "endless lines": (_text(lambda: "\n" * 100_000_000 + "a: b: c"), "lines"),
    "unclosed templates": (_text(lambda: "kind: b: c\n" + "x: {{ {% {# " * 500_000), "not allowed"),
    "oversized file": (_sparse, "larger than"),
    "binary data": (lambda path: path.write_bytes(bytes(range(256)) * 4000), "binary"),
    "FIFO": (lambda path: os.mkfifo(path), "not a regular file"),
    "link loop": (lambda path: path.symlink_to(path.name), "symbolic links"),
}


def capped() -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def main() -> None:
    print("| File | Exit code | Seconds |\n|---|---|---|")
    for name, (make, _) in HOSTILE.items():
        with tempfile.TemporaryDirectory() as folder:
            make(Path(folder, "bad.yaml"))
            start = time.perf_counter()
            done = subprocess.run(
                [sys.executable, "-m", "opvitals", "scan"], cwd=folder, capture_output=True, preexec_fn=capped
            )
            print(
                f"| {name} | {done.returncode} | {time.perf_counter() - start:.2f} |",
                done.stderr.decode()[-80:].strip(),
            )


if __name__ == "__main__":
    main()
