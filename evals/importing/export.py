"""A large zip in the shape of ChatGPT's export, of generated small talk."""

import json
import random
import uuid
import zipfile
from collections.abc import Sequence
from pathlib import Path

from ..years.dice import Dice
from ..years.small_talk import exchange

NEEDLE = "zorblewick"
"""A word that only the last conversation holds."""

_TURNS, _TO_A_FILE = 20, 250
_REPLY_PARAGRAPHS = 3
_TOOL_BYTES = 1_500
_MEDIA_BYTES = 2 * 10**6
_FIRST_DAY, _HOURS_APART = 1_600_000_000, 6


def write_export(path: Path, messages: int, size: int) -> int:
    """Media make the zip up to `size` bytes. Returns how many bytes of JSON it holds."""
    chance, count, written = random.Random(0), -(-messages // _TURNS), 0
    with path.open("wb") as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as export:
        for start in range(0, count, _TO_A_FILE):
            chats = [
                _conversation(number, min(_TURNS, messages - number * _TURNS), number == count - 1, chance)
                for number in range(start, min(count, start + _TO_A_FILE))
            ]
            text = json.dumps(chats)
            export.writestr(f"conversations-{start // _TO_A_FILE:03}.json", text)
            written += len(text)
        picture = b"\x89PNG" + chance.randbytes(_MEDIA_BYTES)
        while file.tell() < size:
            export.writestr(f"images/{file.tell()}.png", picture, zipfile.ZIP_STORED)
    return written


def _conversation(number: int, turns: int, last: bool, chance: random.Random) -> dict[str, object]:
    dice, began = Dice(0, number), _FIRST_DAY + number * _HOURS_APART * 3_600
    said: list[tuple[str, str]] = []
    for turn in range(0, turns, 2):
        exchanges = [exchange(dice) for _ in range(_REPLY_PARAGRAPHS)]
        needle = f" We named the boat {NEEDLE}." if last and turn + 2 >= turns else ""
        said.append(("user", exchanges[0][0] + needle))
        if turn + 1 < turns:
            said.append(("tool", chance.randbytes(_TOOL_BYTES).hex()))
            said.append(("assistant", "\n\n".join(reply for _, reply in exchanges)))
    return conversation(number, began, said, chance)


def conversation(
    number: int, began: float, said: Sequence[tuple[str, str]], chance: random.Random
) -> dict[str, object]:
    """`said` has the role and the text of each message."""
    mapping: dict[str, object] = {}
    parent = None
    for index, (role, text) in enumerate(said):
        id = str(uuid.UUID(int=chance.getrandbits(128)))
        message: dict[str, object] = {
            "id": id,
            "author": {"role": role, "name": None, "metadata": {}},
            "create_time": began + 20.5 * index,
            "content": {"content_type": "text", "parts": [text]},
            "status": "finished_successfully",
            "metadata": {"citations": [], "model_slug": "generated", "parent_id": parent},
            "recipient": "all",
        }
        mapping[id] = {"id": id, "parent": parent, "message": message}
        parent = id
    return {"id": f"c{number}", "create_time": began, "current_node": parent, "mapping": mapping}
