"""A shell script's `helm install` and `helm upgrade` commands. One that is not fully understood is left out."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator

from ...namedtuples import NamedTuple
from ...patterns import regex

# A line goes on after a backslash.
_LINE = regex(r"(?:\\\r?\n|[^\n])+")
_COMMAND = regex(r"\s*(?:sudo +)?helm +(install|upgrade|repo +add)\s")
_ASSIGNED = regex(r"\b(\w+)\+?=|\b(?:for|read(?: -\w+)*) (\w+)")
_CONSTANT = regex(r"""^(?:export |readonly )?(\w+)=(["']?)([\w./:@+-]+)\2[ \t]*(?: #.*)?\r?$""", re.M)
_VARIABLE = regex(r"\$(?:\{(\w+)\}|(\w+))")
_SUBSHELL = regex(r"\$\([^()]{0,200}\)")
_CHANGES_CLUSTER = regex(r"use-context|kubectx|KUBECONFIG=|kubeconfig|get-credentials")
_SHORT = {"-f": "--values", "-n": "--namespace", "-i": "--install"}
_WITH_A_VALUE = (
    *("--values", "--namespace", "--version", "--repo", "--set", "--set-string", "--kube-context", "--kubeconfig"),
    *("--timeout", "--history-max", "--description", "--username", "--password"),
)
_WITHOUT = (
    *("--install", "--create-namespace", "--wait", "--wait-for-jobs", "--atomic", "--rollback-on-failure", "--debug"),
    *("--cleanup-on-fail", "--force", "--reset-values", "--skip-crds", "--skip-schema-validation", "--hide-notes"),
)
_ENDS = (";", "&&", "||", "|", ">", ">>", "&>")
_LONGEST = 10_000


class Command(NamedTuple):
    offset: int
    name: str
    chart: str
    options: dict[str, list[str]]
    """By their long names. A variable that is not known is written as ${NAME}."""
    is_conditional: bool
    """Whether it may not run together with the others, or against the same cluster."""

    def option(self, name: str) -> str:
        return self.options.get(name, [""])[-1]


def commands_in(script: str) -> Iterator[Command]:
    constants, repositories = _constants(script), {}
    changes_cluster = bool(_CHANGES_CLUSTER.search(script))
    for line in _LINE.finditer(script):
        start = _COMMAND.match(line[0]) if len(line[0]) < _LONGEST else None
        parsed = _parsed(_words(line[0][start.end() :], constants)) if start else None
        if not start or not parsed or len(parsed[0]) != 2:
            continue
        (name, chart), options = parsed
        if start[1].startswith("repo"):
            repositories[name] = chart
            continue
        if (alias := chart.partition("/")[0]) in repositories:
            options.setdefault("--repo", [repositories[alias]])
        indent = len(line[0]) - len(line[0].lstrip())
        yield Command(line.start() + indent, name, chart, options, changes_cluster or indent > 0)


def _constants(script: str) -> dict[str, str]:
    """The variables that are given a plain value, once and outside any block."""
    times = Counter(assigned or looped for assigned, looped in _ASSIGNED.findall(script))
    return {name: value for name, _, value in _CONSTANT.findall(script) if times[name] == 1}


def _words(text: str, constants: dict[str, str]) -> list[str]:
    """Up to the end of the command."""
    text = _SUBSHELL.sub("${OUTPUT}", re.sub(r"\\\r?\n", "", text))
    text = _VARIABLE.sub(lambda found: constants.get(found[1] or found[2], f"${{{found[1] or found[2]}}}"), text)
    lexer = shlex.shlex(text, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    # shlex would also start a comment in the middle of a word.
    lexer.commenters = ""
    try:
        words = list(lexer)
    except ValueError:
        return []
    ends = (at for at, word in enumerate(words) if word in _ENDS or word.startswith("#"))
    return words[: next(ends, None)] if "`" not in text else []


def _parsed(words: list[str]) -> tuple[list[str], dict[str, list[str]]] | None:
    """The arguments and the options. Any other option may change the values, as --reuse-values does."""
    arguments: list[str] = []
    options: dict[str, list[str]] = defaultdict(list)
    rest = iter(words)
    for word in rest:
        flag, has_value, value = word.partition("=")
        flag = _SHORT.get(flag, flag)
        if not word.startswith("-"):
            arguments.append(word)
        elif flag in _WITH_A_VALUE:
            options[flag].append(value if has_value else next(rest, ""))
        elif flag in (*_WITHOUT, "--force-update"):
            options[flag].append(value or "true")
        else:
            return None
    return arguments, dict(options)
