"""Areas of life. "I keep halal" and "Where can I get tapas?" are far apart, but both are near food."""

from dataclasses import dataclass

import numpy as np

from ...model.embedding import Vector
from ...ports.embedder import Embedder

_DOMAINS = (
    "food, meals, restaurants, recipes and diet",
    "drinks, coffee, tea and alcohol",
    "travel, trips, sightseeing and activities",
    "hotels and places to stay",
    "transport, getting around, cars and driving",
    "clothes, shoes, fabrics and fashion",
    "beauty, skin care and cosmetics",
    "exercise, fitness and sport",
    "health, medicine and supplements",
    "books, reading and authors",
    "films and television shows",
    "music, concerts and bands",
    "video games and board games",
    "learning, studying, courses and teaching",
    "work, jobs and careers",
    "money, prices, budget and investing",
    "phones, computers, gadgets and software",
    "home, furniture and decor",
    "cities and neighbourhoods to live in",
    "pets and animals",
    "parties, events, crowds and socialising",
    "gifts and shopping",
    "children, parenting and family",
    "gardens, plants and the outdoors",
)
_SHARPNESS, _UNRELATED = 20, 0.1


@dataclass(frozen=True)
class Domains:
    anchors: Vector
    """A row for each area."""

    @classmethod
    async def seen_by(cls, embedder: Embedder) -> "Domains":
        return cls(np.array([vector for vector in await embedder.embed(_DOMAINS) if vector is not None]))

    def of(self, vector: Vector) -> Vector:
        """Where a text lies. The product of two of these is 1 for the same area, and 0 for none in common."""
        cosines = np.einsum("ad,d->a", self.anchors, vector)
        odds = np.exp(_SHARPNESS * cosines)
        return np.sqrt(odds / odds.sum()) * (cosines > _UNRELATED)
