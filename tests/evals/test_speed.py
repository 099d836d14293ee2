import asyncio
import time
from dataclasses import astuple
from itertools import islice

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.evals.benchmarks.peers.catalogue import open_peer
from perdure.evals.speed.app import time_app
from perdure.evals.speed.race import peer_lap, product_lap
from perdure.evals.speed.report import app_report, race_report
from perdure.evals.speed.timing import percentile, watching_the_loop
from perdure.evals.years import life
from perdure.evals.years.stores import Stores


def test_a_percentile_is_one_of_the_values():
    assert percentile(range(100, 0, -1), 95) == 95
    assert percentile([7], 95) == 7


async def test_a_blocked_loop_is_noticed():
    async with watching_the_loop() as stall:
        time.sleep(0.02)
        await asyncio.sleep(0)
    assert stall.ms > 0


async def test_the_product_and_a_peer_run_the_same_lap(tmp_path):
    said = [event for event in islice(life.events(1), 20) if event.op == "say"]
    embedder, asked = LexicalEmbedder(), ["What goes well with risotto?"]
    async with open_peer("bm25", embedder, tmp_path) as peer:
        laps = [await product_lap("ours", embedder, said, asked), await peer_lap("bm25", peer, said, asked)]
    assert [line.split("|")[1].strip() for line in race_report(laps).splitlines()[2:]] == ["ours", "bm25"]
    assert [lap.messages for lap in laps] == [len(said)] * 2


@pytest.mark.slow
async def test_the_app_is_timed_on_a_copy_of_the_store(tmp_path):
    stores = Stores(tmp_path, LexicalEmbedder())
    await stores.grow([20])
    before = (stores.at(20) / "perdure.db").read_bytes()
    figures = await time_app(stores.at(20), stores.seed)
    assert len(app_report({20: figures}).splitlines()) == 2 + len(astuple(figures))
    assert (stores.at(20) / "perdure.db").read_bytes() == before
