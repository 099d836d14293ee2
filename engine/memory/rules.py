"""The built-in extractor: rules over clauses, and no language model."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..language.patterns import pattern
from ..language.reading.clauses import clauses
from ..language.reading.critical import is_critical
from ..language.reading.intentions import request_start
from ..language.reading.roles import role_holder
from ..language.reading.shelf_life import expiry
from ..language.reading.statements import REMEMBER, is_request, is_trait, is_unreal, sort_of
from ..language.sentences import Range, asks, sentences
from ..model.embedding import Vector
from ..model.journal import ERASED, Message, Span
from ..model.memory import Kind
from ..model.plans import MAX_PLAN_CHARS
from ..model.reading import MessageInContext, Proposal
from ..ports.embedder import Embedder
from ..ports.index import Index

_MAX_CHARS = 600
_LEAD_IN_CHARS, _LEAN_CHARS = 24, 40

_CARRIES_ON = pattern(
    r"(?:it|its|that|this|they|them|these|those|only|just|valid|good|expires|lasts|even|otherwise)\b"
)
_GIVES_A_VALUE = pattern(r"(?:it|he|she)(?:'s| is| \w+s) (?:an? )?(?:\d|(?-i:[a-z]?[A-Z]))")
_ABOUT_ME = pattern(r"""
    (?:\b(?:me|myself|my \w+|i am|i'm|background|context)\W*\n|^)(?:[ \t]*[-*•].*\n)*[ \t]*[-*•] *$
""")
"""What comes before an item in a list about oneself."""
_DOING = pattern(r"\w+ing (?:at|in|with|from|on) ")
_POSSESSION = pattern(r"\b(?:my|our) \w")
_WHENEVER = pattern(r"^if (?:i|my \w+)\b(?!.*(?:\b(?:were|was|had|would|could|became)\b|'d\b))")
_SLIPPED_IN = pattern(r"\b(?:given|since|as|because|cos|considering|now|mind)(?: that)?,? $")
_IN_PASSING = pattern(
    r"\b(?:as an? |being |with (?:my|our) |(?:my|our) (?:\w+ ){1,2}(?:who|with) |(?:my|our) )[^,.?!]{3,80}"
)
_NAMED_IN_PASSING = pattern(r"\b(?:my|our) (?:new )?\w+,? (?:(?:dr|mr|mrs|ms)\.? )?(?-i:[A-Z])\w+")
_REASONS: dict[Kind, str] = {
    "fact": "You stated it",
    "preference": "You said what you prefer",
    "instruction": "You gave a standing instruction",
    "episode": "You said that it happened",
}
_POLITE = ("can you", "could you", "will you", "please")
_ASKED, _HARM = "You asked for it to be remembered", "Forgetting it could do harm"


@dataclass(frozen=True)
class _Candidate:
    span: Span
    sentence: Span
    kind: Kind | None
    """None for passing talk, which is kept only if forgetting it could do harm."""
    asked: bool = False


def belongs_to_a_plan(message: Message, sentence: Span, part: Span) -> bool:
    """Whether this part of a sentence asks for a reminder, which makes it a plan and not a memory."""
    words = message.text[sentence.start : sentence.end]
    start = None if message.speaker or len(words) > MAX_PLAN_CHARS else request_start(words, message.said_at)
    return start is not None and part.end > sentence.start + start


@dataclass(frozen=True)
class RuleExtractor:
    index: Index
    embedder: Embedder

    async def read(self, said: Sequence[MessageInContext]) -> list[MessageInContext]:
        """One person's messages with their proposals, at the cost of one call to the embedder."""
        found = [_continued(each.message, list(_candidates(each.message, each.earnest))) for each in said]
        pairs = list(zip(said, found, strict=True))
        vectors = await self._vectors(
            [(each.message, candidates) for each, candidates in pairs if candidates]
        )
        return [replace(each, proposals=self._proposals(each.message, its, vectors)) for each, its in pairs]

    def _proposals(
        self, message: Message, candidates: Sequence[_Candidate], vectors: Mapping[Span, Vector]
    ) -> list[Proposal]:
        proposals: list[Proposal] = []
        for candidate in candidates:
            span = candidate.span
            vector = vectors.get(span, vectors.get(candidate.sentence))
            critical = self._is_critical(message, span, vector)
            if critical or (candidate.kind and not belongs_to_a_plan(message, candidate.sentence, span)):
                kind = candidate.kind or "fact"
                reason = _HARM if critical else _ASKED if candidate.asked else _REASONS[kind]
                proposals.append(Proposal("add", span, reason, kind, critical, vector=vector))
        return _with_antecedents(message, self._with_whole_sentences(message, proposals, candidates, vectors))

    def _with_whole_sentences(
        self,
        message: Message,
        proposals: list[Proposal],
        candidates: Sequence[_Candidate],
        vectors: Mapping[Span, Vector],
    ) -> list[Proposal]:
        """Cause and effect may be critical only together: "I ate one, and I ended up in hospital"."""
        for sentence, group in groupby(candidates, key=lambda each: each.sentence):
            parts = [each.span for each in group]
            span = Span(message.id, parts[0].start, parts[-1].end)
            found = any(each.critical and each.span.overlaps(span) for each in proposals)
            if len(parts) > 1 and not found and self._is_critical(message, span, vectors.get(sentence)):
                whole = Proposal("add", span, _HARM, critical=True, vector=vectors.get(sentence))
                proposals = [*(each for each in proposals if not each.span.overlaps(span)), whole]
        return sorted(proposals, key=lambda each: each.span)

    def _is_critical(self, message: Message, span: Span, vector: Vector | None) -> bool:
        likelihood = None if vector is None else self.embedder.criticality(vector)
        return is_critical(message.text[span.start : span.end], likelihood)

    async def _vectors(self, read: Sequence[tuple[Message, Sequence[_Candidate]]]) -> Mapping[Span, Vector]:
        """The index has each sentence's vector already, so only parts of sentences are embedded."""
        if not (read and self.embedder.status.ready):
            return {}
        known = await self.index.vectors(read[0][0].person, self.embedder.name, [m.id for m, _ in read])
        parts = {
            each.span: message.text[each.span.start : each.span.end]
            for message, candidates in read
            for each in candidates
            if each.span not in known
        }
        found = await self.embedder.embed(list(parts.values())) if parts else []
        return known | {span: vector for span, vector in zip(parts, found, strict=True) if vector is not None}


def _candidates(message: Message, own: Sequence[Range]) -> Iterator[_Candidate]:
    text, taken = message.text, 0
    for start, end in own:
        sentence = Span(message.id, start, end)
        if start < taken or text[start:end] == ERASED:
            continue
        if asked := _asked_to_remember(message, sentence):
            taken = max(asked.end, end)
            if asked.start > start + _LEAD_IN_CHARS:
                yield from _candidates(message, [(start, _before_remember(message, sentence))])
            yield from _asked_for(message, asked, sentence)
            continue
        unreal = False
        for a, b in clauses(text, start, end):
            b -= bool(_SLIPPED_IN.search(text, start, a) and text[b - 1] == "?")
            clause = text[a:b]
            unreal = unreal or (clause[:3].lower() == "if " and not _WHENEVER.match(clause))
            if _WHENEVER.match(clause) and not asks(text[start:end]):
                yield _Candidate(Span(message.id, a, end), sentence, None)  # "If I eat it, I swell up."
                break
            if unreal or ERASED in clause:
                continue
            if _GIVES_A_VALUE.match(clause) and (owner := _last_possession(text, a)) is not None:
                yield _Candidate(Span(message.id, owner, b), sentence, "fact")
            elif is_trait(clause) and _ABOUT_ME.search(text, max(0, a - _MAX_CHARS), a):
                yield _Candidate(Span(message.id, a, b), sentence, "fact")
            elif (kind := sort_of(clause)) or not (is_request(clause) or is_unreal(clause)):
                yield _Candidate(Span(message.id, a, b), sentence, kind)
            elif (aside := _IN_PASSING.search(text, a, b)) and is_critical(aside[0], None):
                yield _Candidate(Span(message.id, *aside.span()), sentence, None)
            elif (named := _NAMED_IN_PASSING.search(text, a, b)) and _gives_a_role(named[0], clause):
                yield _Candidate(Span(message.id, *named.span()), sentence, "fact")


def _gives_a_role(phrase: str, request: str) -> bool:
    return role_holder(phrase) is not None and not is_unreal(request)


def _last_possession(text: str, before: int) -> int | None:
    """Where "my phone" starts in "How do I reset my phone? It's a Pixel", if a request is its only home."""
    found = list(_POSSESSION.finditer(text, max(0, before - _LEAN_CHARS), before))
    lead_in = sentences(text[:before])
    return found[-1].start() if found and lead_in and is_request(text[slice(*lead_in[-1])]) else None


def _before_remember(message: Message, sentence: Span) -> int:
    match = REMEMBER.search(message.text[sentence.start : sentence.end])
    return sentence.start + (match.start() if match else 0)


def _asked_to_remember(message: Message, sentence: Span) -> Span | None:
    """What "remember that" points to within its sentence, any quotation in it included."""
    end = next((b for a, b in sentences(message.text) if a <= sentence.start < b), sentence.end)
    words = message.text[sentence.start : end]
    match = REMEMBER.search(words)
    if match is None or sentence.start + match.start() >= sentence.end:
        return None
    if words.endswith("?") and not match[0].strip().lower().startswith(_POLITE):
        return None
    after = any(map(str.isalnum, words[match.end() :]))
    a, b = (match.end(), len(words.rstrip("?"))) if after else (0, len(words[: match.start()].rstrip(" ,;")))
    return Span(message.id, sentence.start + a, sentence.start + b) if a < b else None


def _asked_for(message: Message, asked: Span, sentence: Span) -> Iterator[_Candidate]:
    """Clause by clause where each stands alone, so that one can change without the others."""
    parts: list[tuple[Span, Kind | None]] = [
        (Span(message.id, a, b), sort_of(message.text[a:b]))
        for a, b in clauses(message.text, asked.start, asked.end)
    ]
    if parts and all(kind for _, kind in parts):
        yield from (_Candidate(span, sentence, kind, asked=True) for span, kind in parts)
    else:
        yield _Candidate(asked, sentence, "fact", asked=True)


def _continued(message: Message, candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Join "It only works this week" to the statement whose shelf life it gives."""
    joined: list[_Candidate] = []
    for each in candidates:
        words = message.text[each.span.start : each.span.end]
        follows = joined and joined[-1].kind and _adjoins(joined[-1].span, each.span)
        if follows and (
            (_CARRIES_ON.match(words) and expiry(words, message.said_at))
            or _is_meanwhile(message, joined[-1], each)
        ):
            joined[-1] = replace(joined[-1], span=replace(joined[-1].span, end=each.span.end))
        else:
            joined.append(each)
    return joined


def _is_meanwhile(message: Message, state: _Candidate, then: _Candidate) -> bool:
    """As the end of "No hot water till Friday, showering at the gym" is."""
    first, second = (message.text[each.span.start : each.span.end] for each in (state, then))
    fragment = then.kind is None and then.sentence == state.sentence and _DOING.match(second)
    return bool(fragment and expiry(first, message.said_at)) and not is_critical(second, None)


def _with_antecedents(message: Message, proposals: Sequence[Proposal]) -> list[Proposal]:
    """Start "It closes my throat" early enough to say what "it" is."""
    whole: list[Proposal] = []
    for each in proposals:
        before = sentences(message.text[: each.span.start].rstrip(" ,;"))
        if each.critical and before and _CARRIES_ON.match(message.text, each.span.start):
            start = before[-1][0]
            if each.span.end - start <= _MAX_CHARS:
                start = min([start, *(other.span.start for other in whole if other.span.end > start)])
                whole = [other for other in whole if other.span.end <= start]
                each = replace(each, span=replace(each.span, start=start))
        whole.append(each)
    return whole


def _adjoins(a: Span, b: Span) -> bool:
    return b.start - a.end < 8 and b.end - a.start <= _MAX_CHARS
