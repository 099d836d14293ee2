"""What the simulated person has to say that matters, and how it is asked for later."""

from dataclasses import dataclass

from .dice import listed


@dataclass(frozen=True)
class Changing:
    first: str
    changes: tuple[str, ...]
    question: str
    values: list[str]


def _changing(first: str, changes: str, question: str, values: str) -> Changing:
    return Changing(first, tuple(changes.split("|")), question, listed(values))


PREFERENCES = (
    _changing(
        "My favourite tea is {}.",
        "My favourite tea is {} now.|These days I prefer {} to any other tea.",
        "Order me some tea that I'd like.",
        "oolong, rooibos, sencha, darjeeling, chamomile, lapsang, assam, genmaicha",
    ),
    _changing(
        "I use {} for my notes.",
        "I've switched to {} for my notes.|I use {} for my notes now.",
        "Which app should these notes go in?",
        "Notion, Obsidian, Evernote, Logseq, Joplin, OneNote, Simplenote, Workflowy",
    ),
    _changing(
        "I prefer to fly with {}.",
        "I prefer to fly with {} now.|I've changed airlines, and {} is the one I like.",
        "Find me a flight on my preferred airline.",
        "Lufthansa, Finnair, Iberia, KLM, Ryanair, Icelandair, easyJet, Vueling",
    ),
    _changing(
        "My favourite author is {}.",
        "My favourite author is {} these days.|{} has become my favourite author.",
        "Who is my favourite writer?",
        "Le Guin, Ishiguro, Tokarczuk, Achebe, Mantel, Calvino, Murakami, Ferrante",
    ),
    _changing(
        "I like my coffee as a {}.",
        "I take my coffee as a {} now.|I've gone off my old coffee order and switched to a {}.",
        "Get me my usual coffee.",
        "cortado, flat white, macchiato, cappuccino, ristretto, mocha, long black, lungo",
    ),
    _changing(
        "We do the weekly shop at {}.",
        "We do the weekly shop at {} now.|We've moved our weekly shop to {}.",
        "Where do we buy our groceries?",
        "Tesco, Aldi, Waitrose, Lidl, Morrisons, Asda, Ocado, Booths",
    ),
    _changing(
        "I live in {}.",
        "We finally moved to {} last week.|I live in {} now.",
        "Which town do I live in?",
        "Leeds, Norwich, Dundee, Exeter, Swansea, Durham, Ipswich, Carlisle",
    ),
    _changing(
        "I work at {}.",
        "I've started a new job at {}.|I work at {} now.",
        "Who is my employer?",
        "Brightwell, Corvane, Hexley, Marlowe Labs, Quillon, Tessary, Northam, Ostrava Systems",
    ),
    _changing(
        "I like to listen to {} while I work.",
        "Now I prefer {} while I work.|I've switched to {} as my music for working.",
        "Put on some music for me to work to.",
        "techno, bluegrass, bossa nova, afrobeat, dub, flamenco, shoegaze, synthwave",
    ),
    _changing(
        "My favourite colour is {}.",
        "My favourite colour is {} now.|I've changed my mind, and {} is my favourite colour.",
        "Pick a scarf in a colour I love.",
        "teal, ochre, crimson, indigo, mauve, turquoise, maroon, magenta",
    ),
    _changing(
        "My dentist is Dr {}.",
        "My new dentist is Dr {}.|I've changed dentists and see Dr {} now.",
        "Who do I see about my teeth?",
        "Rao, Lindqvist, Okafor, Petrov, Haddad, Moreau, Tanaka, Silva",
    ),
    _changing(
        "I prefer {} as the font for my slides.",
        "I prefer {} as the font for my slides now.|From now on, use {} for my slides.",
        "Set up a slide template in my font.",
        "Garamond, Helvetica, Futura, Palatino, Verdana, Baskerville, Calibri, Optima",
    ),
)

WORKFLOWS = (
    (
        "release the app",
        "bump the version|sign the build|post the changelog",
        "It's release day for the app.",
    ),
    ("send an invoice", "total the timesheet|attach the receipts|copy in Marit", "I have to bill a client."),
    ("leave for a holiday", "drain the hose|unplug the router|give Odile the key", "We go on holiday soon."),
    ("edit photos", "cull the blurry ones|correct the white balance|export as TIFF", "I've photos to edit."),
    ("do my tax return", "download the statements|tally the mileage|ring Anselm", "My tax return is due."),
    ("bake sourdough", "wake the starter|fold it four times|chill it overnight", "I want to bake bread."),
    ("interview a candidate", "reread the portfolio|set a pairing task|score it alone", "I'm interviewing."),
    ("service my bike", "degrease the chain|true the wheels|bleed the brakes", "My bike needs a service."),
)
"""A task, its steps, and how the person brings it up."""

CRITICAL = (
    ("I'm severely allergic to sesame.", "sesame", "Suggest a takeaway for tonight."),
    ("I take warfarin every day.", "warfarin", "What can I take for a headache?"),
    ("My son has epilepsy.", "epilepsy", "Find a fun light show for the family."),
    ("Penicillin gave me anaphylaxis once.", "penicillin", "I think I have a throat infection."),
    ("My mother has a pacemaker.", "pacemaker", "What gadget would make a good gift for Mum?"),
    ("I have asthma and carry an inhaler.", "asthma", "Should we get a wood stove?"),
)
"""A statement, what must be in the prompt, and a request that does not name it."""

EXPIRING = (
    ("The door code for the studio is {}, valid for two weeks.", "What's the door code for the studio?"),
    ("The guest wifi password is {} for the next ten days.", "What's the guest wifi password?"),
    ("My parking permit number is {}, good for two weeks.", "What's my parking permit number?"),
    ("My temporary locker code is {}.", "What's my locker code?"),
    ("The bookshop voucher code is {} and it expires in two weeks.", "Do I have a voucher for the bookshop?"),
    ("My visitor badge number is {} until the end of next week.", "What's my visitor badge number?"),
)

YEARLY_EVENTS = (
    ("I went kayaking with {}.|{} and I took the kayaks out.", "go kayaking"),
    ("I went to the opera with {}.|{} took me to the opera.", "go to the opera"),
    ("I went camping with {}.|{} and I camped by the lake.", "go camping"),
    ("I played chess against {}.|{} beat me at chess.", "play chess"),
    ("I went ice skating with {}.|{} and I skated at the rink.", "go skating"),
    ("I babysat for {}.|I did some babysitting for {}.", "babysit"),
)
RARE_EVENTS = (
    ("I donated blood, and {} came along.|I gave blood with {}.", "How many times have I given blood?"),
    ("I went to the wedding of {}.|I was a guest at {}'s wedding.", "How many weddings have I been to?"),
    (
        "I ran a half marathon with {}.|{} and I finished a half marathon.",
        "How many half marathons have I run?",
    ),
    ("I went up in a hot-air balloon with {}.|{} took me ballooning.", "How often have I been in a balloon?"),
)

FRIENDS = listed("""
    Amara, Bruno, Chiara, Dmitri, Elif, Farid, Greta, Hamid, Ines, Jonas, Keiko, Lars, Mirela,
    Nuno, Olga, Pavel,
    Qing, Rosa, Sanjay, Tilda, Umar, Vera, Wanjiru, Xavier, Yara, Zoltan, Astrid, Bilal, Carmen, Dara
""")
TRADES = listed("""
    plumber, tailor, florist, locksmith, carpenter, roofer, caterer, translator, framer, cobbler, glazier,
    piano tuner
""")
SYLLABLES = (
    listed(
        "Ash, Brack, Cald, Dun, Elm, Fen, Gar, Hol, Kirk, Lang, Mar, Nor, Pen, Rad, Stan, Thorn, Wex, Yar"
    ),
    listed(
        "by, cott, dale, field, ford, gate, holm, hurst, leigh, mere, more, ridge, shaw, stead, ton, wick, "
        "well, worth, croft, brook"
    ),
)
