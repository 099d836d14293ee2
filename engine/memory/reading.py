"""Reading messages: the one place where the reader is asked about them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..model.embedding import Vector
from ..model.journal import Message, Span
from ..model.reading import MessageInContext, Statement
from ..ports.embedder import Embedder
from ..ports.index import Index
from ..ports.reader import Reader
from ..ports.store import Journal
from .in_context import each_in_context
from .statements import Clause, cut, passage, statements

_BRIEF_CHARS = 4_000
"""More than this is cut up in a thread, so that nobody else waits."""


@dataclass(frozen=True)
class Reading:
    journal: Journal
    index: Index
    embedder: Embedder
    reader: Reader

    async def of(self, messages: Sequence[Message]) -> list[MessageInContext]:
        """One person's messages, each with the turns before it and its statements."""
        read = {each.id: MessageInContext(each) for each in messages}
        recallable = await each_in_context(self.journal, [each for each in messages if each.recallable])
        theirs = await self.judged([each for each in recallable if each.message.role == "user"])
        theirs = await self.with_vectors(theirs)
        return list((read | {each.message.id: each for each in (*recallable, *theirs)}).values())

    async def judged(self, said: Sequence[MessageInContext]) -> list[MessageInContext]:
        """The words need not be in the journal."""

        def cut_all() -> list[tuple[MessageInContext, list[Clause]]]:
            return [(each, cut(each)) for each in said]

        def join_all() -> list[MessageInContext]:
            both = zip(parts, judged, strict=True)
            return [replace(each, statements=statements(each, clauses, its)) for (each, clauses), its in both]

        brief = sum(len(each.message.text) for each in said) <= _BRIEF_CHARS
        parts = cut_all() if brief else await asyncio.to_thread(cut_all)
        judged = await self.reader.judge([passage(each, clauses) for each, clauses in parts])
        return join_all() if brief else await asyncio.to_thread(join_all)

    async def with_vectors(self, said: Sequence[MessageInContext]) -> list[MessageInContext]:
        """The index has each sentence's vector already, so only other wordings are embedded."""
        kept = [(each.message, statement) for each in said for statement in each.worded]
        if not (kept and self.embedder.status.ready):
            return list(said)
        ids = list(dict.fromkeys(message.id for message, _ in kept))
        known = await self.index.vectors(kept[0][0].person, self.embedder.name, ids)
        rest = [s for m, s in kept if s.span not in known or s.text != m.text[s.span.start : s.span.end]]
        found = await self.embedder.embed([each.text for each in rest]) if rest else []
        vectors: dict[Span, Vector | None] = {
            **known,
            **{s.span: v for s, v in zip(rest, found, strict=True)},
        }

        def filled(statement: Statement) -> Statement:
            return replace(statement, vector=vectors[statement.span]) if statement.text else statement

        return [replace(each, statements=[*map(filled, each.statements)]) for each in said]
