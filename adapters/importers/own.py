"""Handing Perdure's own export to its reader."""

from ...engine.errors import BadInput
from ...engine.importing.model import Report
from ...engine.ports.store import Store
from .unpacking import Document


async def restore_own(store: Store, document: Document, person: str) -> Report:
    raise BadInput("This is Perdure's own export, which this version cannot read.")
