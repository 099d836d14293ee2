import asyncio

from perdure.engine.errors import StoreError
from perdure.engine.ports.memories import Selection
from perdure.evals.crowd.gathering import gather
from perdure.evals.crowd.tally import Tally
from support.command import perdure
from support.life import eventually
from support.live_server import live_server


def test_a_small_crowd_meets_no_error_and_no_leak():
    result = perdure("eval", "crowd", "--people", 3, "--seconds", 4, "--pause", 0.2)
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.split()[-4:] == ["Errors", "0", "Leaks", "0"]


async def test_a_word_that_crosses_is_found_wherever_it_shows(tmp_path):
    async with live_server(tmp_path) as server:
        entity = server.entity

        async def give_away_the_owners_word():
            owner = await entity.person()
            boats = await eventually(
                lambda: entity.store.memories.browse(owner.id, Selection("called"), 1), seconds=60
            )
            await entity.sharing.share(owner, boats[0].id)

        tally, _ = await asyncio.gather(gather(server.url, 2, 4, 0.1, seed=1), give_away_the_owners_word())
    assert {surface for surface, _ in tally.leaks} == {"reply", "stream", "receipt", "page"}
    assert "Leak: guest001's word reached guest002's page /memory/shared" in tally.report()
    assert "guest002's word" not in tally.report()
    assert not tally.clean


async def test_a_failing_page_is_an_error(tmp_path, monkeypatch):
    async def locked(*_):
        raise StoreError("The store is locked.")

    async with live_server(tmp_path) as server:
        monkeypatch.setattr(server.entity.history, "search", locked)
        tally = await gather(server.url, 2, 1, 0.1, seed=1)
    assert [error for error in tally.errors if "/search answered 5" in error]
    assert not (tally.clean or tally.leaks)


def test_a_run_that_saw_nothing_does_not_pass():
    tally = Tally({"noor": "pellham"})
    tally.close()
    assert not tally.clean
