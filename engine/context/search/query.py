"""Reading a message as a search: its terms, whom it is about, and when."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from functools import cached_property

from ...language import dates, words
from ...language.patterns import one_of, pattern
from ...language.reading.clauses import clauses
from ...language.reading.lexicon import RELATIONS
from ...language.reading.requests import REMEMBER, is_request
from ...language.reading.retelling import read_retelling
from ...language.reading.traits import Trait, sought_by, traits_of
from ...language.sentences import asks, sentences
from ...language.speakers import naming, without_names
from ...language.tokens import shorten
from ...language.vocabulary import PLEASANTRIES
from ...model.embedding import Vector
from ...model.journal import Role
from ...model.memory_terms import attributes_asked_for
from ...tick.subject_graph import SubjectGraph
from .domains import Domains

_MAX_TOKENS = 300
_MAX_TERMS = 48
_EARLY_WORDS = 7

_ABOUT_THE_ENTITY = pattern(r"""
    \byou(?:'ve| have| had)? (?:\w+ )?(?:said|told|gave|wrote|made|came up|\w{3,}ed)\b
    |\b(?:did|have|were) you\b|\byour (?:\w+ )?(?:suggestion|recommendation|answer|advice|idea|reply|list
    |recipe)s?\b
""")
_REMEMBERING = pattern(r"""
    \b(?:(?:do|don't|can|could) you (?:remember|recall)(?! that\W*$| that \w)|remind me (?:of|about|what|when
    |where|who|how|which)
    |tell me(?: about)?|do you know|did i (?:say|tell you|mention)|have i (?:said|told you|mentioned))\b
""")
_PAST = pattern(r"""
    \b(?:did(?! i (?:say|tell|mention))|was|were|had|used to|use to|previous(?:ly)?|former(?:ly)?|original
    (?:ly)?|initial(?:ly)?
    |as of|back (?:then|in)|(?:what|who) \w+ed|at the time|history|so far|over (?:time|the years)|when
    |(?:days|weeks|months)\b.{0,30}\b(?:between|passed)
    |how long|(?:my|the) (?:old|first|last|earlier)
    |ha(?:ve|s) (?:\w+ ){1,2}(?:ever|\w+ed|been|had|done|made))\b|\bbefore\W*$|\bbefore (?:that|this|then
    |now)\b
""")
_TO_COME = pattern(r"\bwhen(?:'s| (?:is|are|do|does|am|should|can|will|i)\b)")
_PRESENT = pattern(r"\b(?:now|current(?:ly)?|these days|nowadays|again|still|latest|at the moment)\b")
_FIRMLY_PAST = pattern(r"\b(?:before|used to|previous(?:ly)?|original(?:ly)?|as of)\b")
_GATHERS = pattern(r"""
    \b(?:how many|how often|in total|altogether|both|all|list|(?:what|who|which) (?:are|were)
    |(?:what|which) (?:(?:kind|type)s? of )?(?:\w+ ){0,2}?\w+[^s\W]s (?:has|have|do|does|did|are|were)
    |(?:what|where|who|which)\b.{0,60}\b(?:has|have) \w+ (?:and \w+ )?\w+(?:ed|en|ne|ad|ght|de))\b
""")
_ADVICE = pattern(r"""
    \b(?:recommend(?:ations?)?|suggest(?:ions?)?|advice|advise|ideas|tips|should i|best|good|help me
    |options)\b
""")
_OVERVIEW = pattern(r"""
    \b(?:(?:remember|recall|recogni[sz]e|know|forgot(?:ten)?|describe|about|on) (?:me|myself)
    |who (?:i am|am i)|i\b.{0,80}\b(?:tell|told|say|said|mention|share)\w*|have we (?:met|talked|spoken)
    |what\b.{0,80}\b(?:you|u) (?:\w+ )?(?:know|remember|recall|learn\w*)|(?:remember|recall) anything)\b
""")
_NO_SUBJECT = """
    i me myself you u we what who which all else anything everything something things stuff facts details
    do does did don didn have haven has ve s t is am are was can could would about on of so far before
    earlier already yet still ever even again really actually exactly now up to the any much how back
    remember recall recognise recognize know forgot forgotten describe tell told say said mention mentioned
    share shared learnt learned got met talked spoken remind list repeat please hi hey hello ok okay and well
"""
"""A question made of only these words asks for nothing in particular."""
_OTHERS = pattern(rf"\b(?:my|our) (?:\w+ )?{one_of(','.join(RELATIONS))}\b|\b(?:does|is) (?-i:[A-Z])")
_PERSONAL = re.compile(r"\b(?:my|our|(?:do|did|am|was|have|had|were) (?:i|we)|did you)\b", re.IGNORECASE)
_ONESELF = pattern(r"\b(?:i|my|mine|myself)\b")
_HANDED_OVER = pattern(r"\b(?:attached|below|the following)\b")
_THEIR_OWN = pattern(r"\b(?:i|my|we|our)\b")
_OF_FACT = pattern(r"""
    \W*(?:what|which|when|where|who|how (?:many|much|long|often|did|has|have)|(?:did|have|had|was) (?:i|we
    |you))\b
""")
_WHAT_WAS_SAID = pattern(r"\b(?:did|have) i (?:say|said|tell|told|mention)|\bi (?:said|told you|mentioned)\b")
_LEANS = re.compile(
    r"^\W*(?:and|but|what about|how about|yes|yeah|ok|okay|sure|no|go on|carry on|continue|why)\b"
    r"|\b(?:it|that|this|those|them|he|she|they|him|her|his|their|there|where were we)\b",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?<=[\w,] )[\"'“‘]?(?:[A-Z]\w|\d)[\w-]{0,30}")
_SMALL_TALK = frozenset(term for word in PLEASANTRIES for term in words.index_terms(word))


@dataclass(frozen=True)
class Query:
    text: str
    """What is embedded: the message, without the names of speakers."""
    terms: Sequence[str]
    speakers: frozenset[str]
    """Those it names, in a conversation between several people."""
    role: Role
    """Whose words it is more likely to be after."""
    period: tuple[datetime, datetime] | None
    asks: bool
    requests: bool
    """Whether it asks a question or for something to be done."""
    tells: bool
    """Whether it also says something of its writer."""
    asks_memory: bool
    """Whether it asks about the person or the past, so that finding nothing is worth saying."""
    looks_up: bool
    """Whether it is only a question of fact, with nothing to be done."""
    asks_what_was_said: bool
    """Then what has since expired may be shown, marked as such."""
    personal: bool
    """Whether it speaks of its writer at all."""
    asks_overview: bool
    about_past: bool
    """Whether what no longer holds may be shown, marked as such."""
    about_others: bool
    small_talk: bool
    gathers: bool
    """Whether the answer is a list or a total, whose pieces may have been told months apart."""
    traces: bool
    """Whether it asks how a subject went, which takes a little from each time that it came up."""
    sums_up: bool
    """Whether it wants what came of that too, and not only the order."""
    seeks_advice: bool
    seeks: Trait
    """The kind of answer that it wants."""
    asks_agenda: bool = False
    """Whether it asks what its writer has on, or has planned."""
    names: frozenset[str] = frozenset()
    """The terms that it writes as names or figures."""
    vector: Vector | None = None
    vector_model: str = ""
    domains: Domains | None = None
    subjects: Sequence[str] = ()
    """The ids of the known subjects that it refers to, which are in `graph`."""
    graph: SubjectGraph | None = None
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict[str, Sequence[str]])
    """For a term that refers to a subject, the subject's other terms."""
    forms: Mapping[str, Sequence[str]] = field(default_factory=dict[str, Sequence[str]])
    """For a term that is not English, the keys that its other forms are filed under."""

    @cached_property
    def all_terms(self) -> list[str]:
        others = (*self.aliases.values(), *self.forms.values())
        return list(dict.fromkeys([*self.terms, *(term for each in others for term in each)]))

    @property
    def open_to_taste(self) -> bool:
        """Whether a preference could change the answer, as it cannot when the question is what happened."""
        return not (self.speakers or (self.about_past and self.searches and not self.seeks_advice))

    @property
    def searches(self) -> bool:
        """Whether what is recalled is likely to be the answer, and not just of help."""
        return self.asks_memory or self.looks_up or self.traces

    @property
    def counts(self) -> bool:
        """Whether every occasion matters, even two that were told in the same words."""
        return self.asks_memory and Trait.NUMBER in self.seeks

    @cached_property
    def domain(self) -> Vector | None:
        return self.domains.of(self.vector) if self.domains and self.vector is not None else None

    @cached_property
    def attributes(self) -> frozenset[str]:
        """The attributes that it asks for, such as a home or a job."""
        return frozenset(attributes_asked_for(self.terms))


def read_query(
    message: str, now: datetime, speakers: Sequence[str] = (), *, month_first: bool = False
) -> Query:
    message = shorten(message, _MAX_TOKENS)
    named = frozenset(name for name in speakers if naming(name).search(message))
    text = without_names(message, speakers)
    period = _period(message, now, month_first)
    terms = words.terms(_REMEMBERING.sub(" ", text)) or words.unspaced_terms(text)
    remembering = bool(_REMEMBERING.search(message))
    parts = [message[a:b] for sentence in sentences(message) for a, b in clauses(message, *sentence)]
    question = remembering or any(map(asks, parts))
    asks_memory = question and bool(remembering or named or _PERSONAL.search(message))
    requests = any(map(is_request, parts))
    overview = (question or requests) and _asks_overview(message)
    retelling = (
        None if overview or REMEMBER.search(message) or _HANDED_OVER.search(message) else read_retelling(text)
    )
    traces = bool(retelling)
    advice = bool(_ADVICE.search(message)) and not (traces or _ABOUT_THE_ENTITY.search(message))
    if retelling:
        terms = retelling.terms
        asks_memory = asks_memory or bool(_THEIR_OWN.search(message))
    return Query(
        text=text,
        terms=terms[:_MAX_TERMS],
        speakers=named,
        role="assistant" if _ABOUT_THE_ENTITY.search(message) else "user",
        period=period,
        asks=question,
        requests=requests,
        tells=any(Trait.FIRST_PERSON.value & traits_of(part) and not is_request(part) for part in parts),
        asks_memory=asks_memory,
        looks_up=question and bool(_OF_FACT.match(message)) and not advice,
        asks_what_was_said=question and bool(_WHAT_WAS_SAID.search(message)),
        personal=bool(_ONESELF.search(message)),
        asks_overview=overview,
        about_past=(traces and asks_memory and not _PRESENT.search(message))
        or _about_past(" ".join(filter(is_request, parts)) or message * remembering, period, now),
        gathers=traces or (asks_memory and bool(_GATHERS.search(message))),
        traces=traces,
        sums_up=bool(retelling and not retelling.in_order),
        names=frozenset(words.terms(" ".join(_NAME.findall(message)))),
        seeks_advice=advice,
        seeks=sought_by(message),
        about_others=bool(_OTHERS.search(message)),
        small_talk=not (asks_memory or named or period or overview) and _SMALL_TALK.issuperset(terms),
    )


def _asks_overview(message: str) -> bool:
    """Of its last sentence, so that a greeting may come first."""
    last = message[max((start for start, _ in sentences(message)), default=0) :].lower()
    return bool(_OVERVIEW.search(last)) and set(re.findall(r"\w+", last)) <= set(_NO_SUBJECT.split())


def _about_past(asked: str, period: tuple[datetime, datetime] | None, now: datetime) -> bool:
    if _PRESENT.search(asked) and not _FIRMLY_PAST.search(asked):
        return False
    return bool(
        asked and ((_PAST.search(asked) and not _TO_COME.search(asked)) or (period and period[1] <= now))
    )


def leans_on_the_last_turn(message: str) -> bool:
    """Whether a message makes little sense alone, like "and her brother?" or "yes, do that"."""
    return len(message.split()) <= 8 and len(words.terms(message)) <= 2 and bool(_LEANS.search(message))


def points_at_something(message: str) -> bool:
    """Whether it may need the last turns, with a word such as "those" early on."""
    return bool(_LEANS.search(" ".join(message.split()[:_EARLY_WORDS]))) or len(words.terms(message)) < 2


def following(query: Query, earlier: Query) -> Query:
    """A follow-up takes its subject from the message before it."""
    terms = list(dict.fromkeys([*query.terms, *earlier.terms]))[:_MAX_TERMS]
    return replace(
        query,
        text=f"{earlier.text} {query.text}",
        terms=terms,
        speakers=query.speakers or earlier.speakers,
        asks_memory=query.asks_memory or earlier.asks_memory,
        about_others=query.about_others or earlier.about_others,
    )


def _period(message: str, now: datetime, month_first: bool) -> tuple[datetime, datetime] | None:
    named = dates.mentions(message, now.date(), month_first=month_first)
    past = [each.covers for each in named if each.days.first <= now.date()]
    if not past:
        return None
    first, last = min(days.first for days in past), max(days.last for days in past)
    end = datetime.combine(last + timedelta(days=1), time.min, now.tzinfo)
    return datetime.combine(first, time.min, now.tzinfo), end
