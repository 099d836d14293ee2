"""Google Takeout's My Activity as a web page, turned into the entries that its JSON would have."""

import re
from collections.abc import Generator, Iterator
from html import unescape
from typing import IO

from ..decoding import text_of, text_stream
from .records import MAX_RECORD_CHARS, NOT_UNICODE, Record, Unreadable
from .values import Object

_CHUNK_CHARS = 1_000_000
"""The first entry comes within this much, after the page's styles."""
_PAGE = re.compile(r"[\s\ufeff]*<(?:!doctype html|html)", re.IGNORECASE)
_ENTRY, _CELL = '<div class="outer-cell', '<div class="content-cell'
_PRODUCT = re.compile(r'mdl-typography--title">([^<]*)')
_BREAK = re.compile(r"<br ?/?>\n?")
_BLOCK = re.compile(r"<(?:p|h\d|ol|ul|pre|table|div|blockquote)[ >]")
_TAG = re.compile(r"<[^<>]*>")
_TIME = re.compile(r"(?=.*\d{4})(?=.*\d[:.]\d\d[:.]\d\d).{12,60}")
_FILE = re.compile(r"-(?:\s|&nbsp;)+<a ")
_REMARK = re.compile(r"Attached \d+ files?\.|\d+ generated images?\.")


def is_page(head: bytes) -> bool:
    return bool(_PAGE.match(text_of(head, "ignore")))


def entries(stream: IO[bytes], head: bytes) -> Generator[Record]:
    text = text_stream(stream, head)
    try:
        for number, html in enumerate(_split(text), 1):
            yield Record(f"entry {number}", _entry(html))
    except UnicodeDecodeError:
        if _ENTRY.encode() in head or b"mdl-" in head:  # Any other page is passed over.
            raise Unreadable(NOT_UNICODE) from None
    finally:
        text.detach()


def _split(text: IO[str]) -> Iterator[str]:
    _, found, held = text.read(_CHUNK_CHARS).partition(_ENTRY)
    while found:
        *whole, held = (held + (chunk := text.read(_CHUNK_CHARS))).split(_ENTRY)
        yield from whole
        if len(held) > MAX_RECORD_CHARS:
            raise Unreadable(f"holds an entry of over {MAX_RECORD_CHARS:,} characters")
        if not chunk:
            if held.count(_CELL) < 2 and "</html>" not in held:
                raise Unreadable("cut short, so it was read only up to the fault")
            yield held
            return


def _entry(html: str) -> Object:
    """Its first cell has the prompt's lines, any files, the time, and then the reply."""
    heading, _, cells = html.partition(_CELL)
    cell, _, details = cells.partition(_CELL)
    body = cell.partition(">")[2]
    block = _BLOCK.search(body)
    start = block.start() if block else len(body)
    lines = _BREAK.split(body[:start])
    last = max((n for n, line in enumerate(lines) if n and _TIME.fullmatch(_words(line).strip())), default=0)
    if not last:
        return {"header": _product(heading), "title": "\n".join(map(_words, lines))}
    files = [line for line in lines[1:last] if _FILE.match(line)]
    said = [line for line in lines[:last] if line not in files and not _REMARK.fullmatch(_words(line))]
    return {
        "header": _product(heading),
        "title": "\n".join(map(_words, said)),
        "time": _words(lines[last]),
        "safeHtmlItem": [{"html": "<br>".join(lines[last + 1 :]) + body[start:]}],
        "attachedFiles": files,
        "details": details,
    }


def _product(heading: str) -> str:
    return found[1] if (found := _PRODUCT.search(heading)) else ""


def _words(html: str) -> str:
    return unescape(_TAG.sub("", html)).replace("\xa0", " ")
