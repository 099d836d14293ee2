"""Finding the messages that each local-only mark holds."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ..model.journal import Message
from ..model.marks import Reach
from ..model.mentions import Said, Secret
from ..ports.marks import Marks
from ..ports.memories import Memories
from ..ports.store import Journal
from .mentions import Mentions

_REVISIONS_AT_ONCE = 500
_EXCHANGE = 4
"""How many messages are read to find the turn before or after one."""


@dataclass(frozen=True)
class Holding:
    marks: Marks
    journal: Journal
    memories: Memories
    mentions: Mentions

    async def sweep(self, person: str, reaches: Sequence[Reach]) -> None:
        """Give each mark its share of the messages that have changed since it last looked."""
        latest = (await self.journal.totals(person)).revision
        if not (behind := [reach for reach in reaches if reach.mark.swept < latest]):
            return
        secrets = [await self.mentions.secret(reach) for reach in behind]
        kept = [memory for reach in behind for memory in reach.family]
        for after in range(min(reach.mark.swept for reach in behind), latest, _REVISIONS_AT_ONCE):
            until = min(after + _REVISIONS_AT_ONCE, latest)
            changed = await self.marks.changed(person, after, until)
            ids = [message.id for message in changed]
            # Whatever a new message may carry on from is looked at again with it.
            earlier = await self.marks.preceding(person, ids) if after else []
            window = list({message.id: message for message in (*earlier, *changed)}.values())
            recent = latest - until < _REVISIONS_AT_ONCE
            said = await self.mentions.read(person, window, kept, closely=recent)
            for reach, secret in zip(behind, secrets, strict=True):
                if reach.mark.swept < until:
                    about = await self._about(person, reach, secret, said)
                    found = about | await self._continuing(person, reach, secret, about, said)
                    await self.marks.hold(person, reach.mark.id, found, ids, until)

    async def hold(self, person: str, reach: Reach, ids: Collection[str]) -> None:
        """These messages, and the conversation that continues from each of the person's own."""
        messages = await self.journal.get(person, list(ids))
        said = await self.mentions.read(person, [each for each in messages.values() if each.role == "user"])
        secret = await self.mentions.secret(reach)
        later = await self._continuing(person, reach, secret, said.keys(), said)
        await self.marks.hold(person, reach.mark.id, {*messages, *later}, (), reach.mark.swept)

    async def among(self, person: str, reaches: Sequence[Reach], turns: Sequence[Message]) -> set[str]:
        """Those that would be held, of turns that follow the journal's last and are not in it."""
        last = [m for m in await self.journal.before(person, None, 2) if not m.recall_mode]
        kept = [memory for reach in reaches for memory in reach.family]
        said = await self.mentions.read(person, [*last, *turns], kept)
        held: set[str] = set()
        for reach in reaches:
            secret = await self.mentions.secret(reach)
            about = await self._about(person, reach, secret, said)
            before: list[Said] = []
            for turn in said.values():
                if turn.message.role == "user":
                    live = any(each.message.id in about for each in before) and turn.message not in last
                    about |= {turn.message.id} if live and secret.continued_by(turn, before) else set()
                    before = []
                before.append(turn)
            held |= about
        return held

    async def _about(self, person: str, reach: Reach, secret: Secret, said: dict[str, Said]) -> set[str]:
        """A reply that is held only for what its prompt had is not about the secret."""
        own = [id for id, each in said.items() if each.message.role == "user"]
        echoes = await self.memories.echoes_in(person, list(said))
        return {
            *(source for memory in reach.family for source in memory.sources),
            *(echo.span.message for echo in echoes if echo.memory in secret.memories),
            *await self.marks.held(person, own, reach.mark.id),
            *await asyncio.to_thread(lambda: [id for id, each in said.items() if secret.mentioned_in(each)]),
        }

    async def _continuing(
        self, person: str, reach: Reach, secret: Secret, about: Collection[str], said: dict[str, Said]
    ) -> set[str]:
        """The person's next message after each of these, and so on until the subject changes."""
        found: set[str] = set()
        waiting = [said[id] for id in about if id in said and not said[id].message.recall_mode]
        while waiting:
            last = waiting.pop()
            later = await self.journal.after(person, last.message, _EXCHANGE)
            turn = next((each for each in later if each.role == "user"), None)
            if turn is None or turn.sitting != last.message.sitting or turn.id in about or turn.id in found:
                continue
            replies = [each for each in later[: later.index(turn)] if not each.recall_mode]
            read = await self.mentions.read(person, [*replies, turn])
            if secret.continued_by(read[turn.id], [last, *(read[each.id] for each in replies)]):
                found.add(turn.id)
                if not await self.marks.held(person, [turn.id], reach.mark.id):
                    waiting.append(read[turn.id])
        return found
