"""Accounts, and the secrets that stand for them."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from .errors import BadInput

MIN_PASSWORD_CHARS, MAX_PASSWORD_CHARS = 10, 1_000
MAX_USERNAME_CHARS = 32

CredentialKind = Literal["cookie", "token", "invitation", "subscription"]

_PUNCTUATION = re.compile(r"(?<=.)[._-]")


@dataclass(frozen=True)
class Account:
    """A person's way in. Accounts are on once the owner has one."""

    person: str
    username: str
    password_hash: str


@dataclass(frozen=True)
class Credential:
    """A random secret, of which only the digest is kept."""

    id: str
    """Names it in lists, and is no secret."""
    kind: CredentialKind
    person: str
    """Whom it stands for, or who gave the invitation."""
    digest: str
    label: str
    made_at: datetime
    used_at: datetime | None = None
    expires_at: datetime | None = None

    def valid_at(self, now: datetime) -> bool:
        return self.expires_at is None or now < self.expires_at


def digest(secret: str) -> str:
    """A fast hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def as_username(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed.strip()).casefold().encode(errors="replace").decode()


def checked_username(typed: str) -> str:
    username = as_username(typed)
    letters = all(unicodedata.category(each)[0] in "LMN" for each in _PUNCTUATION.sub("", username))
    if not (letters and 0 < len(username) <= MAX_USERNAME_CHARS):
        raise BadInput(
            f"A username has up to {MAX_USERNAME_CHARS} letters and digits, with . _ or - between them."
        )
    return username


def as_password(typed: str) -> str:
    """The same on every keyboard, however it composes accents."""
    return unicodedata.normalize("NFKC", typed).encode(errors="replace").decode()


def checked_password(typed: str, username: str) -> str:
    password = as_password(typed)
    if not MIN_PASSWORD_CHARS <= len(password) <= MAX_PASSWORD_CHARS:
        raise BadInput(f"A password needs from {MIN_PASSWORD_CHARS} to {MAX_PASSWORD_CHARS:,} characters.")
    if password.casefold() == username or len(set(password)) < 4:
        raise BadInput("That password is too easy to guess. A few unrelated words make a good one.")
    return password
