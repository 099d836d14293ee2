"""Cutting "I take this and that" into its items, so that each can change by itself."""

from itertools import pairwise

from ..patterns import pattern
from ..sentences import Range

_LEAD = pattern(r"[^,;]*\b(?:to|takes?|taking|on|ha(?:ve|s)|got|eat|with|avoids?|no|are|is):? (?=\w)")
_BETWEEN = pattern(r",? (?:and|or|&|plus) |, ")
_ITEM_WORDS, _LAST_ITEM_WORDS = 4, 7
_MORE_THAN_A_THING = pattern(r"""
    ^(?:morning|evening|night|lunch|bed|once|twice|daily|at|in|on|for|with|since|both|all|only|not|never)
    |^\S+ (?:an?|the|my|it|them)\b(?! (?:day|week))
    |\b(?:i|im|we|he|she|it|its|they|is|are|was|has|have|had|can'?t|which|that|so|but|because)\b
""")


def items(statement: str) -> list[Range]:
    """The words that lead into a list, and then each of its items. Nothing if it is not plainly one."""
    breaks = [match.span() for match in _BETWEEN.finditer(statement)]
    lead = _LEAD.match(statement, 0, breaks[0][0]) if breaks else None
    if not lead or statement[slice(*breaks[-1])] == ", ":
        return []
    edges = [(0, lead.end()), *breaks, (len(statement), 0)]
    found = [(before[1], after[0]) for before, after in pairwise(edges)]
    limits = [*[_ITEM_WORDS] * (len(found) - 1), _LAST_ITEM_WORDS]
    things = [statement[start:end] for start, end in found]
    plain = all(0 < len(thing.split()) <= most for thing, most in zip(things, limits, strict=True))
    return [(0, lead.end() - 1), *found] if plain and not any(map(_MORE_THAN_A_THING.search, things)) else []
