"""Writing an export's records, inside one transaction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ...engine.model.amendments import Amendment
from ...engine.model.export import LocalOnlyMark, MemoryChange, Record, ReplyReceipt, TaughtWorkflow, Unlearnt
from ...engine.model.insights import Insight
from ...engine.model.journal import Message, Span, Totals
from ...engine.model.memory import Echo, Memory
from ...engine.model.plans import Plan, PlanChange
from ...engine.model.profile import ProfileEntry
from ...engine.model.receipt import Receipt
from ...engine.model.subjects import Relation, Subject
from ...engine.model.topics import Filing, Topic
from .cascade import cite, take_back
from .database import Queries, as_json, to_micros
from .jobs import AT_ONCE, enqueue
from .journal import insert_message
from .memory_changes import insert_memory
from .memory_rows import stored_values
from .message_rows import history_tokens, select_messages
from .people import advance
from .plan_rows import write_plan
from .plans import log_plan_change
from .receipts import insert_receipt
from .subjects import insert_relation
from .topics import file_under_topics


@dataclass
class Loading:
    tx: Queries
    person: str
    whole: bool
    base: Totals
    """The history as it was. Sittings, places and offsets are counted on from it."""
    added: int = 0
    furthest: int = 0
    """The highest sitting or place so far, which no later revision may reuse."""

    @classmethod
    async def begin(cls, tx: Queries, person: str, *, whole: bool) -> "Loading":
        base = await advance(tx, person)
        if whole:  # The few that were here are compared with the many that are coming.
            await tx.run("UPDATE memories SET settled = FALSE WHERE person = ? AND kind != 'facet'", [person])
        return cls(tx, person, whole, base if base.messages else replace(base, revision=0))

    async def add(self, records: Sequence[Record]) -> None:
        for record in records:
            if isinstance(record, Message):
                await (self._message(record) if self.whole else self._message_if_new(record))
            elif isinstance(record, LocalOnlyMark) and (self.whole or self.added):
                await self._mark(record)
            elif self.whole:
                await self._learnt(record)
                await self._mapped(record)

    async def finish(self) -> int:
        sql = "UPDATE people SET revision = max(revision, ?) WHERE id = ?"
        await self.tx.run(sql, [self.furthest, self.person])
        return self.added

    async def _message(self, message: Message) -> None:
        tx, shift, current = self.tx, self.base.revision, not message.replaced_by
        totals = await advance(
            tx, self.person, messages=int(current), tokens=current * history_tokens(message)
        )
        sitting, place, offset = (
            message.sitting + shift,
            message.place + shift,
            message.offset + self.base.tokens,
        )
        await insert_message(
            tx, replace(message, sitting=sitting, place=place, offset=offset, revision=totals.revision)
        )
        if message.recallable or (current and message.status == "writing"):
            await enqueue(tx, self.person, message.id, ["adopt" if message.recallable else "reply"])
        self.added += 1
        self.furthest = max(self.furthest, sitting, place)

    async def _message_if_new(self, message: Message) -> None:
        """A reply made of quotations could not be erased from without its receipt, so it stays out."""
        tx, key = self.tx, [self.person, message.id]
        here = next(iter(await select_messages(tx, "m.person = ? AND id = ?", key)), None)
        if here is None and not (message.replaced_by or message.recall_mode):
            await self._message(message)
            await self._learnt(Unlearnt(message.id))
        elif here and message.replaced_by and not here.replaced_by:
            totals = await advance(tx, self.person, messages=-1, tokens=-history_tokens(here))
            sql = "UPDATE messages SET replaced_by = ?, revision = ? WHERE person = ? AND id = ?"
            await tx.run(sql, [message.replaced_by, totals.revision, *key])
            await take_back(tx, *key)

    async def _learnt(self, record: Record) -> None:
        tx, person = self.tx, self.person
        match record:
            case Unlearnt():
                await self._insert("jobs", kind="learn", message=record.message, not_before=AT_ONCE, bulk=1)
            case Memory():
                await insert_memory(tx, record)
            case MemoryChange():
                await self._insert(
                    "changes",
                    **_fields(record, "memory", "action", "reason", "source", "undone"),
                    at=to_micros(record.at),
                    author=record.by,
                    before=as_json(stored_values(record.before)),
                )
            case Echo(memory, span):
                cited = {"source_kind": "memory", "source_id": memory, "start": span.start, "stop": span.end}
                await self._insert("sources", kind="echo", id=span.message, **cited)
            case Plan():
                await write_plan(tx, record)
                await cite(
                    tx, person, "plan", record.id, "message", [record.source.message] if record.source else []
                )
            case PlanChange():
                await log_plan_change(tx, record)
            case ReplyReceipt(reply, tokens, history, budget, used, unused, notices):
                await insert_receipt(
                    tx, person, reply, Receipt((), tokens, history, budget, used, unused, notices)
                )
            case ProfileEntry():
                await self._insert("profile_entries", **_fields(record, "memory", "aspect", "left_out"))
            case Insight():
                fields = _fields(record, "id", "kind", "text", "edited", "dismissed")
                await self._insert("insights", **fields, last_seen=to_micros(record.last_seen))
                await self._cite_spans("insight", record.id, record.evidence)
            case TaughtWorkflow():
                await self._workflow(record)
            case _:
                pass

    async def _mapped(self, record: Record) -> None:
        tx, person = self.tx, self.person
        match record:
            case Topic():
                fields = _fields(record, "id", "title", "description", "merged_into")
                await self._insert("topics", **fields, active_at=to_micros(record.active_at))
            case Filing():
                sitting = None if record.sitting is None else record.sitting + self.base.revision
                await file_under_topics(tx, person, [replace(record, sitting=sitting)])
            case Subject():
                await self._insert(
                    "subjects", **_fields(record, "id", "kind", "title", "merged_into"), seen_at=0
                )
            case Relation():
                await insert_relation(tx, person, record)
                await tx.run(
                    "UPDATE subjects SET seen_at = ?1 WHERE person = ?2 AND id IN (?3, ?4) AND seen_at < ?1",
                    [to_micros(record.said_at), person, record.subject, record.other],
                )
            case Amendment():
                fields = _fields(record, "reason", "about", "other", "undone")
                at, edits = to_micros(record.at), as_json(record.edits)
                await self._insert("amendments", **fields, at=at, author=record.by, edits=edits)
            case _:
                pass

    async def _workflow(self, workflow: TaughtWorkflow) -> None:
        await self._insert(
            "workflows",
            **_fields(workflow, "id", "name", "wording", "dismissed"),
            taught_at=to_micros(workflow.taught_at),
            corrected_at=workflow.corrected_at and to_micros(workflow.corrected_at),
        )
        for part in workflow.parts:
            span = {"message": part.span.message, "start": part.span.start, "stop": part.span.end}
            await self._insert(
                "workflow_parts", workflow=workflow.id, cause=part.cause, role=part.role, **span
            )
            await cite(
                self.tx, self.person, "workflow", part.cause, "message", {part.cause, part.span.message}
            )

    async def _mark(self, mark: LocalOnlyMark) -> None:
        """Where its topic of the map stayed out, it becomes a topic in words, and so goes on holding."""
        sql = "SELECT id FROM topics WHERE person = ? AND id = ?"
        topic = mark.filed_under if self.whole else await self.tx.value(sql, [self.person, mark.filed_under])
        await self._insert("marks", **_fields(mark, "id", "memory", "topic"), swept=0, filed_under=topic)
        for message in mark.messages:
            await cite(self.tx, self.person, "held", message, "mark", [mark.id])

    async def _cite_spans(self, kind: str, id: str, spans: Iterable[Span]) -> None:
        for span in spans:
            cited = {"source_id": span.message, "start": span.start, "stop": span.end}
            await self._insert("sources", kind=kind, id=id, source_kind="message", **cited)

    async def _insert(self, table: str, **row: object) -> None:
        """A row that is here already stays as it is."""
        places = ", ".join("?" * len(row))
        sql = f"INSERT INTO {table} (person, {', '.join(row)}) VALUES (?, {places}) ON CONFLICT DO NOTHING"
        await self.tx.run(sql, [self.person, *row.values()])


def _fields(record: object, *names: str) -> dict[str, object]:
    return {name: getattr(record, name) for name in names}
