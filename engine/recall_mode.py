"""Answering with no language model: by quoting what is remembered, and never by inventing."""

import re

from .context.composer import Context
from .context.receipt import Item
from .journal import Person
from .text.calendar_words import spell_date

_MAX_QUOTES = 3
_SCORE_MARGIN = 1.5
"""A match that scores this far below the best is not worth quoting beside it."""

_CONNECT = (
    "I'm in recall mode, so I can only quote what I've been told. To talk freely, connect a model "
    "(Ollama, LM Studio or OpenRouter) in Settings."
)
_THANKS = re.compile(r"thank|thx|cheers|\bty\b", re.IGNORECASE)
_GREETING = re.compile(r"\b(?:hi|hello|hey|hiya|morning|afternoon|evening|how are you)\b", re.IGNORECASE)
_REQUEST = re.compile(
    r"\W*(?:please )?(?:write|make|give|show|find|list|help|explain|suggest|recommend|book|plan|draft|"
    r"translate|summari[sz]e|search|describe) ",
    re.IGNORECASE,
)
_MARKDOWN = re.compile(r"([\\`*_\[\]<>~|&])|^([#+=-])|(?<=^\d)([.)])|(?<=^\d\d)([.)])")


def answer(text: str, context: Context, person: Person) -> str:
    """The reply, as Markdown."""
    query = context.query
    if query.small_talk and not (query.asks and not _GREETING.search(text)):
        return _pleasantry(text, person)
    if not (query.asks or _REQUEST.match(text)):
        return "Noted. I'll remember that."
    statements = [(hit, item) for hit, item in context.matches if hit.matches and not hit.only_asks]
    sure = [(hit, item) for hit, item in statements if hit.sure or hit.by_date]
    if not statements:
        nothing = (
            "I don't remember anything about that." if query.asks_memory else "I know nothing about that."
        )
        return f"{nothing}\n\n{_CONNECT}"
    found = sure or statements[:1]
    best = [item for hit, item in found[:_MAX_QUOTES] if hit.score >= found[0][0].score - _SCORE_MARGIN]
    opening = "Here is what I remember:" if sure else "I don't think you've told me. The nearest I have is:"
    return "\n\n".join([opening, *map(_quotation, sorted(best, key=lambda item: item.place))])


def _pleasantry(text: str, person: Person) -> str:
    if _THANKS.search(text):
        return "You're welcome."
    if not _GREETING.search(text):
        return "All right."
    hello = f"Hello, {_literal(person.name)}." if person.name else "Hello."
    return f"{hello} Tell me anything and I'll keep it. Ask about it later and I'll quote it back."


def _quotation(item: Item) -> str:
    author = _literal(item.speaker) or ("I" if item.role == "assistant" else "you")
    when = f"On {spell_date(item.said_at)}" if item.said_at else "Once"
    lines = "\n".join(f"> {_literal(line.strip())}" for line in item.text.splitlines())
    return f"{when} {author} said:\n\n{lines}"


def _literal(text: str) -> str:
    """A person's words, kept from being read as Markdown."""
    return _MARKDOWN.sub(lambda match: "\\" + match[0], text)
