"""The panels in a real JupyterLab, in Chromium: shipped notebooks with the real model, and a tiny room.

Each test leaves pictures of its panel in both themes in pytest's temporary folder.
"""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import real_jupyterlab


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jupyterlab")
    with real_jupyterlab.start(folder, STEERBOOK_OUTPUT=str(folder)) as started:
        yield started


@pytest.mark.model
def test_a_slider_changes_the_chances_and_the_run_is_stepped_saved_and_replayed(jupyter):
    page = jupyter.page
    jupyter.run("browser/cockpit", until="open_cockpit")
    chances = page.locator(".sb-chances .sb-bar > :last-child")
    plain = chances.all_inner_texts()
    assert sum(float(each.rstrip("%")) for each in plain) == pytest.approx(100, abs=0.5)
    for slider, share in zip(page.locator(".sb-slider").all(), (0.58, 0.42), strict=True):
        jupyter.drag(slider, share)
    expect(page.locator(".sb-from-sliders.sb-bar")).to_have_count(2)
    expect(chances).not_to_have_text(plain)
    expect(page.locator(".sb-pulse .sb-mark")).to_be_visible()

    page.get_by_role("button", name="Add a slider for feature").first.click()
    expect(page.locator(".sb-slider")).to_have_count(3)
    dark, light = jupyter.capture("cockpit")
    assert dark != light
    chosen = page.locator(".sb-choice code").first.inner_text()
    jupyter.press("Step")
    expect(page.get_by_alt_text("The page at step 1")).to_be_visible()
    expect(page.get_by_role("row", name=f"0 {chosen} ✓ ok")).to_be_visible()
    jupyter.press("Run")
    expect(page.locator(".sb-verdict")).to_be_visible()
    jupyter.press("Save run")
    expect(page.locator(".sb-status")).to_contain_text("Saved the run")

    jupyter.run("browser/replay", until="open_replay")
    expect(page.locator(".sb-choice code").first).to_have_text(chosen)
    expect(page.locator(".sb-head")).to_contain_text("baseline + sliders")
    page.get_by_label("Beside").select_option(index=1)
    expect(page.locator(".sb-head")).to_have_count(2)
    jupyter.capture("replay")
    expect(page.locator(".sb-verdict")).to_have_count(0)
    jupyter.press("Play")
    expect(page.locator(".sb-verdict")).to_have_count(2)


@pytest.mark.model
def test_the_explorer_reads_what_is_typed_and_streams_three_replies(jupyter):
    page, text = jupyter.page, "We <b>sailed</b> for $5 and $6: 海, بحر"
    jupyter.run("features/explore", until="open_explorer")
    page.get_by_placeholder("Type any text").fill(text)
    expect(page.locator(".sb-tokens")).to_have_text(text)
    page.get_by_placeholder("Add a feature").fill("ocean")
    expect(page.locator(".sb-found button").first).to_contain_text("ocean")
    page.get_by_placeholder("Add a feature").press("Enter")
    expect(page.locator(".sb-slider")).to_have_count(2)
    page.get_by_placeholder("Say something").press("Enter")
    expect(page.locator(".sb-reply").first).to_contain_text("writing")
    expect(page.locator(".sb-reply .sb-badge")).to_have_text([re.compile("fluent|loops|garbled")] * 3)
    assert len(set(page.locator(".sb-reply .sb-text").all_inner_texts())) == 3
    jupyter.capture("explorer")


ROOM = """
import sys
sys.path.insert(0, {tests!r})
import steerbook as sb
from contagion_world import tiny_room
from steerbook.cockpit.room import watch
from steerbook.contagion.zombie import Zombie
from steerbook.records.run import Run

run = Run(profile="tiny", size="smoke", run="room", seed=0, device="cpu")
room, zombie = tiny_room(run, sb.load(model={model!r}, device="cpu")), Zombie(tokens=4)
watch(room, zombie, room.play(zombie, 2, "scripted"))
"""


def test_an_outbreak_is_stepped_at_a_new_dose_exported_and_replayed(jupyter, tiny_folder):
    page, tests = jupyter.page, str(Path(real_jupyterlab.__file__).parent)
    rounds, doses = page.locator(".sb-round"), page.locator(".sb-column .sb-chosen")
    jupyter.run_code("room", ROOM.format(tests=tests, model=str(tiny_folder / "llama")))
    expect(page.locator(".sb-goal")).to_have_text(["live", "placebo"])
    expect(page.locator(".sb-orb")).to_have_count(10)
    slider, before = page.locator(".widget-slider", has_text="Dose"), doses.first.inner_text()
    jupyter.drag(slider, 0.9)
    chosen = slider.locator(".widget-readout").inner_text()
    jupyter.press("Step")
    expect(rounds).to_have_text(["round 1"] * 2)
    assert set(doses.all_inner_texts()) == {chosen} != {before}
    dark, light = jupyter.capture("room")
    assert dark != light
    jupyter.press("Export HTML")
    expect(page.locator(".sb-status")).to_contain_text("Wrote")
    exported = jupyter.folder / re.search(r"Wrote (\S+),", page.locator(".sb-status").inner_text())[1]

    jupyter.run_code("room_replay", "from steerbook.cockpit.room_replay import replay\nreplay('room')")
    page.get_by_label("Seed").select_option("1")
    expect(page.locator(".sb-game").last).to_contain_text("scripted player, seed 1")
    expect(page.locator(".sb-outcome")).to_have_count(0)
    page.locator(".sb select").last.select_option(index=3)
    jupyter.press("Play")
    expect(page.locator(".sb-outcome")).to_have_count(2)

    page.goto(exported.as_uri())
    page.get_by_role("button", name="Step").click()
    expect(page.locator(".frame:visible .sb-round")).to_have_text(["round 1"] * 2)
    expect(page.locator(".frame:visible .sb-column .sb-chosen").first).to_have_text(chosen)


COUPLING = """import time
from steerbook.cockpit.coupling import stream
from steerbook.contagion.coupling import Coupling

room.lens = type(room.lens).logit(room.lab, [1, 2])
chances = room.lens.chances
room.lens.chances = lambda *given: time.sleep(0.05) or chances(*given)  # as slow as a real model
panel = stream(room, Coupling(tokens=400, temperature=0))
panel.gain.value = 0
panel
"""


def test_coupled_agents_stream_and_the_gain_acts_while_they_write(jupyter, tiny_folder):
    page, tests = jupyter.page, str(Path(real_jupyterlab.__file__).parent)
    setup = ROOM.format(tests=tests, model=str(tiny_folder / "llama")).rsplit("watch(", 1)[0]
    jupyter.run_code("coupling", setup + COUPLING)
    page.get_by_role("button", name="Write").click()
    heard, state = page.locator(".sb-crossing"), page.locator(".sb-state")
    expect(heard).to_have_text(["hears nothing"] * 2)
    jupyter.drag(page.locator(".widget-slider", has_text="Gain"), 0.9)
    expect(heard.first).not_to_have_text("hears nothing")
    expect(state).to_contain_text("working")
    jupyter.press("Stop")
    expect(state).to_contain_text("ready")
    expect(page.locator(".sb-error")).to_have_count(0)
