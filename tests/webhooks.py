"""A chat channel's webhook, mocked on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


@contextmanager
def mock_webhook(*answers, requests=None):
    """Yields its address, and the messages that it has been sent.

    It gives the `answers`, each (status, headers), in turn, and from then on 204. Each request's
    path and headers are added to `requests`.
    """
    messages, answers = [], list(answers)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            messages.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            if requests is not None:
                requests.append((self.path, self.headers))
            status, headers = answers.pop(0) if answers else (204, {})
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/hook", messages
        finally:
            server.shutdown()
