"""How far the server can be reached, and so which names and origins are its own."""

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass

from ...engine.model.errors import BadInput

_HOST = re.compile(r"(?:\[(?P<ipv6>[^]]+)\]|(?P<name>[^:]+))(?::\d+)?")
_PUBLIC_URL = re.compile(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?/?")
_USUAL_PORT = {"http": 80, "https": 443}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Exposure:
    beyond_loopback: bool = False
    public_url: str = ""
    """An origin, spelt as a browser would send it."""
    proxies: tuple[str, ...] = ()
    """The networks whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed."""

    @property
    def needs_accounts(self) -> bool:
        return bool(self.beyond_loopback or self.public_url or self.proxies)

    def answers_to(self, host: str) -> bool:
        """False for a site that has pointed its own name at this machine (DNS rebinding).

        Beyond loopback the machine's names are not known until a public URL gives one. Accounts are on
        there, and a browser sends no cookie to a borrowed name.
        """
        match = _HOST.fullmatch(host)
        if match is None:
            return False
        name = match["ipv6"] or match["name"]
        if is_loopback(name) or self._is_public(host):
            return True
        return self.beyond_loopback and (not self.public_url or _is_address(name))

    def origin(self, scheme: str, host: str) -> str:
        """What the browser asked for, although a proxy may have taken off its TLS."""
        return self.public_url if self._is_public(host) else f"{scheme}://{host}"

    def is_own(self, origin: str, scheme: str, host: str) -> bool:
        """The public URL counts under any `Host`, since some proxies rewrite that."""
        return origin in (self.origin(scheme, host), self.public_url)

    def _is_public(self, host: str) -> bool:
        """Proxies differ in whether they pass the port on."""
        asked, public = _HOST.fullmatch(host.lower()), _HOST.fullmatch(self.public_url.partition("://")[2])
        return bool(asked and public and asked.groupdict() == public.groupdict())


def exposure_of(host: str, public_url: str = "", proxies: Iterable[str] = ()) -> Exposure:
    return Exposure(not is_loopback(host), public_url and _origin(public_url), tuple(map(_network, proxies)))


def _origin(url: str) -> str:
    match = _PUBLIC_URL.fullmatch(url.strip().lower())
    if match is None or int(match[3] or 0) > 65_535:
        raise BadInput(
            "The public URL must look like https://perdure.example.org, in ASCII and with no path: "
            "Perdure needs a host name of its own."
        )
    scheme, name, port = match.groups()
    return f"{scheme}://{name}" + (f":{int(port)}" if port and int(port) != _USUAL_PORT[scheme] else "")


def _network(proxy: str) -> str:
    try:
        return str(ipaddress.ip_network(proxy.strip(), strict=False))
    except ValueError:
        raise BadInput(
            f"A trusted proxy is an address or a network, such as 127.0.0.1 or 172.18.0.0/16, not {proxy!r}."
        ) from None


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
