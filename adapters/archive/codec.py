"""The engine's values to JSON and back, by their declared types. Nothing read is taken on trust."""

import math
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, time
from enum import Enum
from functools import cache, partial
from typing import Any, Literal, cast, get_args, get_origin, get_type_hints

from ...engine.model.journal import storable
from ...engine.model.memory import Memory
from .format import FIELDS, SPARSE

_MAX_NUMBER = 2**48
_YEARS = range(1900, 3000)

Decode = Callable[[Any, str], Any]
"""From a JSON value, and the id of the person who is to own it."""


class Malformed(Exception):
    """Its arguments are the path of fields to the fault. It never holds a value."""


def encode(value: object) -> Any:
    kind = type(value)
    if kind in FIELDS:
        found = {name: getattr(value, name) for name in FIELDS[kind]}
        if kind in SPARSE:
            found = {name: each for name, each in found.items() if each != getattr(kind, name, ...)}
        return encode(found)
    if isinstance(value, dict):
        return {name: encode(each) for name, each in cast("dict[str, object]", value).items()}
    if isinstance(value, list | tuple):
        return [encode(each) for each in cast("Sequence[object]", value)]
    if isinstance(value, Enum):
        return value.name.lower()
    return value.isoformat() if isinstance(value, date | time) else value


@cache
def decoder(kind: Any) -> Decode:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in FIELDS:
        return partial(_object, kind, _decoders(kind), "person" in get_type_hints(kind))
    if origin is Literal:
        return lambda value, _: _given(value, value in arguments)
    if origin is Mapping:
        return partial(_fields, {n: d for n, d in _decoders(Memory).items() if n not in ("id", "spans")})
    if origin in (tuple, Sequence):
        each = decoder(arguments[0])
        return lambda value, person: tuple(each(item, person) for item in _exactly(list, value))
    if arguments:
        [present] = [decoder(each) for each in arguments if each is not type(None)]
        return lambda value, person: None if value is None else present(value, person)
    if issubclass(kind, Enum):
        return lambda value, _: kind[_exactly(str, value).upper()]
    return lambda value, _: _SCALARS[kind](value)


def _decoders(kind: type) -> dict[str, Decode]:
    hints = get_type_hints(kind)
    return {name: decoder(hints[name]) for name in FIELDS[kind]}


def _object(kind: type, decoders: Mapping[str, Decode], owned: bool, value: object, person: str) -> object:
    fields = _fields(decoders, value, person)
    try:
        return kind(**fields, person=person) if owned else kind(**fields)
    except TypeError:
        raise Malformed(next(name for name in decoders if name not in fields)) from None


def _fields(decoders: Mapping[str, Decode], value: object, person: str) -> dict[str, object]:
    """Fields that this release does not know are passed over."""
    fields: dict[str, object] = {}
    for name, each in _exactly(dict, value).items():
        try:
            if name in decoders:
                fields[name] = decoders[name](each, person)
        except Malformed as fault:
            raise Malformed(name, *fault.args) from None
        except (KeyError, ValueError, OverflowError):
            raise Malformed(name) from None
    return fields


def _given(value: Any, sound: object) -> Any:
    if not sound:
        raise Malformed
    return value


def _exactly(kind: type, value: object) -> Any:
    return _given(value, type(value) is kind)


def _instant(value: object) -> datetime:
    instant = datetime.fromisoformat(_exactly(str, value))
    return _given(instant, instant.tzinfo and instant.year in _YEARS)


def _day(value: object) -> date:
    day = date.fromisoformat(_exactly(str, value))
    return _given(day, day.year < 9_000)


def _clock_time(value: object) -> time:
    at = time.fromisoformat(_exactly(str, value))
    return _given(at, at.tzinfo is None)


_SCALARS: dict[type, Callable[[Any], object]] = {
    str: lambda value: storable(_exactly(str, value)),
    bool: partial(_exactly, bool),
    int: lambda value: _given(value, abs(_exactly(int, value)) <= _MAX_NUMBER),
    float: lambda value: float(_given(value, type(value) in (int, float) and math.isfinite(value))),
    datetime: _instant,
    date: _day,
    time: _clock_time,
}
