"""Runs a server beside the kernel for as long as a `with` block lasts."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseServer


class PageServer(ThreadingHTTPServer):
    """On a free port of loopback."""

    # The default backlog of 5 makes a batch of tabs wait a second for TCP to retry.
    request_queue_size = 128

    def __init__(self, handler: Callable[..., BaseHTTPRequestHandler]) -> None:
        super().__init__(("127.0.0.1", 0), handler)


class QuietHandler(BaseHTTPRequestHandler):
    def handle(self) -> None:
        # A tab may close in the middle of a request.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Says nothing, since a line a request would flood the notebook."""


@contextmanager
def serving(server: BaseServer) -> Iterator[None]:
    """Closes the server at the end."""
    with server:
        thread = threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True)
        thread.start()
        try:
            yield
        finally:
            server.shutdown()
            thread.join()
