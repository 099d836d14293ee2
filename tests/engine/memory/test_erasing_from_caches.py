"""Erased words do not stay in what a process keeps for speed."""

import gc
import sqlite3
import sys
from dataclasses import is_dataclass

import pytest

from perdure.adapters.sql import wipes

SECRET = "zanzibrax"
CODE = f"Here is main.py:\n```python\ndef {SECRET}():\n    return 1\n\n\ndef other():\n    return 2\n```"


def cached_anywhere(word):
    """It finds the caches by itself, so that one which an erasure does not know of fails here."""
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("perdure.")]
    caches = [
        each for module in modules for each in vars(module).values() if hasattr(type(each), "cache_info")
    ]
    queue, seen = gc.get_referents(*caches), set()
    while queue:
        each = queue.pop()
        if isinstance(each, str) and word in each.lower():
            return True
        holds = isinstance(each, tuple | list | dict | set | frozenset | sqlite3.Row) or is_dataclass(each)
        if holds and not isinstance(each, type) and id(each) not in seen:
            seen.add(id(each))
            queue += [*gc.get_referents(each), *(each if isinstance(each, dict) else ())]
    return False


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_erased_words_leave_every_cache(life, monkeypatch, elsewhere):
    await life.say(f"My dog is called {SECRET.title()}.")
    await life.say(CODE)
    await life.entity.tick()
    await life.entity.recall(life.me, "What is my dog called, and what is in main.py?")
    erasure = await life.entity.forgetting.preview_text(life.me, SECRET)
    if elsewhere:  # Another process would empty only its own.
        monkeypatch.setattr(wipes, "empty_caches", lambda: None)
    assert cached_anywhere(SECRET)

    await life.entity.forgetting.erase(life.me, erasure)
    if elsewhere:
        assert cached_anywhere(SECRET)
        await life.entity.tick()

    assert not cached_anywhere(SECRET)
