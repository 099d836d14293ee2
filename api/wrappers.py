"""Telling a person's words from what their chat client puts around them, and from its own tasks.

A *wrapper* is a client's template with the files or search results in it. Clients let their owners reword
it, so it is known by its parts: blocks of material, a slot for the question, and orders about "the user".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.language.patterns import pattern

PLACE = "[the user's message]"
"""Stands in a wrapper where the words were."""

Span = tuple[int, int]

_OPENING_CHARS = 400
_LINES_COMPARED = 100
_BLOCK = "\0"

_MATERIAL_TAG = re.compile(
    r"^[ \t]*<(context|sources?|documents?|knowledge|references|search[_-]results?|attachments?|files"
    r"|attached[_-]\w+|file[_-]contents?|\w+[_-]context|environment[_-]\w+|system[_-]reminder)"
    r"(?: [^<>\n]*)?>",
    re.MULTILINE,
)
_FENCED_FILES = pattern(r"(?s)\A\s*attached (?:document|file)\(?s?\)?:\s*```.*\n```(?=\n|\Z)")
_TOOL_NOTES = pattern(r"(?s)\n\#{2,} [^\n]{1,40}\n+you have access to .*")
_RETRIEVED = pattern(r"<(?:source|document|result) (?:id|index)=|<source_id>")
_QUESTION_TAG = pattern(
    r"(?m)^[ \t]*<(user[_-]?(?:query|message|request|input|question)|query|question|task)>"
)
_QUESTION_LABEL = pattern(r"""(?m)(?:^[#* \t]{0,8}|(?<=  ))
    (?:(?:my|the|user'?s?) )?(?:question|query)(?: is)?(?::\**|[ \t]*$)""")
_QUOTING = pattern(r'(?m)(?:[:\uff1a"] ?|>\s*|^#.*\n+)\Z')
_OTHER_LABEL = pattern(r"""(?m)(?:^[#* \t]{0,8}(?:context|sources|documents|references?(?: materials?)?
    |search results|answer|response)|\bhelpful answer(?: in \w+)?):""")

_MATERIAL = r"\b(?:context|sources?|documents?|references?|search results|excerpts?|knowledge)\b"
_ANSWER = r"\b(?:answer|respond to|reply to) (?:the|a|any) (?:user'?s? |following )?(?:question|query)"
_NEAR = r"[^.\n]{0,100}?"
_ORDER = pattern(rf"""{_ANSWER}{_NEAR}{_MATERIAL}|{_MATERIAL}{_NEAR}{_ANSWER}
    |\b(?:use|given) the (?:following|provided) (?:pieces of )?(?:retrieved )?{_MATERIAL}""")
_OF_THE_USER = pattern(r"\bthe user(?:'s)? (?:query|question|message|language|request)\b")
_OF_ONESELF = pattern(r"\b(?:i|me|my)\b(?! question\b|\.e\b)")

_CHAT_TAG = pattern(r"(?m)^[ \t]*<(chat[_-]?history|conversation(?:[_-]history)?)>")
_CHAT_LINE = pattern(r"(?m)^\W{0,4}(?:user|human):|\bchat history:")
_TASK_HEADING = pattern(r"\s*\#+\s*task:")
_TASK = pattern(r"\bjson\b|\btitle\b|\btags\b|\bsearch quer|\bstandalone (?:question|quer)")
_TEXT_TO_CONTINUE = pattern(r"(?m)^[ \t]*<text>")
_ON_A_MESSAGE = pattern(r"\bthe (?:speaker's|latest user (?:query|message))")
_YOUR_TASK = pattern(r"\byour task is\b")
_QUERY_FOR_TOOLS = pattern(r"(?:history|query):")


@dataclass(frozen=True)
class Unwrapped:
    words: str
    """The person's. There are none if they sent only a file."""
    wrapper: str = ""


def unwrap(text: str) -> Unwrapped:
    """Text with no wrapper comes back as it is."""
    blocks = list(_blocks(text))
    outside = _without(text, blocks)
    spans = _tagged(outside, bool(blocks))
    if not spans and blocks:
        retrieved = any(_RETRIEVED.search(text, *block) for block in blocks)
        spans = (retrieved and _repeated(outside)) or _labelled(outside) or _beside(outside, retrieved)
    elif not spans and not (spans := _labelled(outside)):
        return Unwrapped(text)
    said = [text[start:end].strip() for start, end in spans]
    kept = [text[start:end] for start, end in _gaps(spans, len(text))]
    return Unwrapped("\n\n".join(dict.fromkeys(said)), f"\n{PLACE}\n".join(map(str.strip, kept)).strip())


def is_task(text: str, instructions: str = "") -> bool:
    """Whether the client quotes the chat to have something made of it, such as tags or search queries."""
    if '"tool_calls"' in instructions and _QUERY_FOR_TOOLS.match(text):
        return True
    blocks = list(_blocks(text))
    outside = _without(text, blocks)
    tag = _CHAT_TAG.search(outside)
    if tag and (end := outside.rfind(f"</{tag[1]}>")) > 0:
        return not (_is_personal(outside[: tag.start()]) or _tagged(outside[end:], True))
    chat = _CHAT_LINE.search(outside)
    before = outside[: chat.start()] if chat else outside
    if any(_RETRIEVED.search(text, *block) for block in blocks) and _BLOCK in before:
        return False  # What follows the material is the person's, whatever they quote.
    if _TASK_HEADING.match(text) and (chat or _TEXT_TO_CONTINUE.search(outside)):
        return True
    if chat and _TASK.search(before) and not _is_personal(before):
        return True
    on_a_message = _ON_A_MESSAGE.search(outside, 0, _OPENING_CHARS)
    return bool(
        on_a_message and _YOUR_TASK.search(outside) and not _is_personal(text[: on_a_message.start()])
    )


def _blocks(text: str) -> Iterator[Span]:
    """The material. A block runs to the last tag that could close it, since a file may hold one too."""
    at = 0
    if files := _FENCED_FILES.match(text):
        yield files.span()
        at = files.end()
    counted, fences = at, 0
    closings = {
        closing[1]: closing.end() for closing in re.finditer(r"</([\w-]+)>(?=[ \t\r]*(?:\n|\Z))", text)
    }
    for tag in _MATERIAL_TAG.finditer(text):
        if tag.start() < at:
            continue
        fences, counted = fences + text.count("```", counted, tag.start()), tag.start()
        if fences % 2 == 0 and (end := closings.get(tag[1], 0)) > tag.end():
            yield tag.start(), end
            at = counted = end
    if notes := _TOOL_NOTES.search(text, at):
        yield notes.span()


def _without(text: str, blocks: list[Span]) -> str:
    """The blocks are blanked, so that every place stays where it was."""
    pieces: list[str] = []
    at = 0
    for start, end in blocks:
        pieces += [text[at:start].replace(_BLOCK, " "), _BLOCK * (end - start)]
        at = end
    return "".join([*pieces, text[at:].replace(_BLOCK, " ")])


def _gaps(spans: list[Span], length: int) -> Iterator[Span]:
    edges = [0, *(edge for span in spans for edge in span), length]
    return zip(edges[::2], edges[1::2], strict=True)


def _tagged(outside: str, has_material: bool) -> list[Span]:
    """The question in a tag of its own, and again if the client repeats it at the end."""
    tag = _QUESTION_TAG.search(outside)
    if not tag or (end := outside.rfind(f"</{tag[1]}>")) < tag.end():
        return []
    before = outside[: tag.start()].rpartition(_BLOCK)[2]
    if before.count("```") % 2 or _is_personal(before):
        return []
    if not (has_material or tag[1].lower().startswith("user") or _is_template(before)):
        return []
    words = outside[tag.end() : end].strip()
    again = outside.rfind(words, end) if outside.rstrip().endswith(f"\n{words}") else -1
    return [(tag.end(), end), *[(again, len(outside))] * (again > 0)] if words else []


def _repeated(outside: str) -> list[Span]:
    """The last lines, if the template quotes them as well. That holds in any language."""
    outside = outside.rstrip()
    starts = [line.end() for line in re.compile("\n").finditer(outside, outside.rfind(_BLOCK) + 1)]
    for start in starts[-_LINES_COMPARED:]:
        words = outside[start:]
        first = outside.rfind(words, 0, start)
        if first > 0 and words[0].strip() and _QUOTING.search(outside[:first][-_OPENING_CHARS:]):
            return [(first, first + len(words)), (start, len(outside))]
    return []


def _labelled(outside: str) -> list[Span]:
    """What follows "Question:" in a template. Material with no tags may hold that label too."""
    labels = list(_QUESTION_LABEL.finditer(outside))
    if not labels:
        return []
    other = _OTHER_LABEL.search(outside)
    comes_first = other and other.start() > labels[0].start() and "answer" not in other[0].lower()
    label = labels[0] if comes_first or _BLOCK in outside else labels[-1]
    before = outside[: label.start()]
    beside = before.rpartition(_BLOCK)[2]
    if _BLOCK in outside:
        if beside.strip() and not _is_template(beside):
            return []
    elif _opens_personally(before) or not _ORDER.search(before):
        return []
    ends = [outside.find(_BLOCK, label.end()), len(outside)]
    if other := _OTHER_LABEL.search(outside, label.end()):
        ends.append(other.start())
    end = min(each for each in ends if each >= 0)
    return [(label.end(), end)] if outside[label.end() : end].strip() else []


def _beside(outside: str, retrieved: bool) -> list[Span]:
    """What lies around the material, less the template."""
    parts = [part for part in re.finditer(f"[^{_BLOCK}]+", outside) if part[0].strip()]
    if parts and parts[-1].end() == len(outside):
        *before, last = parts
        # Retrieved passages come in a template. What lies before them is that, in whatever language.
        own = [p for p in before if not _is_template(p[0]) and (not retrieved or _opens_personally(p[0]))]
        start = last.start()
        for paragraph in re.split(r"(?<=\n\n)", last[0].rstrip())[: None if own else -1]:
            if paragraph.strip() and not _is_template(paragraph):
                break
            start += len(paragraph)
        return [*(part.span() for part in own), *[(start, last.end())] * bool(outside[start:].strip())]
    return [part.span() for part in parts if not _is_template(part[0])]


def _is_template(text: str) -> bool:
    return bool(_ORDER.search(text) or _OF_THE_USER.search(text)) and not _opens_personally(text)


def _opens_personally(text: str) -> bool:
    return _is_personal(re.split(r"[.?!\n]", text.lstrip(), maxsplit=1)[0])


def _is_personal(text: str) -> bool:
    return bool(_OF_ONESELF.search(text, 0, _OPENING_CHARS))
