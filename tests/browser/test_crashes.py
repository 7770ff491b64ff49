"""Pages whose process dies, in real Chromium."""

import asyncio
import json
from contextlib import suppress

import pytest
from playwright.async_api import Error

from steerbook.browser.actions import parse_action
from steerbook.browser.agent import Agent
from steerbook.browser.benchmark import run_benchmark
from steerbook.browser.play import Stage
from steerbook.browser.policies import make_policies
from steerbook.browser.suites import load_suite
from steerbook.browser.tab import Tab
from steerbook.browser.tasks import load_tasks
from steerbook.records.episodes import TABLE, stored_episodes


@pytest.fixture
def crashes(monkeypatch):
    """For each action in turn, whether its page crashes just before it."""
    due, act = [], Tab.act

    async def crashing(tab, action):
        if due and due.pop(0):
            session = await tab.page.context.new_cdp_session(tab.page)
            async with tab.page.expect_event("crash"):
                sent = asyncio.create_task(session.send("Page.crash"))
            sent.cancel()
            with suppress(asyncio.CancelledError, Error):
                await sent
        return await act(tab, action)

    monkeypatch.setattr(Tab, "act", crashing)
    return due


def test_a_crash_on_a_site_costs_one_recorded_episode_and_no_cookie_is_stored(
    crashes, lab, run, tmp_path_factory, monkeypatch
):
    folder = tmp_path_factory.mktemp("site")
    cookie = {"name": "session", "value": "hush-hush", "domain": "127.0.0.1", "path": "/"}
    (login := folder / "login.json").write_text(json.dumps({"cookies": [cookie], "origins": []}))
    (folder / "a.html").write_text(
        """<button onclick="if (document.cookie) this.after('Hello')">Go</button>"""
    )
    entry = {"url": "a.html", "goal": "Go.", "max_steps": 1, "settle": 0.1, "check": {"text": "Hello"}}
    tasks = [entry | {"id": name, "storage_state": str(login)} for name in ("first", "second")]
    (folder / "tasks.yaml").write_text(json.dumps({"format": 1, "tasks": tasks}))
    monkeypatch.setattr("steerbook.browser.scenes.legal_actions", lambda *_: ["click [Go]"])
    crashes.append(True)
    agent = Agent(lab)
    run_benchmark(run, agent, make_policies(agent, run, "baseline"), load_suite(str(folder), 1, 0))

    first, second = stored = list(stored_episodes(run.shards(TABLE)))
    assert (first["strict"], second["strict"], second["error"]) == (False, True, None)
    assert "crashed" in first["error"]
    written = b"".join(each.read_bytes() for each in run.folder.rglob("*") if each.is_file())
    for secret in (cookie["value"], str(folder)):
        assert secret not in json.dumps(stored) and secret.encode() not in written


def test_a_crash_in_the_shop_is_made_good_in_a_fresh_tab_but_only_once(crashes):
    def scripted(turns):
        return [parse_action(turn.right[0]) for turn in turns]

    one, other = load_tasks("validation", 2, categories=["clean"])
    with Stage(screenshots=False) as stage:
        crashes.append(True)
        [episode] = stage.play([one], scripted)
        assert not crashes and episode.verdict.strict
        assert episode.facts["cart"] == list(one.verifier.items)
        crashes += [True, True]
        with pytest.raises(RuntimeError, match=r"lost the page.*crashed.*run again"):
            stage.play([other], scripted)
