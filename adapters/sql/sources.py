"""The one table of what each derived thing rests on."""

from collections.abc import Iterable, Sequence

from ...engine.model.journal import Span
from ...engine.model.losses import Loss
from .database import IN_LIST, Queries, as_json

CITING = "(person, source_kind, source_id, kind) = (?, 'message', ?, ?)"


async def cite(
    tx: Queries, person: str, kind: str, id: str, source_kind: str, sources: Iterable[str]
) -> None:
    await tx.run_many(
        "INSERT OR IGNORE INTO sources (person, kind, id, source_kind, source_id) VALUES (?, ?, ?, ?, ?)",
        [(person, kind, id, source_kind, source) for source in sources],
    )


async def cite_spans(tx: Queries, person: str, kind: str, id: str, spans: Iterable[Span]) -> None:
    await tx.run_many(
        "INSERT OR IGNORE INTO sources VALUES (?, ?, ?, 'message', ?, ?, ?)",
        [(person, kind, id, span.message, span.start, span.end) for span in spans],
    )


async def uncite(tx: Queries, person: str, kind: str, id: str) -> None:
    await tx.run("DELETE FROM sources WHERE (person, kind, id) = (?, ?, ?)", [person, kind, id])


async def resting_on(queries: Queries, person: str, kind: str, messages: Sequence[str]) -> list[str]:
    """The ids of the things of one kind that cite any of these messages."""
    rows = await queries.all(
        f"""SELECT DISTINCT id FROM sources INDEXED BY sources_reversed
        WHERE (person, source_kind, kind) = (?, 'message', ?) AND source_id {IN_LIST}""",
        [person, kind, as_json(list(messages))],
    )
    return [row["id"] for row in rows]


async def move_spans(tx: Queries, loss: Loss) -> None:
    """Those of every kind. They are taken out first, since one may move to where another was."""
    if not loss.cuts:
        return
    rows = await tx.all(
        """DELETE FROM sources WHERE (person, source_kind, source_id) = (?, 'message', ?) AND start >= ?
        RETURNING kind, id, start, stop""",
        [loss.person, loss.message, loss.cuts[0].end],
    )
    moved = [(kind, id, loss.moved(Span(loss.message, start, stop))) for kind, id, start, stop in rows]
    await tx.run_many(
        "INSERT OR REPLACE INTO sources VALUES (?, ?, ?, 'message', ?, ?, ?)",
        [(loss.person, kind, id, span.message, span.start, span.end) for kind, id, span in moved],
    )
