"""The YAML text of what gets inserted."""

import io
import json
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from ..syntax.scalars import needs_no_quotes, resolve


def _reads_back(text: str) -> bool:
    """ruamel leaves `on` and `y` bare, which Kubernetes and Helm read as true."""
    return bool(text) and isinstance(resolve(text), str)


def quoted_where_needed(value: Any) -> Any:
    if isinstance(value, dict):
        return {quoted_where_needed(key): quoted_where_needed(child) for key, child in value.items()}
    if isinstance(value, list):
        return [quoted_where_needed(child) for child in value]
    return DoubleQuotedScalarString(value) if isinstance(value, str) and not _reads_back(value) else value


def block(value: Any, step: int, dash: int) -> list[str]:
    """The lines of a map or a list. `step` is the file's indentation, and `dash` that of a list under its key."""
    yaml = YAML()
    yaml.width = 4096
    yaml.indent(mapping=step, sequence=dash + 2, offset=dash)
    text = io.StringIO()
    yaml.dump(quoted_where_needed(value), text)
    lines = text.getvalue().splitlines()
    return [line[dash:] for line in lines] if isinstance(value, list) else lines


def inline(value: Any, quote: str = "", is_json: bool = False) -> str:
    """On one line, and safe inside a flow collection. A string keeps the kind of `quote` that its place had."""
    if is_json:
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(key)}: {inline(child)}" for key, child in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    if isinstance(value, str) and quote == "'" and value.isprintable():
        return "'" + value.replace("'", "''") + "'"
    is_bare = isinstance(value, str) and quote != '"' and needs_no_quotes(value)
    return str(value) if is_bare else json.dumps(value, ensure_ascii=False)
