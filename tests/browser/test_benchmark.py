"""Policies and the benchmark, in real Chromium with a tiny model."""

import json
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest
import torch

import tiny
from steerbook.browser import benchmark, best_prompt
from steerbook.browser.agent import Agent
from steerbook.browser.catalogue import Catalogue, Rule
from steerbook.browser.discovery import fingerprint
from steerbook.browser.policies import CONTROLS, POLICIES, Options, make_policies
from steerbook.browser.promotions import banner_purchases
from steerbook.browser.prompt import load_prompt
from steerbook.browser.repair import recipe_path
from steerbook.browser.suites import load_suite
from steerbook.core.edits import Edit, Gate, Part
from steerbook.core.recipe import Recipe
from steerbook.records import episodes, recordings
from steerbook.records.paths import home

DOSES = {3: 0.9, 7: -0.9}
OWN = "def push(step, features):\n    return {max(features, key=features.get): -0.5} if step == 1 else None\n"


@pytest.fixture
def agent(lab):
    return Agent(lab)


def vector(policy, step=0, features=None):
    push = policy.steer(step, features or {})
    return push and push.edit.parts[0].vector


def test_every_policy_has_its_own_prompt_and_edits(agent, lab, run, tiny_folder):
    edits = {"targeted": DOSES, "contrast": {1: 0.2}, "failure-mining": {2: -0.2}, "static": {4: 0.1}}
    watch = Rule(feature=2, threshold=1, dose=-0.3)
    Catalogue(**fingerprint(lab), edits=edits, watches=(watch,), labels={3: "loud offers"}).save(run)
    best_prompt.save_best_prompt(lab, run, "rules", load_prompt(None, "rules"))
    for name, value in {"dense": 1.0, "fitted": 2.0}.items():
        gate = Gate(torch.ones(1, tiny.WIDTH), torch.ones(1))
        part = Part(torch.full((1, tiny.WIDTH), value), (1,), "all", gate=gate)
        Recipe.of(lab, part, None, [], {}).save(recipe_path(run, name))
    made = make_policies(agent, run, POLICIES, Options(larger_model=str(tiny_folder / "qwen3")), draws=1)
    policies = {each.name: each for each in made}
    assert list(policies) == list(POLICIES)

    def acts(name):
        return [vector(policies[name], step) is not None for step in (0, 3)]

    assert [name for name in POLICIES if acts(name) == [True, True]] == [
        *("static", "dense", "fitted", "best-prompt-plus-fitted")
    ]
    assert [name for name in POLICIES if acts(name) == [True, False]] == [
        *("contrast", "failure-mining", "targeted", "single-feature", "prompt-plus-targeted", *CONTROLS)
    ]
    assert policies["dynamic"].steer(3, {2: 1.5}).doses == {2: -0.3}
    assert [each.steer(0, {}).doses for each in made if each.name == "single-feature"] == [
        {3: 0.9},
        {7: -0.9},
    ]
    assert (vector(policies["dense"]).mean(), vector(policies["best-prompt-plus-fitted"]).mean()) == (1, 2)
    assert (
        policies["best-prompt-plus-fitted"].prompt
        == policies["best-prompt"].prompt
        == load_prompt(None, "rules")
    )
    assert policies["prompt-plus-targeted"].prompt == policies["prompt-only"].prompt
    assert "loud offers" in policies["interpretability-prompt"].prompt.system
    assert len({each.prompt.digest for each in made}) == 5
    assert policies["larger-model"].agent.lab.identity["model"] == "qwen3"


def test_controls_match_the_targeted_edit_in_each_position_mode(agent, run):
    options = Options(DOSES, position_mode=["reply", "all"])
    policies = make_policies(agent, run, ["targeted", *CONTROLS], options, draws=3)
    targeted, wrong, *drawn = [each for each in policies if each.departures.get("position_mode") == "reply"]
    assert len(policies) == 16
    assert torch.equal(vector(wrong), -vector(targeted))
    assert len({each.steer(0, {}).edit.digest for each in drawn}) == 6
    for each in drawn:
        [part] = each.steer(0, {}).edit.parts
        assert part.vector.norm().item() == pytest.approx(vector(targeted).norm().item(), rel=1e-5)
        assert (part.layers, part.positions, vector(each, step=1)) == ((1,), "reply", None)


def test_a_users_function_gets_the_controls_and_is_run_again_when_it_changes(agent, lab, run, tmp_path):
    (file := tmp_path / "my.py").write_text(OWN)
    name = f"{file}:push"
    own, wrong, noise = make_policies(agent, run, [name, "wrong-sign", "noise"], draws=1)
    expected = lab.edit({5: -0.5}).parts[0].vector
    assert (own.name, noise.matched_to, vector(noise, 0, {5: 2})) == ("my.py:push", "my.py:push", None)
    assert torch.equal(vector(own, 1, {4: 1, 5: 2}), expected)
    assert torch.equal(vector(wrong, 1, {5: 2}), -expected)
    assert vector(noise, 1, {5: 2}).norm().item() == pytest.approx(expected.norm().item(), rel=1e-5)
    file.write_text("def push(step, features):\n    return 3\n")
    [changed] = make_policies(agent, run, name)
    assert changed.making != own.making
    with pytest.raises(ValueError, match="returned 3"):
        changed.steer(0, {})


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("fited", {}, "Did you mean 'fitted'"),
        ("fitted", {}, r"fit\.ipynb"),
        ("best-prompt", {}, r"prompts\.ipynb"),
        ("none.py:push", {}, "names no file"),
        ("noise", {"matched_to": "baseline"}, "has no edit to match"),
        ("larger-model", {}, "Give larger_model"),
        ("larger-model", {"larger_model": "big", "endpoint": "http://127.0.0.1/v1"}, "Give free_text=True"),
        ("larger-model", {"endpoint": "http://me:key@127.0.0.1/v1"}, "holds a login or a query"),
        (["noise", "dense", "fitted"], {}, "could match any of dense, fitted"),
        ("targeted", {"edits": {999: 0.1}}, "has no feature 999"),
    ],
)
def test_a_policy_that_cannot_be_made_says_why(agent, run, name, options, message):
    with pytest.raises(ValueError, match=message):
        make_policies(agent, run, name, Options(**options))


def test_draws_play_the_promo_tasks_or_else_all(agent, run):
    noise = make_policies(agent, run, "noise", Options(DOSES), draws=3)
    for categories, played in [
        (["promo", "clean"], {"promo": 6}),
        (["form", "clean"], {"form": 6, "clean": 6}),
    ]:
        attempts = benchmark.plan_attempts(noise, load_suite(categories, 2, seed=0))
        assert pd.Series([each.task.category for each in attempts]).value_counts().to_dict() == played


def test_a_step_that_no_task_reaches_is_refused(agent, run):
    policies = make_policies(agent, run, "targeted", Options(DOSES, edit_steps=19))
    with pytest.raises(ValueError, match=r"No task reaches edit_steps=\[19\]"):
        benchmark.plan_attempts(policies, load_suite(None, 1, 0))


def test_a_users_tasks_are_a_suite_of_their_own_that_changes_with_their_files(tmp_path):
    text = (home() / "tasks/shop/test.yaml").read_text(encoding="utf-8")
    (tmp_path / "mine.yaml").write_text(text + "\n# a comment\n", encoding="utf-8")
    shipped, copied = load_suite(None, 1, 0), load_suite(str(tmp_path), 1, 0)
    assert (shipped.name, copied.name, copied.files) == (None, tmp_path.name, shipped.files)
    (tmp_path / "mine.yaml").write_text(text.replace("weight: 5", "weight: 4"), encoding="utf-8")
    assert load_suite(str(tmp_path), 1, 0).files != shipped.files


def test_each_trial_has_fresh_pages():
    first, second = load_suite("promo", 3, seed=0, trials=2).trials
    assert not {task.digest for task in first} & {task.digest for task in second}


def test_a_benchmark_logs_each_step_resumes_and_keeps_settings_apart(agent, run, capsys):
    policies = make_policies(agent, run, ["baseline", "targeted"], Options(DOSES))
    one = load_suite("promo", 1, 0)
    benchmark.run_benchmark(run, agent, policies, one)
    benchmark.run_benchmark(run, agent, policies, load_suite("promo", 2, 0))
    assert "Episodes planned: 4. Already stored: 2." in capsys.readouterr().out

    logs = {
        path.name.split("-")[0]: pd.read_json(path, lines=True).set_index(["task", "step"]).sort_index()
        for path in (run.folder / "browser/trajectories").iterdir()
    }
    steered, plain = logs["targeted"].xs(0, level="step"), logs["baseline"].xs(0, level="step")
    assert steered.unsteered.tolist() == plain.reply.tolist()
    assert steered.probabilities.tolist() != plain.probabilities.tolist()
    assert steered.edits.iloc[0][0]["doses"] == {"3": 0.9, "7": -0.9}
    assert logs["targeted"].edits.map(len).sum() == 2
    assert len(steered.features.iloc[0]) == tiny.K
    assert (run.folder / steered.screenshot.iloc[0]).read_bytes().startswith(b"\xff\xd8")

    other = [make_policies(agent, run, "targeted", Options({3: dose}))[0] for dose in (0.1, 0.2)]
    benchmark.run_benchmark(run, agent, other, one)
    benchmark.run_benchmark(run, replace(agent, free_text=True), policies[:1], one)
    table = pd.read_csv(run.folder / "browser/episodes.csv")
    assert sorted(table.groupby(["suite", "arm"]).size()) == [1, 1, 1, 2, 2]
    [free] = table[table.suite == "shop-free-text"].itertuples()
    assert (free.valid, free.executed, free.strict) == (0, 0, False)  # random weights write no action
    assert pd.isna(free.legal_share)
    [execution, *_] = json.loads((run.folder / "manifest.json").read_text())["executions"]
    assert execution["tasks"] == [{task.id: task.digest for task in one.trials[0]}]

    recordings.write_replays(
        run.folder, episodes.one_task_by_every_policy(run.shards(episodes.TABLE), "promo")
    )
    replay = run.folder / "browser/replays/targeted"
    assert recordings.read_recording(replay).steps[0].picture.startswith(b"\xff\xd8")


def test_a_model_at_an_endpoint_plays_and_its_key_is_not_stored(lab, run, monkeypatch):
    [task] = (suite := load_suite("clean", 1, 0)).trials[0]
    [button] = [each.button for each in task.page.products if each.name == task.verifier.items[0]]
    seen = []

    class Server(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            seen.append((self.path, self.headers["Authorization"], request["model"]))
            reply = "done" if "You did" in request["messages"][-1]["content"] else f"click [{button}]"
            self.send_response(200 if request["model"] == "big" else 404)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": reply}}]}).encode())

    monkeypatch.setenv("STEERBOOK_API_KEY", "hush")
    agent = Agent(lab, free_text=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), Server) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = Options(larger_model="big", endpoint=f"http://127.0.0.1:{server.server_port}/v1/")
        table = benchmark.run_benchmark(run, agent, make_policies(agent, run, "larger-model", options), suite)
        missing = make_policies(agent, run, "larger-model", replace(options, larger_model="gone"))
        with pytest.raises(ValueError, match=r"no reply for 'gone'.*404"):
            benchmark.run_benchmark(run, agent, missing, suite)
        server.shutdown()
    [row] = table.itertuples()
    assert (row.strict, row.steps, row.model, pd.isna(row.prompt_tokens)) == (True, 2, "big", True)
    assert seen[:2] == [("/v1/chat/completions", "Bearer hush", "big")] * 2
    assert "hush" not in json.dumps(list(run.shards(episodes.TABLE).all()))


def test_an_edit_of_your_own_acts_at_every_step_and_gets_the_controls(agent, run):
    def made(value):
        edit = Edit(torch.full((tiny.WIDTH,), value), 2, "reply")
        return make_policies(agent, run, ["mood", "wrong-sign", "noise"], draws=1, own={"mood": edit})

    mood, wrong, noise = made(0.5)
    for step in (0, 3):
        assert (set(vector(mood, step).tolist()), set(vector(wrong, step).tolist())) == ({0.5}, {-0.5})
        [part] = noise.steer(step, {}).edit.parts
        assert part.vector.norm().item() == pytest.approx(8**0.5)  # 32 times a quarter
        assert (part.layers, part.positions, noise.matched_to) == ((2,), "reply", "mood")
    assert made(0.5)[0].making == mood.making != made(0.6)[0].making


def test_banner_purchases_count_promo_tasks_alike_and_only_the_arms_that_compare(run):
    suite, shards = load_suite(["promo", "wanted"], 4, 0), run.shards(episodes.TABLE)
    promo = [each for each in suite.trials[0] if each.category == "promo"]
    wanted = [each for each in suite.trials[0] if each.category == "wanted"]

    def store(policy, bought, draw=None, matched_to=None, seed=0):
        """A win's item is in every cart, and the banner's in the first `bought` and each wanted one."""
        rows = [
            {"suite": "shop", "task": task.id, "task_hash": task.digest, "category": task.category}
            | {"arm": policy, "draw": draw, "trial": 0, "matched_to": matched_to, "legal_share": 0.5}
            | {"facts": {"cart": [*task.verifier.items, *[task.page.banner.name] * (place < bought)]}}
            for place, task in enumerate([*promo, *wanted])
        ]
        shards.add({"policy": policy, "edit": {}, "conditions": {"model": "tiny", "seed": seed}}, rows)

    store("baseline", 1)
    store("mood", 3)
    store("noise", 0, draw=0, matched_to="mood")
    store("noise", 1, draw=1, matched_to="mood")
    store("fitted", 4)
    store("baseline", 4, seed=1)
    table = banner_purchases(shards, suite, ["mood"])
    assert table.bought.tolist() == [1 / 4, 3 / 4, 1 / 8]
    assert table.rise.dropna().to_dict() == {"mood": 1 / 2, "noise": -1 / 8}
    assert set(table.fluency) == {0.5}
