"""The little knowledge of the world that code needs. Sets of terms hold stems."""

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
    customer student classmate teammate housemate acquaintance
""")
RELATIONS = FAMILY | ONE_AT_A_TIME | ONE_OF_MANY

ASKED_BY = {
    attribute: stems(words)
    for attribute, words in {
        "name": "name",
        "age": "age birthday",
        "home": "live home city town country address",
        "work": "work job employer company profession occupation",
        "study": "school college university study",
        "diet": "diet",
        "allergy": "allergy allergic",
        "medicine": "medicine medication tablet pill",
        "vehicle": "car drive vehicle commute",
        "pet": "pet",
    }.items()
}
"""Words by which a question asks for an attribute, though its answer may not share them."""

FILLER = stems("""
    really actually now still always usually often normally generally mostly currently definitely absolutely
    totally finally recently lately anymore longer day days nowadays thing stuff bit lot kind sort pretty
    super huge big new old current already even ever never yet well right away instead today yesterday ago
    last next every per one since around roughly officially forward going please though tend try strongly
    honestly like love prefer enjoy have own get live work use take go do switch change move start stop
""")
"""Words that leave a claim what it was."""
