"""Filing each block of a message as a new document, or as a version of one."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import groupby

from ...language import document_talk as talk
from ...language.blocks import Block, blocks
from ...language.sections import title
from ...model.attachments import PICTURE
from ...model.documents import GIVEN, GUESSED, Document, Part, Version, parts_of
from ...model.journal import ERASED, MAX_NAME_CHARS, SITTING_GAP, Message, Span
from ...ports.documents import DocumentStore
from ...ports.store import Journal
from ...runtime.masking import masked
from ...runtime.worker import JobHandler
from ...tick.step import Event
from .matching import Arrival, match
from .shelf import Opened, open_all

NAMES_READ = 1_000
_COMPARED, _CHARS_COMPARED = 12, 60_000
_MOST_BLOCKS, _TALK, _SHORTEST = 20, 600, 12
_PROSE_FILES = ("", "md", "markdown", "rst", "txt", "csv", "tsv", "pdf", "docx")


@dataclass(frozen=True)
class DocumentFiler:
    store: DocumentStore
    journal: Journal

    def handler(self) -> JobHandler:
        """For messages that were stored before documents were."""
        return JobHandler("documents", self.file)

    async def learn(self, event: Event) -> None:
        await self.file(event.person, event.messages)

    async def file(self, person: str, messages: Sequence[Message]) -> None:
        """What is filed already stays where it is."""
        kept = sorted(
            (
                each
                for each in messages
                if each.recallable and not (each.file and each.text in (PICTURE, ERASED))
            ),
            key=lambda each: each.order,
        )
        for attachment, run in groupby(kept, key=lambda each: each.attachment):
            if attachment:
                await self._attachment(person, list(run))
            else:
                for message in (each for each in run if len(each.text) >= _SHORTEST):
                    await self._message(message)

    async def _attachment(self, person: str, pages: Sequence[Message]) -> None:
        """Its parts make one version, even if they come in several batches."""
        first, id = pages[0], _id(pages[0].attachment)
        spans = tuple(Span(page.id, 0, len(page.text)) for page in pages)
        name = _fitted(first.file)
        if old := await self.store.version(person, id):
            others = (span for span in old.spans if span.message not in {page.id for page in pages})
            version = replace(old, spans=(*others, *spans))
            if not old.name and old.document == id:
                version = replace(version, name=name, naming=GIVEN, named_in=first.id)
        else:
            ending = first.file.rpartition(".")[2].lower() if "." in first.file else ""
            code = ending not in _PROSE_FILES
            parts = await asyncio.to_thread(_opening, pages, code=code)
            candidates = await self._candidates(first, name)
            found = await asyncio.to_thread(match, Arrival(first, parts, code, name=name), candidates)
            document = found.opened.document.id if found and not found.partial else id
            version = Version(
                id, document, spans, first.said_at, first.place, first.role, code, attached=True
            )
            version = replace(version, name=name, naming=GIVEN, named_in=first.id)
        await self.store.save(person, [version], pages)

    async def _message(self, message: Message) -> None:
        pasted = message.role == "user"
        earlier = [] if pasted else await self.journal.before(message.person, message, 1)
        asked = next((m for m in earlier if m.role == "user" and not m.file), None)
        request = asked.text[:_TALK] if asked else ""
        found = await asyncio.to_thread(
            blocks,
            message.text,
            pasted=pasted,
            commissioned=talk.commissions(request),
            revised=talk.revises(request),
        )
        if not found:
            return await self._name_the_last(message)
        here = await self.store.get(
            message.person, await self.store.in_messages(message.person, [message.id])
        )
        for block in found[:_MOST_BLOCKS]:
            span = Span(message.id, block.start, block.end)
            old = next((v for d in here for v in d.versions if any(map(span.overlaps, v.spans))), None)
            if old is None:
                await self._block(message, block, asked, only=len(found) == 1)
            elif any(old in document.versions and not document.named_by.name for document in here):
                label = _label(message, block)
                parts = parts_of(message.text, span, 0, code=old.code)
                name = label or await asyncio.to_thread(_guess, parts, block)
                named = replace(old, name=name, naming=GIVEN if label else GUESSED)
                await self.store.save(message.person, [replace(named, named_in=message.id)], [message])
        return None

    async def _block(self, message: Message, block: Block, asked: Message | None, *, only: bool) -> None:
        span, code = Span(message.id, block.start, block.end), block.form == "code"
        parts, label = parts_of(message.text, span, 0, code=code), _label(message, block)
        request = asked.text[:_TALK] if asked else ""
        candidates = await self._candidates(message, label)
        arrival = Arrival(message, parts, code, block.language, label, request)
        found = await asyncio.to_thread(match, arrival, candidates)
        if not (found or block.alone):
            return
        name, naming, source = label, GIVEN, message
        if not label and only and not (found and found.opened.document.named_by.naming):
            # The talk before it may say what it is, unless another document has that name.
            source = asked or message
            before = request or message.text[max(0, block.start - _TALK) : block.start]
            if not code:
                name = _fitted(talk.kind_named(before))
            elif block.language or any(part.key for part in parts):
                name = _fitted(talk.file_meant(before))
                name *= not any(talk.same_name(name, each.document.name) for each in candidates)
        if not name:
            name = "" if found else await asyncio.to_thread(_guess, parts, block)
            naming, source = GUESSED, message
        id = _id(f"{message.id} {block.start}")
        version = Version(
            id,
            found.opened.document.id if found else id,
            (span,),
            message.said_at,
            message.place,
            message.role,
            code,
            block.language,
            partial=bool(found and found.partial),
            base=found.base if found else "",
            name=name,
            naming=naming,
            named_in=source.id if name else "",
        )
        await self.store.save(message.person, [version], [message, source])

    async def _candidates(self, message: Message, name: str) -> list[Opened]:
        """The latest documents and any of this name, as they stood. Blocks of one message are apart."""
        person = message.person
        names = await self.store.names(person, NAMES_READ) if name else []
        ids = [id for id, each in names if talk.same_name(name, each)][:_COMPARED]
        ids += await self.store.latest(person, _COMPARED, message.said_at)
        documents = [
            Document(document.id, earlier)
            for document in await self.store.get(person, ids)
            if (
                earlier := tuple(
                    v for v in document.versions if v.order[:2] <= (message.said_at, message.place)
                )
            )
            if earlier[-1].spans[0].message != message.id or earlier[-1].partial
        ]
        return await open_all(self.journal, person, documents, _CHARS_COMPARED)

    async def _name_the_last(self, message: Message) -> None:
        if message.role != "user" or not (name := talk.file_called(message.text[:_TALK])):
            return
        person = message.person
        for document in await self.store.get(person, await self.store.latest(person, 1, message.said_at)):
            if not document.named_by.naming and message.said_at - document.latest.said_at <= SITTING_GAP:
                named = replace(document.latest, name=_fitted(name), naming=GIVEN, named_in=message.id)
                await self.store.save(person, [named], [message])


def _opening(pages: Sequence[Message], *, code: bool) -> list[Part]:
    """As much of a file as is compared with other documents."""
    parts: list[Part] = []
    room = _CHARS_COMPARED
    for page in pages:
        if room > 0:
            parts += parts_of(page.text, Span(page.id, 0, len(page.text)), 0, code=code)
            room -= len(page.text)
    return parts


def _label(message: Message, block: Block) -> str:
    text = message.text[block.start : block.start + _TALK]
    return _fitted(talk.file_label(block.lead, text) or (title(text) if block.form == "prose" else ""))


def _guess(parts: Sequence[Part], block: Block) -> str:
    """Its first definition, or else its first line."""
    key = next((part.key for part in parts if part.key), "") if block.form == "code" else ""
    return _fitted(
        key or "".join(masked(p.text).strip().partition("\n")[0].strip("#*+| ") for p in parts[:1])
    )


def _fitted(name: str) -> str:
    name = " ".join(masked(name).split())
    return name if len(name) <= MAX_NAME_CHARS else name[: MAX_NAME_CHARS - 1] + "…"


def _id(origin: str) -> str:
    return sha256(origin.encode()).hexdigest()[:16]
