"""An expression, parsed but not evaluated."""

from __future__ import annotations

from ..namedtuples import NamedTuple
from .values import Mark, Value


class Expr(NamedTuple):
    """What `parts` and `names` hold depends on the kind:

    kind         written as          parts                                 names
    literal      1, "a"
    tuple        [a, b]              the items
    object       {k = v}             keys and values in turn
    traversal    a.b[0]              the steps                             the first name
                 f(x).b              what it starts from, then the steps
    unary        !a                  the operand                           the operator
    binary       a + b               the operands                          the operator
    conditional  c ? a : b           the condition and both results
    loop         [for k, v in c: v]  collection, condition, [key,] value   those that it binds
    call         f(a, b)             the arguments                         the function
    template     "a${b}"             texts and expressions
    branch       %{ if c }           the condition and two templates
    repeat       %{ for v in c }     the collection and a template         those that it binds

    The steps of a traversal:

    attribute    .b                                                        the name
    index        [0]                 the key
    splat        [*].b or .*.b       the steps after it                    `full_splat` or `attr_splat`
    """

    kind: str
    mark: Mark
    parts: tuple[Expr, ...] = ()
    names: tuple[str, ...] = ()
    value: Value | None = None
    """Of a literal."""
    has_ellipsis: bool = False
    opening: int = 0
    """Of an object or a tuple: where its bracket is."""
