"""Fetching the documents that bear on a message."""

import asyncio
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...context.offers import ContextRequest, DocumentText, Offer, Pick
from ...language import document_talk as talk
from ...language.caches import cached
from ...language.words import terms
from ...model.documents import Document
from ...model.journal import Message, Span
from ...model.receipt import Item
from ...ports.documents import DocumentStore
from ...ports.store import Journal
from . import wording
from .choosing import Choice, choose, is_absorbed, is_loose
from .filing import NAMES_READ
from .shelf import Opened, open_with, read_all

_LATEST, _NAMED, _NAMING_CHARS = 12, 3, 1_000
_CHARS_A_TOKEN, _LEAST_CHARS = 4, 20_000
_OPENS, _CLOSES = re.compile(r"(?:```|~~~)[^\n]{0,80}+\n\Z"), re.compile(r"\s*(?:`{3,}|~{3,})")
_FENCE_LINE = 80
_BARE_QUESTION, _TELLING = 3, 1.5


@dataclass(frozen=True)
class DocumentOffer(Offer):
    choices: Sequence[Choice] = ()


@dataclass(frozen=True)
class DocumentOffers:
    store: DocumentStore
    journal: Journal

    async def offer(self, request: ContextRequest) -> Offer:
        person, text = request.person.id, request.text[:_NAMING_CHARS]
        if not (latest := await self.store.latest(person, _LATEST, request.said_at)):
            return Offer()
        named = await asyncio.to_thread(_named, text, await self.store.names(person, NAMES_READ))
        in_view = await self.store.in_messages(person, [*(m.id for m in request.recent), *request.found])
        wanted = [
            *named,
            *in_view,
            *(latest if request.recent or talk.CHANGES.search(text) else latest[:_NAMED]),
        ]
        documents = [d for each in await self.store.get(person, wanted) if (d := _as_it_stood(each, request))]
        looks_back = any(each.search(text) for each in (talk.A_VERSION, talk.CHANGES, talk.ORIGINAL))
        fully = [*named, *latest] if looks_back or talk.version_numbers(text) else []
        chars = max(_LEAST_CHARS, request.budget * _CHARS_A_TOKEN)
        if not (messages := await read_all(self.journal, person, documents, chars, fully)):
            return Offer()
        return await asyncio.to_thread(lambda: _offer(request, open_with(documents, messages), named))


def _named(text: str, names: Sequence[tuple[str, str]]) -> dict[str, float]:
    """Where one is named outright, those that only share a word with it are not meant."""
    scored = sorted(((talk.naming(text, name), id) for id, name in names), key=lambda pair: -pair[0])
    best = [(score, id) for score, id in scored if score and score >= 0.75 * scored[0][0]]
    return {id: score for score, id in reversed(best[:_NAMED])}


def _as_it_stood(document: Document, request: ContextRequest) -> Document | None:
    stored = request.stored
    versions = [
        v for v in document.versions if v.said_at <= request.said_at or not stored or v.place <= stored.place
    ]
    if len(versions) == len(document.versions):
        return document
    return Document(document.id, tuple(versions)) if versions else None


def _offer(request: ContextRequest, opened: Sequence[Opened], named: Mapping[str, float]) -> Offer:
    standing = [each for each in opened if not is_absorbed(each, opened)]
    choices = choose(request, standing, named)
    cited = {part.span.message for c in choices for e in (c.edition, c.since) if e for part in e.parts}
    cited |= {each.document.named_by.named_in for each in opened} - {""}
    answering = [choice for choice in choices[:1] if _answers(request.text, choice, named)]
    clues = [c for best in choices[:1] if not answering and (c := _clue(request, best))]
    return DocumentOffer(
        picks=[Pick("document", "", spans=(Span(id, 0, 0),)) for id in sorted(cited)],
        read=[message for each in opened for id, message in each.messages.items() if id in cited],
        documents=[text for each in opened for text in _texts(each, absorbed=each not in standing)],
        answer="".join(map(wording.shown, answering)),
        clue="".join(map(wording.shown, clues)),
        passed_over=[item for choice in (*answering, *clues) for item in _cited(choice)],
        choices=choices,
    )


def _answers(text: str, choice: Choice, named: Mapping[str, float]) -> bool:
    """Whether the message asks only to see it."""
    bare = len(terms(text)) <= _BARE_QUESTION
    if choice.since:
        return bare or choice.opened.document.id in named
    meant = choice.opened.document.id in named or (bare and talk.A_VERSION.search(text))
    extra = set(terms(talk.SHOW.sub("", text))).difference(terms(choice.opened.document.name))
    return bool(meant and talk.SHOW.search(text)) and len(extra) <= _BARE_QUESTION


def _clue(request: ContextRequest, choice: Choice) -> Choice | None:
    """The section that may answer a question, where no recalled message can quote it."""
    if not (request.query.asks and choice.scores and max(choice.scores) >= _TELLING) or is_loose(
        choice.opened
    ):
        return None
    part = choice.edition.parts[choice.scores.index(max(choice.scores))]
    shared = part.terms.intersection(request.query.terms)
    telling = len(shared) > 1 or (choice.asked_for and shared)
    return replace(choice, edition=replace(choice.edition, parts=(part,))) if telling else None


def _cited(choice: Choice) -> list[Item]:
    """An answer can be longer than the budget, and its receipt must still name all that it quotes."""
    spans = {p.span.message: p.span for e in (choice.since, choice.edition) if e for p in e.parts}
    return [
        Item(
            "document", choice.opened.messages[id].text[s.start : s.end], "No room in the budget", (s,), (id,)
        )
        for id, s in spans.items()
    ]


@cached(256)
def _texts(opened: Opened, *, absorbed: bool) -> tuple[DocumentText, ...]:
    return tuple(_stretches(opened, absorbed))


def _stretches(opened: Opened, absorbed: bool) -> Iterator[DocumentText]:
    document = opened.document
    live = {part.span for part in opened.current.parts} if document.number > 1 else set[Span]()
    for edition in opened.editions:
        version = edition.version
        latest = edition is opened.current
        stands = latest or bool(edition.own and all(p.span in live for p in edition.own))
        label = wording.version_label(document, edition.number)
        if absorbed:
            label = f"{document.name} (outdated: now part of a larger document)"
        elif stands and not latest:
            label = f"part of {wording.version_label(document, document.number)}"
        current = stands and not absorbed
        loose = current and (version.attached or is_loose(opened))
        for span in version.spans:
            fenced = _with_fences(span, opened.messages.get(span.message))
            yield DocumentText(fenced, label, document.named_by.named_in, current, loose)


def _with_fences(span: Span, message: Message | None) -> Span:
    opens = message and _OPENS.search(message.text, max(0, span.start - _FENCE_LINE), span.start)
    closes = message and opens and _CLOSES.match(message.text, span.end)
    return Span(span.message, opens.start() if opens else span.start, closes.end() if closes else span.end)
