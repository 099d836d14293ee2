"""HTTP clients, set up from the environment that was given rather than from the process's own."""

import functools
import ssl
from collections.abc import Mapping
from urllib.parse import urlsplit

import httpx

from ...engine.model.errors import BadInput
from .addresses import is_loopback


def client_for(url: str, environ: Mapping[str, str]) -> httpx.AsyncClient:
    """Redirects stay off, so that a key and a prompt go only where the person pointed them."""
    try:
        verify = _certificates(environ.get("SSL_CERT_FILE", "") if url.startswith("https:") else "")
    except OSError:
        raise BadInput(
            "SSL_CERT_FILE does not name a readable file of certificates. Fix or unset it."
        ) from None
    try:
        return httpx.AsyncClient(trust_env=False, verify=verify, proxy=proxy_for(url, environ))
    except (ValueError, ImportError, httpx.InvalidURL):
        raise BadInput("HTTPS_PROXY is not the address of an HTTP proxy. Fix or unset it.") from None


def proxy_for(url: str, environ: Mapping[str, str]) -> str | None:
    """Only encrypted traffic that leaves the machine goes through a proxy."""
    proxy = environ.get("https_proxy") or environ.get("HTTPS_PROXY")
    if not proxy or not url.startswith("https:") or is_loopback(url):
        return None
    exceptions = (environ.get("no_proxy") or environ.get("NO_PROXY") or "").lower().replace(",", " ").split()
    host = f".{urlsplit(url).hostname}"
    if any(name == "*" or host.endswith(f".{name.lstrip('*.')}") for name in exceptions):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


@functools.cache
def _certificates(file: str) -> ssl.SSLContext:
    """Shared, because loading them takes longer than a whole request to a local server."""
    return ssl.create_default_context(cafile=file) if file else httpx.create_ssl_context(trust_env=False)
