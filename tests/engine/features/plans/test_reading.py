from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.engine.features.plans.orders import order
from perdure.engine.features.plans.wording import when
from perdure.engine.language.schedule import Schedule
from perdure.engine.language.when.intentions import intention
from perdure.engine.model.plans import Plan, reminded, scheduled

NOW = datetime(2026, 3, 3, 10, 30, tzinfo=ZoneInfo("Europe/Lisbon"))  # A Tuesday.


def understood(sentence):
    meant = intention(sentence, NOW)
    plan = meant and scheduled(
        Plan("me", "p", meant.kind, meant.text, NOW, cue=meant.cue), meant.schedule, NOW
    )
    return plan and f"{plan.text} | {when(plan, NOW.tzinfo)}".replace(" 2026", "")


REMINDERS = """
Remind me on Friday at five to call Mum. > call Mum | Fri 6 Mar, 17:00
remind me to call mum on friday at 5 > call mum | Fri 6 Mar, 17:00
At 17:00 remind me to collect the glasses. > collect the glasses | Tue 3 Mar, 17:00
remind me in three weeks to renew the permit > renew the permit | Tue 24 Mar
can you remind me to take the cake out in 20 mins please? > take the cake out | Tue 3 Mar, 10:50
remind me in an hour and a half to move the car > move the car | Tue 3 Mar, 12:00
remind me in half an hour about the oven > the oven | Tue 3 Mar, 11:00
remind me at 9 to stretch > stretch | Tue 3 Mar, 21:00
remind me at 9am to stretch > stretch | Wed 4 Mar, 09:00
remind me tomorrow at 9 to stretch > stretch | Wed 4 Mar, 09:00
remind me tomorrow to ring the bank at 2.30 > ring the bank | Wed 4 Mar, 14:30
remind me tomorrow morning to ring the bank > ring the bank | Wed 4 Mar, 09:00
remind me tonight at 11 to lock up > lock up | Tue 3 Mar, 23:00
remind me tuesday at 8am to weigh in > weigh in | Tue 10 Mar, 08:00
remind me at quarter to six to leave > leave | Tue 3 Mar, 17:45
remind me at half past seven tomorrow evening to leave > leave | Wed 4 Mar, 19:30
remind me at noon on 14 April to pay > pay | Tue 14 Apr, 12:00
remind me at 5 to book a table for Friday > book a table for Friday | Tue 3 Mar, 17:00
remind me to book a table for 6 on Thursday > book a table for 6 | Thu 5 Mar
remind me to drop the keys at 5 Mill Lane tomorrow > drop the keys at 5 Mill Lane | Wed 4 Mar
remind me that the gas man comes on Friday at 3 > the gas man comes on Friday at 3 | Fri 6 Mar, 15:00
Set a reminder for 6pm to feed the cat > feed the cat | Tue 3 Mar, 18:00
don't let me forget to buy stamps tmrw > buy stamps | Wed 4 Mar
bins go out tonight, remind me at 8 > bins go out tonight | Tue 3 Mar, 20:00
remind me tomorrow buy milk > buy milk | Wed 4 Mar
remind me later to call the bank > call the bank | Tue 3 Mar, 11:30
remind me to stretch in a bit > stretch | Tue 3 Mar, 11:30
remind me later this evening to stretch > stretch | Tue 3 Mar, 18:00
remind me to book a later train > book a later train | no time set
remind me after work to get milk > get milk | Tue 3 Mar, 18:00
remind me tomorrow at lunch to eat > eat | Wed 4 Mar, 12:00
remind me to log hours at the end of the day > log hours | Tue 3 Mar, 17:00
remind me to buy milk > buy milk | no time set
remind me every weekday at 8 to take my pills > take my pills | every weekday at 08:00, next on Wed 4 Mar, 08:00
remind me to stretch daily at 08:00 > stretch | every day at 08:00, next on Wed 4 Mar, 08:00
Every Monday and Thursday at 7pm remind me to run > run | every Monday, Thursday at 19:00, next on Thu 5 Mar, 19:00
remind me on the 1st of every month to pay rent > pay rent | every month on the 1st, next on Wed 1 Apr
remind me every other week to water the fern > water the fern | every 2 weeks, next on Tue 17 Mar
remind me to send the weekly report on Friday > send the weekly report | Fri 6 Mar
remind me every 2 hours to drink > drink | every 2 hours from 12:30, next on Tue 3 Mar, 12:30
pls remind me to take the bins out tonite > take the bins out | Tue 3 Mar, 20:00
remind me 2 call mum at 5 > call mum | Tue 3 Mar, 17:00
remind me 2 pm to call mum > call mum | Tue 3 Mar, 14:00
remind me 2 April to call mum > call mum | Thu 2 Apr
remind me sat morning to buy eggs > buy eggs | Sat 7 Mar, 09:00
remind me fri evening to buy eggs > buy eggs | Fri 6 Mar, 18:00
remind me mon at 9 to email Jo > email Jo | Mon 9 Mar, 09:00
remind me wed to ring the bank > ring the bank | Wed 4 Mar
remind me to buy sun cream > buy sun cream | no time set
remind me in 5 to flip the chicken > flip the chicken | Tue 3 Mar, 10:35
remind me every mon wed and fri at 7 to swim > swim | every Monday, Wednesday, Friday at 07:00, next on Wed 4 Mar, 07:00
Next time I mention the landlord, remind me to ask about the boiler. > ask about the boiler | at the next mention of the landlord
remind me about the deposit when I bring up Sam again > the deposit | at the next mention of Sam
I have an interview next Tuesday. > I have an interview next Tuesday | Tue 10 Mar
got my driving test on friday at 2pm > got my driving test on friday at 2pm | Fri 6 Mar, 14:00
Can you help me prep for my viva tomorrow? > Can you help me prep for my viva tomorrow | Wed 4 Mar
"""  # noqa: E501


@pytest.mark.parametrize("line", REMINDERS.strip().splitlines())
def test_a_plan_is_understood(line):
    sentence, expected = line.split(" > ")
    assert understood(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Remind me what I said about Oslo tomorrow",
        "remind me of my sister's name",
        "Can you remind me when my flight is?",
        "That song reminds me to call home every day",
        "Don't remind me to do the taxes tomorrow",
        "They remind me of my cousins on Sundays",
        "I had an interview on Monday.",
        "What should one wear to an interview on Friday?",
        "If I get an interview next Tuesday I'll be amazed",
        "I have a meeting every Monday",
    ],
)
def test_other_talk_makes_no_plan(sentence):
    assert understood(sentence) is None


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("did it thx", "finished"),
        ("ok done ty", "finished"),
        ("nvm", "dropped"),
        ("snooze 10", "Tue 3 Mar 2026, 10:40"),
        ("snooze for 10", "Tue 3 Mar 2026, 10:40"),
        ("snooze til tomorrow", "Wed 4 Mar 2026"),
        ("snooze til 5", "Tue 3 Mar 2026, 17:00"),
    ],
)
def test_a_casual_answer_to_a_reminder_is_understood(answer, outcome):
    due = scheduled(Plan("me", "p", "reminder", "pay the rent", NOW), Schedule(NOW.date(), NOW.time()), NOW)
    [change] = order(answer, [reminded(due, NOW)], [reminded(due, NOW)], NOW)
    assert outcome == (when(change.after, NOW.tzinfo) if change.action == "moved" else change.action)


PIECES = """remind me,to,at,every,0,31,99,999,25:61,12am,one,half,quarter to,the 31st of,month,year,in,hours,
friday,31 June,29 Feb,2999-12-31,midnight,0 days,tonight,other,for,my exam,next time I mention,:,ſun"""


@given(st.lists(st.sampled_from(PIECES.replace("\n", "").split(",")), max_size=9))
def test_no_jumble_breaks_the_reader(pieces):
    plan = understood(f"remind me {' '.join(pieces)}")
    assert plan is None or not plan.startswith(" |")
