"""The everyday talk that the facts are buried in: requests, remarks and events, on many subjects."""

from dataclasses import dataclass

from .dice import Dice, listed


@dataclass(frozen=True)
class _Topic:
    subjects: str
    requests: str
    events: str
    advice: str


_TOPICS = (
    _Topic(
        """risotto, lentil soup, focaccia, ramen, shakshuka, dumplings, paella, gnocchi, flatbread, chilli,
        ratatouille, pancakes, miso soup, falafel, lasagne, apple crumble, biryani, tacos, pierogi,
        goulash""",
        """How long does {} keep in the fridge?|What goes well with {}?|Can I freeze {}?
        |Give me a quick recipe for {}.|Is there a cheaper way to make {}?|How do I scale {} up for eight?""",
        "I made {} for dinner|We ate {} at the market|I burnt the {}",
        """With {}, the seasoning matters more than the timing.|Most cooks prepare {} a day ahead.
        |A heavy pan helps a great deal with {}.|Leftover {} is best reheated gently.""",
    ),
    _Topic(
        """the budget review, the hiring plan, the roadmap, the client workshop, the audit, the style guide,
        the support backlog, the pricing page, the quarterly forecast, the onboarding deck,
        the vendor contract,
        the user survey, the data migration, the incident report, the board summary, the grant proposal""",
        """Draft an agenda for {}.|What are the usual risks in {}?|How should I open a talk about {}?
        |Suggest three headings for {}.|Who ought to sign off on {}?|Write a polite nudge about {}.""",
        "I spent the morning on {}|We argued about {} for an hour|I presented {} to the team",
        """Start {} with the decision that is needed.|One page is usually enough for {}.
        |It helps to give {} a single owner.|Circulate {} early, while changes are cheap.""",
    ),
    _Topic(
        """Lisbon, Krakow, Oslo, Kyoto, Marseille, Tallinn, Seville, Ljubljana, Ghent, Naples, Bergen, Hanoi,
        Oaxaca, Tbilisi, Cork, Graz, Valletta, Riga, Bologna, Montreal, Fez, Split, Aarhus, Basel""",
        """What is worth seeing in {}?|Is {} expensive?|When is the best season for {}?|Plan two days in {}.
        |How good is public transport in {}?|Which part of {} is quiet at night?""",
        "I watched a documentary about {}|I looked at flights to {}|I got a postcard from {}",
        """{} is easiest to see on foot.|Spring and autumn are the calm seasons in {}.
        |The old centre of {} fills up by noon.|Three nights is about right for {}.""",
    ),
    _Topic(
        """tomatoes, lavender, courgettes, roses, basil, ferns, dahlias, runner beans, strawberries, tulips,
        rhubarb, garlic, hydrangeas, sweet peas, leeks, mint, sunflowers, radishes""",
        """When should {} be planted?|How much sun is right for {}?|What pests go for {}?
        |Is a pot big enough for {}?|How often should I water {}?|Explain how to feed {}.""",
        "I planted some {}|I watered the {} before work|I saw lovely {} in the park",
        """Good drainage is the main thing for {}.|Mulch round {} before the dry weeks.
        |Morning is the best time to water {}.|A late frost can be hard on {}.""",
    ),
    _Topic(
        """inflation, plate tectonics, the Silk Road, black holes, compound interest,
        the printing press, tides,
        photosynthesis, game theory, the Bronze Age, vaccines, jazz harmony, encryption, monsoons,
        prime numbers,
        the Hanseatic League, bird migration, Stoicism, glaciers, the Bauhaus, fermentation, radio waves""",
        """Explain {} simply.|What do people get wrong about {}?|Recommend a book on {}.
        |Give me a quiz question on {}.|Why should anyone care about {}?|Summarize {} in two lines.""",
        "I heard a podcast on {}|I went to a lecture about {}|I talked to a neighbour about {}",
        """The history of {} is the easiest way in.|Popular accounts of {} skip the hard part.
        |A diagram makes {} much clearer.|Experts still disagree over parts of {}.""",
    ),
    _Topic(
        """the dishwasher, the boiler, the bathroom tap, the gutter, the printer, the smoke alarm,
        the freezer,
        the garden gate, the radiator, the washing machine, the doorbell, the kettle, the blinds, the oven""",
        """Why would {} make a noise?|How do I clean {}?|Is {} worth repairing?|How long should {} last?
        |What tools do I need for {}?|List the common faults of {}.""",
        "I fixed {}|I cleaned {} at last|I ordered a part for {}",
        """Check {} for anything loose first.|A yearly look at {} prevents most trouble.
        |Parts for {} are usually easy to find.|Take a photo of {} before dismantling anything.""",
    ),
    _Topic(
        """squats, intervals, stretching, lunges, rowing drills, push-ups, hill sprints, planks, skipping,
        deadlifts, balance work, pull-ups""",
        """How many rest days go with {}?|What is good form for {}?|Suggest a warm-up for {}.
        |Which muscles gain from {}?|How do beginners start on {}?|Is morning better for {}?""",
        "I did twenty minutes of {}|I skipped the {}|I tried {} with a friend",
        """Build up {} slowly.|Form counts for more than speed in {}.|Twice a week is plenty for {}.
        |Steady breathing makes {} easier.""",
    ),
    _Topic(
        """a spreadsheet formula, a regular expression, a merge conflict, a slow query,
        a pivot table, a cron job,
        a memory leak, a flaky test, a mail filter, a shell script, a broken link, a unit conversion""",
        """How do I debug {}?|Show me an example of {}.|What is the first thing to check with {}?
        |Explain {} to a newcomer.|How would you document {}?|What tools help with {}?""",
        "I lost an hour to {}|I helped a colleague with {}|I sorted out {}",
        """Reduce {} to the smallest case.|With {}, change one thing at a time.
        |Write down what you expect from {} first.|A second reader often sees through {} at once.""",
    ),
)
_WHEN = ("", " today", " yesterday", " last week")
_OPENINGS = (
    "Morning!",
    "Quick one.",
    "Hello again.",
    "Right.",
    "One more thing.",
    "Random question.",
    "Hmm.",
)
_CLOSINGS = ("Thanks!", "No rush.", "Just curious.", "Short answer is fine.", "Any thoughts?", "Cheers.")
_AFTERTHOUGHTS = (
    "There is more to say if that would help.",
    "It depends a little on the circumstances, of course.",
    "That covers the usual case; the exceptions are rare.",
    "A short checklist can make it easier next time.",
    "Opinions differ, but that is the common advice.",
    "The details vary from place to place, so it is worth checking locally.",
)


def exchange(dice: Dice) -> tuple[str, str]:
    """A message and its reply. About one message in four tells of something that happened."""
    topic = dice.pick(_TOPICS)
    subject = dice.pick(listed(topic.subjects))

    def line(templates: str) -> str:
        return dice.pick(templates.split("|")).strip().format(subject)

    def sometimes(text: str, one_in: int) -> str:
        return "" if dice.between(0, one_in) else text

    message = (
        sometimes(dice.pick(_OPENINGS), 3),
        sometimes(f"{line(topic.events)}{dice.pick(_WHEN)}.", 4),
        line(topic.requests),
        sometimes(dice.pick(_CLOSINGS), 3),
    )
    reply = dict.fromkeys([line(topic.advice), line(topic.advice), dice.pick(_AFTERTHOUGHTS)])
    return " ".join(filter(None, message)), " ".join(reply)
