"""Finding the code, drafts and long pastes in a message."""

import re
from dataclasses import dataclass
from typing import Literal

from .sections import definitions, layout, title

Form = Literal["code", "prose"]

_CODE_LINES, _CODE_CHARS, _BARE_CODE_LINES = 3, 120, 8
_PASSAGE, _LETTER, _DRAFT, _PASTE = 80, 150, 400, 1_500
_ASIDE = 240
_PROSE_FENCES = ("markdown", "md")
_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[ \t]*\S[^\n]*)*")
_SALUTATION = re.compile(r"[*> ]{0,4}(?:(?:dear|to whom)\b.{0,60}|subject:.*|(?:hi|hello) .{1,30},)$", re.I)
_RULE = re.compile(r"[-*_]{3,}")
_OFFER = re.compile(r"(?:let me know|feel free|i hope this|would you like|shall i|want me to)\b", re.I)
_CODE_START = re.compile(r"^(?:import |from \S+ import |package |use |using |#include|#!|@\w)", re.M)


@dataclass(frozen=True)
class Block:
    start: int
    end: int
    form: Form
    language: str = ""
    lead: str = ""
    """The last line of talk before it."""
    alone: bool = True
    """Whether it is a document by itself, and not only if it revises one."""


def blocks(text: str, *, pasted: bool, commissioned: bool = False, revised: bool = False) -> list[Block]:
    """`pasted` if a person sent the text. Otherwise it may answer a request to write, or to revise."""
    if len(text) < _PASSAGE // 2:
        return []
    fences, headings = layout(text)
    if fences and not (text.startswith("# ") and len(headings) > 1 and (pasted or commissioned or revised)):
        return [
            Block(start, end, "prose" if language in _PROSE_FENCES else "code", language, _lead(text, opens))
            for opens, start, end, language in fences
            if text.count("\n", start, end) + 1 >= _CODE_LINES or end - start >= _CODE_CHARS
        ]
    defined = [] if fences else definitions(text)
    if len(defined) > 1 and text.count("\n") >= _BARE_CODE_LINES:
        imports = _CODE_START.search(text, 0, defined[0][0])
        start = imports.start() if imports else defined[0][0]
        return [Block(start, len(text), "code", lead=_lead(text, start))]
    return _prose(text, [start for start, _ in headings], pasted, commissioned, revised)


def _prose(text: str, headings: list[int], pasted: bool, commissioned: bool, revised: bool) -> list[Block]:
    paragraphs = list(_PARAGRAPH.finditer(text))
    opening = paragraphs[:3]
    letter = next((p.start() for p in opening if _SALUTATION.match(p[0].partition("\n")[0][:200])), None)
    heading = next((p.start() for p in opening if p.start() in headings[:1]), None)
    introduced = next((p.end() for p in opening[:1] if len(p[0]) < _ASIDE and p[0].endswith(":")), None)
    start = min((each for each in (letter, heading) if each is not None), default=introduced or 0)
    body = [p for p in paragraphs if p.start() >= start]
    ruled_off = len(body) > 2 and _RULE.fullmatch(body[-2][0])
    if (
        not pasted
        and len(body) > 1
        and len(body[-1][0]) < _ASIDE
        and (ruled_off or _OFFER.match(body[-1][0]) or (len(headings) > 1 and body[-1][0].endswith("?")))
    ):
        del body[-1]
    body = [p for p in body if not _RULE.fullmatch(p[0])]
    if not body:
        return []
    start, end = body[0].start(), body[-1].end()
    size = end - start
    if letter is not None and len(body) > 2:
        alone = size >= _LETTER and (pasted or commissioned or size >= _DRAFT)
    elif pasted:
        alone = size >= (_DRAFT if len(headings) > 1 or introduced else _PASTE)
    else:
        alone = size >= _DRAFT and (commissioned or bool(len(headings) > 1 and title(text[start:end])))
    if alone or heading is not None or (size >= _PASSAGE and revised) or (size >= _DRAFT and pasted):
        return [Block(start, end, "prose", lead=_lead(text, start), alone=alone)]
    return []


def _lead(text: str, start: int) -> str:
    line = text[max(0, start - _ASIDE) : start].rstrip().rpartition("\n")[2]
    return "" if line.lstrip().startswith(("```", "~~~")) else line
