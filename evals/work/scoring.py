"""Checking each prompt of a script for the words that it must hold and lack."""

import asyncio
import json
from dataclasses import replace
from pathlib import Path

from ...engine.ports.embedder import Embedder
from ..replay import throwaway
from ..script import read_script

FOLDER = Path(__file__).parent


async def faults(script: Path, embedder: Embedder, budget: int | None = None) -> dict[str, list[str]]:
    """What is wrong with the prompt for each question that has expectations. Case and spacing are ignored."""
    data = await asyncio.to_thread(script.read_bytes)
    expected = {row["id"]: row for row in map(json.loads, data.splitlines()) if "holds" in row}
    found: dict[str, list[str]] = {}
    async with throwaway(embedder) as player:
        for event in read_script(data):
            answer = await player.play(replace(event, budget=budget or event.budget))
            if answer and (row := expected.get(event.id)):
                prompt = _squeezed(" ".join(turn.content for turn in answer.receipt.prompt))
                found[row["id"]] = [
                    *(f"lacks {words!r}" for words in row["holds"] if _squeezed(words) not in prompt),
                    *(f"holds {words!r}" for words in row["lacks"] if _squeezed(words) in prompt),
                ]
    return found


def _squeezed(text: str) -> str:
    return " ".join(text.split()).casefold()
