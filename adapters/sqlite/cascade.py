"""Recording what derived things rest on, and taking them back when that goes."""

from collections.abc import Iterable

from .database import Queries


async def cite(
    tx: Queries, person: str, kind: str, id: str, source_kind: str, sources: Iterable[str]
) -> None:
    await tx.run_many(
        "INSERT OR IGNORE INTO sources (person, kind, id, source_kind, source_id) VALUES (?, ?, ?, ?, ?)",
        [(person, kind, id, source_kind, source) for source in sources],
    )


async def take_back(tx: Queries, person: str, message: str) -> None:
    """Undo what followed from a message. Receipts stay, since they record what did happen."""
    await tx.run("DELETE FROM jobs WHERE person = ? AND message = ?", [person, message])
    await tx.run(
        "DELETE FROM passages WHERE message = (SELECT key FROM messages WHERE person = ? AND id = ?)",
        [person, message],
    )
