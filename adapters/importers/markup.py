"""The words of a piece of HTML, with its paragraphs, lists and code."""

import re
from html.parser import HTMLParser

_BLOCKS = ("p", "div", "ul", "ol", "table", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6")
_OPENING = {"br": "\n", "li": "\n- ", "tr": "\n", "pre": "\n\n```\n", **dict.fromkeys(_BLOCKS, "\n\n")}
_CLOSING = {"td": " | ", "th": " | ", "pre": "\n```\n\n", **dict.fromkeys(_BLOCKS, "\n\n")}
_UNSEEN = ("script", "style")


def plain_text(html: str) -> str:
    reader = _Reader()
    reader.feed(html.replace("<![", "&lt;!["))  # The parser gives up on a section that it does not know.
    reader.close()
    return re.sub(r"\n{3,}", "\n\n", "".join(reader.pieces).replace("\n- \n\n", "\n- ")).strip()


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._within = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._within = tag if tag in ("pre", *_UNSEEN) else self._within
        self.pieces.append(_OPENING.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self._within = "" if tag == self._within else self._within
        self.pieces.append(_CLOSING.get(tag, ""))

    def handle_data(self, data: str) -> None:
        if self._within == "pre" or not (self._within or (data.isspace() and "\n" in data)):
            self.pieces.append(data)
