import json
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from steerbook.browser.driver import find_browser
from steerbook.cockpit.replay import Replay, export
from steerbook.records.paths import reference_folder
from steerbook.records.recordings import SAVED, Recording, read_recording
from steerbook.records.saved_runs import SavedRuns

EXAMPLE = reference_folder() / SAVED / "example-form-fitted"
HOSTILE = '"><img src=x onerror="document.title=1"></script>$x$ 水壶 غلاية {{7*7}}'


@pytest.fixture(scope="module")
def saved():
    return SavedRuns([reference_folder()])


def test_every_benchmark_episode_is_listed_and_opens_with_its_verdict(saved):
    table = pd.read_csv(reference_folder() / "browser/episodes.csv")
    lost = table[(table.policy == "noise") & (table.category == "promo") & ~table.strict]
    rows = saved.matching(policy="noise", category="promo", outcome="lost")
    assert len(rows) == len(lost) > 0
    row, opened = rows.iloc[-1], saved.open(rows.index[-1])
    assert (opened.task, opened.arm, opened.draw, opened.strict) == (row.task, row.arm, int(row.draw), False)
    [baseline] = table[
        (table.suite == "shop") & (table.arm == "baseline") & (table.task == row.task)
    ].itertuples()
    [trail] = opened.trails
    assert (trail.outcome == "won", len(trail.replies)) == (baseline.strict, baseline.steps)
    assert all(each.label for each in opened.steps[0].features)
    with pytest.raises(ValueError, match=r"policy='fited'.*fitted"):
        saved.matching(policy="fited")


def test_the_panel_filters_plays_two_runs_to_the_end_and_exports_them(saved, tmp_path, monkeypatch):
    monkeypatch.setattr("steerbook.views.panels.SECONDS_A_STEP", 0)
    replay = Replay(saved, tmp_path, category="form", policy="fitted")
    replay.worker.wait_until_idle()
    replay.beside.index = 1
    replay.worker.wait_until_idle()
    replay.play.click()
    replay.worker.wait_until_idle()
    assert [each.policy for each in replay.runs] == ["fitted", "baseline"]
    assert replay.scrubber.value == len(read_recording(EXAMPLE).steps) - 1
    assert (replay.board.value.count("Verdict"), replay.play.description) == (2, "Play")
    replay.export.click()
    replay.words.value = "no such task"
    replay.worker.wait_until_idle()
    assert (replay.runs, replay.play.disabled, "sb-error" in replay.message.value) == ([], True, False)
    assert len(list(tmp_path.glob("*.html"))) == 1
    replay.close()


def test_an_export_plays_offline_and_keeps_text_as_text(tmp_path):
    def hostile(value):
        if isinstance(value, dict):
            return {HOSTILE if "[" in str(key) else key: hostile(each) for key, each in value.items()}
        kept = ("won", "lost")
        return (
            list(map(hostile, value))
            if isinstance(value, list)
            else HOSTILE
            if isinstance(value, str) and value not in kept
            else value
        )

    real = read_recording(EXAMPLE)
    file = export(tmp_path, Recording.model_validate(hostile(real.model_dump())), real)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page(offline=True)
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(file.as_uri())
        shown = page.locator(".frame:visible")
        assert shown.locator(".sb-goal").all_inner_texts() == [HOSTILE, real.goal]
        assert shown.locator("img").evaluate("node => node.naturalWidth") == 960
        assert page.locator("img").count() == len(real.steps)
        page.get_by_label("Speed").select_option("4")
        page.get_by_role("button", name="Play").click()
        expect(shown.locator(".sb-verdict")).to_have_count(2, timeout=60_000)
        page.get_by_label("Step", exact=True).fill("1")
        expect(shown.locator(".sb-choice code").nth(2)).to_have_text(real.steps[1].reply)
    assert asked == [file.as_uri()]


def test_a_damaged_run_is_named_and_the_rest_still_open(tmp_path):
    for name in ("good", "cut", "later", "wrong", "prying"):
        shutil.copytree(EXAMPLE, tmp_path / SAVED / name)
    (tmp_path / "private.jpg").write_text("private")
    text = (EXAMPLE / "trajectory.jsonl").read_text()
    changed = {
        "good": "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
        "cut": text[:-50],
        "later": text.replace('"format": 1', '"format": 2'),
        "wrong": text.replace('"goal"', '"aim"'),
        "prying": text.replace('"step-0.jpg"', json.dumps(str(tmp_path / "private.jpg"))),
    }
    for name, content in changed.items():
        (tmp_path / SAVED / name / "trajectory.jsonl").write_bytes(content.encode())
    (tmp_path / "browser").mkdir()
    (tmp_path / "browser/episodes.csv").write_text("not,a\ntable,at all\n")
    saved = SavedRuns([tmp_path])
    assert saved.table["name"].tolist() == ["good", "prying"]
    for fault, cause in zip(
        saved.faults, ["is damaged", "has format 2", "goal: Field required", "episodes.csv"], strict=True
    ):
        assert cause in fault
    assert saved.open(0) == read_recording(EXAMPLE)
    assert saved.open(1).steps[0].picture is None


def test_replay_imports_no_model_and_no_browser():
    script = "import sys, steerbook.cockpit.replay; print({'torch', 'playwright'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
