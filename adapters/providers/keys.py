"""Finding a connection's key, and keeping it out of everything a person or a log might see."""

import re
from collections.abc import Mapping

from ...engine.model.connection import Connection
from ...engine.model.errors import BadInput
from .presets import PRESETS


def key_for(connection: Connection, environ: Mapping[str, str]) -> str:
    """The key to send, which is empty for a server that needs none."""
    key = connection.key.strip() or _from_variable(connection.key_variable.strip(), environ)
    if not re.fullmatch(r"[!-~]*", key):
        raise BadInput(
            "The key holds a space, a line break or an unusual character. Copy it again, and nothing else."
        )
    if not key and connection.kind == "openrouter":
        raise BadInput("OpenRouter needs a key. Create one at openrouter.ai/keys and enter it in Settings.")
    if not key and (preset := PRESETS.get(connection.kind)):
        raise BadInput(
            f"{preset.name} needs a key. Create one in your account there, and enter it in Settings."
        )
    return key


def redact(text: str, key: str) -> str:
    """The text without the key, even where the server has escaped some of its characters."""
    if not key:
        return text
    spellings = (rf"(?:\\?{re.escape(char)}|%{ord(char):02x}|\\u{ord(char):04x})" for char in key)
    return re.sub("".join(spellings), "[key]", text, flags=re.IGNORECASE)


def _from_variable(variable: str, environ: Mapping[str, str]) -> str:
    if not variable:
        return ""
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", variable):
        # Not quoted back: it may well be a key that was pasted into the wrong field.
        raise BadInput("The key's variable should be a name in capitals, such as OPENAI_API_KEY.")
    if key := environ.get(variable, "").strip():
        return key
    raise BadInput(f"{variable} is not set. Set it and restart Perdure, or enter the key in Settings.")
