"""Pairs of statements, a month apart, and whether the second retires the first."""

import pytest

from support.life import open_life

CHANGES = """
    I live in Leeds. | We finally moved to Porto last week.
    i live in leeds | moved to porto btw, any good cafes?
    I live in Leeds. | I live in Porto.
    We're based in Denver. | We relocated to Austin for my wife's job.
    My address is 14 Elm Street. | We moved to 3 Kiln Lane on Saturday.
    My sister lives in Porto. | My sister has moved to Madrid.
    My sister Ana lives in Porto. | Ana moved to Madrid.
    I'm a nurse at Harbourside Clinic. | I started a new job at St Anne's Hospital.
    I work at Acme. | I work for Globex now.
    I work at Acme. | I quit my job.
    I work at Acme as a designer. | Left Acme last week.
    I'm a teacher. | I'm a paramedic now.
    I take 25 mg of sertraline. | I take 50 mg of sertraline.
    Ines takes 25 mg of her tablet. | Ines takes 50 mg of her tablet.
    I'm on 10mg of ramipril. | The doctor upped my ramipril to 20mg.
    I'm on metformin 500mg twice a day | my metformin went up to 1000mg
    I take sertraline every morning. | I switched from sertraline to citalopram.
    I take omeprazole. | I came off omeprazole last month.
    I am allergic to peanuts. | Turns out I am not allergic to peanuts.
    I prefer window seats. | I prefer aisle seats.
    I always book a window seat. | Actually, aisle seats from now on.
    I like window seats on flights. | I've changed my mind, I like the aisle now.
    I prefer tea to coffee. | I prefer coffee to tea these days.
    I enjoy cold-water swimming. | I can't stand cold-water swimming now.
    I love coriander. | I've gone off coriander.
    I hate olives. | I love olives now.
    My favourite colour is green. | My favourite colour is blue.
    My favourite band is Radiohead. | My favourite band is Big Thief now.
    I ride a green Vespa. | Sold the scooter, I take the tram.
    I drive a Honda Civic. | I drive a Tesla now.
    I drive a Fiat. | Traded in the Fiat for a Volvo.
    I have an iPhone. | I switched to a Pixel.
    I use Vim. | I use Emacs these days.
    I use Notion for my notes. | I've switched to Obsidian for notes.
    I bank with Barclays. | I bank with Monzo now.
    I cycle to work. | I take the bus to work now.
    I'm vegetarian. | I'm not vegetarian anymore.
    I'm vegetarian. | I went vegan in January.
    I'm vegan. | I've started eating meat again.
    I smoke. | I quit smoking.
    I drink two coffees a day. | I've given up coffee.
    I play tennis on Sundays. | I don't play tennis anymore.
    I have yoga on Tuesdays. | Yoga has moved to Thursdays.
    Our standup is at 9:30. | Standup is at 10 now.
    I wake up at 6. | These days I wake up at 7:30.
    I go to the gym twice a week. | I go to the gym four times a week now.
    The wifi password is heron77. | The wifi password is otter12.
    My locker code is 4471. | I changed my locker code to 9920.
    My phone number is 07700 900123. | My new number is 07700 900456.
    My rent is 900 a month. | My rent went up to 1050.
    The project deadline is 3 June. | The project deadline has been pushed back to 17 June.
    My dentist is Dr Rao. | My dentist is Dr Lee now.
    My manager is Priya. | My new manager is Tom.
    I'm dating Sam. | Sam and I broke up.
    I'm single. | I got engaged!
    I prefer window seats. | nah aisle is better actually
    I'm 34. | I just turned 35.
    I have two cats. | I have three cats now.
    I have a cat, Miso. | Miso died on Sunday.
    Call me Kate. | Call me Katherine from now on.
    Always give me metric units. | From now on use imperial units.
    I'm learning Spanish. | I gave up on Spanish.
    I'm reading Middlemarch. | I finished Middlemarch.
    I keep my passport in the desk drawer. | I keep my passport in the safe now.
    I take my coffee with oat milk. | I take my coffee with soy milk now.
"""

BOTH_HOLD = """
    I'm a nurse at Harbourside Clinic. | I run the clinic's book club.
    I have a cat, Miso. | We adopted a greyhound.
    I have a cat. | I have a dog now.
    I rent garage 14. | I also rent garage 41.
    I rent garage 14. | I rent garage 41.
    My sister lives in Porto. | My brother lives in Madrid.
    My older sister lives in Porto. | My younger sister lives in Madrid.
    My friend lives in Porto. | My friend lives in Madrid.
    I live in Leeds. | My sister moved to Porto.
    I live in Leeds. | I'm moving to Porto next year.
    I live in Leeds. | I'm staying in Berlin this week.
    I live in Leeds. | I live in England.
    I live in Leeds. | I live in a small flat.
    I live in Leeds. | I moved to the marketing team.
    I live in Leeds. | I moved to Linux last week.
    I live in Leeds. | The meeting moved to Bristol.
    I live in Leeds. | I lived in Paris as a student.
    I live in Porto. | I moved to Leeds in 2010.
    I live in Leeds. | What if I moved to Porto?
    I work at Acme. | I work at the food bank on Saturdays.
    I work at Acme. | I nearly quit my job.
    I work at Acme. | I left work early.
    I work at Acme. | My wife works at Globex.
    I'm a teacher. | I'm a translator.
    I take 25 mg of sertraline. | I take 10 mg of ramipril.
    I take 25 mg of sertraline for anxiety. | I now take 10 mg of propranolol for anxiety.
    I take 10 mg of insulin in the morning. | I take 20 mg of insulin at night.
    I take vitamin D every morning. | I take iron every morning now.
    I'm allergic to peanuts. | I'm allergic to penicillin.
    I'm allergic to peanuts. | I'm not allergic to almonds.
    I'm allergic to peanuts. | My son is not allergic to peanuts.
    I love coffee. | I hate instant coffee.
    I love coffee. | I love tea now.
    I drink coffee. | I stopped drinking coffee after 3pm.
    I prefer quiet hotels. | I prefer cheap hotels.
    I prefer window seats on trains. | I prefer aisle seats on planes.
    My favourite colour is green. | My favourite food is ramen.
    I play guitar. | I play piano now.
    I play the guitar. | I sold my guitar.
    I speak French. | I'm learning Spanish now.
    I have a Spanish class on Tuesdays. | My pottery class moved to Thursdays.
    I swim on Mondays. | I run on Wednesdays now.
    I run 5k on Mondays. | I run 10k on Saturdays.
    I ran 5k yesterday. | I ran 10k yesterday.
    I swim on Mondays. | I didn't swim today.
    The home wifi password is heron77. | The office wifi password is otter12.
    My locker code is 4471. | My door code is 9920.
    My work email is a@x.example. | My personal email is b@y.example.
    My car is red. | My car is old now.
    My sister is Ana. | My sister is Bea.
    My dentist is Dr Rao. | My dentist is lovely.
    I have a 5 year old. | I have a 7 year old.
    I drive a Fiat. | I drive a van for work.
    My brother is Teo. | My brother quit his job.
    I use Python at work. | I use Rust for side projects now.
    I have a Vespa. | I haven't sold the scooter yet.
"""


def pairs(table):
    return [tuple(line.strip().split(" | ")) for line in table.strip().splitlines()]


STILL_WRONG = {
    "We relocated to Austin for my wife's job.",
    "I got engaged!",
    "nah aisle is better actually",
    "I went vegan in January.",
    "These days I wake up at 7:30.",
    "I moved to Linux last week.",
    "I love tea now.",
    "My personal email is b@y.example.",
    "My car is old now.",
}
"""The shipped network misjudges these pairs, only links them, or does not keep the first of them."""


async def misjudged(tmp_path, embedder, table, states):
    wrong = []
    async with open_life(tmp_path, embedder) as life:
        for number, (first, second) in enumerate(pairs(table)):
            person = await life.entity.person(f"p{number}")
            message = await life.tell(first, person=person)
            life.wait(days=30)
            await life.tell(second, person=person)
            found = await life.store.memories.citing(person.id, [message.id])
            if not found or any(memory.state not in states for memory in found):
                wrong.append(second)
    return wrong


@pytest.mark.parametrize(
    ("table", "states"), [(CHANGES, ["superseded"]), (BOTH_HOLD, ["live"])], ids=["changes", "both hold"]
)
@pytest.mark.slow
async def test_only_a_real_change_retires_a_memory(tmp_path, minilm, table, states):
    assert await misjudged(tmp_path, minilm, table, states) == [
        b for _, b in pairs(table) if b in STILL_WRONG
    ]
