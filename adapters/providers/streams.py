"""From the bytes of a response to the JSON events in it, as NDJSON, server-sent events or one body."""

import re
from collections.abc import AsyncGenerator, AsyncIterable

from .payload import at, is_object, parse

MAX_LINE_BYTES = 1024 * 1024
DONE = object()
"""The event that stands for `data: [DONE]`."""

_FRAMING = re.compile(r"$|:|event:|id:|retry:")


class Unreadable(Exception):
    """The response is not in any of the expected forms, or is far too large."""


async def lines(chunks: AsyncIterable[bytes]) -> AsyncGenerator[str]:
    """Split at line feeds alone: httpx also splits at U+2028 and its kin, which are legal in JSON."""
    unfinished = b""
    async for chunk in chunks:
        *finished, unfinished = (unfinished + chunk).split(b"\n")
        if len(unfinished) > MAX_LINE_BYTES:
            raise Unreadable
        for line in finished:
            yield _decode(line)
    yield _decode(unfinished)


async def events(source: AsyncIterable[str]) -> AsyncGenerator[object]:
    """Goes by the shape of each line, since a server may ignore `stream` or mislabel its response."""
    previous, streaming = "", False
    async for line in source:
        if _FRAMING.match(line):
            previous = line
        elif (event := _event(line, previous)) is not None:
            streaming = True
            yield event
        else:
            rest = "\n".join([later async for later in source]).strip()
            if streaming and not rest:
                return  # The last line was cut short, which the lack of an ending will show.
            yield _whole_body(f"{line}\n{rest}")


def _event(line: str, previous: str) -> object:
    data = re.sub(r"^(data|error):\s*", "", line)
    if data == "[DONE]":
        return DONE
    value = parse(data)
    if line.startswith("error:") or re.fullmatch(r"event:\s*error", previous):
        return {"error": at(value, "error") or value or data}
    return value if is_object(value) else None


def _whole_body(text: str) -> object:
    if not is_object(body := parse(text)):
        raise Unreadable
    return body


def _decode(line: bytes) -> str:
    return line.strip().decode("utf-8-sig", errors="replace")
