"""The packer gives each lane its turn at the budget. Every item passes the egress filter on its way in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from ..language.tokens import weigh
from ..model.receipt import Item, by_message
from ..model.turns import Turn
from ..runtime.masking import NO_SECRETS, Secrets, masked
from . import prompt
from .candidates import Candidates
from .lane import Lane
from .offers import Offer
from .packing import Pack, is_fixed
from .staleness import Staleness
from .withholding import masked_text, why_withheld

T = TypeVar("T")


class Packer:
    def __init__(
        self, candidates: Candidates, budget: int, taken: float, titles: prompt.Titles = prompt.TITLES
    ) -> None:
        """`taken` is what is spent of the budget before any item."""
        request = candidates.request
        self.candidates, self.request, self.budget = candidates, request, budget
        self.staleness = Staleness(candidates.known, request.query, request.now, request.stored)
        for text in (text for offer in candidates.offers.values() for text in offer.documents):
            self.staleness.documents.setdefault(text.span.message, []).append(text)
        self.pack = Pack(budget - taken, self.admit, repeats=request.query.counts, titles=titles)
        self.message = ""
        """As much of the person's message as the prompt will have."""
        self.notes: list[str] = []
        """For the model."""
        self.notices = list(candidates.notices)
        """For the person."""
        self.offered: list[Item] = []
        self.answered = False
        """Whether any lane so far had an answer to the message."""
        self.waiting: dict[Lane, list[Item]] = {}
        """What did not fit in a lane's share, and is kept for its `finish`."""
        self.local_only: list[Item] = []
        """What the egress filter kept back, each with the reason."""
        self.elsewhere: list[Item] = []
        """Likewise what belongs to another project."""
        self._withheld = frozenset[str]().union(*(offer.withholds for offer in candidates.offers.values()))
        self._masked: set[str] = set()
        self._later: list[Lane] = []
        self._claimed: dict[int, float] = {}
        """By how many lanes are still to come."""
        self._results: dict[object, Any] = {}

    def fill(self, offers: Mapping[Lane, Offer]) -> None:
        self._later = list(offers)
        for lane, offer in offers.items():
            self._later.remove(lane)
            lane.pack(offer, self)
        for lane in sorted(offers, key=lambda lane: lane.section == "turns"):  # The sitting gets the rest.
            lane.finish(self)

    @property
    def free(self) -> float:
        """The room that no later lane has claimed."""
        if (left := len(self._later)) not in self._claimed:
            self._claimed[left] = sum(self.once(lane.claim) for lane in self._later)
        return self.pack.room - self._claimed[left]

    @property
    def spare(self) -> float:
        """The room that no later lane has even wished for."""
        return self.free - sum(self.once(lane.wish) for lane in self._later)

    @property
    def allows_any_document(self) -> bool:
        egress = self.candidates.egress
        return not (self._withheld or (egress and egress.has_marks))

    def take(self, items: Sequence[Item], tokens: float) -> None:
        """Those that fit in so many tokens. The receipt lists the rest."""
        self.pack.leave_out(self.pack.take(items, tokens))

    def note(self, note: str) -> bool:
        """Add a line for the model, if there is room."""
        if fits := self.pack.reserve(weigh(note + "\n")):
            self.notes.append(note)
        return fits

    def once(self, work: Callable[["Packer"], T]) -> T:
        """The same result for every lane that asks."""
        if work not in self._results:
            self._results[work] = work(self)
        return self._results[work]

    def avoid_repeating(self) -> None:
        """From now on, quotations leave out the words that have a fixed place in the prompt already."""
        self.staleness.shown = by_message(filter(is_fixed, self.pack.used))

    def render(self) -> tuple[Turn, ...]:
        return prompt.render(self.pack.used, self.message, self.notes)

    def allows(self, item: Item) -> bool:
        if self._is_withheld(item):
            return False
        egress = self.candidates.egress
        if elsewhere := self.candidates.scoping.why_not(item, self.candidates.known):
            self.elsewhere.append(item.because(elsewhere))
            return False
        if reason := egress and why_withheld(item, egress, self.candidates.known):
            self.local_only.append(item.because(reason))
        return not reason

    def admit(self, items: Sequence[Item]) -> Sequence[Item]:
        """Those that may go, with their projects named and their keys masked."""
        scoping, known = self.candidates.scoping, self.candidates.known
        items = [item for item in items if not self._is_withheld(item)]
        if scoping.scopes.placings:
            items = [scoping.labelled(item, known) for item in items if self.allows(item)]
        return [self._mask(item) for item in items if self.allows(item)] if self.candidates.egress else items

    @cached_property
    def secrets(self) -> Secrets:
        """With those that are in no journal, as off the record."""
        egress, unrecorded = self.candidates.egress, self.request.unrecorded or ()
        said = [self.request.text, *(turn.text for turn in unrecorded if turn.role == "user")]
        return egress.secrets.and_those_in(said) if egress else NO_SECRETS

    def has_masked(self, items: Iterable[Item]) -> bool:
        return any(item.text in self._masked for item in items)

    def _is_withheld(self, item: Item) -> bool:
        if not self._withheld:
            return False
        ids = [item.memory] if item.memory else [*item.sources, *(span.message for span in item.spans)]
        return not self._withheld.isdisjoint(ids)

    def _mask(self, item: Item) -> Item:
        if (text := masked_text(item, self.candidates.known, self.secrets)) != item.text:
            self._masked.add(text)
        mark = item.mark and masked(item.mark, self.secrets)
        return item.but(text=text, mark=mark, needs=tuple(map(self._mask, item.needs)))
