import asyncio
import sys
import time
from dataclasses import astuple
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.model.errors import BadInput
from perdure.evals.benchmarks.model import History, Question
from perdure.evals.benchmarks.peers.catalogue import open_peer
from perdure.evals.script import Event
from perdure.evals.speed.app import time_app
from perdure.evals.speed.race import PeerRacer, open_build, run_race
from perdure.evals.speed.report import app_report, race_report
from perdure.evals.speed.timing import percentile, watching_the_loop
from perdure.evals.speed.workload import from_histories, from_templates
from perdure.evals.years.stores import Stores


def test_a_percentile_is_one_of_the_values():
    assert percentile(range(100, 0, -1), 95) == 95
    assert percentile([7], 95) == 7


async def test_a_blocked_loop_is_noticed():
    async with watching_the_loop() as stall:
        time.sleep(0.02)
        await asyncio.sleep(0)
    assert stall.ms > 0


def history(id, days):
    at = datetime(2023, 5, 1, tzinfo=UTC)
    said = [
        Event("say", role, at + timedelta(days=days * turn), f"{id} {role}", role=role)
        for turn, role in enumerate(["user", "assistant"])
    ]
    return History(id, said, [Question("q", f"What of {id}?", at, "", "", ())])


def test_histories_are_told_end_to_end_and_only_those_told_are_asked_about():
    histories = [history("oboe", 30), history("kiln", 1), history("moss", 1)]
    workload = from_histories(histories, 4, 1)
    assert len({event.id for event in workload.said}) == 4
    assert [(b.at - a.at).days for a, b in pairwise(workload.said)] == [30, 2, 1]
    assert set(workload.asked) == {"What of oboe?", "What of kiln?", "oboe user", "kiln user"}
    assert ("kiln user", "kiln assistant") in workload.turns
    with pytest.raises(BadInput, match="has 6 messages"):
        from_histories(histories, 7, 1)


async def test_a_build_and_a_peer_run_the_same_race(tmp_path):
    embedder, workload = LexicalEmbedder(), from_histories([history("oboe", 1)], 2, 1)
    async with (
        open_build(sys.executable, embedder.name) as ours,
        open_peer("bm25", embedder, tmp_path) as peer,
    ):
        laps = await run_race({"ours": ours, "bm25": PeerRacer(peer)}, workload)
    assert [line.split("|")[1].strip() for line in race_report(laps).splitlines()[2:]] == ["ours", "bm25"]
    assert [lap.messages for lap in laps] == [2, 2]
    assert laps[0].search_cpu_less_embedding_ms <= laps[0].search_cpu_ms


async def test_a_build_that_cannot_run_is_named(tmp_path):
    with pytest.raises(BadInput, match="cannot be run"):
        async with open_build(str(tmp_path / "python"), "any"):
            pass


@pytest.mark.slow
async def test_the_app_is_timed_on_a_copy_of_the_store(tmp_path):
    stores = Stores(tmp_path, LexicalEmbedder())
    await stores.grow([20])
    before = (stores.at(20) / "perdure.db").read_bytes()
    figures = await time_app(stores.at(20), from_templates(20, stores.seed))
    assert len(app_report({20: figures}).splitlines()) == 2 + len(astuple(figures))
    assert (stores.at(20) / "perdure.db").read_bytes() == before
