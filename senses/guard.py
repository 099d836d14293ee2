"""Keeping a request within the limit on addresses that someone other than the owner gave.

Each hop is checked before any connection, and goes to the very address that was checked, so a name gains
nothing by answering differently a second time. No proxy is used, since it would look the name up again.
"""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from ..engine.model.errors import SenseError
from ..engine.model.senses import Limit

Resolver = Callable[[str], Awaitable[Sequence[str]]]

REFUSALS: dict[Limit, str] = {
    "public": "Only a public https:// address can be used, and it may redirect only to another. "
    "The owner can allow addresses on a private network.",
    "network": "Only a web address on the internet or a private network can be used.",
}

_NAT64 = ip_network("64:ff9b::/96")
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")
"""Older Pythons take most of these for global."""


async def look_up(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


@dataclass
class Guard(httpx.AsyncBaseTransport):
    limit: Limit
    resolve: Resolver
    transport: httpx.AsyncBaseTransport

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        *others, last = await self._checked(request.url)
        for address in others:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await self.transport.handle_async_request(_pinned(request, address, seconds=3))
        return await self.transport.handle_async_request(_pinned(request, last))

    async def aclose(self) -> None:
        await self.transport.aclose()

    async def _checked(self, url: httpx.URL) -> Sequence[str]:
        if url.scheme not in (("https",) if self.limit == "public" else ("https", "http")):
            raise SenseError(REFUSALS[self.limit])
        addresses: Sequence[str] = []
        try:
            addresses = [str(ip_address(url.host))]
        except ValueError:
            with suppress(OSError, UnicodeError):
                addresses = await self.resolve(url.raw_host.decode("ascii"))
        if not addresses:
            raise httpx.ConnectError("The name has no address.")
        if not all(_allowed(ip_address(each), self.limit) for each in addresses):
            raise SenseError(REFUSALS[self.limit])
        return addresses


def _pinned(request: httpx.Request, address: str, seconds: float | None = None) -> httpx.Request:
    """The Host header and the check of the certificate keep the name."""
    more = {"sni_hostname": request.url.raw_host.decode("ascii"), "timeout": {"connect": seconds}}
    url = request.url.copy_with(host=address)
    return httpx.Request(
        request.method, url, headers=request.headers, extensions={**request.extensions, **more}
    )


def _allowed(address: IPv4Address | IPv6Address, limit: Limit) -> bool:
    if isinstance(address, IPv6Address):  # Some stand for an IPv4 address.
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if address.is_link_local or address.is_multicast or address.is_unspecified:
        return False
    site_local = isinstance(address, IPv6Address) and address.is_site_local
    special = site_local or address.is_reserved or address in _PROTOCOL_ASSIGNMENTS
    return limit == "network" or (address.is_global and not special)
