"""A loopback server that takes webhooks, as ntfy would."""

import threading
import time
from contextlib import contextmanager
from email.header import decode_header, make_header
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def receiving_webhooks():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            time.sleep(server.delay)
            if server.status == 200:
                server.received.append((str(make_header(decode_header(self.headers["Title"]))), body))
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.status, server.delay = [], 200, 0
        server.url = f"http://127.0.0.1:{server.server_port}/secret-topic"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
