"""Serves a folder of pages on loopback."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any

from steerbook.records.serving import PageServer, QuietHandler, serving


@contextmanager
def serve_folder(folder: Path) -> Iterator[str]:
    """Gives the folder's URL, which ends with a slash."""
    server = PageServer(partial(_Handler, directory=str(folder.resolve())))
    with serving(server):
        yield f"http://127.0.0.1:{server.server_port}/"


class _Handler(QuietHandler, SimpleHTTPRequestHandler):
    def send_head(self) -> Any:
        path = Path(self.translate_path(self.path))
        hidden = any(part.startswith(".") for part in path.relative_to(self.directory).parts)
        # Task files hold the answers.
        if hidden or path.suffix.lower() in (".yaml", ".yml"):
            return self.send_error(HTTPStatus.NOT_FOUND)
        return super().send_head()

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def guess_type(self, path: Any) -> str:
        kind = super().guess_type(path)
        return f"{kind}; charset=utf-8" if kind == "text/html" else kind

    def do_POST(self) -> None:
        """A form leads to the page that it names."""
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.do_GET()
