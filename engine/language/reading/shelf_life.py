"""When a statement is about, and how long it holds, counted from when it was said."""

from datetime import date, datetime, time, timedelta

from .. import dates
from ..caches import cached
from ..calendar_words import AMOUNT
from ..patterns import one_of, pattern

_UNSTATED = timedelta(days=30)
"""For what is called temporary, with no end given."""
_GRACE = timedelta(days=1)

_BEEN = pattern(r"""
    \b(?:been|since|ago|so far)\b|(?:'ve|\bhave|\bhas|\bive) (?:had|\w+ed)\b|\b(?:every|each|usually|always)\b
""")
_LENGTH = pattern(rf"""
    \b(?:for|lasts?|valid|good|another|expires in|over) (?:(?:the|next|only|just|about|another) ){{0,4}}
    (?P<amount>{AMOUNT} )?(?:more )?(?P<unit>hour|day|night|week|fortnight|month)s?\b(?! (?:a|per|each|now))
    |\b(?P<course>{AMOUNT})[ -](?P<course_unit>day|week) (?:course|trial|pass|visit|stay|trip|placement|ban
    |break)
""")
_UNTIL = pattern(r"\b(?:until|till|til|through|thru|up to)\b")
_LAPSES = pattern(r"\b(?:expires?|runs? out|valid|ends|resets|stops working)\b")
_THROWAWAY = pattern(
    r"\b(?:password|passcode|code|pin|voucher|coupon|pass|link|token|offer|trial|login|it)\b"
)
_PASSING_ILLNESS = one_of("cold, flu, fever, cough, sore throat, hangover, covid, bug, chickenpox")
_SHORT_LIVED = one_of(rf"""
    for (?:a few|a couple of|several) (?:more )?(?:days|nights|weeks), until \d+ ?[ap]m,
    temporary, temporarily, temp, for the time being, for now, one-time, loaner, courtesy car, hire car,
    rental car, (?:hotel|airbnb|conference|hostel|rental)(?:'s)? (?:\w+ )?(?:wi-?fi|password|code|room),
    parked (?:on|in|at),
    (?:have|got|has|caught|down with) (?:a |an |the )?(?:\w+ )?{_PASSING_ILLNESS},
    while (?:my|our|the|i'm|we're|they) (?:\w+ ){{0,4}}(?:repair|fix|renovat|away|in the shop|heal|redo)\w*
""")
_TEMPORARY = pattern(rf"""\b{_SHORT_LIVED}\b(?! (?:brew|water|drink|shower|sore))""")
_THIS_PERIOD = pattern(r"^(?:this|today|tonight|the (?:next|coming))")
_APPOINTED = pattern(r"""
    \b(?:appointment|appt|meeting|interview|flight|train|exam|test|dentist|doctor|physio|party|dinner|lunch|call|visit
    |visiting|hosting|duty|delivery|booking|reservation|staying|flying|away|off to|coming|arrives?|due
    |viewing|session
    |table)\b
""")
_STARTS = pattern(r"""
    \b(?:from|starting|starts?|started|as of|moving|moved?|switched|changed|joined|got|bought|adopted
    |diagnosed|new
    |birthday|anniversary|turn(?:ed|s|ing)?|now|quit|stopped)\b
""")
_LOOKS_AHEAD = pattern(r"\b(?:will|going to|gonna|is|are|am|have|has|\w+ing)\b|'(?:ll|m|re|s)\b")


def about_day(statement: str, said_at: datetime, *, happened: bool) -> date | None:
    """The first day that a statement names, if it names one."""
    ahead = not happened and bool(_LOOKS_AHEAD.search(statement) or _LAPSES.search(statement))
    found = dates.mentions(statement, said_at.date(), ahead=ahead)
    return found[0].days.likeliest if found else None


def expiry(statement: str, said_at: datetime, *, stated_only: bool = False) -> datetime | None:
    """When a statement about the present or future stops holding, if it says or implies that it will."""
    last = _stated_end(statement, said_at.date())
    if last is None and not stated_only:
        last = _implied_end(statement, said_at.date())
    return datetime.combine(last + _GRACE, time.max, said_at.tzinfo) if last else None


@cached(256)
def _stated_end(statement: str, today: date) -> date | None:
    coming = [each for each in dates.mentions(statement, today, ahead=True) if each.days.last >= today]
    limit = _UNTIL.search(statement) or (_THROWAWAY.search(statement) and _LAPSES.search(statement))
    if limit and (after := [each for each in coming if each.end > limit.start()]):
        return after[-1].days.last
    if (length := _LENGTH.search(statement)) and not _BEEN.search(statement):
        unit = (length["unit"] or length["course_unit"]).lower()
        said = (length["amount"] or length["course"] or "").strip()
        if unit == "hour":
            return today if said else None
        if said or " the " in length[0].lower():
            ends = dates.mentions(f"in {said or 1} {'day' if unit == 'night' else unit}", today)
            return ends[0].days.last if ends else None
    return None


def _implied_end(statement: str, today: date) -> date | None:
    if not (_BEEN.search(statement) or _STARTS.search(statement)) or _TEMPORARY.search(statement):
        appointed = _APPOINTED.search(statement)
        for each in dates.mentions(statement, today, ahead=True):
            this_period = _THIS_PERIOD.match(statement[each.start : each.end])
            if each.days.last >= today and (this_period or appointed):
                # "This week", said on a Sunday, may mean the one about to start.
                week = this_period and (each.days.last - each.days.first).days == 6
                return max(each.days.last, today + timedelta(days=6)) if week else each.days.last
    return today + _UNSTATED if _TEMPORARY.search(statement) else None
