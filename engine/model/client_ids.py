"""The ids of a chat client's messages. They hold hashes of the words, under a key that stays in the store."""

import hashlib
import re
from dataclasses import dataclass, field

from .journal import new_id

PREFIX = "chat-"
UNKEYED = re.compile(rf"{PREFIX}([0-9a-f]{{12}})-([0-9a-f]{{12}})-([0-9a-f]{{16}})")
"""As the first release made them."""


@dataclass(frozen=True)
class ClientIds:
    key: bytes = field(repr=False)

    def new(self, text: str, earlier: list[str]) -> str:
        return f"{self.start(text)}{self.place(earlier)}-{new_id()}"

    def start(self, text: str) -> str:
        """How the id of every message with these words begins."""
        return f"{PREFIX}k{self._keyed(_hash([text]))}-"

    def starts(self, text: str) -> tuple[str, str]:
        """That, and how it began before ids were keyed."""
        return self.start(text), f"{PREFIX}{_hash([text])}-"

    def place(self, earlier: list[str]) -> str:
        """The part that stands for the turns before a message."""
        return self._keyed(_hash(earlier))

    def keyed(self, text: str) -> str:
        """With each unkeyed id in it as it would be made now. That needs none of the words."""
        return UNKEYED.sub(lambda id: f"{PREFIX}k" + "-".join(map(self._keyed, id.groups())), text)

    def _keyed(self, digits: str) -> str:
        return hashlib.blake2b(digits.encode(), key=self.key, digest_size=len(digits) // 2).hexdigest()


def _hash(texts: list[str]) -> str:
    words = "\0".join(" ".join(text.split()) for text in texts)
    return hashlib.blake2b(words.encode(errors="replace"), digest_size=6).hexdigest()
