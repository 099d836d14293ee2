import asyncio
import gc
import signal

import httpx
import pytest

from perdure.engine.model.errors import BadInput
from perdure.web.server import listening, serve

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("path", ["/", "/healthz", "/static/js/stream.js", "/nowhere"])
async def test_every_response_carries_a_strict_policy(server, path):
    policy = (await server.http.get(path)).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:9", 200), ("[::1]:9", 200), ("rebound.example", 421), ("localhost.example:9", 421)],
)
async def test_only_this_machines_names_are_answered(server, host, status):
    assert (await server.http.get("/healthz", headers={"Host": host})).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"},
    ],
)
async def test_another_site_cannot_send(server, headers):
    assert (await server.http.post("/send", data={"text": "Hi"}, headers=headers)).status_code == 403
    assert await server.messages() == []


async def test_another_site_may_link_here(server):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    assert (await server.http.get("/", headers=headers)).status_code == 200


async def test_a_body_of_unstated_length_is_limited_too(server):
    async def endless():
        for _ in range(30):
            yield b"x" * 100_000

    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert (await server.http.post("/send", content=endless(), headers=form)).status_code == 413


async def test_it_listens_on_loopback_only(server):
    with pytest.raises(BadInput, match=r"--host 127\.0\.0\.1"):
        await serve(listening(server.entity, "0.0.0.0", 0), on_ready=pytest.fail)


async def test_a_port_in_use_is_explained(server):
    with pytest.raises(BadInput, match=r"in use.*--port"):
        await serve(listening(server.entity, "127.0.0.1", httpx.URL(server.url).port), on_ready=pytest.fail)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_ends_it_promptly_with_a_stream_open(server, number, caplog, monkeypatch):
    monkeypatch.setattr("perdure.web.server._GRACE_SECONDS", 3_600)  # So that it cannot end by waiting.
    gc.collect()  # A task that an earlier test left behind is logged as it is collected.
    caplog.clear()
    handler, ready = signal.getsignal(number), asyncio.Future()
    serving = asyncio.create_task(serve(listening(server.entity, "127.0.0.1", 0), on_ready=ready.set_result))
    async with server.http.stream("GET", f"{await ready}/events") as stream, asyncio.timeout(30):
        signal.raise_signal(number)
        await stream.aread()
        await serving
    assert signal.getsignal(number) == handler
    assert not caplog.records
