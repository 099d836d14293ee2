"""What may be quoted. Every quotation passes through here, so a stale fact never travels alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from ..language import words
from ..language.calendar_words import spell_date
from ..language.dates import Days, mentions
from ..language.patterns import pattern
from ..language.tokens import GAP, shorten
from ..model.journal import Message, Span
from ..model.memory import TAKEN_BACK, Memory
from ..model.receipt import Item, LaneName
from ..model.spans import own_part, sentence_of, statement_of, without
from ..ports.memories import Memories
from ..ports.store import Journal
from ..runtime.masking import masked_quotation
from .loaded_memories import LoadedMemories
from .offers import DocumentText, Pick
from .quoting import quote, quoted_text
from .search.query import Query, read_query
from .search.relevance import relevance

TAKEN_BACK_MARK = "later taken back"
CORRECTED_MARK = "rests on something that was later corrected"

_OUTDATED = "from an outdated version of a document"
_NAMED_TOKENS = 40
RELATIVE = pattern(r"yesterday|tomorrow|\b(?:last|next|ago)\b")
_PRONOUN = pattern(r"(?:she|he|her|his)\b")
_CORRECTS = "Said later, and may correct something recalled"
_TO_THE_POINT = 0.4
_REPLACES = "Replaces something that was recalled"


@dataclass
class Staleness:
    known: LoadedMemories
    query: Query
    now: datetime
    answering: Message | None = None
    """The message itself, which needs no quoting."""
    shown: Mapping[str, Sequence[Span]] = field(default_factory=dict[str, Sequence[Span]])
    """What is in the prompt already, by message."""
    withheld: dict[str, tuple[Memory, str]] = field(default_factory=dict[str, tuple[Memory, str]])
    """The memories whose words were kept out, each with the reason."""
    documents: dict[str, list[DocumentText]] = field(default_factory=dict[str, list[DocumentText]])
    """By message."""
    _corrections: dict[tuple[str, bool], Item | None] = field(
        default_factory=dict[tuple[str, bool], Item | None]
    )

    def quote(self, lane: LaneName, message: Message, spans: Sequence[Span], reason: str) -> Item | None:
        """A quotation less what is withheld, with the corrections that the rest needs."""
        if lane == "document" and spans and self.known.is_plain(message.id):
            return quote(lane, message, spans, reason)
        visible = self.visible(
            message, spans, recent=lane in ("tail", "workflow", "document"), document=lane == "document"
        )
        if not visible:
            return None
        shown = () if lane == "document" else self.shown.get(message.id, ())
        if lane in ("message", "memory"):  # A clause is better said twice than its sentence left a scrap.
            shown = [span for span in shown if span.covers(sentence_of(message, span))]
        spans = without(message, visible, shown) or visible
        inside = {m.id: m for _, m in self.known.troubles(message.id, spans)}
        needs = [
            self._correction(memory, each)
            for memory in inside.values()
            if (memory.successor or memory.revised_by) and lane != "tail"
            if lane != "message" or not self._in_passing(memory, message)
            for each in self.known.corrections(memory)
        ]
        marks = {*map(self._no_longer, inside.values()), self._taken_back(message, spans)}
        if edited := self._corrected(message, spans if lane == "document" else ()):
            marks.add(CORRECTED_MARK)
            needs += [
                self._correction(memory, memory) for memory in edited if memory.holds and lane != "tail"
            ]
        outdated = (each.span for each in self.documents.get(message.id, ()) if not each.current)
        if lane != "document" and any(old.overlaps(span) for old in outdated for span in spans):
            marks.add(_OUTDATED)
        mark = "; ".join(sorted(marks - {""}))
        return quote(lane, message, spans, reason, mark=mark, needs=tuple(filter(None, needs)))

    def set_aside(self, message: str) -> list[Span]:
        """The stretches of a message that travel only as documents."""
        return [each.span for each in self.documents.get(message, ()) if not each.loose]

    def replacements(self, message: Message, spans: Sequence[Span]) -> list[Item]:
        """What has taken over from the superseded memories in these stretches."""
        stale = [m for _, m in self.known.troubles(message.id, spans) if m.state == "superseded"]
        found = (
            self._correction(memory, each) for memory in stale for each in self.known.corrections(memory)
        )
        return [item for item in found if item and not item.mark]

    def memory(self, lane: LaneName, memory: Memory, reason: str, *, exact: bool = False) -> Item | None:
        """A memory in the sentence it was said in, or if `exact` in the part that is to the point."""
        message = self._source(memory)
        if message is None or self.holds_back(memory):
            return None
        if memory.edited:
            item = self._edited(lane, memory, reason)
        else:
            span = (statement_of if exact else sentence_of)(message, memory.spans[0])
            item = self._standing_alone(memory, message, self.quote(lane, message, [span], reason))
        return item and item.but(
            memory=memory.id, sources=self.known.sources(memory), mark=self._mark(memory, item)
        )

    def pick(self, pick: Pick) -> Item | None:
        """Nothing, if what was picked has since been withheld, replaced or erased."""
        item, known = None, self.known
        if (memory := known.memories.get(pick.memory or "")) and memory.state not in TAKEN_BACK:
            item = self.memory(pick.lane, known.keeper(memory), pick.reason, exact=pick.standing)
        elif pick.spans and (message := known.messages.get(pick.spans[0].message)) and message.recallable:
            item = self.quote(pick.lane, message, pick.spans, pick.reason)
        return item and item.but(standing=pick.standing)

    def visible(
        self, message: Message, spans: Sequence[Span], *, recent: bool = False, document: bool = False
    ) -> list[Span]:
        """A reply that rests on a muted memory goes whole. A `document` in it loses only what shows that."""
        if muted := [span for span, m in self.known.leanings(message.id, "muted") if self.holds_back(m)]:
            spans = without(message, spans, muted) if document else []
        hidden = [
            span
            for span, memory in self.known.troubles(message.id, spans)
            if self.holds_back(memory, recent=recent) or memory.edited
        ]
        if not hidden:
            return list(spans)
        marks = self.known.marks(message.id) if message.role == "user" else ()
        kept = [span for span, _ in marks if span not in hidden]
        left = without(message, spans, [hole for span in hidden for hole in own_part(message, span, kept)])
        return left if any(words.terms(message.text[span.start : span.end]) for span in left) else []

    def cuts_a_document(self, message: str) -> bool:
        """Whether a document in this message might lose any words."""
        return bool(self.known.leanings(message, "muted")) or any(
            memory.edited or self._why_not(memory, recent=True) for _, memory in self.known.troubles(message)
        )

    def stands(self, span: Span, *, recurring: bool = False) -> bool:
        """Whether nothing in these words has been replaced, corrected, muted or outlived.

        A paraphrase cannot lose a part as a quotation can, so it is used only while all behind it stands.
        What is `recurring` happened on its day, whatever like it was said later.
        """
        message = self.known.messages.get(span.message)
        undone = any(map(span.overlaps, self.known.undone(span.message)))
        leans = self.known.leanings(span.message, "muted") or self.known.leanings(span.message, "edited")
        return bool(message and message.recallable and not (undone or leans)) and not any(
            memory.muted
            or memory.edited
            or (memory.revised_by and not recurring)
            or memory.state_at(self.now) not in ("live", "cold")
            for _, memory in self.known.troubles(span.message, [span])
        )

    def holds_back(self, memory: Memory, *, recent: bool = False) -> bool:
        if reason := self._why_not(memory, recent):
            self.withheld[memory.id] = memory, reason
        return bool(reason)

    def _corrected(self, message: Message, within: Sequence[Span]) -> list[Memory]:
        """The edited memories that a reply rests on, anywhere or else `within` these stretches."""
        leanings = self.known.leanings(message.id, "edited")
        return list(
            {m.id: m for span, m in leanings if not within or any(map(span.overlaps, within))}.values()
        )

    def _in_passing(self, memory: Memory, message: Message) -> bool:
        """A statement that still holds, and is quoted only because another part of its message is wanted."""
        minor = 2 * len(memory.text) < len(message.text)
        return memory.holds and minor and relevance(memory, self.query) < _TO_THE_POINT

    def _source(self, memory: Memory) -> Message | None:
        message = self.known.messages.get(memory.sources[0])
        return None if self.answering and message and message.id == self.answering.id else message

    def _why_not(self, memory: Memory, recent: bool) -> str | None:
        state = memory.state_at(self.now)
        looking_back = self.query.about_past and not recent
        if memory.muted or state == "withdrawn":
            return "Muted by you" if memory.muted else "From a message that you have since edited"
        if state == "superseded" and memory.ended_at:
            current = self.known.current(memory)
            if not (looking_back and current and not current.muted):
                return f"Replaced on {spell_date(memory.ended_at)}"
        if state == "expired" and memory.expires_at and not (looking_back or self.query.asks_what_was_said):
            return f"Expired on {spell_date(memory.expires_at)}"
        if state == "cold" and not (self.query.asks or self.query.requests or recent):
            return "Gone cold, and you did not ask"
        return None

    def _no_longer(self, memory: Memory) -> str:
        state = memory.state_at(self.now)
        if state == "superseded" and memory.ended_at:
            return f"no longer true since {spell_date(memory.ended_at)}"
        return (
            f"expired on {spell_date(memory.expires_at)}" if state == "expired" and memory.expires_at else ""
        )

    def _taken_back(self, message: Message, spans: Sequence[Span]) -> str:
        """It names the words, unless they are all that is quoted."""
        undone = sorted(each for each in self.known.undone(message.id) if any(map(each.overlaps, spans)))
        if not undone:
            return ""
        rest = without(message, spans, undone)
        if not any(words.terms(message.text[each.start : each.end]) for each in rest):
            return TAKEN_BACK_MARK
        parts = without(message, spans, rest)
        named = masked_quotation(quoted_text(message.text, parts), message.text, parts)
        return f'{TAKEN_BACK_MARK}: "{shorten(named, _NAMED_TOKENS)}"'

    def _mark(self, memory: Memory, item: Item) -> str:
        """What the words leave unsaid once they stand alone: who "she" is, and when "yesterday" was."""
        parts: list[str] = []
        if _PRONOUN.match(memory.text) and memory.subject != "someone":
            parts.append(f"about their {memory.subject}")
        if (day := memory.about) and day != memory.said_at.date():
            named = (each.days for each in mentions(memory.text, memory.said_at.date()))
            days = next((each for each in named if each.first <= day <= each.last), Days(day, day))
            past = memory.critical and day < memory.said_at.date() and RELATIVE.search(memory.text)
            if memory.kind == "episode" or days.rough or past:  # A critical episode is kept as a fact.
                parts.append(f"around {days.spelt.removeprefix('around ')}")
        return "; ".join(filter(None, [*parts, item.mark]))

    def _correction(self, stale: Memory, memory: Memory) -> Item | None:
        """Shown even if it has gone cold or expired, since the older fact would mislead without it."""
        if (key := (memory.id, stale.holds)) not in self._corrections:
            self._corrections[key] = self._correcting(memory, _CORRECTS if stale.holds else _REPLACES)
        return self._corrections[key]

    def _correcting(self, memory: Memory, reason: str) -> Item | None:
        message = self._source(memory)
        if memory.muted or message is None:
            return None
        lane: LaneName = "preference" if memory.kind == "preference" else "memory"
        if memory.edited:
            return replace(memory_item(lane, memory, reason), mark=self._no_longer(memory))
        others = [
            span
            for span, each in self.known.troubles(message.id)
            if each.id != memory.id and (not each.holds or each.muted or each.edited)
        ]
        spans = own_part(message, memory.spans[0], [*others, *self.known.undone(message.id)])
        item = quote(lane, message, spans, reason, memory=memory.id, mark=self._no_longer(memory))
        return self._standing_alone(memory, message, item)

    def _standing_alone(self, memory: Memory, message: Message, item: Item | None) -> Item | None:
        """The memory's own wording, where the quotation lacks the words that it leans on."""
        span = memory.spans[0]
        leans = memory.text != message.text[span.start : span.end]
        lacking = item and leans and not all(part in item.text for part in memory.text.split(GAP))
        return item.but(text=memory.text, spans=(span,)) if item and lacking else item

    def _edited(self, lane: LaneName, memory: Memory, reason: str) -> Item:
        needs = (self._correction(memory, each) for each in self.known.corrections(memory))
        return replace(
            memory_item(lane, memory, reason), mark=self._no_longer(memory), needs=tuple(filter(None, needs))
        )


async def load_staleness(
    journal: Journal, memories: Memories, person: str, messages: Iterable[str], now: datetime
) -> Staleness:
    """For these messages outside any context, judged as for a question about the present."""
    known = LoadedMemories(journal, memories, person)
    await known.load((await journal.get(person, list(dict.fromkeys(messages)))).values(), [])
    return Staleness(known, read_query("What is so now?", now), now)


def memory_item(lane: LaneName, memory: Memory, reason: str) -> Item:
    """A memory as it is worded, which need not be a quotation."""
    return Item(
        lane,
        memory.text,
        reason,
        spans=() if memory.edited or memory.kind == "facet" else memory.spans,
        sources=memory.sources,
        said_at=memory.dated,
        speaker=memory.speaker,
        place=memory.place,
        memory=memory.id,
    )
