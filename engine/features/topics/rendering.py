"""The map as text, and the fold between its open topics and its cold area."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ...language.calendar_words import spell_date
from ...language.tokens import weigh
from ...model.topics import IDENTITY, LedgerEntry, Outline

MAP_TOKENS, MAX_MAP_TOKENS = 2_000, 5_000
_SUBJECT_TOKENS, _FRAME_TOKENS = 300, 40
_MAX_OPEN, _ALWAYS_OPEN = 24, 6
_IDLE, _IDLE_IF_ONCE = timedelta(days=180), timedelta(days=14)
_ENTRIES = 4


def folded(outlines: Sequence[Outline], now: datetime) -> list[Outline]:
    """The most active stay open for as long as there is room for each with one entry."""
    room = MAP_TOKENS - _SUBJECT_TOKENS - _FRAME_TOKENS
    opened: list[Outline] = []
    cold: list[Outline] = []
    for each in outlines:
        cost = weigh(_heading(each)) + sum(weigh(_line(entry)) for entry in each.ledger[:1])
        patience = _IDLE_IF_ONCE if each.sittings <= 1 and not each.topic.title else _IDLE
        idle = now - each.topic.active_at > patience and len(opened) >= _ALWAYS_OPEN
        if each.topic.id != IDENTITY and (idle or cost > room or len(opened) >= _MAX_OPEN):
            cold.append(replace(each, cold=True))
        else:
            opened.append(each)
            room -= cost
    return [*opened, *cold]


def render(outlines: Sequence[Outline], subjects: Sequence[str], *, cold: bool) -> str:
    """Within `MAP_TOKENS`, or with the cold area spelt out within `MAX_MAP_TOKENS`."""
    who = _within((f"- {each}\n" for each in subjects), _SUBJECT_TOKENS)
    blocks = [(each, [_heading(each)]) for each in outlines if not each.cold]
    room = MAP_TOKENS - _FRAME_TOKENS - sum(map(weigh, [*who, *(lines[0] for _, lines in blocks)]))
    for depth in range(_ENTRIES):
        for each, lines in blocks:
            for line in _within(map(_line, each.ledger[depth : depth + 1]), room):
                lines.append(line)
                room -= weigh(line)
    parts = ["# Topics\n" * bool(blocks), *(line for _, lines in blocks for line in lines)]
    parts += ["# Who and what\n", *who] if who else []
    if rest := [each for each in outlines if each.cold]:
        listed = _within(map(_heading, rest), MAX_MAP_TOKENS - MAP_TOKENS) if cold else []
        parts += ["# Cold area\n", *listed]
        parts += [f"Less active topics not listed: {len(rest) - len(listed)}\n"] * (len(listed) < len(rest))
    return "".join(parts).rstrip().replace("<", "‹")


def _heading(outline: Outline) -> str:
    description = f": {outline.description}" if outline.description else ""
    return f"## {outline.name} (last {_day(outline.topic.active_at)}){description}\n"


def _line(entry: LedgerEntry) -> str:
    day = "undated" if entry.undated else _day(entry.said_at)
    return f'- {day}{entry.speaker and f", {entry.speaker}"}: "{entry.text}"\n'


def _day(at: datetime) -> str:
    return spell_date(at).partition(" ")[2]


def _within(lines: Iterable[str], tokens: float) -> list[str]:
    kept: list[str] = []
    for line in lines:
        if (tokens := tokens - weigh(line)) < 0:
            break
        kept.append(line)
    return kept
