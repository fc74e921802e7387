"""Election flags that the binary's own parser refuses, as Go's flag package and spf13/pflag read a command line."""

from collections.abc import Iterator

from ...knowledge.binary import PFLAG, Election
from ...tree.node import WRITTEN, Node
from ..fact import FLAG, Fact, Facts, slot_of
from .container import Container, Flag, ScriptWord

# What strconv.ParseBool takes.
_BOOLEANS = {"1", "t", "T", "TRUE", "true", "True", "0", "f", "F", "FALSE", "false", "False"}
_MEANT = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def misspelt_flags(container: Container, election: Election, parser: str) -> Iterator[Facts]:
    """The facts of a `timing` subject for each. Nothing is claimed of a parser that is not known."""
    if not parser:
        return
    switches = {name.lstrip("-") for name in (election.switch.names.get("flag", ""), *election.switch.aliases)}
    known = switches | {name.lstrip("-") for name in election.flags}
    for name in sorted(filter(None, known)):
        if (word := container.with_a_space(name)) and not word.unknown:
            right = f"--{name}={word.text.split(None, 1)[-1].strip()}"
            yield _facts(f"--{name}", word, "with a space before its value, all in one argument", right)
    for flag in container.flags:
        if flag.setting.name.lstrip("-") in known and flag.setting.node.origin == WRITTEN:
            yield from _misspelt(flag, flag.setting.name.lstrip("-") in switches, parser)


def _misspelt(flag: Flag, is_switch: bool, parser: str) -> Iterator[Facts]:
    name, text, word, slot = flag.setting.name, flag.setting.text or "", flag.setting.node, flag.setting.slot
    is_whole_argument = slot and slot.form == FLAG
    if parser == PFLAG and len(name) > 2 and not name.startswith("--"):
        how = "with one dash, so that its letters are read as short flags"
        yield _facts(name, word, how, f"-{word.text}" if is_whole_argument else None)
    elif is_switch and not flag.setting.unknown and text not in _BOOLEANS:
        how = f"with the value {text or 'left empty'}, which Go takes for neither true nor false"
        meant = _MEANT.get(text.lower())
        yield _facts(name, word, how, f"{name}={meant}" if meant and is_whole_argument else None)


def _facts(name: str, word: Node, how: str, right: str | None) -> Facts:
    slot = None if isinstance(word, ScriptWord) else slot_of(word)
    return {
        "timing.name": Fact(name),
        "timing.text": Fact(word.text, word.place, word.origin, slot=slot),
        "timing.misspelt": Fact(how),
        "timing.correction": Fact(right),
    }
