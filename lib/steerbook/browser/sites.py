"""Tasks on any site, or on a user's own pages: their files, and their checks."""

import asyncio
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import quote, unquote, unquote_plus, urlsplit

from playwright.async_api import Error, Frame, Page
from pydantic import AfterValidator, Field, model_validator

from steerbook.browser.logins import find_login
from steerbook.browser.reader import Observation
from steerbook.browser.referee import Neutral, Referee, Standing
from steerbook.browser.tab import LATE_SECONDS, Secret, Start
from steerbook.browser.task_files import first_repeat
from steerbook.browser.verifiers import Verdict
from steerbook.records.schema import Frozen
from steerbook.records.shards import digest
from steerbook.records.yaml_file import load_yaml, read_yaml, yaml_files

SECRETS: tuple[Secret, ...] = ("passwords", "payments")


def _tidy(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty; write it, in quotes if it starts with #, or remove the line")
    return " ".join(text.split())  # accents stay as the page, whose text it must match, spells them


def _host(text: str) -> str:
    url = text if "://" in text else f"https://{text}"
    if not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/.*)?", url):
        raise ValueError(
            f"{text!r} is not a site; write one such as example.com, which covers its subdomains"
        )
    return url


Text = Annotated[str, AfterValidator(_tidy)]


class Check(Frozen):
    """Every part that is given must hold when the episode ends."""

    text: Text | None = None
    url: Text | None = None
    selector: Text | None = None

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if not (self.text or self.url or self.selector):
            raise ValueError("checks nothing; give text, url or selector, or remove it for a neutral verdict")
        return self


class Entry(Frozen):
    id: Text
    url: Text
    goal: Text
    category: Text = "site"
    max_steps: int = Field(10, ge=1)
    check: Check | None = None
    storage_state: Text | None = None
    other_sites: tuple[Annotated[Text, AfterValidator(_host)], ...] = ()
    allow: tuple[Secret, ...] = ()
    settle: float = Field(0.5, gt=0, le=15)


class _SiteFile(Frozen):
    format: Literal["1"]
    tasks: tuple[Entry, ...] = Field(min_length=1)


@dataclass(frozen=True)
class SiteTask:
    id: str
    category: str
    goal: str
    max_steps: int
    digest: str
    entry: Entry = field(repr=False)
    folder: Path | None
    """Where its pages lie, if they are local files."""

    def referee(self, served: str, login: Path | None) -> Referee:
        """`served` is the URL of `folder`, if any; `login` serves when the task names none."""
        entry = self.entry
        start = Start(
            served + quote(entry.url, safe="/%?#&=+") if served else entry.url,
            other_sites=entry.other_sites,
            forbid=tuple(secret for secret in SECRETS if secret not in entry.allow),
            storage_state=find_login(entry.storage_state) if entry.storage_state else login,
            settle=entry.settle,
            probe=self._probe,
        )
        return Referee(start, partial(self._judge, served), may_hang=True)

    def _judge(self, served: str, seen: Observation) -> Standing:
        # A local server's port changes from run to run.
        facts = {"url": seen.url.removeprefix(served), "error": seen.error}
        if self.entry.check is None and not seen.error:
            return Standing(lambda _: Neutral(), facts)
        return Standing(lambda _: Verdict(strict=bool(seen.probed), lenient=bool(seen.probed)), facts)

    async def _probe(self, page: Page) -> bool | None:
        check = self.entry.check
        if check is None:
            return None
        found = await asyncio.gather(*(self._search(frame, check) for frame in page.frames if frame.url))
        return (
            (not check.url or check.url in page.url or check.url in unquote_plus(page.url))
            and (not check.text or any("text" in each for each in found))
            and (not check.selector or any("selector" in each for each in found))
        )

    async def _search(self, frame: Frame, check: Check) -> set[str]:
        found = set()
        # A frame that is broken or still loading shows nothing.
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(LATE_SECONDS if frame.parent_frame else None):
                if frame.parent_frame and not await (await frame.frame_element()).is_visible():
                    return set()
                if check.text and await frame.get_by_text(check.text).filter(visible=True).count():
                    found.add("text")
                if check.selector and await self._selects(frame, check.selector):
                    found.add("selector")
        return found

    async def _selects(self, frame: Frame, selector: str) -> bool:
        try:
            return bool(await frame.locator(selector).filter(visible=True).count())
        except Error as error:
            if "selector" not in error.message.partition("\n")[0]:
                raise
            raise ValueError(
                f"Task {self.id}: {selector!r} is not a selector. Write CSS, such as '#basket li'."
            ) from None


def is_site_tasks(path: str | Path) -> bool:
    """Whether `path` is for `load_site_tasks`. Shop tasks come only as a folder, and have no `tasks` list."""
    path = Path(path).expanduser()
    contents = map(load_yaml, yaml_files(path))
    return path.is_file() or any(isinstance(each, dict) and "tasks" in each for each in contents)


def load_site_tasks(path: str | Path) -> list[SiteTask]:
    """The tasks of one YAML file, or of all those in a folder."""
    path = Path(path).expanduser().absolute()
    # A file of marks may lie beside the tasks that it is for.
    files = (
        [path] if path.is_file() else [each for each in yaml_files(path) if "marks" not in load_yaml(each)]
    )
    if not files:
        raise ValueError(f"There is no task file at {path}. Give a .yaml file, or a folder that holds one.")
    tasks = [_task(entry, file) for file in files for entry in read_yaml(file, _SiteFile).tasks]
    if repeated := first_repeat([task.id for task in tasks]):
        raise ValueError(f"{path}: two tasks have the id {repeated!r}. Rename one.")
    return tasks


def _task(entry: Entry, file: Path) -> SiteTask:
    folder, pages = None, []
    if not re.match(r"https?://[^/?#\s]", entry.url, re.IGNORECASE):
        folder = file.parent
        relative = Path(unquote(urlsplit(entry.url).path))
        page = folder / relative
        if relative.is_absolute() or ".." in relative.parts or not page.is_file():
            raise ValueError(
                f"{file}: task {entry.id!r} has the url {entry.url!r}. Start it with https://, "
                "or give the relative path of an .html file in the task file's folder."
            )
        # Results on an edited page must not be taken for results on the old one.
        files = sorted({page, *page.parent.glob("*.htm*")})
        pages = [hashlib.sha256(each.read_bytes()).hexdigest() for each in files if each.is_file()]
    hashed = digest([entry.model_dump(mode="json"), pages])
    return SiteTask(entry.id, entry.category, entry.goal, entry.max_steps, hashed, entry, folder)
