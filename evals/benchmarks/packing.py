"""A peer's ranking as a prompt, in the engine's own format and counted by its own rule."""

from collections.abc import Iterable, Sequence

from ...engine.context import prompt
from ...engine.language.calendar_words import spell_time
from ...engine.language.tokens import weigh
from ...engine.model.receipt import Item
from ...engine.model.settings import DEFAULT_PERSONA
from ...engine.model.turns import Turn
from .model import History, Question


class Packer:
    """Gives a peer the persona and the time, and all the rest of the budget for its messages."""

    def __init__(self, history: History) -> None:
        self._items = {
            str(said.id): Item(
                "message", said.text, "", said_at=said.at, role=said.role, speaker=said.speaker, place=place
            )
            for place, said in enumerate(history.messages)
        }

    def fitting(self, ranked: Sequence[str], question: Question, budget: int) -> list[str]:
        """Whole messages, best first. One that does not fit is passed over, and the next is tried."""
        room = budget - prompt.FRAME_TOKENS - weigh(question.text) - sum(map(prompt.cost, _frame(question)))
        chosen: list[str] = []
        shown: set[str] = set()
        for id in ranked:
            headings = set(prompt.headings(self._items[id])) - shown
            if (cost := prompt.cost(self._items[id]) + sum(map(weigh, headings))) <= room:
                room -= cost
                shown |= headings
                chosen.append(id)
        return chosen

    def render(self, ids: Iterable[str], question: Question) -> tuple[Turn, ...]:
        return prompt.render([*_frame(question), *(self._items[id] for id in ids)], question.text)


def _frame(question: Question) -> list[Item]:
    return [
        Item("persona", DEFAULT_PERSONA, "", section="self"),
        Item("sense", f"It is {spell_time(question.at)}.", "", section="live"),
    ]
