"""The scripts, styles and icons that pages load."""

import mimetypes
from pathlib import Path

from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}


def static_files() -> Mount:
    # Python takes types from Windows' registry, which can call a script plain text. No browser would run it.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    return Mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
