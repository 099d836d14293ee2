"""Hashes that say what a run was made of."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from ... import adapters, engine, senses

_HERE = Path(__file__).parent
_SOURCE = (".py", ".json", ".sql", ".txt")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_value(value: object) -> str:
    return digest(json.dumps(value, sort_keys=True, default=str).encode())


def digest_sources(files: Iterable[Path]) -> str:
    """The same for a checkout and an installed copy."""
    sources = (file for file in files if file.suffix in _SOURCE)
    return digest_value(sorted((file.name, digest(file.read_bytes())) for file in sources))


def digest_code() -> str:
    """Everything that can change a result."""
    folders = [*(Path(package.__path__[0]) for package in (engine, adapters, senses)), _HERE]
    return digest_sources(
        [*_HERE.parent.glob("*.py"), *(file for each in folders for file in each.rglob("*"))]
    )
