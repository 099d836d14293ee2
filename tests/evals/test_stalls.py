"""One person's long text is nobody else's wait."""

import asyncio

from perdure.engine.runtime.turns import Turns
from perdure.evals.stall.pastes import table
from perdure.web.views.markdown import to_html
from support.command import perdure


async def test_a_batch_waits_for_its_own_person_and_no_other():
    turns, done, entered = Turns(), asyncio.Event(), []

    async def background():
        async with turns.of(None):
            turns.narrowed("paster")
            await done.wait()

    async def catch_up(person):
        async with turns.of(person):
            entered.append(person)

    tasks = [asyncio.create_task(each) for each in (background(), *map(catch_up, ("paster", None, "other")))]
    await tasks[-1]
    assert entered == ["other"]
    done.set()
    await asyncio.gather(*tasks)
    assert entered == ["other", "paster", None]


def test_a_huge_table_is_shown_as_written_between_what_is_drawn():
    html = to_html(f"{table(20, 3)}\n{table(300, 3_000)}\n*After*")
    assert html.count("<table") == 1
    assert html.count("|1" * 30) == 3_000
    assert "<em>After</em>" in html


def test_the_benchmark_reports_each_kind():
    result = perdure("eval", "stall", "--kind", "Thai", "--chars", 20_000)
    assert "\nThai " in result.stdout, result.stderr
