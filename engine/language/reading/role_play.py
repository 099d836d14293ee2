"""Role-play, which is begun and ended in so many words and can last for many turns."""

from collections.abc import Iterable, Iterator

from ..caches import cached
from ..patterns import pattern
from ..sentences import Range
from .passages import unquoted_sentences

_OPENING_CHARS = 600
_BEGINS = pattern(r"""
    \b(?:play along|role-?play(?:ing)?\b(?! games?)|let'?s (?:pretend|play a game)|(?:stay|i'?m) in character
    |you(?:'re| are) (?:the|my|a) (?:dm|gm|dungeon master|game master|narrator))
    |(?<!\bto )(?<!\bi )\bpretend (?:that )?(?:i|im|we|my)\b|\b(?:mock|practice) interview\b
    |\bpretend\b.{0,80}\band i(?:'m| am)\b
""")
_ENDS = pattern(r"""
    \b(?:really though|seriously though|for real|in real life|irl|in reality|back to (?:reality|real life)
    |out of character|ooc|(?:jokes?|joking|games?) aside|on a serious note|(?:stop|end|enough|done with)\s
    (?:of )?(?:the |this )?(?:role-?play(?:ing)?|game|pretending)|game over|(?:but|ok
    |okay) seriously)\b[\s,:.)-]*
""")


def sentences_played(text: str, *, playing: bool) -> Iterator[tuple[Range, bool]]:
    """Each unquoted sentence, and whether it is play. The words that end a game are left out."""
    for start, end in unquoted_sentences(text):
        if playing and (earnest := _ENDS.search(text, start, end)):
            start, playing = earnest.end(), False
        playing = playing or bool(_BEGINS.search(text, start, end))
        yield (start, end), playing


def still_playing(earlier: Iterable[str]) -> bool:
    """Whether these messages of one sitting leave a role-play going on."""
    playing = False
    for text in earlier:
        playing = _playing_after(text[:_OPENING_CHARS], playing)
    return playing


@cached(128)
def _playing_after(text: str, playing: bool) -> bool:
    if not (playing or _BEGINS.search(text)):
        return False
    return [playing, *(played for _, played in sentences_played(text, playing=playing))][-1]
