"""A document's differences as the page shows them, and its name as a file's."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from urllib.parse import quote

from pygments.lexers import find_lexer_class_by_name  # pyright: ignore[reportUnknownVariableType]
from pygments.util import ClassNotFound

from ...engine.model.documents import Document, Edition

_KINDS = {"+": "added", "-": "removed", " ": "same"}
_NOT_TEXT = {".pdf", ".doc", ".docx", ".png", ".jpg", ".jpeg", ".gif", ".webp"}
"""Only the text of such a file is kept, so a download must not pass for the original."""


def changes(diff: Sequence[str]) -> list[tuple[str, str]]:
    """The kind and text of each line of a unified diff."""
    return [
        ("place", f"Line {max(1, int(place[1]))}")
        if (place := re.match(r"@@ \S+ \+(\d+)", line))
        else (_KINDS[line[0]], line[1:])
        for line in diff
    ]


def file_name(document: Document, edition: Edition) -> str:
    """With no folder or character that a file system refuses. An old version says which it is."""
    printable = "".join(filter(str.isprintable, document.name))
    path = PurePosixPath(re.sub(r'[\\/:*?"<>|]+', "-", printable).strip(" -").rstrip(". ") or "document")
    stem, suffix = path.stem, path.suffix
    if suffix.lower() in _NOT_TEXT:
        stem, suffix = path.name, ".txt"
    elif not re.fullmatch(r"\.[A-Za-z]\w{0,9}", suffix):
        stem, suffix = path.name, _suffix(edition.version.language)
    return f"{stem}{'' if edition.number == document.number else f'-v{edition.number}'}{suffix}"


def attachment(name: str) -> str:
    """A Content-Disposition header, with a plainer name for clients that read only ASCII."""
    plain = re.sub(r"[^A-Za-z0-9 ._-]", "_", name)
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"


def _suffix(language: str) -> str:
    try:
        patterns = find_lexer_class_by_name(language).filenames
    except ClassNotFound:
        return ".txt"
    return next((each[1:] for each in patterns if re.fullmatch(r"\*\.\w+", each)), ".txt")
