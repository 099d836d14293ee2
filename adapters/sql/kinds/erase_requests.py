"""The sentences that each request to forget was about, from which its erasure is previewed."""

from ....engine.model.losses import Loss
from ..database import Queries
from ..sources import CITING
from .kind import DerivedKind

CITED_AS = "erase_request"


class EraseRequests(DerivedKind):
    table = "sources"

    async def lose(self, tx: Queries, loss: Loss) -> None:
        for cut in loss.cuts or ():
            sql = f"DELETE FROM sources WHERE {CITING} AND start < ? AND stop > ?"
            await tx.run(sql, [loss.person, loss.message, CITED_AS, cut.end, cut.start])
