"""Hearing "forget that I…"."""

from ..patterns import pattern
from ..sentences import sentences

_VERB = pattern(r"\b(?:forget|delete|erase|remove|wipe)\b")
_REQUEST = pattern(r"""
    ^\W*(?:(?:ok(?:ay)?|actually|oh|and|also|now|please|pls|just|(?:can|could|would|will) (?:you|u)
    |i(?:'d like| want| need) you to)\W+)*
    (?:(?:forget|delete|erase|remove|wipe) (?:
    (?:what|everything|anything|all|that)(?: that)? (?:i (?:just |ever )?(?:said|told you|mentioned)
    |you (?:know|remember))(?: about| that)?|(?:everything|all|(?:the|your) memor(?:y|ies)) (?:about|of)
    |the fact that)
    |forget (?:about |that )?(?=(?:i|im|ive|my|we|our)\b)
    |(?:forget|delete|erase|remove|wipe) (?=.+ from (?:your )?memory\W*$))
    (?P<what>.*)
""")
_A_PLAN = pattern(r"\b(?:reminder|plan)s?\b")
_AROUND_THE_WORDS = pattern(r"""
    ^\W*(?:(?:i|we)(?:'?m|'?ve|'re| am| are| have)? )?(?:ever )?(?:(?:said|mentioned) )?
    (?:(?:my|our|the|an?) )?
    |(?: from (?:your )?memory)?(?:\W+(?:please|pls|thanks))?\W*$
""")


def words_to_forget(text: str) -> str | None:
    """None unless a message asks for something to be forgotten. Empty if it does not say what."""
    if not _VERB.search(text):
        return None
    for start, end in sentences(text):
        if (match := _REQUEST.match(text[start:end])) and not _A_PLAN.search(match["what"]):
            return _AROUND_THE_WORDS.sub("", match["what"])
    return None
