"""The morning brief: today's agenda, the weather, and what was left open."""

from collections.abc import Sequence
from datetime import datetime

from ...model.agenda import Stretch, left_open
from ...model.plans import Plan
from ...model.receipt import Item
from ..plans.remarks import Remark, brief_id
from ..senses.reports import ChannelReport
from .lane import plans_listed
from .outlook import MAX_SHOWN, outlook


def brief(reports: Sequence[ChannelReport], pending: Sequence[Plan], now: datetime) -> Remark:
    today = outlook(reports, pending, Stretch.days_from(now, 1))
    unanswered = left_open(pending, today.stretch.start)[:MAX_SHOWN]
    paragraphs = [f"Your brief for {today.stretch}:", *today.as_markdown()]
    paragraphs += [each.for_reply() for each in reports if each.nature.name == "weather"]
    if unanswered:
        paragraphs += ["Left open:", plans_listed(unanswered, now)]
    # The brief is local-only if any plan in it is.
    plans = [*(entry.plan for entry in today.entries if entry.plan), *unanswered]
    sources = tuple(dict.fromkeys(plan.source.message for plan in plans if plan.source))
    grounds = Item("sense", f"Agenda for {today.stretch}.", "The morning brief is on", sources=sources)
    return Remark(brief_id(now), "\n\n".join(paragraphs), grounds)
