"""One request from a chat client, as a turn in the conversation or as a question that leaves no trace."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace

from ..engine.chat.conversation import Exchange
from ..engine.chat.off_record import Aside
from ..engine.context.briefing import Briefing
from ..engine.model.client_ids import ClientIds
from ..engine.model.journal import Message, checked_text, storable
from ..engine.model.turns import Turn
from .service import Service
from .transcript import Transcript

_RECENT_MESSAGES = 120
_EARLIER_TURNS = 16


@dataclass(frozen=True)
class Chat:
    service: Service
    transcript: Transcript
    read_only: bool = False
    reply_tokens: int | None = None

    @property
    def kept(self) -> bool:
        return not (self.read_only or self.transcript.is_housekeeping)

    async def reply(self) -> AsyncGenerator[Message]:
        """The reply as it grows. The last is the reply as it ended."""
        entity, person, transcript = self.service.entity, self.service.person, self.transcript
        text = checked_text(transcript.text)
        briefing = Briefing(
            storable(transcript.instructions), await self._unseen(), self.reply_tokens, program=True
        )
        settings = await entity.settings()
        if transcript.is_housekeeping and settings.chat_model is None:
            now = entity.clock.now()  # Recall mode's answer would become the chat's title.
            yield Message(person.id, "", "assistant", f"Talking with {settings.name}", now, now)
            return
        if self.kept:
            async with aclosing(
                self.service.follow((await self._take_turn(text, briefing)).reply)
            ) as replies:
                async for reply in replies:
                    yield reply
            return
        await entity.worker.catch_up(person.id)
        asides, briefing = (
            _asides(briefing.turns),
            replace(briefing, turns=(), chore=transcript.is_housekeeping),
        )
        async with aclosing(entity.off_record.answer(person, text, asides, briefing)) as drafts:
            async for draft in drafts:
                yield draft.reply

    async def _take_turn(self, text: str, briefing: Briefing) -> Exchange:
        entity, person, transcript = self.service.entity, self.service.person, self.transcript
        recent = await entity.store.journal.before(person.id, None, _RECENT_MESSAGES)
        ids = await self._ids()
        again = transcript.sent_before(ids, recent, entity.clock.now())
        if again and (reply := await entity.store.journal.reply_to(person.id, again.id)):
            return await entity.conversation.regenerate(person, reply.id, briefing=briefing)
        if old := transcript.reworded(ids, recent):
            id = transcript.new_id(ids)
            return await entity.conversation.edit(person, old.id, text, new_id=id, briefing=briefing)
        return await entity.conversation.send(person, text, transcript.new_id(ids), briefing=briefing)

    async def _ids(self) -> ClientIds:
        return ClientIds(await self.service.entity.store.keys.of(self.service.person.id))

    async def _unseen(self) -> tuple[Turn, ...]:
        """The last exchanges that only the client has.

        The journal's copy of the others is the one to use, since it knows what has been corrected,
        erased or marked local-only since.
        """
        journal, person = self.service.entity.store.journal, self.service.person
        if not (earlier := self.transcript.earlier):
            return ()
        ids = await self._ids()
        start = max(0, len(earlier) - _EARLIER_TURNS)
        turns: list[Turn] = []
        seen = start > 0
        for turn in earlier[start:]:
            if turn.role == "user":
                seen = any(
                    [await journal.has_id_starting(person.id, each) for each in ids.starts(turn.content)]
                )
            if not seen and turn.content.strip():
                turns.append(Turn(turn.role, storable(turn.content)))
        return tuple(turns)


def _asides(turns: Sequence[Turn]) -> list[Aside]:
    asides: list[Aside] = []
    for turn in turns:
        if turn.role == "user":
            asides.append(Aside(turn.content))
        elif asides:
            asides[-1] = replace(asides[-1], reply=f"{asides[-1].reply}\n\n{turn.content}".strip())
    return asides
