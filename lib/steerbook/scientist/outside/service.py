"""Serves one attempt's tools on loopback, from the process that already holds the model."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from steerbook.records.files import Row
from steerbook.records.serving import serving
from steerbook.scientist.outside import briefing
from steerbook.scientist.tools import Tools

_MOST_BYTES = 4_000_000  # the largest legal probe, with every character escaped, is 3.2 MB


@contextmanager
def serve_probe(tools: Tools) -> Iterator[str]:
    """Gives the value for SAE_PROBE_URL. POST to its /probe, /steer or /tools.

    The URL ends in a secret, so a client of the published service works unchanged, and no other can call.
    """
    server = _Server(tools)
    with serving(server):
        yield f"http://127.0.0.1:{server.server_port}/{server.secret}"


class _Server(ThreadingHTTPServer):
    daemon_threads = False  # closing waits for a call under way, which must not run into the next attempt
    request_queue_size = 64

    def __init__(self, tools: Tools) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.tools, self.secret = tools, secrets.token_hex(16)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 5

    def do_POST(self) -> None:
        status, reply = self._answer()
        body = json.dumps(reply).encode()
        with suppress(ConnectionError):  # the agent may have been stopped meanwhile
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def _answer(self) -> tuple[HTTPStatus, Row]:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or int(length) > _MOST_BYTES:
            return HTTPStatus.BAD_REQUEST, {"error": f"Send at most {_MOST_BYTES:,} bytes, not {length}."}
        body = self.rfile.read(int(length))
        secret, _, route = self.path[1:].partition("/")
        # Browsers put Origin on every POST, also when a page's name has been rebound to loopback.
        if "Origin" in self.headers or not secrets.compare_digest(
            secret.encode(), self.server.secret.encode()
        ):
            return HTTPStatus.FORBIDDEN, {"error": "Use this attempt's SAE_PROBE_URL, and no browser."}
        if route == "tools":
            return HTTPStatus.OK, {"tools": briefing.describe(self.server.tools)}
        try:
            return HTTPStatus.OK, briefing.call(self.server.tools, f"{route}_sae", body)
        except ValueError as error:
            return HTTPStatus.BAD_REQUEST, {"error": str(error)}

    def log_message(self, format: str, *args: object) -> None:
        """Says nothing, since each line would show the secret."""
