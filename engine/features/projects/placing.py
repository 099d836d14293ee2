"""Which project a message is in: the one that it names, was chosen for, carries on, or plainly resembles."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ...context.search.query import leans_on_the_last_turn
from ...language import words
from ...model.embedding import Vector
from ...model.errors import ProviderError
from ...model.journal import SITTING_GAP, Message
from ...model.projects import Belonging, Choice, Project
from ...ports.embedder import Embedder
from ...ports.index import Index
from ...ports.projects import ProjectStore
from ...ports.store import Journal
from .naming import named
from .noting import THIS_PROJECT, label_in, options_in

_LIFE = (
    "My mother, my sister and the children are coming to visit.",
    "What shall I cook for dinner tonight?",
    "I feel ill and tired, and should see the doctor.",
    "Where should we travel on holiday? I need flights and a hotel.",
    "What will the weather be like this weekend?",
    "Recommend a film, some music or a show to watch.",
    "I went running and then to the gym.",
    "The dog and the cat need to go to the vet.",
    "My partner and I had an argument, and I am sad.",
    "I have moved to a new flat in another city, and the rent is high.",
    "I need to buy groceries, clothes and a birthday present.",
    "The car broke down and the boiler needs repairing.",
    "Who won the match yesterday?",
    "Tell me about the history and capital of that country.",
)
_WORK = (
    "Fix the error in this function and write tests for the code.",
    "Which database, server or framework should we use?",
    "Change the layout, colours and buttons of the page.",
    "Rewrite this paragraph, and draft the next chapter or section.",
    "The deadline, budget and scope were agreed with the client and the team.",
    "What have we decided, and what is the next task?",
)
_NEAR, _EVIDENT, _LEAD, _FAINT = 0.35, 0.5, 0.08, 0.15
"""Cosines: enough to stay in a project, to join one, to prefer it to another, and to bear on it at all."""
_OWN_SUBJECT_TERMS = 2
_SAMPLE, _CANDIDATES, _READ_CHARS = 40, 8, 4_000
_OPTIONS_LAST = timedelta(days=60)


@dataclass(frozen=True)
class Turn:
    """A message of the person's, which need not be in the journal."""

    person: str
    text: str
    at: datetime
    earlier: Sequence[Message]
    """The turns before it in its sitting."""
    vector: Vector | None = None
    stored: Message | None = None


@dataclass(frozen=True)
class Placer:
    projects: ProjectStore
    journal: Journal
    index: Index
    embedder: Embedder
    _anchors: dict[str, list[Vector | None]] = field(default_factory=dict[str, list[Vector | None]])
    """The vectors of `_LIFE` and then `_WORK`, by embedder."""

    async def place(self, turn: Turn, known: Sequence[Project]) -> Belonging:
        if names := named(turn.text[:_READ_CHARS], known):
            return Belonging(names, "named")
        choice = await self.projects.choice(turn.person)
        if choice and is_for(choice, turn):
            return Belonging(frozenset(filter(None, [choice.project])), "chosen")
        before = await self.carried(turn, known)
        if before and before[-1].projects:
            return Belonging() if await self._leaves(turn, before[-1]) else before[-1]
        opened = turn.earlier[0].said_at if turn.earlier else turn.at
        if choice and not choice.project and opened - SITTING_GAP <= choice.at <= turn.at:
            return Belonging()
        interrupted = next((each for each in reversed(before) if each.projects), None)
        if interrupted and await self._returns(turn, interrupted):
            return interrupted
        return Belonging() if before else await self._resembled(turn, known[:_CANDIDATES])

    async def carried(self, turn: Turn, known: Sequence[Project]) -> list[Belonging]:
        """What each of the person's earlier turns hands on. The last may not have been placed yet."""
        theirs = [each for each in turn.earlier if each.role == "user" and not each.file]
        scopes = await self.projects.scopes(turn.person, [each.id for each in theirs])

        def handed_on(message: Message) -> Belonging:
            found = scopes.of_message(message.id)
            if not found.projects and message is theirs[-1]:
                found = Belonging(named(message.text[:_READ_CHARS], known), "named")
            one = len(found.projects) == 1
            return Belonging(found.projects, "inherited" if found.sure else "guessed") if one else Belonging()

        return list(map(handed_on, theirs))

    async def offered(self, turn: Turn, project: str, label: str) -> Message | None:
        """The project's latest reply that lists an option with this label."""
        ids = await self.projects.messages(turn.person, project, _SAMPLE)
        replies = (m for m in (await self.journal.get(turn.person, ids)).values() if m.role == "assistant")
        lately = (m for m in replies if turn.at - _OPTIONS_LAST <= m.said_at <= turn.at and m.recallable)
        return max((m for m in lately if options_in(m, label)), key=lambda m: m.order, default=None)

    async def _leaves(self, turn: Turn, current: Belonging) -> bool:
        """Only for a message with a subject of its own, which is neither the project's nor work at large."""
        slight = len(words.terms(turn.text[:_READ_CHARS])) < _OWN_SUBJECT_TERMS
        if turn.vector is None or slight or THIS_PROJECT.search(turn.text) or "```" in turn.text:
            return False
        [project] = current.projects
        near, (life, work) = await self._nearness(turn, project), await self._leanings(turn.vector)
        if life >= _FAINT * 1.5 and life > work:
            return near < max(_NEAR, life)
        return max(near, work) < _FAINT and not leans_on_the_last_turn(turn.text)

    async def _returns(self, turn: Turn, interrupted: Belonging) -> bool:
        if THIS_PROJECT.search(turn.text) or turn.vector is None:
            return bool(THIS_PROJECT.search(turn.text))
        [project] = interrupted.projects
        return await self._nearness(turn, project) >= max(_NEAR, (await self._leanings(turn.vector))[0])

    async def _resembled(self, turn: Turn, known: Sequence[Project]) -> Belonging:
        """An option picked by its label is evidence too, for a project in which that was on offer."""
        if turn.vector is None or not known:
            return Belonging()
        ranked = sorted([(await self._nearness(turn, each.id), each.id) for each in known], reverse=True)
        life = (await self._leanings(turn.vector))[0]
        for near, project in ranked if (label := label_in(turn.text[:_READ_CHARS])) else ():
            if near >= max(_FAINT, life) and await self.offered(turn, project, label):
                return Belonging(frozenset([project]))
        (best, project), second = ranked[0], ranked[1][0] if len(ranked) > 1 else 0
        evident = best >= _EVIDENT and best - max(second, life) >= _LEAD
        return Belonging(frozenset([project])) if evident else Belonging()

    async def _nearness(self, turn: Turn, project: str) -> float:
        """To the closest sentence of the project's latest messages."""
        ids = await self.projects.messages(turn.person, project, _SAMPLE)
        others = [id for id in ids if not (turn.stored and id == turn.stored.id)]
        vectors = await self.index.vectors(turn.person, self.embedder.name, others)
        return _closest(turn.vector, list(vectors.values()))

    async def _leanings(self, vector: Vector) -> tuple[float, float]:
        """How like everyday life it is, and how like work."""
        space = self.embedder.name
        if space not in self._anchors:
            with suppress(ProviderError):  # Then only its nearness to the project counts.
                self._anchors[space] = await self.embedder.embed([*_LIFE, *_WORK])
        anchors = self._anchors.get(space, [])
        return _closest(vector, anchors[: len(_LIFE)]), _closest(vector, anchors[len(_LIFE) :])


def is_for(choice: Choice, turn: Turn) -> bool:
    """Whether this is the first thing that the person has said since they chose."""
    said_since = any(m.role == "user" and not m.file and m.place > choice.revision for m in turn.earlier)
    later = turn.stored is None or turn.stored.place > choice.revision
    return later and not said_since and abs(turn.at - choice.at) <= SITTING_GAP


def _closest(vector: Vector | None, others: Sequence[Vector | None]) -> float:
    found = (float(vector @ each) for each in others if vector is not None and each is not None)
    return max(found, default=0.0)
