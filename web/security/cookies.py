"""The sign-in cookie, and what is known of the browser that holds it."""

import ipaddress

from starlette.requests import Request
from starlette.responses import Response

from .exposure import Exposure

_SECURE_NAME = "__Host-perdure"
_LONGEST_SECONDS = 400 * 24 * 60 * 60
"""The most that browsers allow. The store decides when a sign-in ends."""

_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "Chrome": "Chrome", "CriOS": "Chrome"}
_SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Windows": "Windows", "Mac": "Mac"}


def origin(request: Request) -> str:
    exposure: Exposure = request.app.state.site.exposure
    return exposure.origin(request.scope["scheme"], request.headers["host"])


def read(request: Request) -> str:
    """Over HTTPS only the prefixed name counts, which no other host and no plain HTTP page can set."""
    plain = "" if origin(request).startswith("https:") else request.cookies.get(_plain_name(request), "")
    return request.cookies.get(_SECURE_NAME) or plain


def write(request: Request, response: Response, secret: str) -> Response:
    """An empty secret removes it. Any `Origin` here has passed the guards."""
    secure = request.headers.get("origin", origin(request)).startswith("https:")
    name = _SECURE_NAME if secure else _plain_name(request)
    response.set_cookie(name, secret, _LONGEST_SECONDS if secret else 0, secure=secure, httponly=True)
    return response


def address(request: Request) -> str:
    """Where a request is from. One IPv6 subscriber has a whole /64."""
    try:
        client = ipaddress.ip_address(request.client.host if request.client else "")
    except ValueError:
        return ""
    if isinstance(client, ipaddress.IPv6Address):
        return str(client.ipv4_mapped or ipaddress.ip_network((int(client), 64), strict=False))
    return str(client)


def device(request: Request) -> str:
    agent = request.headers.get("user-agent", "")
    browser = next((v for k, v in (_BROWSERS | {"Safari": "Safari"}).items() if k in agent), "A browser")
    system = next((v for k, v in (_SYSTEMS | {"Linux": "Linux"}).items() if k in agent), "")
    return f"{browser} on {system}" if system else browser


def _plain_name(request: Request) -> str:
    """Cookies ignore ports, and two entities on one machine must not sign each other out."""
    return f"perdure-{request.scope['server'][1]}"
