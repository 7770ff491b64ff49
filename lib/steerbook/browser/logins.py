"""Saved browser sessions. They are as good as passwords, so they live in the user's own data folder."""

import json
import re
import tempfile
from pathlib import Path

from platformdirs import user_data_path
from playwright.async_api import Error

from steerbook.browser.driver import Browser

NAME = re.compile(r"\w[\w-]*")


def logins_folder() -> Path:
    return user_data_path("steerbook", appauthor=False) / "logins"


def save_login(url: str, name: str) -> Path:
    """Opens a visible browser at `url`. Sign in, close the window, and its storage state is saved."""
    if not NAME.fullmatch(name):
        raise ValueError(f"{name!r} cannot name a login. Use letters, digits, - and _, such as 'my-site'.")
    folder = logins_folder()
    try:
        with Browser(visible=True) as browser:
            print("Sign in and answer the site's prompts, then close the window to save.")
            state = browser.hand_over(url)
    except Error as error:
        reason = error.message.partition("\n")[0]
        raise RuntimeError(
            f"No login was saved for {url} ({reason}). Check the address, and close the window without "
            f"quitting the browser. With no screen here, save it on another machine and copy it to {folder}."
        ) from None
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A temporary file has mode 600 from its first byte.
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as file:
        json.dump(state, file)
    return Path(file.name).replace(folder / f"{name}.json")


def find_login(login: str | Path) -> Path:
    """The file of a saved login. Anything but a bare name is the path of a Playwright storage state."""
    path = logins_folder() / f"{login}.json" if NAME.fullmatch(str(login)) else Path(login).expanduser()
    remedy = "Make one with steerbook.browser.logins.save_login(url, name)."
    if not path.is_file():
        raise ValueError(f"There is no saved login {str(login)!r} at {path}. {remedy}")
    try:
        json.loads(path.read_bytes())["cookies"]
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path} is not a browser's storage state. {remedy}") from None
    return path
