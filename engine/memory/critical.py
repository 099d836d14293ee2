"""Recognising statements whose absence could do harm."""

import re

from ..text.words import fold

_SIGN = re.compile(
    r"\b(?:allerg|anaphyla|epipen|diabet|epilep|asthma|coeliac|celiac|pregnant|pacemaker|wheelchair|sober"
    r"|insulin|warfarin|\d+ ?mg\b|my throat|my heart races|can'?t do stairs|without a drink|carry a pen)"
    r"|แพ้|过敏|アレルギー"
)
_NOT = re.compile(r"\b(?:no allerg|not allerg|neighbou?r|colleague|friend|boss|are common|to meetings)")


def is_critical(text: str, likelihood: float | None) -> bool:
    """Whether forgetting this statement could hurt its speaker or someone in their care."""
    folded = fold(text)
    return not _NOT.search(folded) and (bool(_SIGN.search(folded)) or (likelihood or 0) > 0.9)
