"""One request from a chat client, as a turn in the conversation or as a question that leaves no trace."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from ..engine.chat.conversation import Exchange
from ..engine.chat.off_record import Aside
from ..engine.chat.tool_loop import said_so_far
from ..engine.context.briefing import Briefing
from ..engine.model.client_ids import ClientIds
from ..engine.model.journal import Message, checked_text, storable
from ..engine.model.passing import Passed, ToolCall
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
    passed: Passed = field(default_factory=Passed)
    calls: list[ToolCall] = field(default_factory=list[ToolCall], init=False)
    """Once the reply has ended, the tools that the model wants run."""

    @property
    def kept(self) -> bool:
        return not (self.read_only or self.transcript.is_housekeeping)

    async def reply(self) -> AsyncGenerator[Message]:
        """What this request adds to the reply, as it grows. The last is how it ended."""
        entity, person, transcript = self.service.entity, self.service.person, self.transcript
        text = checked_text(transcript.text)
        briefing = Briefing(
            storable(transcript.instructions),
            await self._unseen(),
            self.reply_tokens,
            program=True,
            passed=replace(self.passed, steps=transcript.steps),
            pictures=transcript.pictures,
            unread=transcript.unread,
            hear_calls=self.calls.extend,
        )
        settings = await entity.settings()
        if transcript.is_housekeeping and settings.chat_model is None:
            now = entity.clock.now()  # Recall mode's answer would become the chat's title.
            yield Message(person.id, "", "assistant", f"Talking with {settings.name}", now, now)
            return
        if self.kept:
            exchange, said = await self._take_turn(text, briefing)
            async with aclosing(self.service.follow(exchange.reply)) as replies:
                async for reply in replies:
                    yield (
                        replace(reply, text=reply.text.removeprefix(said.rstrip()).lstrip())
                        if said
                        else reply
                    )
            return
        await entity.worker.catch_up(person.id)
        asides, briefing = (
            _asides(briefing.turns),
            replace(briefing, turns=(), chore=transcript.is_housekeeping),
        )
        async with aclosing(entity.off_record.answer(person, text, asides, briefing)) as drafts:
            async for draft in drafts:
                yield draft.reply

    async def _take_turn(self, text: str, briefing: Briefing) -> tuple[Exchange, str]:
        """With the words that the client has had already, earlier in a tool loop."""
        entity, person, transcript = self.service.entity, self.service.person, self.transcript
        recent = await entity.store.journal.before(person.id, None, _RECENT_MESSAGES)
        ids = await self._ids()
        again = transcript.sent_before(ids, recent, entity.clock.now())
        if again and (reply := await entity.store.journal.reply_to(person.id, again.id)):
            if transcript.steps:
                forgot = any(each.is_erase_request and each.order > again.order for each in recent)
                said = said_so_far(transcript.steps, reply)
                briefing = replace(briefing, resumes=reply, said=said, afresh=forgot)
            if reply.awaits_tools:
                return await entity.conversation.resume(person, reply, briefing), briefing.said
            return await entity.conversation.regenerate(person, reply.id, briefing=briefing), briefing.said
        if old := transcript.reworded(ids, recent):
            id = transcript.new_id(ids)
            return await entity.conversation.edit(person, old.id, text, new_id=id, briefing=briefing), ""
        return await entity.conversation.send(person, text, transcript.new_id(ids), briefing=briefing), ""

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
