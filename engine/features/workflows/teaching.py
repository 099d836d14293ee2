"""Reading a workflow from what was said: stated at once, or worked out over several turns."""

from collections.abc import Sequence
from re import Match

from ...language.patterns import one_of, pattern
from ...language.reading.requests import is_request
from ...language.sentences import asks, sentences, trimmed
from ...model.journal import ERASED, Message, Span
from ...model.reading import MessageInContext
from ...model.workflows import Part, Role

_MAX_CHARS, _CHANGE_CHARS, _CLOSING_CHARS = 1_500, 300, 200

FORMAT = one_of(
    "format, template, layout, structure, style, routine, process, workflow, checklist, procedure"
)
_LEAD = (
    r"^\W*(?:(?:ok|okay|so|also|btw|fyi|remember|note|from now on|for the record|by the way)\W+(?:that )?)*"
)
_TASK = r"(?P<task>[^,:.?\n]{3,80}?)"
_ADVERB = r"(?:(?:always|usually|normally|first|then|also|just|finally|like to|have to|need to) )*"
_STATED = [
    pattern(rf"""{_LEAD}(?:when(?:ever)?|(?:every|each|any) time|before|after) (?:i|we) {_TASK}
        (?:[,:]\s*|\s(?=(?:i|we) ))"""),
    pattern(rf"{_LEAD}(?:to|for) {_TASK},? (?=(?:i|we) (?:always|usually|normally|first)\b)"),
]
_DECLARED = [
    pattern(rf"""{_LEAD}(?:(?:here|this)(?:'s| is) )?(?:how|the way) (?:i|we) (?:always |usually |like to )?
        {_TASK}(?::|\.$|,? is\b)"""),
    pattern(rf"""{_LEAD}(?:(?:here|this)(?:'s| is) )?(?:my|our) (?:usual |standard |new )?
        (?:{FORMAT}|steps|method) for {_TASK}(?::|\.$| is\b| are\b| goes\b)"""),
    pattern(rf"""{_LEAD}(?:(?:here|this)(?:'s| is) )?(?:my|our) (?:usual |standard |new )?
        (?P<name>{_TASK} {FORMAT})(?::|\.$| is\b| goes\b)"""),
]
_BETWEEN_STEPS = pattern(r"[,;\n]|\.\s|\b(?:and|then)\b")
_NOT_DOING = pattern(rf"""
    \W*(?:(?:i|we) )?{_ADVERB}(?:(?:am|was|were|had|get|got|feel|felt|think|hate|love|like|miss|want|wish|know
    |end|tend|start to|become|can|could|would|cry|panic|worry|forget|remember|wonder|realise|realize|see|went
    |did|saw|took|made|came|left|found|said|it|he|she|they|there|my|the|an?|very|so|too|really|\w+[^e]ed)\b|'\w)
""")
_CARRIES_ON = pattern(r"""
    \W*(?:(?:and )?then|first|second|third|next|after(?:wards| that)?|finally|last(?:ly)?|once|step
    |i (?:then|also|always))\b|\s*(?:[-*•]|\d+[.)])
""")
_NAMING = pattern(rf"""
    \b(?:(?:call|name) (?:that|this|it)(?: one| {FORMAT})?|(?:save|remember|keep) (?:that|this|it)
    (?: one| {FORMAT})? as|(?:that|this)(?:'s| is| will be)(?= (?:my|our|the) (?:[\w-]+ ){{1,3}}{FORMAT}))\s
    (?!a day|a night|quits|even|done|off\b)["“'‘]?(?:(?:the|my|our) )?["“'‘]?(?P<name>\w[\w' -]{{1,50}}?)
    (?=["”'’]?(?: (?:from now on|going forward|in future|please|and|so|for)\b|[.,!;]|\s*$))
""")
_APPROVES = pattern(r"""
    ^\W*(?:(?:yes|yep|ok|okay|ah|oh|thanks)\W+)*(?:(?:that's|that is|this is|looks) )?
    (?:perfect|exactly|great|spot on|much better|just right|that's it|love it|lovely|brilliant|that works)
    (?:\W*$|[,.!])
""")
_FOR_GOOD = pattern(
    r"\b(?:from now on|going forward|in (?:the )?future|always|every (?:time|week|month)|next time)\b"
)
_LIKE_THAT = pattern(rf"\b(?:like (?:that|this)|(?:that|this) (?:way|{FORMAT}))\b")
_ONCE = pattern(r"\b(?:this time|this once|just (?:for )?(?:today|now)|this week only|for this one)\b")
_CHANGES = pattern(r"""
    ^\W*(?:(?:no|ok|okay|good|nice|better|great|hmm|now|and|also|but|please|actually|almost|close|thanks|maybe
    |can you|could you|a bit|a little|much|even|still|way|just)\W+)*
    (?:shorter|longer|simpler|tighter|warmer|plainer|friendlier|punchier|more|less|fewer|too|no|without|add|drop
    |remove|cut|lose|skip|put|move|use|keep|include|leave|swap|replace|change|sort|group|number|bold|mention
    |(?:start|end|open|close|lead|finish) (?:it )?(?:with|on|by)|sign|don't|always|never|only|bullets?
    |make (?:it|that|them|the|each)|turn (?:it|that)|(?:in|as) (?:a table|a list|bullet))\b
    (?! (?:thanks|idea|worries))
    |\binstead\b|\bat the (?:top|end|bottom)\b|\b(?:first|last)\W*$|\bshould (?:be|go|come|have)\b
""")
_AMENDS = pattern(r"""
    \b(?:add|drop|remove|cut|skip|put|move|include|leave out|swap|replace|change|update|stop|no longer|also
    |should|needs?|now|instead)\b
""")
_USES = pattern(r"""
    \W*(?:(?:please|now|ok|can you|could you)\W+)*(?:write|draft|give|do|use|make|send|show|what|how
    |does|is|why|i need|we need|(?:put|turn) (?:this|that|these|it))\b
""")
_ANEW = pattern(r"""
    \W*(?:(?:please|now|ok|can you|could you)\W+)*(?:(?:write|draft|give me|make) (?:me )?(?:an?|the|my)\s
    (?!\w+ (?:\w+er|more|less|bold)\b)|what\b|(?:put|turn) \w+ in(?:to)? .*:)
""")
_ASKING = pattern(r"\W*(?:(?:please|hi|hey|ok|can you|could you|would you|help me|i need you to)\W+)*")


def stated(said: MessageInContext) -> list[Part]:
    """A task with two or more steps: "When I send an invoice, I total it and copy in Marit"."""
    message = said.message
    for start, end in said.earnest:
        sentence = message.text[start:end]
        forms = ((form, form.match(sentence)) for form in (*_STATED, *_DECLARED))
        for form, match in forms:
            if match is None or asks(sentence) or _ONCE.search(sentence):
                continue
            if form in _STATED and not said.asserts(start, end):  # A declared one reads like orders.
                continue
            last = _end_of_steps(message.text, end, opens=not sentence[match.end() :].strip())
            steps = [
                s for s in _BETWEEN_STEPS.split(message.text[start + match.end() : last]) if s.strip(" .")
            ]
            doing = [step for step in steps if not _NOT_DOING.match(step)]
            if form in _DECLARED:
                sound = len(steps) >= 2 and (
                    len(steps) > 2 or not sentence[match.end() :].strip() or ":" in match[0]
                )
            else:
                habit = not _NOT_DOING.match(match["task"]) and steps[:1] == doing[:1]
                sound = habit and len(doing) >= 2
            if sound and ERASED not in match["task"]:
                named = [_group(message, match, "name", start)] if match.groupdict().get("name") else []
                return [_group(message, match, "task", start), *named, _part("start", message, start, last)]
    return []


def naming(said: MessageInContext) -> list[Part]:
    message = said.message
    match = None if asks(message.text) and "call" not in message.text else _NAMING.search(message.text)
    if match and len(match["name"].split()) <= 5 and any(a <= match.start() < b for a, b in said.earnest):
        return [_group(message, match, "name", 0)]
    return []


def may_close(said: MessageInContext) -> bool:
    """Whether it could be the end of working something out."""
    text = said.message.text
    return len(text) <= _CLOSING_CHARS and bool(naming(said) or _APPROVES.match(text) or for_good(text))


def for_good(text: str) -> bool:
    return bool(_FOR_GOOD.search(text) and _LIKE_THAT.search(text))


def amends(sentence: str) -> bool:
    """Whether a sentence that names a workflow changes it, and does not merely use it."""
    return bool(_AMENDS.search(sentence) or _FOR_GOOD.search(sentence)) and not (
        _ONCE.search(sentence) or (_USES.match(sentence) and not _FOR_GOOD.search(sentence))
    )


def worked_out(closing: Message, earlier: Sequence[Message]) -> list[Part]:
    """The request, the changes asked for since, and the reply that was accepted."""
    changes: list[Part] = []
    if _CHANGES.search(opening := closing.text[: max(0, _start_of_naming(closing))]) and opening.strip():
        changes.append(_part("change", closing, 0, len(opening)))
    example = [_part("example", m, 0, len(m.text)) for m in earlier[-1:] if m.role == "assistant"]
    for message in reversed([m for m in earlier if m.role == "user"]):
        if (
            len(message.text) <= _CHANGE_CHARS
            and _CHANGES.search(message.text)
            and not _ANEW.match(message.text)
        ):
            changes += [] if _ONCE.search(message.text) else [_part("change", message, 0, len(message.text))]
        elif not _APPROVES.match(message.text):
            return [*_request(message), *reversed(changes), *example]
    if not changes:
        return []
    # Nothing came before the changes, so the first of them was the request.
    [first] = [m for m in (*earlier, closing) if m.id == changes[-1].span.message]
    return [*_request(first), *reversed(changes[:-1]), *example]


def _start_of_naming(message: Message) -> int:
    match = _NAMING.search(message.text)
    return match.start() if match else 0


def _request(message: Message) -> list[Part]:
    """What was asked for, less that day's material after a colon."""
    text, found = message.text, sentences(message.text)
    start, end = next((each for each in found if is_request(text[each[0] : each[1]])), found[0])
    end = colon if (colon := text.find(": ", start, end)) > start else end
    asking = _ASKING.match(text, start, end)
    task = asking.end() if asking and asking.end() < end else start
    return [_part("task", message, task, end), _part("start", message, start, end)]


def _end_of_steps(text: str, end: int, *, opens: bool) -> int:
    """After a bare heading every sentence is a step. Otherwise only those that carry on are."""
    limit = end + _MAX_CHARS
    for start, stop in sentences(text):
        if start >= end:
            if stop > limit or asks(text[start:stop]) or not (opens or _CARRIES_ON.match(text, start)):
                break
            end = stop
    return end


def _group(message: Message, match: Match[str], role: Role, offset: int) -> Part:
    return _part(role, message, offset + match.start(role), offset + match.end(role))


def _part(role: Role, message: Message, start: int, end: int) -> Part:
    start, end = trimmed(message.text, start, end)
    return Part(role, Span(message.id, start, end), message.said_at, message.text[start:end])
