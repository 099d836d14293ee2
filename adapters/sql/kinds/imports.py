"""The reports of imports, and what a later import must not bring back."""

from ....engine.model.erasure import Erasure
from ..database import Queries
from ..erased_lines import note_erased
from ..imports import scrub_imports
from .kind import DerivedKind


class Imports(DerivedKind):
    table = "imports"

    async def drop(self, tx: Queries, person: str, erasure: Erasure) -> None:
        await note_erased(tx, person, [each.message for each in erasure.redactions])

    async def scrub(self, tx: Queries, person: str, erasure: Erasure) -> None:
        if erasure.needle:
            await scrub_imports(tx, person, erasure.needle)
