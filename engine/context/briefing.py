"""What a chat client sends beside a message. The model is shown it, and nothing learns it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ..language.tokens import TURN_TOKENS, shorten
from ..model.attachments import Picture
from ..model.journal import Message
from ..model.passing import Passed, ToolCall
from ..model.receipt import Item, Receipt
from ..model.turns import Turn, size
from . import prompt

FROM_THE_APP = "Sent by the app that you used"
_TURN = "[A turn that only the app has, which is not kept]"
_OPENING = Turn("user", "[Earlier turns are left out]")
_FRAME_TOKENS = size([_OPENING]) + 2
_SHORTEST_TURN = 24
_BEGUN = "[The reply as far as it had got]"
_GO_ON = Turn(
    "user",
    "[Your reply was cut off. Repeat its last five words exactly, then go on to the end. "
    "Add no preface, and do not open a code block again.]",
)


@dataclass(frozen=True)
class Briefing:
    instructions: str = ""
    """Like `passed`, they lie outside the budget, and are not among its `tokens`."""
    turns: tuple[Turn, ...] = ()
    """The turns before the message that the journal does not have."""
    reply_tokens: int | None = None
    chore: bool = False
    """Whether the app is asking for its own ends, as for a chat's title."""
    program: bool = False
    """Whether a program is asking, and not the page. Its budget is never automatic."""
    begun: str = ""
    """A reply that was cut, which this one continues."""
    begun_from: tuple[Item, ...] = ()
    """What that drew on, which the whole reply therefore rests on."""
    cut: Message | None = None
    """That reply as it is stored, with its thinking and what it cost."""
    passed: Passed = field(default_factory=Passed)
    pictures: tuple[Picture, ...] = ()
    unread: bool = False
    """Whether something came with the message that cannot be passed on."""
    hear_calls: Callable[[Sequence[ToolCall]], None] | None = None
    """Given the tools that the model calls, before the reply ends."""
    resumes: Message | None = None
    """Later in a tool loop, the reply as the last step left it."""
    said: str = ""
    """The words of the loop's earlier steps, which open the reply."""
    afresh: bool = False
    """Whether the loop's context must be composed again."""

    @property
    def wants_form(self) -> bool:
        """Whether a program will read the answer, so that nothing but the model's own may be in it."""
        return bool(self.passed.tools or self.passed.response_format or self.passed.stop)

    @property
    def tokens(self) -> int:
        """No less than it adds to a prompt."""
        if not (self.turns or self.begun):
            return 0
        return size([*self.turns, *self._going_on]) + _FRAME_TOKENS

    @property
    def _going_on(self) -> list[Turn]:
        return [Turn("assistant", self.begun), _GO_ON] if self.begun else []

    def limit(self, reply_tokens: int) -> int:
        return min(reply_tokens, self.reply_tokens or reply_tokens)

    def redacted(self, redact: Callable[[str], str]) -> "Briefing":
        turns = tuple(replace(turn, content=redact(turn.content)) for turn in self.turns)
        return replace(
            self,
            begun=redact(self.begun),
            turns=tuple(t for t in turns if t.content),
        )

    def within(self, tokens: int) -> "Briefing":
        """The latest turns."""
        room = tokens - _FRAME_TOKENS
        if self.begun:
            return replace(self, begun=shorten(self.begun, room - size([_GO_ON]) - TURN_TOKENS - 1))
        turns: list[Turn] = []
        for turn in reversed(self.turns):
            if room < _SHORTEST_TURN:
                break
            turns.insert(0, replace(turn, content=shorten(turn.content, room * 2 // 3 - TURN_TOKENS)))
            room -= size(turns[:1])
        return replace(self, turns=tuple(turns))

    def added_to(self, turns: Sequence[Turn]) -> tuple[Turn, ...]:
        """Still one system turn, then user and assistant by turns."""
        if not self.tokens:
            return tuple(turns)
        system, *talk, last = turns
        talk = [*talk, *self.turns, last]
        opening = [_OPENING] if talk[0].role == "assistant" else []
        return prompt.merged([system, *opening, *talk, *self._going_on])

    def noted_in(self, receipt: Receipt) -> Receipt:
        """The receipt of the prompt that this was added to, with its size and without its words."""
        if not self.tokens:
            return receipt
        items = [Item("tail", _TURN, FROM_THE_APP, tokens=size([t])) for t in self.turns]
        if self.begun:
            items.append(Item("tail", _BEGUN, "To be continued", tokens=size(self._going_on)))
            known = {(item.text, item.sources) for item in receipt.used}
            earlier = (item for item in self.begun_from if item.sources or item.share)
            items += [
                replace(item, reason="Used for the start of this reply", tokens=0, carried=True)
                for item in earlier
                if (item.text, item.sources) not in known
            ]
        blanks = tuple(replace(turn, content=_TURN) for turn in self.turns)
        return replace(
            receipt,
            prompt=Briefing(turns=blanks, begun=self.begun and _BEGUN).added_to(receipt.prompt),
            tokens=size(self.added_to(receipt.prompt)),
            used=(*receipt.used, *items),
        )


NO_BRIEFING = Briefing()
FROM_A_PROGRAM = Briefing(program=True)
