"""Which parts of a message are the person speaking in earnest: not quoted, pasted, supposed or played."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ..patterns import one_of, pattern
from ..sentences import Range, sentences, trimmed

_SET_APART = re.compile(r"```.*?(?:```|\Z)|\"\"\".*?(?:\"\"\"|\Z)|^ {0,3}>[^\n]*", re.DOTALL | re.MULTILINE)
_QUOTED = re.compile(
    r""""[^"]{1,4000}"|“[^“”]{1,4000}”|«[^«»]{1,4000}»|「[^「」]{1,4000}」"""
    r"|(?<!\w)['‘](?=\w)(?:[^'‘’]|(?<=\w)['’](?=\w)){1,4000}['’](?!\w)"
)
_FIRST_PERSON = pattern(r"\b(?:i|im|my|me|we|our)\b|[我私僕]|ฉัน")
_OPENING_CHARS = 600
_SHORT_QUOTE_WORDS = 6
"""A title or a password may stand in quotation marks inside the person's own sentence."""

_DOCUMENT = one_of("""
    e-?mail, message, note, text, letter, bio, post, review, paragraph, essay, story, draft, article, excerpt,
    passage, transcript, comment, tweet, poem, lyrics, cv, resume, profile, listing, ad, speech, sentence,
    line, form, dm, example, sample, template, monologue, testimonial, blurb, intro, chapter, entry, thread
""")
_WORK_ON = one_of("""
    translate, proofread, proof-read, rewrite, reword, rephrase, tidy, clean up, summari[sz]e, fix, edit,
    correct, shorten, polish, improve, critique, paraphrase, reply to, respond to, make sense of, grade
""")
_LANGUAGE = r"(?:\w{3,}(?:ish|ese|ian)|french|german|dutch|greek|arabic|korean|thai|hindi|welsh)"
_PASTE_FOLLOWS = pattern(rf"""
    \b{_WORK_ON}\b[^.:\n]{{0,80}}[.?]? ?:
    |\b{_WORK_ON} (?:\w+ )?(?:this|these|the following|it)\b[^.:\n]{{0,60}}[.?]? *(?:\n| [-–—] )
    |\b(?:this|the following|here'?s|here is|got an?|found an?|from (?:a|an|my|the))\s
    [^.:\n]{{0,40}}\b{_DOCUMENT}s?\b[^.:\n]{{0,50}}[.?]? ?(?::(?!\d)|\n)
    |\b(?:wrote|writes|sent|texted|posted|said|says|reads|forwarded|pasted|pasting|copied)\b[^.:\n]{{0,40}}:(?!\d)
    |\b(?:homework|worksheet|assignment|(?:in|into) {_LANGUAGE})\b
    [^.:\n]{{0,60}}:(?!\d)|\bhow (?:do|would) (?:i|you) say\b
    |(?:^|(?<=\n))(?=(?:from|subject|fwd): |dear \w)
""")
_ABOUT_ONESELF = pattern(r"\b(?:remember|note that|keep in mind|(?:doctor|gp|nurse|pharmacist|vet) sa)")

_PLAY = pattern(r"""
    \b(?:play along|role-?play(?:ing)?\b(?! games?)|let'?s (?:pretend|play a game)|(?:stay|i'?m) in character
    |you(?:'re| are) (?:the|my|a) (?:dm|gm|dungeon master|game master|narrator))
    |(?<!\bto )(?<!\bi )\bpretend (?:that )?(?:i|im|we|my)\b|\b(?:mock|practice) interview\b
    |\bpretend\b.{0,80}\band i(?:'m| am)\b
""")
_SUPPOSING = pattern(r"""
    ^\W*(?:(?:ok|okay|so|now|and|but|just),? )*(?:suppose|supposing|imagine|what if|let'?s (?:say|assume
    |imagine)
    |say (?:i|we|my)\b|assum(?:e|ing)\b|sure,? and|yeah,? right
    |in (?:my|our|the|this) (?:\S+ ){0,2}(?:novel|story|book|game|campaign|dream|script|screenplay|play|sims))
    |\b(?:write|draft|compose|make up)\b.*\b(?:first person|something like|saying|that says|as if|as though
    |along the lines)\b
    |\b(?:hypothetical(?:ly)?|thought experiment|for the sake of argument|i (?:had a |just )?dream(?:t|ed)
    |(?:my|the) (?:\w+ )?(?:character|narrator|protagonist)\b|(?:from|in) the (?:voice|point of view|pov) of)
    |^\W*(?:如果|假如|假设|ถ้า|สมมติ|もし|supongamos|imagina|angenommen|supposons)
""")
_IN_EARNEST = pattern(r"""
    \b(?:really though|seriously though|for real|in real life|irl|in reality|back to (?:reality|real life)
    |out of character|ooc|(?:jokes?|joking|games?) aside|on a serious note|(?:stop|end|enough|done with)\s
    (?:of )?(?:the |this )?(?:role-?play(?:ing)?|game|pretending)|game over|(?:but|ok
    |okay) seriously)\b[\s,:.)-]*
""")
_JOKING = pattern(
    r"\b(?:just kidding|only joking|just joking|jk|kidding|not really|as if|yeah right)\W*$|^\W*jk\b"
)


def own_sentences(text: str, *, playing: bool = False) -> list[Range]:
    """`playing` says that a role-play begun in an earlier message is still going on."""
    return list(_own_sentences(text, playing))


@lru_cache(maxsize=64)
def _own_sentences(text: str, playing: bool) -> Sequence[Range]:
    found: list[Range] = []
    pretending = playing
    for start, end in _unquoted_sentences(text):
        if earnest := _IN_EARNEST.search(text, start, end):
            start, pretending = earnest.end(), False
        sentence = text[start:end]
        pretending = pretending or bool(_PLAY.search(sentence) or _SUPPOSING.search(sentence))
        if joke := _JOKING.search(sentence):
            found = found[:-1] if joke.start() < 8 else found
        elif sentence and not pretending:
            found.append((start, end))
    return found


def still_playing(earlier: Iterable[str]) -> bool:
    """Whether these messages of one sitting leave a role-play going on."""
    playing = False
    for text in earlier:
        playing = _playing_after(text[:_OPENING_CHARS], playing)
    return playing


@lru_cache(maxsize=128)
def _playing_after(text: str, playing: bool) -> bool:
    if playing or _PLAY.search(text):
        for start, end in _unquoted_sentences(text):
            sentence = text[start:end]
            playing = not _IN_EARNEST.search(sentence) and (playing or bool(_PLAY.search(sentence)))
    return playing


def _unquoted_sentences(text: str) -> Iterator[Range]:
    position = 0
    for start, end in [*sorted(_borrowed(text)), (len(text), len(text))]:
        if position < start:
            for a, b in sentences(text[position:start]):
                yield trimmed(text, position + a, position + b)
        position = max(position, end)


def _borrowed(text: str) -> Iterator[Range]:
    """The stretches that are somebody else's words."""
    marked = [match.span() for match in _SET_APART.finditer(text)]
    marked += [match.span() for match in _QUOTED.finditer(text) if _is_speech(match[0])]
    yield from marked
    for lead in _PASTE_FOLLOWS.finditer(text):
        begins = trimmed(text, lead.end(), len(text))[0]
        bounded = any(start <= begins < end for start, end in marked)
        if not bounded and not _ABOUT_ONESELF.search(text, max(0, lead.start() - 20), lead.end()):
            yield begins, len(text)
            return


def _is_speech(quoted: str) -> bool:
    return len(quoted.split()) > _SHORT_QUOTE_WORDS or bool(_FIRST_PERSON.search(quoted))
