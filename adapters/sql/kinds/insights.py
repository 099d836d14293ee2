"""Insights, and the signs that they grow from."""

from ....engine.model.erasure import Erasure
from ....engine.model.insights import Insight
from ....engine.model.losses import Loss, insight_after
from ..database import Queries
from .kind import DerivedKind, Line


class Insights(DerivedKind):
    table = "insights"
    cited_as = "insight"
    words = ("text",)
    lines = (Line("insight", Insight, "id kind text evidence last_seen edited dismissed"),)
    order = "dismissed, last_seen DESC, id"

    def after(self, record: Insight, loss: Loss) -> Insight | None:
        return insight_after(record, loss)

    async def lose(self, tx: Queries, loss: Loss) -> None:
        await tx.run("DELETE FROM signs WHERE (person, message) = (?, ?)", [loss.person, loss.message])
        await super().lose(tx, loss)

    async def scrub(self, tx: Queries, person: str, erasure: Erasure) -> None:
        if erasure.needle:
            await super().scrub(tx, person, erasure)
            await tx.run("DELETE FROM insights WHERE person = ? AND text = '' AND NOT dismissed", [person])
