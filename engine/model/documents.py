"""Documents: stretches of the journal that are versions of one piece of work."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import pairwise

from ..language.caches import cached
from ..language.sections import sections
from ..language.words import terms
from .journal import ERASED, Message, Role, Span
from .losses import Loss

GUESSED, GIVEN, CHOSEN = 0, 1, 2
"""A name is taken from the text, given in the talk, or chosen on the page. The highest counts."""
UNTITLED = "Untitled"
_SAME_PARAGRAPH = 0.5
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True)
class Version:
    id: str
    document: str
    spans: tuple[Span, ...]
    """One, or one for each part of an attached file."""
    said_at: datetime
    place: int
    role: Role
    code: bool
    language: str = ""
    attached: bool = False
    partial: bool = False
    """Whether it has only the sections that changed."""
    base: str = ""
    """The version that it revises, if that is not the one before it."""
    name: str = ""
    naming: int = GUESSED
    named_in: str = ""
    """The message that the name came from."""

    @cached_property
    def order(self) -> tuple[datetime, int, int]:
        return self.said_at, self.place, self.spans[0].start

    @cached_property
    def in_order(self) -> Sequence[Span]:
        """The ids of a file's parts end in their numbers."""
        return sorted(self.spans, key=lambda span: (len(span.message), span))


@dataclass(frozen=True)
class Document:
    id: str
    versions: tuple[Version, ...]
    """Oldest first. They are numbered from 1."""

    @cached_property
    def named_by(self) -> Version:
        named = [version for version in self.versions if version.name] or self.versions
        return max(reversed(named), key=lambda version: (version.naming, not version.partial))

    @property
    def name(self) -> str:
        return self.named_by.name or UNTITLED

    @property
    def latest(self) -> Version:
        return self.versions[-1]

    @property
    def number(self) -> int:
        """That of its latest version."""
        return len(self.versions)


@dataclass(frozen=True)
class Part:
    """One section, as one version has it."""

    span: Span
    key: str
    text: str
    number: int
    """That of the version that it was written in."""
    gap: str = "\n\n"
    """The blank space after it."""

    @cached_property
    def terms(self) -> frozenset[str]:
        return _terms_of(self.text)

    @cached_property
    def key_terms(self) -> frozenset[str]:
        return frozenset(terms(unhumped(self.key)))


def unhumped(text: str) -> str:
    """With the words of a name such as `userName` apart."""
    return _HUMP.sub(" ", text)


@cached(512)
def _terms_of(text: str) -> frozenset[str]:
    """A revised document is opened anew, and most of its parts are as they were."""
    return frozenset(terms(text))


@dataclass(frozen=True)
class Edition:
    """A document as it stood at one version."""

    number: int
    version: Version
    own: tuple[Part, ...]
    """What was written then."""
    parts: tuple[Part, ...]
    """All of it: a revision's sections are in the places of those that they replace."""

    @cached_property
    def own_keys(self) -> frozenset[str]:
        return frozenset(part.key for part in self.own)

    @property
    def text(self) -> str:
        return "".join(part.text + part.gap for part in self.parts).rstrip()


def parts_of(text: str, span: Span, number: int, *, code: bool) -> list[Part]:
    """`text` is that of the span's message."""
    return list(_parts(text[span.start : span.end], span, number, code=code))


@cached(256)
def _parts(body: str, span: Span, number: int, *, code: bool) -> tuple[Part, ...]:
    """The latest documents are opened again for every block that arrives."""
    found = sections(body, code=code)
    gaps = [*(body[a.end : b.start] for a, b in pairwise(found)), "\n\n"]
    return tuple(
        Part(Span(span.message, span.start + start, span.start + end), key, body[start:end], number, gap)
        for (start, end, key), gap in zip(found, gaps, strict=False)
    )


def editions(document: Document, messages: Mapping[str, Message]) -> list[Edition]:
    """One for each version, from those of its messages that are given."""
    made: dict[str, Edition] = {}
    last: Edition | None = None
    for number, version in enumerate(document.versions, 1):
        own = tuple(
            part
            for span in version.in_order
            if span.message in messages
            for part in parts_of(messages[span.message].text, span, number, code=version.code)
        )
        base = made.get(version.base, last) if version.partial else None
        made[version.id] = last = Edition(number, version, own, _revised(base.parts, own) if base else own)
    return list(made.values())


def counterpart(part: Part, among: Sequence[Part]) -> int | None:
    """Which of these it is a new wording of. A method is often shown without its class."""
    if part.key:
        same = [i for i, old in enumerate(among) if old.key == part.key]
        same = same or [i for i, old in enumerate(among) if old.key.endswith(f".{part.key}")]
    else:
        same = [i for i, old in enumerate(among) if not old.key and _alike(part, old) >= _SAME_PARAGRAPH]
    return max(same, key=lambda i: _alike(part, among[i]), default=None)


def _alike(a: Part, b: Part) -> float:
    return 2 * len(a.terms & b.terms) / max(1, len(a.terms) + len(b.terms))


def _revised(old: Sequence[Part], new: Sequence[Part]) -> tuple[Part, ...]:
    """A new section follows the revised one that it came after, or else goes at the end."""
    places = [[part] for part in old]
    taken: set[int] = set()
    at, added = None, list[Part]()
    for part in new:
        if (found := counterpart(part, old)) is not None and found not in taken:
            taken.add(at := found)
            places[at] = [part]
        else:
            (added if at is None else places[at]).append(part)
    return (*(part for place in places for part in place), *added)


def difference(old: str, new: str) -> list[str]:
    """The lines of a unified diff, without its two heading lines."""
    return list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=2))[2:]


def version_after(version: Version, loss: Loss) -> Version | None:
    """It outlives an erasure within it, so that the person's grouping does too."""
    spans: list[Span] = []
    for span in version.spans:
        cuts = [cut for cut in loss.cuts or () if cut.overlaps(span)]
        if not loss.takes(span):
            spans.append(span)
        elif cuts and all(span.covers(cut) and cut != span for cut in cuts):
            spans.append(replace(span, end=span.end + sum(len(ERASED) - (c.end - c.start) for c in cuts)))
    return replace(version, spans=tuple(spans)) if spans else None
