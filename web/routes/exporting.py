"""Downloading one's own history."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from starlette.responses import Response, StreamingResponse

from ...adapters.archive.writer import Form, write_export
from ...engine.model.errors import StoreError
from ..visit import Routes, Visit

routes = Routes()

_MEDIA_TYPES: dict[Form, str] = {"jsonl": "application/jsonl", "md": "text/markdown"}
_CHUNK_BYTES = 2**18


@routes.get("/export")
async def export(visit: Visit) -> Response:
    """Written out before any is sent, so that a slow download holds nothing open in the store."""
    form, now = visit.choice("form", _MEDIA_TYPES, "Choose jsonl or md.", "jsonl"), visit.entity.clock.now()
    with ExitStack() as stack:
        try:
            spool = stack.enter_context(tempfile.TemporaryFile())
            await write_export(visit.entity.store, visit.person, now, form, spool)
        except OSError as error:
            raise StoreError(f"The export could not be written: {error.strerror}.") from None
        stack.pop_all()
    name = f"perdure-{now.astimezone(visit.person.tz):%Y-%m-%d}.{form}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Length": str(spool.tell())}
    return StreamingResponse(_chunks(spool), headers=headers, media_type=_MEDIA_TYPES[form])


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk
