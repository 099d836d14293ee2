"""Reading shares, and finding where other people's replies have repeated one."""

from collections import defaultdict
from collections.abc import Sequence

from ...engine.model.erasure import Erasure, Redaction, redaction
from ...engine.model.memory import Memory
from ...engine.model.shares import Share, author_name, repetitions
from .database import IN_LIST, Parameters, Queries, as_json
from .memory_rows import select_memories
from .message_rows import select_messages
from .sources import resting_on


async def select_shares(queries: Queries, where: str, parameters: Parameters) -> list[Share]:
    """Subqueries, because PostgreSQL may begin a join from everyone's memories while there are few shares."""
    rows = await queries.all(
        f"""SELECT s.id, s.text, (SELECT name FROM people WHERE id = s.person),
            (SELECT username FROM accounts WHERE person = s.person), s.person, s.memory,
            (SELECT key FROM memories WHERE (person, id) = (s.person, s.memory)) AS key, EXISTS (
                SELECT 1 FROM memories AS m CROSS JOIN json_each(m.revised_by) AS link
                CROSS JOIN memories AS later
                WHERE (m.person, m.id, later.person, later.id) = (s.person, s.memory, s.person, link.value)
                AND later.said_at > s.shared_at
            ) AS revised
        FROM shares AS s WHERE {where}""",
        parameters,
    )
    if not rows:
        return []
    found = await select_memories(queries, f"key {IN_LIST}", [as_json([row["key"] for row in rows])])
    memories = {(memory.person, memory.id): memory for memory in found}
    return [
        Share(id, text, author_name(name, username), memory, await _keeper(queries, memory), bool(revised))
        for id, text, name, username, person, memory_id, _, revised in rows
        if (memory := memories.get((person, memory_id)))
    ]


async def _keeper(queries: Queries, memory: Memory) -> Memory:
    if memory.state != "merged":
        return memory
    found = await select_memories(queries, "person = ? AND id = ?", [memory.person, memory.successor])
    return await _keeper(queries, found[0]) if found else memory


def share_scope(id: str) -> str:
    """Held to end a share, and to record that someone was told it."""
    return f"share {id}"


async def share_scopes(tx: Queries, person: str, memories: Sequence[str]) -> set[str]:
    """Those of the shares of these memories, and of everyone who was told one."""
    scopes: set[str] = set()
    shares = f"SELECT id FROM shares WHERE person = ? AND memory {IN_LIST}"
    told = "SELECT DISTINCT person FROM sources WHERE source_kind = 'share' AND source_id = ?"
    for [id] in await tx.all(shares, [person, as_json(memories)]):
        scopes |= {share_scope(id), *(listener for [listener] in await tx.all(told, [id]))}
    return scopes


async def repeated(tx: Queries, share: Share) -> dict[str, Erasure]:
    """For each person who was told a share, what must go from the entity's replies to them."""
    told: defaultdict[str, list[str]] = defaultdict(list)
    sql = "SELECT person, id FROM sources WHERE source_kind = 'share' AND source_id = ?"
    for person, reply in await tx.all(sql, [share.id]):
        told[person].append(reply)
    return {
        person: Erasure(await _retold(tx, person, replies, share), []) for person, replies in told.items()
    }


async def _retold(tx: Queries, person: str, replies: list[str], share: Share) -> list[Redaction]:
    """A reply that repeats it can be quoted to a later one, which may repeat it in turn."""
    redactions: list[Redaction] = []
    seen: set[str] = set()
    while replies := [id for id in replies if id not in seen]:
        seen.update(replies)
        found: list[Redaction] = []
        for reply in await select_messages(tx, f"m.person = ? AND id {IN_LIST}", [person, as_json(replies)]):
            sql = "SELECT text FROM messages WHERE person = ? AND id = ?"
            cuts = repetitions(reply, await tx.value(sql, [person, reply.reply_to]) or "", share)
            if cuts or reply.status == "writing":
                found.append(redaction(reply, cuts))
        redactions += found
        replies = await resting_on(tx, person, "receipt", [each.message.id for each in found])
    return redactions
