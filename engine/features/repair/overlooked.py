"""A message that yielded no memory, though the person said "remember that" straight afterwards."""

from ...language.patterns import pattern
from ...memory.in_context import in_context
from ...model.journal import ERASED, Message
from ...model.reading import MessageInContext, Statement
from ...ports.store import Store

_MAX_CHARS, _MAX_STATEMENTS = 400, 2
_INSISTS = pattern(r"""
    \W*(?:(?:please|and|oh),? )?(?:remember|don'?t forget|make a note of) (?:that|this|it)(?:,? please)?\W*
""")
_REASON = "You asked afterwards for it to be remembered"


async def insisted_on(store: Store, message: Message) -> MessageInContext | None:
    """Not one that has a memory in any state, so what the person took back stays so."""
    if message.role != "user" or not _INSISTS.fullmatch(message.text):
        return None
    earlier = (await in_context(store.journal, message)).earlier
    meant = next((each for each in reversed(earlier) if each.role == "user"), None)
    if not meant or meant.speaker != message.speaker or len(meant.text) > _MAX_CHARS or ERASED in meant.text:
        return None
    [read] = await store.readings.of(message.person, [meant])
    spans = [each.span for each in read.statements if each.voice == "own"]
    if not 0 < len(spans) <= _MAX_STATEMENTS or await store.memories.citing(message.person, [meant.id]):
        return None
    kept = [Statement(s, kept=True, text=meant.text[s.start : s.end], reason=_REASON) for s in spans]
    return MessageInContext(meant, statements=kept)
