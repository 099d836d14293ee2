"""Attached files, as they are read and before they become messages."""

from collections.abc import Sequence
from dataclasses import dataclass

from .journal import storable

MAX_FILE_BYTES = 25_000_000
MAX_PICTURE_BYTES = 5_000_000
MAX_PAGES = 1_000
MAX_FILE_CHARS = 2_000_000
MAX_FILES = 10
"""With one message."""
PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")

PICTURE = "[picture]"
"""The text of the message that stands for a picture."""

_NAME_CHARS = 120
_PART_CHARS = 3_000
_BREAKS = ("\n\n#", "\n\n", "\n", " ")


@dataclass(frozen=True)
class Picture:
    id: str
    """That of the message that stands for it."""
    media_type: str
    data: str
    """In base64."""


@dataclass(frozen=True)
class Unsent:
    """A file that has been read, and waits for its message."""

    key: str
    name: str


@dataclass(frozen=True)
class ReadFile:
    name: str
    pages: Sequence[str] = ()
    """The text of each page, or all of it as one if the file is not `paged`."""
    paged: bool = False
    media_type: str = ""
    picture: str = ""
    """In base64."""

    def parts(self) -> list[tuple[int, str]]:
        """The page, or 0, and the text of each message that it becomes."""
        if self.picture:
            return [(0, PICTURE)]
        numbered = enumerate(map(storable, self.pages), 1)
        return [(page * self.paged, part) for page, text in numbered for part in _sections(text)]

    @property
    def remark(self) -> str:
        """What its chip says beside the name."""
        if not self.paged:
            return ""
        count, blank = len(self.pages), sum(not page.strip() for page in self.pages)
        return f"{count:,} page{'s' * (count != 1)}" + f", {blank:,} with no text" * bool(blank)


def file_name(name: str) -> str:
    """On one line, without folders, and keeping its ending however long it is."""
    name = " ".join(storable(name).replace("\\", "/").rpartition("/")[2].split()) or "file"
    return name if len(name) <= _NAME_CHARS else f"{name[: _NAME_CHARS - 21]}…{name[-20:]}"


def _sections(text: str) -> list[str]:
    """Cut before a heading if there is one, or else between paragraphs, lines or words."""
    found: list[str] = []
    start = 0
    while len(text) - start > _PART_CHARS:
        limit = start + _PART_CHARS
        cuts = (text.rfind(each, start + _PART_CHARS // 4, limit) for each in _BREAKS)
        end = next((cut for cut in cuts if cut > 0), limit)
        found.append(text[start:end])
        start = end
    return [each.strip("\n") for each in (*found, text[start:]) if each.strip()]
