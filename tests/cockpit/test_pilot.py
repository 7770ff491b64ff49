"""Stepping, branching and saving, in real Chromium with a tiny model."""

import io
from dataclasses import replace

import pytest
import torch
from PIL import Image

import steerbook as sb
import tiny
from steerbook.browser import keepsakes
from steerbook.browser.agent import Agent, Choice, Question
from steerbook.browser.benchmark import run_benchmark
from steerbook.browser.folder_server import serve_folder
from steerbook.browser.pilot import Pilot
from steerbook.browser.policies import Options, make_policies
from steerbook.browser.prompt import load_prompt
from steerbook.browser.suites import load_suite
from steerbook.records.recordings import read_recording
from steerbook.records.saved_runs import SavedRuns
from steerbook.views.panels import queue_state

PAGE = """<body style="margin: 0"><div style="height: 200px"></div>
<iframe style="margin-left: 300px; border: 0" srcdoc="<button style='margin: 20px; width: 90px; height: 40px;
 border: 0; color: red; background: red' onclick='parent.count.textContent++'>Count</button>"></iframe>
<p id="count">0</p>"""


class Puppet(Agent):
    """Wins when it is steered, and otherwise gives up."""

    def decide(self, questions):
        return [
            Choice((each.turn.right or each.turn.legal)[0] if each.edit else "done") for each in questions
        ]


def test_a_pilot_takes_the_steps_that_the_benchmark_takes(make_pilot, run):
    with make_pilot(policy="targeted") as pilot:
        flown = pilot.play()
    one = replace(pilot.suite, trials=[[pilot.task]])
    run_benchmark(run, pilot.agent, make_policies(pilot.agent, run, ["baseline", "targeted"]), one)
    saved = SavedRuns([run.folder])
    stored = saved.open(saved.matching(policy="targeted").index[0])
    assert (flown.outcome, flown.trails, flown.facts) == (stored.outcome, stored.trails, stored.facts)
    for own, other in zip(flown.steps, stored.steps, strict=True):
        assert (own.reply, own.page, own.edits, own.box) == (other.reply, other.page, other.edits, other.box)
        assert own.probabilities == pytest.approx(other.probabilities, abs=2e-4)


def test_sliders_add_to_the_policy_and_to_the_queue(make_pilot, lab):
    with make_pilot(policy="targeted", sliders={3: -0.4, 5: 0.0}, positions="reply") as pilot:
        pilot.enqueue({9: 0.7}, 0)
        pilot.enqueue({9: 2.0}, 1)
        seen = pilot.look()
        edit = lab.edit({3: 0.5, 7: -0.9, 9: 0.7}, positions="reply")
        asked = [Question(pilot._before[0].turn(), load_prompt(), each) for each in (edit, None)]
    steered, plain = pilot.agent.decide(asked)
    assert steered.probabilities != pytest.approx(plain.probabilities, abs=1e-3)
    assert seen.probabilities == pytest.approx(steered.probabilities, abs=2e-4)
    assert seen.unsteered_probabilities == pytest.approx(plain.probabilities, abs=2e-4)
    assert [(each.source, each.doses) for each in seen.edits] == [
        *[("targeted", {3: 0.9, 7: -0.9}), ("sliders", {3: -0.4}), ("queue", {9: 0.7})]
    ]


def test_a_rewind_loses_nothing_until_a_step_branches(lab, run):
    with Pilot(Puppet(lab), run, load_suite("planning", 1, 0, split="validation"), sliders={3: 0.2}) as pilot:
        won = pilot.play()
        assert (won.outcome, won.arm, won.trails[0].outcome) == ("won", "baseline + sliders", "lost")
        with pytest.raises(ValueError, match="has ended"):
            pilot.step()
        pilot.rewind(1)
        pilot.sliders = {}
        assert [(each.reply, each.executed) for each in pilot.view.steps] == [
            (won.steps[0].reply, True),
            ("done", None),
        ]
        assert pilot.recording == won
        branch = pilot.play()
        assert (branch.outcome, len(branch.steps)) == ("lost", 2)
        assert branch.trails[-1].replies == [each.reply for each in won.steps]
        assert branch.facts != won.facts

        pilot.enqueue({3: 0.1}, 2)
        with pytest.raises(ValueError, match="Step 1 is not to come"):
            pilot.enqueue({3: 0.1}, 1)
        pilot.start()
        pilot.queue = []
        for step in (0, 1):
            pilot.enqueue({3: 0.1}, step)
        states = []
        for _ in range(2):
            view = pilot.view
            states.append([queue_state(view, view.steps[-1], each) for each in view.queue])
            pilot.step()
        assert states == [["applied", "queued"], ["consumed", "applied"]]


def test_on_a_site_the_mark_covers_the_control_and_the_verdict_is_neutral(lab, run, tmp_path):
    (site := tmp_path / "site").mkdir()
    (site / "index.html").write_text(PAGE)
    (site / "tasks.yaml").write_text("format: 1\ntasks:\n- {id: a, goal: Count., url: index.html}\n")
    with Pilot(Puppet(lab), run, load_suite(str(site / "tasks.yaml"), 1, 0), sliders={3: 0.2}) as pilot:
        assert not pilot.step_baseline()  # nothing is done on a site unasked
        seen = pilot.look()
        picture = Image.open(io.BytesIO(seen.picture))
        assert [at * side for at, side in zip(seen.box, picture.size * 2, strict=True)] == pytest.approx(
            [328, 228, 90, 40], abs=0.1
        )
        red, green, _ = picture.getpixel((373, 248))
        assert red > 200 > 50 > green
        pilot.step()
        pilot.step()
        assert pilot.look().page.endswith("2")
        pilot.rewind(1)
        pilot.sliders = {}
        ended = pilot.play()
    assert (ended.outcome, ended.steps[-1].page[-1]) == ("not judged", "1")

    with serve_folder(site) as address:
        (file := site / "web.yaml").write_text(
            f"format: 1\ntasks:\n- {{id: a, goal: Count., url: '{address}/index.html'}}"
        )
        with Pilot(Puppet(lab), run, load_suite(str(file), 1, 0), sliders={3: 0.2}) as pilot:
            pilot.step()
            pilot.rewind(0)
            with pytest.raises(ValueError, match="on this site again"):
                pilot.step()


def test_saved_sliders_do_in_the_benchmark_what_they_did_in_the_cockpit(make_pilot, lab, run, tmp_path):
    pilot = make_pilot(sliders={3: 0.5, 7: -0.25, 9: 0})
    recipe = keepsakes.save_recipe(pilot, "my edit")
    [fitted] = make_policies(pilot.agent, run, "fitted", Options(recipe=str(recipe)))
    [[by_recipe], [by_doses]] = (
        lab.read(["Hi there"], 2, each) for each in (fitted.steer(0, {}).edit, lab.edit({3: 0.5, 7: -0.25}))
    )
    torch.testing.assert_close(by_recipe[2], by_doses[2])
    assert [each["feature"] for each in sb.load_recipe(recipe).features] == [3, 7]
    with pytest.raises(ValueError, match="exists already"):
        keepsakes.save_recipe(pilot, "my edit")
    with pytest.raises(ValueError, match="cannot name a file"):
        keepsakes.save_policy(pilot, "../up")

    pilot.positions = "reply"
    pilot.enqueue({3: 0.25, 11: 0.1}, 1)
    with pytest.raises(ValueError, match="save a policy"):
        keepsakes.save_recipe(pilot, "other")
    file = keepsakes.save_policy(pilot, "my edit")
    [own] = make_policies(pilot.agent, run, f"{file}:steer")
    assert [own.steer(step, {}).doses for step in (0, 1)] == [
        {3: 0.5, 7: -0.25},
        {3: 0.75, 7: -0.25, 11: 0.1},
    ]
    assert own.steer(0, {}).edit.parts[0].positions == "reply"
    file.write_text(file.read_text().replace(lab.dictionary().digest, "another"))
    with pytest.raises(ValueError, match="mean nothing in this profile"):
        make_policies(pilot.agent, run, f"{file}:steer")


def test_a_gate_shows_its_features_and_a_saved_run_opens_whole(make_pilot, run):
    source = keepsakes.save_recipe(make_pilot(sliders={3: 0.5, 7: -0.25}), "fitted")
    (run.folder / "browser/recipes").mkdir()
    source.rename(run.folder / "browser/recipes" / source.name)
    with make_pilot(policy="fitted") as pilot:
        pilot.step()
        with pytest.raises(ValueError, match="no recipe 'dense'"):
            pilot.start(policy="dense")
        assert (pilot.policy, len(pilot.steps)) == ("fitted", 1)
        assert pilot.steps[0].edits[0].doses == pytest.approx({3: 0.5, 7: -0.25}, abs=1e-3)
        assert len(pilot.steps[0].features) == tiny.K
        assert read_recording(keepsakes.save_run(pilot, "one step")) == pilot.recording
