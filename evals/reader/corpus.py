"""The public conversations that labels refer to. Their text is not part of Perdure."""

import gzip
import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...engine.model.journal import Role

SETS = ("msc", "longmemeval", "beam")
_HELD_OUT_EVERY = 5


@dataclass(frozen=True)
class Turn:
    role: Role
    text: str
    before: str
    """The turn before it in its sitting, if any."""
    noted: bool = False
    """Whether MSC's crowd workers wrote down something to remember from it."""

    @property
    def key(self) -> str:
        return _hashed(f"{self.before}\0{self.text}")


@dataclass(frozen=True)
class Conversation:
    source: str
    id: str
    sittings: Sequence[Sequence[Turn]]
    held_out: bool

    @property
    def said(self) -> list[Turn]:
        return [turn for sitting in self.sittings for turn in sitting if turn.role == "user"]


def conversations(data: Path) -> list[Conversation]:
    """`data` holds msc-dev.jsonl.gz, longmemeval-s-dev.json.gz and beam-dev/."""
    return [*_msc(data), *_longmemeval(data), *_beam(data)]


def _msc(data: Path) -> Iterator[Conversation]:
    """Whoever speaks first is the person."""
    for line in gzip.decompress((data / "msc-dev.jsonl.gz").read_bytes()).splitlines():
        row = json.loads(line)
        person = row["sessions"][0]["turns"][0]["speaker"]
        sittings = [
            _sitting([(t["speaker"] == person, t["text"], bool(t.get("noted"))) for t in session["turns"]])
            for session in row["sessions"]
        ]
        yield Conversation("msc", str(row["id"]), sittings, _is_held_out(str(row["id"])))


def _longmemeval(data: Path) -> Iterator[Conversation]:
    """Each sitting is by another writer, and some are in several haystacks."""
    rows = json.loads(gzip.decompress((data / "longmemeval-s-dev.json.gz").read_bytes()))
    sittings = {
        id: turns
        for row in rows
        for id, turns in zip(row["haystack_session_ids"], row["haystack_sessions"], strict=True)
    }
    for id, turns in sittings.items():
        yield Conversation("longmemeval", id, [_chat(turns)], _is_held_out(id))


def _beam(data: Path) -> Iterator[Conversation]:
    chats = sorted((data / "beam-dev").glob("*/chat.json"), key=lambda path: int(path.parent.name))
    for number, path in enumerate(chats, 1):
        batches = json.loads(path.read_bytes())
        sittings = [_chat([turn for exchange in batch["turns"] for turn in exchange]) for batch in batches]
        yield Conversation("beam", path.parent.name, sittings, number % _HELD_OUT_EVERY == 2)


def _chat(turns: Sequence[Any]) -> list[Turn]:
    return _sitting([(turn["role"] == "user", turn["content"].split("->->")[0], False) for turn in turns])


def _sitting(turns: Sequence[tuple[bool, str, bool]]) -> list[Turn]:
    found: list[Turn] = []
    for theirs, text, noted in turns:
        if text := text.strip():
            found.append(
                Turn("user" if theirs else "assistant", text, found[-1].text if found else "", noted)
            )
    return found


def _is_held_out(id: str) -> bool:
    return int(_hashed(id), 16) % _HELD_OUT_EVERY == 0


def _hashed(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()
