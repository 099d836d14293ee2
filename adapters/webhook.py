"""Notifications in the manner of ntfy: the text is the body of a POST, and the title is a header."""

import asyncio
from base64 import b64encode

import httpx

from ..engine.model.errors import PerdureError
from ..senses.departures import watched


class Webhook:
    def __init__(self, seconds: float = 10) -> None:
        self._seconds = seconds

    async def send(self, url: str, title: str, text: str) -> None:
        plain = title.isascii() and title.isprintable()
        headers = {
            "Title": title if plain else f"=?UTF-8?B?{b64encode(title.encode()).decode()}?=",
            "Content-Type": "text/plain; charset=utf-8",
        }
        body = text.encode()
        try:
            async with (
                asyncio.timeout(self._seconds),
                httpx.AsyncClient(timeout=None) as client,
                client.stream(
                    "POST", url, content=body, headers=headers, extensions=watched(url, len(body))
                ) as response,
            ):
                status = response.status_code
        except TimeoutError:
            raise PerdureError(f"The webhook did not answer within {self._seconds:g} seconds.") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
            raise PerdureError("The webhook could not be reached. Check its address in Settings.") from None
        if not 200 <= status < 300:
            raise PerdureError(f"The webhook answered with status {status}. Check its address in Settings.")
