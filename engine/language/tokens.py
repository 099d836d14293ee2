"""Estimating tokens without knowing the model's tokenizer. The model's own count can be higher."""

import math
import re
import string

TURN_TOKENS = 4
"""What a chat template spends on marking one turn."""

GAP = " […] "
"""Stands for text that was left out."""

_SYMBOLS = (string.digits + string.punctuation + "\n\t").encode()
_PLAIN = re.compile(rb"(?: (?=[A-Za-z])|[a-z])+")


def weigh(text: str) -> float:
    """Tokens, unrounded. Two texts joined never weigh more than the two apart.

    Prose in English takes a token for four characters. Digits and punctuation take most of a token
    each, and other scripts take more the longer their UTF-8 is: over a token for Thai and CJK.
    """
    data = text.encode(errors="replace")
    symbols = len(data) - len(data.translate(None, _SYMBOLS))
    return max(len(text) / 4, 0.2 * len(text) + 0.6 * symbols + 0.55 * (len(data) - len(text)))


def least_weight(text: str) -> float:
    """What it weighs at least, known without reading it."""
    return len(text) / 4


def count(text: str) -> int:
    return math.ceil(weigh(text))


def cautious_count(text: str) -> int:
    """About what a small vocabulary needs: a token for every byte, but for the lower case of words."""
    data = text.encode(errors="replace")
    others = len(_PLAIN.sub(b"", data))
    return math.ceil(others + 0.375 * (len(data) - others))


def kept_ends(text: str, tokens: float) -> tuple[int, int]:
    """How many characters of its start and of its end fit, with a `GAP` between, in so many tokens."""

    def split(keep: int) -> tuple[int, int]:
        return keep - keep // 3, keep // 3

    low, high = 0, min(len(text), max(0, int(tokens * 4)))
    while low < high:
        middle = (low + high + 1) // 2
        head, tail = split(middle)
        if weigh(text[:head] + GAP + text[len(text) - tail :]) <= tokens:
            low = middle
        else:
            high = middle - 1
    return split(low)


def shorten(text: str, tokens: float) -> str:
    """The text within so many tokens, losing its middle if it must: requests come first or last."""
    if weigh(text) <= tokens:
        return text
    head, tail = kept_ends(text, tokens)
    return text[:head] + GAP + text[len(text) - tail :] if head else ""
