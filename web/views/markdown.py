"""A reply's Markdown as HTML that is safe to show.

Two of the three guards are here: the parser emits no raw HTML and no images, and its output is then
cut down to an allow-list. The third is the Content-Security-Policy in `guards.py`.
MathML has an allow-list of its own, in `maths.py`, and is put in afterwards.
"""

import re
from collections.abc import Sequence
from itertools import accumulate

import bleach
import pygments
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock, table
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup, escape
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name  # pyright: ignore[reportUnknownVariableType]
from pygments.util import ClassNotFound

from ...engine.language.caches import cached
from ...engine.model.journal import Role
from .maths import find_maths, to_mathml

_ALLOWED: dict[str, list[str]] = {
    **{tag: [] for tag in ("p", "br", "hr", "em", "strong", "s", "code", "blockquote", "ul", "li")},
    **{tag: [] for tag in ("thead", "tbody", "tr")},
    **{tag: ["class"] for tag in ("h2", "div", "span", "th", "td")},
    "a": ["href", "title", "rel", "target"],
    "ol": ["start"],
    "pre": ["tabindex"],
    "table": ["tabindex"],
}
_MAX_MATHS_CHARS = 20_000
"""In one reply. Formulas past this stay as they were written."""
_MAX_CELLS = 10_000
"""In one reply."""
_FORMULA = re.compile(r'<span class="maths">(\d+)</span>')
_TABLE_ROW = re.compile(r"^(> )?((?:… )?\\?\|.*\|(?: …)?) *(\n|\Z)", re.MULTILINE)


@cached(128)
def to_html(text: str, quoting: bool = False) -> Markup:
    """A reply that is `quoting` was put together from people's words, whose escaped brackets are no maths."""
    tokens = _parser.parse(_without_pipes(text)) if quoting else _maths_parser.parse(text)
    for token in tokens:
        _fit_to_page(token)
    formulas: list[Token] = []
    html = sanitize(_parser.renderer.render(tokens, _parser.options, {"formulas": formulas}))
    sizes = accumulate(len(each.info) for each in formulas)
    shown = [_formula(each, size <= _MAX_MATHS_CHARS) for each, size in zip(formulas, sizes, strict=True)]
    return Markup(_FORMULA.sub(lambda place: shown[int(place[1])], html))


def _formula(token: Token, affordable: bool) -> str:
    written = escape(token.info)
    if mathml := affordable and to_mathml(token.content, token.markup):
        return f'<span class="maths" data-source="{written}">{mathml}</span>'
    return f'<span class="latex">{written}</span>'


def _without_pipes(text: str) -> str:
    """A quotation may hold only some rows of a table, so each becomes a line of its cells."""

    def line(row: re.Match[str]) -> str:
        cells = [cell.strip() for cell in re.split(r"\\?\|", row[2]) if cell.strip(" :-")]
        return f"{row[1] or ''}{' · '.join(cells)}{row[3]}" if cells else ""

    return _TABLE_ROW.sub(line, text)


def as_read(text: str, role: Role) -> str:
    """Plain text, for a quotation: a reply without its Markdown, and a person's words as typed."""
    if role == "user":
        return text
    blocks = (_plain(token).strip() for token in _parser.parse(_without_pipes(text)))
    return "\n".join(filter(None, blocks)) or text


def _plain(token: Token) -> str:
    if token.children:
        return "".join(map(_plain, token.children))
    return "\n" if token.type.endswith("break") else token.content


def sanitize(html: str) -> str:
    """The only use of bleach, which has had its last release. `nh3.clean` can take its place."""
    return bleach.clean(html, tags=set(_ALLOWED), attributes=_ALLOWED, protocols={"http", "https", "mailto"})


def _fit_to_page(token: Token) -> None:
    if token.type in ("heading_open", "heading_close"):
        # The page has the one h1, and a reply must not make its outline skip a level.
        if token.nesting == 1:
            token.attrSet("class", token.tag)
        token.tag = "h2"
    elif token.type == "link_open":
        token.attrs.update(rel="noopener noreferrer", target="_blank")
    elif token.type == "table_open":
        token.attrSet("tabindex", "0")
    elif style := token.attrs.pop("style", None):
        token.attrSet("class", str(style).removeprefix("text-align:"))
    for child in token.children or ():
        _fit_to_page(child)


def _highlighted(code: str, language: str) -> str:
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return escape(code)
    return pygments.highlight(code, lexer, HtmlFormatter[str](nowrap=True))


class _Renderer(RendererHTML):
    def fence(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        language = next(iter(tokens[idx].info.split()), "")
        return (
            f'<div class="code"><div class="code-bar"><span>{escape(language)}</span></div>'
            f'<pre tabindex="0"><code>{_highlighted(tokens[idx].content, language)}</code></pre></div>'
        )

    code_block = fence

    def maths(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        env["formulas"].append(tokens[idx])
        place = f'<span class="maths">{len(env["formulas"]) - 1}</span>'
        return f"<p>{place}</p>" if tokens[idx].block else place


def _affordable_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Short rows are filled out, so a little text can make many cells. Too many are shown as written."""
    if not (found := table(state, start, end, True)) or silent:
        return found
    last = next((line for line in range(start, end) if state.isEmpty(line)), end)
    columns = state.src.count("|", state.bMarks[start + 1], state.eMarks[start + 1]) + 1
    cells = state.env.get("cells", 0) + columns * (last - start)
    if cells <= _MAX_CELLS:
        made = table(state, start, end, False)
        state.env["cells"] = cells - columns * (last - state.line)
        return made
    token = state.push("fence", "code", 0)
    token.content, state.line = state.getLines(start, last, state.blkIndent, True), last
    return True


def _new_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}, renderer_cls=_Renderer)
    parser.block.ruler.at("table", _affordable_table, {"alt": ["paragraph", "reference"]})
    return parser.enable(["table", "strikethrough"]).disable("image")


_parser, _maths_parser = _new_parser(), _new_parser().use(find_maths)
for _each in (_parser, _maths_parser):
    _each.parse("*a*")  # The first use builds the lists of rules, which two threads must not do at once.
