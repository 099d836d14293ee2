"""Ordering each topic's keywords by how near they are, in meaning, to its ledger."""

import asyncio
from dataclasses import dataclass, field

from ...model.embedding import Vector
from ...ports.embedder import Embedder
from ...ports.index import Index
from .gists import unit
from .naming import Keyword, by_meaning
from .outlining import MESSAGES_READ, Survey


@dataclass(frozen=True)
class Namer:
    index: Index
    embedder: Embedder
    _known: dict[str, tuple[str, dict[str, Vector | None]]] = field(default_factory=lambda: {})
    """For each person, the embedder and the vectors of their map's words as it was last read."""

    async def keywords(self, person: str, survey: Survey) -> dict[str, list[Keyword]]:
        found, model = await asyncio.to_thread(survey.keywords), self.embedder.name
        if not self.embedder.status.ready:
            return found
        vectors = await self._vectors(person, {each.spelling for best in found.values() for each in best})
        said = await self.index.vectors(person, model, list(survey.messages))
        for topic, best in found.items():
            spans = (span for filing in survey.filings[topic] for span in filing.spans[:MESSAGES_READ])
            if (centre := unit([said[span] for span in spans if span in said])) is not None:
                found[topic] = by_meaning(best, centre, vectors) if model == self.embedder.name else best
        return found

    async def _vectors(self, person: str, words: set[str]) -> dict[str, Vector | None]:
        name = self.embedder.name
        model, known = self._known.get(person, ("", {}))
        vectors = {word: known[word] for word in words & known.keys() if model == name}
        if new := sorted(words - vectors.keys()):
            vectors |= dict(zip(new, await self.embedder.embed(new), strict=True))
        self._known[person] = name, vectors
        return vectors
