"""Taking back what topics and subjects drew from words that were edited or erased."""

from collections.abc import Sequence

from ...engine.model.journal import ERASED, Span
from .database import IN_LIST, Queries, as_json

_FROM_MESSAGE = "(person, source_kind, source_id, kind) = (?, 'message', ?, ?)"
_BY_HAND = """NOT EXISTS (SELECT 1 FROM sources AS s
    WHERE (s.person, s.kind, s.id) = (relations.person, 'relation', relations.id))"""
_TYPED = (("subjects", "title"), ("topics", "title"), ("topics", "description"))


async def forget_gists(tx: Queries, person: str, topics: Sequence[str]) -> None:
    """The filer works them out again from what the ledgers hold now."""
    await tx.run(
        f"""UPDATE topics SET terms = NULL, vector = NULL, active_at = coalesce(
            (SELECT max(said_at) FROM filings WHERE (person, topic) = (topics.person, topics.id)), active_at)
        WHERE person = ? AND id {IN_LIST}""",
        [person, as_json(list(topics))],
    )


async def take_off_the_map(
    tx: Queries, person: str, message: str, cuts: Sequence[Span] | None = None
) -> None:
    """For a whole message, or for the `cuts` that were just erased from it."""
    await _unfile(tx, person, message)
    rows = await tx.all(
        f"SELECT id, start, stop FROM sources WHERE {_FROM_MESSAGE}", [person, message, "relation"]
    )
    gone = [id for id, *at in rows if cuts is None or any(map(Span(message, *at).overlaps, cuts))]
    await _drop_relations(tx, person, f"id {IN_LIST}", as_json(gone))
    for cut in reversed(cuts or ()):
        await tx.run(
            f"UPDATE sources SET start = start + ?, stop = stop + ? WHERE {_FROM_MESSAGE} AND start >= ?",
            [*[len(ERASED) - (cut.end - cut.start)] * 2, person, message, "relation", cut.end],
        )


async def names_holding(queries: Queries, person: str, needle: str) -> list[str]:
    """What the person typed on the map's pages, as it is now or as the log keeps it for an undo."""
    places = [f"SELECT {column} AS name FROM {table} WHERE person = ?1" for table, column in _TYPED]
    places += [
        f"SELECT word FROM relations WHERE person = ?1 AND {_BY_HAND}",
        *(
            f"""SELECT json_extract(value, '$[{at}]') FROM amendments, json_each(edits)
            WHERE person = ?1 AND json_extract(value, '$[2]') IN ('title', 'description')"""
            for at in (3, 4)
        ),
    ]
    sql = f"SELECT name FROM ({' UNION '.join(places)}) WHERE instr(literal(name), ?2)"
    return [row[0] for row in await queries.all(sql, [person, needle])]


async def scrub_map(tx: Queries, person: str, needle: str) -> None:
    """After an erasure: what is left empty, and the erased text wherever the person typed it in."""
    if needle:
        await _drop_relations(
            tx, person, f"(sort = 'name' OR {_BY_HAND}) AND instr(literal(word), ?)", needle
        )
        for table, column in _TYPED:
            sql = f"UPDATE {table} SET {column} = '' WHERE person = ? AND instr(literal({column}), ?)"
            await tx.run(sql, [person, needle])
        await tx.run(
            """DELETE FROM amendments WHERE person = ?1 AND EXISTS (SELECT 1 FROM json_each(edits)
                WHERE json_extract(value, '$[2]') IN ('title', 'description')
                AND (instr(literal(json_extract(value, '$[3]')), ?2)
                    OR instr(literal(json_extract(value, '$[4]')), ?2)))""",
            [person, needle],
        )
    topics = [row[0] for row in await tx.all("SELECT id FROM topics WHERE person = ?", [person])]
    await forget_gists(tx, person, topics)
    await _drop_empty_topics(tx, person, topics)


async def _unfile(tx: Queries, person: str, message: str) -> None:
    rows = await tx.all(
        f"DELETE FROM sources WHERE {_FROM_MESSAGE} RETURNING id", [person, message, "filing"]
    )
    if not rows:
        return
    values = [person, as_json([row[0] for row in rows])]
    topics = [
        row[0] for row in await tx.all(f"SELECT topic FROM filings WHERE person = ? AND id {IN_LIST}", values)
    ]
    await tx.run(
        f"""DELETE FROM filings WHERE person = ? AND id {IN_LIST} AND NOT EXISTS (SELECT 1 FROM sources AS s
        WHERE (s.person, s.kind, s.id) = (filings.person, 'filing', filings.id))""",
        values,
    )
    await forget_gists(tx, person, topics)
    await _drop_empty_topics(tx, person, topics)


async def _drop_empty_topics(tx: Queries, person: str, topics: Sequence[str]) -> None:
    empty = await tx.all(
        f"""SELECT id FROM topics AS t WHERE person = ? AND id {IN_LIST} AND merged_into IS NULL
        AND NOT EXISTS (SELECT 1 FROM filings WHERE (person, topic) = (t.person, t.id))""",
        [person, as_json(list(topics))],
    )
    await _drop(tx, person, "topics", [row[0] for row in empty])


async def _drop_relations(tx: Queries, person: str, test: str, value: str) -> None:
    """A subject goes with the last message that names it, and so do its other relations."""
    dropped = await tx.all(
        f"DELETE FROM relations WHERE person = ? AND {test} RETURNING subject", [person, value]
    )
    for id in {row[0] for row in dropped if row[0]}:
        names = await tx.all(
            """SELECT word, EXISTS (SELECT 1 FROM sources AS s
                WHERE (s.person, s.kind, s.id) = (r.person, 'relation', r.id)) AS said
            FROM relations AS r WHERE (person, subject, sort) = (?, ?, 'name')""",
            [person, id],
        )
        if not any(name["said"] for name in names):
            for column in ("subject", "other"):
                await tx.run(f"DELETE FROM relations WHERE (person, {column}) = (?, ?)", [person, id])
            await _drop(tx, person, "subjects", [id])
        elif await tx.value(  # A merge may have made a title of a name that has now gone.
            """UPDATE subjects SET title = '' WHERE (person, id) = (?, ?) AND title != ''
            AND fold(title) NOT IN (SELECT fold(value) FROM json_each(?)) RETURNING 1""",
            [person, id, as_json([name["word"] for name in names])],
        ):
            await tx.run("DELETE FROM amendments WHERE (person, about) = (?, ?)", [person, id])


async def _drop(tx: Queries, person: str, table: str, ids: Sequence[str]) -> None:
    """These topics or subjects, all that was merged into them, and their log."""
    for id in ids:
        merged = await tx.all(f"SELECT id FROM {table} WHERE (person, merged_into) = (?, ?)", [person, id])
        await tx.run(f"DELETE FROM {table} WHERE (person, id) = (?, ?)", [person, id])
        await tx.run("DELETE FROM amendments WHERE person = ? AND ? IN (about, other)", [person, id])
        await _drop(tx, person, table, [row[0] for row in merged])
