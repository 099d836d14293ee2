"""An export may have been edited. Nothing gets in that the engine could later trip over."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import is_dataclass, replace
from typing import cast

from ..model.amendments import Amendment
from ..model.attachments import PICTURE_TYPES, Picture
from ..model.errors import BadInput
from ..model.export import Character, Holder, MemoryChange, Record, ReplyReceipt, Unlearnt
from ..model.journal import (
    ERASED,
    MAX_MESSAGE_CHARS,
    Message,
    Span,
    checked_id,
    checked_locale,
    checked_name,
    parse_zone,
)
from ..model.memory import Echo, Memory
from ..model.plans import Plan, PlanChange
from ..model.profile import ProfileEntry
from ..model.schedules import checked_schedule
from ..model.settings import Settings, checked_settings
from ..model.subjects import Subject
from ..model.topics import Filing, Topic

_MAX_CHARS = MAX_MESSAGE_CHARS * len(ERASED)
"""Erasing can lengthen a message, and a model's reply has no limit in characters."""
_BASE64 = re.compile(r"[A-Za-z0-9+/]+={0,2}")
_AMENDABLE = {
    "topic": ("title", "description", "merged_into"),
    "filing": ("topic",),
    "subject": ("title", "merged_into"),
    "relation": ("subject", "other", "state"),
}


def checked(records: Iterable[Record]) -> Iterator[Record]:
    seen = _Seen()
    for line, record in enumerate(records, 2):
        try:
            seen.admit(record)
        except BadInput as problem:
            raise BadInput(f"Line {line:,} of the export is unusable. {problem}") from None
        yield record
    if not all(map(_all_end, seen.links.values())):
        raise BadInput("The export has a chain of replacements or merges that never ends.")


class _Seen:
    def __init__(self) -> None:
        self.links: defaultdict[type, dict[str, str | None]] = defaultdict(dict)
        """For each kind of record, each id with the one that took its place."""

    def admit(self, record: Record) -> None:
        self._cited(record)
        match record:
            case Holder():
                parse_zone(record.zone)
                checked_locale(record.locale)
                checked_name(record.name, "A name")
            case Character():
                checked_settings(Settings(record.name, record.persona, record.budget))
            case Message():
                _require(len(record.text) <= _MAX_CHARS, "Its text is too long.")
                _require(checked_name(record.speaker, "A name") == record.speaker, "Its speaker is no name.")
                self._new(Message, record.id, record.replaced_by)
            case Picture():
                self._known(Message, record.id)
                sound = _BASE64.fullmatch(record.data) and len(record.data) % 4 == 0
                _require(sound and record.media_type in PICTURE_TYPES, "It is no picture.")
            case Memory():
                _require(record.spans and record.strength >= 0, "A memory needs a source and a strength.")
                self._new(Memory, record.id, record.successor)
            case Plan():
                self._new(Plan, record.id)
            case Topic() | Subject():
                self._new(type(record), record.id, record.merged_into)
            case ReplyReceipt():
                self._new(ReplyReceipt, record.reply)
            case Amendment():
                known = all(edit.field in _AMENDABLE[edit.record] for edit in record.edits)
                _require(record.edits and known, "It amends nothing that exists.")
            case _:
                pass

    def _cited(self, record: Record) -> None:
        match record:
            case Message():
                return
            case Unlearnt():
                self._known(Message, record.message)
            case MemoryChange() | ProfileEntry() | Echo():
                self._known(Memory, record.memory)
            case Plan():
                _check_plan(record)
            case PlanChange():
                for plan in filter(None, (record.before, record.after)):
                    self._known(Plan, plan.id)
                    _check_plan(plan)
            case ReplyReceipt():
                self._known(Message, record.reply)
            case Filing():
                self._known(Topic, record.topic)
            case _:
                pass
        for span in _spans_in(record):
            self._known(Message, span.message)
            _require(0 <= span.start <= span.end, "A span ends before it starts.")

    def _new(self, kind: type, id: str, link: str | None = None) -> None:
        _require(checked_id(id, "An id") not in self.links[kind], "Its id is used twice.")
        self.links[kind][id] = link

    def _known(self, kind: type, id: str) -> None:
        _require(id in self.links[kind], f"It cites a {kind.__name__.lower()} that does not come before it.")


def _spans_in(value: object) -> Iterator[Span]:
    """At any depth, so that those of a new kind of record are checked too."""
    if isinstance(value, Span):
        yield value
    elif isinstance(value, tuple) or is_dataclass(value):
        for part in cast("tuple[object, ...]", value) if isinstance(value, tuple) else vars(value).values():
            if part and not isinstance(part, str | int):
                yield from _spans_in(part)


def _check_plan(plan: Plan) -> None:
    _require(plan.text, "A plan needs words.")
    _require(not plan.anchor or abs(plan.anchor.minutes) < 10**8, "A plan's lead time is too long.")
    for schedule in filter(None, (plan.schedule, plan.doubt.other)):
        # A plan may have closed because all that was left of it was skipped.
        checked_schedule(schedule if plan.state == "pending" else replace(schedule, except_on=()))


def _all_end(links: Mapping[str, str | None]) -> bool:
    """Whether every chain of links stays among these ids, and stops."""
    sound: set[str] = set()
    for start in links:
        id, path = start, set[str]()
        while id is not None and id not in sound:
            if id in path or id not in links:
                return False
            path.add(id)
            id = links[id]
        sound |= path
    return True


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise BadInput(problem)
