"""What is said, attached and erased in the rounds."""

from datetime import timedelta
from typing import Literal

from ..replay import START

Activity = Literal["chat", "tick", "import", "migration", "erasure", "attachment", "rereading", "migration-1"]
"""A migration is from the first release's schema, or from schema 1."""

SEEDED, UNLEARNT, IMPORTED = 30, 10, 60
GUEST = "guest"
"""The person for whom Perdure's own export is imported."""
KILLED_AT = START + timedelta(days=400)
"""By then memories are due to go cold, and a reminder and a backup are due."""

GONE, DOOMED = "vrondziq", "quozzlewick"
"""One word was erased before any round. The other is erased in the rounds of erasure."""
SECRETS = {GONE: f"My cousin is called {GONE.title()}.", DOOMED: f"My ferret is called {DOOMED.title()}."}
SECRET_ID = "secret"
"""Of the message that tells the doomed one."""

_CLAUSE = "the tenant keeps the stairs and the yard clear, " * 40
FILES = {
    "lease": ("lease.md", "\n\n".join(f"# Clause {n}\n\nHere {_CLAUSE}always." for n in range(10)).encode()),
    "photo": ("photo.gif", b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"),
}
"""The name and content of each, by the id of its upload. The lease takes more than one commit."""

_SAYINGS = (
    "I rent garage {}.",
    "My gate code is {} this week.",
    "I take {} mg of my tablet.",
    "Remind me tomorrow to post parcel {}.",
    "What did I say about garage {}?",
)


def saying(number: int) -> str:
    return _SAYINGS[number % len(_SAYINGS)].format(number)
