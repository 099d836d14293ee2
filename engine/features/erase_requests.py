"""Talk never erases, since that has no undo, so a request to forget is led to the preview."""

from ..context.offers import ContextRequest, Offer
from ..language.reading.erase_requests import words_to_forget
from ..model.receipt import Item

NOT_ERASED = "Asking in the chat erases nothing."
"""The notice under the reply, whatever a model may have claimed in it."""

_ANSWER = (
    "I can't erase anything from the chat, because erasing has no undo. "
    "**Forget some words** on the Memory page shows what would go, and then erases it. "
    "In a terminal, use `perdure forget`."
)
_TOLD = (
    "If the user wants something forgotten: you cannot erase, and nothing was erased. Do not say that it "
    'was. They can do it with "Forget some words" on the Memory page.'
)


async def offer_erasure_help(request: ContextRequest) -> Offer:
    if words_to_forget(request.text) is None:
        return Offer()
    return Offer([Item("sense", _TOLD, "You asked it to forget something")], answer=_ANSWER)
