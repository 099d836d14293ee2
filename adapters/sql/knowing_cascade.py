"""What an edit or an erasure takes from summaries, insights and workflows."""

import json
from collections.abc import Sequence

from ...engine.model.insights import EVIDENCE_NEEDED
from ...engine.model.journal import ERASED, Span
from .database import IN_LIST, Queries, as_json
from .jobs import enqueue

_CITING = """SELECT id, start, stop FROM sources INDEXED BY sources_reversed
    WHERE (person, source_kind, source_id, kind) = (?, 'message', ?, ?)"""
_HOLDS = "person = ? AND instr(literal({}), ?)"
_WORDINGS = (("blocks", "prose"), ("insights", "text"), ("workflows", "name"), ("workflows", "wording"))
"""The columns with words that are not quotations."""


async def lose_words(tx: Queries, person: str, message: str, cuts: Sequence[Span] | None) -> None:
    """These stretches of a message are erased or, with None, the message is replaced."""
    await _from_blocks(tx, person, message)
    await _from_insights(tx, person, message, cuts)
    await _from_workflows(tx, person, message, cuts)


async def wordings_holding(queries: Queries, person: str, needle: str) -> list[str]:
    return [
        row[0]
        for table, column in _WORDINGS
        for row in await queries.all(
            f"SELECT {column} FROM {table} WHERE {_HOLDS.format(column)}", [person, needle]
        )
    ]


async def scrub_wordings(tx: Queries, person: str, needle: str) -> None:
    for table, column in _WORDINGS:
        await tx.run(f"UPDATE {table} SET {column} = '' WHERE {_HOLDS.format(column)}", [person, needle])
    await tx.run("DELETE FROM insights WHERE person = ? AND text = '' AND NOT dismissed", [person])


async def _from_blocks(tx: Queries, person: str, message: str) -> None:
    for id, _, _ in await tx.all(_CITING, [person, message, "block"]):
        lines = json.loads(
            await tx.value("SELECT lines FROM blocks WHERE (person, id) = (?, ?)", [person, id])
        )
        await tx.run(
            "UPDATE blocks SET stale = TRUE, prose = '', lines = ? WHERE (person, id) = (?, ?)",
            [as_json([line for line in lines if line[0] != message]), person, id],
        )


async def _from_insights(tx: Queries, person: str, message: str, cuts: Sequence[Span] | None) -> None:
    """A dismissed insight leaves its id behind, with no words, so that it stays dismissed."""
    await tx.run("DELETE FROM signs WHERE (person, message) = (?, ?)", [person, message])
    cited = "(person, kind, id) = (?, 'insight', ?)"
    for id, start, stop in await tx.all(_CITING, [person, message, "insight"]):
        key, this = [person, id], f"{cited} AND (source_id, start) = (?, ?)"
        if cuts is not None and not any(map(Span(message, start, stop).overlaps, cuts)):
            shift = sum(len(ERASED) - (cut.end - cut.start) for cut in cuts if cut.end <= start)
            sql = f"UPDATE sources SET start = start + ?, stop = stop + ? WHERE {this}"
            await tx.run(sql, [shift, shift, *key, message, start])
            continue
        await tx.run(f"DELETE FROM sources WHERE {this}", [*key, message, start])
        too_few = await tx.value(f"SELECT count(*) FROM sources WHERE {cited}", key) < EVIDENCE_NEEDED
        gone = "(person, id) = (?, ?) AND (? OR kind = 'model')"
        await tx.run(f"DELETE FROM insights WHERE {gone} AND NOT dismissed", [*key, too_few])
        await tx.run(f"UPDATE insights SET text = '', edited = FALSE WHERE {gone}", [*key, too_few])


async def _from_workflows(tx: Queries, person: str, message: str, cuts: Sequence[Span] | None) -> None:
    """Their parts are learnt again from what is left. A correction may repeat erased words, so it goes."""
    for cause, _, _ in await tx.all(_CITING, [person, message, "workflow"]):
        key = [person, cause]
        parts = await tx.all(
            """DELETE FROM workflow_parts WHERE (person, cause) = (?, ?)
            RETURNING workflow, message, start, stop""",
            key,
        )
        await tx.run("DELETE FROM sources WHERE (person, kind, id) = (?, 'workflow', ?)", key)
        cut = [id for id, *span in parts if any(map(Span(*span).overlaps, cuts or ()))]
        await tx.run(
            f"UPDATE workflows SET name = '', wording = '' WHERE person = ? AND id {IN_LIST}",
            [person, as_json(cut)],
        )
        if cause != message:
            await enqueue(tx, person, cause, ["learn"])
        await tx.run(
            f"""DELETE FROM workflows WHERE person = ? AND id {IN_LIST} AND NOT EXISTS
                (SELECT 1 FROM workflow_parts AS p
                WHERE (p.person, workflow) = (workflows.person, workflows.id))
            AND (? OR NOT (dismissed OR name != '' OR wording != ''))""",
            [person, as_json([part[0] for part in parts]), cuts is None and cause == message],
        )
