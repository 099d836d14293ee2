"""The little knowledge of the world that the rules need. Sets of terms hold stems."""

from ..calendar_words import MONTHS, WEEKDAYS
from ..vocabulary import wordset
from ..words import stem


def stems(words: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words.lower().split())


FAMILY = wordset("""
    mother mum mom mam father dad wife husband partner spouse girlfriend boyfriend fiance fiancee sister
    brother son daughter baby toddler kid kids child children twins grandmother grandma gran granny nan
    grandfather grandpa grandad parents ex stepson stepdaughter grandson granddaughter mother-in-law
    father-in-law sister-in-law brother-in-law cat dog puppy kitten rabbit horse
""")
ONE_AT_A_TIME = wordset("""
    doctor gp dentist therapist physio vet boss manager supervisor landlord landlady accountant lawyer
    solicitor hairdresser barber trainer coach tutor teacher cleaner nanny childminder pharmacist mechanic
    cardiologist psychiatrist midwife optician flatmate roommate
""")
"""Roles that one person fills, until another does."""
PARTNERS = wordset("partner girlfriend boyfriend wife husband fiance fiancee")
ONE_OF_MANY = wordset("""
    friend mate colleague coworker co-worker neighbour neighbor cousin aunt uncle niece nephew client
    customer student classmate teammate housemate
""")
RELATIONS = FAMILY | ONE_AT_A_TIME | ONE_OF_MANY

JOBS = wordset("""
    nurse doctor teacher engineer developer programmer designer architect lawyer solicitor accountant manager
    analyst consultant chef cook baker barista waiter waitress bartender driver pilot electrician plumber
    carpenter mechanic pharmacist dentist vet therapist physio paramedic midwife librarian journalist editor
    translator researcher scientist lecturer professor student intern receptionist cashier assistant director
    officer firefighter farmer technician administrator recruiter surgeon lead specialist coordinator
""")

COUNTRIES = stems("""
    uk england scotland wales ireland britain usa us america canada mexico brazil argentina chile colombia
    peru france germany spain portugal italy greece netherlands holland belgium switzerland austria poland
    czechia hungary romania sweden norway denmark finland iceland estonia ukraine russia turkey israel egypt
    morocco nigeria kenya ghana india pakistan china japan korea taiwan thailand vietnam malaysia indonesia
    philippines australia zealand europe asia africa california texas florida ontario
""")

_CARS = """
    toyota honda ford fiat volvo tesla bmw audi volkswagen vw skoda kia hyundai nissan mazda subaru renault
    peugeot citroen vauxhall mercedes jeep chevy lexus prius corolla civic yaris fiesta polo hatchback suv
"""
_PHONES = "iphone android pixel samsung galaxy nokia fairphone oneplus"
_COMPUTERS = "macbook thinkpad chromebook dell"

KINDS = {
    stem(kind): stems(members)
    for kind, members in {
        "car": _CARS,
        "scooter": "vespa lambretta moped piaggio",
        "motorbike": "motorcycle harley ducati kawasaki triumph",
        "bike": "bicycle brompton ebike motorbike motorcycle",
        "phone": _PHONES,
        "laptop": _COMPUTERS,
        "dog": "puppy greyhound labrador spaniel terrier collie poodle beagle retriever lurcher",
        "cat": "kitten tabby",
        "house": "cottage bungalow",
        "flat": "apartment studio",
        "apartment": "flat studio",
        "smoking": "cigarette",
        "alcohol": "wine beer",
        "coffee": "espresso latte cappuccino americano",
    }.items()
}
"""What a thing may be called later: "the scooter" can be the Vespa."""

ALTERNATIVES = {
    name: stems(members)
    for name, members in {
        "weekday": " ".join(WEEKDAYS) + " weekday weekend",
        "month": " ".join(MONTHS),
        "time of day": "morning afternoon evening night lunchtime bedtime",
        "frequency": "daily weekly monthly fortnightly yearly",
        "colour": "red blue green yellow black white grey gray silver purple orange pink brown teal navy",
        "rank": "third fourth fifth sixth seventh eighth ninth tenth",
        "seat": "window aisle middle",
        "hot drink": "tea coffee matcha espresso latte cappuccino americano decaf chai",
        "milk": "oat soy soya almond dairy skimmed",
        "heat": "spicy mild",
        "transport": "bus train tram tube metro subway cycle bike walk drive car ferry fly",
        "car": _CARS,
        "phone": _PHONES,
        "computer": _COMPUTERS,
        "system": "mac macos linux ubuntu debian fedora arch",
        "editor": "vim neovim emacs vscode sublime pycharm intellij helix zed",
        "browser": "chrome firefox safari brave",
        "indent": "tab space",
        "theme": "dark light",
        "units": "metric imperial",
        "temperature": "celsius fahrenheit",
        "distance": "mile kilometre kilometer",
        "length": "short brief concise terse long detailed thorough",
        "tone": "formal informal casual",
        "channel": "email call text slack whatsapp",
        "workplace": "remote remotely hybrid onsite",
        "shift": "early late",
    }.items()
}
"""Values among which a person picks one, so that naming another can be a change."""

SCHEDULE = ("weekday", "month", "time of day")
"""The alternatives that say when."""

VERB_FAMILIES = {
    verb: family
    for family, verbs in {
        "like": "like love enjoy adore fan fond keen hate dislike detest loathe despise stand",
        "prefer": "prefer preference favourite favorite rather",
        "have": "have own get buy adopt",
        "live": "live reside",
        "use": "use",
        "take": "take",
        "go": "go attend",
        "do": "do",
    }.items()
    for verb in stems(verbs)
}

ADDS_UP = stems("like have play speak learn read watch grow collect know listen follow visit want need love")
"""Verbs for which one more is no reason to think the last has gone."""

SINGLE_VALUED = stems("""
    password passcode passphrase code pin number address email postcode zip deadline rent salary budget
    birthday anniversary name surname nickname size weight height goal target best record favourite preferred
    title username handle timezone pronouns bank gym employer job office desk room spot space dose rate date
    order provider limit major key ssid combination extension alarm
""")
"""Nouns of which "my ... is" names the only one."""

FILLER = stems("""
    really actually now still always usually often normally generally mostly currently definitely absolutely
    totally finally recently lately anymore longer day days nowadays thing stuff bit lot kind sort pretty
    super huge big new old current already even ever never yet well right away instead today yesterday ago
    last next every per one since around roughly officially forward going please though tend try strongly
    honestly
""")
"""Words that leave a claim what it was."""
