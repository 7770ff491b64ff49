"""A real JupyterLab on loopback, and a page of it in Chromium."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect, sync_playwright

from steerbook.browser.driver import LAUNCH_ARGUMENTS, find_browser
from steerbook.records.paths import home

PATIENCE = 240_000  # milliseconds; a slow machine may first have to download the model
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


class JupyterLab:
    def __init__(self, page, folder, address):
        self.page, self.folder, self.address = page, folder, address

    def run(self, name, until):
        """Opens a shipped notebook, up to the cell that calls `until`, and runs it."""
        notebook = nbformat.read(home() / f"notebooks/{name}.ipynb", 4)
        [last] = [at for at, cell in enumerate(notebook.cells) if f"\n{until}(" in f"\n{cell.source}"]
        notebook.cells = notebook.cells[: last + 1]
        self._open(name.split("/")[-1], notebook)

    def run_code(self, name, source):
        """Runs a notebook of one cell."""
        kernel = {"name": "python3", "display_name": "Python 3"}
        cells = [nbformat.v4.new_code_cell(source)]
        self._open(name, nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))

    def _open(self, name, notebook):
        file = f"{name}.ipynb"
        nbformat.write(notebook, self.folder / file)
        self.page.goto(self.address.replace("?", f"lab/tree/{file}?reset&"))
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
        )
        self.command("notebook:run-all-cells")
        self.wait_until_ready()

    def command(self, name):
        self.page.evaluate("name => { window.jupyterapp.commands.execute(name) }", name)

    def wait_until_ready(self):
        failed = self.page.locator("[data-mime-type='application/vnd.jupyter.error'], .sb-error")
        expect(self.page.locator(".sb-state", has_text="ready").or_(failed).first).to_be_visible()
        assert not failed.all_inner_texts()

    def press(self, text):
        self.page.locator(".sb").get_by_role("button", name=text).first.click()

    def drag(self, slider, share):
        """Drags a slider's handle to a share of its length."""
        slider.scroll_into_view_if_needed()
        track = slider.locator(".noUi-base").bounding_box()
        slider.locator(".noUi-handle").hover()
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + share * track["width"], track["y"], steps=4)
        self.page.mouse.up()

    def capture(self, name):
        """Saves the panel in both themes, for a person to look at. Returns its text's colour in each."""
        size, colours = self.page.viewport_size, []
        self.page.set_viewport_size(size | {"height": 2000})
        for theme in ("dark", "light"):
            self.page.emulate_media(color_scheme=theme)
            expect(self.page.locator("body")).to_have_attribute(
                "data-jp-theme-name", f"JupyterLab {theme.title()}"
            )
            expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
            self.page.locator(".sb").screenshot(path=self.folder / f"{name}-{theme}.png")
            colours.append(
                self.page.locator(".sb-title").first.evaluate("node => getComputedStyle(node).color")
            )
        self.page.set_viewport_size(size)
        return colours


@contextmanager
def start(folder, **variables):
    settings = folder / ".settings"
    for name, values in SETTINGS.items():
        (path := settings / f"{name.replace(':', '/')}.jupyterlab-settings").parent.mkdir(
            parents=True, exist_ok=True
        )
        path.write_text(json.dumps(values))
    private = {f"JUPYTER_{name}_DIR": str(folder / ".jupyter") for name in ("CONFIG", "DATA", "RUNTIME")}
    environment = os.environ | private | variables
    environment |= {"JUPYTERLAB_SETTINGS_DIR": str(settings), "JUPYTER_TOKEN": (token := secrets.token_hex())}
    environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    flags = ["--ip=127.0.0.1", "--port=0", "--no-browser", "--allow-root", "--expose-app-in-browser"]
    flags += ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
    with (folder / "server.log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *flags], cwd=folder, env=environment, stderr=log
        )
    try:
        while not (found := list((folder / ".jupyter").glob("jpserver-*-open.html"))):
            assert server.poll() is None, (folder / "server.log").read_text()
            time.sleep(0.1)
        port = json.loads(found[0].with_name(found[0].name.replace("-open.html", ".json")).read_text())[
            "port"
        ]
        expect.set_options(timeout=PATIENCE)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_browser(), args=LAUNCH_ARGUMENTS)
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.set_default_timeout(PATIENCE)
            page.on("dialog", lambda dialog: dialog.accept())
            yield JupyterLab(page, folder, f"http://127.0.0.1:{port}/?token={token}")
    finally:
        server.terminate()
        server.wait()
