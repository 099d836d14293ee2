"""Orders in careless words, model-written. It is Monday 2 March 2026, 10:00."""

from datetime import UTC, date, datetime, time
from itertools import islice

import pytest

from perdure.engine.features.plans.exchanges import Exchange
from perdure.engine.features.plans.order_words import read_order
from perdure.engine.features.plans.orders import obey, order
from perdure.engine.language.repeats import Repeat
from perdure.engine.language.schedule import Schedule
from perdure.engine.model.plans import Plan, paused, reminded, scheduled

NOW = datetime(2026, 3, 2, 10, tzinfo=UTC)


def plan(id, text, day, hour, repeat=None, *also):
    schedule = Schedule(date(2026, 3, day), time(hour), repeat, tuple(map(time, also)))
    return scheduled(Plan("me", id, "reminder", text, NOW), schedule, NOW)


PLANS = {
    each.id: each
    for each in (
        plan("dog", "walk the dog", 3, 7, Repeat("day")),
        plan("drops", "put in the eye drops", 2, 8, Repeat("day"), 20),
        plan("gym", "go to the gym", 2, 18, Repeat("week", 1, (0, 2, 4))),
        plan("bins", "take the bins out", 3, 19, Repeat("week", 1, (1,))),
        plan("dentist", "call the dentist", 5, 14),
        plan("report", "send the Friday report", 6, 16, Repeat("week", 1, (4,))),
        paused(plan("piano", "practise piano", 2, 17, Repeat("day")), NOW),
    )
}


def coming(each):
    times = ", ".join(f"{at:%d %H:%M}".removesuffix(":00") for at in islice(each.upcoming(UTC), 3))
    return times or ("paused" if each.is_paused(NOW) else each.state)


@pytest.mark.parametrize(
    ("words", "id", "then"),
    [
        ("move the dentist reminder to friday", "dentist", "06 14"),
        ("can u push the dentist thing back an hour", "dentist", "05 15"),
        ("bring the dentist call forward by a day", "dentist", "04 14"),
        ("reschedule dentist for tmrw 9.30am pls", "dentist", "03 09:30"),
        ("change the reminder to call the dentist to 3", "dentist", "05 15"),
        ("make the dentist one 4 instead of 2", "dentist", "05 16"),
        ("postpone the dentist a week", "dentist", "12 14"),
        ("move my 2pm reminder to half 3", "dentist", "05 15:30"),
        ("shift the dog walk to 6", "dog", "03 06, 04 06, 05 06"),
        ("move the dog reminder from 7 to 8 from now on", "dog", "03 08, 04 08, 05 08"),
        ("make the dog reminder 15 mins earlier", "dog", "03 06:45, 04 06:45, 05 06:45"),
        ("move tomorrow's dog walk to 9", "dog", "03 09, 04 07, 05 07"),
        ("move the dog walk to 9 on wednesday", "dog", "03 07, 04 09, 05 07"),
        ("change the dog reminder to 8 just this once", "dog", "03 08, 04 07, 05 07"),
        ("push wednesdays gym to thursday", "gym", "02 18, 05 18, 06 18"),
        ("move tonights gym to 7.30", "gym", "02 19:30, 04 18, 06 18"),
        ("change bins to thursdays", "bins", "05 19, 12 19, 19 19"),
        ("move this week's bins to wednesday", "bins", "04 19, 10 19, 17 19"),
        ("switch the gym reminder to every saturday at 10am", "gym", "07 10, 14 10, 21 10"),
        ("move the evening drops to 9", "drops", "02 21, 03 08, 03 21"),
        ("change the 8am eye drops to 7", "drops", "02 20, 03 07, 03 20"),
        ("skip the dog walk tomorrow", "dog", "04 07, 05 07, 06 07"),
        ("skip gym", "gym", "04 18, 06 18, 09 18"),
        ("no gym reminder on wednesday", "gym", "02 18, 06 18, 09 18"),
        ("im knackered so skip the gym tonite", "gym", "04 18, 06 18, 09 18"),
        ("we're away on wednesday, skip the dog walk", "dog", "03 07, 05 07, 06 07"),
        ("dont remind me about the bins this week", "bins", "10 19, 17 19, 24 19"),
        ("cancel tomorrow's dog reminder, he's at the vet", "dog", "04 07, 05 07, 06 07"),
        ("skip the next two gym reminders", "gym", "06 18, 09 18, 11 18"),
        ("skip the drops tomorrow morning", "drops", "02 20, 03 20, 04 08"),
        ("skip tomorrows eye drops", "drops", "02 20, 04 08, 04 20"),
        ("skip the dog tuesday and thursday", "dog", "04 07, 06 07, 07 07"),
        ("leave out the dog walk on the 4th", "dog", "03 07, 05 07, 06 07"),
        ("skip the next bins one", "bins", "10 19, 17 19, 24 19"),
        ("I don't need the gym reminder today", "gym", "04 18, 06 18, 09 18"),
        ("pause the gym reminders", "gym", "paused"),
        ("put the dog walk on hold til further notice", "dog", "paused"),
        ("turn off the bins reminder for now", "bins", "paused"),
        ("pause gym until next monday", "gym", "09 18, 11 18, 13 18"),
        ("mute the dog reminder for 2 wks", "dog", "16 07, 17 07, 18 07"),
        ("stop reminding me about the dog until the 10th", "dog", "10 07, 11 07, 12 07"),
        ("pause the dog walk from wednesday to saturday", "dog", "03 07, 08 07, 09 07"),
        ("suspend the gym for the rest of the week", "gym", "09 18, 11 18, 13 18"),
        ("hold off on the eye drops through thursday", "drops", "06 08, 06 20, 07 08"),
        ("resume piano", "piano", "02 17, 03 17, 04 17"),
        ("turn the piano reminder back on", "piano", "02 17, 03 17, 04 17"),
        ("start reminding me about piano again", "piano", "02 17, 03 17, 04 17"),
        ("unpause my reminders", "piano", "02 17, 03 17, 04 17"),
        ("resume the piano on thursday", "piano", "05 17, 06 17, 07 17"),
        ("quit nagging me about the gym", "gym", "dropped"),
        ("get rid of the dentsit reminder", "dentist", "dropped"),
        ("no more dog reminders thanks", "dog", "dropped"),
        ("you can delete the bins one", "bins", "dropped"),
        ("cancel the friday report reminder", "report", "dropped"),
        ("stop the morning eye drops reminder", "drops", "02 20, 03 20, 04 20"),
        ("stop reminding me about the gym on wednesdays", "gym", "02 18, 06 18, 09 18"),
        ("stop the dog reminder after wednesday", "dog", "03 07, 04 07"),
        ("the dentist reminder should be at 3 not 2", "dentist", "05 15"),
        ("can the dog one be at 8 instead", "dog", "03 08, 04 08, 05 08"),
        ("the gym reminder can go", "gym", "dropped"),
        ("I don't want to be reminded about the gym any more", "gym", "dropped"),
        ("take the dentist off my list", "dentist", "dropped"),
        ("I'm skipping the gym tonight", "gym", "04 18, 06 18, 09 18"),
        ("not going to the gym today so no need for the reminder", "gym", "04 18, 06 18, 09 18"),
        ("gym's cancelled tonight, drop that one", "gym", "04 18, 06 18, 09 18"),
        ("dont bother with the bins tomorrow", "bins", "10 19, 17 19, 24 19"),
        ("give the gym reminder a rest for a week", "gym", "09 18, 11 18, 13 18"),
        ("pause the dog walk for 3 days starting thursday", "dog", "03 07, 04 07, 08 07"),
        ("pause gym until april", "gym", "01 18, 03 18, 06 18"),
        ("dentist done", "dentist", "done"),
        ("done the bins", "bins", "10 19, 17 19, 24 19"),
        ("tick off the dentist", "dentist", "done"),
        ("mark today's gym as done", "gym", "04 18, 06 18, 09 18"),
        ("I've already called the dentist", "dentist", "done"),
        ("cross off the bins", "bins", "10 19, 17 19, 24 19"),
    ],
)
def test_an_order_changes_the_plan_that_it_names(words, id, then):
    changes = order(words, list(PLANS.values()), [], NOW)
    assert [(each.after.id, coming(each.after)) for each in changes] == [(id, then)]


@pytest.mark.parametrize(
    "words",
    [
        "I called the dentist two years ago",
        "I called the dentist yesterday about something else",
        "I walked the dog",
        "I went to the gym once",
        "stop the dog barking",
        "how do I cancel the gym?",
        "I might skip the gym",
        "delete the report",
        "skip it",
        "the dentist is not done",
        "is the dentist done?",
        "I did the dentist last year",
        "at some point, cancel the gym",
        "cancel the gym tomorrow, remind me at 9",
        "cancel all my reminders except the vet",
        "make it shorter",
        "move the dentist reminder to 9am today",
        "mark the dog as done",
        "pause the dentist reminder",
        "cancel the call mum reminder",
        "don't cancel the gym reminder",
    ],
)
def test_other_talk_changes_nothing(words):
    assert not order(words, list(PLANS.values()), [], NOW)


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ("cancel the gym and dog reminders", "dog gym"),
        ("cancel all my reminders except the dentist and the bins", "dog drops gym piano report"),
        ("pause everything till the 9th", "bins dog drops gym piano report"),
        ("no reminders tomorrow please", "bins dog drops"),
    ],
)
def test_one_order_can_change_several(words, ids):
    assert sorted(each.after.id for each in order(words, list(PLANS.values()), [], NOW)) == ids.split()


@pytest.mark.parametrize("words", ["in 30 mins", "30 more mins", "give me half an hour"])
def test_a_length_of_time_snoozes_only_what_was_just_given(words):
    then = NOW.replace(hour=18)
    given = reminded(PLANS["gym"], then)
    [change] = order(words, [given], [given], then)
    assert coming(change.after) == "02 18:30, 04 18, 06 18"
    assert not order(words, [given], [], then)


TWO = [plan("a", "take my pills", 3, 8, Repeat("day")), plan("b", "give Rex his pills", 2, 20, Repeat("day"))]


@pytest.mark.parametrize(
    ("answers", "ids"),
    [
        (["the morning one"], "a"),
        (["both of them"], "ab"),
        (["rex"], "b"),
        (["8pm"], "b"),
        (["second"], "b"),
        (["the earlier one pls"], "a"),
        (["yes", "all"], "ab"),
        (["the 8 o'clock one", "evening"], "b"),
        (["neither"], ""),
        (["what a lovely morning"], ""),
        (["how tall is Everest?", "both"], ""),
    ],
)
def test_the_answer_to_which_picks_the_plans(answers, ids):
    asked = "cancel the pills reminder"
    assert obey(read_order(asked), TWO, [], NOW).choices == TWO
    outcome = Exchange(TWO, [asked, *answers[:-1]], [], NOW).reply(answers[-1])
    assert "".join(each.after.id for each in (outcome.changes if outcome else ())) == ids
