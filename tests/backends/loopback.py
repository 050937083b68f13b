"""An HTTP server on loopback whose every answer a test decides."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Visit(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.body = json.loads(sent) if sent else None
        with suppress(ConnectionError):  # the client may hang up
            self.server.answer(self)

    do_POST = do_HEAD = do_GET

    def reply(self, content=b"", status=200, **headers):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content_Length": len(data), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def log_message(self, *_):
        """Tests read stderr."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def serving(answer):
    with _Server(("127.0.0.1", 0), Visit) as server:
        server.answer = answer
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
