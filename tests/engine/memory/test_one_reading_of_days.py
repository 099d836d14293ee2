"""Recall, summaries, shelf lives and reminders take the same words for the same days."""

from datetime import UTC, date, datetime, timedelta

import pytest

from perdure.engine.context.search.query import read_query
from perdure.engine.language.reading.broad_questions import read_broad
from perdure.engine.language.reading.shelf_life import about_day, expiry
from perdure.engine.language.when.intentions import intention

NOW = datetime(2026, 2, 2, 9, tzinfo=UTC)


def test_since_runs_to_today_for_recall_and_for_summaries():
    period = (datetime(2025, 3, 1, tzinfo=UTC), datetime(2026, 2, 3, tzinfo=UTC))
    assert read_query("Which books have I read since March 2025?", NOW).period == period
    assert read_broad("What have we talked about since March 2025?", NOW).period == period


def test_a_statement_with_since_is_about_its_start_and_does_not_end_today():
    assert about_day("I have lived here since March 2025", NOW, happened=False) == date(2025, 3, 1)
    assert about_day("Since Friday I am off sugar", NOW, happened=False) == date(2026, 1, 30)
    staying = "I'm staying in a temporary flat since March 2025"
    assert expiry(staying, NOW) == expiry("I'm staying in a temporary flat", NOW)


@pytest.mark.parametrize(
    ("length", "day"),
    [
        ("sixteen days", date(2026, 2, 18)),
        ("two months", date(2026, 4, 2)),
        ("a fortnight", date(2026, 2, 16)),
    ],
)
def test_a_length_of_time_ends_on_one_day(length, day):
    assert intention(f"Remind me in {length} to renew it", NOW).schedule.day == day
    assert about_day(f"My visa is due in {length}", NOW, happened=False) == day
    for statement in (f"The voucher expires in {length}", f"I'm in Oslo for {length}"):
        assert expiry(statement, NOW).date() == day + timedelta(days=1)


def test_recall_and_summaries_count_back_alike():
    period = read_broad("What did we talk about sixteen days ago?", NOW).period
    assert period == read_query("Where was I sixteen days ago?", NOW).period
    assert period[0].date() == date(2026, 1, 17)
