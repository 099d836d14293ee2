"""Answering questions about what was observed, such as "was it smoky in March?"."""

from collections.abc import Iterable, Sequence

from ...context.offers import ContextRequest, Offer
from ...language.calendar_words import spell_date
from ...language.markdown import literal
from ...language.patterns import pattern
from ...model.observations import Observation
from ...model.receipt import Item
from ...model.senses import Extreme, Nature
from .attention import enquires, looks_back
from .reports import small_print

_QUOTED = 3
_CONDITIONS = pattern(r"""
    \b(?:was it|it was|has it(?: \w+)? been|it has been|did it (?:get|rain)|(?:was|were) there
    |have you (?:ever )?(?:seen|had|noticed|observed|lived)
    |the (?:weather|air|smoke|haze|smog|heat|heatwave|cold snap|storms?))\b
""")
_ANYTHING = pattern(r"""
    \bwhat (?:have|did) you (?:notice|observe)d?(?: lately| recently| so far)?\W*$|\byour observations\W*$
    |\b(?:have|did) you (?:notice|observe)d? anything (?:unusual|odd|strange)(?! (?:about|in|with) (?:my|th))
""")


def asked_about(natures: Iterable[Nature], request: ContextRequest) -> list[tuple[Nature, Extreme]]:
    """The extremes that a question about the past names, or else all those of a sense that it names."""
    query = request.query
    every = [(nature, extreme) for nature in natures for extreme in nature.extremes]
    named = [(nature, extreme) for nature, extreme in every if extreme.topic.search(query.text)]
    if _ANYTHING.search(query.text) and enquires(request):
        return named or every
    if not (looks_back(request) and _CONDITIONS.search(query.text) and enquires(request)):
        return []
    return named or [(nature, extreme) for nature, extreme in every if nature.name in query.terms]


def offer_observations(
    asked: Sequence[tuple[Nature, Extreme]], observations: Sequence[Observation], request: ContextRequest
) -> Offer:
    """`observations` are those of the time asked about, oldest first."""
    items: list[Item] = []
    paragraphs: list[str] = []
    for nature, extreme in asked:
        found = [each for each in observations if (each.sense, each.extreme) == (nature.name, extreme.name)]
        if found:
            summary, worst = _summary(extreme, found), [_dated(each) for each in _worst(found)]
            reason = "Observed, and you asked about it"
            items.append(Item("sense", "\n".join([summary, *worst]), reason, credit=nature.credit))
            paragraphs += [summary, "\n".join(f"- {literal(line)}" for line in worst), small_print(nature)]
    # The person may have told of it too, so neither finding replaces what is remembered.
    if items:
        return Offer(items, clue="\n\n".join(filter(None, paragraphs)))
    when = "then" if request.query.period else "so far"
    nothing = f"My senses recorded nothing unusual of that kind {when}. They know only the days they were on."
    return Offer([Item("sense", nothing, "You asked what was observed")], clue=nothing)


def _summary(extreme: Extreme, found: Sequence[Observation]) -> str:
    first, last = spell_date(found[0].at), spell_date(found[-1].at)
    if len(found) == 1:
        return f"I noticed one unusually {extreme.name} day."
    days = f"I noticed {len(found)} unusually {extreme.name} days, from {first} to {last}."
    return f"{days} The worst of them:" if len(found) > _QUOTED else days


def _worst(found: Sequence[Observation]) -> list[Observation]:
    return sorted(sorted(found, key=lambda each: -each.severity)[:_QUOTED], key=lambda each: each.at)


def _dated(observation: Observation) -> str:
    return f"{spell_date(observation.at)}: {observation.text}"
