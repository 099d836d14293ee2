"""What other programs are given. Every field is public, in Python and in JSON, so none can be taken away."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, kw_only=True)
class Message:
    """A message as it is stored. `role` is `user` or `assistant`."""

    id: str
    role: str
    text: str
    said_at: datetime


@dataclass(frozen=True, kw_only=True)
class Reply:
    """The entity's answer, as Markdown. `tokens` is the size of its prompt."""

    id: str
    text: str
    notice: str
    tokens: int
    history_tokens: int


@dataclass(frozen=True, kw_only=True)
class Quote:
    """One thing recalled. `kind` is its lane, and `note` is what a reader must know, such as its end."""

    kind: str
    role: str
    text: str
    note: str
    said_at: datetime | None
    sources: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Recall:
    """What bears on a question: as `text` for a prompt, within the budget, and as separate quotes."""

    text: str
    tokens: int
    history_tokens: int
    quotes: tuple[Quote, ...]


@dataclass(frozen=True, kw_only=True)
class Memory:
    """Something learnt from the person's words. A critical one is in every context.

    An `unsure` one is critical until the person says. `label` is a model's wording of `text`, or empty.
    """

    id: str
    kind: str
    text: str
    said_at: datetime
    critical: bool
    unsure: bool = False
    label: str = ""


class Memories(list[Memory]):
    """One page of memories. `more` says whether another page follows."""

    more: bool = False


@dataclass(frozen=True, kw_only=True)
class Plan:
    """An intention. `state` is `pending`, `done` or `dropped`."""

    id: str
    text: str
    state: str
    due_at: datetime | None
    all_day: bool
    repeats: bool
    cue: str


@dataclass(frozen=True, kw_only=True)
class Erasure:
    """What forgetting takes: how many sentences, memories and plans, and the first few in `sample`.

    `trail` counts the replies that the option of that name would add. `related` counts the person's own
    messages that seem to bear on it, which stay.
    """

    erased: bool
    count: int
    sample: tuple[str, ...]
    confirmation: str
    trail: int = 0
    related: int = 0
