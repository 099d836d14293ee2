"""From what a person typed, or a variable holds, to the address that requests go to."""

import ipaddress
import re
from collections.abc import Mapping
from urllib.parse import urlsplit

import httpx

from ...engine.model.connection import ProviderKind
from ...engine.model.errors import BadInput
from .presets import PRESETS

OLLAMA_PORT = 11434
LM_STUDIO_PORT = 1234
OPENAI = "https://api.openai.com/v1"
OPENROUTER = "https://openrouter.ai/api/v1"

# A server listens on these, but a client cannot portably connect to them.
_BIND_ADDRESSES = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
_NOT_AN_ADDRESS = (
    "That is not a web address. Enter one like http://localhost:11434 or https://example.com/v1."
)


def address_for(kind: ProviderKind, typed: str, environ: Mapping[str, str]) -> str:
    """The base address of a provider, forgiving a missing scheme or a pasted endpoint path."""
    typed = typed.strip()
    match kind:
        case "ollama":
            url = tidy(typed or environ.get("OLLAMA_HOST", ""), OLLAMA_PORT)
            return _without(r"/api(/chat|/tags)?|/v1(/chat/completions)?", url)
        case "lmstudio":
            return _without(r"(/api)?/v[01](/chat/completions|/models)?", tidy(typed, LM_STUDIO_PORT))
        case "openrouter":
            return _api_base(typed or environ.get("OPENROUTER_BASE_URL") or OPENROUTER, "/api/v1")
        case "openai" if typed:
            return _api_base(typed, "/v1")
        case "openai":
            # A default here would send one service's key to another.
            raise BadInput(f"Enter the server's address, such as {OPENAI} or http://localhost:8080/v1.")
        case "openai-api":
            return _api_base(typed or PRESETS[kind].address(environ), "/v1")
        case _:
            # These vendors' own clients take an address without the API's version.
            url = tidy(typed or PRESETS[kind].address(environ))
            ending = r"/v1(beta)?(/openai)?(/chat/completions|/messages|/models)?"
            return _without(ending, url) + PRESETS[kind].chat_base


def tidy(typed: str, default_port: int | None = None) -> str:
    """A full address. As with `OLLAMA_HOST`, the default port applies only where no scheme is given."""
    typed = typed.strip().strip("\"'").strip()
    if re.search(r"[@?#]", typed):
        raise BadInput("An address cannot hold a password, a key or a query. Put the key in its own field.")
    try:
        return _complete(typed, default_port)
    except (ValueError, httpx.InvalidURL):
        raise BadInput(_NOT_AN_ADDRESS) from None


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    address = _ip_address(host)
    return address.is_loopback if address else host == "localhost"


def _complete(typed: str, default_port: int | None) -> str:
    if ":" in typed and _ip_address(typed):
        typed = f"[{typed}]"
    parts = urlsplit(typed if "://" in typed else f"//{typed}")
    if re.search(r"\s", typed) or parts.scheme not in ("", "http", "https") or typed.endswith("://"):
        raise ValueError
    host = parts.hostname or ""
    host = _BIND_ADDRESSES.get(host, host)
    host.encode("idna")  # Raises for a name that could never be looked up.
    port = parts.port or (None if parts.scheme else default_port)
    scheme = parts.scheme or ("http" if _looks_local(host, port) else "https")
    return str(httpx.URL(scheme=scheme, host=host, port=port, path=parts.path.rstrip("/")))


def _looks_local(host: str, port: int | None) -> bool:
    return port != 443 and bool(port or "." not in host or _ip_address(host))


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _api_base(typed: str, usual_path: str) -> str:
    url = _without(r"/chat/completions|/models", tidy(typed))
    return url if urlsplit(url).path else url + usual_path


def _without(ending: str, url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(path=re.sub(f"({ending})$", "", parts.path)).geturl()
