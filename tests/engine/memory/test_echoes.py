"""Which memories a reply repeats."""

import pytest

SOUP = [f"Remember that I {did} lentil soup today." for did in ("made", "ate", "cooked")]


async def echoed(life, reply):
    await life.tell("Something else entirely")
    message = await life.tell(reply, role="assistant")
    return len(await life.entity.store.memories.echoes_in(life.me.id, [message.id]))


@pytest.mark.parametrize(
    ("episodes", "reply", "echoes"),
    [
        (1, "Lentil soup keeps for days.", 1),
        (3, "Lentil soup keeps for days.", 0),
        (3, "Your lentil soup keeps for days.", 3),
    ],
)
async def test_naming_a_subject_of_many_episodes_retells_none_of_them(life, episodes, reply, echoes):
    for text in SOUP[:episodes]:
        await life.tell(text)
        life.wait(days=1)
    assert await echoed(life, reply) == echoes
