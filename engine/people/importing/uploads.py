"""An upload is kept only while its import is under way."""

from ...ports.imports import ExportFiles, Imports


async def discard_ended(imports: Imports, files: ExportFiles) -> None:
    """The files are listed first, so that an upload which begins meanwhile is safe."""
    if uploads := await files.uploads():
        await files.discard(uploads - await imports.under_way())
