"""The one place that sees a request leave, for senses, providers and webhooks alike."""

from collections.abc import Mapping
from typing import Any

import httpx

from ..engine.runtime.outgoing import departing


def watched(url: httpx.URL | str, size: int) -> dict[str, Any]:
    """Extensions for an httpx request. One that never connects, or that a proxy turns away, is not told."""

    async def trace(event: str, details: Mapping[str, Any]) -> None:
        if event.endswith(".send_request_headers.started") and details["request"].method != b"CONNECT":
            await departing(httpx.URL(url).netloc.decode("ascii"), size)

    return {"trace": trace}
