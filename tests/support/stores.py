"""Where a test's entity lives: in a copy of one empty store, or in PostgreSQL if `--postgres` asks."""

import tempfile
from pathlib import Path

from perdure.adapters.sqlite.store import FILE_NAME, open_store
from perdure.adapters.wiring import Config
from support.postgres import url_if_asked

_empty = b""


async def throwaway_config(folder, environ=None, database_url=None):
    """Detection is off unless `environ` points it at a mock. A store already in the folder is kept."""
    url = url_if_asked(folder) if database_url is None else database_url
    file = folder / FILE_NAME
    if not url and not file.exists():
        empty = await _empty_store()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_bytes(empty)
    return Config(folder, {"PERDURE_DETECT": "off", **(environ or {})}, durable=False, database_url=url)


async def _empty_store():
    """Made once, since the migrations take longer than most tests do."""
    global _empty
    if not _empty:
        with tempfile.TemporaryDirectory() as folder:
            async with open_store(Path(folder), durable=False):
                pass
            _empty = Path(folder, FILE_NAME).read_bytes()
    return _empty
