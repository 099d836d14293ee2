"""The reports of imports."""

from ....engine.model.erasure import Erasure
from ..database import Queries
from ..imports import scrub_imports
from .kind import DerivedKind


class Imports(DerivedKind):
    table = "imports"

    async def scrub(self, tx: Queries, person: str, erasure: Erasure) -> None:
        if erasure.needle:
            await scrub_imports(tx, person, erasure.needle)
