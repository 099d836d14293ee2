"""Thorough recall: the best hits are read again, each together with the question."""

import asyncio
from dataclasses import dataclass, field, replace

from ...language.tokens import shorten, weigh
from ...model.errors import RerankerError
from ...model.journal import Message, Person
from ...ports.reranker import Reranker
from ...ports.store import Journal
from .blending import blend
from .excerpts import best_part
from .query import Query, leans_on_the_last_turn
from .ranking import Hit
from .search import Found

_RERANKED = 30
_EXCERPT_TOKENS = 80
_QUESTION_TOKENS, _EARLIER_TOKENS = 48, 16
_LEAD_IN_WORDS = 20
_RETRY_SECONDS = 300


@dataclass(frozen=True)
class Reranking:
    journal: Journal
    reranker: Reranker
    wanted: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once the model is needed. Until then it is not downloaded."""

    async def load_when_wanted(self) -> None:
        await self.wanted.wait()
        await self.reranker.prepare()
        while not self.reranker.status.ready:
            self.wanted.clear()
            await asyncio.sleep(_RETRY_SECONDS)
            await self.wanted.wait()
            await self.reranker.prepare()

    async def refine(self, person: Person, message: str, earlier: str, query: Query, found: Found) -> Found:
        """What was found, in a better order, or as it was with a notice that says why."""
        if not (status := self.reranker.status).ready:
            self.wanted.set()
            return _ordinary(found, status.detail or "Its model is still being fetched and loaded.")
        hits = {hit.id: hit for hit in found.hits[:_RERANKED]}
        messages = await self.journal.get(person.id, list(hits))
        texts = [
            await self._lead_in(person, each) + _attributed(each, hits[each.id]) for each in messages.values()
        ]
        try:
            logits = await self.reranker.score(_question(message, earlier, query), texts)
        except RerankerError as error:
            return _ordinary(found, str(error))
        return replace(found, hits=blend(found.hits, dict(zip(messages, logits, strict=True))))

    async def _lead_in(self, person: Person, message: Message) -> str:
        """The end of the message before, which a reply often needs to make sense."""
        for previous in await self.journal.before(person.id, message, 1):
            if previous.recallable and previous.sitting == message.sitting:
                return " ".join(previous.text.split()[-_LEAD_IN_WORDS:]) + " "
        return ""


def _question(message: str, earlier: str, query: Query) -> str:
    """Unlike the text that is embedded, this keeps the names of speakers."""
    question = shorten(message, _QUESTION_TOKENS)
    if earlier and query.asks and leans_on_the_last_turn(message):
        return f"{shorten(earlier, _EARLIER_TOKENS)} {question}"
    return question


def _attributed(message: Message, hit: Hit) -> str:
    text = message.text
    if weigh(text) > _EXCERPT_TOKENS:
        text = " ".join(text[each.start : each.end] for each in best_part(message, hit, _EXCERPT_TOKENS))
    return f"{message.speaker}: {text}" if message.speaker else text


def _ordinary(found: Found, reason: str) -> Found:
    return replace(found, notices=[f"Ordinary recall was used in place of thorough recall. {reason}"])
