"""The grammar of reminders, on model-written requests said on Monday 2 March 2026 at 10:00 in London."""

from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.engine.language.when.intentions import intention
from perdure.engine.language.when.timing import NO_SUCH_TIME, PASSED

LONDON = ZoneInfo("Europe/London")
NOW = datetime(2026, 3, 2, 10, tzinfo=LONDON)


def meant(words, now=NOW, **options):
    return intention(f"remind me {words} to check" if "remind" not in words else words, now, **options)


def due(schedule, now=NOW):
    """Up to three occurrences, and an ellipsis if there are more."""
    found = [each.astimezone(LONDON) for each in islice(schedule.occurrences(LONDON, now), 4)]
    spelt = [f"{each.day} {each:%b}" + (f" {each:%H:%M}" if schedule.at else "") for each in found]
    return ", ".join(spelt[:3]) + "…" * (len(found) > 3)


SURE = """
every day at 9am until Thursday > 3 Mar 09:00, 4 Mar 09:00, 5 Mar 09:00
on Tuesday and Thursday at 5 > 3 Mar 17:00, 5 Mar 17:00
next week on tuesday and thursday at 2 > 10 Mar 14:00, 12 Mar 14:00
tues and thurs 6pm til end of march > 3 Mar 18:00, 5 Mar 18:00, 10 Mar 18:00…
in 2 weeks on friday > 20 Mar
the friday after next > 13 Mar
in sixteen days > 18 Mar
after 3 days at noon > 5 Mar 12:00
20 min > 2 Mar 10:20
in ten > 2 Mar 10:10
later today > 2 Mar 11:00
3-5 april at 8am > 3 Apr 08:00, 4 Apr 08:00, 5 Apr 08:00
wensday at 0730 > 4 Mar 07:30
tomorrow night at 12:30 > 4 Mar 00:30
at 9am PT / noon ET tomorrow > 3 Mar 17:00
at 10am UTC+2 tomorrow > 3 Mar 08:00
every monday at 9am new york time > 2 Mar 14:00, 9 Mar 13:00, 16 Mar 13:00…
saturday mornings at 10 > 7 Mar 10:00, 14 Mar 10:00, 21 Mar 10:00…
all next week at 7am > 9 Mar 07:00, 10 Mar 07:00, 11 Mar 07:00…
the next 3 mondays at 10 > 9 Mar 10:00, 16 Mar 10:00, 23 Mar 10:00
every day at 8pm except the 3rd and 4th > 2 Mar 20:00, 5 Mar 20:00, 6 Mar 20:00…
every day from friday apart from the weekend at 8am > 6 Mar 08:00, 9 Mar 08:00, 10 Mar 08:00…
on the last working day of each month at 4pm > 31 Mar 16:00, 30 Apr 16:00, 29 May 16:00…
every 2nd and 4th wednesday of the month > 11 Mar, 25 Mar, 8 Apr…
every month on the 31st > 31 Mar, 30 Apr, 31 May…
every 30 mins until 11:30 > 2 Mar 10:30, 2 Mar 11:00, 2 Mar 11:30
every 8 hours for a day > 2 Mar 18:00, 3 Mar 02:00, 3 Mar 10:00
rent is due on the 1st of each month, remind me 2 days before at 6pm > 30 Mar 18:00, 29 Apr 18:00, 30 May 18:00…
remind me to study for 2 hours every day at 6pm > 2 Mar 18:00, 3 Mar 18:00, 4 Mar 18:00…
remind me to check room 12 tomorrow > 3 Mar
remind me at 8pm to pack for tomorrow > 2 Mar 20:00
remind me to watch the 9 o'clock news tonight at 8:55 > 2 Mar 20:55
i want to be reminded at 6pm to do laundry > 2 Mar 18:00
"""  # noqa: E501


@pytest.mark.parametrize("line", SURE.strip().splitlines())
def test_it_is_read_without_doubt(line):
    words, expected = line.split(" > ")
    found = meant(words)
    assert due(found.schedule) == expected and not found.doubt


@pytest.mark.parametrize(
    ("words", "likelier", "other"),
    [
        ("on 3/4 at 9am", "3 Apr 09:00", "4 Mar 09:00"),
        ("next friday", "6 Mar", "13 Mar"),
        ("next tuesday", "10 Mar", "3 Mar"),
        ("friday 14 april", "14 Apr", "17 Apr"),
        ("tomorrow at 7", "3 Mar 07:00", "3 Mar 19:00"),
        ("on the 1st of the month", "1 Apr, 1 May, 1 Jun…", "1 Apr"),
        ("Monday to Friday at 6:30am", "3 Mar 06:30, 4 Mar 06:30, 5 Mar 06:30…", "9 Mar 06:30, 10 Mar 06:30"),
    ],
)
def test_of_two_readings_the_other_is_offered(words, likelier, other):
    found = meant(words)
    assert due(found.schedule) == likelier and due(found.doubt.other).startswith(other)


def test_the_locale_orders_a_numeric_date():
    assert due(meant("on 3/4", month_first=True).schedule) == "4 Mar"


def test_tomorrow_in_the_small_hours_is_after_sleeping():
    night = NOW.replace(hour=1)
    found = meant("tomorrow at 9am", night)
    assert (due(found.schedule, night), due(found.doubt.other, night)) == ("2 Mar 09:00", "3 Mar 09:00")


@pytest.mark.parametrize(
    ("words", "unused"),
    [
        ("at 5pm narnia time", "narnia time"),
        ("at 5 when i get home", "when i get home"),
        ("on friday after easter", "after easter"),
        ("remind me daily at 9pm to drink tea until the cough goes", "until the cough goes"),
    ],
)
def test_words_that_were_not_used_are_named(words, unused):
    assert meant(words).doubt.unused == (unused,)


@pytest.mark.parametrize(
    ("words", "why"), [("today at 9am", PASSED), ("yesterday", PASSED), ("on 31 june", NO_SUCH_TIME)]
)
def test_a_time_that_cannot_be_has_no_schedule(words, why):
    found = meant(words)
    assert (found.schedule, found.doubt.unusable) == (None, why)


def test_different_times_on_different_days_are_several_schedules():
    found = meant("the flight is on 14 april at 6am, remind me the night before and again 2 hours before")
    assert [due(each) for each in (found.schedule, *found.further)] == ["13 Apr 20:00", "14 Apr 04:00"]


PIECES = """every,other,0,2,31,999,days,hours,mins,monday,fridays,the last,of the month,until,except,from,to,and,
at,5,12am,midnight,tonight,next week,29 feb,3/4,an hour before,the day before,twice a day,for a week,0 times,EST,
year,in april,the 31st,first tuesday,weekdays,for 0 days"""  # noqa: E501


@given(st.lists(st.sampled_from(PIECES.replace("\n", "").split(",")), max_size=8))
def test_whatever_is_set_is_still_to_come(pieces):
    found = meant(" ".join(pieces))
    if found and found.schedule:
        assert found.schedule.next_after(NOW.replace(day=1), LONDON)
