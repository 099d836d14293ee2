"""Model-written questions and near misses, in other words than the recogniser's examples."""

import pytest

ASKING = """
whats the damage for tomorrow, meetings wise | Talk me through my Thursday | got anything this evening?
Is there anything in the book for Friday? | How does the rest of my afternoon look?
what've I got first thing
Will I be tied up on Wednesday? | Could I squeeze in a haircut tomorrow morning? | any appointments soon?
What's the next thing in my calendar? | how long until my next call | Have I got a full day?
Do I have a quiet week ahead? | What's in store for me today? | Remind me what I've got on Saturday
is tomorrow a busy one for me | What engagements do I have next week? | Which evenings am I free this week?
Where am I supposed to be at 4? | tell me today's schedule | Have I anything planned for the 12th?
Is my morning open? | What am I down for on Monday? | Am I booked solid on Tuesday? | whats left today
Read out my appointments | Anything I need to show up for tonight? | What's my first thing tomorrow?
Do I get a lunch break today? | When am I done today? | What does next week hold? | my day tomorrow?
Have I got time for the gym this afternoon? | Am I double booked anywhere on Thursday?
Is the weekend empty for me? | Walk me through the week | What meetings are still to come?
Brief me on today | anything after 5 today? | Am I seeing anyone on Sunday? | How full is my Friday?
What's happening tomorrow? | Can you look at my diary for the 3rd of April? | Do I have plans tonight?
When's my next free slot? | What should I be at this morning? | is there a meeting I should be in right now
What have I committed to this weekend? | overview of my week please | Am I around on Wednesday afternoon?
What's up next? | do i have stuff on tmrw | Any deadlines or meetings on Monday? | What's my Tuesday like?
How early is my first meeting? | Would Thursday at 2 work for me? | What am I up to this weekend?
Is there much on next week? | Let me see what I have scheduled | Nothing on tonight, right?
"""
NEAR_MISSES = """
what's on TV tonight | how was my day | Is it going to be sunny on Saturday? | What's on the menu today?
What's on your mind? | Who won the match today? | When is the next election? | What's the next episode called?
Is parking free on Sunday? | Am I right about this? | Are you free to chat? | How do I free up disk space?
What's a good morning routine? | Help me write minutes for today's meeting | My week has been exhausting
What's the bus schedule on Sundays? | When does the pharmacy close tonight? | Today was a good day
What happened on this day in history? | What should we eat tomorrow? | Put the dentist in for Tuesday at 3
Remind me this afternoon to water the plants | Push my reminder to next week | Drop tomorrow's reminders
How do I export my Outlook calendar? | What is the Mayan calendar? | What's the government's agenda?
What films come out next week? | Is Tom busy tomorrow? | What time is sunset today? | have a nice afternoon
What did I eat yesterday? | Was my meeting useful, do you think? | Why do meetings run long?
Any tips for a productive day? | What's my horoscope for today? | What's the word of the day?
Which day is Easter this year? | What's next in the recipe? | What should my next book be?
I've got three meetings tomorrow | Tomorrow is my day off | How do I ask my boss for Friday off?
Translate "are you free tomorrow" into French | What's the traffic like this morning?
Is the market up today?
What gigs are on in Leeds this weekend? | How many hours should I sleep tonight? | what's my name
Create a study timetable for next month | What's my mother's birthday? | Am I too busy to have a dog?
What exercises should I do today? | Will my parcel arrive tomorrow? | How is your week going?
What's on sale this week? | Can you cancel my appointment? | When's the next World Cup?
What did you say this morning? | What can I do with the kids on a rainy afternoon?
"""


@pytest.mark.slow
async def test_questions_are_recognised_by_meaning(real_life):
    async def recognised(texts):
        texts = [text.strip() for text in texts.strip().replace("\n", "|").split("|")]
        assert len(texts) == 60
        used = {text: (await real_life.receipt(text)).used for text in texts}
        return {text: any(i.reason == "You asked what you have on" for i in used[text]) for text in texts}

    missed = [text for text, found in (await recognised(ASKING)).items() if not found]
    mistaken = [text for text, found in (await recognised(NEAR_MISSES)).items() if found]
    assert len(missed) <= 10, missed
    assert len(mistaken) <= 6, mistaken
