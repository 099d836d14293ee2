"""The id of a chat client's message gives its words away to nobody who lacks the key."""

import hashlib

import pytest

from perdure.api.chat import Chat
from perdure.api.service import Service
from perdure.api.transcript import Transcript
from perdure.engine.model.journal import ERASED
from perdure.engine.model.turns import Turn
from support.people import stored_bytes

OWED, HOME = "I owe Bramwell 900 euros.", "I live in Tromsund. Remind me tomorrow to buy stamps."


def unkeyed(*texts):
    return hashlib.blake2b("\0".join(texts).encode(), digest_size=6).hexdigest()


async def chat(life, text, *earlier):
    turns = tuple(Turn("user" if at % 2 == 0 else "assistant", each) for at, each in enumerate(earlier))
    replies = [
        each async for each in Chat(Service(life.entity, life.me), Transcript("", turns, text)).reply()
    ]
    await life.entity.settle()
    return replies[-1].text


async def as_first_released(life):
    for text, place in ((OWED, unkeyed()), (HOME, unkeyed(OWED, "Noted."))):
        id = f"chat-{unkeyed(text)}-{place}-{'0f' * 8}"
        await life.finish(await life.entity.conversation.send(life.me, text, id))
    await life.later(minutes=1)


async def said(life):
    return [each.text for each in await life.messages() if each.role == "user"]


async def test_a_new_id_has_no_plain_hash(life):
    await chat(life, OWED)
    assert unkeyed(OWED).encode() not in stored_bytes(life.folder)


async def test_a_resend_is_known_by_an_old_id(life):
    await as_first_released(life)
    await chat(life, HOME, OWED, "Noted.")
    assert await said(life) == [OWED, HOME]


@pytest.mark.parametrize("when", ["now", "under the first release"])
async def test_erasing_keys_old_ids_and_resends_are_still_known(life, when):
    await as_first_released(life)
    if when == "now":
        forgetting = life.entity.forgetting
        await forgetting.erase(life.me, await forgetting.preview_text(life.me, "Bramwell"))
    else:
        async with life.store.database.transaction() as tx:
            await tx.run("UPDATE messages SET text = ? WHERE text = ?", [ERASED, OWED])
        await life.store.keys.key_erased_ids()
    stored = stored_bytes(life.folder)
    assert unkeyed(OWED).encode() not in stored and unkeyed(OWED, "Noted.").encode() not in stored
    await chat(life, HOME, OWED, "Noted.")
    assert await said(life) == [ERASED, HOME]
    assert "Tromsund" in await chat(life, "Where do I live?")
    assert len(await life.entity.plans.pending(life.me)) == 1
