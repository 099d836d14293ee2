"""The text of a file, by what its first bytes say that it is. Libraries load only when they are needed."""

import base64
import io
import re
import zipfile

from ...engine.model.attachments import MAX_FILE_CHARS, MAX_PAGES, MAX_PICTURE_BYTES, ReadFile
from ...engine.model.errors import BadInput
from ..decoding import text_of

_PICTURES = {
    "image/png": rb"\x89PNG\r\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"(?s)RIFF....WEBP",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
"""Begins a .doc, and also any Office file with a password."""
_MAX_UNPACKED = 200_000_000
_WRAPPED = re.compile(r"(?<=[\w,;]) ?\n(?=[a-zà-ÿа-я])")
_OTHER_KIND = "This kind of file cannot be read. Attach text, PDF, Word (.docx), PNG, JPEG, GIF or WebP."
_DAMAGED = "It is damaged, or is not really a {}. Save or download it again."


def needs_a_library(name: str, head: bytes) -> bool:
    return head.startswith((b"%PDF-", b"PK\3\4")) or name.lower().endswith((".pdf", ".docx"))


def read(name: str, data: bytes) -> ReadFile:
    if not data:
        raise BadInput("It is empty.")
    for media_type, start in _PICTURES.items():
        if re.match(start, data):
            if len(data) > MAX_PICTURE_BYTES:
                raise BadInput(
                    f"A picture can have at most {MAX_PICTURE_BYTES // 10**6} MB. Make it smaller."
                )
            return ReadFile(name, media_type=media_type, picture=base64.b64encode(data).decode())
    if data.startswith(_OLD_OFFICE):
        raise BadInput("It is locked with a password, or in an old Office format. Save it as an open .docx.")
    if data.startswith(b"%PDF-") or name.lower().endswith(".pdf"):
        return ReadFile(name, _pdf(data), paged=True)
    text = _word(name, data) if needs_a_library(name, data) else _text(data)
    if not text.strip():
        raise BadInput("It has no text.")
    _check_length(len(text))
    return ReadFile(name, [text])


def _check_length(characters: int) -> None:
    if characters > MAX_FILE_CHARS:
        raise BadInput(f"It has more than {MAX_FILE_CHARS:,} characters, which is the limit. Split it.")


def _text(data: bytes) -> str:
    if "\0" in text_of(data[:4_096], "replace"):
        raise BadInput(_OTHER_KIND)
    return text_of(data)


def _pdf(data: bytes) -> list[str]:
    import pypdf

    pages: list[str] = []
    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise BadInput("It is locked with a password. Save a copy without one, and attach that.")
        if len(reader.pages) > MAX_PAGES:
            raise BadInput(f"It has {len(reader.pages):,} pages, and the limit is {MAX_PAGES:,}. Split it.")
        for page in reader.pages:
            pages.append(_WRAPPED.sub(" ", page.extract_text()).strip())
            _check_length(sum(map(len, pages)))
    except BadInput:
        raise
    except Exception:  # A broken file can make the parser raise anything.
        raise BadInput(_DAMAGED.format("PDF")) from None
    if not any(pages):
        raise BadInput("It has no text, so it is probably a scan. Run text recognition (OCR) on it first.")
    return pages


def _word(name: str, data: bytes) -> str:
    """As Markdown, so far as headings and the rows of tables go."""
    import docx
    from docx.table import Table

    blocks: list[str] = []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MAX_UNPACKED:
                raise BadInput(f"It unpacks to more than {_MAX_UNPACKED // 10**6} MB. Split it.")
        for block in docx.Document(io.BytesIO(data)).iter_inner_content():
            if isinstance(block, Table):
                rows = (" | ".join(" ".join(cell.text.split()) for cell in row.cells) for row in block.rows)
                blocks.append("\n".join(rows))
            elif block.text.strip():
                heading = re.fullmatch(r"Heading (\d)", (block.style and block.style.name) or "")
                blocks.append(f"{'#' * int(heading[1])} {block.text}" if heading else block.text)
    except BadInput:
        raise
    except Exception:  # As for a PDF.
        is_word = name.lower().endswith(".docx")
        raise BadInput(_DAMAGED.format("Word file") if is_word else _OTHER_KIND) from None
    return "\n\n".join(blocks)
