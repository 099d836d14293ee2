"""The record of erasures. It holds no words and names nobody."""

from ...engine.language.caches import empty_caches
from .database import Database, Queries


async def owe_wipe(tx: Queries, messages: int = 0) -> None:
    """Call in the transaction that erases, with how many rows of `messages` it deletes.

    The next start then finishes an interrupted wipe, and does not take those rows for a loss.
    """
    await tx.run("INSERT INTO wipes (messages, done) VALUES (?, FALSE)", [messages])


async def wipe(database: Database) -> None:
    """Call once that transaction is committed."""
    empty_caches()
    await database.wipe()
