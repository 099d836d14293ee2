"""A tool loop is one turn. The client holds its steps, and the reply's receipt holds its context."""

from collections.abc import Sequence
from dataclasses import replace

from ..context import outside
from ..context.briefing import FROM_THE_APP
from ..language.tokens import count
from ..model.journal import AWAITS_TOOLS, Message
from ..model.passing import Step, ToolCall
from ..model.receipt import Receipt
from ..model.turns import size
from ..runtime.language_models import ReadyModel


def said_so_far(steps: Sequence[Step], reply: Message) -> str:
    """What the model wrote beside its calls. The client's copy counts only while the journal agrees."""
    written = (step.content.strip() for step in steps if step.role == "assistant")
    return "".join(f"{text}\n\n" for text in written if text and text in reply.text)


def waiting_notice(calls: Sequence[ToolCall]) -> str:
    return f"The model called {', '.join(dict.fromkeys(call.name for call in calls))}. {AWAITS_TOOLS}"


def own_part(receipt: Receipt | None) -> Receipt | None:
    """A receipt without what the app sent. None once its prompt is gone, as after an erasure."""
    if receipt is None or not receipt.composed:
        return None
    return replace(
        receipt,
        prompt=receipt.composed,
        used=tuple(item for item in receipt.used if item.reason not in (outside.REASON, FROM_THE_APP)),
        notices=tuple(notice for notice in receipt.notices if notice not in outside.NOTICES),
    )


def own_budget(model: ReadyModel, theirs: int, message: str, *, may_loop: bool) -> int:
    """In a tight window memory gives way, down to a quarter. Before a loop, half is left for results."""
    least = max(model.room // 4, min(model.room // 2, 2 * count(message)))
    budget = min(model.budget, max(model.room - theirs, least)) if theirs else model.budget
    window = model.info.window
    return min(budget, (window - model.reply_tokens) // 2) if may_loop and window else budget


def still_fits(composed: Receipt, model: ReadyModel, theirs: int, scale: float) -> bool:
    return size(composed.prompt) * scale <= max(model.room - theirs, model.room * 2 // 3)
