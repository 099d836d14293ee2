"""How messages were read. They are not exported, since any message can be read again."""

from ....engine.model.losses import Loss
from ..database import Queries
from .kind import DerivedKind


class Readings(DerivedKind):
    table = "readings"

    async def lose(self, tx: Queries, loss: Loss) -> None:
        await tx.run("DELETE FROM readings WHERE (person, message) = (?, ?)", [loss.person, loss.message])
