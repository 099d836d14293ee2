"""What a message asked for and did not get. A request that was heard is never passed over in silence."""

from collections.abc import Sequence
from datetime import UTC

from ...context.offers import ContextRequest
from ...language.patterns import pattern
from ...language.reading.role_play import sentences_played, still_playing
from ...language.sentences import cut_short
from ...language.when import requests
from ...language.when.intentions import Intention
from ...language.when.spelling import respelt
from ...model.journal import Message
from ...model.plans import MAX_PENDING, Plan, PlanChange
from .hearing import Hearing, Sentence, just_before, sentences_of
from .wording import rule, when

_NOT_READ = "Check the Plans page, and send any that are missing by themselves."
_NOT_SET = "No reminder was set. Tell me what to remind you of, and when, in one sentence."
_IN_PLAY = "I took that as role-play, and set no reminder. If you want one, begin with “for real”."
_RECALLS = pattern(r"""
    \W*(?:(?:again|please|of|about)\W+)*(?:what'?s?|when|where|who|why|how|which|whether|if|is|are|was|did|do)\b
""")
_LOOKS_AHEAD = pattern(r"^\W*to\b")
_SETS_ONE = pattern(r"\b(?:reminders?|alarm|timer|wake me|get me up)\b")


def shortfall(request: ContextRequest, pending: Sequence[Plan], caused: Sequence[PlanChange]) -> str:
    """From the stored message, since a lane is given a long one without its middle."""
    message = request.stored
    if message is None or message.speaker:
        return ""
    hearing = Hearing(message.said_at.astimezone(request.person.tz), request.person.month_first)
    before, asked, unread = just_before(message, request.recent), list[Intention](), False
    anchored = [each.after.source for each in caused if each.after.anchor and each.after.source]
    for sentence in sentences_of(message):
        meant = hearing.meant(sentence, before)
        if any(span.overlaps(sentence.span) for span in anchored):
            pass  # It was read as a lead on an event, which gives its task in other words.
        elif meant and meant[0].kind != "thread":
            asked.append(meant[0])
        elif not caused and (refused := _refused_answer(sentence, before, hearing)):
            asked.append(refused)
        else:
            unread = unread or _asks_for_one(sentence.text, hearing)
        before = [*before[-3:], sentence]
    refusals = dict.fromkeys(_refusal(each, len(asked) > 1) for each in asked if each.doubt.unusable)
    usable = [each for each in asked if not each.doubt.unusable]
    lacking = _lacking(message, usable, pending, caused, request) or _NOT_SET * (unread and not caused)
    return " ".join(filter(None, [*refusals, lacking]))


def _lacking(
    message: Message,
    asked: Sequence[Intention],
    pending: Sequence[Plan],
    caused: Sequence[PlanChange],
    request: ContextRequest,
) -> str:
    made = [change.after for change in caused if change.action == "made"]
    full, kept = len(pending) >= MAX_PENDING, {plan.text.lower(): plan for plan in pending}
    if full or not caused or any(plan.kind != "thread" for plan in made):
        texts = {each.text.lower() for each in asked} - {change.after.text.lower() for change in caused}
        if unset := len(texts - kept.keys()):
            if not (full or caused) and _in_play(message, request.recent):
                return _IN_PLAY
            why = f"You have {MAX_PENDING} pending plans, which is the limit." if full else _NOT_READ
            return f"{unset} of these reminders could not be set. {why}"
        if not caused and texts:
            same = (plan for plan in pending if plan.text.lower() in texts)
            times = "; ".join(when(plan, request.now.tzinfo or UTC) for plan in same)
            return f"Nothing new was set. You already have that reminder: {times}."
    spans = (plan.source for plan in made if plan.source and plan.source.message == message.id)
    if any(cut_short(message.text, span.start, span.end) for span in spans):
        return "A reminder was too long, so only its start was kept. Give each its own sentence."
    return ""


def _in_play(message: Message, recent: Sequence[Message]) -> bool:
    earlier = (each.text for each in recent if each.role == "user" and each.id != message.id)
    return any(played for _, played in sentences_played(message.text, playing=still_playing(earlier)))


def _refusal(meant: Intention, one_of_several: bool) -> str:
    which, other = f" for “{meant.text}”" * one_of_several, meant.doubt.other
    ask = f"Did you mean {rule(other)}? Say yes, or give another time." if other else "When should it be?"
    return f"No reminder was set{which}. {meant.doubt.unusable} {ask}"


def _refused_answer(sentence: Sentence, before: Sequence[Sentence], hearing: Hearing) -> Intention | None:
    """An answer to "when?" that cannot be set either."""
    found = hearing.answer(sentence.text) if before and requests.request(before[-1].text) else None
    return Intention("reminder", "", doubt=found.doubt) if found and found.doubt.unusable else None


def _asks_for_one(text: str, hearing: Hearing) -> bool:
    """As against "remind me what she said", which asks for a memory."""
    asked = requests.request(respelt(text))
    if asked is None or asked["if_timed"]:
        return False
    rest = asked.string[asked.end() :]
    if _RECALLS.match(rest):
        return False
    timed = hearing.answer(rest)
    return bool(
        _SETS_ONE.search(asked[0]) or _LOOKS_AHEAD.match(rest) or (timed and not timed.doubt.unusable)
    )
