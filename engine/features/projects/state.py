"""A project's notes with their words: which questions are still open, and what a prompt needs first."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ...context.offers import Pick
from ...language import words
from ...language.common_words import COMMON_WORDS
from ...model.journal import SITTING_GAP, Message, Span
from ...model.projects import Note, NoteKind

_REASONS: dict[NoteKind, str] = {
    "instruction": "An instruction for this project",
    "deadline": "A deadline of this project",
    "decision": "Decided in this project",
    "question": "Still open in this project",
    "about": "What this project is",
}
_LEADING = 3
"""So many of the latest of each kind go before the rest."""


@dataclass(frozen=True)
class Entry:
    note: Note
    message: Message
    text: str
    options: Sequence[str]

    @property
    def terms(self) -> set[str]:
        return set(words.terms(" ".join([self.text, *self.options]))) - COMMON_WORDS


def entries(notes: Sequence[Note], messages: Mapping[str, Message], name: str) -> list[Entry]:
    """In the order said, without the questions that a later decision has closed."""

    def said(spans: Sequence[Span]) -> list[str]:
        return [messages[s.message].text[s.start : s.end] for s in spans if s.message in messages]

    found = [
        Entry(note, messages[note.message], " ".join(said(note.own)), said(note.options))
        for note in notes
        if note.own and note.message in messages
    ]
    found.sort(key=lambda each: (each.message.order, each.note.own))
    own = set(words.terms(name))
    return [
        each
        for at, each in enumerate(found)
        if each.note.kind != "question" or not _closed(each, found[at + 1 :], own)
    ]


def picks(state: Sequence[Entry], terms: Collection[str]) -> list[Pick]:
    """Best first. A later entry always precedes an earlier one that is as apt, which it may overrule."""
    counts, ranked = dict.fromkeys(_REASONS, 0), list[tuple[bool, Entry]]()
    for each in reversed(state):
        counts[each.note.kind] += 1
        ranked.append((counts[each.note.kind] > _LEADING and each.terms.isdisjoint(terms), each))
    return [
        Pick("message", reason, spans=spans)
        for _, each in sorted(ranked, key=lambda pair: pair[0])
        for spans, reason in (
            (each.note.own, _REASONS[each.note.kind]),
            (each.note.options, "What a decision in this project chose from"),
        )
        if spans
    ]


def _closed(question: Entry, later: Sequence[Entry], name: set[str]) -> bool:
    settled = [each for each in later if each.note.kind in ("decision", "deadline")]
    soon = later and later[0].message.said_at - question.message.said_at <= SITTING_GAP
    answered = bool(soon and later[0].note.options)
    return answered or any((question.terms & each.terms) - name for each in settled)
