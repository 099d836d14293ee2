"""Whether a message asks what its writer has on. The examples are model-written."""

from dataclasses import dataclass

import numpy as np

from ...language.patterns import pattern
from ...model.embedding import Vector
from ...ports.embedder import Embedder
from .query import Query

_MAX_WORDS = 25

_ASKING = """
What's on today? | What have I got on tomorrow? | What does my day look like? | How is my week shaping up?
Anything happening this afternoon? | Do I have anything tonight? | Am I free on Thursday? | Am I busy at 3?
What is my next meeting? | When is my next appointment? | What's next for me? | Where do I need to be next?
Show me my schedule for next week | What's in my diary on 14 May? | Check my calendar for Monday
Run me through tomorrow | Give me a rundown of the day ahead | What are my plans for the weekend?
Do I have any meetings this morning? | How many appointments do I have on Friday? | What's coming up?
Is my Wednesday evening clear? | Have I got a gap after lunch? | When do I have free time this week?
What am I doing on Saturday? | Is anything booked for the 20th? | What's scheduled for later?
How packed is tomorrow? | What time do I start tomorrow? | When does my last meeting end today?
What do I need to do today? | What's left for the rest of the day? | Is anything due this week?
What are my reminders? | List my to-dos | What did I ask you to remind me about? | Is anything overdue?
Am I forgetting anything today? | Do I have any commitments on Sunday? | Today's agenda, please
Am I available Tuesday morning? | Can I fit something in on Friday afternoon? | What's lined up next month?
What was on my calendar yesterday? | Do I have to be anywhere this evening? | What's the plan for today?
How's Monday looking? | Who am I meeting tomorrow? | Any calls or events today? | Do I have clashes next week?
Take me through my Saturday | Fill me in on tomorrow | Summarise my coming week | Catch me up on today's plans
Is Wednesday a heavy day for me? | Is my week light or hectic? | What comes first on Monday for me?
How much time before my next appointment? | Do I have anything arranged on the 9th? | Got much on this week?
"""
_NOT_ASKING = """
What's showing at the cinema this weekend? | What's on the radio this evening? | What's on Netflix?
What's the weather tomorrow? | Will it rain this afternoon? | What's in the news today? | How's the air today?
What day is it today? | What time is it? | What's the date on Friday? | How many days until next month?
How are you today? | What are you doing tomorrow? | What are your plans for the weekend? | Are you busy?
Did I have a good week? | How did my meeting go? | What did we talk about yesterday? | Sum up my last month
What did I do last weekend? | What did I tell you on Monday? | What do you know about me? | Where do I live?
What should I cook tonight? | What should I wear tomorrow? | Suggest something fun to do on Saturday
What should I read next? | What's the next step? | When is the next train? | When is the next full moon?
Remind me tomorrow to call the bank | Set a reminder for Friday | Cancel all my reminders | Snooze that
Move my meeting to Thursday | Add lunch to my calendar | Skip tomorrow's reminder | Book a table for tonight
Delete the reminder about the rent | Stop reminding me | Wake me at seven | Schedule a call for next week
Write an agenda for a team meeting | How do I run a good meeting? | Make me a workout schedule for the week
Which calendar app is best? | How do I share a calendar? | How do reminders work? | How can I be less busy?
Is the museum free on Sundays? | Is the shop open tomorrow? | Is Monday a public holiday? | Who plays tonight?
What is my sister doing on Friday? | Is the doctor available today? | What's happening in town this week?
When is my birthday? | When is the dentist? | What's my favourite day of the week? | Where do I work?
I have a busy day tomorrow | I'm free on Thursday | My day was long | Good morning | See you tomorrow | Thanks
Why am I so tired today? | What's my phone plan? | What are my goals? | What am I doing wrong?
Draft an email saying I'm away next week | How do I schedule a cron job? | Tell me a joke | What's for dinner?
What medication do I take? | Plan a trip to Rome for me | How should I prepare for my interview tomorrow?
Explain how this code works | What is the capital of Peru? | What am I allergic to?
What do I have in the fridge? | Are meetings a waste of time? | Did that call go well? | I need a day off
Is my order coming on Friday? | What are the roads like today? | What's my lucky number this week?
Build me a revision plan for the coming weeks | Who was born on this date? | Meeting with Ana on Friday
Dentist tomorrow at ten | Long day today | Busy week ahead | Do I need a visa? | What's my step count today?
"""
_RIDGE, _NEAR = 0.3, 0.45
_ALIKE, _ALIKE_BY = ("my schedule", "upcoming appointments"), 0.25
"""An embedder that finds nothing in common between these goes by words, and is not asked."""
_STATES = pattern(r"^\W*(?:i|we|my|our)\b|(?<!\bdo )(?<!have )(?<!\bam )\b(?:i|we)\b|\w (?:is|are|was|has)\b")

_WHEN = r"(?:\W*$| (?:for |on )?(?:today|tonight|tomorrow|this|next|\w+day)\b)"
_PLAINLY = pattern(rf"""
    \b(?:what(?:'?s| is| are)|show(?: me)?|list|check)(?: on| in| all)? my (?:calendar|agenda|schedule|plans
    |reminders|to-?dos|next meeting|day like)(?:{_WHEN}| on \d)
    |\b(?:what(?:'?s| is) on|anything on|am i (?:free|busy)|what (?:reminders )?do i have(?: on)?){_WHEN}
    |\bwhen(?:'?s| is) my next (?:meeting|appointment)\W*$|^\W*anything (?:today|tonight|tomorrow)\W*$
    |^\W*(?:my )?(?:calendar|agenda|reminders)\W*$
""")


def could_ask(query: Query, text: str) -> bool:
    """Whether it is short, and no mere statement."""
    short = len(text.split(maxsplit=_MAX_WORDS)) <= _MAX_WORDS
    return short and not query.speakers and (query.requests or not _STATES.search(text))


def asks_plainly(text: str) -> bool:
    """The few wordings that need no embedder."""
    return bool(_PLAINLY.search(text))


@dataclass(frozen=True)
class AgendaQuestions:
    """A ridge regression over the examples, as one embedder sees them."""

    asking: Vector
    weights: Vector

    @classmethod
    async def seen_by(cls, embedder: Embedder) -> "AgendaQuestions | None":
        one, other = await embedder.embed(_ALIKE)
        if one is None or other is None or np.einsum("d,d->", one, other) < _ALIKE_BY:
            return None
        examples = {
            text.strip(): label
            for label, texts in ((1.0, _ASKING), (-1.0, _NOT_ASKING))
            for text in texts.strip().replace("\n", "|").split("|")
        }
        vectors = [each for each in await embedder.embed(list(examples)) if each is not None]
        if len(vectors) < len(examples):
            return None
        rows, labels = np.array(vectors), np.array(list(examples.values()))
        kernel: Vector = np.einsum("ad,bd->ab", rows, rows) + _RIDGE * np.eye(len(rows))
        dual = np.linalg.solve(kernel, labels)
        return cls(rows[labels > 0], np.einsum("ad,a->d", rows, dual).astype(np.float32))

    def include(self, vector: Vector) -> bool:
        near = np.einsum("ad,d->a", self.asking, vector).max() >= _NEAR
        return bool(near and np.einsum("d,d->", self.weights, vector) > 0)
