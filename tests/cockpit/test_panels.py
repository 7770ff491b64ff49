"""The live panels, worked through their widgets with a tiny model."""

import html
import threading

import ipywidgets
import psutil
import pytest

from steerbook.cockpit import agent
from steerbook.cockpit.agent import Cockpit
from steerbook.cockpit.explorer import Exploration, Explorer, open_explorer
from steerbook.core import cards
from steerbook.core.labelling import label_features


def settled(panel):
    panel.worker.wait_until_idle()
    return html.unescape(panel.message.value)


@pytest.fixture
def cockpit(make_pilot):
    yield (made := Cockpit(make_pilot()))
    made.close()


@pytest.fixture
def explorer(lab, run):
    contexts = cards.scan(lab, ["The red kettle is on the stove", "Is a blue mug on the shelf"])
    yield (made := Explorer(Exploration(lab, label_features(lab, run, [contexts]), contexts, 12), "Hello"))
    made.close()


def test_the_controls_steer_queue_step_rewind_and_save(cockpit, run):
    pilot, sliders, actions = cockpit.pilot, cockpit.sliders, cockpit.panel["actions"]
    assert not settled(cockpit)
    plain, strongest = actions.value, pilot.look().features[0].id
    cockpit.bars.buttons[0].click()
    sliders.search.value = "11"
    settled(cockpit)
    sliders.found.children[0].click()
    settled(cockpit)
    assert set(sliders.doses) == {3, 7, 11, strongest}
    sliders.of[11].value = 0.6
    settled(cockpit)
    assert pilot.look().edits[0].doses == {11: 0.6}
    assert actions.value != plain
    sliders.preset.value = "wrong-sign"
    settled(cockpit)
    assert pilot.look().edits[0].doses == {3: -0.9, 7: 0.9}
    cockpit.queue.click()
    settled(cockpit)
    assert (not any(sliders.doses.values()), "applied" in cockpit.panel["queue"].value) == (True, True)
    cockpit.moves["step"].click()
    settled(cockpit)
    assert (len(pilot.steps), cockpit.rewind.value, "consumed" in cockpit.panel["queue"].value) == (
        1,
        1,
        True,
    )
    cockpit.rewind.value = 0
    cockpit.clear.click()
    settled(cockpit)
    assert (pilot.at, actions.value) == (0, plain)
    cockpit.save["run"].click()
    assert "Saved the run" in settled(cockpit)
    assert (run.folder / "cockpit/runs/my-edit/step-0.jpg").is_file()


def test_errors_show_in_the_panel_and_change_nothing(cockpit):
    cockpit.policy.value = "fitted"
    assert "no recipe 'fitted'" in settled(cockpit)
    assert cockpit.policy.value == cockpit.pilot.policy == "baseline"
    cockpit.sliders.search.value = "99999"
    assert "There is no feature 99999" in settled(cockpit)
    cockpit.name.value = "<img src=x>"
    cockpit.save["run"].click()
    assert "'<img src=x>' cannot name a file" in settled(cockpit)
    assert "<img" not in cockpit.message.value


def test_reset_reads_a_policy_file_again_and_a_policy_that_fails_hides_no_step(
    make_pilot, tmp_path, monkeypatch
):
    monkeypatch.setattr(agent, "PAUSE_SECONDS", 0)
    (file := tmp_path / "my.py").write_text("doses = [{3: 0.1}]\nsteer = lambda step, features: doses.pop()")
    cockpit = Cockpit(make_pilot(policy=f"{file}:steer"))
    monkeypatch.setattr("steerbook.browser.pilot.parse_action", lambda reply: None)  # so the run goes on
    cockpit.sliders.of[7].value = 0.2
    cockpit.moves["step"].click()
    assert "IndexError: pop from empty list" in settled(cockpit)
    assert [each.doses for each in cockpit.pilot.steps[0].edits] == [{3: 0.1}, {7: 0.2}]
    assert (cockpit.rewind.max, "not taken" in cockpit.panel["log"].value) == (1, False)

    file.write_text("steer = lambda step, features: {5: 0.4}")
    cockpit.worker.submit("hold", lambda: cockpit.worker.check(600))
    cockpit.moves["reset"].click()
    cockpit.moves["run"].click()
    cockpit.worker.cancel("hold")
    assert not settled(cockpit)
    assert cockpit.pilot.steps[0].edits[0].doses == {5: 0.4}
    cockpit.close()


def test_pause_stops_before_the_next_action_and_run_goes_to_the_end(cockpit, monkeypatch):
    settled(cockpit)
    monkeypatch.setattr(agent, "PAUSE_SECONDS", 600)
    cockpit.moves["run"].click()
    cockpit.moves["step"].click()
    cockpit.moves["pause"].click()
    assert (settled(cockpit), cockpit.pilot.steps) == ("", [])
    monkeypatch.setattr(agent, "PAUSE_SECONDS", 0)
    cockpit.moves["run"].click()
    assert (settled(cockpit), cockpit.pilot.over) == ("", True)
    assert "Verdict" in cockpit.panel["log"].value


def test_opening_it_again_leaves_no_thread_browser_or_widget_behind(make_pilot):
    def alive():
        threads = [each for each in threading.enumerate() if each.name.startswith("steerbook")]
        return len(threads), len(psutil.Process().children()), len(ipywidgets.widgets.widget._instances)

    before = alive()
    settled(Cockpit(make_pilot()))
    one = alive()
    settled(second := Cockpit(make_pilot()))
    assert alive()[:2] == one[:2] != before[:2]
    second.close()
    assert alive()[:2] == before[:2]
    assert alive()[2] - before[2] < 12  # each leaves a note that it is closed


def test_the_explorer_shows_text_as_text_and_steers_one_of_three_replies(explorer, lab):
    explorer.text.value = "The <b>kettle</b> 水壶 غلاية"
    assert not settled(explorer)
    assert explorer.exploration.text == explorer.text.value
    assert "&lt;</span>" in explorer.tokens.value
    table = lab.features([explorer.text.value])
    feature = explorer.exploration.selected
    assert feature == table.feature[table.activation.idxmax()]
    for each in (explorer.open_card, explorer.steer, explorer.send):
        each.click()
    assert not settled(explorer)
    assert f"Feature {feature}" in explorer.card.value
    explorer.sliders.of[feature].value = 0.6
    explorer.instruction.value = "Be brief."
    assert not settled(explorer)
    expected = lab.generate(
        ["Hello", "Hello", "Hello\n\nBe brief."], [None, lab.edit({feature: 0.6}), None], 12
    )
    [exchange] = explorer.exploration.chat.exchanges
    assert [each["text"] for each in exchange.replies.values()] == [each.text for each in expected]
    assert all(each["perplexity"] > 1 for each in exchange.replies.values())

    explorer.entry.value = "word " * 5000
    explorer.send.click()
    assert "the model's window holds" in settled(explorer)
    assert (len(explorer.exploration.chat.exchanges), len(explorer.entry.value)) == (1, 25000)


def test_with_nobody_at_the_panel_an_error_fails_the_notebook(lab, run):
    contexts = cards.scan(lab, ["The red kettle is on the stove"])
    exploration = Exploration(lab, label_features(lab, run, [contexts]), contexts, 12)
    with pytest.raises(ValueError, match="the model's window holds"):
        open_explorer(exploration, "a" * 5000)


def test_stop_ends_a_reply_at_the_next_token(explorer, lab):
    shown = []

    def press_stop(change):
        if "writing" in change.new:
            shown.append(change.new)
            explorer.stop.click()

    explorer.replies.observe(press_stop, "value")
    explorer.send.click()
    assert not settled(explorer)
    [first] = lab.generate(["Hello"], max_new_tokens=1)
    assert explorer.exploration.chat.exchanges[0].replies["plain"] == {"text": first.text.rstrip("\ufffd")}
    assert (len(shown), "stopped" in explorer.replies.value) == (1, True)
