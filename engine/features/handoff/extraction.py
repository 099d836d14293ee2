"""Whether a sitting was work, and the few sentences of it that the next one needs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...language.english import is_english
from ...language.patterns import pattern
from ...language.reading.requests import REMEMBER, is_request
from ...language.sentences import asks, sentences
from ...model.handoffs import Handoff
from ...model.journal import ERASED, Message, Span
from ...model.memory import Memory
from ...model.reading import MessageInContext
from .subject import content, has_code, is_bare, prose_of, specific

Part = Literal["doing", "decided", "open"]

_MAX_CHARS, _SHORT_REPLY, _DRAFT_CHARS = 320, 400, 600
_DOING, _DECIDED, _OPEN, _LAST_TURNS = 2, 3, 3, 4
_PERSONAL = {"name", "age", "origin", "family", "pet", "diet", "allergy", "medicine", "health"}
_LAID_OUT = re.compile(r"^[^\S\n]*(?:#{1,4} |[-*] |\d+[.)] |\|)", re.MULTILINE)
_POLITELY = pattern(r"^\W*(?:\w+,? )?(?:can|could|would|will) (?:you|we)\b")
_SETS_OUT = pattern(r"""
    \b(?:i|we)(?:'m|'re|'d| am| are| would)? (?:(?:need|have|want|like|trying|going) to )?
    (?:need (?:help|a hand)|work\w* on|(?:re)?writ|draft|build|design|plann?|prepar|put\w* together|revis|edit
    |creat|translat|analy[sz]|organi[sz])(?:e|ing)?\b
""")
_NO_TASK = pattern(r"\b(?:remind me|tell me|forget|erase|recommend|explain)\b")
_POINTS_BACK = pattern(r"\b(?:it|that|this|them|those|these|both|instead|again|another|more|less|too)\b")
_STILL_OPEN = pattern(r"""
    \b(?:next|tomorrow|later|still|yet|remain\w*|left to|to-?do|unfinished|undecided|not sure|pending
    |open question|(?:need|needs|have|has) to be|(?:we|i)(?:'ll| will| need to))\b
""")
_SETTLED = pattern(r"""
    \b(?:decid\w+|agreed?|settled?|cho(?:o?se|sen)|(?:go|going|stick|sticking) with|switch\w* to|prefer
    |let's (?:use|keep|do|make|drop|say)|(?:we|i)(?:'ll| will|'re| are|'m| am) (?:use|using|keep|drop)\w*
    |better|instead|after all)\b
""")


@dataclass(frozen=True)
class _Turn:
    """One of the person's messages, less what is personal, borrowed or code."""

    said: MessageInContext
    lines: Sequence[Span]
    stated: Sequence[Memory]
    follows: bool
    """Whether it takes up what came before."""
    made: bool
    """Whether it or its answer holds code or a draft."""

    def text(self, span: Span) -> str:
        return self.said.message.text[span.start : span.end]

    @property
    def on_a_project(self) -> bool:
        return any(memory.attribute == "project" for memory in self.stated)

    @property
    def personal(self) -> bool:
        return any(map(_is_personal, self.stated))

    @property
    def requests(self) -> list[Span]:
        asked = [each.span for each in self.said.statements if each.voice == "request"]
        return [line for line in self.lines if any(map(line.overlaps, asked)) or is_request(self.text(line))]

    @property
    def sets_a_task(self) -> bool:
        """It asks for something to be done, and not only for an answer."""
        return any(_SETS_OUT.search(self.text(line)) for line in self.lines) or any(
            (not asks(text) or _POLITELY.match(text))
            and not (_NO_TASK.search(text) or REMEMBER.search(text) or is_bare(text))
            for text in map(self.text, self.requests)
        )


def extract(sitting: Sequence[MessageInContext], memories: Sequence[Memory]) -> Handoff | None:
    messages = [each.message for each in sitting]
    work = _work(_turns(sitting, memories), messages)
    if not work:
        return None
    first, last = work[0], work[-1]
    decided = [line for turn in work for line in turn.lines if _decides(turn, line)][-_DECIDED:]
    left = [line for turn in work[-_LAST_TURNS:] for line in turn.lines if _leaves_open(turn.text(line))]
    spans = {*_richest(first, _DOING), *decided, *left[-_OPEN:], *_richest(last, 1 if left else _DOING)}
    spans |= set(_last_word(last.said.message, messages))
    return Handoff(
        first.said.message.id,
        messages[-1].id,
        messages[0].said_at,
        messages[-1].said_at,
        tuple(sorted(spans)),
    )


def part_of(handoff: Handoff, span: Span, quoted: Sequence[Message]) -> Part:
    """What one of its quotations tells. `quoted` has the messages of them all."""
    [message] = [each for each in quoted if each.id == span.message]
    if message.id == handoff.id:
        leads = span == min(each for each in handoff.quoted if each.message == message.id)
        return "decided" if not leads and _SETTLED.search(message.text[span.start : span.end]) else "doing"
    latest = max(each.order for each in quoted if each.role == message.role)
    return (
        "open" if message.order == latest or _leaves_open(message.text[span.start : span.end]) else "decided"
    )


def _turns(sitting: Sequence[MessageInContext], memories: Sequence[Memory]) -> list[_Turn]:
    turns, raised = list[_Turn](), set[str]()
    for said, following in zip(sitting, [*sitting[1:], None], strict=True):
        message = said.message
        if not message.recallable or message.speaker:
            continue
        terms = specific(message.text)
        if message.role == "user":
            stated = [memory for memory in memories if memory.spans[0].message == message.id]
            answer = following.message if following and following.message.role == "assistant" else None
            made = has_code(message.text) or bool(answer and answer.recallable and _is_made(answer.text))
            lines = _lines(said, stated)
            points = any(is_request(t) and _POINTS_BACK.search(t) for t in _texts(message, lines))
            turns.append(_Turn(said, lines, stated, bool(turns and (terms & raised or points)), made))
        raised |= terms
    return [turn for turn in turns if turn.lines]


def _work(turns: Sequence[_Turn], messages: Sequence[Message]) -> list[_Turn]:
    """The turns of the work, from the one that began it. None for personal talk or one-off questions."""
    replies = [message for message in messages if message.role == "assistant" and not message.unprompted]
    laid_out = any(reply.recallable and _LAID_OUT.search(reply.text) for reply in replies)
    for place, first in enumerate(turns if replies else ()):
        if is_bare(first.said.message.text):
            continue
        later = [turn for turn in turns[place + 1 :] if _carries_on(turn, first)]
        work = [first, *later]
        solid = first.on_a_project or has_code(first.said.message.text)
        solid |= first.made and (first.sets_a_task or any(t.made for t in later))
        if not (solid and later) and any(turn.personal for turn in turns[max(0, place - 1) : place + 2]):
            continue
        pursued = len(later) > 1 and (first.made or laid_out) and all(turn.follows for turn in later[:2])
        if later and (solid or first.sets_a_task or pursued):
            return work
    return []


def _carries_on(turn: _Turn, first: _Turn) -> bool:
    if turn.on_a_project or (turn.made and not turn.personal):
        return True
    texts = [turn.text(line) for line in turn.lines]
    steers = any(_leaves_open(text) or _SETTLED.search(text) for text in texts)
    revises = turn.sets_a_task and (first.made or not specific(turn.said.message.text))
    return steers or (not turn.personal and (turn.follows or revises))


def _is_personal(memory: Memory) -> bool:
    """The reader's attributes are guesses outside English, unless the words surely name a danger."""
    sure = is_english(memory.text) or (memory.critical and not memory.unsure)
    return sure and memory.attribute in _PERSONAL


def _is_made(reply: str) -> bool:
    return has_code(reply) or (len(reply) >= _DRAFT_CHARS and reply.count("\n\n") > 1)


def _lines(said: MessageInContext, stated: Sequence[Memory]) -> list[Span]:
    apart = [memory.spans[0] for memory in stated if _is_personal(memory)]
    if is_english(said.message.text):  # Elsewhere the reader cannot tell whose words they are.
        apart += [each.span for each in said.statements if each.borrowed]
    lines = _sentences(said.message)
    asked = [line for line in lines if is_request(said.message.text[line.start : line.end])]
    return [line for line in lines if line in asked or not any(map(line.overlaps, apart))]


def _sentences(message: Message) -> list[Span]:
    """Of a long paste, only those at its ends are likely to be the writer's."""
    prose = prose_of(message.text)
    found = [Span(message.id, a, b) for a, b in sentences(prose) if ERASED not in prose[a:b]]
    found = [span for span in found if span.end - span.start <= _MAX_CHARS]
    return found if len(found) <= 12 else [*found[:4], *found[-3:]]


def _texts(message: Message, spans: Sequence[Span]) -> list[str]:
    return [message.text[span.start : span.end] for span in spans]


def _richest(turn: _Turn, most: int) -> list[Span]:
    """The sentences that name the most, with a lead for the first to name anything."""
    telling = [line for line in turn.lines if content(turn.text(line))] or list(turn.lines)
    lead = telling[:1] if most > 1 else []
    rest = sorted(telling[len(lead) :], key=lambda line: -len(specific(turn.text(line))))
    return [*lead, *rest][:most]


def _leaves_open(text: str) -> bool:
    return bool(_STILL_OPEN.search(text) and content(text))


def _decides(turn: _Turn, line: Span) -> bool:
    kept = any(m.attribute == "project" and m.spans[0].overlaps(line) for m in turn.stated)
    return not asks(turn.text(line)) and bool(kept or _SETTLED.search(turn.text(line)))


def _last_word(asked: Message, messages: Sequence[Message]) -> list[Span]:
    """How the last answer ended, if it was brief or names what is to come."""
    reply = next(iter(messages[messages.index(asked) + 1 :]), None)
    if not (reply and reply.role == "assistant" and reply.recallable):
        return []
    brief = len(reply.text) <= _SHORT_REPLY
    return [
        line
        for line in _sentences(reply)[-2:]
        if content(text := reply.text[line.start : line.end]) and (brief or _leaves_open(text))
    ]
