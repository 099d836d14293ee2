"""The step that founds projects, places each message and notes what it settles."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...language import words
from ...model.embedding import Vector
from ...model.journal import ERASED, Message, Span
from ...model.memory import memory_id
from ...model.projects import Belonging, Note, Placing, Project
from ...model.reading import MessageInContext
from ...ports.broadcast import Broadcast
from ...ports.memories import Memories
from ...ports.projects import ProjectStore
from ...ports.store import Journal
from ...tick.step import Event
from . import noting
from .naming import called, introduced, named, spoken_of
from .placing import Placer, Turn

_MAX_SENTENCES, _RELATED = 40, 12


@dataclass(frozen=True)
class ProjectLearner:
    projects: ProjectStore
    journal: Journal
    memories: Memories
    placer: Placer
    broadcast: Broadcast

    async def learn(self, event: Event) -> None:
        [said] = event.said
        message = said.message
        if message.speaker:
            return
        known = await self.projects.all(message.person)
        own = message.role == "user" and not message.file
        founded, earlier = await self._founded(said, known) if own else ([], [])
        if not (known := [*founded, *known]):
            return
        if not own:
            asked = [each.id for each in said.earlier if each.role == "user" and not each.file][-1:]
            found = (await self.projects.scopes(message.person, asked)).of_message("".join(asked))
            if found.projects:
                follows = Belonging(found.projects, "inherited" if found.sure else "guessed")
                await self.projects.place(message, [], _placings(message, follows), [])
            return
        for each in (said, *earlier):
            await self._place(each, known, founded)

    async def _place(self, said: MessageInContext, known: Sequence[Project], new: Sequence[Project]) -> None:
        message, person = said.message, said.message.person
        turn = Turn(person, message.text, message.said_at, said.earlier, await self._vector(message), message)
        found = (await self.projects.scopes(person, [message.id])).of_message(message.id)
        if new or found.how != "chosen":
            found = await self.placer.place(turn, known)
        if found.projects:
            notes = await self._notes(said, turn, found, known)
            await self.projects.place(message, new, _placings(message, found), notes)
            self.broadcast.publish(person)

    async def _founded(
        self, said: MessageInContext, known: Sequence[Project]
    ) -> tuple[list[Project], list[MessageInContext]]:
        """The new projects, and the earlier messages that spoke of them."""
        message, earlier = said.message, list[str]()
        sentences = [message.text[a:b] for a, b in said.earnest[:_MAX_SENTENCES]]
        names = introduced(sentences)
        for name in (name for each in sentences for name in spoken_of(each)):
            if not called(name, known) and (before := await self._spoke_of(message, name)):
                names.append(name)
                earlier += before
        found: list[Project] = []
        for name in names:
            if not called(name, [*known, *found]):
                found.append(Project(memory_id(message.id, name), name, message.said_at))
        messages = (await self.journal.get(message.person, earlier)).values() if earlier else ()
        return found, [MessageInContext(each) for each in messages if each.recallable]

    async def _spoke_of(self, message: Message, name: str) -> list[str]:
        related = await self.memories.related(message.person, words.terms(name), _RELATED)
        about = (m for m in related if m.attribute == "project" and name in spoken_of(m.text))
        return [m.sources[0] for m in about if m.sources[0] != message.id and not m.speaker]

    async def _notes(
        self, said: MessageInContext, turn: Turn, found: Belonging, known: Sequence[Project]
    ) -> list[Note]:
        """In a message about several projects, a sentence goes with the last that was named."""
        message, notes, projects = said.message, list[Note](), found.projects
        for start, end in said.earnest[:_MAX_SENTENCES]:
            span, sentence = Span(message.id, start, end), message.text[start:end]
            names = named(sentence, known) & found.projects
            projects = names or projects
            statements = [each for each in said.worded if each.span.overlaps(span)]
            kind = noting.kind_of(sentence, message, statements, names=bool(names))
            if (names and len(found.projects) > 1) or (names and introduced([sentence])):
                kind = kind or "about"
            if kind and len(projects) == 1 and ERASED not in sentence:
                [project] = projects
                options = await self._chosen_from(sentence, turn, project) if kind == "decision" else []
                id = f"{memory_id(message.id, sentence)}-{start:06}"
                notes.append(Note(id, project, kind, message.id, message.said_at, (span, *options)))
        return notes

    async def _chosen_from(self, sentence: str, turn: Turn, project: str) -> list[Span]:
        last = turn.earlier[-1] if turn.earlier and turn.earlier[-1].role == "assistant" else None
        label = noting.label_in(sentence)
        if last and noting.chooses(sentence) and (options := noting.options_in(last, label)):
            return options
        if label and (reply := await self.placer.offered(turn, project, label)):
            return noting.options_in(reply, label)
        short = noting.assents(sentence) or noting.chooses(sentence)
        return noting.proposal_in(last) if last and short else []

    async def _vector(self, message: Message) -> Vector | None:
        """From its sentences', which the index has already."""
        placer = self.placer
        vectors = await placer.index.vectors(message.person, placer.embedder.name, [message.id])
        total = np.sum(list(vectors.values()), axis=0) if vectors else None
        return None if total is None else total / (np.linalg.norm(total) or 1)


def _placings(message: Message, found: Belonging) -> list[Placing]:
    return [Placing(message.id, project, found.how, message.said_at) for project in sorted(found.projects)]
