"""Looking up keywords. Terms are filed under their person, so nobody's lookups touch another's rows."""

from collections.abc import Sequence

from .database import Queries
from .dialect import Keys, KeywordTable


async def postings(
    queries: Queries, table: KeywordTable, person: str, terms: Sequence[str], limit: int
) -> list[Keys]:
    """For each term, the latest keys filed under it."""
    usable = [term for term in terms if term.replace("_", "").isalnum() or not term.isascii()]
    return await queries.dialect.postings(queries, table, person, usable, limit)
