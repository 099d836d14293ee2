"""Everything that is kept. Each read names its viewer, and each write happens whole or not at all."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from typing import Protocol

from ..model.embedding import EmbedderChoice
from ..model.erasure import Erasure
from ..model.journal import ContextSize, Message, Parts, Person, Span, Totals
from ..model.memory import Memory
from ..model.plans import Plan
from ..model.receipt import Receipt
from ..model.settings import Settings
from ..model.trail import Given
from .accounts import AccountStore, CredentialStore
from .amendments import Amendments
from .archive import Archive
from .attachments import Pictures
from .backups import Backups
from .documents import DocumentStore
from .handoffs import Handoffs
from .healing import Healing
from .imports import Imports
from .index import Index
from .insights import InsightStore
from .jobs import JobKind, Jobs
from .keys import Keys
from .marks import Marks
from .memories import Memories
from .outreach import Reaches
from .plans import Plans
from .profiles import Profiles
from .projects import ProjectStore
from .readings import Readings
from .sensed import Sensed
from .sent import SentLog
from .shares import Shares
from .subjects import SubjectStore
from .summaries import Summaries
from .topics import Topics
from .usage import Usage
from .withheld import Withheld
from .workflows import WorkflowStore


class People(Protocol):
    async def get(self, id: str) -> Person | None: ...

    async def save(self, person: Person) -> None: ...


class Journal(Protocol):
    """Lists are oldest first and leave out replaced messages, unless they say otherwise."""

    async def append(
        self,
        messages: Sequence[Message],
        jobs: Sequence[JobKind],
        *,
        replacing: Sequence[str] = (),
        lease: datetime | None = None,
    ) -> list[Message]:
        """Commit messages, with these jobs for each recallable one, and return them as stored.

        A message still being written gets a `reply` job instead, leased until `lease`. Messages
        take, in order, the places of those in `replacing`, and all that was derived from those is
        taken back. An id in use raises `BadInput`; replacing a message twice raises `NotFound`.
        """
        ...

    async def write(self, reply: Message, jobs: Sequence[JobKind], lease: datetime) -> bool:
        """Save a reply's progress and renew its lease, or save its end and queue its jobs.

        Returns False, and saves nothing, if it has ended or been replaced meanwhile.
        """
        ...

    async def reopen(self, reply: Message, text: str, lease: datetime) -> Message:
        """Have an ended reply written on from this text, as if it had never ended.

        Raises `NotFound` if it has changed or been replaced meanwhile.
        """
        ...

    async def bring_back(
        self, person: str, ids: Sequence[str], jobs: Sequence[JobKind], replacing: Sequence[str], at: datetime
    ) -> None:
        """Make replaced messages current again, and set aside those in `replacing` as `append` does.

        Raises `NotFound`, and changes nothing, if any of them is no longer as the caller found it.
        """
        ...

    async def versions(self, person: str, ids: Sequence[str]) -> list[Message]:
        """These messages and the replaced ones in their places, in the order they were written."""
        ...

    async def replies_to(self, person: str, id: str) -> list[Message]:
        """Replaced ones included."""
        ...

    async def get(self, person: str, ids: Sequence[str]) -> dict[str, Message]:
        """Those that exist, replaced ones included."""
        ...

    async def has_id_starting(self, person: str, start: str) -> bool:
        """Whether any message's id starts with this ASCII text, replaced ones included."""
        ...

    async def containing(self, person: str, words: Sequence[str], limit: int) -> list[Message]:
        """The latest first, of those that have each of these `typed_words` anywhere, even inside another."""
        ...

    async def parts_of(self, person: str, attachment: str) -> list[Message]:
        """All of an attached file."""
        ...

    async def reply_to(self, person: str, id: str) -> Message | None: ...

    async def before(
        self, person: str, point: Message | datetime | None, limit: int, *, parts: Parts = "none"
    ) -> list[Message]:
        """The last messages before a message, up to and including a time, or of all."""
        ...

    async def after(
        self, person: str, point: Message | datetime | None, limit: int, *, parts: Parts = "none"
    ) -> list[Message]:
        """The first messages after a message, from a time on, or of all."""
        ...

    async def changed(self, person: str, revision: int, limit: int) -> list[Message]:
        """Messages changed since a revision, in order of change, replaced ones included."""
        ...

    async def news(self, person: str, revision: int, limit: int) -> tuple[list[Message], int]:
        """As `changed`, without the arrival of imported messages, and the revision to go on from."""
        ...

    async def totals(self, person: str) -> Totals: ...


class Receipts(Protocol):
    async def save(self, person: str, reply: str, receipt: Receipt) -> None:
        """Keep a receipt for good, and its prompt until `PROMPTS_KEPT` later ones have come."""
        ...

    async def get(self, person: str, reply: str) -> Receipt | None: ...

    async def given(self, person: str, messages: Sequence[str]) -> list[tuple[str, str, Given]]:
        """Each reply whose prompt held something of one of these messages, that message, and how."""
        ...

    async def sizes(self, person: str, reply: str, points: int) -> list[tuple[datetime, ContextSize]]:
        """An even sample of the receipts up to and including this reply's."""
        ...


class SettingsStore(Protocol):
    async def load(self) -> Settings: ...

    async def save(self, old: Settings, new: Settings) -> None:
        """Write only what differs, so that two changes to different settings both hold."""
        ...

    async def change_embedder(self, choice: EmbedderChoice | None) -> None:
        """Save the choice together with a `reindex` job for everyone's every message, the newest first."""
        ...

    async def token_scale(self, model: str) -> float:
        """How far this model's token counts run above our estimate; 1 until known."""
        ...

    async def set_token_scale(self, model: str, scale: float) -> None: ...

    async def reading_speed(self, model: str) -> float | None:
        """The tokens of a prompt that this model reads in a second, once measured."""
        ...

    async def set_reading_speed(self, model: str, speed: float) -> None: ...


class Eraser(Protocol):
    async def containing(self, person: str, text: str) -> tuple[list[Message], list[Memory]]:
        """All that holds this text as `erasure.literal` compares, replaced messages included."""
        ...

    async def quoting(self, person: str, messages: Sequence[str]) -> list[Message]:
        """The messages worded by rule (recall mode, reminders) whose receipts cite any of these messages."""
        ...

    async def facets_citing(self, person: str, messages: Sequence[str]) -> list[Memory]: ...

    async def plans_holding(self, person: str, cuts: Sequence[Span], pattern: str | None) -> list[Plan]:
        """Those learnt from any of these words, and those that match an `Erasure.pattern` or once did."""
        ...

    async def wordings_holding(self, person: str, text: str) -> list[str]:
        """The words of every other derived kind that hold this text, such as summaries and names."""
        ...

    async def wordings_drawn_from(self, person: str, cuts: Sequence[Span]) -> list[str]:
        """The words of every other derived kind that rest on any of these. Recall mode may have said them."""
        ...

    async def remove(self, person: str, erasure: Erasure, jobs: Sequence[JobKind]) -> None:
        """For `removed` messages, which may be added again. The next `erase` wipes the disk."""
        ...

    async def erase(self, person: str, erasure: Erasure, jobs: Sequence[JobKind]) -> None:
        """Leave no trace in any table, index, receipt or byte, and queue jobs for what is left."""
        ...

    async def count(self) -> int:
        """How many erasures and removals there have been, by any process."""
        ...


class Store(Protocol):
    """Failures are raised as `StoreError`."""

    @property
    def people(self) -> People: ...
    @property
    def accounts(self) -> AccountStore: ...
    @property
    def credentials(self) -> CredentialStore: ...
    @property
    def keys(self) -> Keys: ...
    @property
    def shares(self) -> Shares: ...
    @property
    def journal(self) -> Journal: ...
    @property
    def index(self) -> Index: ...
    @property
    def readings(self) -> Readings: ...
    @property
    def memories(self) -> Memories: ...
    @property
    def marks(self) -> Marks: ...
    @property
    def withheld(self) -> Withheld: ...
    @property
    def subjects(self) -> SubjectStore: ...
    @property
    def topics(self) -> Topics: ...
    @property
    def amendments(self) -> Amendments: ...
    @property
    def healing(self) -> Healing: ...
    @property
    def plans(self) -> Plans: ...
    @property
    def reaches(self) -> Reaches: ...
    @property
    def eraser(self) -> Eraser: ...
    @property
    def receipts(self) -> Receipts: ...
    @property
    def imports(self) -> Imports: ...
    @property
    def pictures(self) -> Pictures: ...
    @property
    def jobs(self) -> Jobs: ...
    @property
    def sensed(self) -> Sensed: ...
    @property
    def handoffs(self) -> Handoffs: ...
    @property
    def summaries(self) -> Summaries: ...
    @property
    def profiles(self) -> Profiles: ...
    @property
    def projects(self) -> ProjectStore: ...
    @property
    def insights(self) -> InsightStore: ...
    @property
    def documents(self) -> DocumentStore: ...
    @property
    def workflows(self) -> WorkflowStore: ...
    @property
    def sent(self) -> SentLog: ...
    @property
    def usage(self) -> Usage: ...
    @property
    def archive(self) -> Archive: ...
    @property
    def backups(self) -> Backups: ...
    @property
    def settings(self) -> SettingsStore: ...

    def snapshot(self) -> AbstractAsyncContextManager["Store"]:
        """The store as it is at this instant, for reading only. Writes go on beside it."""
        ...

    def claim(self, name: str) -> AbstractAsyncContextManager[bool]:
        """Whether this work is ours for the length of the block. False while another server has it."""
        ...

    def turn(self, name: str) -> AbstractAsyncContextManager[None]:
        """Wait until nobody on any server has a turn of this name, and have it for the block."""
        ...

    async def check(self) -> None:
        """Read the whole store and try a write."""
        ...
