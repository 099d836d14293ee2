"""A request cut into its stretches, and which phrases of time are only part of its task."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..patterns import pattern
from .terms import Count, Every, Impossible, Lasting, Part, Phrase, Term, Zone
from .timing import without

Link = Literal["", "to", "that", "about", "of"]

_LINKS: dict[str, Link] = {
    "that": "that",
    "saying": "that",
    "of": "of",
    "about": "about",
    "abt": "about",
    "re": "about",
    "for": "about",
}
_LINK = pattern(r"""
    \b(?:(?=not to )|(?P<word>to|that|about|abt|of|re|for|saying)\b:?\s?
    |(?=(?:so )?i(?:'m|'ve| need| have| must|m)\b))|(?<!\d):|\s[-–—]\s|(?<= )2 (?=[a-z])
""")
_SOUNDS_LIKE_TIME = pattern(r"""
    \b(?:before|after|until|unless|except|when(?:ever)?|during|as soon as|every|each|once|time|sunrise|sunset
    |dawn|dusk|payday|easter|christmas|\w*term|holidays?|days?|weeks?|months?|hours?)\b
    |^(?:on|at|in|by) \d|^\w+ \d+$
""")
_MERELY_POLITE = pattern(r"""
    \b(?:please|again|me|up|for|too|also|and|then|just|ok|okay|thanks|thx|you|u|can|could|would|will|hey|hi|oh
    |so|yeah|um+|actually|about|it|that|this|them|of|to|on|at|in|set|mate|lol|btw|i|like|need|want|time|kindly
    |mind|yo|pretty|maybe|quick|sorry)\b|'d|\W
""")
_COURTESY = pattern(r"""
    ^[\s,:;–—-]+|(?:[\s,;–—-]{1,9}+(?:please|thanks|thank you|thx|cheers|ta|ty|ok|will you|would you|so|and|oh
    |(?:can|could|will|would) (?:you|u))){0,5}[\s,;:.!?–—-]{0,20}+$
""")
_BEFORE_A_THING = pattern(r"""\b(?:for|about|of|since|to|my|our|his|her|their|an?|before|after|than|\w+'s
    |re)\s$""")
_POSSESSIVE = pattern(r"'s\b")
_BEFORE_A_NOUN = pattern(r"""
    [ -](?!(?:please|thanks|thx|ok|so|and|because|as|if|or|to|for|with|in|at|on|i|cheers|ta|when|before|after
    |but|until|lol)\b)[a-z]
""")
_TELLS_WHEN = pattern(r"""
    \b(?:is|are|was|be|it'?s|starts?|closes?|opens|leaves|ends?|expires?|comes?|coming|due|mov\w+|resched\w+
    |chang\w+|tell \w+|because|since)\b
""")


@dataclass(frozen=True)
class Piece:
    text: str
    phrases: Sequence[Phrase]

    def less(self, taken: Sequence[Phrase]) -> str:
        return tidy(without(self.text, [(each.start, each.end) for each in self.phrases if each in taken]))

    @property
    def says_more(self) -> bool:
        """Than times and courtesies."""
        return not is_empty(self.less(self.phrases))

    def cut(self) -> tuple[str, Link, str]:
        """What stands before the task, the kind of word that opens it, and the task."""
        for match in _LINK.finditer(self.text):
            link = _LINKS.get((match["word"] or "").lower(), "to")
            inside = any(each.start <= match.start() < each.end for each in self.phrases)
            if inside or (link == "about" and any(each.start == match.end() for each in self.phrases)):
                continue
            head = Piece(self.text[: match.start()], [p for p in self.phrases if p.end <= match.start()])
            unread = _MERELY_POLITE.sub(" ", head.less(head.phrases)).split()
            if len(unread) > 1 and not _SOUNDS_LIKE_TIME.search(head.less(head.phrases)):
                break  # The task began with no such word, as in "tomorrow take the car to the garage".
            return head.text, link, self.text[match.end() :]
        end = next((each.end for each in self.phrases[:1] if is_empty(self.text[: each.start])), 0)
        return self.text[:end], "", self.text[end:]

    def owns(self, phrase: Phrase) -> bool:
        """Whether a phrase is part of the task, as in "a table for Friday" or "the 6:30 class"."""
        first = phrase.terms[0]
        opening = self.text[phrase.start : first.start].lower().strip()
        alone = first.value if len(phrase.terms) == 1 else None
        if isinstance(alone, Lasting | Count | Zone) or _POSSESSIVE.match(self.text, phrase.end):
            return not phrase.has(Impossible)
        describes = opening == "the" or (not opening and isinstance(alone, Every | Part))
        if describes and _BEFORE_A_NOUN.match(self.text, phrase.end):
            return not first.words.lower().startswith(("every", "each"))
        if phrase.has((Every, Impossible)):
            return False
        if opening == "from":
            return self.reports(phrase)
        return opening in ("", "the", "this") and bool(_BEFORE_A_THING.search(self.text, 0, phrase.start))

    def reports(self, phrase: Phrase) -> bool:
        """Whether it says when something else is, as in "tell Sam that the party is on Saturday"."""
        return bool(_TELLS_WHEN.search(self.text, 0, phrase.start))


def terms_of(phrases: Sequence[Phrase]) -> list[Term]:
    return [term for phrase in phrases for term in phrase.terms]


def is_empty(text: str) -> bool:
    return not _MERELY_POLITE.sub("", text)


def tidy(text: str) -> str:
    return _COURTESY.sub("", " ".join(text.split()))
