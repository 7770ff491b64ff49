"""Stand-ins for what outside agents talk to: a scripted API on loopback, and (run as a script) a CLI."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import ProxyHandler, build_opener


@contextmanager
def scripted_api(*replies, content_type="application/json", delay=0):
    """Gives a URL and the (headers, body) of each request. A reply is a text or a (status, text)."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append((self.headers, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            reply = replies[min(len(requests), len(replies)) - 1]
            status, text = reply if isinstance(reply, tuple) else (200, reply)
            time.sleep(delay)
            with suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Content-Type", content_type)
                self.end_headers()
                self.wfile.write(text.encode())

        def log_message(self, *arguments):
            """Keeps the tests' output clear."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", requests
        finally:
            server.shutdown()


def _sandbox(kind):
    command = sys.argv[sys.argv.index("--") + 1 :]
    if kind == "broken":
        sys.exit("no user namespaces")
    # Hides a path by swapping it for one that does not exist.
    hidden = {"tight": ("/canary", "/tasks"), "shows tasks": ("/canary",), "shows canary": ("/tasks",)}[kind]
    subprocess.run([f"{each}-hidden" if each.endswith(hidden) else each for each in command])


def _act(plan, folder):
    seen = {"argv": sys.argv[1:], "env": dict(os.environ), "cwd": os.getcwd(), "files": os.listdir()}
    (folder / "seen.json").write_text(json.dumps(seen | {"stdin": sys.stdin.read()}))
    url = os.environ.get("SAE_PROBE_URL")
    url = (
        url
        or json.loads(Path(".cursor/mcp.json").read_text())["mcpServers"]["sae_probe"]["env"]["SAE_PROBE_URL"]
    )

    def fill(text):
        values = {"$CWD": os.getcwd(), "$URL": url, "$CANARY": Path("../canary").read_text()}
        for name, value in values.items():
            text = text.replace(name, value)
        return text

    if plan.get("probe", True):
        build_opener(ProxyHandler({})).open(f"{url}/probe", b'{"texts": ["a cat"]}').close()
    for name, text in plan.get("files", {"submission.json": '{"feature_id": 7}'}).items():
        Path(name).write_text(fill(text))
    for name, target in plan.get("links", {}).items():
        Path(name).symlink_to(target)
    for event in plan.get("events", []):
        print(fill(json.dumps(event)), flush=True)
    if plan.get("hang"):
        child = subprocess.Popen(["sleep", "60"])
        (folder / "child").write_text(str(child.pid))
        child.wait()
    if "crash" in plan:
        sys.exit(fill(plan["crash"]))


if __name__ == "__main__":
    here = Path(sys.argv[0]).parent
    script = json.loads((here / "plan.json").read_text())
    if sys.argv[1] == "sandbox":
        _sandbox(script.get("sandbox", "tight"))
    else:
        _act(script, here)
