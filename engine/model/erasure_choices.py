"""The items of an erasure's preview, each of which the person can take or leave."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from .attachments import Unsent
from .erasure import Erasure, Redaction, redaction
from .journal import ERASED, Message, Span
from .trail import Trail, Why

Sort = Literal["words", "reply", "related", "echo", "part"]
"""The thing itself; a reply on its trail; a related message of the person's; a sentence of a reply off the
trail that has some of the same words; a longer word that holds it."""


@dataclass(frozen=True)
class Choice:
    sort: Sort
    redaction: Redaction
    why: Why | None = None
    showing: Sequence[Span] = ()
    """The sentences for which it is on the trail."""
    replies: Sequence[Redaction] = ()
    """Those that go with it."""

    @property
    def key(self) -> str:
        """Says nothing of the words."""
        return hashlib.blake2b(f"{self.sort} {self.redaction.message.id}".encode(), digest_size=8).hexdigest()

    @property
    def by_default(self) -> bool:
        return self.sort in ("words", "reply")


@dataclass(frozen=True)
class Preview:
    found: Erasure
    """What was asked for, before the trail and the person's choices."""
    choices: Sequence[Choice] = ()
    uploads: Sequence[Unsent] = ()
    skimmed: int = 0

    def __bool__(self) -> bool:
        return bool(self.found or self.choices or self.uploads)

    def of(self, sort: Sort) -> list[Choice]:
        return [choice for choice in self.choices if choice.sort == sort]

    @property
    def beyond(self) -> list[Choice]:
        """The replies of which the trail takes more than was asked for."""
        replies = ((each, each.redaction.message) for each in self.of("reply"))
        return [
            each
            for each, reply in replies
            if has_words(replace(reply, text=Redaction(reply, self.found.cuts_in(reply.id)).text))
        ]

    @property
    def with_echoes(self) -> dict[str, bool]:
        """The ticks that take all that was found, and the trail besides."""
        return {choice.key: True for choice in self.of("echo")}

    def split(self, ticks: Mapping[str, bool]) -> tuple[list[Choice], list[Choice]]:
        """Those taken and those left. One that `ticks` does not name has its default."""
        taken = [choice for choice in self.choices if ticks.get(choice.key, choice.by_default)]
        keys = {choice.key for choice in taken}
        return taken, [choice for choice in self.choices if choice.key not in keys]


def whole(message: Message) -> Redaction:
    return Redaction(message, [Span(message.id, 0, len(message.text))])


def has_words(message: Message) -> bool:
    return bool(message.text.replace(ERASED, "").strip())


def choices_for(found: Erasure, trail: Trail, parts: Sequence[Redaction]) -> list[Choice]:
    """A reply on the trail goes whole. Of the person's own message, only the sentences in question go."""
    replies = {each.message.id: each for each in trail.replies if has_words(each.message)}
    choices = [
        Choice(_sort(each, found), each) for each in found.redactions if each.message.id not in replies
    ]
    choices += [Choice("reply", whole(each.message), each.why, each.spans) for each in replies.values()]
    for each in trail.related:
        answers = [whole(m) for m in trail.answers[each.message.id] if has_words(m) and m.id not in replies]
        choices.append(Choice("related", redaction(each.message, each.spans), each.why, each.spans, answers))
    choices += [Choice("part", each) for each in parts if each.message.id not in replies]
    return sorted(choices, key=lambda each: each.redaction.message.order)


def _sort(cut: Redaction, found: Erasure) -> Sort:
    """Echoes are found by a word or two, which is enough to withhold a sentence but not to erase it."""
    message = cut.message
    quotes = message.role == "user" or message.recall_mode or message.unprompted
    return "words" if quotes or found.holds(message.text) else "echo"


def joined(redactions: Sequence[Redaction]) -> list[Redaction]:
    """One for each message, oldest first."""
    merged: dict[str, Redaction] = {}
    for each in redactions:
        earlier = merged[each.message.id].cuts if each.message.id in merged else ()
        merged[each.message.id] = redaction(each.message, [*earlier, *each.cuts])
    return sorted(merged.values(), key=lambda each: each.message.said_at)
