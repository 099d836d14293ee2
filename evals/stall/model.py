"""A model server on loopback that answers one request with a huge table, and any other with a word."""

import json
import threading
from collections.abc import Generator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .pastes import table

MODEL, ASKING = "tabulator", "Tabulate everything."


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self._send(200 if self.path == "/v1/models" else 404, json.dumps({"data": [{"id": MODEL}]}))

    def do_POST(self) -> None:
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        wanted = str(asked["messages"][-1]["content"]).endswith(ASKING)
        choice = {"delta": {"content": table(300, 3_000) if wanted else "Yes."}, "finish_reason": "stop"}
        self._send(200, f"data: {json.dumps({'choices': [choice]})}\n\ndata: [DONE]\n\n")

    def _send(self, status: int, body: str) -> None:
        self.send_response(status)
        self.send_header(
            "Content-Type", "text/event-stream" if self.command == "POST" else "application/json"
        )
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def model_server() -> Generator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
