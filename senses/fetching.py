"""The one way that a sense reaches outside: within limits of time and size, and with failures explained.

An address may hold a secret, so no message here repeats one.
"""

import asyncio
import ipaddress
import logging
import os
import ssl
import zlib
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import httpx

from ..engine.model.errors import SenseError
from ..engine.model.senses import Limit
from .departures import watched
from .guard import REFUSALS, Guard, Resolver, look_up

_MAX_REDIRECTS = 5
_ADVICE = {
    401: "It wants a password. Use an address that needs none.",
    403: "It refused access. Check the address.",
    404: "There is nothing at that address.",
    429: "It is limiting requests.",
}


def _direct(verify: ssl.SSLContext) -> httpx.AsyncBaseTransport:
    """No connection is kept, as its certificate was checked for one name and an address can have several."""
    return httpx.AsyncHTTPTransport(verify=verify, limits=httpx.Limits(max_keepalive_connections=0))


@dataclass(frozen=True)
class Fetcher:
    seconds: float = 15
    """For the whole exchange, however slowly the body drips."""
    max_bytes: int = 5_000_000
    """After decompression."""
    parse_seconds: float = 30
    agent: str = "Perdure"
    limit: Limit | None = None
    resolve: Resolver = look_up
    transport: Callable[[ssl.SSLContext], httpx.AsyncBaseTransport] = _direct
    """This and `resolve` serve requests that have a limit."""

    async def get(self, address: str, **query: str | float) -> bytes:
        logging.getLogger("httpx").setLevel(logging.WARNING)  # Below this it logs every address.
        url = _web_address(address)
        try:
            async with asyncio.timeout(self.seconds):
                return await self._follow(url.copy_merge_params(query) if query else url)
        except TimeoutError:
            raise SenseError(f"It did not answer within {self.seconds:g} seconds.") from None
        except httpx.ConnectError:
            raise SenseError("It could not be reached. Check the address and the connection.") from None
        except (httpx.HTTPError, httpx.InvalidURL, zlib.error):
            raise SenseError("Its answer was cut off or garbled.") from None

    async def read_file(self, path: str) -> bytes:
        if self.limit:
            raise SenseError(REFUSALS[self.limit])
        try:
            body = await asyncio.to_thread(_head, path, self.max_bytes + 1)
        except OSError as error:
            raise SenseError(f"The file cannot be read: {error.strerror}.") from None
        self._check_size(len(body))
        return body

    async def _follow(self, url: httpx.URL) -> bytes:
        """Redirects are followed here, since httpx would read their bodies without limit."""
        verify = await asyncio.to_thread(_certificates)
        async with httpx.AsyncClient(
            headers={"User-Agent": self.agent, "Accept-Encoding": "gzip"},
            timeout=None,
            verify=verify,
            trust_env=not (self.limit or _is_local(url.host)),
            transport=Guard(self.limit, self.resolve, self.transport(verify)) if self.limit else None,
        ) as client:
            request = client.build_request("GET", url)
            for _ in range(_MAX_REDIRECTS + 1):
                request.extensions = {**request.extensions, **watched(request.url, len(request.url.raw_path))}
                async with aclosing(await client.send(request, stream=True)) as response:
                    if response.next_request is None:
                        return await self._body(response)
                    request = response.next_request
                if _is_local(request.url.host) and request.url.host != url.host:
                    raise SenseError(
                        "It redirects to an address on a private network, which is not followed."
                    )
        raise SenseError("It redirects too many times.")

    async def _body(self, response: httpx.Response) -> bytes:
        if not response.is_success:
            raise _refusal(response)
        zipped = response.headers.get("content-encoding", "").lower() in ("gzip", "deflate")
        inflater = zlib.decompressobj(32 + zlib.MAX_WBITS)
        body = bytearray()
        async for chunk in response.aiter_raw():
            body += inflater.decompress(chunk, self.max_bytes + 1) if zipped else chunk
            self._check_size(max(len(body), response.num_bytes_downloaded))
        return bytes(body)

    def _check_size(self, size: int) -> None:
        if size > self.max_bytes:
            raise SenseError(f"It is larger than the limit of {self.max_bytes / 1e6:g} MB.")


def _web_address(address: str) -> httpx.URL:
    try:
        url = httpx.URL(address)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) <= 65_535:
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise SenseError("That is not a web address. It should start with https:// or http://.")


def _refusal(response: httpx.Response) -> SenseError:
    status, wait = response.status_code, response.headers.get("retry-after", "")
    advice = _ADVICE.get(status, "The service is having trouble." if status >= 500 else "It refused.")
    return SenseError(f"{advice} (HTTP {status})", retry_after=float(wait) if wait.isdecimal() else None)


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.rstrip(".").endswith((".localhost", ".local", ".internal"))


def _head(path: str, size: int) -> bytes:
    file = Path(os.path.expanduser(path))  # noqa: PTH111, which raises where this leaves the path as it is.
    if not (file.is_absolute() and file.is_file()):  # Opening a pipe or a device could wait for ever.
        raise SenseError("There is no such file. Give a web address, or the full path of a file.")
    with file.open("rb") as opened:
        return opened.read(size)


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()
