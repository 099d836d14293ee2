import json

import pytest

from perdure.adapters.rerankers.cross_encoder import CrossEncoder
from perdure.engine.context.offers import ContextRequest
from perdure.engine.context.search.blending import blend
from perdure.engine.context.search.ranking import Hit
from perdure.evals.caching import CachingReranker
from support.command import environment, perdure, refusal
from support.life import eventually, text_of

BERLIN = "How many people live in Berlin?"
POPULATION = (
    "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers."
)
MUSEUMS = "Berlin is well known for its museums."
DECOY = "People who live in Berlin love currywurst."
THAI = "กรุงเบอร์ลินมีประชากรสามล้านคน"

_RERANKER = CrossEncoder()


@pytest.fixture
async def reranker():
    await _RERANKER.prepare()
    assert _RERANKER.status.ready, _RERANKER.status.detail
    return _RERANKER


async def test_the_model_gives_its_cards_scores_within_the_error_of_quantizing(reranker):
    assert await reranker.score(BERLIN, [POPULATION, MUSEUMS]) == pytest.approx([8.607, -4.320], abs=0.2)


async def test_other_scripts_get_no_score_and_any_length_is_read(reranker):
    assert await reranker.score(THAI, [POPULATION]) == [None]
    thai, long = await reranker.score(BERLIN * 200, [THAI, POPULATION * 200])
    assert thai is None and long is not None


async def test_cached_scores_belong_to_their_question(reranker):
    cached = CachingReranker(reranker)
    for question in (BERLIN, BERLIN, "What is Berlin known for?"):
        assert await cached.score(question, [MUSEUMS]) == await reranker.score(question, [MUSEUMS])


def test_a_blend_reorders_only_what_was_judged_and_does_not_bury_the_unreadable():
    hits = [Hit(id, 5 - place / 10, None, *[True] * 6) for place, id in enumerate("abcd")]
    assert [hit.id for hit in blend(hits, {"a": -11, "b": None, "c": -3})] == list("cbad")
    assert blend(hits, {"a": None, "b": None}) == hits


@pytest.mark.download
async def test_a_running_entity_loads_the_model_once_asked_and_reads_deep_into_a_long_message(real_life):
    life = real_life
    long = "The train was late and the coffee was cold. " * 40 + POPULATION
    for id, text in {"museums": MUSEUMS, "answer": long, "decoy": DECOY, "last": "Bye."}.items():
        await life.tell(text, id=id)
        life.wait(days=1)

    async def ready():
        return life.entity.reranker.status.ready

    async def lead():
        settings = await life.entity.settings()
        context = await life.entity.composer.compose(
            ContextRequest(life.me, BERLIN, life.clock.now(), settings, 4_000)
        )
        scores = {hit.id: hit.score for hit, _ in context.matches}
        return scores["answer"] - scores["decoy"]

    async with life.entity.awake():
        ordinary = await lead()
        assert not await ready()
        await life.entity.change_settings(thorough=True)
        await eventually(ready, seconds=120)
        assert await lead() > ordinary + 0.5


async def test_ordinary_recall_goes_on_while_the_model_is_not_ready(life):
    await life.tell(POPULATION)
    ordinary, thorough = await life.receipt(BERLIN), await life.receipt(BERLIN, thorough=True)
    assert (text_of(thorough), ordinary.notices) == (text_of(ordinary), ())
    assert "Ordinary recall was used" in thorough.notices[0]


@pytest.mark.download
def test_replay_is_thorough_when_asked():
    events = [
        {"op": "say", "id": "decoy", "text": "People live well in Berlin."},
        {
            "op": "say",
            "id": "answer",
            "at": "2026-02-01T09:00Z",
            "text": "Berlin has 3.5 million inhabitants.",
        },
        {"op": "ask", "at": "2026-03-01T09:00Z", "text": BERLIN},
    ]
    script = "\n".join(map(json.dumps, events))
    best = [
        json.loads(perdure("replay", "-", *flag, input=script).stdout)["ranked"][0]
        for flag in ([], ["--thorough"])
    ]
    assert best == ["decoy", "answer"]


@pytest.mark.slow
def test_without_the_model_recall_says_so_and_replay_refuses(tmp_path):
    offline = environment(HF_HUB_CACHE=str(tmp_path / "empty"), HF_HUB_OFFLINE="1")
    perdure("say", POPULATION, "--data-dir", tmp_path, env=offline)
    printed = perdure("recall", BERLIN, "--thorough", "--data-dir", tmp_path, env=offline).stdout
    assert "Ordinary recall was used" in printed and "3,520,031" in printed
    assert "needs the reranker" in refusal(
        perdure("replay", "-", "--thorough", input='{"op":"reset"}', env=offline)
    )
