"""Orders that take two turns: an answer to "Which do you mean?", and taking a change back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ...context.offers import Offer
from ...language.patterns import pattern
from ...language.when.spelling import respelt
from ...model.journal import Message
from ...model.plans import Plan, PlanChange, dropped
from ...model.receipt import Item
from .hearing import sentences_of
from .order_words import OPENING, Order, read_order
from .orders import Outcome, ask, obey
from .picking import read_pick

_BRIEF = 120
_UNCHANGED = "No reminder was changed."
_END = r"(?:\W+(?:please|thanks|sorry|then))*\W*$"
_UNDO = pattern(rf"""
    {OPENING}(?:(?:undo|revert|reverse|un-?skip|un-?cancel|restore)(?: (?:that|it|this|them|those
    |the last \w+))?
    |(?:put|bring|change|move|set|take) (?:it|that|them|those|everything)(?: all)? back(?: (?:to )?
    (?:how|as|the way) .*)?
    |i didn'?t mean (?:that|to|it)|(?:that was (?:a mistake|the )?)?wrong (?:one|reminder)|that was a mistake
    |leave it (?:as|how) it was)(?:, .*|{_END})
""")
_NEVER_MIND = pattern(rf"{OPENING}(?:never ?mind|nvm|scratch that){_END}")
_NEITHER = pattern(
    rf"\W*(?:no|nope|nah|neither|none|never ?mind|nvm|leave (?:it|them))(?: of them| one)?{_END}"
)
_YES = pattern(
    rf"(?:\W*+(?:yes|yeah|yep|yup|y|sure|ok|okay|right|correct|that one|that'?s (?:it|the one))\b)+{_END}"
)
_PLACES = ("first|1st|former|top", "second|2nd|latter", "third|3rd", "fourth|4th", "fifth|5th")
_PLACE = pattern(rf"{OPENING}(?:the |number |#)?(?P<place>\w+)(?: one)?{_END}")
_AND = pattern(r" and | & ")


@dataclass(frozen=True)
class Exchange:
    """What a message follows."""

    pending: Sequence[Plan]
    unanswered: Sequence[str]
    """The person's last sentences, since any that changed a plan."""
    last_changes: Sequence[tuple[PlanChange, Plan]]
    """What their last message changed, with each plan as it is now."""
    now: datetime
    month_first: bool = False

    def reply(self, text: str) -> Outcome | None:
        """None unless the message goes on with the one before."""
        if len(text) > _BRIEF:
            return None
        text = respelt(text.replace("’", "'"))
        amended = self.last_changes and all(change.action != "made" for change, _ in self.last_changes)
        if _UNDO.match(text) or (amended and _NEVER_MIND.match(text)):
            return self._undone()
        asked = self._open_question()
        chosen = self._chosen(text, *asked) if asked else None
        if asked is None or chosen is None:
            return None
        plans, settled = chosen
        if not plans:
            return Outcome(unmet="I have left your reminders as they are.")
        return (
            obey(asked[0], self.pending, (), self.now, self.month_first, plans)
            if settled
            else ask(plans, self.now)
        )

    def outcomes(
        self, message: Message, in_hand: Sequence[Plan], caused: Sequence[PlanChange]
    ) -> list[Outcome]:
        """Of each order in a message, worked out again for the reply. `caused` is what it did."""
        if outcome := self.reply(message.text):
            return [outcome]
        made = [change.after for change in caused if change.action == "made"]
        asked_for = {plan.source.start for plan in made if plan.source}
        orders = [read_order(each.text) for each in sentences_of(message) if each.span.start not in asked_for]
        found = [
            obey(each, self.pending, made or in_hand, self.now, self.month_first) for each in orders if each
        ]
        # One that was read another way, as the answer to a doubt is, has been met.
        return found if made or any(each.changes for each in found) or not caused else []

    def _undone(self) -> Outcome:
        if not self.last_changes:
            return Outcome(unmet="Your last message changed no reminder, so I undid nothing.", sure=False)
        changes = [
            PlanChange("undone", plan, change.before or dropped(plan))
            for change, plan in self.last_changes
            if plan == change.after
        ]
        stale = len(changes) < len(self.last_changes)
        return Outcome(changes, "A reminder has changed since then, so I left it as it is." * stale)

    def _open_question(self) -> tuple[Order, Sequence[Plan]] | None:
        asked: tuple[Order, Sequence[Plan]] | None = None
        for text in self.unanswered:
            if asked and (chosen := self._chosen(text, *asked)):
                asked = (asked[0], chosen[0]) if chosen[0] and not chosen[1] else None
            elif order := read_order(text):
                choices = obey(order, self.pending, (), self.now, self.month_first).choices
                asked = (order, choices) if choices else None
            else:
                asked = None
        return asked

    def _chosen(self, text: str, order: Order, choices: Sequence[Plan]) -> tuple[Sequence[Plan], bool] | None:
        """The plans that an answer names, and whether that settles it."""
        if _NEITHER.match(text):
            return [], True
        if _YES.match(text):
            return choices, len(choices) == 1
        if again := read_order(text):
            if again.verb != order.verb:
                return None
            text = again.rest
        if (place := _PLACE.match(text)) and (found := _placed(place["place"].lower(), choices)):
            return [found], True
        picks = [read_pick(part, self.now, choices, self.month_first) for part in _AND.split(text)]
        if not all(pick.terms or pick.timed or pick.every for pick in picks):
            return None
        fitting = [[plan for plan in choices if pick.fits(plan, self.now)] for pick in picks]
        if not all(fitting):
            return None
        settled = all(len(each) == 1 or pick.every for pick, each in zip(picks, fitting, strict=True))
        return [plan for plan in choices if any(plan in each for each in fitting)], settled


def _placed(word: str, choices: Sequence[Plan]) -> Plan | None:
    if word == "last":
        return choices[-1]
    if word in ("early", "earlier", "late", "later") and all(plan.due_at for plan in choices):
        if all(plan.repeats for plan in choices):
            in_order = sorted(choices, key=lambda plan: plan.schedule.times if plan.schedule else ())
        else:
            in_order = sorted(choices, key=lambda plan: plan.due_at or plan.made_at)
        return in_order[0 if word.startswith("e") else -1]
    for number, (names, plan) in enumerate(zip(_PLACES, choices, strict=False), 1):
        if re.fullmatch(f"{names}|{number}", word):
            return plan
    return None


def told(offer: Offer, outcomes: Sequence[Outcome], *, changed: bool) -> Offer:
    """The lane's offer, with what the message ordered and did not get."""
    unmet = " ".join(dict.fromkeys(each.unmet for each in outcomes if each.unmet))
    if not unmet:
        return offer
    sure = any(each.sure for each in outcomes if each.unmet)
    lead = "Tell the user" if sure else "Only if the user meant one of their reminders, tell them"
    return replace(
        offer,
        items=[
            Item("sense", f"{lead}: {unmet}", "An order to change a reminder was not carried out"),
            *offer.items,
        ],
        answer=f"{offer.answer}\n{unmet}" if changed else unmet,
        notice=offer.notice or _UNCHANGED * (sure and not changed),
    )
