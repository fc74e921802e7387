"""Which values a template may read, found by following its variables, `with` blocks and includes.

It errs towards too many. Only a render shows what a value really does.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..namedtuples import NamedTuple
from .actions import OPENERS, Action, Body

Path = tuple[str, ...]


class Made(NamedTuple):
    """What `dict` or `list` builds."""

    entries: tuple[tuple[str, Meanings], ...]


class Field(NamedTuple):
    """Something beneath the template's root, such as .Values.image."""

    route: Path


Meanings = tuple[Made | Field | str, ...]
"""Everything that an expression may stand for."""
_ROOT: Meanings = (Field(()),)
_MOST_MEANINGS = 16
_MOST_DEPTH = 10
# A named template that reads more values than this is not taken to stand for any of them.
_MOST_PASSED_ON = 6
_COMPARISONS = ("eq", "ne", "has", "mustHas", "contains", "hasPrefix", "hasSuffix")
_TYPE_TESTS = ("kindIs", "typeIs", "kindOf", "typeOf", "toString")
_DUMPS = ("toYaml", "toJson", "toYamlPretty", "mustToJson")


class References:
    """Paths are within the whole chart's values."""

    def __init__(self, named: dict[str, Body], entries: Callable[[Path], Iterable[str]]) -> None:
        """`entries` gives the keys that a loop over a value is followed into."""
        self.paths: set[Path] = set()
        self.checksummed: set[Path] = set()
        """Those that were first met inside a checksum."""
        self.whole: set[Path] = set()
        """Those that are printed or looped over as a whole."""
        self.copied: set[Path] = set()
        """Those that are printed whole or merged into another map."""
        self.literals: dict[Path, set[str]] = defaultdict(set)
        """The texts that each is compared with."""
        self.conditions: set[frozenset[Path]] = set()
        """The paths that each `if` or `with` tests."""
        self.typed: set[Path] = set()
        """Those for which false may differ from being absent."""
        self.aliases: list[Path] = []
        """Maps that are merged into the top of the values."""
        self.undefined: set[str] = set()
        """The names that are included, and defined nowhere."""
        self.texts: dict[str, str] = {}
        """Of the templates and all that they include."""
        self._entries = entries
        self._named = named
        self._included: dict[tuple[str, Meanings], Meanings] = {}
        self._read: list[Path] = []
        self._depth = 0
        self._prefix: Path = ()

    def read(self, name: str, body: Body, prefix: Path = ()) -> None:
        """`prefix` is where the values of the template's own chart are."""
        self._prefix = prefix
        self.texts[name] = body.text
        self._walk(body, _ROOT)

    def _walk(self, body: Body, dot: Meanings) -> None:
        variables = {"$": dot, ".": dot}
        outer: list[Meanings] = []
        for action in body.actions:
            keyword = action[0]
            if keyword == "end":
                variables["."] = outer.pop() if outer else dot
            elif keyword == "else":
                variables["."] = outer[-1] if outer else dot
                self._open(action[1:], variables)
            elif keyword in OPENERS:
                outer.append(variables["."])
                self._open(action, variables)
            elif "sha256sum" in action and ":=" not in action:
                self._without_reading(action, variables)
            else:
                self._assign(action, variables, is_loop=False)

    def _without_reading(self, action: Action, variables: dict[str, Meanings]) -> None:
        """A checksum needs its named templates, but what they read goes nowhere else."""
        paths, whole, conditions = set(self.paths), set(self.whole), set(self.conditions)
        included, count = dict(self._included), len(self._read)
        self._assign(action, variables, is_loop=False)
        self.checksummed |= self.paths - paths
        self.paths, self.whole, self.conditions, self._included = paths, whole, conditions, included
        del self._read[count:]

    def _open(self, action: Action, variables: dict[str, Meanings]) -> None:
        if not action:
            return
        start = len(self._read)
        meanings = self._assign(action[1:], variables, is_loop=action[0] == "range")
        self.conditions.add(frozenset(self._read[start:]))
        if action[0] != "if":
            variables["."] = meanings

    def _assign(self, action: Action, variables: dict[str, Meanings], is_loop: bool) -> Meanings:
        at = next((index for index, token in enumerate(action[:4]) if token in (":=", "=")), -1)
        meanings = self._pipeline(iter(action[at + 1 :]), variables)
        if is_loop:
            self.whole.update(self._paths_of(meanings))
            meanings = self._items(meanings)
        if at > 0:
            earlier = variables.get(action[at - 1], ()) if action[at] == "=" else ()
            variables[action[at - 1]] = _union([earlier, meanings])
        return meanings

    def _items(self, meanings: Meanings) -> Meanings:
        found = [value for each in meanings if isinstance(each, Made) for _, value in each.entries]
        for field in (each for each in meanings if isinstance(each, Field)):
            keys = self._entries(path) if (path := self._path_of(field)) else ()
            found += [(Field((*field.route, key)),) for key in keys]
        return _union(found)

    def _pipeline(self, tokens: Iterator[str], variables: dict[str, Meanings]) -> Meanings:
        """Reads up to the parenthesis that closes it."""
        function = ""
        arguments: list[Meanings] = []
        piped: list[Meanings] = []
        for token in tokens:
            if token.startswith(")"):
                return self._field(self._call(function, arguments + piped), token.split(".")[1:])
            if token == "|":
                function, arguments, piped = "", [], [self._call(function, arguments + piped)]
            elif token == "(":
                arguments.append(self._pipeline(tokens, variables))
            elif token[0] in '"`':
                arguments.append((token[1:-1],))
            elif token[0] in ".$":
                head, *keys = token.removesuffix(".AsMap").split(".")
                arguments.append(self._field(variables.get(head or ".", ()), list(filter(None, keys))))
            elif not function and not arguments:
                function = token
            else:
                arguments.append((token,) if token.isdigit() else ())
        return self._call(function, arguments + piped)

    def _call(self, function: str, arguments: list[Meanings]) -> Meanings:
        if function == "dict":
            pairs = zip(arguments[::2], arguments[1::2], strict=False)
            return (Made(tuple((key, value) for keys, value in pairs for key in _texts(keys))),)
        if function in ("list", "tuple"):
            return (Made(tuple((str(index), value) for index, value in enumerate(arguments))),)
        if function in ("index", "get", "hasKey") and arguments:
            found = self._lookup(arguments[0], arguments[1:])
            self.typed.update(self._paths_of(found) if function == "hasKey" else ())
            return found
        if function == "dig" and len(arguments) > 2:
            found = self._lookup(arguments[-1], arguments[:-2])
            self.typed.update(self._paths_of(found))
            return _union([found, arguments[-2]])
        if function in ("include", "template") and arguments:
            return _union(self._include(name, _union(arguments[1:])) for name in _texts(arguments[0]))
        if function in ("tpl", "omit", "pick", "unset"):
            return _union(arguments[:1])
        everything = _union(arguments)
        if function in _DUMPS or "merge" in function.lower():
            self.copied.update(self._paths_of(everything))
        if function in _TYPE_TESTS:
            self.typed.update(self._paths_of(everything))
        if function in _COMPARISONS:
            for path in self._paths_of(everything):
                self.literals[path].update(_texts((*everything, *self._items(everything))))
        elif function in _DUMPS:
            self.whole.update(self._paths_of(everything))
        elif "merge" in function.lower() and arguments[:1] == [(Field(("Values",)),)]:
            self.aliases += self._paths_of(_union(arguments[1:]))
        # Most functions make a new text of their own texts.
        keeps_texts = function in ("", "default", "ternary", "coalesce", "or")
        return tuple(each for each in everything if keeps_texts or not isinstance(each, str))

    def _lookup(self, meanings: Meanings, steps: list[Meanings]) -> Meanings:
        for step in steps:
            # A value that picks an entry of a table is compared with its keys.
            keys = [key for each in meanings if isinstance(each, Made) for key, _ in each.entries]
            for path in self._paths_of(step) if keys else ():
                self.literals[path].update(keys)
            meanings = _union([self._field(meanings, [key]) for key in _texts(step)])
        return meanings

    def _include(self, name: str, dot: Meanings) -> Meanings:
        """A named template's text may be made of the values that it reads."""
        if name not in self._named:
            self.undefined.add(name)
            return ()
        if (name, dot) not in self._included and self._depth < _MOST_DEPTH:
            self._included[name, dot], start = (), len(self._read)
            self.texts[name] = self._named[name].text
            self._depth += 1
            self._walk(self._named[name], dot)
            self._depth -= 1
            read = dict.fromkeys(path[len(self._prefix) :] for path in self._read[start:] if path[0] != "global")
            if len(read) <= _MOST_PASSED_ON:
                self._included[name, dot] = tuple(Field(("Values", *path)) for path in read)
        return self._field(self._included.get((name, dot), ()), [])

    def _field(self, meanings: Meanings, keys: list[str]) -> Meanings:
        for key in keys:
            made = [value for each in meanings if isinstance(each, Made) for name, value in each.entries if name == key]
            fields = (each for each in meanings if isinstance(each, Field) and len(each.route) < _MOST_DEPTH)
            meanings = _union([*made, tuple(Field((*each.route, key)) for each in fields)])
        paths = self._paths_of(meanings)
        paths += [(*alias, *path) for alias in self.aliases for path in paths if path[: len(alias)] != alias]
        self.paths.update(paths)
        self._read += paths
        return meanings

    def _paths_of(self, meanings: Meanings) -> list[Path]:
        return list(filter(None, (self._path_of(each) for each in meanings if isinstance(each, Field))))

    def _path_of(self, field: Field) -> Path:
        route = field.route
        if route[:1] != ("Values",) or len(route) < 2 or any('"' in key or not key for key in route):
            return ()
        return route[1:] if route[1] == "global" else (*self._prefix, *route[1:])


def _texts(meanings: Iterable[Any]) -> list[str]:
    return [each for each in meanings if isinstance(each, str)]


def _union(groups: Iterable[Meanings]) -> Meanings:
    return tuple(dict.fromkeys(each for group in groups for each in group))[:_MOST_MEANINGS]
