"""Parsing a model's answer. One that cannot be read is a failure, never "nothing to remember"."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast, get_args

from ..language.reading.judgement import Attribute, Effect, StatedKind
from ..model.errors import ProviderError
from ..model.journal import storable
from .model_prompt import EFFECTS, MAX_STATEMENTS

_LIST = re.compile(r'"statements"\s*:\s*(?=\[)|(?:\A|```(?:json)?)\s*(?=\[)')
_UNREADABLE = "The model for memory gave an answer that could not be read. A larger model may do better."

Option = TypeVar("Option", bound=str)


@dataclass(frozen=True)
class Entry:
    """What a model says was stated, as yet unchecked. `model_prompt` explains the fields."""

    message: str
    quote: str
    label: str
    subject: str
    kind: StatedKind
    attribute: Attribute
    critical: bool
    change: bool
    revises: Sequence[tuple[str, Effect]]


def entries(answer: str) -> list[Entry]:
    """Fences and chatter may surround the list, and the chatter may mention an empty one."""
    lists = [_list_at(answer, opening.end()) for opening in _LIST.finditer(answer)]
    if not lists or lists[-1] is None:
        raise ProviderError(_UNREADABLE)
    listed = next(filter(None, reversed(lists)), list[object]())
    found = _quoting(listed)
    if listed and not found:
        raise ProviderError(_UNREADABLE)
    return [_entry(each) for each in found[:MAX_STATEMENTS]]


def _list_at(answer: str, start: int) -> list[Any] | None:
    try:
        return json.JSONDecoder(strict=False).raw_decode(answer, start)[0]
    except (ValueError, RecursionError):
        return None


def _quoting(listed: object) -> list[Mapping[str, object]]:
    """The objects in a list that have a quotation."""
    items = cast(list[object], listed) if isinstance(listed, list) else []
    objects = [cast(Mapping[str, object], each) for each in items if isinstance(each, dict)]
    return [each for each in objects if isinstance(each.get("quote"), str)]


def _entry(fields: Mapping[str, object]) -> Entry:
    effects = cast(Sequence[Effect], EFFECTS)
    return Entry(
        message=str(fields.get("message")),
        quote=_text(fields, "quote"),
        label=_text(fields, "label"),
        subject=_text(fields, "subject"),
        kind=_choice(fields, "kind", get_args(StatedKind), "fact"),
        attribute=_choice(fields, "attribute", get_args(Attribute), "other"),
        critical=fields.get("critical") is True,
        change=fields.get("change") is True,
        revises=[
            (_text(each, "quote"), _choice(each, "effect", effects, "partial"))
            for each in _quoting(fields.get("revises"))
        ],
    )


def _text(fields: Mapping[str, object], name: str) -> str:
    value = fields.get(name)
    return storable(" ".join(value.split())) if isinstance(value, str) else ""


def _choice(fields: Mapping[str, object], name: str, options: Sequence[Option], default: Option) -> Option:
    return next((each for each in options if each == _text(fields, name).lower()), default)
