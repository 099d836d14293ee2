"""The blocks of rolling summaries. They are not exported, since they are folded again from the journal."""

import json

from ....engine.model.losses import Loss
from ..database import Queries, as_json
from ..sources import resting_on
from .kind import DerivedKind


class Blocks(DerivedKind):
    table = "blocks"
    words = ("prose",)

    async def lose(self, tx: Queries, loss: Loss) -> None:
        for id in await resting_on(tx, loss.person, "block", [loss.message]):
            lines = await tx.value("SELECT lines FROM blocks WHERE (person, id) = (?, ?)", [loss.person, id])
            await tx.run(
                "UPDATE blocks SET stale = TRUE, prose = '', lines = ? WHERE (person, id) = (?, ?)",
                [as_json([line for line in json.loads(lines) if line[0] != loss.message]), loss.person, id],
            )
