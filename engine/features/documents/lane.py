"""The documents lane: whole if there is room, and otherwise by whole sections."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from ...context import prompt
from ...context.lane import Lane
from ...context.offers import ContextRequest, Offer
from ...context.packer import Packer
from ...context.packing import is_fixed
from ...language.tokens import GAP, least_weight, shorten, weigh
from ...model.documents import Part
from ...model.journal import Span
from ...model.receipt import Item, by_message
from ...model.spans import without
from . import wording
from .choosing import Choice
from .offering import DocumentOffer

_FOR_RECALL, _FOR_A_QUESTION = 0.12, 0.4
"""The most of the budget that is kept for recall: during work, and when the subject may be another."""
_FOR_THE_TALK, _LEADING = 0.8, 2
_FOR_FOUND = 0.25
"""The most that goes to documents which only a search brought up."""
_TO_THE_POINT, _FOCUS, _FOCUS_SHARE = 1.5, 0.6, 0.5
_DISTINCTIVE = 80
_GAP = GAP.strip()
_SOME, _REST = "; some sections", "; without the sections that are quoted elsewhere"


class DocumentLane(Lane):
    def pack(self, offer: Offer, packer: Packer) -> None:
        if not (isinstance(offer, DocumentOffer) and offer.choices):
            return
        room = min(self.tokens(packer.budget), packer.free - _recall_needs(offer.choices, packer))
        filling = _Filling(packer, room - weigh(prompt.TITLES["documents"]))
        items = self.place(filling.fill(offer.choices))
        packer.take(items, packer.pack.room)
        packer.answered |= bool(items) and offer.choices[0].asked_for
        packer.avoid_repeating()


def _recall_needs(choices: Sequence[Choice], packer: Packer) -> float:
    """What its matches could take, apart from the documents in them."""
    candidates, best = packer.candidates, choices[0]
    wanted = sum(weigh(each.memory.text) + 20 for each in candidates.relevant)
    for match in candidates.matches:
        talk = without(match.message, match.spans, packer.staleness.set_aside(match.message.id))
        wanted += sum(weigh(match.message.text[each.start : each.end]) for each in talk) + 10
    working = best.asked_for or (best.at_hand and not packer.request.query.asks_memory)
    share = _FOR_RECALL if working and not best.edition.version.attached else _FOR_A_QUESTION
    return min(wanted, (_FOR_THE_TALK if _in_passing(choices, packer.request) else share) * packer.budget)


def _in_passing(choices: Sequence[Choice], request: ContextRequest) -> bool:
    """Whether a question is after something that was said, and only shares words with the documents."""
    best, found = choices[0], request.found[:_LEADING]
    leads = any(span.message in found for each in choices for span in each.edition.version.spans)
    wanted = (
        best.at_hand or best.since or best.edition is not best.opened.current or best.edition.version.attached
    )
    query = request.query
    return not wanted and ((query.gathers and query.asks_memory) or (query.looks_up and not leads))


@dataclass(eq=False)
class _Sheet:
    """One choice, and which of its parts are going."""

    choice: Choice
    label: str
    frame: float
    """The tokens that go around its parts."""
    items: dict[int, Item | None]
    """The parts that may go, by their places. One that would go whole is quoted only once it is wanted."""
    taken: set[int] = field(default_factory=set[int])


class _Filling:
    def __init__(self, packer: Packer, room: float) -> None:
        self.packer, self.room = packer, room
        self.for_found = _FOR_FOUND * packer.budget
        self.fixed = by_message(filter(is_fixed, packer.pack.used))
        self.said = "\n".join(
            [packer.message, *(item.text for item in packer.pack.used if item.section == "turns")]
        )
        self.sent: set[str] = set()

    def fill(self, choices: Sequence[Choice]) -> list[Item]:
        items = [item for choice in choices if choice.since and (item := self._changes(choice))]
        editions = {(c.opened, c.edition.number): c for c in reversed(choices) if not c.since}
        sheets: list[_Sheet] = []
        for choice in (c for c in choices if editions.get((c.opened, c.edition.number)) is c):
            sheets.append(self._sheet(choice, {sheet.label for sheet in sheets}))
        # What was asked for goes whole if it can. Then come the sections of any that are most to the point.
        for sheet in sheets[:1]:
            if sheet.choice.asked_for:
                self._take(sheet, list(sheet.items))
        self._focus(sheets)
        for sheet in sheets:
            if not self._take(sheet, list(sheet.items)):
                self._take_some(sheet)
        for sheet in sheets:
            items += self._runs(sheet)
            left = (at for at in sheet.items if at not in sheet.taken and not self._has(sheet, at))
            self.packer.pack.leave_out([self._quoted(sheet, at) for at in islice(left, 1)])
        return [item.but(place=place) for place, item in enumerate(items)]

    def _focus(self, sheets: Sequence[_Sheet]) -> None:
        floor = self.room * (1 - _FOCUS_SHARE)
        scored = [
            (s.choice.scores[at], s, at)
            for s in sheets
            if not s.choice.edition.version.attached
            for at in s.items
        ]
        least = max([_TO_THE_POINT, *(_FOCUS * min(score, 2 * _TO_THE_POINT) for score, _, _ in scored)])
        for score, sheet, at in sorted(scored, key=lambda each: -each[0]):
            if score >= least and self.room > floor:
                self._take(sheet, [at])

    def _take_some(self, sheet: _Sheet) -> None:
        choice = sheet.choice
        if choice.edition.version.attached and not choice.edition.version.code:
            for at in sheet.items if choice.asked_for else ():
                if not self._take(sheet, [at]):
                    break
            return
        for at in sorted(sheet.items, key=lambda at: -choice.scores[at]):
            if choice.asked_for or choice.at_hand or choice.scores[at]:
                self._take(sheet, [at])

    def _take(self, sheet: _Sheet, places: Sequence[int]) -> bool:
        """All of these, or none."""
        choice = sheet.choice
        new = [at for at in places if at not in sheet.taken and not self._has(sheet, at)]
        if not new:
            return True
        found = not (choice.asked_for or choice.at_hand)
        room, parts = min(self.room, self.for_found) if found else self.room, choice.edition.parts
        cost = 0 if sheet.taken else sheet.frame
        if cost + sum(least_weight(parts[at].text) for at in new if sheet.items[at] is None) > room:
            return False
        for at in new:
            item = self._quoted(sheet, at)
            cost += weigh(f"{_GAP}\n{item.text}\n\n") + (prompt.most_cost(item.needs) if item.needs else 0)
            if cost > room:
                return False
        self.room -= cost
        self.for_found -= cost * found
        sheet.taken.update(new)
        self.sent.update(choice.edition.parts[at].text for at in new)
        return True

    def _has(self, sheet: _Sheet, at: int) -> bool:
        """Whether the prompt has these words already."""
        part = sheet.choice.edition.parts[at]
        repeated = len(part.text) >= _DISTINCTIVE and (part.text in self.sent or part.text in self.said)
        fixed = self.fixed.get(part.span.message)
        return repeated or bool(fixed and any(span.covers(part.span) for span in fixed))

    def _sheet(self, choice: Choice, labels: set[str]) -> _Sheet:
        label, stored = wording.label(choice), self.packer.request.stored
        label += f" ({len(labels) + 1})" * (label in labels)
        packer, parts, items = self.packer, choice.edition.parts, dict[int, Item | None]()
        messages = {part.span.message for part in parts} if packer.allows_any_document else set[str]()
        whole = {id for id in messages if not packer.staleness.cuts_a_document(id)}
        for at, part in enumerate(parts):
            if stored and part.span.message == stored.id and part.text in packer.message:
                continue
            if part.span.message in whole:
                items[at] = None
            elif (item := self._item(choice, part)) and packer.allows(item):
                items[at] = item
        return _Sheet(choice, label, weigh(prompt.document_frame(label + _REST, _GAP)), items)

    def _quoted(self, sheet: _Sheet, at: int) -> Item:
        item = sheet.items[at] = sheet.items[at] or self._item(sheet.choice, sheet.choice.edition.parts[at])
        assert item
        return item

    def _item(self, choice: Choice, part: Part) -> Item | None:
        message = choice.opened.messages[part.span.message]
        item = self.packer.staleness.quote("document", message, [part.span], choice.reason)
        if item is None:
            return None
        text = GAP.join(message.text[span.start : span.end] for span in item.spans)
        page = f"[page {message.page}]\n" if message.page and not part.span.start else ""
        note = f"\n[{item.mark}]" if item.mark else ""
        return item.but(text=page + text + note, sources=_sources(choice, [message.id]))

    def _runs(self, sheet: _Sheet) -> list[Item]:
        """Neighbours from one message are one item."""
        choice, parts = sheet.choice, sheet.choice.edition.parts
        missing = [at for at in range(len(parts)) if at not in sheet.taken]
        unread = any(span.message not in choice.opened.messages for span in choice.edition.version.spans)
        elsewhere = not unread and all(self._has(sheet, at) for at in missing)
        label = sheet.label + ("" if not (missing or unread) else _REST if elsewhere else _SOME)
        runs: list[Item] = []
        for at in sorted(sheet.taken):
            item, follows = self._quoted(sheet, at).but(mark=label), at - 1 in sheet.taken
            if (
                follows
                and runs[-1].spans[-1].end + len(parts[at - 1].gap) == item.spans[0].start
                and runs[-1].sources == item.sources
            ):
                last = runs.pop()
                joined = Span(item.spans[0].message, last.spans[-1].start, item.spans[0].end)
                item = last.but(
                    text=last.text + parts[at - 1].gap + item.text,
                    spans=(*last.spans[:-1], joined, *item.spans[1:]),
                    needs=(*last.needs, *item.needs),
                )
            elif at and not follows:
                item = item.but(text=f"{_GAP}\n{item.text}")
            runs.append(item)
        if runs and (unread or len(parts) - 1 not in sheet.taken):
            runs[-1] = runs[-1].but(text=f"{runs[-1].text}\n{_GAP}")
        return runs

    def _changes(self, choice: Choice) -> Item | None:
        """It cannot lose a sentence as a quotation can, so it goes only if all of both texts may."""
        parts = [part for edition in (choice.since, choice.edition) if edition for part in edition.parts]
        messages, staleness = choice.opened.messages, self.packer.staleness
        if any(
            staleness.visible(messages[p.span.message], [p.span], recent=True, document=True) != [p.span]
            for p in parts
        ):
            return None
        label = wording.label(choice)
        frame = weigh(prompt.document_frame(label, "\n\n"))
        text = shorten(wording.changes(choice), self.room - frame - 1)
        item = Item(
            "document",
            text,
            choice.reason,
            sources=_sources(choice, [p.span.message for p in parts]),
            mark=label,
        )
        if not (text and self.packer.allows(item)):
            return None
        self.room -= frame + weigh(text)
        return item


def _sources(choice: Choice, messages: Sequence[str]) -> tuple[str, ...]:
    """Its label repeats the message that named it."""
    return tuple(filter(None, dict.fromkeys([*messages, choice.opened.document.named_by.named_in])))
