"""Deep recall over one reply: what it adds to each context, and what it keeps out of the stream."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, replace

from ...context.adding import Additions
from ...context.composer import Context
from ...context.offers import Offer
from ...context.search.query import read_query
from ...context.search.search import Recall
from ...features.topics.map import Map
from ...language.tokens import shorten
from ...model.errors import ProviderError
from ...model.journal import Message, Person
from ...model.receipt import Receipt
from ...model.settings import Settings
from ...model.trace import Lookup, Trace
from ...ports.clock import Clock
from ...ports.index import Index
from ...ports.marks import Marks
from ...ports.memories import Memories
from ...ports.providers import Finish
from ...ports.store import Journal
from ...runtime.background_model import BackgroundModel
from ..draft import Draft
from .finding import Finder
from .marker import INVITATION, Sifter
from .opening import Seam
from .scouting import Scout

PATIENCE_SECONDS = 15.0
SEARCHED = "Your search is done, and what it found is above. You cannot search again, so answer now."
_SO_FAR_TOKENS = 50


@dataclass
class Dive:
    finder: Finder
    draft: Draft
    trace: Trace
    offers: list[Offer]
    """One for each of the trace's lookups, the further search aside."""
    extra: int = 0
    """How far past the budget its additions may go, in the answering model's tokens."""
    _phrase: str = ""
    _further: Offer | None = None

    def additions(self, scale: float) -> Additions:
        tokens = int(self.extra / scale)
        opening, said = self.trace.opening, self.draft.reply.text.strip()
        note = _go_on(opening) if opening else ""
        if self._further is None:
            return Additions(self.offers, tokens, note, "" if self.draft.briefing.wants_form else INVITATION)
        closing = SEARCHED if said == opening else f"{SEARCHED}\n{_go_on(said)}"
        return Additions(self.offers, tokens, note, closing, self._further)

    def noted_in(self, context: Context) -> Receipt:
        trace, outcome = self.trace, context.added
        lookups = tuple(
            replace(lookup, added=counts.added, present=counts.present, unfitted=counts.unfitted)
            for lookup, counts in zip(trace.lookups, outcome.counts, strict=True)
        )
        self.trace = replace(trace, lookups=lookups, could_search=bool(self._phrase) or outcome.closed)
        return replace(context.receipt, deep=self.trace)

    async def relay(self, events: AsyncGenerator[str | Finish]) -> AsyncGenerator[str | Finish]:
        """The answer, joined to what is said already and without markers. It ends early at a search."""
        sifter, seam = Sifter(stops=self._further is None), Seam(self.draft.reply.text)
        async with aclosing(events):
            async for event in events:
                if shown := seam.feed(sifter.close() if isinstance(event, Finish) else sifter.feed(event)):
                    yield shown
                if sifter.stops and sifter.phrase:
                    self._phrase = sifter.phrase
                    yield Finish()
                    return
                if isinstance(event, Finish):
                    yield seam.close()
                    if self.draft.reply.text.strip() == self.trace.opening and not event.calls:
                        raise ProviderError("The model gave no answer of its own. Retry.")
                    yield event

    async def search_further(self) -> bool:
        """Make the search that the answering model asked for. False if it asked for none, or has had it."""
        if self._further is not None or not self._phrase:
            return False
        lookup = Lookup("further", self._phrase)
        self._further = await self.finder.offer(lookup)
        self.trace = replace(self.trace, lookups=(*self.trace.lookups, lookup))
        return True


@dataclass
class DeepRecall:
    journal: Journal
    memories: Memories
    index: Index
    marks: Marks
    clock: Clock
    background_model: BackgroundModel
    recall: Recall
    map: Map
    patience: float = PATIENCE_SECONDS
    """The seconds that the memory model has for both of its calls."""

    async def begin(self, person: Person, message: Message, draft: Draft, settings: Settings) -> Dive | None:
        """Consult the memory model, and show its opening. None if this message gets no deep recall."""
        now = self.clock.now().astimezone(person.tz)
        if not settings.deep or draft.briefing.chore or read_query(message.text, now).small_talk:
            return None
        marked = bool(await self.marks.of(person.id))
        # An app's instructions may call for a form of reply, which a sentence before it would break.
        opens = settings.deep_opening and not (draft.briefing.instructions or draft.briefing.wants_form)
        show = draft.add if opens else None
        scout = Scout(
            self.background_model,
            self.map,
            person,
            message,
            now,
            draft.on_record,
            draft.reply.hosted,
            marked,
            show,
            reply=draft.reply.id,
        )
        await scout.run(self.patience)
        trace = replace(scout.trace, seconds=round(max(0, (self.clock.now() - now).total_seconds()), 1))
        # A search phrase can put something local-only in other words, which a hosted embedder would get.
        by_meaning = not (marked and settings.embedder and settings.embedder.hosted)
        finder = Finder(
            self.journal, self.memories, self.index, self.recall, self.map, person, message, now, by_meaning
        )
        offers = [await finder.offer(lookup, scout.view.outlines) for lookup in trace.lookups]
        return Dive(finder, draft, trace, offers)


def _go_on(said: str) -> str:
    quoted = " ".join(shorten(said, _SO_FAR_TOKENS).replace("<", "‹").split())
    return f'Your reply has already begun: "{quoted}" Go on from there, without repeating it.'
