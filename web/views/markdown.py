"""A reply's Markdown as HTML that is safe to show.

Two of the three guards are here: the parser emits no raw HTML and no images, and its output is then
cut down to an allow-list. The third is the Content-Security-Policy in `guards.py`.
"""

from collections.abc import Sequence
from functools import lru_cache

import bleach
import pygments
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup, escape
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name  # pyright: ignore[reportUnknownVariableType]
from pygments.util import ClassNotFound

from ...engine.model.journal import Role

_ALLOWED: dict[str, list[str]] = {
    **{tag: [] for tag in ("p", "br", "hr", "em", "strong", "s", "code", "blockquote", "ul", "li")},
    **{tag: [] for tag in ("thead", "tbody", "tr")},
    **{tag: ["class"] for tag in ("h2", "div", "span", "th", "td")},
    "a": ["href", "title", "rel", "target"],
    "ol": ["start"],
    "pre": ["tabindex"],
    "table": ["tabindex"],
}


@lru_cache(maxsize=128)
def to_html(text: str) -> Markup:
    tokens = _parser.parse(text)
    for token in tokens:
        _fit_to_page(token)
    return Markup(sanitize(_parser.renderer.render(tokens, _parser.options, {})))


def as_read(text: str, role: Role) -> str:
    """Plain text, for a quotation: a reply without its Markdown, and a person's words as typed."""
    if role == "user":
        return text
    blocks = (_plain(token).strip() for token in _parser.parse(text))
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


_parser = (
    MarkdownIt("commonmark", {"html": False, "breaks": True}, renderer_cls=_Renderer)
    .enable(["table", "strikethrough"])
    .disable("image")
)
