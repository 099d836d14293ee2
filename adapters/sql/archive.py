"""Every derived kind's records out, and an export's records back in."""

from collections.abc import AsyncGenerator, AsyncIterable, Sequence
from dataclasses import dataclass, replace

from ...engine.model.errors import BadInput
from ...engine.model.export import Record, Unlearnt
from ...engine.model.journal import Message, Totals
from ...engine.model.losses import Loss
from .cascade import take_back
from .database import Database, Queries
from .jobs import AT_ONCE, enqueue
from .journal import insert_message
from .kinds import KINDS
from .kinds.kind import Destination, insert_row
from .message_rows import history_tokens, select_messages
from .people import advance

_KIND_OF = {line.record: kind for kind in KINDS for line in kind.lines}


@dataclass(frozen=True)
class SqlArchive:
    database: Database

    async def derived(self, person: str) -> AsyncGenerator[Record]:
        sql = "SELECT message FROM jobs WHERE person = ? AND kind = 'learn' ORDER BY key"
        for (message,) in await self.database.read.all(sql, [person]):
            yield Unlearnt(message)
        for kind in KINDS:
            async for record in kind.export(self.database, person):
                yield record

    async def load(self, person: str, batches: AsyncIterable[Sequence[Record]], *, whole: bool) -> int:
        try:
            async with self.database.transaction(person) as tx:
                loading = await _Loading.begin(tx, person, whole=whole)
                async for batch in batches:
                    await loading.add(batch)
                return await loading.finish()
        except self.database.read.dialect.clash:
            raise BadInput(
                "The export clashes with itself, or with what is here. Nothing was imported."
            ) from None


@dataclass
class _Loading:
    tx: Queries
    person: str
    whole: bool
    base: Totals
    """The history as it was. Sittings, places and offsets are counted on from it."""
    added: int = 0
    furthest: int = 0
    """The highest sitting or place so far, which no later revision may reuse."""

    @classmethod
    async def begin(cls, tx: Queries, person: str, *, whole: bool) -> "_Loading":
        base = await advance(tx, person)
        if whole:  # The few that were here are compared with the many that are coming.
            await tx.run("UPDATE memories SET settled = FALSE WHERE person = ? AND kind != 'facet'", [person])
        return cls(tx, person, whole, base if base.messages else replace(base, revision=0))

    async def add(self, records: Sequence[Record]) -> None:
        for record in records:
            if isinstance(record, Message):
                await (self._message(record) if self.whole else self._message_if_new(record))
            elif isinstance(record, Unlearnt) and self.whole:
                await self._to_learn(record.message)
            elif (kind := _KIND_OF.get(type(record))) and (
                self.whole or (kind.restored_in_part and self.added)
            ):
                await kind.restore(Destination(self.tx, self.person, self.whole, self.base.revision), record)

    async def finish(self) -> int:
        sql = "UPDATE people SET revision = max(revision, ?) WHERE id = ?"
        await self.tx.run(sql, [self.furthest, self.person])
        return self.added

    async def _message(self, message: Message) -> None:
        tx, shift, current = self.tx, self.base.revision, not message.replaced_by
        totals = await advance(
            tx, self.person, messages=int(current), tokens=current * history_tokens(message)
        )
        sitting, place, offset = (
            message.sitting + shift,
            message.place + shift,
            message.offset + self.base.tokens,
        )
        await insert_message(
            tx, replace(message, sitting=sitting, place=place, offset=offset, revision=totals.revision)
        )
        if message.recallable or (current and message.status == "writing"):
            await enqueue(tx, self.person, message.id, ["adopt" if message.recallable else "reply"])
        self.added += 1
        self.furthest = max(self.furthest, sitting, place)

    async def _message_if_new(self, message: Message) -> None:
        """A reply made of quotations could not be erased from without its receipt, so it stays out."""
        tx, key = self.tx, [self.person, message.id]
        here = next(iter(await select_messages(tx, "m.person = ? AND id = ?", key)), None)
        if here is None and not (message.replaced_by or message.recall_mode):
            await self._message(message)
            if not message.file:
                await self._to_learn(message.id)
        elif here and message.replaced_by and not here.replaced_by:
            sql = "SELECT replaced_by FROM messages WHERE person = ? AND id = ?"
            if await tx.value(sql, [self.person, message.replaced_by]):
                return  # Both versions are here, and the choice made here stands.
            totals = await advance(tx, self.person, messages=-1, tokens=-history_tokens(here))
            sql = "UPDATE messages SET replaced_by = ?, revision = ? WHERE person = ? AND id = ?"
            await tx.run(sql, [message.replaced_by, totals.revision, *key])
            await take_back(tx, Loss(self.person, message.id))

    async def _to_learn(self, message: str) -> None:
        job = {"kind": "learn", "message": message, "not_before": AT_ONCE, "bulk": 1}
        await insert_row(self.tx, "jobs", person=self.person, **job)
