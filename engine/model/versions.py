"""The versions of one turn, which edits and regenerations leave. Only the chosen one counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from .journal import Message


@dataclass(frozen=True)
class Versions:
    ids: tuple[str, ...]
    """Oldest first."""
    number: int
    """That of the chosen one, from 1."""
    error: str = ""
    """Why the last try at another version failed."""

    @property
    def earlier(self) -> str | None:
        return self.ids[self.number - 2] if self.number > 1 else None

    @property
    def later(self) -> str | None:
        return self.ids[self.number] if self.number < len(self.ids) else None


def versions_of(chosen: Message, messages: Sequence[Message]) -> Versions:
    """`messages` are oldest first, and include it. A try that wrote nothing is not a version."""
    tries = [each for each in messages if _turn(each) == _turn(chosen)]
    ids = tuple(each.id for each in tries if each.text or each.id == chosen.id)
    last = tries[-1]
    failed = last.status == "failed" and last.replaced_by == chosen.id and _is_sound(chosen)
    return Versions(ids, ids.index(chosen.id) + 1, last.error if failed else "")


def last_chosen(replies: Sequence[Message]) -> Message | None:
    """Of all the replies to one message, the one that did not give way to another of them."""
    ids = {reply.id for reply in replies}
    return next((reply for reply in replies if reply.replaced_by not in ids), None)


def fallback(ended: Message, replies: Sequence[Message]) -> Message | None:
    """The reply to go back to when this one has come to nothing: the sound one that was set aside last."""
    sound = [] if _is_sound(ended) else [each for each in replies if each.replaced_by and _is_sound(each)]
    return max(sound, key=lambda each: (each.replaced_by == ended.id, each.revision), default=None)


def _is_sound(reply: Message) -> bool:
    return bool(reply.text) and reply.status in ("complete", "stopped")


def _turn(message: Message) -> tuple[int, str, str | None]:
    return message.place, message.role, message.reply_to
