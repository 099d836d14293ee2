"""A database URL. It can hold a password, so no part of it goes into a message."""

import hashlib
import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from ...engine.model.errors import StoreError

_SCHEMA = re.compile(r"[a-z_][a-z0-9_]{0,62}")
FORM = "Write it as postgresql://USER:PASSWORD@HOST:5432/DATABASE, with the password percent-encoded."


@dataclass(frozen=True)
class Address:
    server: str = field(repr=False)
    """The URL without `schema`, which is Perdure's own parameter."""
    schema: str = "perdure"

    @classmethod
    def parse(cls, url: str) -> "Address":
        if not url.startswith(("postgresql://", "postgres://")):
            raise StoreError(f"The database URL is not PostgreSQL's. {FORM}")
        base, _, query = url.partition("?")
        options = [each for each in query.split("&") if each]
        schemas = [unquote(each.removeprefix("schema=")) for each in options if each.startswith("schema=")]
        if schemas and not _SCHEMA.fullmatch(schemas[-1]):
            raise StoreError("The database URL's schema must be lower-case letters, digits and underscores.")
        rest = "&".join(each for each in options if not each.startswith("schema="))
        return cls(f"{base}?{rest}" if rest else base, *schemas[-1:])

    @property
    def url(self) -> str:
        return f"{self.server}{'&' if '?' in self.server else '?'}schema={self.schema}"

    def number(self, *names: str) -> int:
        """For a lock or a channel. Those belong to the whole database, which can hold several entities."""
        return digest(self.schema, *names)


def digest(*names: str) -> int:
    hashed = hashlib.blake2b("\0".join(names).encode(errors="replace"), digest_size=8)
    return int.from_bytes(hashed.digest(), signed=True)
