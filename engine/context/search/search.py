"""A search from end to end: read the message, embed it, fetch candidates, rank them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from ...language import words
from ...language.dates import mentions
from ...language.reading.traits import Trait
from ...language.word_forms import is_english, sought_forms
from ...model.errors import ProviderError
from ...model.journal import Message, Person
from ...ports.index import Hits, Index, Search
from ...ports.memories import Memories
from ...ports.subjects import SubjectStore
from ...runtime.chosen_embedder import ChosenEmbedder
from ...tick.subject_graph import load_graph
from .agenda_questions import AgendaQuestions, asks_plainly, could_ask
from .domains import Domains
from .features import TOLD_WITHIN
from .query import Query, following, leans_on_the_last_turn, read_query
from .ranking import FITTED, Hit, Ranker, rank
from .subject_references import lookup_terms, references

_MAX_HITS = 120
_CANDIDATES, _TO_RETELL = 100, 240
_READ_FOR_SUBJECTS = 1_200
_FRAGMENT_WORDS = 4


@dataclass(frozen=True)
class Found:
    hits: Sequence[Hit] = ()
    tastes: Sequence[str] = ()
    """The closest messages that state a preference. Among all messages they would seldom rank."""
    notices: Sequence[str] = ()


@dataclass
class Recall:
    index: Index
    memories: Memories
    subjects: SubjectStore
    embedder: ChosenEmbedder
    ranker: Ranker = FITTED
    _domains: dict[str, Domains] = field(default_factory=dict[str, Domains])
    """By space."""
    _agenda: dict[str, AgendaQuestions | None] = field(default_factory=dict[str, AgendaQuestions | None])
    """Likewise."""

    async def query(
        self,
        person: Person,
        message: str,
        now: datetime,
        earlier: str = "",
        stored: Message | None = None,
        unrecorded: Sequence[Message] = (),
    ) -> Query:
        """`earlier` is what the person said just before. The rest is as for `ChosenEmbedder.asking`."""
        speakers = await self.index.speakers(person.id)
        query = read_query(message, now, speakers, month_first=person.month_first)
        may_ask = could_ask(query, message)
        query = replace(query, asks_agenda=may_ask and asks_plainly(message))
        leans = bool(earlier and query.asks and leans_on_the_last_turn(message))
        if leans:
            query = following(query, read_query(earlier, now, speakers))
        query = replace(query, forms=sought_forms(query.terms, is_english(message)))
        query = await self._with_subjects(person, query, message[:_READ_FOR_SUBJECTS], now)
        async with self.embedder.asking(person.id, message, earlier if leans else "", stored, unrecorded):
            query = replace(query, vector_model=self.embedder.name)
            with suppress(ProviderError):  # Its status now says so, and keywords still work.
                if self.embedder.status.ready:
                    query = await self._with_meaning(query)
                    if may_ask and not query.asks_agenda:
                        meant = await self._means_agenda(query, message, leans, now)
                        query = replace(query, asks_agenda=meant)
        return query

    async def _with_meaning(self, query: Query) -> Query:
        [vector] = await self.embedder.embed([query.text])
        if vector is None:
            return query
        if query.vector_model not in self._domains:
            self._domains[query.vector_model] = await Domains.seen_by(self.embedder)
        return replace(query, vector=vector, domains=self._domains[query.vector_model])

    async def _means_agenda(self, query: Query, message: str, leans: bool, now: datetime) -> bool:
        """Only a fragment such as "and Friday?" takes its meaning from the turn before."""
        vector = query.vector
        if leans and not (len(message.split()) <= _FRAGMENT_WORDS and mentions(message, now.date())):
            [vector] = await self.embedder.embed([message])
        if vector is None:
            return False
        if query.vector_model not in self._agenda:
            self._agenda[query.vector_model] = await AgendaQuestions.seen_by(self.embedder)
        questions = self._agenda[query.vector_model]
        return bool(questions and questions.include(vector))

    async def _with_subjects(self, person: Person, query: Query, message: str, now: datetime) -> Query:
        """A subject's other names count as the one that was used, and are embedded beside it."""
        if query.small_talk:
            return query
        graph = await load_graph(self.subjects, self.memories, person.id, now, lookup_terms(message))
        found = references(message, graph, query.speakers) if graph.subjects else []
        if not found:
            return query
        text, aliases = query.text, dict[str, list[str]]()
        for each in found:
            others = [alias for alias in each.aliases if not set(words.terms(alias)) <= set(query.terms)]
            for term in words.terms(each.said)[-1:] if others else ():
                if term in query.terms:
                    aliases[term] = words.terms(" ".join(others))
                    text = text.replace(each.said, f"{each.said} ({', '.join(others)})", 1)
        subjects = {subject.id: subject.kind for each in found for subject in each.subjects}
        personal = any(kind != "place" for kind in subjects.values())
        return replace(
            query,
            text=text,
            subjects=list(subjects),
            graph=graph,
            aliases=aliases,
            about_others=query.about_others or bool(aliases and personal),
            asks_memory=query.asks_memory or (query.asks and personal),
        )

    async def search(self, person: Person, query: Query, exclude: Collection[str] = ()) -> Found:
        found = await self.candidates(person, query, exclude)
        return Found(rank(query, found, _MAX_HITS, self.ranker), found.favoured) if found else Found()

    async def candidates(self, person: Person, query: Query, exclude: Collection[str] = ()) -> Hits | None:
        return await self.index.search(person.id, search_for(query, exclude))


def search_for(query: Query, exclude: Collection[str] = ()) -> Search:
    period = (query.period[0], query.period[1] + TOLD_WITHIN) if query.period else None
    tastes = (Trait.TASTE | Trait.RULE).value if query.open_to_taste else 0
    limit = _TO_RETELL if query.traces else _CANDIDATES
    return Search(
        query.terms,
        query.vector,
        query.vector_model,
        period,
        exclude,
        tastes,
        limit,
        query.aliases,
        query.forms,
    )
