"""Recording what derived things rest on, and taking them back when that goes."""

from collections.abc import Iterable, Sequence

from .database import IN_LIST, Queries, as_json
from .jobs import enqueue
from .knowing_cascade import lose_words
from .map_cascade import take_off_the_map
from .memory_changes import refresh_lookups
from .plan_rows import from_json, write_plan


async def cite(
    tx: Queries, person: str, kind: str, id: str, source_kind: str, sources: Iterable[str]
) -> None:
    await tx.run_many(
        "INSERT OR IGNORE INTO sources (person, kind, id, source_kind, source_id) VALUES (?, ?, ?, ?, ?)",
        [(person, kind, id, source_kind, source) for source in sources],
    )


async def resting_on(queries: Queries, person: str, kind: str, messages: Sequence[str]) -> list[str]:
    """The ids of the things of one kind that cite any of these messages."""
    rows = await queries.all(
        f"""SELECT DISTINCT id FROM sources INDEXED BY sources_reversed
        WHERE (person, source_kind, kind) = (?, 'message', ?) AND source_id {IN_LIST}""",
        [person, kind, as_json(list(messages))],
    )
    return [row["id"] for row in rows]


async def unindex(tx: Queries, person: str, message: str) -> None:
    await tx.run("DELETE FROM jobs WHERE person = ? AND message = ?", [person, message])
    await tx.run(
        "DELETE FROM passages WHERE message = (SELECT key FROM messages WHERE person = ? AND id = ?)",
        [person, message],
    )


async def take_back(tx: Queries, person: str, message: str) -> None:
    """Undo what followed from a message. Receipts stay, since they record what did happen."""
    await unindex(tx, person, message)
    await tx.run("DELETE FROM sources WHERE (person, kind, id) = (?, 'echo', ?)", [person, message])
    await _take_back_plans(tx, person, message)
    await take_off_the_map(tx, person, message)
    await lose_words(tx, person, message, None)
    gone = as_json(await resting_on(tx, person, "memory", [message]))
    await tx.run(
        f"DELETE FROM memories WHERE person = ? AND id {IN_LIST} AND +kind = 'facet'", [person, gone]
    )
    await tx.run(
        f"""UPDATE memories SET state = 'withdrawn', standing = FALSE, review_at = NULL,
            successor = NULL, settled = TRUE
        WHERE person = ? AND id {IN_LIST}""",
        [person, gone],
    )
    # What those memories had retired or absorbed stands again, until the tick finds it another successor.
    freed = await tx.all(
        f"""UPDATE memories SET state = 'live', successor = NULL, ended_at = NULL, settled = FALSE
        WHERE person = ? AND successor {IN_LIST} RETURNING id""",
        [person, gone],
    )
    await tx.run("DELETE FROM changes WHERE person = ? AND source = ?", [person, message])
    await tx.run(f"DELETE FROM changes WHERE person = ? AND memory {IN_LIST}", [person, gone])
    if freed:
        await refresh_lookups(tx, person, [row["id"] for row in freed])
        await enqueue(tx, person, message, ["learn"])


async def _take_back_plans(tx: Queries, person: str, message: str) -> None:
    """Plans that it made go. One that it changed goes back, unless it has changed again since."""
    made = as_json(await resting_on(tx, person, "plan", [message]))
    await tx.run(f"DELETE FROM plans WHERE person = ? AND id {IN_LIST}", [person, made])
    changed = await tx.all(
        """SELECT before FROM plan_changes AS c JOIN plans AS p ON (p.person, p.id) = (c.person, c.plan)
        WHERE (c.person, source) = (?, ?) AND after = p.plan""",
        [person, message],
    )
    for row in changed:
        await write_plan(tx, from_json(row["before"]))
    await tx.run("DELETE FROM plan_changes WHERE person = ? AND source = ?", [person, message])
