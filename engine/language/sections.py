"""Cutting code at its definitions, and prose at its headings or paragraphs."""

import re
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from .caches import cached
from .words import fold

_PARSER = MarkdownIt("commonmark", {"html": False}).disable(["inline", "reference", "lheading"])
_LINE_END = re.compile(r"\r\n?|\n")
_BOLD_LINE = re.compile(r"\*\*([^*\n]{2,80})\*\*:?")
_NUMBERING = re.compile(r"^\W*(?:\d+[.)\s]+)*")
_TITLE = re.compile(r"(?:# |\**Subject:\**)[ \t]*(.{1,200})")
_ABOVE_A_HEADING = re.compile(r"(?:#{2,4} |\*\*)([^\n]{2,200})\n\s{0,8}(?:#{2,4} |\*\*[^*\n]{2,80}\*\*:?\s)")
_GAP = re.compile(r"\n[ \t]*\n")
_DEFINITION = re.compile(
    r"""(?:(?:export|default|public|private|protected|internal|static|final|abstract|async|pub|data)\ ){0,4}
    (?:(?P<holder>class|struct|interface|enum|trait|impl|module|object)\ (?P<type>[A-Z_]\w*)
        (?=\ ?[:({<]|\ ?$|\ (?:extends|implements|for)\ )
    |(?:def|fn|fun|func|function|sub)\ (?:\([^()]{1,60}\)\ )?(?P<function>[\w.]+)(?=\ ?[(<\[{]|$)
    |(?:const|let)\ (?P<arrow>\w+)\ =\ (?:async\ )?\([^()]{0,200}\)[^=]{0,60}=>
    |type\ (?P<record>\w+)\ (?:struct|interface|=)
    |(?P<assigned>[\w.]+)\ <-\ function
    |(?i:create\ (?:or\ replace\ )?(?:table|view|function|procedure)\ (?:if\ not\ exists\ )?)(?P<sql>[\w.]+)
    |(?!(?:if|else|for|while|switch|catch|return|do|try|new|with|when)\b)
        (?:[\w<>\[\]*:]{1,40}\ ){0,2}(?P<method>\w+)\([^();]{0,200}\)[^(){};=]{0,60}\{$)""",
    re.VERBOSE,
)
_ABOVE = ("@", "#", "//", "/*", "*")
_CHUNK, _LONGEST = 600, 4_000


class Section(NamedTuple):
    start: int
    end: int
    key: str
    """What it defines, after its class and a dot if it has one, or its heading. It may have none."""


class Fence(NamedTuple):
    opens: int
    start: int
    end: int
    language: str


def layout(text: str) -> tuple[list[Fence], list[tuple[int, str]]]:
    """The fenced blocks, and where each heading starts."""
    if not any(mark in text for mark in ("```", "~~~", "#", "**")):
        return [], []
    lines = [0, *(match.end() for match in _LINE_END.finditer(text)), len(text)]
    fences: list[Fence] = []
    headings: list[tuple[int, str]] = []
    for token, after in pairwise([*_PARSER.parse(text), None]):
        if token is None or token.map is None:
            continue
        first = token.map[0]
        if token.type == "fence" and token.content.strip():
            start = lines[first + 1]
            end = lines[min(first + 1 + len(token.content.removesuffix("\n").split("\n")), len(lines) - 1)]
            language = "".join(re.findall(r"^[\w+#]{1,20}", token.info.strip().lower()))
            fences.append(Fence(lines[first], start, start + len(text[start:end].rstrip()), language))
        elif token.type == "heading_open" and after and not token.level:
            headings.append((lines[first], after.content))
        elif token.type == "paragraph_open" and after and not token.level:
            bold = _BOLD_LINE.fullmatch(after.content.partition("\n")[0].rstrip())
            headings += [(lines[first], bold[1])] if bold else []
    return fences, headings


def title(text: str) -> str:
    match = _TITLE.match(text) or _ABOVE_A_HEADING.match(text)
    return match[1].strip("*# ") if match else ""


def definitions(code: str) -> list[tuple[int, str]]:
    """Where each class, function and method starts, with the comments and decorators above it."""
    found: list[tuple[int, str]] = []
    holder, holder_indent, offset = "", 0, 0
    above: int | None = None
    opened: int | None = None  # The indent of a function whose body has not begun.
    body: int | None = None  # What is defined at this indent or deeper is local to a function.
    for line in code.splitlines(keepends=True):
        start, offset, bare = offset, offset + len(line), line.strip()
        if not bare or bare.startswith(_ABOVE):
            above = (start if above is None else above) if bare else None
            continue
        indent = len(line) - len(line.lstrip())
        if opened is not None and indent > opened:
            body, opened = indent, None
        if (body is None or indent < body) and (match := _DEFINITION.match(bare[:400])):
            name = match[match.lastgroup or 0]
            holder = holder if indent > holder_indent else ""
            found.append((start if above is None else above, f"{holder}.{name}" if holder else name))
            body, opened = None, None if match["holder"] else indent
            if match["holder"] and not holder:
                holder, holder_indent = name, indent
        above = None
    return found


@cached(512)
def sections(text: str, *, code: bool) -> tuple[Section, ...]:
    """In order, with only blank space between them."""
    if code:
        starts = definitions(text)
    else:
        starts = [(at, _NUMBERING.sub("", fold(words)).strip("*: ")) for at, words in layout(text)[1]]
    found: list[Section] = []
    for (start, key), (end, _) in pairwise([(0, ""), *starts, (len(text), "")]):
        cuts = [start]
        if not key:
            for gap in _GAP.finditer(text, start, end):
                cuts += [gap.end()] if not code or gap.end() - cuts[-1] >= _CHUNK else []
        for a, b in pairwise([*cuts, end]):
            while not key and b - a > _LONGEST and (cut := text.rfind("\n", a + 1, a + _LONGEST)) > 0:
                found.append(Section(a, cut, key))
                a = cut + 1
            found.append(Section(a, a + len(text[a:b].rstrip()), key))
    return tuple(each for each in found if each.start < each.end)
