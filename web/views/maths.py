"""LaTeX in Markdown: where it is, and its MathML."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from ...engine.language.caches import cached

_MAX_CHARS = 2_000
_MAX_LINES = 60
_PAIRS = {"$$": "$$", r"\[": r"\]", r"\(": r"\)", "$": "$"}
_BODY = rf"((?:\\[^()\[\]]|\\\\\[|[^\\$`]){{1,{_MAX_CHARS}}}+)"
"""It stops at the next delimiter of any kind, so a line full of unclosed ones is read once."""
_INLINE = {
    "$$": re.compile(rf"(?<!\$)\$\$(?![ ,/-]+(?:[a-z]{{2,}} )*\$){_BODY}\$\$(?!\$)"),  # Not a price band.
    r"\[": re.compile(rf"\\\[(?!\d+\\\]|[^\W\d_]{{3,}}(?: [^\W\d_]+)*\\\]){_BODY}\\\]"),  # Not [1] or [sic].
    r"\(": re.compile(rf"\\\({_BODY}\\\)"),
    # Dollars hug their formula, and no word or number touches them from outside. Prices fail that.
    "$": re.compile(rf"(?<![A-Za-z0-9$])\$(?![\s,.;:)/]){_BODY}(?<![\s(/])\$(?![A-Za-z0-9${{])"),
}
_DEFINES = re.compile(r"\\(?:def|newcommand|newenvironment)")
"""A few lines of macros can expand without end."""
_ALIGNED = re.compile(r"(\\(?:begin|end))\{aligned\}")
_REFERENCE = re.compile(r"&#x[0-9A-Fa-f]{1,6};")
_TAGS = re.compile(
    "math|m(?:i|n|o|text|space|row|frac|sqrt|root|style|padded|phantom|enclose"
    "|sub|sup|subsup|under|over|underover|table|tr|td)"
)
_ATTRIBUTES = re.compile(
    "display|displaystyle|mathvariant|stretchy|fence|form|accent|accentunder|largeop|movablelimits"
    "|columnalign|notation|linethickness|scriptlevel|width|minsize|maxsize|lspace|rspace"
)
_VALUE = re.compile(r"[a-z-]+|-?\d?(?:\.\d+)?(?:em|ex|pt|px)?")
"""A keyword or a small length."""


def find_maths(parser: MarkdownIt) -> None:
    """A plugin that makes `maths` tokens. Their `info` is the formula as written, delimiters included."""
    parser.inline.ruler.before("escape", "maths", _inline)
    parser.block.ruler.before("fence", "maths", _block, {"alt": ["paragraph"]})


def _inline(state: StateInline, silent: bool) -> bool:
    opening = next((each for each in _PAIRS if state.src.startswith(each, state.pos)), None)
    found = opening and _INLINE[opening].match(state.src, state.pos, state.posMax)
    if not opening or not found:
        return False
    if not silent:
        token = state.push("maths", "math", 0)
        token.content, token.markup, token.info = found[1], opening, found[0]
    state.pos = found.end()
    return True


def _block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A formula over several lines, some of which could pass for a list or a heading's underline."""

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()

    opening = line(start)[:2]
    if opening not in ("$$", r"\[") or _PAIRS[opening] in line(start)[2:]:
        return False
    for last in range(start + 1, min(end, start + _MAX_LINES)):
        if not line(last) or _PAIRS[opening] in line(last)[:-2]:
            break
        if line(last).endswith(_PAIRS[opening]):
            if not silent:
                token = state.push("maths", "math", 0)
                token.info = "\n".join(map(line, range(start, last + 1)))
                token.content, token.markup = token.info[2:-2], opening
                state.line = last + 1
            return True
    return False


@cached(1_024)
def to_mathml(latex: str, opening: str) -> str | None:
    """Markup that is safe to show, or None if the formula is too long or cannot be read."""
    from latex2mathml.converter import convert_to_element  # Importing it parses a large table of symbols.

    if len(latex) > _MAX_CHARS or _DEFINES.search(latex) or not _balanced(latex):
        return None
    display = "block" if opening in ("$$", r"\[") else "inline"
    try:
        return _written(convert_to_element(_ALIGNED.sub(r"\1{align*}", latex), display=display))
    except Exception:  # The converter's errors share no base class, and some are Python's own.
        return None


def _balanced(latex: str) -> bool:
    bare = re.sub(r"\\.", "", latex)
    return bare.count("{") == bare.count("}")


def _written(element: Element) -> str:
    """The converter's own writer lets markup through, so its tree is written here, from an allow-list."""
    text = _REFERENCE.sub(lambda reference: unescape(reference[0]), element.text or "")
    if not _TAGS.fullmatch(element.tag) or (element.tag == "mi" and re.match(r"\\[A-Za-z]", text)):
        raise ValueError("An unknown command")
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in element.attrib.items()
        if _ATTRIBUTES.fullmatch(name) and _VALUE.fullmatch(value)
    )
    return f"<{element.tag}{attributes}>{escape(text)}{''.join(map(_written, element))}</{element.tag}>"
