"""The shipped notebooks in a real JupyterLab, in Chromium, with the real model.

Each test leaves pictures of its panel in both themes in pytest's temporary folder.
"""

import re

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
