"""Running Perdure as its users do, with none of its private modules."""

import io
import json
import logging
import os
import runpy
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from unittest import mock

import httpx

from support.command import environment, serving
from support.model_server import ModelServer, Raw

REPLY = "That is good to know."


@dataclass(frozen=True)
class Result:
    status: int
    out: str
    err: str


def attempt(*arguments, stdin="", **variables):
    """Run the `perdure` command in this process, to save a second of imports. It needs `outside_world`."""
    streams = {
        name: io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)
        for name, text in {"stdin": stdin, "stdout": "", "stderr": ""}.items()
    }
    status = 0
    with (
        mock.patch.multiple(sys, argv=["perdure", *map(str, arguments)], **streams),
        mock.patch.dict(os.environ, variables),
        mock.patch.object(logging.root, "handlers", []),
    ):
        try:
            runpy.run_module("perdure.cli", run_name="__main__")
        except SystemExit as ending:
            status = ending.code or 0
    if isinstance(status, str):  # Python itself would print it.
        streams["stderr"].write(status)
        status = 1
    return Result(status, *(streams[name].buffer.getvalue().decode() for name in ("stdout", "stderr")))


def run(*arguments, **options):
    """What a command prints, given that it succeeds."""
    result = attempt(*arguments, **options)
    assert result.status == 0, result
    return result.out


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.5)


@contextmanager
def outside_world():
    """Loopback servers for all that a store points at: a hosted model, a webhook and two senses.

    Meanwhile the environment points there too, and at no real store or provider.
    """
    with ModelServer("openrouter", default=_answer) as server, _Webhook() as webhook:
        server.webhook = webhook
        server.origin = server.url.removesuffix("/api/v1")
        server.variables = {
            f"PERDURE_{name.upper()}_URL": f"{server.origin}/{name}" for name in ("air", "weather", "places")
        }
        server.routes = {
            "/air": air(12),
            "/feed": Raw('<rss version="2.0"><channel><item><title>Tram news</title></item></channel></rss>'),
        }
        with mock.patch.dict(os.environ, environment(**server.variables), clear=True):
            yield server


@contextmanager
def served(*arguments, **variables):
    """An HTTP client for a server in a process of its own."""
    with (
        serving(*arguments, env={**os.environ, **variables}) as (_, address),
        httpx.Client(base_url=address, trust_env=False, timeout=60) as client,
    ):
        yield client


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class _Webhook(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Notification)
        self.url, self.received = f"http://127.0.0.1:{self.server_port}/hook", []
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Notification(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append(self.rfile.read(int(self.headers["content-length"])).decode())
        self.send_response_only(204)
        self.end_headers()


def air(particles):
    return Raw({"utc_offset_seconds": 0, "current": {"pm2_5": particles}})


def _answer(request):
    return '{"proposals": [], "statements": [], "insights": []}' if "response_format" in request else REPLY
