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


def _release(values: str, rest: Callable[[], str] = str, **files: str) -> Maker:
    """Writes bad.tf, and a file beside it for each keyword."""

    def make(path: Path) -> None:
        arguments = f'name = "a"\nchart = "oci://public.ecr.aws/karpenter/karpenter"\nvalues = [{values}]'
        path.write_text(f'resource "helm_release" "a" {{\n{arguments}\n}}\n{rest()}')
        for name, text in files.items():
            path.with_name(name).write_text(text)

    return make


def _chain(first: str, step: str, count: int, last: str = "jsonencode({ a = @ })") -> Maker:
    """Locals, each made from the one before, for which @ stands."""
    lines = [f"l0 = {first}", *(f"l{n + 1} = {step.replace('@', f'local.l{n}')}" for n in range(count))]
    return _release(last.replace("@", f"local.l{count}"), lambda: "locals {\n" + "\n".join(lines) + "\n}\n")


def _with_long_text(values: str) -> Maker:
    """@ is four million zeros."""
    return _chain('format("%01000d", 0)', '"${@}${@}"', 12, values)


def _modules(calls: int) -> Maker:
    def make(path: Path) -> None:
        for depth in range(25):
            folder = path.parent.joinpath(*["m"] * depth)
            folder.mkdir(exist_ok=True)
            blocks = "".join(f'module "m{n}" {{ source = "./m" }}\n' for n in range(calls))
            (folder / path.name).write_text(blocks)
        _release('""')(folder / path.name)

    return make


def _with_fifo(path: Path) -> None:
    _release('file("pipe")')(path)
    os.mkfifo(path.with_name("pipe"))


_WORLDS = "".join(f"w{n} = {{ a = 1, b = 2 }}[var.v{n}], " for n in range(5))
_SLOW = "length([for a in range(300) : length([for b in range(300) : -b])])"
_TOO_MUCH = "evaluating it takes more than"
# With what the report must say.
HOSTILE_TERRAFORM: dict[str, tuple[Maker, str]] = {
    "cycle of locals": (_chain("local.l3", "@", 3), "refers to itself"),
    "cycle of modules": (_release('""', lambda: 'module "a" { source = "./" }\n'), "in a circle"),
    "exponential modules": (_modules(3), _TOO_MUCH),
    "exponential list": (_chain("1", "[@, @]", 60), "grows past"),
    "exponential string": (_chain('"a"', '"${@}${@}"', 60), "grows past"),
    "exponential escapes": (_chain('"a"', "jsonencode(@)", 60), "grows past"),
    "exponential base64": (_chain('"a"', "base64encode(base64encode(base64encode(@)))", 25), _TOO_MUCH),
    "exponential replace": (_chain('"aa"', 'replace(@, "a", @)', 10), "grows past"),
    "exponential options": (_chain("1", "var.a ? [@] : { a = @, b = @ }", 60), "grows past"),
    "exponential number": (_chain("99", "@ * @", 60, "@"), "too large"),
    "long chain of locals": (_chain("1", "@", 5000), "deeply"),
    "deep value": (_chain("1", "[[[[[[[[[[@]]]]]]]]]]", 40), "deep"),
    "huge range": (_release("jsonencode(range(1e15))"), "range()"),
    "huge width": (_release('format("%999999999s", "a")'), "format()"),
    "huge indent": (_release('indent(999999999, "a\\nb")'), "indent()"),
    "huge product": (_release("jsonencode(setproduct(range(999), range(999), range(999)))"), "grows past"),
    "huge count": (_text(lambda: 'resource "helm_release" "a" {\nchart = "a"\ncount = 1e12\n}\n'), _TOO_MUCH),
    "nested loops": (_release("[for a in range(999) : [for b in range(999) : b if false]]"), _TOO_MUCH),
    "many long strings": (_with_long_text('[for a in range(999) : "${@}${a}"]'), _TOO_MUCH),
    "many long keys": (_with_long_text('{ for a in range(999) : "${@}${a}" => 1 }'), _TOO_MUCH),
    "one long key many times": (_with_long_text("jsonencode([for a in range(999) : { (@) = 1 }])"), "grows past"),
    "long string compared": (_with_long_text('[for a in range(999) : @ == "b"]'), _TOO_MUCH),
    "long string split": (_with_long_text('split("", @)'), "grows past"),
    "long string searched": (_with_long_text('[for a in range(999) : replace(@, "0", "")]'), "grows past"),
    "many empty verbs": (
        _chain('"%[1]s"', '"${@}${@}"', 15, 'formatlist(@, [for a in range(999) : ""])'),
        "grows past",
    ),
    "many empty groups": (_chain('"$9"', '"${@}${@}"', 15, 'replace(@, "/./", @)'), "grows past"),
    "catastrophic pattern": (_release(f'regex("(a|aa)+$", "{"a" * 60}b")'), "regular expression"),
    "huge pattern": (_release('regex("((a{999}){999}){999}", "a")'), "regular expression"),
    "many worlds": (_release(f"jsonencode({{ {_WORLDS} a = {_SLOW} }})"), _TOO_MUCH),
    "deep brackets": (_release("[" * 100_000 + "]" * 100_000), "deep"),
    "deep strings": (_release('"${' * 20_000 + "1" + '}"' * 20_000), "syntax"),
    "deep blocks": (_release('""', lambda: "a {\n" * 100_000 + "}\n" * 100_000), "checked"),
    "long sum": (_release("1" + " + 1" * 200_000), "deep"),
    "unclosed brackets": (_release("[{(" * 100_000), "missing"),
    "unclosed tags": (_release('"' + "${ %{ " * 100_000), "missing"),
    "unclosed comments": (_release('""', lambda: "/* " * 200_000), "syntax"),
    "long heredoc marker": (_release(f"<<{'A' * 2000}\na: 1\n{'A' * 2000}\n"), "syntax"),
    "endless tuple": (_release('""', lambda: "a = [" + "1," * 4_000_000 + "]\n"), "longer than"),
    "endless modules": (_release('""', lambda: "".join(f'module "m{n}" {{}}\n' for n in range(30_000))), "checked"),
    "recursive template": (_release('templatefile("t", {})', t='${templatefile("t", {})}'), "deeply"),
    "YAML bomb": (_release('jsonencode(yamldecode(file("t")))', t=_bomb("a{n}: &a{n} [{refs}]\n")), "aliases expand"),
    "file outside": (_release('file("../outside.yaml")'), "outside"),
    "file is a FIFO": (_with_fifo, "pipe"),
}


def capped() -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def main() -> None:
    print("| File | Exit code | Seconds |\n|---|---|---|")
    for name, (make, _) in (HOSTILE | HOSTILE_TERRAFORM).items():
        with tempfile.TemporaryDirectory() as folder:
            make(Path(folder, "bad.yaml" if name in HOSTILE else "bad.tf"))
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
