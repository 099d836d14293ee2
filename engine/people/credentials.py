"""Cookies, API tokens, invitations and calendar links: made once, looked up by digest, and revocable."""

import secrets
from dataclasses import dataclass, replace
from datetime import timedelta

from ..model.accounts import Account, Credential, CredentialKind, digest
from ..model.errors import BadInput, NotFound, NotSignedIn
from ..model.journal import Person, checked_name
from ..ports.accounts import CredentialStore
from ..ports.clock import Clock
from ..ports.store import People

COOKIE_LIFE = timedelta(days=30)
"""Counted from its last use."""
INVITATION_LIFE = timedelta(days=7)
MAX_CREDENTIALS = 50
"""Of one kind, for one person."""

_PREFIX: dict[CredentialKind, str] = {"cookie": "", "token": "perdure_", "invitation": "", "subscription": ""}
_USE_NOTED_EVERY = timedelta(hours=1)


@dataclass(frozen=True)
class Credentials:
    credentials: CredentialStore
    people: People
    clock: Clock

    async def bearer(self, token: str) -> Person:
        """The person whom an API token stands for, whether or not accounts are on."""
        if found := await self.holder("token", token):
            return found[0]
        raise NotSignedIn(
            "Send a valid API token as “Authorization: Bearer TOKEN”. "
            "Make one in Settings, or with `perdure token`.",
            wants_token=True,
        )

    async def holder(self, kind: CredentialKind, secret: str) -> tuple[Person, Credential] | None:
        credential, now = await self.credentials.find(kind, digest(secret)), self.clock.now()
        if not (credential and credential.valid_at(now)):
            return None
        if credential.used_at is None or now - credential.used_at >= _USE_NOTED_EVERY:
            expires_at = now + COOKIE_LIFE if kind == "cookie" else credential.expires_at
            await self.credentials.note_use(replace(credential, used_at=now, expires_at=expires_at))
        person = await self.people.get(credential.person)
        return person and (person, credential)

    async def new_token(self, person: Person, label: str, life: timedelta | None = None) -> str:
        return await self._issue("token", person.id, label, life)

    async def new_invitation(self, by: Person, label: str) -> str:
        return await self._issue("invitation", by.id, label, INVITATION_LIFE)

    async def new_subscription(self, person: Person) -> str:
        return await self._issue("subscription", person.id, "", None)

    async def new_cookie(self, account: Account, device: str) -> str:
        """One too many signs out the device that has been idle longest."""
        held = await self.credentials.of(account.person, "cookie")
        for idle in sorted(held, key=lambda each: each.used_at or each.made_at)[: 1 - MAX_CREDENTIALS]:
            await self.credentials.revoke(account.person, "cookie", idle.id)
        return await self._issue("cookie", account.person, device, COOKIE_LIFE, account)

    async def held(self, person: Person, kind: CredentialKind) -> list[Credential]:
        return await self._valid(person.id, kind)

    async def revoke(self, person: Person, kind: CredentialKind, id: str) -> None:
        if not await self.credentials.revoke(person.id, kind, id):
            raise NotFound(f"There is no such {'sign-in' if kind == 'cookie' else kind}.")

    async def revoke_all(self, person: Person, kind: CredentialKind) -> None:
        for each in await self.credentials.of(person.id, kind):
            await self.credentials.revoke(person.id, kind, each.id)

    async def _valid(self, person: str, kind: CredentialKind) -> list[Credential]:
        now = self.clock.now()
        return [each for each in await self.credentials.of(person, kind) if each.valid_at(now)]

    async def _issue(
        self,
        kind: CredentialKind,
        person: str,
        label: str,
        life: timedelta | None,
        account: Account | None = None,
    ) -> str:
        if kind != "cookie" and len(await self._valid(person, kind)) >= MAX_CREDENTIALS:
            raise BadInput(f"You can have {MAX_CREDENTIALS} {kind}s at once. Revoke one first.")
        secret, now = _PREFIX[kind] + secrets.token_urlsafe(32), self.clock.now()
        label, expires_at = checked_name(label, "Its name"), now + life if life else None
        credential = Credential(
            secrets.token_hex(6), kind, person, digest(secret), label, now, None, expires_at
        )
        if not await self.credentials.add(credential, account):
            raise NotSignedIn("The password has just changed. Sign in with the new one.")
        return secret
