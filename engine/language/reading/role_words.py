"""The words for roles, and which of them mean the same."""

import re

from ..caches import cached
from ..patterns import one_of
from ..vocabulary import wordset
from ..words import fold, stem
from .lexicon import ONE_AT_A_TIME, PARTNERS, RELATIONS

_DOGS = wordset("puppy pup greyhound labrador spaniel terrier collie poodle beagle retriever lurcher")
PETS = _DOGS | wordset("dog cat kitten rabbit horse hamster parrot tortoise turtle snake budgie ferret pet")
PROJECTS = wordset("project app startup novel podcast band")
_GROUPS = {
    "child": wordset("son daughter child"),
    "parent": wordset("mother father"),
    "sibling": wordset("sister brother"),
    "pet": PETS,
}
_SAME = {
    **dict.fromkeys(PARTNERS | {"spouse"}, "partner"),
    **dict.fromkeys(_DOGS, "dog"),
    **dict.fromkeys(wordset("grandma gran granny nan"), "grandmother"),
    **dict.fromkeys(wordset("grandpa grandad"), "grandfather"),
    **dict.fromkeys(wordset("coworker co-worker"), "colleague"),
    **dict.fromkeys(wordset("boss supervisor"), "manager"),
    **dict.fromkeys(wordset("kid kids baby toddler"), "child"),
    **{"kitten": "cat", "gp": "doctor", "landlady": "landlord", "mam": "mother", "mate": "friend"},
}
_ROLES = RELATIONS | PETS | PROJECTS | {"sibling", "parent"}
_TITLES = wordset("dr mr mrs ms prof dona senhor")

ROLE = one_of(",".join(sorted(_ROLES)))
TITLE = one_of(",".join(sorted(_TITLES)))
WHICH = one_of("older, oldest, elder, eldest, younger, youngest, little, big, best, twin")
_YOUNGER, _OLDER = wordset("younger youngest little"), wordset("older oldest elder eldest big")


@cached(1_024)
def role_key(role: str) -> str:
    """The same for "boss" and "manager", and for "big sister" and "sisters"."""
    word = fold(role).split()[-1]
    word = word if word in _ROLES else word.removesuffix("s")
    return stem(_SAME.get(word, word))


def keys_within(role: str) -> frozenset[str]:
    """The keys of the roles that a word takes in, as "parents" does mother and father."""
    key = role_key(role)
    return frozenset([key, *map(role_key, _GROUPS.get(key, ()))])


def rank_of(role: str) -> str:
    """What tells two holders of a role apart, if anything."""
    which = "".join(fold(role).split()[:-1])
    return "younger" if which in _YOUNGER else "older" if which in _OLDER else which


@cached(4_096)
def name_terms(name: str) -> tuple[str, ...]:
    """Not stemmed, since Julie is not Julia."""
    found = re.findall(r"[^\W_]+", fold(name))
    return tuple(word for word in found if word not in _TITLES) or tuple(found)


ONE_HOLDER = frozenset(map(role_key, ONE_AT_A_TIME | PARTNERS))
"""The keys of roles that a new holder takes from the last."""
BY_BIRTH = frozenset(
    map(role_key, wordset("mother father sister brother son daughter grandmother grandfather cousin"))
)
"""Someone with one of these has no other role of the same person's, so a namesake is somebody else."""
ONE_VALUE = frozenset(["lives in", "works at"])
