"""Which documents a message needs, which versions of them, and which sections most."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ...context.offers import ContextRequest
from ...language import document_talk as talk
from ...language.tokens import shorten
from ...language.words import terms
from ...model.documents import Edition, Part, unhumped
from ...model.journal import SITTING_GAP
from .shelf import Opened

_SYMBOL = re.compile(r"\b(?:[^\W_]+_\w+|[A-Z]?[a-z]+[A-Z]\w*|\w+(?=\(|`))")
_SECTION = re.compile(r"(?:\b(?:section|chapter|clause|part)|§) ?(\d{1,3})\b", re.IGNORECASE)
_READ_TOKENS, _ECHO_TOKENS = 800, 120
_IN_KEY, _BY_SYMBOL, _ECHO = 2.0, 8.0, 0.4
_ABSORBED = 0.8


@dataclass(frozen=True)
class Choice:
    opened: Opened
    edition: Edition
    reason: str
    scores: Sequence[float]
    """How much each of its parts bears on the message."""
    asked_for: bool = False
    at_hand: bool = False
    """Whether it is being worked on. If neither, a search found it."""
    since: Edition | None = None
    """If what is wanted is how it differs from this one."""


def choose(request: ContextRequest, opened: Sequence[Opened], named: Mapping[str, float]) -> list[Choice]:
    """Best first. `opened` come latest first."""
    text = shorten(request.text, _READ_TOKENS)
    score, symbols = _scorer(request, text, opened), set(_SYMBOL.findall(text))
    places = {id: rank for rank, id in reversed(list(enumerate(request.found)))}
    ranked: list[tuple[float, Choice]] = []
    for age, each in enumerate(opened):
        document = each.document
        if not each.current.parts:
            continue
        name = named.get(document.id, 0)
        defines = bool(symbols) and any(
            symbols.intersection(part.key.split(".")) for part in each.current.parts
        )
        at_hand = _at_hand(request, each)
        attached = at_hand and _just_attached(request, each)
        held = (span.message for version in document.versions for span in version.spans)
        found = max((1 / (1 + places[id]) for id in held if id in places), default=0)
        reason = (
            "Just attached" if attached
            else "You named it" if name
            else "It defines something that you named" if defines
            else "Being worked on" if at_hand
            else "Close in words or meaning" if found and not is_loose(each)
            else "Changed in the time you asked about" if _changed_since(request, text, each)
            else ""
        )  # fmt: skip
        if reason:
            own = [score(part) for part in each.current.parts]
            worth = (
                10 * (name + attached) + 4 * defines + at_hand * (1 + 3 / (1 + age)) + found + max(own) / 4
            )
            asked_for = bool(name or attached or defines)
            ranked.append((worth, Choice(each, each.current, reason, own, asked_for, at_hand)))
    choices = [choice for _, choice in sorted(ranked, key=lambda pair: -pair[0])]
    return [*_looking_back(request, text, choices), *choices]


def is_loose(opened: Opened) -> bool:
    """Prose that was never revised, and a file as it was attached, are recalled as any message is."""
    latest = opened.document.latest
    return latest.attached or (opened.document.number == 1 and not latest.code)


def is_absorbed(opened: Opened, others: Sequence[Opened]) -> bool:
    """Whether it is a piece of code with no name of its own, and has since become part of a larger one."""
    document, parts = opened.document, [part for part in opened.current.parts if part.key]
    if document.named_by.naming or not (parts and document.latest.code):
        return False
    keys, order = {part.key for part in parts}, document.latest.order
    later = [
        e for o in others for e in o.editions if not keys.isdisjoint(e.own_keys) and e.version.order > order
    ]
    for edition in later:
        same = [part for part in edition.own if part.key in keys]
        if len(parts) <= len(same) < len(edition.parts):
            words = frozenset[str]().union(*(part.terms for part in parts))
            if len(words.intersection(term for part in same for term in part.terms)) >= _ABSORBED * len(
                words
            ):
                return True
    return False


def _at_hand(request: ContextRequest, opened: Opened) -> bool:
    message = opened.messages.get(opened.document.latest.in_order[0].message)
    if request.said_at - opened.document.latest.said_at <= SITTING_GAP:
        return True
    if message is None or not request.recent:
        return False
    last = request.recent[-1]
    in_sitting = message.sitting == last.sitting and request.said_at - last.said_at <= SITTING_GAP
    return in_sitting or any(turn.id == message.id for turn in request.recent)


def _just_attached(request: ContextRequest, opened: Opened) -> bool:
    latest = opened.document.latest
    replies = [(m.said_at, m.place) for m in request.recent if m.role == "assistant"]
    return latest.attached and all(reply < latest.order[:2] for reply in replies)


def _scorer(request: ContextRequest, text: str, opened: Sequence[Opened]) -> Callable[[Part], float]:
    """Rare words count most. Those of the last exchange count a little, since "it" may stand for them."""
    weights = {
        term: _ECHO for turn in request.recent[-2:] for term in terms(shorten(turn.text, _ECHO_TOKENS))
    }
    weights |= dict.fromkeys(terms(unhumped(text)), 1.0)
    symbols, numbers = set(_SYMBOL.findall(text)), _SECTION.findall(text)
    sought = frozenset(weights)
    counts = Counter([term for each in opened for part in each.current.parts for term in part.terms & sought])

    def score(part: Part) -> float:
        key = part.key_terms
        shared = sum(
            weights[term] * (1 + _IN_KEY * (term in key)) / math.sqrt(max(1, counts[term]))
            for term in sorted(part.terms & sought | key & sought)
        )
        numbered = (
            numbers
            and part.key
            and not set(numbers).isdisjoint(re.findall(r"\d+", part.text.partition("\n")[0])[:1])
        )
        return shared + _BY_SYMBOL * bool(numbered or symbols.intersection(part.key.split(".")))

    return score


def _looking_back(request: ContextRequest, text: str, choices: Sequence[Choice]) -> list[Choice]:
    """Earlier versions and differences, of the best document that has what is asked for."""
    named = [choice for choice in choices if choice.asked_for]
    changes, found = talk.CHANGES.search(text), list[Choice]()
    for choice in named or choices:
        opened, current = choice.opened, choice.opened.current
        if since := _changed_since(request, text, opened):
            found.append(Choice(opened, current, "You asked what changed", (), True, since=since))
            continue
        if found or not (choice.asked_for or choice.at_hand or choice is choices[0]):
            continue
        meant = opened.counted(text) or _described(request, text, opened)
        if changes and len(opened.editions) > 1 and not request.query.period:
            pair = len(talk.ordinals(text)) + len(talk.version_numbers(text)) > 1 and len(meant) > 1
            ends = [*meant[:1], meant[-1] if pair else current]
            old, new = min(ends, key=lambda e: e.number), max(ends, key=lambda e: e.number)
            old = opened.editions[new.number - 2] if old is new else old
            return [Choice(opened, new, "You asked what changed", (), True, since=old)]
        if meant:
            return [_earlier(opened, edition) for edition in meant]
    return found


def _earlier(opened: Opened, edition: Edition) -> Choice:
    """What sets it apart matters most."""
    now = {part.text for part in opened.current.parts}
    scores = [_BY_SYMBOL * (part.text not in now) for part in edition.parts]
    return Choice(opened, edition, "The version that you asked for", scores, asked_for=True)


def _changed_since(request: ContextRequest, text: str, opened: Opened) -> Edition | None:
    """The document as it stood when the period began, or as it was first written."""
    period, read = request.query.period, [each for each in opened.editions if each.parts]
    if not (period and talk.CHANGES.search(text) and len(read) > 1 and read[-1].version.said_at >= period[0]):
        return None
    return next((each for each in reversed(read) if each.version.said_at < period[0]), read[0])


def _described(request: ContextRequest, text: str, opened: Opened) -> list[Edition]:
    """The version of a certain day, or the one with words of the message that the current one lacks."""
    if not talk.A_VERSION.search(text):
        return []
    if period := request.query.period:
        return [each for each in opened.editions if each.parts and each.version.said_at < period[1]][-1:]
    wanted = set(talk.description(text)).difference(*(part.terms for part in opened.current.parts))
    marks = [(len(wanted.intersection(t for p in e.own for t in p.terms)), e) for e in opened.editions[:-1]]
    best = max(reversed(marks), key=lambda pair: pair[0], default=None)
    return [best[1]] if best and best[0] else []
