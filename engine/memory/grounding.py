"""Holding a model to the person's words: what it reads stands only on whole clauses of the message."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..language import words
from ..language.english import is_english
from ..language.reading.claims import read_claim
from ..language.reading.passages import in_quotation_marks
from ..language.reading.subjects import SELF, other_person
from ..language.sentences import Range
from ..language.tokens import GAP
from ..model.journal import Span
from ..model.memory import Memory, memory_id
from ..model.reading import MessageInContext, Statement
from .model_answer import Entry
from .model_prompt import as_shown

_MAX_CHARS = 480
_ENDING_CHARS, _ROOT_CHARS = 2, 3
# A model's own reason could paraphrase anything that it was shown, where no erasure would find it.
_WORTH = "The model judged it worth remembering"
HARM = "The model judged that forgetting it could do harm"


def grounded(
    said: Sequence[MessageInContext], entries: Sequence[Entry], shown: Sequence[Memory]
) -> list[MessageInContext]:
    """The messages of one call, each with the model's statements in place of the fitted reader's."""
    targets = {memory.id: as_shown(memory.text) for memory in shown}
    read: list[MessageInContext] = []
    for number, each in enumerate(said, 1):
        its = (entry for entry in entries if entry.message == str(number) or len(said) == 1)
        found = [statement for entry in its if (statement := _statement(each, entry, targets))]
        stated = (each.message.text[s.span.start : s.span.end] for s in found)
        targets = {memory_id(each.message.id, text): text for text in stated} | targets
        read.append(replace(each, statements=sorted(found, key=lambda statement: statement.span)))
    return read


def supported(label: str, text: str) -> str:
    """The label, if it has no word, number or denial that the text lacks, and loses no denial."""
    ours, theirs, terms = read_claim(text, SELF), read_claim(label, SELF), words.index_terms(text)
    known = all(any(_same_word(new, old) for old in terms) for new in words.terms(label))
    exact = theirs.numbers <= ours.numbers and theirs.names <= {*terms} and theirs.negated == ours.negated
    adds_something = words.terms(label) and _bare(label).lower() != _bare(text).lower()
    return label if known and exact and adds_something else ""


def _statement(said: MessageInContext, entry: Entry, targets: Mapping[str, str]) -> Statement | None:
    text, span = said.message.text, _clauses(said, entry.quote)
    if span is None:
        return None
    subject, stated = SELF, text[span.start : span.end]
    if entry.subject.lower() not in ("", SELF):
        if (named := _located(entry.subject, text)) is None:
            return None
        naming = text[slice(*named)]
        subject = other_person(naming, "")[0] if is_english(text) else words.fold(naming)
        stated = stated if _located(naming, stated) else f"{naming}{GAP}{stated}"
    # An instruction is in every prompt, so the model must say twice that it is one.
    kind = "preference" if entry.kind == "instruction" and entry.attribute != "style" else entry.kind
    return Statement(
        span,
        kept=True,
        text=stated,
        reason=HARM if entry.critical else _WORTH,
        kind="fact" if entry.critical else kind,
        subject=subject,
        attribute=entry.attribute,
        critical=entry.critical,
        unsure=entry.critical,
        change=entry.change,
        label=supported(entry.label, stated),
        revises=[
            (id, effect)
            for quote, effect in entry.revises
            for id, target in targets.items()
            if 2 * len(quote) > len(target) and _located(quote, target)
        ],
    )


def _clauses(said: MessageInContext, quote: str) -> Span | None:
    """The quotation, widened so that no "not" is lost. None unless it is in the person's own clauses."""
    message = said.message
    at = _located(quote, message.text)
    if at is None or in_quotation_marks(message.text, at):
        return None
    touched = [each for each in said.statements if each.span.overlaps(Span(message.id, *at))]
    covered = sum(min(each.span.end, at[1]) - max(each.span.start, at[0]) for each in touched)
    if 2 * covered < at[1] - at[0] or any(each.ruled_out for each in touched):
        return None
    span = replace(touched[0].span, end=touched[-1].span.end)
    return span if span.end - span.start <= _MAX_CHARS else None


def _located(quote: str, text: str) -> Range | None:
    """Where these very words are. Case, spacing, a final stop and the curl of an apostrophe may differ."""
    parts = _bare(quote).split()
    found = re.search(r"\s+".join(map(re.escape, parts)), text.replace("’", "'"), re.IGNORECASE)
    return found.span() if parts and found else None


def _bare(text: str) -> str:
    return text.replace("’", "'").strip(' \n."“”')


def _same_word(a: str, b: str) -> bool:
    """Only English is stemmed, so the last letters may differ."""
    root = max(_ROOT_CHARS, len(a) - _ENDING_CHARS, len(b) - _ENDING_CHARS)
    return a == b or (a.isalpha() and a[:root] == b[:root])
