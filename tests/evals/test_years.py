from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from xml.etree import ElementTree

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.model.errors import BadInput
from perdure.engine.model.journal import OWNER
from perdure.evals.judge import mentions
from perdure.evals.replay import throwaway
from perdure.evals.script import Event
from perdure.evals.trial import learnt_from
from perdure.evals.years import life
from perdure.evals.years.chart import chart
from perdure.evals.years.exam import examine, faults
from perdure.evals.years.report import text_report
from perdure.evals.years.stores import Stores, opened
from perdure.evals.years.story import MAX_YEARS, Question, Story, first_day


def said(seed, count):
    return list(islice((event for event in life.events(seed) if event.op == "say"), count))


async def journal(stores, size):
    async with opened(stores.at(size), stores.embedder) as player:
        return [(m.id, m.text) for m in await player.entity.store.journal.before(OWNER, None, 1_000)]


def test_a_seed_decides_the_life():
    assert said(1, 50) == said(1, 50) != said(2, 50)


def test_a_year_has_its_messages_in_order_and_small_talk_gives_no_answer_away():
    *year, next_year = said(1, life.MESSAGES_A_YEAR + 1)
    times = [event.at for event in year]
    assert times == sorted(times)
    assert times[-1] < life.end_of(1) < next_year.at
    talk = "\n".join({event.text for event in year if event.id.startswith("d")}).lower()
    phrases = {
        phrase for question in Story(1).questions(MAX_YEARS) for phrase in question.needs + question.stale
    }
    assert [phrase for phrase in phrases if phrase.lower() in talk and mentions(talk, phrase)] == []


@pytest.mark.parametrize("age", [1, 5, MAX_YEARS])
def test_every_age_is_asked_alike_and_only_about_what_has_been_said(age):
    story = Story(3)
    so_far = {each.id: each.text for each in story.statements if each.day < first_day(age)}
    text = "\n".join(so_far.values())
    assert Counter(q.kind for q in story.questions(age)) == Counter(q.kind for q in story.questions(1))
    for question in story.questions(age):
        assert all(mentions(text, phrase) for phrase in question.needs + question.stale + question.expired)
        assert set(question.evidence) <= set(so_far)


async def test_a_prompt_is_faulted_for_what_it_lacks_and_for_what_it_should_not_hold():
    async with throwaway(LexicalEmbedder()) as player:
        await player.play(Event("say", "m1", text="My favourite tea is oolong."))
        answer = await player.play(Event("ask", text="Is my tea sencha?"))
    question = Question("preference", "Is my tea sencha?", ("oolong",), evidence=("m1",))
    assert faults(question, answer, []) == ()
    assert faults(replace(question, needs=("sencha",)), answer, []) == (
        'fails live value in the prompt: "sencha"',
    )
    assert 'fails gone once expired: "oolong"' in faults(replace(question, expired=("oolong",)), answer, [])
    assert faults(replace(question, evidence=("m1", "m2")), answer, []) == ("lacks 1 of 2 occasions",)


@pytest.mark.parametrize("supersession", [True, False])
async def test_a_stale_value_fails_even_beside_the_current_one(supersession):
    said = [Event("say", "m1", text="I live in Leeds."), Event("say", "m2", text="I live in Bristol now.")]
    question = Question("preference", "Where do I live?", ("Bristol",), stale=("Leeds",))
    async with throwaway(LexicalEmbedder(), frozenset(() if supersession else ("supersession",))) as player:
        for event in said:
            await player.play(event)
            player.clock.advance(timedelta(days=30))
            await player.play(Event("tick"))
        answer = await player.play(Event("ask", text=question.text))
        found = faults(question, answer, await learnt_from(player, OWNER, said))
    both = ('fails stale statement out of the prompt: "Leeds"', 'fails stale memory retired: "Leeds"')
    assert found == (() if supersession else both)


@pytest.mark.slow
async def test_a_life_goes_on_from_where_it_was_stopped_and_never_under_another_seed(tmp_path):
    stores = Stores(tmp_path, LexicalEmbedder())

    def stop(done):
        if done == 33:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        await stores.grow([20, 60], stop)
    seen = []
    await stores.grow([20, 60], seen.append)
    assert seen[0] == 34
    for size in (20, 60):
        assert await journal(stores, size) == [(event.id, event.text) for event in said(1, size)]
    with pytest.raises(BadInput, match="another seed"):
        await replace(stores, seed=2).grow([60])
    with pytest.raises(BadInput, match="past 40 messages"):
        await stores.grow([40])


@pytest.mark.slow
async def test_a_short_year_is_reported_and_charted(tmp_path):
    stores = Stores(tmp_path, LexicalEmbedder(), messages_a_year=300)
    await stores.grow([300])
    checkpoint = await examine(stores, 1)
    assert str(checkpoint.correct("critical")).startswith("6/6")
    assert "critical" in text_report([checkpoint])
    lines = ElementTree.fromstring(chart([checkpoint])).findall(".//{*}polyline")
    assert len(lines) == 13
