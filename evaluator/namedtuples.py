"""`NamedTuple`, without what it costs to define one.

typing's own compiles code for each class and each annotation, which for our two hundred records was a seventh of a
hook's run. Here, records of one length share their constructor's code. Type checkers see typing's.
"""

from collections import namedtuple
from functools import cache
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any

_MOST_FIELDS = 32
_NAMES = [f"at{index}" for index in range(_MOST_FIELDS)]
_Positions = namedtuple("_Positions", _NAMES)  # type: ignore[misc]
_GETTERS = [getattr(_Positions, name) for name in _NAMES]


@cache
def _constructor_code(length: int) -> CodeType:
    names = ", ".join(_NAMES[:length])
    code: CodeType = eval(f"lambda _cls, {names}: _new(_cls, ({names},))").__code__
    return code


class _Record(tuple[Any, ...]):
    __slots__ = ()
    _fields: tuple[str, ...]
    _field_defaults: dict[str, Any]

    def __new__(cls, /, *values: Any, **named: Any) -> Any:
        code = _constructor_code(len(cls._fields)).replace(co_varnames=("_cls", *cls._fields))
        constructor = FunctionType(code, {"_new": tuple.__new__}, None, tuple(cls._field_defaults.values()))
        constructor.__qualname__ = cls.__name__
        cls.__new__ = staticmethod(constructor)  # type: ignore[method-assign]
        return constructor(cls, *values, **named)

    def _replace(self, /, **changes: Any) -> Any:
        values = list(self)
        for name, value in changes.items():
            values[self._fields.index(name)] = value
        return tuple.__new__(type(self), values)

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __getnewargs__(self) -> tuple[Any, ...]:
        """For copy and pickle."""
        return tuple(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({fields})"


class _Definer(type):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        record: Any = type(name, (_Record,), {**body, "__slots__": ()})
        record._fields = tuple(record.__annotations__)
        record._field_defaults = {field: body[field] for field in record._fields if field in body}
        for index, field in enumerate(record._fields):
            setattr(record, field, _GETTERS[index])
        return record


if TYPE_CHECKING:
    from typing import NamedTuple as NamedTuple
else:
    NamedTuple = type.__new__(_Definer, "NamedTuple", (), {})
