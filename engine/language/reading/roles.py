"""Who fills a role that one person fills at a time: "my dentist is Dr Rao"."""

from functools import lru_cache

from ..common_words import COMMON_WORDS
from ..patterns import one_of, pattern
from ..vocabulary import STOP_WORDS
from ..words import fold, stem
from .lexicon import ONE_AT_A_TIME, PARTNERS

_SAME_ROLE = {"boss": "manager", "supervisor": "manager", "gp": "doctor", "landlady": "landlord"}
_ROLE = rf"(?P<role>{one_of(','.join(sorted(ONE_AT_A_TIME | PARTNERS)))})"
_NAME = r"(?P<title>(?:dr|mr|mrs|ms)\.? )?(?P<name>[^\W\d_]{2,})"
_FORMS = [
    pattern(rf"""
        (?:\b(?:my|our|new) |^)(?:line )?{_ROLE}(?:'s name)?,?
        (?P<is> is| now)*(?P<called> called| named)?,? {_NAME}
    """),
    pattern(rf"""
        \b{_NAME}(?: (?-i:[A-Z])\w+)? (?P<is>is|as)(?P<called>) (?:now )?
        (?:my|our) (?:new )?(?:line )?{_ROLE}\b
    """),
    pattern(rf"(?P<role>)(?P<is>\breport(?:s|ing)?) (?:in )?(?P<called>to) {_NAME}"),
]


@lru_cache(maxsize=20_000)
def role_holder(statement: str) -> tuple[str, str] | None:
    """The role and the name. A lower-case word counts as a name only where nothing else could stand."""
    for form in _FORMS:
        if match := form.search(statement):
            name, role = fold(match["name"]), match["role"].lower() or "manager"
            marked = match["name"][0].isupper() or match["title"] or match["called"]
            if (marked or (match["is"] and not _DESCRIBES.search(name))) and _could_be_a_name(name):
                return "partner" if role in PARTNERS else _SAME_ROLE.get(role, role), name
    return None


_DESCRIBES = pattern(
    r"(?:ly|ing|ed|ful|ous|ive|able|ible|ish|less|ant|ent|ic|al|[^aeiou]y)$|^(?:rude|ill|sick|strict|off)$"
)


def _could_be_a_name(word: str) -> bool:
    return word not in STOP_WORDS and stem(word) not in COMMON_WORDS
