"""An upload is kept only while its import is under way."""

from ...ports.imports import ExportFiles
from ...ports.store import Store


async def discard_ended(store: Store, files: ExportFiles) -> None:
    """The files are listed first, so that an upload which begins meanwhile is safe."""
    if uploads := await files.uploads():
        await files.discard(uploads - await store.imports.under_way())
