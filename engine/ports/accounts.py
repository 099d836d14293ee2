"""Who may come in."""

from collections.abc import Sequence
from datetime import datetime
from typing import Protocol

from ..model.accounts import Account, Credential, CredentialKind
from ..model.journal import Person
from ..model.throttle import FailedAttempts
from .jobs import JobKind


class Passwords(Protocol):
    async def hash(self, password: str) -> str: ...

    async def matches(self, password: str, hashed: str | None) -> bool:
        """With no hash it is false, and takes as long."""
        ...


class AccountStore(Protocol):
    """A username that is another person's username or id raises `BadInput`."""

    async def of(self, person: str) -> Account | None: ...

    async def named(self, username: str) -> Account | None: ...

    async def everyone(self) -> list[tuple[Person, Account | None]]: ...

    async def save(self, account: Account) -> None:
        """Also end the person's sign-ins, and forgive the failures against the username."""
        ...

    async def join(self, invitation: Credential, person: Person, account: Account) -> bool:
        """Use up the invitation and add both, or return False if it has gone."""
        ...

    async def remove(self, person: str, jobs: Sequence[JobKind], keeping: Account | None = None) -> None:
        """Erase all that is theirs from every table and byte. With `keeping`, they start again empty."""
        ...

    async def attempt(self, tallies: Sequence[FailedAttempts], now: datetime) -> datetime | None:
        """Count a failure in advance, so that parallel guesses count too, or return when to come back."""
        ...

    async def succeed(self, tallies: Sequence[FailedAttempts]) -> None:
        """Take back that failure, and clear the tally of that username at that address."""
        ...


class CredentialStore(Protocol):
    async def add(self, credential: Credential, account: Account | None = None) -> bool:
        """Also drop those that have expired. False if `account` has changed since it was read."""
        ...

    async def find(self, kind: CredentialKind, digest: str) -> Credential | None: ...

    async def of(self, person: str, kind: CredentialKind) -> list[Credential]:
        """Newest first."""
        ...

    async def note_use(self, credential: Credential) -> None:
        """Save its `used_at` and `expires_at`, if it still exists."""
        ...

    async def revoke(self, person: str, kind: CredentialKind, id: str) -> bool: ...
