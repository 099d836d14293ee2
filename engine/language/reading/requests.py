"""Telling a question, an order or a wish by its form, and finding what someone asks to have remembered."""

from ..patterns import one_of, pattern
from ..sentences import Range, asks

REMEMBER = pattern(r"""
    (?:^|(?<=[,.;] ))\W{0,20}+(?:(?:please|pls|hey|oh|also|and|ok|can you|could you|will you|i want you to
    |i need you to|just),? ){0,8}
    (?:remember|don'?t forget|do not forget|never forget|keep in mind|bear in mind|make a note|note(?= that
    |:))
    (?! (?:when|how|what|where|who|the time|to)\b| (?:me|us)\W*$)(?: that| this)?\b[\s,:-]*
""")
DICTATED = "Remember: "
"""Whatever follows this at the start of a sentence is to be kept, even a question or a quotation."""
_POLITE = ("can you", "could you", "will you", "please")
_COMMAND = one_of(r"""
    write, make(?! (?:that|it)), give, show, find, list, help, explain, suggest, recommend, book, draft,
    tell, remind, let, compare, describe, create, send, check, plan, summari[sz]e, translate, add, put,
    any, order, pick, choose, search, proofread, rewrite, edit, fix, review, read, improve, shorten, correct,
    forget(?= (?:that|about|what|my|i)), erase, delete, ignore, recap, catch(?= me up), sum(?= up)
""")
_REQUEST = pattern(rf"""
    ^(?:please |pls |just )?{_COMMAND}\b(?! (?:\w+ )?(?:is|are|was|has|starts|meets|moved)\b)
""")
_TO_BE_TOLD = pattern(r"""
    ^(?:please |pls |just )?(?:summari[sz]e|recap|sum up|list|describe|review|show me)\s
    (?:all |of ){0,2}(?:my|our)\b
""")
_GOES_ON_TO_TELL = pattern(r":|\b(?:i|we)\b")
_UNREAL = pattern(r"""
    ^(?:if|unless|maybe|perhaps|hopefully)\b|\b(?:i|we) wish\b|\b(?:might|would(?! (?:rather|prefer|never))
    |could)\b
    |\b(?:i|we)'d (?!(?:much |really )?(?:rather|prefer|never|been))
""")


def is_request(clause: str) -> bool:
    return asks(clause) or bool(_REQUEST.match(clause))


def only_asks_to_be_told(clause: str) -> bool:
    """Such an order names something of the person's, and says nothing of it."""
    return bool(_TO_BE_TOLD.match(clause)) and not _GOES_ON_TO_TELL.search(clause)


def is_unreal(clause: str) -> bool:
    return bool(_UNREAL.search(clause))


def asked_to_remember(sentence: str) -> tuple[int, Range] | None:
    """Where "remember that" begins, and the words that it points to: those after it, or else before."""
    if sentence.startswith(DICTATED):
        return 0, (len(DICTATED), len(sentence))
    match = REMEMBER.search(sentence)
    if match is None or (sentence.endswith("?") and not match[0].strip().lower().startswith(_POLITE)):
        return None
    if any(map(str.isalnum, sentence[match.end() :])):
        return match.start(), (match.end(), len(sentence.rstrip("?")))
    end = len(sentence[: match.start()].rstrip(" ,;"))
    return (0, (0, end)) if end else None
