"""What is said of a request to forget. It never repeats what was withheld."""

from ...language.reading.erase_requests import EraseRequest

NOT_ERASED = "Asking in the chat erases nothing."
"""Ends the notice under the reply, whatever a model may have claimed in it."""
WITHHELD = "It is withheld until you erase it or undo this."
UNDONE = "You undid this, so what it withheld is in use again."

OFF_RECORD = "Off the record I change nothing, so that is not forgotten. Ask me again on the record."
TOLD = (
    "The user asked for something to be forgotten. It has been left out of this prompt. Do not repeat it, "
    "and do not say that it was erased or deleted: only they can erase it, on the Memory page."
)
_HOW_TO_ERASE = (
    "Nothing is erased yet, because erasing has no undo. To see what would go and erase it, use the link "
    "under this reply in Perdure's page, or `perdure forget`."
)


def outcome(request: EraseRequest, messages: int, memories: int, *, vital: bool) -> str:
    counts = [(messages, "message", "messages"), (memories, "memory", "memories")]
    held = " and ".join(f"{count:,} {one if count == 1 else many}" for count, one, many in counts if count)
    if request.reach == "itself":
        return "I won't remember or use this message."
    if not held:
        return "I found nothing more to withhold. Try the words that you used. I won't remember this message."
    which = " from our latest sitting" if request.reach == "sitting" else ""
    warning = " That includes something that I always kept in mind for your safety." if vital else ""
    return f"I have stopped using {held}{which}, and I won't remember this message either.{warning}"


def answer(outcome: str) -> str:
    return f"{outcome}\n\n{_HOW_TO_ERASE}"
