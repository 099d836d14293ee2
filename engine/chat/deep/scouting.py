"""Showing the memory model the map: one call, and a second only if it asks for the cold area."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime

from ...features.topics.map import Map
from ...features.topics.rendering import MAX_MAP_TOKENS
from ...features.topics.view import View
from ...model.errors import ProviderError
from ...model.journal import Message, Person
from ...model.trace import Setback, Trace
from ...runtime.background_model import BackgroundModel, CapReached, MemoryModel, Unfinished
from .asking import Answer, question, rambles, read_answer
from .opening import vetted

PURPOSE = "deep recall"
_ANSWER_TOKENS = 400


class _GaveUp(Exception):
    def __init__(self, setback: Setback) -> None:
        self.setback: Setback = setback


@dataclass
class Scout:
    """For one message. Whatever goes wrong, `trace` says so and keeps what was asked for before."""

    background_model: BackgroundModel
    map: Map
    person: Person
    message: Message
    now: datetime
    on_record: bool
    for_hosted: bool
    """Whether the answering model is hosted, so that it is no use picking what is local-only."""
    marked: bool
    """Whether the person has made anything local-only."""
    show: Callable[[str], None] | None
    """Given the opening sentence as soon as there is one. None if none is wanted."""
    reply: str
    trace: Trace = field(default_factory=Trace)
    view: View = field(default_factory=View)

    async def run(self, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                await self._consult(await self._model())
        except _GaveUp as error:
            self._note(setback=error.setback)
        except CapReached:
            self._note(setback="cap")
        except TimeoutError:
            self._note(setback="timeout")
        except ProviderError:  # Its message can quote the prompt, so the receipt does not keep it.
            self._note(setback="failed")

    async def _model(self) -> MemoryModel:
        model = await self.background_model.model(PURPOSE)
        if model is None:
            raise _GaveUp("no model")
        if model.ready.info.hosted and not self.on_record:
            raise _GaveUp("hosted")  # It would cost money that nothing may count.
        if not await model.may_see([self.message]):
            raise _GaveUp("held")
        self._note(model=model.ready.info.name, hosted=model.ready.info.hosted)
        return replace(model, counted=self.on_record, reply=self.reply)

    async def _consult(self, model: MemoryModel) -> None:
        filtered = self.trace.hosted or self.for_hosted
        imports = not self.trace.hosted or await self.background_model.may_read_imports(self.person.id)
        self.view = await self.map.view(self.person, leaving=filtered, imports=imports)
        self._note(screened=filtered)
        if not (text := self.view.text()):
            raise _GaveUp("no map")
        # A sentence written in sight of something local-only would be in a reply that no mark holds.
        opens = self.show is not None and (filtered or not self.marked)
        cold = self.view.cold_area()
        first = await self._ask(model, text, opens=opens, cold=bool(cold))
        self._note(lookups=tuple(each for each in first.lookups if cold or each.kind != "cold"))
        if any(each.kind == "cold" for each in self.trace.lookups):
            second = await self._ask(model, cold, opens=False, cold=False)
            asked = {(each.kind, each.text) for each in first.lookups}
            more = [each for each in second.lookups if (each.kind, each.text) not in asked]
            self._note(lookups=(*first.lookups, *more))

    async def _ask(self, model: MemoryModel, map: str, *, opens: bool, cold: bool) -> Answer:
        room = model.room(2 * MAX_MAP_TOKENS)
        if not (turns := question(map, self.message.text, self.now, room, opening=opens, cold=cold)):
            raise _GaveUp("no room")
        heard, calls = "", self.trace.calls + 1

        def hear(text: str) -> None:
            nonlocal heard
            ends_a_tag, heard = ">" in text[len(heard) :], text
            if not model.ready.info.hosted:  # A call to a hosted one counts once it has left.
                self._note(calls=calls)
            if rambles(text):
                raise _GaveUp("nonsense")
            if opens and ends_a_tag:
                self._open(read_answer(text, whole=False).opening, map)

        try:
            drawn_from = [self.message, *self.view.drawn_from]
            said = await model.ask(
                turns,
                _ANSWER_TOKENS,
                drawn_from=drawn_from,
                hear=hear,
                on_sent=lambda: self._note(calls=calls),
            )
            answer = read_answer(said)
        except Unfinished:
            answer = read_answer(heard, whole=False)
        if not answer.understood:
            raise _GaveUp("nonsense")
        if opens:
            self._open(answer.opening, map)
        return answer

    def _open(self, opening: str, map: str) -> None:
        if self.show and opening and not (self.trace.opening or self.trace.opening_refused):
            sentence = vetted(opening, self.message.text, map)
            self._note(opening=sentence, opening_refused=not sentence)
            self.show(sentence)

    def _note(self, **changes: object) -> None:
        self.trace = replace(self.trace, **changes)
