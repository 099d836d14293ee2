"""Background work, kept as leased rows so that it survives a crash and is done by one process."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

JobKind = Literal[
    "reply", "index", "embed", "reindex", "adopt", "learn", "refine", "summarise", "reflect", "notify",
    "reread", "handoff", "documents", "refile",
]  # fmt: skip


@dataclass(frozen=True)
class Job:
    key: int
    person: str
    kind: JobKind
    message: str
    attempts: int = 0
    error: str = ""


@dataclass(frozen=True)
class Backlog:
    waiting: dict[JobKind, int]
    parked: list[Job]
    """The latest jobs that failed too often to be retried unasked."""


class Jobs(Protocol):
    async def add(self, person: str, messages: Sequence[str], kind: JobKind, not_before: datetime) -> None:
        """Queue a job for each of these messages that has none of this kind."""
        ...

    async def hasten(self, person: str, kind: JobKind) -> None:
        """Make these jobs due now, though they wait for a pause or a retry, or are parked."""
        ...

    async def whose(
        self, kind: JobKind, now: datetime, person: str | None = None, *, bulk: bool = False
    ) -> str | None:
        """Whose jobs `claim` would lease. Unless named, someone busy with an erasure is passed over."""
        ...

    def turn(self, kind: JobKind, person: str) -> AbstractAsyncContextManager[None]:
        """As `Store.turn`, for these jobs of one person."""
        ...

    async def claim(
        self,
        kind: JobKind,
        now: datetime,
        until: datetime,
        limit: int,
        person: str | None = None,
        *,
        bulk: bool = False,
    ) -> list[Job]:
        """Lease the oldest jobs that are due, all of one person. Nobody else gets them before `until`.

        No job is due before its message is indexed, and none to refine it before it is learnt from.
        Bulk jobs, which imports leave, are a queue apart.
        """
        ...

    async def finish(self, jobs: Sequence[Job]) -> None: ...

    async def release(self, jobs: Sequence[Job]) -> None:
        """Give jobs back untried."""
        ...

    async def fail(self, job: Job, error: str, retry_at: datetime | None) -> None:
        """Count an attempt. Without `retry_at` the job is parked."""
        ...

    async def unpark(self, person: str) -> None: ...

    async def backlog(self, person: str) -> Backlog: ...
