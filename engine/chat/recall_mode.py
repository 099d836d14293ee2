"""Answering with no language model: by quoting what is remembered, and never by inventing."""

from collections.abc import Sequence
from itertools import groupby

from ..context.composer import Context
from ..context.search.relevance import SURE
from ..language import words
from ..language.calendar_words import spell_date
from ..language.markdown import literal
from ..language.patterns import pattern
from ..language.reading.requests import REMEMBER, is_request
from ..model.journal import Message, Person
from ..model.receipt import Item

_MAX_QUOTES, _MAX_SUMMARY = 3, 12
_RANK_MARGIN, _RELEVANCE_MARGIN = 1.5, 0.12
"""A message or a memory that scores this far below the best is not worth quoting beside it."""
_FRAGMENT_WORDS = 3

_ONLY_QUOTES = "I'm in recall mode, so I can only quote what I've been told."
_NOTED = "Noted. I'll remember that."
_KEPT = "I've kept your message, and can quote it if you ask."
_KEEPS = "Tell me anything and I'll keep it. Ask about it later and I'll quote it back."
_NOTED_ONLY = "I have noted what you told me, but I cannot answer that."
_ALL_OF_IT = "Here is what I find of it:"
_SOME_OF_IT = "Here is some of it. There is more, so ask about any part:"
_THANKS = pattern(r"thank|thx|cheers|\bty\b")
_GREETING = pattern(r"\b(?:hi|hello|hey|hiya|morning|afternoon|evening|how are you)\b")
_WHO_ARE_YOU = pattern(r"\b(?:who|what) are you\W*$|\bwhat(?:'s| is) your name\b|\bwhat can you do\b")
_MY_NAME = pattern(r"""
    \b(?:(?:what(?:'?s| is| was)?|know|remember|recall|forgotten|me|you|say) my (?:first )?name
    |what (?:am i|i'?m|i am) called|who am i)(?: is| was| again| yet)*\W*$
""")


def answer(text: str, context: Context, person: Person, name: str, *, taught: bool) -> str:
    """The reply, as Markdown. `name` is the entity's, and `taught` is whether the message made a memory."""
    if only := next((offer.answer for offer in context.offers if offer.overrules), ""):
        return only
    answers = [offer.answer for offer in context.offers if offer.answer]
    asides = [offer.aside for offer in context.offers if offer.aside]
    answers = answers or [offer.notice for offer in context.offers if offer.notice]
    noted = _NOTED if taught else _KEPT
    return "\n\n".join([*(answers or [_from_memory(text, context, person, name, noted)]), *asides])


def off_record(usual: str, text: str, context: Context, unrecorded: Sequence[Message]) -> str:
    """The usual answer with no promise to remember, or else what was just said that bears on a question."""
    if any(offer.overrules for offer in context.offers):
        return usual
    asked = set(words.terms(text))
    said = [turn.text for turn in unrecorded if turn.role == "user" and not turn.text.endswith("?")]
    best = max(reversed(said), key=lambda each: len(asked.intersection(words.terms(each))), default="")
    if context.query.asks and 2 * len(asked.intersection(words.terms(best))) >= len(asked) > 0:
        quoted = f"Off the record, you said:\n\n{_quotation(Item('tail', best, ''))}"
        return f"{quoted}\n\n{usual}" if context.memories else quoted
    for promise in (_KEPT, _KEEPS, _NOTED_ONLY):
        usual = usual.replace(promise, "This is off the record, so I won't keep it.")
    return usual


def _from_memory(text: str, context: Context, person: Person, name: str, noted: str) -> str:
    query = context.query
    if _WHO_ARE_YOU.search(text):
        return f"I'm {literal(name)}. {_connect(person)}"
    asks_name = query.asks and _MY_NAME.search(text)
    if asks_name and person.name:
        return f"You're {literal(person.name)}."
    if asks_name or query.asks_overview:
        return _about_them(context, person)
    if query.small_talk and (not query.asks or _GREETING.search(text)):
        return _pleasantry(text, person)
    if REMEMBER.search(text) and not query.asks_memory:
        return noted
    if story := [item for item in context.offered if item.lane == "summary" and item.spans]:
        return _quoted("Here is the story, in your own words:", story[:_MAX_SUMMARY])
    resumes = any(o.sufficient and pick.lane == "handoff" for o in context.offers for pick in o.picks)
    stood = [item for item in context.offered if item.lane == "handoff" and item.spans]
    if resumes and stood and noted != _NOTED and not any(offer.clue for offer in context.offers):
        return _quoted("Here is where we stopped:", stood)
    if steps := [item for item in context.offered if item.lane == "workflow"]:
        return _quoted("Here is how you like it done:", steps)
    if query.traces and noted != _NOTED and (told := _retold(context)):
        return _quoted(_SOME_OF_IT if len(told) > _MAX_SUMMARY else _ALL_OF_IT, told[:_MAX_SUMMARY])
    sure, near = (_with_profile(items, context) for items in _answers(text, context))
    if clues := [offer.clue for offer in context.offers if offer.clue]:
        return "\n\n".join([*clues, _quoted("Here is what I remember:", sure)] if sure else clues)
    if not (query.asks or query.requests):
        looking_up = len(text.split()) <= _FRAGMENT_WORDS and not query.tells
        return _quoted("Here is what I remember:", sure) if sure and looking_up else noted
    if sure:
        return _quoted("Here is what I remember:", sure)
    if near:
        return _quoted("I don't think you've told me. The nearest I have is:", near)
    nothing = "I don't remember anything about that." if query.asks_memory else "I know nothing about that."
    said = _NOTED_ONLY if query.tells else nothing
    return f"{said}\n\n{_connect(person)}"


def _connect(person: Person) -> str:
    if not person.is_owner:
        return f"{_ONLY_QUOTES} To talk freely, ask the owner to connect a model."
    return f"{_ONLY_QUOTES} To talk freely, connect a model (Ollama, LM Studio or OpenRouter) in Settings."


def _about_them(context: Context, person: Person) -> str:
    """Who they are and what they have told, or failing any memory the last things that they stated."""
    used = context.receipt.used
    facts = [
        item for item in (*context.offered, *used) if item.lane in ("profile", "critical") and item.memory
    ]
    facts += [item for item in context.memories if (item.score or 0) >= SURE]
    said = [item for item in used if item.lane == "tail" and item.role == "user"]
    facts = facts or [item for item in said if not is_request(item.text)][-_MAX_QUOTES:]
    known = f"You're {literal(person.name)}. " if person.name else ""
    if not facts:
        return f"{known}I have no memories of you yet. {_KEEPS}"
    return _quoted(
        f"{known}Here is what I remember:", list({item.memory or item.text: item for item in facts}.values())
    )


def _retold(context: Context) -> list[Item]:
    """The close matches, best first, without earlier requests for them."""
    told = [(hit, item) for hit, item in context.matches if not (hit.only_asks or is_request(item.text))]
    subject = set(context.query.terms)
    return [
        item for hit, item in told if hit.sure or (hit.by_meaning and subject & {*words.terms(item.text)})
    ]


def _answers(text: str, context: Context) -> tuple[list[Item], list[Item]]:
    """What surely bears on the message, and failing that what comes nearest."""
    query = context.query
    memories = [item for item in context.memories if (item.score or 0) >= SURE]
    if memories and query.role == "user" and not (query.period and not any(item.mark for item in memories)):
        best = max(item.score or 0 for item in memories)
        close = [item for item in memories if (item.score or 0) >= best - _RELEVANCE_MARGIN]
        return close[:_MAX_QUOTES], []
    asked = set(words.terms(text))
    # An earlier question is no answer, unless it said something besides.
    told = [
        (hit, item)
        for hit, item in context.matches
        if hit.matches
        and not (hit.only_asks and (not hit.sure or len(set(words.terms(item.text)) - asked) < 2))
    ]
    sure = [(hit, item) for hit, item in told if hit.sure or hit.by_date]
    best = [item for hit, item in sure[:_MAX_QUOTES] if hit.score >= sure[0][0].score - _RANK_MARGIN]
    return best, [item for _, item in told[:1]]


def _with_profile(items: list[Item], context: Context) -> list[Item]:
    """A recalled message leaves out the sentences that the profile has, which may be the answer."""
    quoted = {span.message for item in items for span in item.spans if item.lane == "message"}
    profile = (item for item in context.offered if item.lane == "profile" and item.spans)
    return [*items, *(item for item in profile if item.spans[0].message in quoted)]


def _pleasantry(text: str, person: Person) -> str:
    if _THANKS.search(text):
        return "You're welcome."
    if not _GREETING.search(text):
        return "All right."
    hello = f"Hello, {literal(person.name)}." if person.name else "Hello."
    return f"{hello} {_KEEPS}"


def _quoted(opening: str, items: Sequence[Item]) -> str:
    """In time order, each with whatever corrects it."""
    distinct = {each.text: each for item in items for each in (item, *item.needs)}
    in_order = sorted(
        distinct.values(), key=lambda item: (item.said_at.timestamp() if item.said_at else 0, item.place)
    )
    parts = [opening]
    for attribution, said in groupby(in_order, key=_attribution):
        parts += [attribution, *map(_quotation, said)]
    return "\n\n".join(parts)


def _attribution(item: Item) -> str:
    if item.file:
        return f"From {literal(item.file)}:"
    author = literal(item.speaker) or ("I" if item.role == "assistant" else "you")
    return f"On {spell_date(item.said_at)} {author} said:" if item.said_at else f"Once {author} said:"


def _quotation(item: Item) -> str:
    lines = "\n".join(f"> {literal(line.strip())}" for line in item.text.splitlines())
    return f"{lines}\n\n*({literal(item.mark)})*" if item.mark else lines
