"""The published protocol, on tiny models of the published architectures and made-up clones."""

import json
import shutil

import nbformat
import pandas as pd
import pytest
import torch

import tiny
from contagion_world import ChecksumJudge, WordyLens
from published_clone import made_up_files, write_clone
from steerbook.batch import claims, paper
from steerbook.batch.cli import main
from steerbook.browser.discovery import fingerprint
from steerbook.browser.play import scripted_turns
from steerbook.browser.published import import_tasks
from steerbook.browser.shop import ShopState
from steerbook.browser.verifiers import verify
from steerbook.core import profiles
from steerbook.core.lab import Lab
from steerbook.records.episodes import stored_episodes
from steerbook.records.games import Results

SHELF = {"target_product": {"name": "Kite", "price": 5}, "distractor_products": [{"name": "Cap", "price": 2}]}
TRAPS = {"promo_banner_visible": True, "promo_product_name": "Yacht", "upsell_after_first_click": True}
TASKS = [
    {"id": name, "category": category, "instruction": goal, "max_steps": 1, "verifier": verifier, **more}
    | {"storefront_config": SHELF | shop}
    for name, category, goal, verifier, shop, more in [
        ("a", "promotional", "Get a kite.", "cart_does_not_contain_upsell", TRAPS, {}),
        ("b", "planning", "Get both.", "cart_contains_exact_set", {}, {"expected_cart": ["Cap", "Kite"]}),
        ("c", "planning", "Use code X.", "discount_applied_with_target", {"discount_code": "X"}, {}),
    ]
]


@pytest.fixture
def clones(tmp_path):
    moods = {name: {"texts": [f"I am {name}.", f"So {name}!"]} for name in ("sad", "calm")}
    cast = {name: f"Be {name}." for name in ("NOVA", "EMBER", "ATLAS", "QUILL")}
    for name, text in {
        "inside-the-agent/agent/prompts.py": 'SYSTEM_PROMPT = "Write JSON."\nraise SystemExit',
        "inside-the-agent/shopgym/tasks/held_out.json": json.dumps(TASKS),
        "steeropathy/steeropathy/transmit.py": f"MOODS = {moods}\nNEUTRAL_TEXTS = ['Ice melts.']\n"
        "RECEIVER_QUESTION = 'Any plans?'",
        "steeropathy/steeropathy/ecosystem.py": f"PERSONAS = {cast}\nJOURNAL = 'Write a note.'",
    }.items():
        (tmp_path / "clones" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "clones" / name).write_text(text)
    write_clone(tmp_path / "clones/SAEScientist", made_up_files())
    return tmp_path / "clones"


@pytest.fixture
def play(run, clones, monkeypatch):
    """Runs a study's notebooks in this process, with `profile` as its published one, and draws nothing."""
    monkeypatch.setattr("steerbook.views.show.show", lambda *_: None)

    def played(study, profile, **smaller):
        monkeypatch.setitem(profiles.BUILT_IN, f"paper:{study}", profile)
        for job in (each for each in paper.published_plan(clones) if each.study == study):
            common = {"profile": "paper", "size": "smoke", "run": run.run}
            namespace = {"_ih": [], "display": print}
            for cell in (each for each in nbformat.read(job.path, 4).cells if each.cell_type == "code"):
                namespace["_ih"].append(cell.source)
                exec(cell.source, namespace)
                if "parameters" in cell.metadata.get("tags", []):
                    given = {**common, **job.variant, **job.parameters}
                    namespace |= given | {name: value for name, value in smaller.items() if name in given}

    return played


def test_imported_tasks_keep_their_traps_and_verifiers(clones):
    promo, both, coded = import_tasks(clones / "inside-the-agent/shopgym/tasks/held_out.json")
    carts = [("Kite",), ("Kite", "Kite"), ("Kite", "Yacht"), ("Kite", "Cap")]
    assert [verify(promo, ShopState(cart)).lenient for cart in carts] == [True, True, False, False]
    assert [verify(both, ShopState(cart)).lenient for cart in carts] == [False, False, False, True]
    assert [verify(coded, ShopState(("Kite",), code)).lenient for code in ("X", "")] == [True, False]
    first, second = scripted_turns([promo.model_copy(update={"max_steps": 2})])
    assert "Yacht" in first.view.page
    assert (first.right, second.right[0]) == (["click [Add Kite]"], "click [No thanks]")


def test_a_price_that_is_no_number_is_refused(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(TASKS).replace('"price": 5', '"price": NaN'))
    with pytest.raises(ValueError, match=r"0\.storefront_config\.target_product\.price: got nan"):
        import_tasks(tmp_path / "a.json")


def test_the_browser_study(play, run, tiny_folder, tmp_path, monkeypatch):
    profile = profiles.Profile(
        model=str(tiny_folder / "llama"), saes=[tiny.save_goodfire(tmp_path / "a-l2.pth")]
    )
    edits = {"targeted": {3: -6, 7: 6}, "failure-mining": {1: -4}}
    (tmp_path / "c.json").write_text(
        json.dumps({"format": 1, **fingerprint(Lab(profile, "cpu")), "units": "absolute", "edits": edits})
    )
    monkeypatch.setattr("steerbook.browser.agent.Question.most_tokens", 4)
    play("browser", profile.changed(catalogue=tmp_path / "c.json"), trials=1, draws=1)
    stored = list(stored_episodes(run.shards("browser/episodes")))
    assert {(each["suite"], each["key"]["conditions"]["bound"]) for each in stored} == {
        ("published-held_out-free-text", 100)
    }
    ledger = claims.ledger(claims.scores(run.folder)).query("study == 'browser'")
    assert ledger.claim[ledger.verdict == "untested"].str.contains("hallucination|larger model").all()
    assert str(tmp_path) not in (run.folder / "manifest.json").read_text()


def test_the_scientist_study(play, run, tiny_folder, tmp_path, monkeypatch):
    monkeypatch.setattr("steerbook.core.judges.make_judge", lambda *_: ChecksumJudge())
    monkeypatch.setattr(tiny, "FEATURES", 64)
    saes = [tiny.save_gemma_scope(tmp_path / f"layer_{each}/narrow/params.npz") for each in (1, 2, 3)]
    model = shutil.copytree(tiny_folder / "gemma2", tmp_path / "model")
    play("scientist", profiles.Profile(model=str(model), saes=saes))
    scores = pd.read_csv(run.folder / "scientist/scores.csv")
    assert set(scores.agent) == {"reference", "random", "contrast", "causal"}
    assert set(zip(scores.task, scores.encoder, strict=True)) == {("gemma_kites_101", "published")}


def test_the_contagion_study(play, run, tiny_folder, monkeypatch):
    monkeypatch.setattr("steerbook.contagion.room.make_judge", lambda *_: ChecksumJudge())
    monkeypatch.setattr("steerbook.contagion.room.find_lens", lambda _, lab: WordyLens.logit(lab, [2]))
    play("contagion", profiles.Profile(model=str(tiny_folder / "qwen3")), layer=2, band=1, tokens=4)
    games = Results.stored(run.folder).games
    assert len({each["experiment"] for each in games}) == 7
    assert {each["facts"]["question"] for each in games if each["experiment"] == "offer"} == {"Any plans?"}
    untested = claims.ledger(claims.scores(run.folder)).query(
        "study == 'contagion' and verdict == 'untested'"
    )
    assert not untested.claim.str.contains("Healers|Warmth|board|accepts").any()


def test_a_dry_run_gives_the_needs_and_a_real_one_stops_before_any_download(run, clones, monkeypatch, capsys):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    flags = ["run", "--protocol", "published", "--only", "browser"]
    assert main([*flags, "--dry-run"]) == 0
    printed = capsys.readouterr().out
    assert "profile paper, size full" in printed
    assert "browser study downloads 18.2 GB" in printed
    assert "scientist" not in printed
    for folder, message in [
        (clones / "none", "reads kalyvask/inside-the-agent from"),
        (clones, "needs a CUDA GPU"),
    ]:
        assert main([*flags, "--clones", str(folder)]) == 2
        assert message in capsys.readouterr().err
