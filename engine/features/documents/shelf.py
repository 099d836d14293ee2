"""Documents with their text in hand."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ...language import document_talk as talk
from ...language.caches import cached
from ...model.documents import Document, Edition, Version, editions
from ...model.journal import Message
from ...ports.store import Journal

_RECENT_VERSIONS = 8


@dataclass(frozen=True, eq=False)
class Opened:
    document: Document
    editions: Sequence[Edition]
    """Those that were not read have no parts."""
    messages: Mapping[str, Message]

    @property
    def current(self) -> Edition:
        return self.editions[-1]

    def counted(self, text: str) -> list[Edition]:
        """The versions that a message points to by number or order, the likeliest first.

        "The second version" may or may not count what the person began with, or small revisions.
        """
        every = list(self.editions)
        whole = [each for each in every if not each.version.partial]
        replies = [each for each in whole if each.version.role == "assistant"]
        numbers = [*talk.version_numbers(text), *[1] * bool(talk.ORIGINAL.search(text))]
        found = [every[n - 1] for n in numbers if 0 < n <= len(every)]
        for n in talk.ordinals(text):
            readings = {run[n - 1].number: run[n - 1] for run in (replies, whole, every) if 0 < n <= len(run)}
            found += list(readings.values())[:2]
        if talk.PREVIOUS.search(text):
            found += every[-2:-1]
        return list({each.number: each for each in found if each.parts}.values())


async def read_all(
    journal: Journal, person: str, documents: Sequence[Document], chars: int, fully: Collection[str] = ()
) -> dict[str, Message]:
    """Their latest versions, or all of those to be read `fully`. Of a file, about the first `chars`."""
    ids = [
        span.message
        for document in documents
        for version in (document.versions if document.id in fully else _latest(document.versions))
        for spans in [version.in_order]
        for span, before in zip(spans, accumulate((s.end - s.start for s in spans), initial=0), strict=False)
        if before < chars
    ]
    return await journal.get(person, list(dict.fromkeys(ids)))


def open_with(documents: Sequence[Document], messages: Mapping[str, Message]) -> list[Opened]:
    """It can take long, so call it in a thread."""

    def held(document: Document) -> tuple[Message, ...]:
        return tuple(messages[s.message] for v in document.versions for s in v.spans if s.message in messages)

    return [_opened(each, held(each)) for each in documents]


async def open_all(
    journal: Journal, person: str, documents: Sequence[Document], chars: int, fully: Collection[str] = ()
) -> list[Opened]:
    messages = await read_all(journal, person, documents, chars, fully)
    return await asyncio.to_thread(open_with, documents, messages) if messages else []


@cached(256)
def _opened(document: Document, held: tuple[Message, ...]) -> Opened:
    messages = {message.id: message for message in held}
    return Opened(document, editions(document, messages), messages)


def _latest(versions: Sequence[Version]) -> Sequence[Version]:
    """The last few, with all that they build on."""
    needed = {version.id for version in versions[-_RECENT_VERSIONS:]}
    for index in reversed(range(len(versions))):
        version = versions[index]
        needed = (needed - {version.id}) | ({version.base} if version.base else set[str]())
        if not (needed or version.partial):
            return versions[index:]
    return versions
