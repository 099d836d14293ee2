"""Passwords, signing in, invitations, and leaving."""

import math
import secrets
from dataclasses import dataclass

from ..model.accounts import (
    MAX_PASSWORD_CHARS,
    Account,
    Credential,
    as_password,
    as_username,
    checked_password,
    checked_username,
)
from ..model.errors import BadInput, NotAllowed, NotFound, Throttled
from ..model.journal import OWNER, Person, checked_name
from ..model.throttle import tallies
from ..ports.accounts import AccountStore, Passwords
from ..ports.clock import Clock
from ..ports.imports import ExportFiles, Imports
from ..ports.store import People
from ..runtime.worker import MESSAGE_JOBS
from .credentials import Credentials
from .importing.uploads import discard_ended

_NO_INVITATION = "This invitation has been used, withdrawn or has expired. Ask for a new one."


@dataclass(frozen=True)
class Accounts:
    accounts: AccountStore
    people: People
    imports: Imports
    clock: Clock
    passwords: Passwords
    credentials: Credentials
    export_files: ExportFiles

    async def are_on(self) -> bool:
        return await self.accounts.of(OWNER) is not None

    async def of(self, person: Person) -> Account | None:
        return await self.accounts.of(person.id)

    async def find(self, name: str) -> Person | None:
        """By id, or else by username."""
        if person := await self.people.get(name):
            return person
        account = await self.accounts.named(as_username(name))
        return account and await self.people.get(account.person)

    async def everyone(self, by: Person) -> list[tuple[Person, Account | None]]:
        _require_owner(by)
        return await self.accounts.everyone()

    async def set_password(self, person: Person, username: str, password: str) -> Account:
        """Signs the person out everywhere. The caller has made sure that it is them, or holds the store."""
        if not (person.is_owner or await self.are_on()):
            raise BadInput("Set the owner's password first. That turns accounts on.")
        account = await self._account(person, username, password)
        await self.accounts.save(account)
        return account

    async def verify(self, username: str, password: str, address: str) -> Account:
        """An unknown username gets the same answer, in the same time, as a wrong password."""
        username, now = as_username(username), self.clock.now()
        counted = tallies(username, address)
        if opens_at := await self.accounts.attempt(counted, now):
            raise Throttled(math.ceil((opens_at - now).total_seconds()))
        account = await self.accounts.named(username)
        password = as_password(password[: 4 * MAX_PASSWORD_CHARS])
        if not (await self.passwords.matches(password, account and account.password_hash) and account):
            raise BadInput("That username and password do not match.")
        await self.accounts.succeed(counted)
        return account

    async def confirm(self, person: Person, password: str, address: str) -> None:
        """Before what a borrowed browser must not be able to do."""
        if (account := await self.of(person)) is None:
            raise BadInput("Set a password first.")
        try:
            await self.verify(account.username, password, address)
        except BadInput:
            raise BadInput("That is not your current password.") from None

    async def invite(self, by: Person, label: str = "") -> str:
        """A code that makes one account."""
        _require_owner(by)
        if not await self.are_on():
            raise BadInput("Set your own password first, so that your conversation stays yours.")
        return await self.credentials.new_invitation(by, label)

    async def invitation(self, code: str) -> Credential:
        if found := await self.credentials.holder("invitation", code):
            return found[1]
        raise NotFound(_NO_INVITATION)

    async def join(self, code: str, username: str, password: str) -> Account:
        invitation = await self.invitation(code)
        host = await self.people.get(invitation.person)
        # An id is never used twice, so nothing of someone who has left can pass to a namesake.
        person = Person(
            f"p-{secrets.token_hex(8)}", checked_name(username, "A username"), host.zone if host else "UTC"
        )
        account = await self._account(person, username, password)
        if not await self.accounts.join(invitation, person, account):
            raise NotFound(_NO_INVITATION)
        return account

    async def remove(self, by: Person, id: str) -> None:
        """Erase a person and all they hold. The owner's password stays, or the door would be left open."""
        if id != by.id:
            _require_owner(by)
        if await self.people.get(id) is None:
            raise NotFound("There is no such person.")
        keeping = await self.accounts.of(id) if id == OWNER else None
        await self.accounts.remove(id, MESSAGE_JOBS, keeping)
        await discard_ended(self.imports, self.export_files)

    async def _account(self, person: Person, username: str, password: str) -> Account:
        username = checked_username(username)
        return Account(person.id, username, await self.passwords.hash(checked_password(password, username)))


def _require_owner(person: Person) -> None:
    if not person.is_owner:
        raise NotAllowed("Only the owner can do that.")
