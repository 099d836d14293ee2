"""Finding passwords, keys and card numbers, and keeping them out of requests to a hosted model."""

import re
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..language import passwords
from ..language.passwords import Range
from ..language.vocabulary import wordset
from ..model.journal import Span
from ..ports.providers import ChatRequest, Finish, ModelInfo, Provider

MASK = "[masked]"

_KEYS = re.compile(
    r"""
    -----BEGIN[A-Z ]{0,20}PRIVATE\ KEY[A-Z ]{0,8}-----
        (?:(?=(?s:.){0,8005}END)[\s\S]{0,8000}?-----END[A-Z ]{10,40}-----|(?:\s+[A-Za-z0-9+/=]{20,})+)
    |(?<![A-Za-z0-9_-])(?:
        (?:sk-|[sr]k_live_|[sr]k_test_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|gsk_|xai-|pypi-Ag)
            [\w-]{12,}
        |perdure_[\w-]{43}
        |(?:hf|npm)_[A-Za-z0-9]{30,}|AIza[\w-]{30,}|(?:AKIA|ASIA)[A-Z0-9]{16}
        |eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*
    )""",
    re.VERBOSE | re.ASCII,
)
_LABELLED = [
    re.compile(each, re.VERBOSE | re.ASCII | re.IGNORECASE)
    for each in (
        # A setting in a file. The value is neither a placeholder nor a call.
        r"""(?:(?:api|access|private|secret|license)[_\ -]?key|_key|secret|token|passw(?:or)?d|_pass|_pwd)
            ["']?[\ \t]{0,8}(?:
                [:=][\ \t]{0,8}["']([^\s"'$<{\[][^"'\n]{5,200})["']
                |=([^\s"'$<{\[(=][^\s"'(]{5,})(?![^\s"'])
                |[:=][\ \t]{0,8}(?=[^\s"']{0,200}\d)([^\s"'$<{\[(=][^\s"'(]{7,})(?![^\s"'])
            )""",
        r"""(?:key|token|secret|bearer|basic)(?:\ is|:)?\ ["'`]?
            (?=[\w+/=.-]{0,80}\d)(?=[\w+/=.-]{0,80}[a-z])([\w+/=.-]{19,}[\w=])""",
        r"://[^\s:/@]{0,80}:([^\s/@\[$<{][^\s/@]{2,200})@",
    )
]
_DIGITS = re.compile(r"(?<![\dA-Za-z])(?<!\d\.)\d+(?:[ \u00a0-]\d+)*")
_CARD_LAYOUTS = ((4, 4, 4, 4, 3), (4, 4, 4, 4), (4, 6, 5), (4, 6, 4), (19,), (16,), (15,), (14,))
_SHORTEST_PIECE = 4
_LONGEST_VALUE = 80
_RUN = re.compile(r"[A-Za-z0-9]+|[^\W_A-Za-z0-9]")
_STOCK = wordset("password passwd pass admin root guest test postgres mysql redis example changeme username")


@dataclass(frozen=True, repr=False)
class Secrets:
    """Values that were given as secrets, in lower case. They are found again with nothing to label them."""

    values: frozenset[str] = frozenset()

    def and_those_in(self, texts: Iterable[str]) -> "Secrets":
        more = {value for text in texts for value in values_in(text)}
        return self if more <= self.values else Secrets(self.values | more)

    def repeated_in(self, text: str) -> Iterator[Range]:
        """Looked up by their first word, so that the time does not grow with how many there are."""
        for run in _RUN.finditer(text) if self.values else ():
            for length in self._lengths.get(run[0].lower(), ()):
                start, end = run.start(), run.start() + length
                following = text[end : end + 1]
                if text[start:end].lower() in self.values and not (
                    following.isascii() and following.isalnum()
                ):
                    yield start, min(end, len(text))

    @cached_property
    def _lengths(self) -> dict[str, set[int]]:
        lengths: defaultdict[str, set[int]] = defaultdict(set)
        for value in self.values:
            if first := _RUN.match(value):
                lengths[first[0]].add(len(value))
        return lengths


NO_SECRETS = Secrets()


def secrets_in(text: str, known: Secrets = NO_SECRETS) -> list[Range]:
    """Where each one starts and ends, in order and without overlaps."""
    keys, given = _keys(text), _passwords(text)
    own = Secrets(frozenset(_values(text, keys, given)))
    return _merged([*keys, *given, *own.repeated_in(text), *known.repeated_in(text)])


def keys_in(text: str) -> list[Range]:
    """All but the passwords in sentences, which people do ask to have remembered."""
    return _merged([*_keys(text), *passwords.in_commands(text)])


def values_in(text: str) -> set[str]:
    """Those of its secrets that are distinctive enough to be masked wherever else they stand."""
    return _values(text, _keys(text), _passwords(text))


def _values(text: str, keys: Sequence[Range], given: Sequence[Range]) -> set[str]:
    """A setting's value with no digit in it is too often the name of a variable."""
    found = {text[start:end] for start, end in keys if re.search(r"\d", text[start:end])}
    found |= {text[start:end] for start, end in given}
    cores = {
        re.sub(r"^[\W_]+|(?<![\W_])[\W_]++$", "", each.lower())
        for each in found
        if len(each) <= _LONGEST_VALUE
    }
    telling = {each for each in cores if len(each) >= _SHORTEST_PIECE and not _is_everyday(each)}
    return telling | {re.sub(r"[_*]", r"\\\g<0>", each) for each in telling}  # As Markdown has them, too.


def _is_everyday(value: str) -> bool:
    is_year = re.fullmatch(r"(?:19|20)\d\d", value)
    return bool(is_year) or value in _STOCK or (value.isalpha() and passwords.is_common(value))


def _passwords(text: str) -> list[Range]:
    return [*passwords.in_sentences(text), *passwords.in_commands(text)]


def _keys(text: str) -> list[Range]:
    return [
        *(match.span() for match in _KEYS.finditer(text)),
        *(match.span(match.lastindex or 0) for each in _LABELLED for match in each.finditer(text)),
        *(card for run in _DIGITS.finditer(text) if len(run[0]) >= 14 for card in _cards(run)),
    ]


def _merged(found: Iterable[Range]) -> list[Range]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(found):
        if merged and start <= merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def masked(text: str, known: Secrets = NO_SECRETS) -> str:
    edges = [0, *(edge for secret in secrets_in(text, known) for edge in secret), len(text)]
    return MASK.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def masked_quotation(quotation: str, whole: str, spans: Sequence[Span], known: Secrets = NO_SECRETS) -> str:
    """Judged by the whole message, since a piece cut from a key no longer looks like one."""
    pieces = [
        whole[max(start, span.start) : min(end, span.end)]
        for start, end in secrets_in(whole, known)
        for span in spans
    ]
    for piece in sorted(pieces, key=len, reverse=True):
        quotation = quotation.replace(piece, MASK) if len(piece) >= _SHORTEST_PIECE else quotation
    return quotation


def _cards(run: re.Match[str]) -> Iterator[tuple[int, int]]:
    """A run of digits can go on past the number, into its expiry date."""
    groups = list(re.finditer(r"\d+", run[0]))
    for first, opening in enumerate(groups):
        size = len(opening[0])
        for layout in (each for each in _CARD_LAYOUTS if each[0] == size):
            taken = groups[first : first + len(layout)]
            if tuple(len(group[0]) for group in taken) == layout and _is_card("".join(g[0] for g in taken)):
                yield run.start() + taken[0].start(), run.start() + taken[-1].end()


def _is_card(digits: str) -> bool:
    """It starts as a bank's card does, and passes the Luhn check."""
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return 2 <= int(digits[0]) <= 6 and sum(each // 10 + each % 10 for each in weighted) % 10 == 0


@dataclass(frozen=True)
class Masking:
    """Stands before every hosted provider, so that no caller can forget."""

    provider: Provider

    async def models(self) -> list[ModelInfo]:
        return await self.provider.models()

    async def describe(self, model: str) -> ModelInfo:
        return await self.provider.describe(model)

    def chat(self, request: ChatRequest) -> AsyncGenerator[str | Finish]:
        known = NO_SECRETS.and_those_in(turn.content for turn in request.turns if turn.role == "user")
        turns = [replace(turn, content=masked(turn.content, known)) for turn in request.turns]
        return self.provider.chat(replace(request, turns=turns))
