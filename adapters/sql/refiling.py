"""Filing the forms of words for what was stored without them. Text is read in the transaction that files it,
so that nothing erased meanwhile comes back.
"""

from collections.abc import Sequence

from ...engine.language.word_forms import filed_forms, is_english
from ...engine.language.words import index_terms
from ...engine.model.memory_terms import filing_keys, filing_terms
from .database import IN_LIST, Queries, as_json
from .memory_rows import select_memories


async def refile_messages(tx: Queries, person: str, messages: Sequence[str]) -> None:
    sql = f"SELECT key, text FROM messages WHERE person = ? AND id {IN_LIST}"
    filed: list[tuple[int, Sequence[str]]] = []
    for message, text in await tx.all(sql, [person, as_json(list(messages))]):
        english = is_english(text)
        if english and text.isascii():
            continue
        for key, start, stop in await tx.all(
            "SELECT key, start, stop FROM passages WHERE message = ?", [message]
        ):
            terms = index_terms(text[start:stop])
            if forms := filed_forms(terms, english):
                filed.append((key, [*terms, *forms]))
    await tx.dialect.file_terms(tx, "keywords", person, filed)


async def refile_memories(tx: Queries, person: str, messages: Sequence[str]) -> None:
    """Those that cite these messages."""
    where = f"""person = ?1 AND id IN (SELECT id FROM sources
        WHERE (person, source_kind, kind) = (?1, 'message', 'memory') AND source_id {IN_LIST})"""
    for memory in await select_memories(tx, where, [person, as_json(list(messages))]):
        if (keys := filing_keys(memory)) != filing_terms(memory):
            key = await tx.value("SELECT key FROM memories WHERE person = ? AND id = ?", [person, memory.id])
            await tx.dialect.file_terms(tx, "memory_keywords", person, [(key, keys)])
